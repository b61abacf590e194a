"""Words the review of one player's moves, as a message and for the table page."""

from bot.chat.screen import PrivateScreen, PublicScreen, Rows
from bot.games import DISPLAYS, WORDS
from bot.games.page import Object, plain_lines, prose
from bot.games.words import AnyWords, Names
from bot.text import _, bold, dotted, lines, ngettext, paragraphs, pgettext, quote
from engine.review import MOST_JUDGED, Mistake, Review


def how_judged() -> str:
    return _("I judge each move only by what you could see at the time.")


def verdict(review: Review, count: int) -> str:
    if not review.choices:
        return _("You made no choice of your own in that deal, so there is nothing to review.")
    found = ngettext(
        "Here is {n} move where a hard computer would have done clearly better.",
        "Here are {n} moves where a hard computer would have done clearly better.",
        count,
    )
    if not review.better:
        found = _("Nothing to find: a hard computer had no clearly better move.")
    elif not count:
        found = _("A hard computer would have played differently, but I see no plain reason in the cards.")
    return lines(
        _("It was a long deal, so I looked at your last {n} choices.").format(n=MOST_JUDGED)
        * (review.choices > MOST_JUDGED),
        found.format(n=count),
    )


def move_heading(mistake: Mistake) -> str:
    return _("Your move no. {n}").format(n=mistake.number)


def comparison(mistake: Mistake, words: AnyWords, names: Names) -> str:
    made, better = (words.move_label(move, mistake.view, names) for move in (mistake.made, mistake.better))
    return lines(
        _("You chose: {move}").format(move=made),
        _("Better: {move}").format(move=bold(better)),
        f"💡 {words.worded(mistake.reason)}",
    )


def _heading(game: str) -> str:
    return dotted(bold(WORDS[game].title()), pgettext("button", "Review"))


def review_to_come(game: str) -> PublicScreen:
    """It is tall enough that a second tap on Review lands on it, and not on Next deal."""
    text = _("I am looking over your moves… If nothing comes, tap Review again.")
    return PublicScreen(paragraphs(_heading(game), text, how_judged()))


def review_failed(game: str, owner: int, rows: Rows) -> PrivateScreen:
    text = _("I could not finish the review. Tap Review to try again.")
    return PrivateScreen(paragraphs(_heading(game), text), rows, owner=owner)


def review_screen(
    game: str, review: Review, worst: list[Mistake], names: Names, owner: int, rows: Rows
) -> PrivateScreen:
    words = WORDS[game]
    found = (
        lines(
            bold(move_heading(mistake)),
            quote([words.situation(mistake.view, names), words.holding(mistake.view)]),
            comparison(mistake, words, names),
        )
        for mistake in worst
    )
    return PrivateScreen(
        paragraphs(_heading(game), verdict(review, len(worst)), *found, how_judged()), rows, owner=owner
    )


def not_yours() -> str:
    return _("Review is for those who played in that deal.")


def no_review() -> str:
    return _("That game has no Review.")


def review_json(game: str, review: Review, worst: list[Mistake], names: Names) -> Object:
    words, page = WORDS[game], DISPLAYS[game].page
    moves = [
        {
            "title": move_heading(mistake),
            "situation": plain_lines(words.situation(mistake.view, names)),
            "groups": page.groups(mistake.view),
            "comparison": prose(comparison(mistake, words, names)),
        }
        for mistake in worst
    ]
    return {"verdict": plain_lines(verdict(review, len(worst))), "moves": moves, "note": how_judged()}
