"""Thirteen's `expert` player judges its moves by a fitted network, and looks ahead where they are close.

It guesses the hidden hands, plays each close move on for a few of its own turns, and has the network judge
how it then stands. That is less noisy than playing to the end. Small endings are solved exactly.
"""

from itertools import islice
from operator import attrgetter
from random import Random

from engine.thirteen.players import hard, normal
from engine.thirteen.players.endings import sure_moves
from engine.thirteen.players.judge import Judge
from engine.thirteen.players.masks import Play, cards_in
from engine.thirteen.players.playout import MaskedView, masked, play_out, points_of_a_win, worth
from engine.thirteen.players.rivals import Guess, Reading, eager_rivals, guesses, models_of
from engine.thirteen.state import PASS, Move, View

STEPS = 7000
"""The budget for one choice. A step is a turn played out."""
STEPS_A_VERDICT = 3
STEPS_A_GUESS = 10
MOST_GUESSES = 64
OWN_TURNS = 3
"""How many of its own later choices it looks ahead to."""
CANDIDATES = 4
CLOSE = 0.18
"""In wins. A move that the network puts further behind the best is not tried."""
FIRST_GLANCE = 18
"""The network's verdict on a move counts for as much as so many guesses."""
OUT_OF_THE_RACE = 3.5
"""A move that falls so many wins behind leaves the rest of the budget to the others."""


def choose(view: View, random: Random) -> Move:
    if view.rules.northern:
        # The network knows nothing of following suit.
        return hard.choose(view, random)
    if len(view.moves) == 1 or view.seat in view.passed:
        return normal.move(view)
    masks, judge = masked(view), Judge(view.rules, len(view.counts))
    hand, unseen, turn = masks
    plays = judge.choices(hand, turn.table, unseen, needed=hand & -hand if view.needs_lowest_card else 0)
    if len(plays) > 1:
        plays = sure_moves(view, masks) or plays
    play = plays[0] if len(plays) == 1 else _search(view, masks, judge, plays, random)
    return Move(cards_in(play.cards)) if play else PASS


def _search(
    view: View, masks: MaskedView, judge: Judge, plays: list[Play | None], random: Random
) -> Play | None:
    reading, eager = Reading(view), eager_rivals(models_of(view, masks))
    verdicts = judge.verdicts(plays, masks.hand, view.counts, masks.unseen, masks.turn, eager)
    verdicts.sort(key=attrgetter("worth"), reverse=True)
    wins = {
        each.play: FIRST_GLANCE * each.worth
        for each in verdicts[:CANDIDATES]
        if each.worth > verdicts[0].worth - CLOSE
    }
    steps = 0
    for rough in islice(guesses(view, masks, random), MOST_GUESSES):
        if len(wins) == 1 or steps >= STEPS:
            break
        guess, replayed = reading.mended(rough, random)
        steps += STEPS_A_GUESS + replayed
        for play in wins:
            won, cost = look_ahead(view, masks, judge, guess, play)
            wins[play] += won
            steps += cost
        most = max(wins.values())
        wins = {play: won for play, won in wins.items() if won > most - OUT_OF_THE_RACE}
    return max(wins, key=wins.__getitem__)


def look_ahead(
    view: View, masks: MaskedView, judge: Judge, guess: Guess, play: Play | None
) -> tuple[float, int]:
    """What the play comes to if the cards lie as guessed, in wins; and the steps that it took to find out."""
    rules, turn, seat = view.rules, masks.turn, masks.turn.seat
    hands, undealt, players = guess
    out, eager, a_win = list(view.out), len(guess.eager_seats), points_of_a_win(rules, len(hands))
    chopped, steps, own_turns = 0.0, 0, 0
    while True:
        ending = play_out(rules, hands, undealt, players, turn, play, until=seat, pause_for=(seat,))
        steps += ending.turns
        if not ending.paused_at:
            return chopped + worth(ending, rules, seat, out), steps
        hands, turn = ending.hands, ending.paused_at
        out += ending.out
        chopped += ending.chop_points[seat] / a_win
        hand, unseen = hands[seat], undealt + sum(hands) - hands[seat]
        plays = judge.choices(hand, turn.table, unseen)
        play = plays[0]
        if len(plays) > 1:
            counts = [each.bit_count() for each in hands]
            best = max(judge.verdicts(plays, hand, counts, unseen, turn, eager), key=attrgetter("worth"))
            steps += STEPS_A_VERDICT * len(plays)
            play, own_turns = best.play, own_turns + 1
            if own_turns == OWN_TURNS:
                return chopped + best.worth, steps
