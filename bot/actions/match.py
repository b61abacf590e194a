"""Deals, moves and results."""

from dataclasses import replace
from typing import Any

from bot import clock
from bot.actions.moment import Moment
from bot.screens.result import result_text
from bot.screens.screen import digest
from bot.table import Deal, Phase, Presence, Seat, Table, Turn, Wins
from engine.computer import choose
from engine.game import Opening

WORK_AT_ONCE = 60
"""Computer moves past this are left to an alarm, so that nobody's own move waits long behind them."""
WORK_OF_A_CHOICE = {"easy": 2, "normal": 3, "hard": 15}
MOST_IN_TALLY = 12


def deal_cards(moment: Moment) -> None:
    table = moment.table
    ids = [None if seat.presence is Presence.GONE else seat.id for seat in table.seats]
    winner = ids.index(table.last_winner) if table.last_winner and table.last_winner in ids else None
    opening = Opening(table.next_first % len(ids), winner)
    state = table.game.deal(table.rules, len(ids), moment.entropy, opening)
    number = table.deal.number + 1 if table.deal else 1
    table.deal = Deal(number, table.stamp(), moment.entropy.hex(), opening, state)
    table.phase = Phase.PLAYING
    for seat in table.seats:
        seat.holding, seat.ahead, seat.moved_at = "", "", table.counter
        if seat.hand and not seat.hand.deal:
            seat.hand.deal = table.deal.stamp
    _next_turn(moment)


def make_move(moment: Moment, seat: Seat, move: object) -> None:
    """Or raise `IllegalMove`, with nothing changed."""
    table = moment.table
    assert table.deal
    state = table.game.apply(table.deal.state, table.number_of(seat), move)
    table.deal = replace(table.deal, state=state, moves=(*table.deal.moves, str(move)))
    seat.moved_at = table.stamp()
    seat.picked, seat.ahead, seat.hint, seat.unfolded = [], "", "", False
    _next_turn(moment)


def play_on(moment: Moment) -> None:
    """Make the moves that nobody needs to be asked for."""
    table = moment.table
    budget = WORK_AT_ONCE
    while table.deal and not table.pause and (seat := table.mover):
        view = table.view(seat)
        if seat.plays_in_person:
            move = _chosen_ahead(table, seat, view) or moment.screens.unasked(view)
        elif (budget := budget - (WORK_OF_A_CHOICE[seat.level] if len(view.moves) > 1 else 1)) >= 0:
            move = choose(table.game, view, seat.level, choice_seed(table.deal))
        else:
            move = None
        if move is None:
            return
        make_move(moment, seat, move)


def choice_seed(deal: Deal) -> bytes:
    return f"{deal.seed}:{len(deal.moves)}".encode()


def notice_new_cards(table: Table) -> None:
    """Picks name places in a hand, so they last only as long as it does."""
    for seat in table.seats:
        if table.phase is Phase.PLAYING and not seat.is_computer:
            holding = digest(str(table.view(seat).hand))
            if holding != seat.holding:
                seat.holding, seat.holding_since, seat.picked = holding, table.counter, []


def _chosen_ahead(table: Table, seat: Seat, view: Any) -> object | None:
    text, seat.ahead = seat.ahead, ""
    return move if text and (move := table.game.parse_move(text)) in view.moves else None


def _next_turn(moment: Moment) -> None:
    table = moment.table
    if not table.mover:
        _finish_deal(moment)
    elif table.deal and table.turn and table.game.is_mid_turn(table.deal.state):
        clock.next_question(table.turn, table.pace, moment.now)
    else:
        table.turn = Turn(moment.now)


def _finish_deal(moment: Moment) -> None:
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
    if final is not None:
        table.active = moment.now
        _count_win(table, [seat.id for seat, place in zip(table.seats, final, strict=True) if place == 1])
    moment.announce(result_text(table, scores, places, final), live=True)


def _count_win(table: Table, winners: list[int]) -> None:
    tally = {wins.id: wins for wins in table.evening}
    for seat in table.seats:
        before = tally.pop(seat.id).count if seat.id in tally else 0
        tally[seat.id] = Wins(seat.id, seat.label, before + (seat.id in winners))
    table.evening = list(tally.values())[-MOST_IN_TALLY:]
