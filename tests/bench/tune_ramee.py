"""Fit `rivals.TELLS` to the hands that players really held: `python -m tests.bench.tune_ramee`."""

from collections import Counter
from functools import partial
from math import log
from random import Random
from statistics import mean

from engine.ramee.players.rivals import Tells, likely_hand, unseen
from tests.bench.greedy_ramee import greedy
from tests.engine.ramee.deals import ramee

DEALS = 400
PLAYERS = (greedy, ramee.computers["easy"], ramee.computers["normal"])
STEPS = (1.5, 1.2, 1.1)


def position(number):
    """From one deal for two: a view, the other seat, the hidden cards, and those of them that it holds."""
    random = Random(f"tuning {number}")
    states = [ramee.deal(ramee.presets["ramee"], 2, random.randbytes(8))]
    players = random.sample(PLAYERS, 2)
    while (seat := states[-1].to_move) is not None:
        states.append(ramee.apply(states[-1], seat, players[seat](ramee.view(states[-1], seat), random)))
    state = random.choice(states[:-1])
    view, other = ramee.view(state, state.to_move), 1 - state.to_move
    return view, other, unseen(view), Counter(state.hands[other]) - Counter(view.picked_up(other))


def surprise(positions, tells):
    """The mean log loss of a guess at whether a card is held."""
    return mean(
        -log(chance if card in held else 1 - chance)
        for view, other, hidden, held in positions
        for card, chance in likely_hand(view, other, hidden, tells).items()
        if held and hidden[card] == 1
    )


def nearby(tells, step):
    for name, factor in tells._asdict().items():
        yield tells._replace(**{name: round(factor * step, 2)})
        yield tells._replace(**{name: round(factor / step, 2)})


def main():
    loss = partial(surprise, [position(number) for number in range(DEALS)])
    tells = Tells(taken=1.0, refused=1.0, thrown=1.0)
    print(f"{loss(tells):.4f} {tells}")
    for step in STEPS:
        while (better := min(tells, *nearby(tells, step), key=loss)) != tells:
            tells = better
        print(f"{loss(tells):.4f} {tells}")


if __name__ == "__main__":
    main()
