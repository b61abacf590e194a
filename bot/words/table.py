"""Words the state of a table in play: its heading, a pause, and what was done for a player."""

from collections.abc import Callable, Sequence

from bot.table.deal import MadeBy
from bot.table.passing import is_passed_for, must_pass
from bot.table.seats import goes_to_a_newcomer
from bot.table.state import Link, Match, Phase, Seat, Table
from bot.table.waiting import coming, giving_way, is_seating_next
from bot.words.daily import cost_of_giving_up, daily_label
from bot.words.games import WORDS
from bot.words.names import label, written
from bot.words.presets import preset_name
from bot.words.text import _, bold, dotted, lines, ngettext, pgettext
from engine.game import SeatView

MOST_MOVES_NAMED = 4


def heading(match: Match) -> str:
    return dotted(bold(WORDS[match.deal.game_name].title()), subheading(match))


def subheading(match: Match) -> str:
    deal = match.deal
    if match.lesson:
        return pgettext("heading", "Lesson")
    if match.daily:
        return daily_label()
    goal = WORDS[deal.game_name].match_goal(deal.state.rules)
    number = _("deal {n}").format(n=deal.number) if goal or match.is_endless or deal.number > 1 else ""
    return dotted(number, goal or preset_name(deal.game, deal.preset))


def after_leaving(table: Table, seat: Seat) -> str:
    """What becomes of the seat of somebody who leaves the match."""
    if table.daily:
        return cost_of_giving_up(table.daily)
    if not any(other.is_taken and other.id != seat.id for other in table.seats):
        return _("You are the last player, so the game ends.")
    if all(other.id != seat.id for other in table.still_in):
        return _("You are out of this match, and your place stands.")
    by_link = {
        None: "",
        Link.OPEN: _("The link brings you back while it is open."),
        Link.CLOSED: _("The link is closed, so you can come back only if the host opens it."),
    }[table.link]
    if table.is_endless:
        text = _("A computer finishes this deal for you.") * (table.phase is Phase.PLAYING)
        return lines(text, by_link or _("Your total stays on the sheet, and Join brings you back."))
    if by_link:
        way = by_link
    elif goes_to_a_newcomer(table, seat.id):
        way = _("Join takes it back until the next deal, when somebody who is waiting gets it.")
    else:
        way = _("Join takes it back while there is room.")
    return f"{_('A computer takes over your seat, and you finish last.')} {way}"


def pause_note(table: Table) -> str:
    if not (pause := table.clock.pause):
        return ""
    if pause.by:
        return _("⏸ {name} paused the game. Any player can resume it.").format(name=written(pause.by))
    return _("⏸ Paused until a player taps.")


def joining_note(table: Table) -> str:
    """Who gets a seat at the next chance, and who waits on after that."""
    is_soon = table.match_rules.takes_newcomers and table.in_match
    text = _("Joining at the next deal: {names}") if is_soon else _("Joining at the next match: {names}")
    names = ", ".join(map(label, coming(table)))
    return lines(names and text.format(names=names), _still_waiting(table))


def seating_note(table: Table, called: Callable[[Seat], str] = label) -> str:
    """For a result: who gives up their seat, and whose is ready. `called` writes the names of the latter."""
    if not is_seating_next(table):
        return joining_note(table)
    loser, ready = giving_way(table), list(map(called, coming(table)))
    return lines(
        _("{name} came last, and gives up the seat.").format(name=label(loser)) if loser else "",
        seats_ready(ready) if ready else "",
        _still_waiting(table),
    )


def seats_ready(names: Sequence[str]) -> str:
    text = ngettext("{names}: your seat is ready.", "{names}: your seats are ready.", len(names))
    return text.format(names=", ".join(names))


def _still_waiting(table: Table) -> str:
    names = ", ".join(map(label, table.lobby.joining[len(coming(table)) :]))
    return names and _("Waiting for a seat: {names}").format(names=names)


def end_question() -> str:
    return lines(bold(_("End the match here?")), _("The highest total wins, and it counts in the standings."))


def made_for_notes(table: Table, seat: Seat) -> list[str]:
    """The moves made for this player since their own last, by who made them."""
    assert table.deal
    made, words = table.deal.made_for(table.number_of(seat)), WORDS[table.game.name]
    texts = {
        MadeBy.CLOCK: _("⌛ Your time ran out, so I moved for you: {moves}"),
        MadeBy.COMPUTER: _("🤖 A computer moved for you: {moves}"),
    }
    if seat is table.mover:  # until then it is not worth an edit
        texts[MadeBy.RULES] = _("You had no choice, so I moved for you: {moves}")
    told = []
    for by, text in texts.items():
        if moves := [words.move_name(table.game.parse_move(each.move)) for each in made if each.by is by]:
            earlier = ["…"] * (len(moves) > MOST_MOVES_NAMED)
            told.append(text.format(moves=", ".join([*earlier, *moves[-MOST_MOVES_NAMED:]])))
    return told


def auto_pass_label(on: bool) -> str:
    return _("Pass for me when I cannot play") if on else _("Stop passing for me")


def auto_pass_note(table: Table, seat: Seat, view: SeatView) -> str:
    """That this player is being passed for; or, where that is on offer, what it would give away."""
    if is_passed_for(table, seat):
        return _("I pass for you when you cannot play, and the others can tell.")
    return auto_pass_warning() * must_pass(table, view)


def auto_pass_warning() -> str:
    return _("If I pass for you, the others can tell that you could not play.")
