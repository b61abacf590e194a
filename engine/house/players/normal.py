"""House Thirteen's `normal` player makes the most of its own hand, and remembers only the sets laid."""

from random import Random

from engine.house.cards import DEVIL
from engine.house.plans import LAST_CARD, best_plan, least_missed, points_to_go, within_reach
from engine.house.players import stand_in
from engine.house.state import DONE, ROLL, TAKE, Move, View


def choose(view: View, random: Random) -> Move:
    match view.question:
        case "give":
            return Move("give", cards=(DEVIL if DEVIL in view.hand else least_missed(view, view.hand),))
        case "lay":
            plan = best_plan(view)
            return plan.moves[0] if plan.sets else DONE
        case "act":
            plan = best_plan(view)
            # At the target only the Devil keeps a player in, and three faces of the die get rid of it.
            if points_to_go(view) <= 0 and plan.cards_kept > LAST_CARD:
                return ROLL
            if plan.sets:
                return plan.moves[0]
            return TAKE if view.deck and within_reach(view) else ROLL
    return stand_in.choose(view, random)
