"""Words what the bot tells a mover unasked: a step of a lesson, or a warning."""

from collections.abc import Sequence

from bot.games import WORDS
from bot.table.kinds import Lesson
from bot.table.state import Seat, Table
from bot.text import _, lines
from bot.words.names import label
from engine.game import SeatView


def step_heading(table: Table) -> str:
    assert table.deal and isinstance(table.kind, Lesson)
    taught = [bool(step.rule) for step in table.kind.steps]
    return _("🎓 Step {n} of {total}").format(n=1 + sum(taught[: len(table.deal.history)]), total=sum(taught))


def step_text(table: Table) -> str:
    assert table.step
    return WORDS[table.game.name].lesson(table.step.rule)


def teach_label(game: str) -> str:
    return _("Teach me {game}").format(game=WORDS[game].title())


def play_label(game: str) -> str:
    return _("Play {game} now").format(game=WORDS[game].title())


def warnings(table: Table, seat: Seat, view: SeatView, picked: Sequence[object]) -> str:
    if seat is not table.mover or not table.gives_hints:
        return ""
    found = WORDS[table.game.name].warnings(view, list(map(label, table.players)), picked)
    return lines(*(f"⚠️ {text}" for text in found))
