"""Help for a person who plays Ramee, as values for a front end to word: what to offer, and why."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from engine.cards import JOKER, Card, Rank, without
from engine.game import Reason
from engine.ramee.arrange import Arrangement, arrange, winning_discards
from engine.ramee.melds import is_joker, is_meld, points_of
from engine.ramee.move import DRAW_OPEN, DROP, Move
from engine.ramee.plan import plan
from engine.ramee.position import Cards
from engine.ramee.view import View


def forced_move(view: View) -> Move | None:
    return None


def early_objection(view: View, move: Move) -> str | None:
    return "not your turn"


def shortcut(view: View) -> Sequence[Move]:
    return ()


def layout(view: View, cards: Cards) -> Arrangement:
    """The viewer's hand, or one that was shown, as melds and then strays: by suit, with jokers last."""
    split = arrange(cards, view.wild, view.rules)
    strays = sorted(split.strays, key=lambda card: (is_joker(card, view.wild), card.suit, card.rank))
    return replace(split, strays=tuple(strays))


def groups(view: View) -> list[Cards]:
    """The hand at a glance: each meld and then the strays, or all in one where there is no assistance."""
    if not view.rules.assist:
        return [view.hand]
    split = arrange(view.hand, view.wild, view.rules)
    return [cards for cards in (*(meld.cards for meld in split.melds), split.strays) if cards]


def lacking(view: View) -> Literal["pure run", "second run"] | None:
    """The run that the hand, as it is laid out, still needs for a declaration."""
    runs = [meld for meld in arrange(view.hand, view.wild, view.rules).melds if meld.kind == "run"]
    if not any(run.is_pure for run in runs):
        return "pure run"
    return "second run" if len(runs) < view.rules.runs_needed else None


def is_complete(view: View) -> bool:
    """Whether the mover, who has drawn, is told that they can declare."""
    return view.rules.assist and declaration(view) is not None


def offered_throws(view: View, picked: Card | None, most: int) -> list[Move]:
    """The discards and declarations to offer a mover who has drawn, likeliest first."""
    assert view.drawn is not None, "a turn begins with a draw"
    if not view.rules.assist:
        return [Move("discard", picked), Move("declare", picked)] if picked else [Move("discard", view.drawn)]
    if winning := declaration(view, picked):
        return [winning]  # and no discard, so the win cannot be thrown away
    if picked:
        return [Move("discard", picked)]
    cards = suggested(view)[:most]
    if view.drawn not in cards:
        cards = [*cards[: most - 1], view.drawn]
    return [Move("discard", card) for card in cards]


def why(view: View, move: Move) -> Reason[Card]:
    """A reason in favour of the mover's move, which is checked before it is given."""
    if move.verb == "declare":
        return Reason("complete")
    if move.card:
        rest = without(view.hand, [move.card])
        if not _partners(view, move.card, rest) and not is_joker(move.card, view.wild):
            return Reason("no partner")
        return Reason("loss after", points=arrange(rest, view.wild, view.rules).points)
    if move == DROP:
        return Reason("loss now", points=arrange(view.hand, view.wild, view.rules).points)
    use = _use_of(view, card) if (card := card_on_offer(view)) else None
    if move == DRAW_OPEN:
        return use or Reason("known card")
    return Reason("stock may be better" if use else "open card is useless")


def _use_of(view: View, card: Card) -> Reason[Card] | None:
    if completes(view, card):
        return Reason("completes")
    if is_joker(card, view.wild):
        return Reason("joker")
    partners = _partners(view, card, view.hand)
    return Reason("has partners", cards=partners) if partners else None


def _partners(view: View, card: Card, hand: Cards) -> Cards:
    """The cards that one more would make a meld with it."""
    plain = [other for other in dict.fromkeys(hand) if not is_joker(other, view.wild)]
    return tuple(other for other in plain if is_meld((card, other, JOKER), view.wild, view.rules))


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


def suggested(view: View) -> list[Card]:
    """Every distinct card, the likeliest discard first. The strays that `arrange` shows lead."""
    strays = arrange(view.hand, view.wild, view.rules).strays
    return sorted(least_useful_first(view), key=lambda card: (card not in strays, is_joker(card, view.wild)))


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
    return list(dict.fromkeys(order))


def _run_prospects(card: Card, others: Sequence[Card]) -> int:
    """Two for each neighbour in its suit, and one for each card at one remove."""
    gaps = [_gap(card.rank, other.rank) for other in set(others) if other.suit == card.suit]
    return 2 * gaps.count(1) + gaps.count(2)


def _gap(one: Rank, other: Rank) -> int:
    low, high = sorted((one, other))
    return min(high - low, low - 1) if high is Rank.ACE else high - low
