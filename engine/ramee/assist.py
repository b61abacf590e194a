"""Help for a person who plays Ramee, as values for a front end to word: what to offer, and why."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, combinations
from typing import Literal, NamedTuple

from engine.cards import JOKER, Card, without
from engine.game import Reason
from engine.ramee.arrange import arrange, melds_to_declare
from engine.ramee.arrangement import Arrangement
from engine.ramee.choices import card_on_offer, completes, declaration, least_useful_first
from engine.ramee.melding import A_PURE_RUN, Need
from engine.ramee.melds import Meld, is_joker, is_meld, points_of
from engine.ramee.move import DRAW_STOCK, DRAWS, DROP, Move
from engine.ramee.near_melds import near_melds
from engine.ramee.payments import Payment, cost_of_cards, payments
from engine.ramee.players import normal
from engine.ramee.players.dropping import should_drop
from engine.ramee.position import Cards
from engine.ramee.twentyone import assist as twentyone
from engine.ramee.view import View


@dataclass(frozen=True)
class Layout:
    """Cards as they are shown: melds, then strays."""

    melds: tuple[Meld, ...]
    strays: Cards
    """By suit, with jokers last."""
    lacking: Literal["pure run", "second run"] | twentyone.Lacking | None
    """The run that a declaration needs and these melds do not hold."""


class Loss(NamedTuple):
    """What a hand costs its holder, and how that is counted."""

    points: int
    counting: (
        Literal["strays", "cap", "every card", "outside the pure run", "another layout"] | twentyone.Counting
    )


class Turn(NamedTuple):
    """A finished turn, as the table saw it."""

    seat: int
    drew: Card | None
    """None for a card from the stock, unless a declaration has ended the deal and shown it."""
    is_from_stock: bool
    end: Literal["discard", "drop", "declaration", "wrong declaration"]
    put_down: Card | None
    """None while it lies face down."""


def forced_move(view: View) -> Move | None:
    return None


def early_objection(view: View, move: Move) -> str | None:
    return "not your turn"


def shortcut(view: View) -> Sequence[Move]:
    return ()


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
        return Layout(melds, strays, twentyone.lacking(melds, view.rules))
    if not A_PURE_RUN.is_met_by(melds):
        return Layout(melds, strays, "pure run")
    has_its_runs = Need(view.rules.runs_needed, pure=True).is_met_by(melds)
    return Layout(melds, strays, None if has_its_runs else "second run")


def loss(view: View, shown: Layout, seat: int) -> Loss:
    """What this seat's cards would lose if somebody else declared."""
    cards = (*shown.strays, *(card for meld in shown.melds for card in meld.cards))
    cost = cost_of_cards(view, seat, cards)
    if view.rules.twenty_one and (counting := twentyone.counting(view, cost, cards, shown.melds)):
        return Loss(cost, counting)
    cheapest = _cheapest(view, cards)
    if cheapest.points == _points(view, shown.strays):
        return Loss(cheapest.points, "strays")
    if cheapest.points < _points(view, cheapest.counted):
        return Loss(cheapest.points, "cap")
    if cheapest.melds != shown.melds:
        return Loss(cheapest.points, "another layout")
    return Loss(cheapest.points, "every card" if shown.lacking == "pure run" else "outside the pure run")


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


def why(view: View, move: Move) -> Reason[Card]:
    """A reason in favour of a move that `hard` chose, which is checked before it is given."""
    reason: Reason[Card] | None
    if move.card:
        reason = Reason("complete") if move.verb == "declare" else _why_discard(view, move.card)
    elif move == DROP:
        reason = Reason("hopeless") if should_drop(view) else None
    elif move == DRAW_STOCK:
        reason = _why_draw(view)
    else:
        reason = _why_take(view, view.open_card) if view.open_card else None
    return reason or Reason("best odds")


def _why_discard(view: View, card: Card) -> Reason[Card] | None:
    if is_joker(card, view.wild):
        return None
    rest = without(view.hand, [card])
    now, then = layout(view, view.hand), layout(view, rest)
    if card in now.strays:
        return Reason("stray" if partners(view, card, rest) else "no partner")
    is_spare = len(then.strays) <= len(now.strays) and then.lacking == now.lacking
    return Reason("spare") if is_spare else None


def _why_draw(view: View) -> Reason[Card] | None:
    if not (card := card_on_offer(view)):
        return Reason("nothing to take")
    return None if is_joker(card, view.wild) or _meld_with(view, card) else Reason("open card makes no meld")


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
    return Reason("has partners", cards=found) if found else None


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


def suggested(view: View) -> list[Card]:
    """Every distinct card, the likeliest discard first. The strays that `layout` shows lead."""
    strays = layout(view, view.hand).strays
    return sorted(least_useful_first(view), key=lambda card: (card not in strays, is_joker(card, view.wild)))
