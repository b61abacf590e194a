"""What `expert` thinks with: the network, the moves that it weighs, and its reading of the rivals."""

from itertools import islice
from random import Random

import pytest

from engine.computer import choose
from engine.thirteen import PASS, Move
from engine.thirteen.players import expert, normal
from engine.thirteen.players.judge import FEATURES, FITTED, ONE, UNITS, Judge, Network
from engine.thirteen.players.masks import cards_in, mask_of
from engine.thirteen.players.playout import masked
from engine.thirteen.players.rivals import Reading, guesses
from tests.bench import tune_thirteen_expert
from tests.engine.thirteen.contract import with_hidden_cards_swapped
from tests.engine.thirteen.deals import IN_ANY_SUIT, PRESETS, bomb_rich, mover_view, thirteen
from tests.engine.thirteen.test_thinking import played_by_easy

EVERY_TABLE = [(preset, seats) for preset in IN_ANY_SUIT for seats in thirteen.presets[preset].seats]


def some_weights():
    random = Random(0)
    return [[random.randint(-ONE, ONE) for _ in range(UNITS)] for _ in range(6)]


@pytest.mark.parametrize("features", [[], [0], [1, 2, 5], [3, 3, 4]])
def test_the_packed_network_agrees_with_plain_arithmetic(features):
    weights = some_weights()
    units = [sum(weights[feature][unit] for feature in features) for unit in range(UNITS)]
    expected = sum((-1) ** unit * max(0, total) for unit, total in enumerate(units)) / ONE
    assert Network(weights).output(features) == expected


@pytest.mark.parametrize("step", [0.01, -0.01])
def test_a_nudge_moves_the_output_its_way_and_leaves_other_features_alone(step):
    network = Network(some_weights())
    before = network.output([1, 2])
    network.nudge([1, 2], step)
    assert (network.output([1, 2]) - before) * step > 0
    assert network.weights()[3:] == some_weights()[3:]


def test_the_fitted_table_has_a_row_for_each_feature():
    assert len(FITTED.weights()) == FEATURES


def test_the_fit_is_repeatable_and_its_table_can_be_read_back():
    first, again = (tune_thirteen_expert.fit(deals=5) for _ in range(2))
    assert first.weights() == again.weights()
    module = {}
    exec(tune_thirteen_expert.source(first), module)
    assert Network.parse(module["WEIGHTS"]).output(range(9)) == pytest.approx(first.output(range(9)), abs=0.1)


@pytest.mark.parametrize(("preset", "seats"), EVERY_TABLE)
def test_expert_is_legal_to_the_end_at_every_table(preset, seats, monkeypatch):
    monkeypatch.setattr(expert, "MOST_GUESSES", 1)
    random = Random(f"{preset} {seats}")
    state = bomb_rich(preset, seats, random) if seats <= 4 else played_by_easy(preset, seats, 0, "winner")[0]
    while (seat := state.to_move) is not None:
        view = mover_view(state)
        hand, unseen, turn = masked(view)
        if len(view.moves) > 1 and seat not in view.passed:
            plays = Judge(view.rules, seats).choices(
                hand, turn.table, unseen, view.needs_lowest_card * hand & -hand
            )
            assert {Move(cards_in(play.cards)) if play else PASS for play in plays} <= set(view.moves)
        state = thirteen.apply(state, seat, normal.move(view) if seat % 2 else expert.choose(view, random))
    assert state.out


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("level", thirteen.levels)
def test_no_choice_changes_when_the_hidden_cards_are_swapped(level, preset):
    states = [state for state in played_by_easy(preset, 4, 1) if len(thirteen.moves(state)) > 2]
    state = states[len(states) // 2]
    swapped = with_hidden_cards_swapped(state, state.to_move, Random(0))
    assert swapped.hands != state.hands
    first, second = (choose(thirteen, mover_view(each), level, b"seed") for each in (state, swapped))
    assert first == second


def test_the_real_hands_of_eager_players_need_no_mending():
    for state in played_by_easy("classic", 4, 0)[:-1]:
        reading = Reading(mover_view(state))
        assert not any(map(reading.misfits, map(mask_of, state.hands), reading.pasts))


@pytest.mark.parametrize("seats", [3, 4, 6])
def test_mending_makes_guesses_fit_and_keeps_every_card_and_count(seats):
    random, misfits = Random(0), [0, 0]
    for state in played_by_easy("classic", seats, 2, "winner")[8:-1:4]:
        view = mover_view(state)
        reading = Reading(view)
        for rough in islice(guesses(view, masked(view), random), 10):
            mended, _ = reading.mended(rough, random)
            assert cards_in(mended.hands[view.seat]) == view.hand
            assert tuple(hand.bit_count() for hand in mended.hands) == view.counts
            assert sum(mended.hands) + mended.undealt == sum(rough.hands) + rough.undealt
            for at, guess in enumerate((rough, mended)):
                misfits[at] += any(
                    reading.misfits(guess.hands[seat], reading.pasts[seat]) for seat in guess.eager_seats
                )
    assert misfits[1] < misfits[0] / 2
