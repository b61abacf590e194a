"""The end of a deal: scores, the result, and what is handed over to the standings."""

from collections.abc import Sequence

from bot.chat.actions.moment import Moment
from bot.chat.podium import Finisher, Podium
from bot.chat.screens.result import result_text
from bot.chat.words import ENGLISH, speaking
from bot.standings.results import DealRecord, DealResult, Part
from bot.table.state import Phase, Presence, Seat, Table, Wins

MOST_IN_TALLY = 12
MOST_UNFILED = 20


def finish_deal(moment: Moment) -> None:
    table, game = moment.table, moment.table.game
    assert table.deal
    state = table.deal.state
    scores, places = game.scores(state), game.places(state)
    for seat, score in zip(table.seats, scores, strict=True):
        seat.points += score
    final = game.match_places(state, [seat.points for seat in table.seats], table.deal.number)
    table.next_first = table.deal.opening.first + 1
    table.last_winner = table.seats[places.index(1)].id if places.count(1) == 1 else None
    table.phase, table.turn = Phase.BETWEEN_DEALS if final is None else Phase.OVER, None
    if table.is_private:
        for seat in table.seats:
            seat.hand = None
    if final is None:
        moment.seal_next_deal()
    else:
        table.active, table.picture = moment.now, _podium(moment, final)
        _count_win(table, final)
    _hand_over(moment, _parts(moment, final), _record(table))
    moment.announce(lambda: result_text(table, scores, places, final), deal=table.deal.stamp)


def _count_win(table: Table, final: Sequence[int]) -> None:
    tally = {wins.id: wins for wins in table.evening}
    for seat, place in zip(table.seats, final, strict=True):
        before = tally.pop(seat.id).count if seat.id in tally else 0
        tally[seat.id] = Wins(seat.id, seat.label, before + (place == 1 and not _has_left(seat)))
    table.evening = list(tally.values())[-MOST_IN_TALLY:]


def _podium(moment: Moment, final: Sequence[int]) -> Podium:
    table, screens = moment.table, moment.screens
    finishers = [
        Finisher(place, seat.name, seat.points, seat.is_computer)
        for seat, place in zip(table.seats, final, strict=True)
    ]
    groups = screens.winning_cards(table.view(None), final.index(1))
    with speaking(ENGLISH):  # the picture's font has few scripts
        title = screens.title()
    cards = tuple(tuple(map(str, group)) for group in groups)
    return Podium(title, tuple(sorted(finishers, key=lambda finisher: finisher.place)), cards)


def break_off(moment: Moment) -> None:
    """A match that is stopped counts only if somebody has walked out of it: they come last."""
    table = moment.table
    people = _people(table)
    if table.in_match and any(map(_has_left, people)):
        _hand_over(moment, [Part(seat.id, seat.name, place=1 + _has_left(seat)) for seat in people], None)


def _has_left(seat: Seat) -> bool:
    return seat.presence is Presence.GONE


def _people(table: Table) -> list[Seat]:
    """Everybody who has sat in this match."""
    seated = [seat for seat in table.seats if not seat.is_computer]
    return [*seated, *(seat for seat in table.replaced if all(seat.id != other.id for other in seated))]


def _parts(moment: Moment, final: Sequence[int] | None) -> list[Part]:
    table, view = moment.table, moment.table.view(None)

    def part(seat: Seat) -> Part:
        if _has_left(seat):
            # Last, whatever the computer made of the seat.
            return Part(seat.id, seat.name, place=len(table.seats) + 1 if final else None)
        number = table.number_of(seat)
        place = final[number] if final else None
        return Part(seat.id, seat.name, moment.screens.feats(view, number), place, won=place == 1)

    return list(map(part, _people(table)))


def _record(table: Table) -> DealRecord:
    deal, setup = table.deal, table.setup_of(table.game)
    assert deal
    seats = tuple(seat.id for seat in table.seats)
    switches = dict(setup.switches)
    return DealRecord(
        table.game_name, setup.preset, switches, deal.opening, deal.seed, deal.taps, deal.moves, seats
    )


def _hand_over(moment: Moment, people: Sequence[Part], record: DealRecord | None) -> None:
    table = moment.table
    stamp = table.deal.stamp if table.deal and record else table.stamp()
    result = DealResult(stamp, moment.now, table.game_name, tuple(people), record)
    table.unfiled = [*table.unfiled, result][-MOST_UNFILED:]
