"""Works out who pays whom under the southern scoring of Thirteen, and how the players stand."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.thirteen.prices import leftovers, paid
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import Cards
from engine.thirteen.state import Position, View

PLACE_POINTS = (3, 2, 1)
COST_OF_A_TWO = 3

CAUSES = ("instant win", "place", "cards", "chop", "leftovers", "frozen")


class Payment(NamedTuple):
    """Points that one seat pays another, for one of `CAUSES`."""

    cause: str
    payer: int
    payee: int
    points: int


def payments(position: Position, hands: Sequence[Cards]) -> list[Payment]:
    """Until the deal is over these are only the chops, which tell nothing of the hands."""
    rules = position.rules
    if position.instant_win:
        winner, _ = position.instant_win
        losers = (seat for seat in range(len(hands)) if seat != winner)
        return [Payment("instant win", loser, winner, rules.instant_price) for loser in losers]
    due = [Payment("chop", chop.victim, chop.chopper, chop.debt) for chop in paid(position.chops)]
    if position.to_move is None:
        due += closing_payments(rules, position.out, position.frozen, hands)
    return due


def closing_payments(
    rules: Rules, out: Sequence[int], frozen: Collection[int], hands: Sequence[Cards]
) -> Iterator[Payment]:
    """All that is paid besides chops, in a deal that ended with these hands."""
    winner = out[0]
    left = [seat for seat, hand in enumerate(hands) if hand and seat not in frozen]
    for seat in sorted(frozen):
        yield Payment("frozen", seat, winner, rules.frozen_price)
        yield Payment("leftovers", seat, winner, leftovers(hands[seat], rules))
    if rules.scoring == "cards":
        for seat in left:
            yield Payment("cards", seat, winner, rules.card_price * len(hands[seat]))
            yield Payment("leftovers", seat, winner, leftovers(hands[seat], rules))
        return
    order = [*out, *left]
    last_pays_first, third_pays_second = rules.place_prices
    if not frozen:
        yield Payment("place", order[-1], winner, last_pays_first)
    if len(order) == (3 if frozen else 4):
        yield Payment("place", order[2], order[1], third_pays_second)
    if left:
        yield Payment("leftovers", order[-1], order[-2], leftovers(hands[order[-1]], rules))


def net(due: Iterable[Payment], seat: int) -> int:
    """What the seat is paid, less what it pays."""
    return sum(each.points * ((each.payee == seat) - (each.payer == seat)) for each in due)


def parts(due: Sequence[Payment], seat: int) -> dict[str, int]:
    """What a seat's score is made of, by cause. A cause that comes to nothing is left out."""
    by_cause = {cause: net((each for each in due if each.cause == cause), seat) for cause in CAUSES}
    return {cause: points for cause, points in by_cause.items() if points}


def finishing_place(view: View, seat: int) -> int | None:
    """The place that a seat has played its way to: by going out, or as the last left in."""
    if seat in view.out:
        return view.out.index(seat) + 1
    is_last_in = view.rules.scoring == "places" and view.in_play == [seat] and not view.instant_win
    return len(view.out) + 1 if is_last_in else None


def tied_leaders(rules: Rules, totals: Sequence[int]) -> list[int]:
    """The seats whose tie keeps the match going, though they have reached its target."""
    leaders = [seat for seat, total in enumerate(totals) if total == max(totals)]
    return leaders if rules.target is not None and max(totals) >= rules.target and len(leaders) > 1 else []
