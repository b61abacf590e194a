"""Ramee's coach: the reasons behind hints and reviews, the warnings, and the lesson."""

from collections.abc import Iterable, Sequence
from itertools import combinations
from random import Random

from engine.cards import JOKER, Card, parse_cards, without
from engine.game import Coach, Lesson, Reason, Step
from engine.ramee.arrange import arrange, winning_discards
from engine.ramee.assist import layout, winning_card
from engine.ramee.melds import as_meld, is_joker, is_meld, points_of
from engine.ramee.plan import card_on_offer, completes
from engine.ramee.rules import PRESETS, cards_for
from engine.ramee.state import DRAW_STOCK, DROP, Cards, Move, State, View, start

MOST_PARTNERS = 4
"""That a reason names."""

_LESSON_RULES = PRESETS["ramee"]
_LESSON_HANDS = (
    parse_cards("4H 5H 7S 7D 10S QS 9D 2C 3C 4C KD JH AH"),
    parse_cards("AS 2S 3S 8H 8D 8C 10D JD KC QH 3D 5D 6S"),
)
_CUT_OPEN_AND_STOCK = parse_cards("9C 6H 4D 7C QD 5C")
_LESSON_STEPS = (
    *(Step("draw open", "the aim"), Step("discard KD", "discarding")),
    *(Step("draw stock"), Step("discard KC")),
    *(Step("draw stock", "the stock"), Step("discard JH", "sets")),
    *(Step("draw stock"), Step("discard QH")),
    *(Step("draw stock", "jokers"), Step("declare AH", "declaring")),
)
_REST = without(
    cards_for(_LESSON_RULES, len(_LESSON_HANDS)), [*_LESSON_HANDS[0], *_LESSON_HANDS[1], *_CUT_OPEN_AND_STOCK]
)


class RameeCoach(Coach[State, Move, View]):
    """Teaches Ramee, with a lesson of three turns against one computer."""

    def why(self, view: View, move: Move) -> Reason[Card]:
        if move.verb == "declare":
            return Reason("complete")
        if move.card:
            return _why_discard(view, move.card)
        if move == DROP:
            return _why_drop(view) or Reason("drop costs", count=view.drop_cost or 0)
        if move == DRAW_STOCK:
            return _why_draw(view) or Reason("does not complete")
        assert view.open_card, "there is a card to take"
        return _why_take(view, view.open_card) or Reason("known card", (view.open_card,))

    def why_better(self, view: View, made: Move, better: Move) -> Reason[Card] | None:
        if made.card and made.verb == "declare":
            is_true = made.card in winning_discards(view.hand, view.wild, view.rules)
            return None if is_true else Reason("not complete", (made.card,))
        if made.card and better.card:
            is_won = better.verb == "declare"
            return Reason("complete") if is_won else self._why_keep(view, made.card, better.card)
        if better == DROP:
            return _why_drop(view)
        if better == DRAW_STOCK:
            return _why_play_on(view) if made == DROP else _why_draw(view)
        return _why_take(view, view.open_card) if view.open_card else None

    def _why_keep(self, view: View, thrown: Card, instead: Card) -> Reason[Card] | None:
        if is_joker(thrown, view.wild) and not is_joker(instead, view.wild):
            return Reason("keeps a joker")
        was_left, would_be_left = (without(view.hand, [card]) for card in (thrown, instead))
        was, would_be = layout(view, was_left), layout(view, would_be_left)
        if len(would_be.strays) < len(was.strays) or (was.lacking and not would_be.lacking):
            for meld in would_be.melds:
                if meld.cards.count(thrown) > was_left.count(thrown):
                    is_dublee = meld.kind == "dublee"
                    return Reason("keeps a dublee" if is_dublee else "keeps a meld", meld.cards)
        if self.warnings(view, [thrown]) and not self.warnings(view, [instead]):
            return Reason("does not feed", (thrown,))
        # A twin would have kept the pair as well.
        if thrown in would_be.strays and thrown not in was_left and instead in was.strays:
            friends = partners(view, thrown, without(would_be.strays, [thrown]))
            if friends and not partners(view, instead, without(was.strays, [instead])):
                return Reason("keeps together", (thrown, friends[0]))
        if partners(view, thrown, was_left) and not partners(view, instead, would_be_left):
            return None if is_joker(instead, view.wild) else Reason("no partner")
        return None

    def warnings(self, view: View, picked: Sequence[Card] = ()) -> list[Reason[Card]]:
        """Names the strays, or the picked card, that go with a card which the next player took and kept."""
        if not view.drawn or not view.rules.assist or winning_card(view):
            return []
        neighbour, wild = view.still_in[1], view.wild
        taken = [card for card in view.picked_up(neighbour) if not is_joker(card, wild)]
        feeding = tuple(
            card
            for card in dict.fromkeys(picked[-1:] or layout(view, view.hand).strays)
            if not is_joker(card, wild)
            and any(is_meld((card, kept, JOKER), None, view.rules) for kept in taken)
        )
        return [Reason("feeds the neighbour", feeding, seat=neighbour)] if feeding else []

    def margin(self, view: View, made: Move, better: Move, random: Random) -> float:
        # Only a review pays for importing the search.
        from engine.ramee.players.margin import margin

        return margin(view, made, better, random)

    def lesson(self) -> Lesson[State]:
        return Lesson(
            "ramee",
            start(_LESSON_RULES, _LESSON_HANDS, [*_CUT_OPEN_AND_STOCK, *_REST], b"lesson", first=0),
            _LESSON_STEPS,
        )


def _why_discard(view: View, card: Card) -> Reason[Card]:
    rest = without(view.hand, [card])
    now, then = layout(view, view.hand), layout(view, rest)
    if card in now.strays:
        return Reason("stray" if is_joker(card, view.wild) or partners(view, card, rest) else "no partner")
    if len(then.strays) <= len(now.strays) and then.lacking == now.lacking:
        return Reason("spare")
    melds = (as_meld((card, *pair), view.wild, view.rules) for pair in combinations(rest, 2))
    if not any(meld and meld.is_pure for meld in melds):
        return Reason("in no pure run")
    return Reason("sheds points", points=points_of(card, view.wild, view.rules))


def _why_draw(view: View) -> Reason[Card] | None:
    if not (card := card_on_offer(view)):
        return Reason("nothing to take")
    if is_joker(card, view.wild):
        return None

    def melds_with(cards: Iterable[Card]) -> bool:
        return any(is_meld((card, *pair), view.wild, view.rules) for pair in combinations(cards, 2))

    if not melds_with(view.hand):
        return Reason("open card makes no meld")
    if not melds_with(other for other in view.hand if not is_joker(other, view.wild)):
        return Reason("open card needs a joker")
    strays = layout(view, view.hand).strays
    return None if melds_with(strays) else Reason("open card needs a melded card", strays)


def _why_drop(view: View) -> Reason[Card] | None:
    cost, points = view.drop_cost or 0, arrange(view.hand, view.wild, view.rules).points
    is_hopeless = layout(view, view.hand).lacking and cost < points
    return Reason("hopeless", count=cost, points=points) if is_hopeless else None


def _why_play_on(view: View) -> Reason[Card] | None:
    if run := next((meld for meld in layout(view, view.hand).melds if meld.is_pure), None):
        return Reason("had a pure run", run.cards)
    jokers = tuple(card for card in view.hand if is_joker(card, view.wild))
    return Reason("had a joker", jokers[:1]) if jokers else None


def _why_take(view: View, card: Card) -> Reason[Card] | None:
    if completes(view, card):
        return Reason("completes")
    if is_joker(card, view.wild):
        return Reason("joker")
    if pair := _meld_with(view, card):
        return Reason("makes a meld", cards=pair)
    if view.rules.twenty_one and view.hand.count(card) == 1:
        return Reason("makes a dublee")
    found = partners(view, card, view.hand)
    return Reason("has partners", cards=found[:MOST_PARTNERS]) if found else None


def _meld_with(view: View, card: Card) -> Cards:
    """Two cards of the hand that make a meld with this one, taking the fewest from melds, then jokers."""
    strays = layout(view, view.hand).strays
    pairs = (pair for pair in combinations(view.hand, 2) if is_meld((card, *pair), view.wild, view.rules))

    def cost(pair: Cards) -> tuple[int, int]:
        return sum(other not in strays for other in pair), sum(is_joker(other, view.wild) for other in pair)

    return min(pairs, key=cost, default=())


def partners(view: View, card: Card, hand: Cards) -> Cards:
    """The cards that one more would make a meld with it. A wild card is itself here."""
    plain = [other for other in dict.fromkeys(hand) if other != JOKER]
    thirds = (JOKER, card) if view.rules.twenty_one else (JOKER,)
    return tuple(
        other for other in plain if any(is_meld((card, other, third), None, view.rules) for third in thirds)
    )


COACH = RameeCoach()
