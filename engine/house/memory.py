"""Works out what a seat in House Thirteen can be sure of: where cards went, and who might have the Devil."""

from dataclasses import replace

from engine.house.cards import DEVIL, Cards, in_order, without
from engine.house.state import Event, View


def known_cards(view: View) -> list[Cards]:
    """By seat: cards that it surely holds. The Devil is left to `suspects`."""
    known: list[Cards] = [()] * len(view.counts)
    for event in view.history:
        if event.other is None:
            if event.verb in ("lay", "leave"):
                known[event.seat] = without(known[event.seat], event.cards or known[event.seat])
            continue
        giver, taker = _giver_and_taker(event)
        if event.verb == "trade":
            known[giver], known[taker] = known[taker], known[giver]
            if event.cards:
                known[_partner(event, view.seat)] = event.given
        else:
            # An unseen card may have been any of those known.
            known[giver] = without(known[giver], event.cards or set(known[giver]))
            known[taker] = in_order(known[taker] + event.cards)
    if view.seat is not None:
        known[view.seat] = view.hand
    return [without(cards, [DEVIL]) for cards in known]


def suspects(view: View) -> list[int]:
    """The seats that might hold the Devil."""
    if DEVIL in view.hand and view.seat is not None:
        return [view.seat]
    if view.loser is not None:
        return [view.loser]
    if view.question == "curse":
        return view.still_in[:1]
    others = [seat for seat in view.still_in if seat != view.seat]
    if kept_in := [seat for seat in others if view.points[seat] >= view.rules.target]:
        return kept_in
    trail = set(range(len(view.counts)))
    for event in view.history:
        trail = _followed(trail, event, view.seat)
    return [seat for seat in others if seat in trail]


def open_suspects(view: View) -> list[int]:
    """The seats that an onlooker would suspect. Acting on these gives away nothing of one's own hand."""
    history = tuple(event.seen_by(None) for event in view.history)
    return suspects(replace(view, seat=None, hand=(), history=history))


def _followed(trail: set[int], event: Event, viewer: int | None) -> set[int]:
    """Where the Devil might be after this event, if it was on this trail before."""
    if event.other is None:
        return trail - {event.seat} if event.verb == "leave" else trail
    giver, taker = _giver_and_taker(event)
    if event.verb == "trade":
        return _followed_through_trade(trail, event, viewer)
    if DEVIL in event.cards:
        return {taker}
    return trail | {taker} if giver in trail and not event.cards else trail


def _followed_through_trade(trail: set[int], trade: Event, viewer: int | None) -> set[int]:
    traders = set(_giver_and_taker(trade))
    if not trade.cards:
        return {_partner(trade, seat) if seat in traders else seat for seat in trail}
    if DEVIL in trade.given:
        return traders - {viewer}
    return traders & {viewer} if DEVIL in trade.cards else trail - traders


def _partner(trade: Event, trader: int | None) -> int:
    one, other = _giver_and_taker(trade)
    return other if trader == one else one


def _giver_and_taker(event: Event) -> tuple[int, int]:
    assert event.other is not None, "only an event between two seats moves cards"
    return (event.other, event.seat) if event.verb == "draw" else (event.seat, event.other)
