"""Names what one move of House Thirteen has over another, as a value for a front end to word."""

from engine.game import Reason
from engine.house.assist import why
from engine.house.cards import Card
from engine.house.memory import known_cards
from engine.house.move import Move
from engine.house.sets import sets_in
from engine.house.view import View


def why_better(view: View, made: Move, better: Move) -> Reason[Card]:
    if better.verb == "trade" and better.number is not None and made.number is not None:
        if view.counts[better.number] < view.counts[made.number]:
            return Reason("shorter hand", count=view.counts[better.number])
        if sets_in(known_cards(view)[better.number]):
            return Reason("known set")
    if better.verb == "lay more" and made.verb == "lay":
        return Reason("another set")
    return why(view, better)
