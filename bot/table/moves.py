"""A player's own moves: who may make one, and when; moves chosen ahead; and hints."""

from bot.table import intents
from bot.table.deal import MadeBy
from bot.table.draft import Draft
from bot.table.match import make_move
from bot.table.refusals import Code, Refusal
from bot.table.state import Phase, Seat, Table
from engine import IllegalMove


def require_hand(table: Table, person: int) -> Seat:
    """The seat of somebody who has been dealt in to the deal in play."""
    if table.phase is not Phase.PLAYING:
        raise Refusal(Code.DEAL_IS_OVER)
    seat = table.seat_of(person)
    if not seat or table.player_of(seat) is None:
        raise Refusal(Code.NOT_IN_DEAL)
    return seat


def require_stamp(seen: int, current: int) -> None:
    if seen != current:
        raise Refusal(Code.EARLIER_TURN)


def play(draft: Draft, intent: intents.Play) -> None:
    seat = require_hand(draft.table, intent.by.id)
    require_stamp(intent.turn, draft.table.counter)
    _play(draft, seat, intent.move)


def play_shortcut(draft: Draft, intent: intents.PlayShortcut) -> None:
    table = draft.table
    seat = require_hand(table, intent.by.id)
    require_stamp(intent.turn, table.counter)
    if not (moves := table.game.shortcut(table.view(seat))):
        raise Refusal(Code.NO_SUCH_CHOICE)
    for move in moves:
        _play(draft, seat, move)
        if seat is not table.mover:  # the deal may end on the way
            return


def play_ahead(draft: Draft, intent: intents.PlayAhead) -> None:
    table = draft.table
    seat = require_hand(table, intent.by.id)
    require_stamp(intent.moved_at, seat.moved_at)
    if intent.move is None:
        seat.ahead = ""
    elif reason := table.game.early_objection(table.view(seat), intent.move):
        raise Refusal(Code.ILLEGAL_MOVE, detail=reason)
    elif seat is table.mover:
        _play(draft, seat, intent.move)
    else:
        seat.ahead = str(intent.move)


def hint(table: Table, person: int, turn: int) -> object:
    """The move that the `hard` computer would make in this person's place."""
    seat = require_hand(table, person)
    require_stamp(turn, table.counter)
    if not table.gives_hints:
        raise Refusal(Code.HINTS_OFF)
    if not table.deal or seat is not table.mover:
        raise Refusal(Code.NOT_YOUR_TURN)
    return table.deal.choice(table.view(seat), "hard")


def _play(draft: Draft, seat: Seat, move: object) -> None:
    table = draft.table
    if table.clock.pause and table.clock.pause.by:
        raise Refusal(Code.PAUSED)
    if seat is not table.mover:
        raise Refusal(Code.NOT_YOUR_TURN)
    if table.step and move != table.game.parse_move(table.step.move):
        raise Refusal(Code.NOT_THE_LESSON)
    try:
        make_move(draft, seat, move, MadeBy.OWNER)
    except IllegalMove as illegal:
        raise Refusal(Code.ILLEGAL_MOVE, detail=illegal.reason) from None
