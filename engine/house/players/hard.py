"""House Thirteen's `hard` player sheds as `normal` does, and also watches and remembers the other hands.

At the usual target nearly every game is won by an empty hand, and above three cards it hardly matters how
many one holds. So the game is a contest for the short hands, which the trade face moves around the table.
"""

from random import Random

from engine.house.cards import DEVIL, MOST_POINTS, SMALLEST_SET, Card, in_order, without
from engine.house.memory import known_cards, open_suspects
from engine.house.plans import LAST_CARD, SHORT_HAND, Plan, best_plan, cards_shed, least_missed, points_to_go
from engine.house.players import normal
from engine.house.state import PLAYERS_AT_THE_END, ROLL, TAKE, Move, View


def choose(view: View, random: Random) -> Move:
    match view.question:
        case "act":
            return _act(view)
        case "give":
            return Move("give", cards=(_gift(view),))
        case "trade":
            return Move("trade", _partner(view))
        case "curse":
            return Move("curse", min(reversed(view.rivals), key=view.counts.__getitem__))
    return normal.choose(view, random)


def _act(view: View) -> Move:
    plan, shortest = best_plan(view), min(_kept_after_trade(view).values())
    if plan.sets:
        return ROLL if _is_roll_better(view, plan, shortest) else plan.moves[0]
    # With nothing to gain by a pass or a trade, the die could only bring the Devil.
    is_idle = shortest > SHORT_HAND and len(view.hand) - 1 > SHORT_HAND
    return TAKE if view.deck and is_idle and _is_endgame(view) and points_to_go(view) > 0 else ROLL


def _is_roll_better(view: View, plan: Plan, shortest: int) -> bool:
    """Sets can wait a turn, and a short hand across the table will not."""
    kept, to_go = plan.cards_kept, points_to_go(view)
    if kept <= LAST_CARD or 0 < to_go <= plan.points:
        return False
    if to_go <= 0:
        return True
    if kept <= SHORT_HAND:
        return kept == SHORT_HAND and shortest <= LAST_CARD
    if _is_endgame(view):
        return shortest <= LAST_CARD
    is_nearly_short = len(plan.sets) > 1 and kept < SHORT_HAND + SMALLEST_SET
    is_nearly_at_target = to_go - plan.points <= MOST_POINTS
    return shortest <= (LAST_CARD if is_nearly_short or is_nearly_at_target else SHORT_HAND)


def _gift(view: View) -> Card:
    # Of two cards kept, one is drawn. If the other is the Devil, anyone's Devil face takes that too.
    is_devil_useful = len(view.hand) == SHORT_HAND and points_to_go(view) > 0 and not _is_endgame(view)
    if DEVIL in view.hand and not is_devil_useful:
        return DEVIL
    cards, theirs = without(view.hand, [DEVIL]), known_cards(view)[view.rivals[0]]
    shed = cards_shed(theirs)
    harmless = tuple(card for card in cards if cards_shed(in_order((*theirs, card))) == shed)
    return least_missed(view, harmless or cards)


def _partner(view: View) -> int:
    kept, feared = _kept_after_trade(view), open_suspects(view) if _is_endgame(view) else []

    def drawback(seat: int) -> tuple[bool, bool, bool, int]:
        # A rival at the target holds the Devil, and would leave on being rid of it.
        is_freed = view.points[seat] >= view.rules.target
        if kept[seat] > SHORT_HAND:
            return is_freed, True, seat in feared, kept[seat]
        # Of two short hands, the next player's is the better one to leave: it is about to grow.
        return is_freed, False, seat == view.next and kept[seat] > LAST_CARD, kept[seat]

    return min(reversed(view.rivals), key=drawback)


def _kept_after_trade(view: View) -> dict[int, int]:
    """By rival: the cards left of their hand once the sets known to be in it are laid."""
    known = known_cards(view)
    return {seat: view.counts[seat] - cards_shed(known[seat]) for seat in view.rivals}


def _is_endgame(view: View) -> bool:
    """Whether the next to leave ends the game, and so makes the Devil's holder the loser."""
    return len(view.still_in) == PLAYERS_AT_THE_END + 1
