"""The pages of /settings on which an admin finds somebody, and takes them off the standings."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.app.standings import Member
from bot.chat.screen import PublicScreen
from bot.features.settings.screens import back_row, settings_button
from bot.text import _, bold, dotted, lines, ngettext
from bot.words.names import written

MOST_ROWS = 10
"""So that any of 1,000 people is three taps away, and any of 10,000 four."""


def _played(member: Member) -> str:
    n = sum(career.all_time.played + career.alone.played for career in member.games.values())
    return ngettext("{n} match", "{n} matches", n).format(n=n)


class Entry(NamedTuple):
    """One person in a list, and their button's detail."""

    name: str
    detail: str
    note: str = ""


def members_screen(home: int, members: Sequence[Member], *span: int) -> PublicScreen:
    entries = [Entry(each.name, f"ask/{each.number}", _played(each)) for each in members if each.games]
    if not entries:
        return PublicScreen(_("Nobody is in the standings yet."), [back_row(home)])
    text = _("Who should come off the standings? Each has the name that they last played under.")
    return list_screen(home, "people", text, entries, *span)


def list_screen(
    home: int, page: str, text: str, entries: Sequence[Entry], start: int = 0, count: int | None = None
) -> PublicScreen:
    """So many people from `start` on, in the order of their names. Too many to list are shown as ranges."""
    everybody = sorted(entries, key=lambda entry: (entry.name.casefold(), entry.detail))
    shown = everybody[start:][:count] or everybody
    start, step, keys = everybody.index(shown[0]), -(-len(shown) // MOST_ROWS), []
    step = max(step, MOST_ROWS) if step > 1 else 1
    for at in range(0, len(shown), step):
        first, *rest = shown[at : at + step]
        if rest:
            label = f"{written(first.name)} … {written(rest[-1].name)} ▸"
            keys.append(settings_button(home, label, f"{page}/{start + at}/{1 + len(rest)}"))
        else:
            keys.append(settings_button(home, dotted(written(first.name), first.note), first.detail))
    return PublicScreen(text, [*([key] for key in keys), back_row(home, page * (shown != everybody))])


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
