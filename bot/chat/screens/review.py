"""The message with the review of one player's deal, which only that player may see."""

from bot.chat.screen import PrivateScreen, PublicScreen, Rows
from bot.words.games import WORDS
from bot.words.games.contract import Names
from bot.words.review import comparison, how_judged, move_heading, verdict, worst
from bot.words.text import _, bold, dotted, lines, paragraphs, pgettext, quote
from engine.review import Review


def _heading(game: str) -> str:
    return dotted(bold(WORDS[game].title()), pgettext("button", "Review"))


def review_to_come(game: str) -> PublicScreen:
    """It is tall enough that a second tap on Review lands on it, and not on Next deal."""
    return PublicScreen(paragraphs(_heading(game), _("I am looking over your moves…"), how_judged()))


def review_screen(game: str, review: Review, names: Names, owner: int, rows: Rows) -> PrivateScreen:
    words = WORDS[game]
    found = (
        lines(
            bold(move_heading(mistake)),
            quote([words.situation(mistake.view, names), words.holding(mistake.view)]),
            comparison(mistake, words, names),
        )
        for mistake in worst(review)
    )
    return PrivateScreen(paragraphs(_heading(game), verdict(review), *found, how_judged()), rows, owner=owner)


def not_yours() -> str:
    return _("Review is for those who played in that deal.")
