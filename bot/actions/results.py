"""The end of a deal: scores, the result, and what is handed over to the standings."""

from collections.abc import Sequence

from bot.actions.moment import Moment
from bot.podium import Finisher, Podium
from bot.screens.result import result_text
from bot.standings.results import DealRecord, DealResult, Feats, Part
from bot.table import Phase, Table, Wins
from bot.words import ENGLISH, speaking
from engine.game import places_by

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
    table.unfiled = [*table.unfiled, _result(moment, final)][-MOST_UNFILED:]
    moment.announce(lambda: result_text(table, scores, places, final), deal=table.deal.stamp)


def _count_win(table: Table, final: Sequence[int]) -> None:
    tally = {wins.id: wins for wins in table.evening}
    for seat, place in zip(table.seats, final, strict=True):
        before = tally.pop(seat.id).count if seat.id in tally else 0
        tally[seat.id] = Wins(seat.id, seat.label, before + (place == 1))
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


def _result(moment: Moment, final: Sequence[int] | None) -> DealResult:
    table, deal = moment.table, moment.table.deal
    assert deal
    view, ids = table.view(None), [seat.id for seat in table.seats]
    everyone = [*table.seats, *(seat for seat in table.replaced if seat.id not in ids)]
    places: Sequence[int | None] = [None] * len(everyone)
    if final:
        # Leaving counts as last place, whatever the computer made of the seat.
        stayed = [seat.is_computer or seat.is_taken for seat in everyone]
        places = places_by(
            [-final[n] if has_stayed else -len(everyone) - 1 for n, has_stayed in enumerate(stayed)]
        )
    people = tuple(
        Part(seat.id, seat.name, moment.screens.feats(view, n) if seat.is_taken else Feats(), places[n])
        for n, seat in enumerate(everyone)
        if not seat.is_computer
    )
    setup = table.setup_of(table.game)
    record = DealRecord(
        table.game_name,
        setup.preset,
        dict(setup.switches),
        deal.opening,
        deal.seed,
        deal.taps,
        deal.moves,
        tuple(ids),
    )
    return DealResult(deal.stamp, moment.now, people, record)
