"""A player's own moves: who may make one, and when; moves chosen ahead; and hints."""

from bot.table.deal import MadeBy
from bot.table.intents import Draft, Intent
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


def require_version(seen: int, current: int) -> None:
    if seen != current:
        raise Refusal(Code.EARLIER_TURN)


class Play(Intent):
    """Make a move."""

    move: object
    turn: int

    def apply(self, draft: Draft) -> None:
        seat = require_hand(draft.table, self.by.id)
        require_version(self.turn, draft.table.version)
        _play(draft, seat, self.move)


class PlayShortcut(Intent):
    """Make all the moves that the game offers as one, such as laying every set."""

    turn: int

    def apply(self, draft: Draft) -> None:
        table = draft.table
        seat = require_hand(table, self.by.id)
        require_version(self.turn, table.version)
        if not (moves := table.game.shortcut(table.view(seat))):
            raise Refusal(Code.NO_SUCH_CHOICE)
        for move in moves:
            _play(draft, seat, move)
            if seat is not table.mover:  # the deal may end on the way
                return


class PlayAhead(Intent):
    """Choose a move before one's turn comes, or with None take that choice back."""

    move: object | None
    moved_at: int
    """The seat's `moved_at` as the sender saw it."""

    def apply(self, draft: Draft) -> None:
        table = draft.table
        seat = require_hand(table, self.by.id)
        require_version(self.moved_at, seat.moved_at)
        if self.move is None:
            seat.ahead = ""
        elif reason := table.game.early_objection(table.view(seat), self.move):
            raise Refusal(Code.ILLEGAL_MOVE, detail=reason)
        elif seat is table.mover:
            _play(draft, seat, self.move)
        else:
            seat.ahead = str(self.move)


def hint(table: Table, person: int, turn: int) -> object:
    """The move that the `hard` computer would make in this person's place."""
    seat = require_hand(table, person)
    require_version(turn, table.version)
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
