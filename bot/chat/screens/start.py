"""The message that answers /start in the private chat, and the question before a match is given up."""

from dataclasses import replace

from bot.chat.buttons import Press, Verb
from bot.chat.screen import Button, PublicScreen, Rows, Style, button, button_rows
from bot.chat.screens.help import add_to_group_link
from bot.chat.screens.table import my_hand_button
from bot.chat.state import ChatState
from bot.table.evening import deals_to_count
from bot.words.daily import cost_of_giving_up, daily_label
from bot.words.games import WORDS
from bot.words.text import _, bold, lines, paragraphs, plain
from engine import GAMES

DAILY = "daily"
LESSON = "lesson "
"""With a game's name after it. The name alone asks for a deal of that game."""


def solo_button(chat: ChatState, label: str, choice: str, style: Style = "") -> Button:
    """It has no stamp, and so is good for ever."""
    return Button(plain(label), str(Press(chat.table_id, Verb.SOLO, detail=choice)), style=style)


def start_page(chat: ChatState, bot: str) -> PublicScreen:
    text = paragraphs(
        bold(_("I deal cards. Play computers here, or friends in a group.")),
        lines(*(WORDS[game].pitch(game) for game in GAMES)),
        _("For friends with no group, send /invite. For all else, /help."),
        bold(_("Tap a game, and I deal. New to it? Tap Teach me.")),
    )
    return PublicScreen(text, start_rows(chat, bot))


def start_rows(chat: ChatState, bot: str) -> Rows:
    """The games come last, where a second tap finds only the cards of the hand that the first has brought."""
    group = Button(_("Add to a group"), url=add_to_group_link(bot))
    games = (
        [
            solo_button(chat, WORDS[game].title(), game, "primary"),
            solo_button(chat, _("Teach me"), LESSON + game),
        ]
        for game in GAMES
    )
    return [*button_rows(solo_button(chat, daily_label(), DAILY), group), *games]


def give_up_question(chat: ChatState, choice: str) -> PublicScreen:
    """The way back is lowest, where a second tap would land."""
    table = chat.table
    if table.daily:
        loss = cost_of_giving_up(table.daily)
    elif deals_to_count(table):
        loss = _("The deals that you have finished will count.")
    else:
        loss = _("It will not count.")
    question = _("You are in the middle of {game}. End it?").format(game=WORDS[table.game.name].title())
    agree = button(chat, _("End it, and deal"), Verb.REALLY_SOLO, choice, "danger")
    back = my_hand_button(chat) if table.mover else solo_button(chat, "", table.game.name)
    return PublicScreen(lines(bold(question), loss), [[agree], [replace(back, label=_("Keep playing"))]])
