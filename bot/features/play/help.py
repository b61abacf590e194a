"""/start, /help, /rules, /moves and /score, and the link that leads to the table page."""

import hmac

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import COMMANDS, Where, command_menu, on_button, on_command, on_link
from bot.app.requests import at_table
from bot.app.stored import StoredTable
from bot.app.which_table import has_played_there, sits_there
from bot.chat.arguments import rules_named
from bot.chat.buttons import Verb, add_to_group_link
from bot.chat.chat import Chat
from bot.chat.inputs import Command, Request
from bot.chat.reply import Declined, Reply, try_again_shortly
from bot.chat.screen import Button, PublicScreen, command_text
from bot.chat.screens.lobby import fairness
from bot.chat.screens.start import start_page
from bot.chat.screens.table import app_button, my_hand_button
from bot.games import GAME_COMMANDS
from bot.table.ids import PageKey, is_private
from bot.table.options import as_if_chosen
from bot.table.seats import require_game
from bot.table.sheet import shortened
from bot.table.state import Phase, Table
from bot.text import LONGEST_MESSAGE, N_, _, bold, code, folded, length, lines, paragraphs, quote
from bot.words.lobby import rules_text
from bot.words.names import label
from bot.words.refusals import link_has_ended
from bot.words.sheet import best_moment, deal_by_deal, no_scores, sheet_title, totals, totals_in_a_line
from bot.words.table import log_lines
from engine.chance import seal

MOST_UNFOLDED = 6
MOST_TOTALS = 40
"""With the longest names, more would not fit a message."""


def description() -> str:
    return _("Card games for your group chat. Everyone sees only their own hand, and a move is one tap.")


def _help(app: App | Context, command: Command) -> Reply:
    only_admins_open = isinstance(app, Context) and app.table.settings.only_admins_open
    return Reply(page=help_page(command.chat, app.bot, only_admins_open), is_personal=True)


@on_command("help", N_("How this works"), order=99, without_table=_help)
@at_table
def show_help(context: Context, command: Command) -> Reply:
    return _help(context, command)


@on_command("start", without_table=_help)
@at_table
def start(context: Context, command: Command) -> Reply:
    if is_private(command.chat):
        return Reply(page=start_page(context.chat, context.bot))
    # The add-to-group link sends a /start of its own, which in a new group the greeting has answered.
    return Reply() if command.argument and not context.table.clock.active else _help(context, command)


@on_link(PageKey.parse)
@at_table
def way_to_page(context: Context, command: Command) -> Reply:
    if not context.app_url or not hmac.compare_digest(command.argument, str(context.stored.page_key)):
        raise Declined(link_has_ended())
    text = _("Tap Open table to play with real cards.")
    return Reply(page=PublicScreen(text, [[app_button(context.chat, context.app_url)]]))


def _asks_of_that_table(command: Command, stored: StoredTable) -> bool:
    return not command.argument and sits_there(command, stored)


@on_command("rules", N_("The rules at this table"), order=42, could_mean=_asks_of_that_table)
@on_button(Verb.RULES)
@at_table
def show_rules(context: Context, request: Request) -> Reply:
    table = context.table
    if isinstance(request, Command) and request.argument:
        game, preset, *_rest = rules_named(table, request.argument)
        table = as_if_chosen(table, game, preset)
    return Reply(page=rules_page(context.chat, table), is_personal=True, if_unsent=try_again_shortly())


@on_command("moves", N_("Every move of this deal"), order=43, could_mean=sits_there)
@at_table
def show_log(context: Context, command: Command) -> Reply:
    if not context.table.deal:
        require_game(context.table)
    return Reply(page=log_page(context.chat), is_personal=True)


@on_command("score", N_("Tonight's score sheet"), order=44, could_mean=has_played_there)
@on_button(Verb.SCORE, on_result=True)
@at_table
def show_score(context: Context, request: Request) -> Reply:
    page = score_page(context.chat, request.sender.id)
    return Reply(page=page, is_personal=True, if_unsent=try_again_shortly())


def help_page(chat: int, bot: str, only_admins_open: bool = False) -> PublicScreen:
    def written(name: str) -> str:
        text = command_text(name, chat, bot)
        return code(text) if COMMANDS[name].is_grave else text

    entries = {name: f"{written(name)} – {text}" for name, text in command_menu(Where.of(chat)).items()}
    if is_private(chat):
        start = _("Tap a game to play against computers. For friends, tap /invite or add me to a group.")
    elif only_admins_open:
        start = _("Here an admin opens a table, with one of these. Then tap Join.")
    else:
        start = _("Tap a game to open a table. Friends tap Join, and you tap Deal.")
    # A chat opens at its end, so that is where a newcomer's first step goes.
    text = paragraphs(
        bold(description()),
        lines(*(entry for name, entry in entries.items() if name not in GAME_COMMANDS)),
        _("On your turn, tap a ready-made move. Tapping a card only picks it, to find other moves."),
        _("In no hurry? Add slow to a game's command for a day a turn, or untimed for no clock."),
        lines(bold(start), *(entry for name, entry in entries.items() if name in GAME_COMMANDS)),
    )
    return PublicScreen(text, [[Button(_("Add me to a group"), url=add_to_group_link(bot))]])


def rules_page(chat: Chat, table: Table) -> PublicScreen:
    seed = table.deal.seed if table.deal and table.mover else ""
    sealed = seed and fairness(seal(bytes.fromhex(seed)))
    # The page pushes the hand out of sight, so it carries the way back.
    rows = [[my_hand_button(chat)]] if chat.table.phase is Phase.PLAYING else []
    return PublicScreen(paragraphs(rules_text(table), sealed), rows)


def log_page(chat: Chat) -> PublicScreen:
    table = chat.table
    told = log_lines(table.deal, list(map(label, table.players)), LONGEST_MESSAGE) if table.deal else []
    text = lines(bold(told[0]), *told[1:]) if told else _("Nobody has moved yet.")
    return PublicScreen(text, [[my_hand_button(chat)]] if table.phase is Phase.PLAYING else [])


def score_page(chat: Chat, person: int = 0) -> PublicScreen:
    """A chat opens at its end, so the latest sheet's totals come last."""
    if not chat.table.sheets:
        return PublicScreen(no_scores())
    *earlier, sheet = chat.table.sheets

    def text(deals: list[str]) -> str:
        return paragraphs(
            *(lines(sheet_title(each), totals_in_a_line(each)) for each in earlier),
            lines(sheet_title(sheet), folded(*deals) if len(deals) > MOST_UNFOLDED else quote(deals)),
            lines(bold(_("The evening's totals")), totals(sheet, MOST_TOTALS, person)),
            best_moment(sheet),
        )

    rows = sheet.rows
    while length(page := text(deal_by_deal(sheet, rows))) > LONGEST_MESSAGE and len(rows) > 1:
        rows = shortened(rows, spared=(len(rows) - 1) // 2)
    # The page pushes the hand out of sight, so it carries the way back.
    return PublicScreen(page, [[my_hand_button(chat)]] if chat.table.phase is Phase.PLAYING else [])
