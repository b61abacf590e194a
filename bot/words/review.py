"""Words the review of one player's moves in a finished deal."""

from bot.words.games.contract import AnyWords, Names
from bot.words.text import _, bold, lines, ngettext
from engine.review import MOST_JUDGED, Mistake, Review

MOST_SHOWN = 3


def worst(review: Review) -> list[Mistake]:
    """In the order of play."""
    return sorted(review.mistakes[:MOST_SHOWN], key=lambda mistake: mistake.number)


def how_judged() -> str:
    return _("I judge each move only by what you could see at the time.")


def verdict(review: Review) -> str:
    if not review.choices:
        return _("You made no choice of your own in that deal, so there is nothing to review.")
    count = len(worst(review))
    found = ngettext(
        "Here is {n} move where a hard computer would have done clearly better.",
        "Here are {n} moves where a hard computer would have done clearly better.",
        count,
    )
    return lines(
        _("It was a long deal, so I looked at your last {n} choices.").format(n=MOST_JUDGED)
        * (review.choices > MOST_JUDGED),
        found.format(n=count) if count else _("Nothing to find: a hard computer had no clearly better move."),
    )


def move_heading(mistake: Mistake) -> str:
    return _("Your move no. {n}").format(n=mistake.number)


def comparison(mistake: Mistake, words: AnyWords, names: Names) -> str:
    made, better = (words.move_label(move, mistake.view, names) for move in (mistake.made, mistake.better))
    return lines(
        _("You chose: {move}").format(move=made),
        _("Better: {move}").format(move=bold(better)),
        f"💡 {words.why_better(mistake.view, mistake.made, mistake.better)}",
    )
