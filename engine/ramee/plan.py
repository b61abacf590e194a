"""Splits a hand of Ramee as a sensible player would, and weighs its cards for computers and for help."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from engine.cards import SUITS, Card, Rank, without
from engine.ramee.arrange import arrange, winning_discards
from engine.ramee.melding import Need
from engine.ramee.melds import RUN_ORDER, SHORTEST, Meld, Wild, is_joker, is_meld, points_of, value_cards
from engine.ramee.rules import Rules
from engine.ramee.state import DRAW_OPEN, Cards, Move, View
from engine.ramee.twentyone import nearest_runs, splits

# A plan makes the runs that a declaration needs first, then melds. `arrange` alone would not do: it looks for
# the smallest loss, and will gladly give the beginnings of a pure run to a set.


@dataclass(frozen=True)
class Plan:
    """A hand split into the beginnings of the runs that it needs, its melds and its strays."""

    lacking: int
    """How many cards the needed runs are short of."""
    set_aside: Cards
    """The cards held of those runs, unless `melds` has them."""
    melds: tuple[Meld, ...]
    strays: Cards


@lru_cache(maxsize=16)
def plan(cards: Cards, wild: Wild, rules: Rules) -> Plan:
    if rules.twenty_one:
        return _pure_runs_first(tuple(sorted(cards)), wild, rules)
    cheapest = arrange(cards, wild, rules)
    if Need(rules.runs_needed, pure=True).is_met_by(cheapest.melds):
        return Plan(0, (), cheapest.melds, cheapest.strays)

    set_aside = _nearest_run(cards, cheapest.strays)
    if rules.runs_needed > 1:
        others = without(cards, set_aside)
        jokers = [card for card in others if is_joker(card, wild)]
        set_aside += (*_nearest_run(without(others, jokers), cheapest.strays), *jokers)[:SHORTEST]
    rest = arrange(without(cards, set_aside), wild, replace(rules, runs_needed=1, melds_need_runs=False))
    return Plan(SHORTEST * rules.runs_needed - len(set_aside), set_aside, rest.melds, rest.strays)


@lru_cache(maxsize=16)
def _pure_runs_first(cards: Cards, wild: Wild, rules: Rules) -> Plan:
    set_aside = tuple(card for run in nearest_runs(cards, wild, rules.runs_needed) for card in run)
    if not (lacking := SHORTEST * rules.runs_needed - len(set_aside)):
        set_aside = ()
    rest = without(cards, set_aside)
    melds = splits(rest, wild, rules).keeping_pure_runs
    return Plan(lacking, set_aside, melds, without(rest, [card for meld in melds for card in meld.cards]))


def _nearest_run(cards: Sequence[Card], strays: Cards) -> Cards:
    """The most that is held of a three-card run. Best are cards that lack either end, then unmelded ones."""
    held = set(cards)
    partial_runs = [
        tuple(card for rank in RUN_ORDER[low : low + SHORTEST] if (card := Card(rank, suit)) in held)
        for suit in SUITS
        for low in range(len(RUN_ORDER) - SHORTEST + 1)
    ]
    most = max(map(len, partial_runs))
    fullest = [run for run in partial_runs if len(run) == most]
    return max(fullest, key=lambda run: (fullest.count(run), sum(card in strays for card in run)))


def declaration(view: View, picked: Card | None = None) -> Move | None:
    """A true declaration, if the mover has one. It gives up the picked card if that will do."""
    winning = winning_discards(view.hand, view.wild, view.rules)
    return Move("declare", picked if picked in winning else winning[0]) if winning else None


def completes(view: View, card: Card) -> bool:
    """Whether drawing this card would let the mover declare."""
    return bool(winning_discards((*view.hand, card), view.wild, view.rules))


def card_on_offer(view: View) -> Card | None:
    """The open card, if the mover may take it."""
    return view.open_card if DRAW_OPEN in view.moves else None


def least_useful_first(view: View) -> list[Card]:
    """By the hand's plan: its strays, cards that a meld can spare, cards that it cannot, the needed runs."""
    wild, rules = view.wild, view.rules
    aim = plan(view.hand, wild, rules)
    strays = [card for card in aim.strays if not is_joker(card, wild)]

    def prospects(card: Card) -> int:
        others, in_hand = without(strays, [card]), without(view.hand, [card])
        in_sets = sum(
            other.rank == card.rank and not (rules.strict_sets and other == card) for other in others
        )
        in_runs = _run_prospects(card, others) * (2 if aim.lacking else 1)
        # A card near a melded one is worth a little, as the card between would join it on.
        return 2 * (2 * in_sets + in_runs) + bool(_run_prospects(card, in_hand))

    dearest = sorted(view.hand, key=lambda card: (is_joker(card, wild), -points_of(card, wild, rules)))
    spare = {
        card for meld in aim.melds for card in meld.cards if is_meld(without(meld.cards, [card]), wild, rules)
    }
    melded = {card for meld in aim.melds if not meld.is_pure for card in meld.cards}
    order = [
        *sorted(strays, key=lambda card: (prospects(card), dearest.index(card))),
        *(card for group in (aim.strays, spare, melded, view.hand) for card in dearest if card in group),
    ]
    if rules.twenty_one:
        # Even a spare joker is kept: it counts toward a special declaration, and may have a value.
        order.sort(key=lambda card: (is_joker(card, wild), card in value_cards(view.cut)))
    return list(dict.fromkeys(order))


def _run_prospects(card: Card, others: Sequence[Card]) -> int:
    """Two for each neighbour in its suit, and one for each card at one remove."""
    gaps = [gap(card.rank, other.rank) for other in set(others) if other.suit == card.suit]
    return 2 * gaps.count(1) + gaps.count(2)


def gap(one: Rank, other: Rank) -> int:
    """How far apart two ranks lie in a run, with the ace at whichever end is nearer."""
    low, high = sorted((one, other))
    return min(high - low, low - 1) if high is Rank.ACE else high - low
