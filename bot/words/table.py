"""Words the state of a table in play: its heading, its moves, a pause, and what was done for a player."""

import re
from collections.abc import Sequence
from itertools import accumulate

from bot.games import WORDS
from bot.games.words import Names
from bot.table import clock
from bot.table.actions import Act, Cost
from bot.table.agreement import have_agreed
from bot.table.choices import local_time
from bot.table.deal import Deal, MadeBy
from bot.table.match import next_deal_time
from bot.table.passing import is_passed_for, must_pass
from bot.table.state import Match, Phase, Seat, Table
from bot.table.waiting import coming, giving_way, is_seating_next
from bot.text import _, bold, dotted, length, lines, ngettext, pgettext
from bot.words.kinds import kind_words
from bot.words.names import label, written
from bot.words.presets import preset_name
from bot.words.refusals import limit_reached
from engine.game import SeatView

MOST_MOVES_NAMED = 4
_BOLD = re.compile(r"</?b>")


def heading(match: Match) -> str:
    return dotted(bold(WORDS[match.deal.game_name].title()), subheading(match))


def subheading(match: Match) -> str:
    deal, is_endless = match.deal, match.kind.runs_until_stopped
    goal = WORDS[deal.game_name].match_goal(deal.state.rules)
    number = _("deal {n}").format(n=deal.number) if goal or is_endless or deal.number > 1 else ""
    return kind_words(match.kind).name(deal) or dotted(number, goal or preset_name(deal.game, deal.preset))


def after_leaving(table: Table, cost: Cost | None) -> str:
    """What becomes of the seat of somebody who leaves the match."""
    by_link = ""
    if table.venue.has_link and table.venue.admits_people:
        by_link = _("The link brings you back while it is open.")
    elif table.venue.has_link:
        by_link = _("The link is closed, so you can come back only if the host opens it.")
    seat_goes = _("Somebody who is waiting gets your seat. If you come back, you go to the end of the line.")
    if table.venue.has_link and not table.venue.admits_people:
        seat_goes = by_link
    last = _("A computer takes over your seat, and you finish last.")
    finishes = _("A computer finishes this deal for you.") * (table.phase is Phase.PLAYING)
    match cost:
        case Cost.SET_DEAL:
            return kind_words(table.kind).cost_of_giving_up()
        case Cost.ENDS_GAME:
            return _("You are the last player, so the game ends.")
        case Cost.TOURNAMENT:
            return _("A computer takes over your seat, and you are out of the tournament.")
        case Cost.PLACE_STANDS:
            return _("You are out of this match, and your place stands.")
        case Cost.TOTAL_STAYS:
            return lines(finishes, by_link or _("Your total stays on the sheet, and Join brings you back."))
        case Cost.SEAT:
            return lines(finishes, _("Your total stays on the sheet."), seat_goes)
        case Cost.LAST_PLACE_AND_SEAT:
            return f"{last} {seat_goes}"
        case Cost.LAST_PLACE:
            return f"{last} {by_link or _('Join takes it back, until it goes to a newcomer.')}"
    return ""


def pause_note(table: Table) -> str:
    if not (pause := table.clock.pause):
        note = kind_words(table.kind).clock_note() * table.in_match
        return note and note.format(when=moment(table.kind.time_limit, is_near=True))
    if pause.by:
        return _("⏸ {name} paused the game. Any player can resume it.").format(name=written(pause.by))
    return _("⏸ Paused until a player taps.")


def moment(at: float, is_near: bool = False) -> str:
    """Telegram shows it in each reader's own time, and counts down to one that is near with no edits."""
    if is_near:
        return f'<tg-time unix="{int(at)}" format="r">{pgettext("time is up", "soon")}</tg-time>'
    return f'<tg-time unix="{int(at)}" format="wt">{local_time(at, 0):%Y-%m-%d %H:%M} UTC</tg-time>'


def time_left(table: Table) -> str:
    at = clock.deadline_to_show(table)
    return _("Time is up {when}.").format(when=moment(at, not table.is_slow)) if at else ""


def next_deal_note(table: Table) -> str:
    if (at := next_deal_time(table)) is None:
        return ""
    if at == table.clock.limited_until:
        return limit_reached(table.clock.limited_until)
    is_near = at < table.clock.deal_ended + clock.MINUTE
    return _("The next deal follows by itself {when}.").format(when=moment(at, is_near))


def rejoin_note(table: Table, names: str) -> str:
    text = _("{names}: you are out, but may rejoin before the next deal.")
    return lines(text.format(names=names), next_deal_note(table))


def agreement_note(table: Table) -> str:
    names = ", ".join(map(label, have_agreed(table)))
    return names and _("Agreed to end the pool: {names}").format(names=names)


def joining_note(table: Table) -> str:
    """Who gets a seat at the next chance, and who waits on after that."""
    is_soon = table.match_rules.takes_newcomers and table.in_match
    text = _("Joining at the next deal: {names}") if is_soon else _("Joining at the next match: {names}")
    names = ", ".join(map(label, coming(table)))
    return lines(names and text.format(names=names), _still_waiting(table))


def seating_note(table: Table) -> str:
    """For a result: who gives up their seat, and whose is ready."""
    if not is_seating_next(table):
        return joining_note(table)
    loser, ready = giving_way(table), list(map(label, coming(table)))
    gives_way = _("{name} came last, and gives up the seat.")
    if loser and table.final and loser.id != table.final.seats[-1].id:
        gives_way = _("{name} gives up the seat.")
    return lines(
        gives_way.format(name=label(loser)) if loser else "",
        seats_ready(ready) if ready else "",
        _still_waiting(table),
    )


def seats_ready(names: Sequence[str]) -> str:
    text = ngettext("{names}: your seat is ready.", "{names}: your seats are ready.", len(names))
    return text.format(names=", ".join(names))


def waiting_list_after_end(table: Table) -> str:
    if not table.venue.is_in_group:
        return _("The waiting list is closed too.")
    names = ", ".join(map(label, table.lobby.waiting_list))
    return names and _("First in line at the next table: {names}").format(names=names)


def _still_waiting(table: Table) -> str:
    names = ", ".join(map(label, table.lobby.waiting_list[len(coming(table)) :]))
    return names and _("Waiting for a seat: {names}").format(names=names)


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


def log_lines(deal: Deal, names: Names, room: int) -> list[str]:
    """A heading, and then as many turns as there is room for, the latest first."""
    # Telegram keeps only a hundred pieces of markup in one message.
    turns = [_BOLD.sub("", line) for line in reversed(WORDS[deal.game_name].log(deal.view(None), names))]
    if not turns:
        return []
    heading, more = _("Moves, latest first"), _("… and more before that.")
    sizes = accumulate((length(line) + 1 for line in turns), initial=length(heading + more) + 1)
    fitting = max(0, sum(size <= room for size in sizes) - 1)
    return [heading, *turns[:fitting], *[more] * (fitting < len(turns))]


def act_label(table: Table, act: Act) -> str:
    return {
        Act.JOIN: pgettext("button", "Join"),
        Act.DEAL: pgettext("button", "Deal"),
        Act.NEXT_DEAL: _("Next deal"),
        Act.REJOIN: pgettext("button", "Rejoin"),
        Act.REMATCH: kind_words(table.kind).rematch(),
        Act.TAKE_SEAT_BACK: _("Take my seat back"),
        Act.STOP_PASSING: auto_pass_label(False),
        Act.PAUSE: pgettext("button", "Pause"),
        Act.RESUME: pgettext("button", "Resume"),
        Act.LEAVE: pgettext("button", "Leave"),
        Act.LEAVE_THE_LINE: _("Leave the waiting list"),
        Act.LEAVE_LESSON: _("Leave the lesson"),
        Act.END_MATCH: _("End match"),
        Act.AGREE_TO_END: _("End by agreement"),
        Act.KEEP_PLAYING: _("Keep playing"),
        Act.END_GAME: _("End the game"),
        Act.CLOSE_LINK: _("Close link"),
        Act.OPEN_LINK: _("Open the link again"),
    }[act]
