"""The message that answers /start in the private chat."""

from bot.chat.buttons import Press, Verb, add_to_group_link
from bot.chat.chat import Chat
from bot.chat.screen import Button, PublicScreen, button_rows
from bot.games import WORDS
from bot.games.keyboard import Style
from bot.text import _, bold, lines, paragraphs, plain
from bot.words.kinds import daily_label
from engine import GAMES

DAILY = "daily"
LESSON = "lesson "
"""With a game's name after it. The name alone asks for a deal of that game."""


def solo_button(chat: Chat, label: str, choice: str, style: Style = "") -> Button:
    """It has no version, and so is good for ever."""
    return Button(plain(label), str(Press(chat.table_id, Verb.SOLO, detail=choice)), style=style)


def start_page(chat: Chat, bot: str) -> PublicScreen:
    text = paragraphs(
        bold(_("I deal cards. Play computers here, or friends in a group.")),
        lines(*(WORDS[game].pitch(game) for game in GAMES)),
        _("For friends with no group, send /invite. For all else, /help."),
        bold(_("Tap a game, and I deal. New to it? Tap Teach me.")),
    )
    group = Button(_("Add to a group"), url=add_to_group_link(bot))
    games = (
        [
            solo_button(chat, WORDS[name].title(), name, "primary"),
            *[solo_button(chat, _("Teach me"), LESSON + name)] * bool(game.coach),
        ]
        for name, game in GAMES.items()
    )
    return PublicScreen(text, [*button_rows(solo_button(chat, daily_label(), DAILY), group), *games])
