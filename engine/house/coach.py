"""House Thirteen's coach: the reasons behind hints and reviews, the warnings, and the lesson."""

from collections.abc import Sequence
from random import Random

from engine.game import Coach, Lesson, Reason, Step
from engine.house.assist import points_for
from engine.house.cards import DEVIL, Card, one_short, parse_cards, set_points, sets_in
from engine.house.memory import known_cards
from engine.house.plans import best_plan, cards_elsewhere, cards_shed, points_to_go, ranked_sets
from engine.house.rules import PRESETS
from engine.house.state import DONE, PLAYERS_AT_THE_END, ROLL, TAKE, Move, State, View, start

_LESSON_HANDS = (
    "G1 G1 G2 G3 G4 R1 R1 F1 F2 F2 F2 F7 F10 F12 F13",
    "R2 R3 R4 F3 F3 F3 F4 F4 F4 F5 F5 F5 F6 F8 F9",
    "G2 G3 G5 R2 R4 R5 F1 F6 F7 F8 F9 F10 F11 F12 F13",
    "G4 G5 R3 R5 F1 F6 F7 F8 F9 F10 F11 F11 F12 F13 DEVIL",
)
_LESSON_SEED = b"lesson 3"
"""It decides which card each draw brings, and that the learner rolls the Devil."""
_LESSON_STEPS = (
    *(Step("draw 1", "the aim"), Step("lay more F2 F2 F2", "objects"), Step("lay G1 R1 R1", "hauntings")),
    *map(Step, ("draw 3", "lay F3 F3 F3", "draw 8", "lay F1 F6 F7", "draw 4", "lay F8 F9 F10")),
    *(Step("draw 9", "drawing"), Step("roll", "the Devil"), Step("curse 2", "the die")),
    *map(Step, ("draw 4", "lay F4 F4 F4", "draw 3", "lay F8 F9 F10", "draw 9", "lay F1 F6 F7")),
    *(Step("draw 0", "the end"), Step("lay more F1 F7 F10", "mixed"), Step("lay G1 G2 G3 G4 G5", "colours")),
    *map(Step, ("draw 4", "lay more F5 F5 F5", "lay F6 F8 F9")),
)


class HouseCoach(Coach[State, Move, View]):
    """Teaches House Thirteen, with a lesson of three turns against three computers."""

    def why(self, view: View, move: Move) -> Reason[Card]:
        """A reason in favour of the mover's move, which is checked before it is given."""
        assert view.seat is not None, "an onlooker has no move"
        if move.verb == "give":
            (card,) = move.cards
            if card == DEVIL:
                return Reason("gives the Devil")
            return Reason("spare card" if _is_spare(view, card) else "smaller hand")
        if move.cards:
            kept, scored = len(view.hand) - len(move.cards), points_for(view, move)
            if not kept or (scored >= points_to_go(view) and DEVIL not in view.hand):
                return Reason("gets out")
            return Reason("scores", count=kept, points=view.points[view.seat] + scored)
        if move.number is not None:
            return Reason("their hand", count=view.counts[move.number], points=view.points[move.number])
        if move == TAKE:
            return Reason("safe deck")
        if move == ROLL and DEVIL in view.hand:
            return Reason("may lose the Devil")
        if not (sets := ranked_sets(view)):
            return Reason("no set")
        if set_points(sets[0], view.rules) < 0:
            return Reason("sets cost")
        if move == DONE:
            return Reason("keeps the cards", sets[0])
        if min(view.counts[seat] for seat in view.rivals) < len(view.hand):
            return Reason("may trade down")
        known = known_cards(view)
        return Reason(
            "may trade for a set" if any(sets_in(known[seat]) for seat in view.rivals) else "may pass"
        )

    def why_better(self, view: View, made: Move, better: Move) -> Reason[Card] | None:
        if better.verb == "give":
            return Reason("gives the Devil") if DEVIL in better.cards else None
        if better.number is not None and made.number is not None:
            return _why_swap(view, made.number, better.number) if better.verb == "trade" else None
        if better.cards:
            return _why_lay(view, made, better)
        if better == TAKE:
            return Reason("safe deck") if made == ROLL and DEVIL not in view.hand else None
        if better != ROLL:
            return None
        if DEVIL in view.hand and points_to_go(view) <= 0:
            return Reason("only the Devil", points=view.rules.target - points_to_go(view))
        shed = cards_shed(view.hand) if made.verb == "lay more" else len(made.cards)
        if (shortest := min(view.counts[seat] for seat in view.rivals)) < len(view.hand) - shed:
            return Reason("may trade for fewer", count=shortest)
        return Reason("may lose the Devil") if DEVIL in view.hand else None

    def warnings(self, view: View, picked: Sequence[Card] = ()) -> list[Reason[Card]]:
        if view.question == "act" and DEVIL in view.hand and len(view.still_in) == PLAYERS_AT_THE_END + 1:
            return [Reason("last chance")]
        if view.question != "give":
            return []
        neighbour = view.rivals[0]
        theirs = known_cards(view)[neighbour]
        lacking = {short.missing for short in one_short(theirs)}
        feeding = tuple(card for card in dict.fromkeys(view.hand) if card in lacking)
        return [Reason("feeds the neighbour", feeding, seat=neighbour)] if feeding else []

    def margin(self, view: View, made: Move, better: Move, random: Random) -> float:
        # Only a review pays for importing the search.
        from engine.house.players.margin import margin

        return margin(view, made, better, random)

    def lesson(self) -> Lesson[State]:
        return Lesson(
            "house",
            start(PRESETS["house"], list(map(parse_cards, _LESSON_HANDS)), _LESSON_SEED, first=0),
            _LESSON_STEPS,
        )


def _why_swap(view: View, chosen: int, other: int) -> Reason[Card] | None:
    if view.points[chosen] >= view.rules.target:
        return Reason("frees a rival", points=view.points[chosen])
    if view.counts[other] < view.counts[chosen]:
        return Reason("shorter hand", count=view.counts[other])
    known = known_cards(view)
    sets = [] if sets_in(known[chosen]) else sets_in(known[other])
    return Reason("known set", sets[0]) if sets else None


def _why_lay(view: View, made: Move, better: Move) -> Reason[Card] | None:
    """Where the turn's best sets lead, if the move that was made ended the turn short of that."""
    plan = best_plan(view)
    if made.verb == "lay more" or not plan.sets or plan.moves[0] != better:
        return None
    laid = sum(plan.sets, ())
    if plan.gets_out:
        return Reason("lays and gets out", laid)
    scored = points_for(view, made) if made.cards else 0
    if len(laid) <= len(made.cards) and plan.points <= scored:
        return None
    return Reason("lays", laid, plan.cards_kept, view.rules.target - points_to_go(view) + plan.points)


def _is_spare(view: View, card: Card) -> bool:
    """Whether this card is in no set, nor would be with any one card that can still come."""
    hands = (view.hand, *((*view.hand, other) for other in set(cards_elsewhere(view))))
    return not any(sets_in(hand, (card,)) for hand in hands)


COACH = HouseCoach()
