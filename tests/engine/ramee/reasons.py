"""Checks what the coach of Ramee says, by brute force. No review's reason is checked by the engine's code."""

from collections import Counter
from functools import cache
from itertools import combinations

from engine.cards import JOKER, without
from engine.ramee import assist
from tests.engine.ramee import brute_force
from tests.engine.ramee.twentyone import brute_force as twentyone


class Table:
    """What is a joker, a meld or a complete hand in one deal."""

    def __init__(self, view):
        self.rules, self.wild, self.cut = view.rules, view.wild, view.cut

    def is_joker(self, card):
        if self.rules.twenty_one:
            return bool(twentyone.jokers_in([str(card)], str(self.cut)))
        return card == JOKER or card.rank == self.wild

    def readings(self, cards):
        if not self.rules.twenty_one:
            return brute_force.readings(cards, self.wild, self.rules)
        plain = [str(card) for card in cards if not self.is_joker(card)]
        if len(cards) >= 3 and twentyone.is_pure(list(map(str, cards))):
            return {"pure"}
        return {"meld"} if twentyone.takes_jokers(plain, len(cards) - len(plain)) else set()

    def melds_with(self, card, cards):
        return [found for pair in combinations(cards, 2) for found in self.readings((card, *pair))]

    def go_together(self, card, other):
        if JOKER in (card, other):
            return False
        is_dublee = self.rules.twenty_one and card == other
        return is_dublee or bool(brute_force.readings((card, other, JOKER), None, self.rules))

    def solve(self, cards):
        """The points, and whether the cards may be declared."""
        if self.rules.twenty_one:
            return twentyone.solve(cards, self.cut)[:2]
        points, can_declare, _ = brute_force.solve(cards, self.wild, self.rules)
        return min(points, self.rules.cap or points), can_declare

    def completes(self, hand, card):
        return any(self.solve(without((*hand, card), [other]))[1] for other in set(hand))

    def has_its_runs(self, cards):
        if not self.rules.twenty_one:
            melds = brute_force.every_meld(sorted(cards), self.wild, self.rules)
            runs = [mask for mask, reading in melds if reading != "set"]
            pure = [mask for mask, reading in melds if reading == "pure"]
            return any(self.rules.runs_needed == 1 or not one & other for one in pure for other in runs)
        pure = [Counter(some) for some in set(combinations(cards, 3)) if "pure" in self.readings(some)]
        return any(a + b + c <= Counter(cards) for a in pure for b in pure for c in pure)

    def are_melds(self, cards):
        """Whether the cards split into melds with none left over."""
        if self.rules.twenty_one and cards:
            are_dublees = all(count >= 2 for count in Counter(cards).values())
            if are_dublees or (len(cards) >= 7 and all(map(self.is_joker, cards))):
                return True

        @cache
        def splits(left):
            if not left:
                return True
            first, *others = left
            kin = [
                card
                for card in others
                if self.is_joker(card) or card.rank == first.rank or card.suit == first.suit
            ]
            melds = (some for size in (2, 3, 4) for some in set(combinations(kin, size)))
            return any(self.readings((first, *some)) and splits(without(others, some)) for some in melds)

        return splits(tuple(sorted(cards, key=self.is_joker)))


def is_true(reason, view, move, made=None):
    """With `made`, the reason must also be one that could not be given for that move."""
    table, hand, cards = Table(view), view.hand, reason.cards
    card, thrown = move.card or view.open_card, made and made.card
    rest = without(hand, [move.card]) if move.card else hand
    was_left = without(hand, [thrown]) if thrown else hand
    is_held = Counter(cards) <= Counter(rest)
    is_broken = is_held and not Counter(cards) <= Counter(was_left)
    is_hint, dropped = not made, made and made.verb == "drop"

    def has_partner(one, others):
        return any(table.go_together(one, other) for other in others)

    match move.verb, reason.code:
        case _, "not complete":
            return made.verb == "declare" and cards == (thrown,) and not table.solve(was_left)[1]
        case "declare", "complete":
            return table.solve(rest)[1]
        case "discard", "no partner":
            return not has_partner(card, rest) and (is_hint or has_partner(thrown, was_left))
        case "discard", "stray" | "spare" if is_hint:
            # "Your melds" are those that the hand shows, which are checked here to be melds.
            shown, left = (assist.layout(view, some).melds for some in (hand, rest))
            before, after = ([card for meld in melds for card in meld.cards] for melds in (shown, left))
            if reason.code == "stray":
                return Counter(before) <= Counter(rest) and table.are_melds(before)
            keeps_its_runs = table.has_its_runs(rest) == table.has_its_runs(hand)
            return keeps_its_runs and table.are_melds(after) and len(after) >= len(before) - 1
        case "discard", "in no pure run" if is_hint:
            return "pure" not in table.melds_with(card, rest)
        case "discard", "sheds points" if is_hint:
            return reason.points == (view.rules.joker_points if table.is_joker(card) else min(card.rank, 10))
        case "discard", "keeps a joker":
            return table.is_joker(thrown) and not table.is_joker(card)
        case "discard", "keeps a meld":
            return is_broken and table.readings(cards)
        case "discard", "keeps a dublee":
            return is_broken and view.rules.twenty_one and cards == (thrown, thrown)
        case "discard", "keeps together":
            return is_broken and table.go_together(*cards)
        case "discard", "does not feed":
            seats = ((view.seat + step) % len(view.out) for step in range(1, len(view.out)))
            neighbour, kept = next(seat for seat in seats if not view.out[seat]), Counter()
            for seat, verb, moved in view.history:
                if seat == neighbour and moved and not table.is_joker(moved):
                    kept = kept + Counter([moved]) if verb == "draw open" else kept - Counter([moved])
            feeds_too = not table.is_joker(card) and has_partner(card, set(kept) - {card})
            return cards == (thrown,) and has_partner(thrown, kept) and not feeds_too
        case "drop", "hopeless":
            costs = view.rules.drop_costs[view.round > 1], table.solve(hand)[0]
            return not table.has_its_runs(hand) and (reason.count, reason.points) == costs == tuple(
                sorted(costs)
            )
        case "drop", "drop costs" if is_hint:
            return reason.count == view.rules.drop_costs[view.round > 1]
        case "draw stock", "had a pure run":
            return dropped and is_held and "pure" in table.readings(cards)
        case "draw stock", "had a joker":
            return dropped and is_held and table.is_joker(*cards)
        case "draw stock", "nothing to take" if is_hint:
            return "draw open" not in map(str, view.moves)
        case "draw stock", "open card makes no meld":
            return not table.melds_with(card, hand)
        case "draw stock", "open card needs a joker":
            return not table.melds_with(card, [other for other in hand if not table.is_joker(other)])
        case "draw stock", "open card needs a melded card":
            return not table.melds_with(card, cards) and table.are_melds(without(hand, cards))
        case "draw stock", "does not complete" if is_hint:
            return not table.completes(hand, card)
        case "draw open", "completes":
            return table.completes(hand, card)
        case "draw open", "joker":
            return table.is_joker(card)
        case "draw open", "makes a meld":
            return is_held and table.readings((card, *cards))
        case "draw open", "makes a dublee":
            return view.rules.twenty_one and hand.count(card) == 1
        case "draw open", "has partners":
            return cards and is_held and all(table.go_together(card, other) for other in cards)
        case "draw open", "known card" if is_hint:
            return cards == (card,)
    return False
