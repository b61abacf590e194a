"""The messages that explain the bot: its greeting, its help, its command menu, the rules and the moves."""

from bot.chat.games import GAME_COMMANDS
from bot.chat.ids import is_private
from bot.chat.screen import Button, PublicScreen
from bot.chat.screens.lobby import fairness
from bot.chat.screens.table import my_hand_button
from bot.chat.state import ChatState
from bot.table.state import Phase, Table
from bot.words.games import WORDS
from bot.words.lobby import rules_text
from bot.words.log import log_lines
from bot.words.names import label
from bot.words.text import LONGEST_MESSAGE, _, bold, code, lines, paragraphs
from engine.seal import seal

_ONLY_IN_GROUPS = ("play", "join", "resume", "top", "nextgame", "settings")


def command_text(name: str, chat: int, bot: str) -> str:
    """In a group, a command without the bot's name may go to another bot."""
    return f"/{name}" if is_private(chat) else f"/{name}@{bot}"


def safely_written(name: str, chat: int, bot: str) -> str:
    """A tap on a command sends it, so one that gives up a seat or a game is written as code."""
    text = command_text(name, chat, bot)
    return code(text) if name in ("leave", "end") else text


def add_to_group_link(bot: str) -> str:
    return f"https://t.me/{bot}?startgroup=play"


def table_commands() -> dict[str, str]:
    return {
        "play": _("Open the group's usual game"),
        "invite": _("Play with friends from a link"),
        "daily": _("The deal of the day"),
        "hand": _("Open my hand"),
        "table": _("Bring the table to the bottom"),
        "rules": _("The rules at this table"),
        "moves": _("Every move of this deal"),
        "score": _("Tonight's score sheet"),
        "join": _("Take a seat, now or at the next deal"),
        "leave": _("Give up my seat"),
        "pause": _("Pause the game"),
        "resume": _("Go on with a paused game"),
        "remove": _("Remove a player (host or admin)"),
        "end": _("End the game"),
        "top": _("This group's standings"),
        "stats": _("My own record"),
        "nextgame": _("Mention me when a table next opens"),
        "language": _("Change the language"),
        "settings": _("The group's settings (admins)"),
        "help": _("How this works"),
    }


def command_menu(in_private: bool) -> dict[str, str]:
    games = {command: WORDS[opens.game].pitch(command) for command, opens in GAME_COMMANDS.items()}
    elsewhere = _ONLY_IN_GROUPS if in_private else ("invite",)
    return games | {name: text for name, text in table_commands().items() if name not in elsewhere}


def description() -> str:
    return _("Card games for your group chat. Everyone sees only their own hand, and a move is one tap.")


def greeting(chat: int, bot: str) -> PublicScreen:
    first, help_ = (command_text(name, chat, bot) for name in (next(iter(GAME_COMMANDS)), "help"))
    return PublicScreen(
        lines(
            _("I deal cards here, and everyone sees only their own hand."),
            _("Send {game} to open a table, or {help} for more.").format(game=first, help=help_),
        )
    )


def not_allowed(chat: int) -> str:
    return _("This bot is private. Its owner can let this chat play by adding {id} to ALLOWED_CHATS.").format(
        id=chat
    )


def help_page(chat: int, bot: str) -> PublicScreen:
    entries = {
        name: f"{safely_written(name, chat, bot)} – {text}"
        for name, text in command_menu(is_private(chat)).items()
    }
    if is_private(chat):
        start = _("Tap a game to play against computers. For friends, tap /invite or add me to a group.")
    else:
        start = _("Tap a game to open a table. Friends tap Join, and you tap Deal.")
    # A chat opens at its end, so that is where a newcomer's first step goes.
    text = paragraphs(
        bold(description()),
        lines(*(entry for name, entry in entries.items() if name not in GAME_COMMANDS)),
        _("On your turn, tap a ready-made move. Tapping a card only picks it, to find other moves."),
        _("In no hurry? Choose the untimed pace under Rules in the lobby."),
        lines(bold(start), *(entry for name, entry in entries.items() if name in GAME_COMMANDS)),
    )
    return PublicScreen(text, [[Button(_("Add me to a group"), url=add_to_group_link(bot))]])


def rules_page(chat: ChatState, table: Table) -> PublicScreen:
    seed = table.deal.seed if table.deal and table.mover else ""
    sealed = seed and fairness(seal(bytes.fromhex(seed)))
    # The page pushes the hand out of sight, so it carries the way back.
    rows = [[my_hand_button(chat)]] if chat.table.phase is Phase.PLAYING else []
    return PublicScreen(paragraphs(rules_text(table), sealed), rows)


def log_page(chat: ChatState) -> PublicScreen:
    table = chat.table
    told = log_lines(table.deal, list(map(label, table.players)), LONGEST_MESSAGE) if table.deal else []
    text = lines(bold(told[0]), *told[1:]) if told else _("Nobody has moved yet.")
    return PublicScreen(text, [[my_hand_button(chat)]] if table.phase is Phase.PLAYING else [])
