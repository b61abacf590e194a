"""The pages of /settings on which an admin finds somebody in the standings, and takes them off."""

from bot.chat.screen import PublicScreen
from bot.chat.screens.settings import back_row, settings_button
from bot.standings.book import Book, Member
from bot.words.names import written
from bot.words.text import _, bold, dotted, lines, ngettext

MOST_ROWS = 10
"""So that any of 1,000 people is three taps away."""


def _played(member: Member) -> str:
    n = sum(career.all_time.played + career.alone.played for career in member.games.values())
    return ngettext("{n} match", "{n} matches", n).format(n=n)


def members_screen(home: int, book: Book, start: int = 0, count: int | None = None) -> PublicScreen:
    """So many people from `start` on, in the order of their names. Too many to list are shown as ranges."""
    everybody = sorted(
        (member for member in book.members if member.games),
        key=lambda member: (member.name.casefold(), member.number),
    )
    shown = everybody[start:][:count] or everybody
    if not shown:
        return PublicScreen(_("Nobody is in the standings yet."), [back_row(home)])
    start, step, keys = everybody.index(shown[0]), -(-len(shown) // MOST_ROWS), []
    step = max(step, MOST_ROWS) if step > 1 else 1
    for at in range(0, len(shown), step):
        first, *rest = shown[at : at + step]
        if rest:
            label = f"{written(first.name)} … {written(rest[-1].name)} ▸"
            keys.append(settings_button(home, label, f"people/{start + at}/{1 + len(rest)}"))
        else:
            keys.append(
                settings_button(home, dotted(written(first.name), _played(first)), f"ask/{first.number}")
            )
    text = _("Who should come off the standings? Each has the name that they last played under.")
    return PublicScreen(text, [*([key] for key in keys), back_row(home, "people" * (shown != everybody))])


def question_screen(home: int, member: Member) -> PublicScreen:
    """Its one row lies where Back was, so a double tap on a name takes nobody off."""
    text = lines(
        bold(_("Take {name} off the standings?").format(name=written(member.name))),
        _played(member),
        _("Their results here will go, and their name on deals' records. They can still play."),
        _("This cannot be undone."),
    )
    take_off = settings_button(home, _("Take them off"), f"off/{member.number}", "danger")
    return PublicScreen(text, [[*back_row(home, "people"), take_off]])
