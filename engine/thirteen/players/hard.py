"""Thirteen's `hard` player guesses the hidden hands many times, and plays its likeliest moves out in each."""

from itertools import islice
from random import Random

from engine.thirteen.players import normal, northern
from engine.thirteen.players.judge import Judge
from engine.thirteen.players.masks import Mask, Play, is_top, play_of, tally_of
from engine.thirteen.players.playout import MaskedView, masked, play_out, worth
from engine.thirteen.players.rivals import eager_rivals, guesses, models_of
from engine.thirteen.players.tactics import Careful
from engine.thirteen.prices import leftovers
from engine.thirteen.rules import Rules
from engine.thirteen.shapes import TWO
from engine.thirteen.state import PASS, Move, View, price

TURNS = 4000
"""The budget: how many turns may be played out for one choice."""
MOST_GUESSES = 120
CANDIDATES = 6
FIRST_GLANCE = 14
"""The network's verdict on a move counts for as much as so many guesses, which steadies a noisy count."""
HEAD_START = 0.7
"""In wins. Where there is no verdict, giving `normal`'s move so much does the same."""
OUT_OF_THE_RACE = 4.0
"""A move that falls so many wins behind leaves the rest of the budget to the others."""
A_CARD_LEFT = 0.02
"""In wins. It tells a near miss from a rout, and keeps a lost hand playing sensibly."""
A_TWO_LEFT = 0.25
"""In wins. The play-outs hoard 2s, and a loss with the best card unplayed looks like a blunder."""
BURDEN_SHED = 0.3
"""Among moves that keep to the best split, those that shed most are tried first."""
LEFTOVER_SHED = 0.5
"""For each point. It earns a play of 2s or of a bomb its trial, though it weakens the hand."""


def choose(view: View, random: Random) -> Move:
    if Move(view.hand) in view.moves:
        return Move(view.hand)
    masks = masked(view)
    wins = (_northern_glance if view.rules.northern else _first_glance)(view, masks)
    if len(wins) == 1:
        return next(iter(wins))
    plays = {move: _play(move) for move in wins}
    seat, turns = masks.turn.seat, 0
    for guess in islice(guesses(view, masks, random), MOST_GUESSES):
        for move in wins:
            ending = play_out(view.rules, *guess, masks.turn, plays[move], until=seat)
            wins[move] += worth(ending, view.rules, seat, view.out) - _rout(ending.hands[seat], view.rules)
            turns += ending.turns
        most = max(wins.values())
        wins = {move: won for move, won in wins.items() if won > most - OUT_OF_THE_RACE}
        if len(wins) == 1 or turns >= TURNS:
            break
    return max(wins, key=wins.__getitem__)


def _play(move: Move) -> Play | None:
    return play_of(move.cards) if move.cards else None


def _candidates(view: View, harm: dict[Move, float]) -> list[Move]:
    """`normal`'s move, a pass, and the plays that harm the hand least."""
    moves = [normal.move(view), *([PASS] if view.to_beat else []), *sorted(harm, key=harm.__getitem__)]
    return list(dict.fromkeys(moves))[:CANDIDATES]


def _northern_glance(view: View, masks: MaskedView) -> dict[Move, float]:
    """The candidates, with a head start for `normal`'s move, since the network cannot follow suit."""
    careful = northern.Careful()
    harm = {move: careful.harm(masks.hand, play_of(move.cards)) for move in view.moves if move.cards}
    first, *others = _candidates(view, harm)
    return {first: HEAD_START, **dict.fromkeys(others, 0.0)}


def _first_glance(view: View, masks: MaskedView) -> dict[Move, float]:
    """The candidates, each with the wins that the network's verdict counts for."""
    careful, tally = Careful(view.rules, len(view.counts)), tally_of(masks.hand)
    harm: dict[Move, float] = {}
    tried = set()
    for move in sorted((move for move in view.moves if move.cards), key=price):
        play = play_of(move.cards)
        combo = careful.combos[tally_of(play.cards)]
        # A higher suit is worth trying only if it makes the play safe.
        # Or if it is dearer to be left with.
        shed = leftovers(move.cards, view.rules) if view.rules.has_prices else 0
        variant = combo, is_top(play, masks.unseen), shed
        if variant not in tried:
            tried.add(variant)
            burden_left, _ = careful.plan(tally - combo.tally)
            harm[move] = burden_left + (1 - BURDEN_SHED) * combo.burden - LEFTOVER_SHED * shed
    moves = _candidates(view, harm)
    if len(moves) == 1:
        return {moves[0]: 0.0}
    judge, eager = Judge(view.rules, len(view.counts)), eager_rivals(models_of(view, masks))
    verdicts = judge.verdicts(
        list(map(_play, moves)), masks.hand, view.counts, masks.unseen, masks.turn, eager
    )
    return {move: FIRST_GLANCE * verdict.worth for move, verdict in zip(moves, verdicts, strict=True)}


def _rout(hand: Mask, rules: Rules) -> float:
    """How bad it is to be left with this hand, in wins, where the scoring does not say."""
    if rules.has_prices or rules.scoring == "cards":
        return 0.0
    return A_CARD_LEFT * hand.bit_count() + A_TWO_LEFT * (hand >> 8 * TWO).bit_count()
