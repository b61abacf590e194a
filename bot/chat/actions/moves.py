"""Taps in a hand."""

from bot.chat.actions.match import choice_seed, make_move
from bot.chat.actions.moment import Moment, NotOurs, Refusal, Reply, Stale
from bot.chat.buttons import Press, move_text
from bot.chat.inputs import Tap
from bot.chat.words import _, lines
from bot.table.state import Phase, Seat
from engine import IllegalMove
from engine.computer import choose


def move(moment: Moment, tap: Tap, press: Press) -> Reply:
    seat = _owner(moment, tap, press)
    _check_turn(press, moment.table.counter)
    return _play(moment, seat, _named_move(moment, seat, press))


def shortcut(moment: Moment, tap: Tap, press: Press) -> Reply:
    seat = _owner(moment, tap, press)
    _check_turn(press, moment.table.counter)
    if not (chosen := moment.screens.shortcut(moment.table.view(seat))):
        raise NotOurs
    first, *rest = chosen
    told = [_play(moment, seat, first).text]
    # The deal may end on the way.
    told += (_play(moment, seat, each).text for each in rest if seat is moment.table.mover)
    return Reply(lines(*told))


def move_ahead(moment: Moment, tap: Tap, press: Press) -> Reply:
    table, seat = moment.table, _owner(moment, tap, press)
    _check_turn(press, seat.moved_at)
    if not press.detail:
        seat.ahead = ""
        return Reply(_("Taken back. You will be asked on your turn."))
    chosen = _named_move(moment, seat, press)
    if refusal := moment.screens.early_refusal(table.view(seat), chosen):
        raise Refusal(refusal)
    if seat is table.mover:
        return _play(moment, seat, chosen)
    seat.ahead = str(chosen)
    return Reply(_("Noted for when your turn comes."))


def pick(moment: Moment, tap: Tap, press: Press) -> Reply:
    seat = _owner(moment, tap, press)
    if press.stamp != seat.holding_since:
        raise Stale(_("Your cards have changed since then. Pick again."))
    view = moment.table.view(seat)
    if not press.detail:
        seat.picked = []
    elif not press.detail.isdigit() or (place := int(press.detail)) >= len(view.hand):
        raise NotOurs
    elif place in seat.picked:
        seat.picked.remove(place)
    else:
        seat.picked = [*seat.picked, place][-moment.screens.most_picks(view) :]
    if not seat.picked:
        return Reply(_("Nothing picked."))
    cards = " ".join(moment.screens.card_label(view.hand[place]) for place in sorted(seat.picked))
    return Reply(_("Picked: {cards}").format(cards=cards))


def fold(moment: Moment, tap: Tap, press: Press) -> Reply:
    seat = _owner(moment, tap, press)
    _check_turn(press, seat.moved_at)
    seat.unfolded = bool(press.detail)
    return Reply()


def hint(moment: Moment, tap: Tap, press: Press) -> Reply:
    table, seat = moment.table, _owner(moment, tap, press)
    _check_turn(press, table.counter)
    if not table.gives_hints:
        raise Refusal(_("Hints are off at this table."))
    if not table.deal or seat is not table.mover:
        raise Refusal(_("Wait for your turn."))
    view = table.view(seat)
    best = choose(table.game, view, "hard", choice_seed(table.deal))
    seat.hint, seat.picked = str(best), []
    return Reply(moment.screens.why(view, best))


def _owner(moment: Moment, tap: Tap, press: Press) -> Seat:
    table = moment.table
    if table.phase is not Phase.PLAYING:
        raise Stale(_("That deal is over."))
    seat = table.seat_of(tap.sender.id)
    if not seat or table.number_of(seat) != press.seat:
        raise Refusal(_("That is not your hand."))
    return seat


def _check_turn(press: Press, stamp: int) -> None:
    if press.stamp != stamp:
        raise Stale(_("That move was for an earlier turn, so nothing was played."))


def _named_move(moment: Moment, seat: Seat, press: Press) -> object:
    try:
        return moment.table.game.parse_move(move_text(press.detail, moment.table.view(seat).hand))
    except ValueError:
        raise NotOurs from None


def _play(moment: Moment, seat: Seat, chosen: object) -> Reply:
    table = moment.table
    if table.pause and table.pause.by:
        raise Refusal(_("The game is paused. Tap Resume first."))
    if seat is not table.mover:
        raise Refusal(_("Wait for your turn."))
    try:
        make_move(moment, seat, chosen)
    except IllegalMove as illegal:
        raise Refusal(moment.screens.refusal(illegal.reason, table.view(seat))) from None
    return Reply(moment.screens.confirmation(chosen, table.view(seat), table.labels))
