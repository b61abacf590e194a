"""Help for a person who plays Ramee, as values for a front end to word: layouts, losses and offers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import Literal, NamedTuple, TypeAlias

from engine.cards import JOKER, Card, Rank, without
from engine.ramee import twentyone
from engine.ramee.arrange import arrange, melds_to_declare
from engine.ramee.melding import A_PURE_RUN, Need
from engine.ramee.melds import Arrangement, Meld, is_joker, is_meld, points_of, value_cards
from engine.ramee.plan import declaration, gap, least_useful_first
from engine.ramee.players import normal
from engine.ramee.rules import Rules
from engine.ramee.scoring import Payment, cost_of_cards, payments
from engine.ramee.state import DRAW_STOCK, DRAWS, Cards, Move, View
from engine.ramee.twentyone import Special, specials

Lacking: TypeAlias = Literal["one pure run", "two pure runs", "three pure runs"]
Counting: TypeAlias = Literal["tunnela", "dublee", "jokers", "no turn", "outside the pure runs"]
"""The first three name the special that brings a loss down to the least payment."""

_LACKING: tuple[Lacking | None, ...] = (None, "one pure run", "two pure runs", "three pure runs")


@dataclass(frozen=True)
class Layout:
    """Cards as they are shown: melds, then strays."""

    melds: tuple[Meld, ...]
    strays: Cards
    """By suit, with jokers last."""
    lacking: Literal["pure run", "second run"] | Lacking | None
    """The run that a declaration needs and these melds do not hold."""


class Loss(NamedTuple):
    """What a hand costs its holder, and how that is counted."""

    points: int
    counting: Literal["strays", "cap", "every card", "outside the pure run", "another layout"] | Counting
    is_capped: bool = False
    """Counted in that way, it would come to more than a hand can lose."""


class Turn(NamedTuple):
    """A finished turn, as the table saw it."""

    seat: int
    drew: Card | None
    """None for a card from the stock, unless a declaration has ended the deal and shown it."""
    is_from_stock: bool
    end: Literal["discard", "drop", "declaration", "wrong declaration"]
    put_down: Card | None
    """None while it lies face down."""


def layout(view: View, cards: Cards) -> Layout:
    """The cards laid out toward a declaration, so that a run is lacking only if they cannot make it."""
    return _layout(view, cards, melds_to_declare(cards, view.wild, view.rules))


def final_layout(view: View, seat: int) -> Layout:
    """A shown hand: laid out to lose least if it was counted, and otherwise toward a declaration."""
    cards = view.shown[seat]
    return (
        _layout(view, cards, _cheapest(view, cards).melds)
        if _was_counted(view, seat)
        else layout(view, cards)
    )


def _layout(view: View, cards: Cards, melds: tuple[Meld, ...]) -> Layout:
    loose = without(cards, [card for meld in melds for card in meld.cards])
    strays = tuple(sorted(loose, key=lambda card: (is_joker(card, view.wild), card.suit, card.rank)))
    if view.rules.twenty_one:
        return Layout(melds, strays, _pure_runs_lacking(melds, view.rules))
    if not A_PURE_RUN.is_met_by(melds):
        return Layout(melds, strays, "pure run")
    has_its_runs = Need(view.rules.runs_needed, pure=True).is_met_by(melds)
    return Layout(melds, strays, None if has_its_runs else "second run")


def loss(view: View, shown: Layout, seat: int) -> Loss:
    """What this seat's cards would lose if somebody else declared."""
    cards = (*shown.strays, *(card for meld in shown.melds for card in meld.cards))
    cost = cost_of_cards(view, seat, cards)
    if view.rules.twenty_one and (counting := _twentyone_counting(view, cost, cards, shown.melds)):
        return Loss(cost, counting)
    cheapest = _cheapest(view, cards)
    if cheapest.points == _points(view, shown.strays):
        return Loss(cheapest.points, "strays")
    is_capped = cheapest.points < _points(view, cheapest.counted)
    if is_capped and cheapest.points < _points(view, shown.strays):
        return Loss(cheapest.points, "cap")
    if not is_capped and cheapest.melds != shown.melds:
        return Loss(cheapest.points, "another layout")
    if shown.lacking == "pure run":
        return Loss(cheapest.points, "every card", is_capped)
    is_plural = view.rules.twenty_one
    return Loss(cheapest.points, "outside the pure runs" if is_plural else "outside the pure run", is_capped)


def paid(view: View, seat: int) -> Loss | None:
    """What a seat paid for its cards. They are counted only when somebody else declares."""
    return loss(view, final_layout(view, seat), seat) if _was_counted(view, seat) else None


def payment(view: View, seat: int) -> Payment:
    """What this seat's score in a finished deal is made of."""
    return payments(view, view.shown)[seat]


def penalty(view: View, seat: int) -> int:
    """What a seat paid for a drop or a wrong declaration."""
    return 0 if view.rules.tie_break else view.penalties[seat]


def _was_counted(view: View, seat: int) -> bool:
    return view.winner not in (None, seat) and not view.out[seat] and not view.rules.tie_break


def _cheapest(view: View, cards: Cards) -> Arrangement:
    return arrange(cards, view.wild, view.rules)


def _points(view: View, cards: Cards) -> int:
    return sum(points_of(card, view.wild, view.rules) for card in cards)


def groups(view: View) -> list[Cards]:
    """The hand at a glance: each meld and then the strays, or all in one where there is no assistance."""
    if not view.rules.assist:
        return [view.hand]
    spare = (card,) if (card := winning_card(view)) else ()
    shown = layout(view, without(view.hand, spare))
    near, lone = paired_strays(view, shown)
    strays = (*chain(*near), *lone, *spare)
    return [cards for cards in (*(meld.cards for meld in shown.melds), strays) if cards]


def paired_strays(view: View, shown: Layout) -> tuple[tuple[Cards, ...], Cards]:
    """The near-melds among a layout's strays, and the strays that are in none."""
    near = near_melds(view, shown.strays)
    return near, without(shown.strays, chain(*near))


def winning_card(view: View, picked: Card | None = None) -> Card | None:
    """The card that the mover is told to put down, if the rest of their hand is complete."""
    winning = declaration(view, picked) if view.drawn and view.rules.assist else None
    return winning.card if winning else None


def recommended(view: View, picked: Card | None = None) -> Move | None:
    """What `normal` would do if it played on, though any true declaration will serve.

    None where there is no assistance.
    """
    if not view.rules.assist:
        return None
    return Move("declare", card) if (card := winning_card(view, picked)) else normal.move(view)


def offered_throws(view: View, picked: Card | None, most: int) -> list[Move]:
    """The discards and declarations to offer a mover who has drawn, in the order of the hand."""
    assert view.drawn is not None, "a turn begins with a draw"
    if not view.rules.assist:
        return [Move("discard", picked), Move("declare", picked)] if picked else [Move("discard", view.drawn)]
    if winning := declaration(view, picked):
        return [winning]  # and no discard, so the win cannot be thrown away
    if picked:
        return [Move("discard", picked)]
    cards = list(dict.fromkeys([normal.throwable(view)[0], *suggested(view)]))[:most]
    if view.drawn not in cards and view.history[-1].verb == DRAW_STOCK.verb:
        cards = [*cards[: most - 1], view.drawn]
    return [Move("discard", card) for card in sorted(cards, key=view.hand.index)]


def turns(view: View, since: int = 0) -> list[Turn]:
    """Those that ended after so many moves of the deal."""
    found = []
    for number in range(since, len(view.history)):
        seat, verb, card = view.history[number]
        if verb == "drop":
            found.append(Turn(seat, None, False, "drop", None))
        elif verb not in DRAWS:
            draw = view.history[number - 1]
            turn = Turn(seat, draw.card, draw.verb == DRAW_STOCK.verb, "discard", card)
            if verb == "declare":
                turn = turn._replace(end="wrong declaration" if view.out[seat] else "declaration")
            found.append(turn)
    if found and view.closing_cards:
        drew, put_down = view.closing_cards
        found[-1] = found[-1]._replace(drew=drew, put_down=put_down)
    return found


def suggested(view: View) -> list[Card]:
    """Every distinct card, the likeliest discard first. The strays that `layout` shows lead."""
    strays = layout(view, view.hand).strays
    return sorted(least_useful_first(view), key=lambda card: (card not in strays, is_joker(card, view.wild)))


def near_melds(view: View, strays: Cards) -> tuple[Cards, ...]:
    """Each stray is in one at most. Neighbours in a suit pair first, then a rank, then cards with a gap."""
    free = tuple(card for card in strays if not is_joker(card, view.wild))
    pairs = [pair for pair in combinations(free, 2) if is_meld((*pair, JOKER), view.wild, view.rules)]
    found = []
    for one, other in sorted(pairs, key=lambda pair: (1, 0, 2).index(gap(pair[0].rank, pair[1].rank))):
        if one in free and other in without(free, [one]):
            free = without(free, [one, other])
            is_ace_low = other.rank is Rank.ACE and one.rank <= Rank.THREE
            found.append((other, one) if is_ace_low else (one, other))
    return tuple(sorted(found, key=lambda pair: min(map(strays.index, pair))))


def _pure_runs_lacking(melds: Sequence[Meld], rules: Rules) -> Lacking | None:
    """A special declaration needs no runs."""
    if any(meld.kind in ("dublee", "jokers") for meld in melds):
        return None
    return _LACKING[max(0, rules.runs_needed - sum(meld.is_pure for meld in melds))]


def _twentyone_counting(view: View, cost: int, cards: Cards, shown: Sequence[Meld]) -> Counting | None:
    """Why these cards cost so much, where the reason is one that only this game has."""
    if cost < twentyone.arrange(tuple(sorted(cards)), view.wild, view.rules).points:
        return "no turn"
    special = next((each for each in specials(cards, view.wild) if each.pays_least), None)
    if special and cost == view.rules.least_payment:
        return special.kind
    outside = without(cards, [card for meld in shown if meld.is_pure for card in meld.cards])
    if _pure_runs_lacking(shown, view.rules) and cost == sum(
        points_of(card, view.wild, view.rules) for card in outside
    ):
        return "outside the pure runs"
    return None


def specials_in_reach(view: View, cards: Cards) -> list[Special]:
    """Those for which the cards are within one of paying the least, but do not yet declare."""
    counts = specials(cards, view.wild) if view.rules.twenty_one else ()
    return [each for each in counts if each.to_pay_least - 1 <= each.held < each.to_declare]


def value_cards_in(view: View, cards: Cards) -> Cards:
    kinds = value_cards(view.cut) if view.rules.twenty_one else ()
    return tuple(card for card in kinds for _ in range(cards.count(card)))
