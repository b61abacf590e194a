"""What a mover in House Thirteen is warned of, as values for a front end to word."""

from engine.game import Reason
from engine.house.cards import DEVIL, Card
from engine.house.memory import known_cards
from engine.house.position import PLAYERS_AT_THE_END
from engine.house.sets import one_short
from engine.house.view import View


def warnings(view: View) -> list[Reason[Card]]:
    if view.question == "act" and DEVIL in view.hand and len(view.still_in) == PLAYERS_AT_THE_END + 1:
        return [Reason("last chance")]
    if view.question != "give":
        return []
    neighbour = view.rivals[0]
    theirs = known_cards(view)[neighbour]
    lacking = {short.missing for short in one_short(theirs)}
    feeding = tuple(card for card in dict.fromkeys(view.hand) if card in lacking)
    return [Reason("feeds the neighbour", feeding, seat=neighbour)] if feeding else []
