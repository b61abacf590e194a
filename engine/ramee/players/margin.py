"""Judges how much better one move of Ramee is than another, by what the mover knew."""

from random import Random

from engine.cards import Card, without
from engine.ramee.arrange import winning_discards
from engine.ramee.melds import is_joker, value_of
from engine.ramee.plan import completes, plan
from engine.ramee.players import dropping, hard
from engine.ramee.players.chances import TooMuchWork, forecasts
from engine.ramee.players.rivals import free_cards
from engine.ramee.state import DRAW_OPEN, DROP, Cards, Move, View
from engine.ramee.twentyone import specials

DECISIVE = 10.0
"""The margin of a win thrown away, or of a wrong declaration. No other is as wide."""
CLEAR_CHANCE, CLEAR_SHARE = 0.02, 0.12
"""A clear gain in the chance of finishing in time is the first, plus the second's share of that chance."""
CLEAR_POINTS = 15
"""A clear gain in points, where those can be told."""
STRAYS_A_STEP = 2
"""How many strays melded are as good as a card for a needed run, or a joker."""
STEPS_A_DRAW = 0.4
"""About what a card from the stock brings."""


def margin(view: View, made: Move, better: Move, random: Random) -> float:
    """1 is the least by which `better` is clearly better than `made`, and at 0 or less it is no better."""
    if made == better:
        return 0.0
    if (gain := _outcome(view, better) - _outcome(view, made)) or "declare" in (made.verb, better.verb):
        return DECISIVE * max(-1, min(gain, 1))
    return min(_margin_in_play(view, made, better, random), DECISIVE - 1)


def _outcome(view: View, move: Move) -> int:
    """1 for a move that wins, -1 for a wrong declaration, and 0 for any other."""
    if move.verb == "declare":
        return 1 if move.card in winning_discards(view.hand, view.wild, view.rules) else -1
    return int(move == DRAW_OPEN and view.open_card is not None and completes(view, view.open_card))


def _margin_in_play(view: View, made: Move, better: Move, random: Random) -> float:
    if DROP in (made, better):
        return (1 if better == DROP else -1) * _saved_by_dropping(view) / CLEAR_POINTS
    if not view.rules.twenty_one:
        try:
            worse, best = _chances(view, (made, better), random)
            return (best - worse) / (CLEAR_CHANCE + CLEAR_SHARE * max(best, worse))
        except TooMuchWork:
            pass
    return _progress_after(view, better) - _progress_after(view, made)


def _saved_by_dropping(view: View) -> float:
    cost = view.drop_cost or 0
    if view.rules.twenty_one:
        return -dropping.likely_score(view) - cost if dropping.is_in_doubt(view) else -cost
    # A joker about halves what a hand goes on to lose.
    return dropping.likely_loss(view) / (2 if dropping.has_a_joker(view) else 1) - cost


def _chances(view: View, moves: tuple[Move, Move], random: Random) -> list[float]:
    """Of finishing in time after each of two discards or two draws, over the same cards to come."""
    if view.has_drawn:
        merits = hard.merits(view, random)
        return [merits[move.card] for move in moves if move.card]
    assert view.open_card is not None
    from_next_turn, with_a_draw = forecasts(free_cards(view), view.wild, random)
    taking = max(hard.chances_with(view, view.open_card, from_next_turn))
    return [taking if move == DRAW_OPEN else hard.chance_now(view, with_a_draw) for move in moves]


def _progress_after(view: View, move: Move) -> float:
    """A rougher measure, for hands too large to weigh. It is in steps toward a declaration."""
    if move.card is not None:
        return _progress(view, without(view.hand, [move.card]))
    if move == DRAW_OPEN and view.open_card is not None:
        return _progress_with(view, view.open_card)
    return _progress(view, view.hand) + STEPS_A_DRAW


def _progress_with(view: View, card: Card) -> float:
    cards = (*view.hand, card)
    # One stray is about to be thrown.
    return _progress(view, cards) + bool(plan(cards, view.wild, view.rules).strays) / STRAYS_A_STEP


def _progress(view: View, cards: Cards) -> float:
    aim = plan(cards, view.wild, view.rules)
    steps = sum(is_joker(card, view.wild) for card in cards) - aim.lacking - len(aim.strays) / STRAYS_A_STEP
    if not view.rules.twenty_one:
        return steps
    pays_least = any(special.pays_least for special in specials(cards, view.wild))
    value = (len(view.still_in) - 1) * value_of(cards, view.cut, view.rules)
    return steps + 2 * pays_least + value / CLEAR_POINTS
