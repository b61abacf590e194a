"""Deals and moves."""

from dataclasses import replace
from typing import Any

from bot.chat.actions.moment import Moment
from bot.chat.actions.results import finish_deal
from bot.chat.screens.screen import digest
from bot.table import clock
from bot.table.state import Deal, Phase, Presence, Seat, Table, Turn
from engine.computer import choose
from engine.game import Opening
from engine.seal import mixed

WORK_AT_ONCE = 60
"""Computer moves past this are left to an alarm, so that nobody's own move waits long behind them.
An alarm has nobody waiting on it, and may do twice as much."""
WORK_OF_A_CHOICE = {"easy": 2, "normal": 3, "hard": 30}


def deal_cards(moment: Moment) -> None:
    table = moment.table
    ids = [None if seat.presence is Presence.GONE else seat.id for seat in table.seats]
    winner = ids.index(table.last_winner) if table.last_winner and table.last_winner in ids else None
    opening = Opening(table.next_first % len(ids), winner)
    state = table.game.deal(table.rules, len(ids), mixed(bytes.fromhex(table.seed), table.taps), opening)
    number = table.deal.number + 1 if table.deal else 1
    table.deal = Deal(number, table.stamp(), table.seed, tuple(table.taps), opening, state)
    table.seed, table.taps = "", []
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
    budget = WORK_AT_ONCE * (2 if moment.is_alarm else 1)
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
        finish_deal(moment)
    elif table.deal and table.turn and table.game.is_mid_turn(table.deal.state):
        clock.next_question(table.turn, table.pace, moment.now)
    else:
        table.turn = Turn(moment.now)
