"""What every game promises, at every preset and table size.

A game joins by having tests/engine/<name>/contract.py, which gives `MOST_MOVES`, `TURNS_CHECKED`,
`random_move(moves, random)`, `all_cards(state)`, `with_hidden_cards_swapped(state, viewer, random)` and
`any_move(state, seat, random)`.
"""

import json
from copy import deepcopy
from dataclasses import dataclass
from importlib import import_module
from itertools import islice
from random import Random

import pytest

from engine import GAMES, IllegalMove
from engine.cards import cards_text
from engine.computer import choose
from engine.game import Opening, places_by
from tests.sampling import sample_size

TABLES = [
    (name, preset, seats)
    for name, game in GAMES.items()
    for preset, rules in game.presets.items()
    for seats in game.seat_counts(rules)
]
COSTLY_TURNS = {"normal": 10, "hard": 2, "expert": 1}
"""How many turns of a deal are put to each level that takes time to think."""


@dataclass(repr=False)
class Deal:
    """A deal played to its end by random moves, under random switches."""

    game: object
    known: object
    seats: int
    states: list
    random: Random

    @property
    def viewers(self):
        return [None, *range(self.seats)]

    def turns(self):
        """Every turn, or as many from all over the deal as the game can afford."""
        states = self.random.sample(self.states[:-1], min(self.known.TURNS_CHECKED, len(self.states) - 1))
        return [(state, self.game.to_move(state)) for state in states]

    def some_states(self, count):
        """The first two, the last, and a few more."""
        others = self.random.sample(self.states, min(count, len(self.states)))
        return [*self.states[:2], *others, self.states[-1]]


def played(name, preset, seats, seed):
    game, known, random = GAMES[name], import_module(f"tests.engine.{name}.contract"), Random(seed)
    rules = game.presets[preset]
    for switch, values in game.menu(rules).switches.items():
        rules = game.switched(rules, switch, random.choice(values))
    opening = Opening(random.randrange(seats), random.choice([None, random.randrange(seats)]))
    states = [game.deal(rules, seats, seed, opening)]
    while (seat := game.to_move(states[-1])) is not None:
        assert len(states) <= known.MOST_MOVES, "the deal does not end"
        states.append(game.apply(states[-1], seat, known.random_move(game.moves(states[-1]), random)))
    return Deal(game, known, seats, states, random)


PROMISES = []


def promise(check):
    """Every deal that is played is held to this check."""
    PROMISES.append(check)
    return check


@promise
def a_deal_ends_with_a_score_and_a_place_for_every_seat(deal):
    game, end = deal.game, deal.states[-1]
    places = tuple(game.places(end))
    assert not game.moves(end)
    assert len(game.scores(end)) == len(places) == deal.seats
    assert places == places_by([-place for place in places])


@promise
def cards_are_conserved(deal):
    at_the_start = deal.known.all_cards(deal.states[0])
    for state in deal.states:
        assert deal.known.all_cards(state) == at_the_start


@promise
def a_state_comes_back_from_json_at_every_step(deal):
    for state in deal.states:
        dumped = deal.game.dump(state)
        stored = json.loads(json.dumps(dumped))
        assert stored == dumped
        assert deal.game.load(stored) == state


@promise
def listed_moves_are_distinct_and_legal_and_parse_back(deal):
    for state, seat in deal.turns():
        moves = deal.game.moves(state)
        assert len(set(map(str, moves))) == len(moves) > 0
        for move in moves:
            assert deal.game.parse_move(str(move)) == move
            assert deal.game.apply(state, seat, move) != state


@promise
def any_other_move_is_refused_and_changes_nothing(deal):
    game = deal.game
    for state in deal.some_states(8):
        before, legal = deepcopy(game.dump(state)), game.moves(state)
        for seat in range(deal.seats):
            tries = [*legal[:1], *(deal.known.any_move(state, seat, deal.random) for _ in range(4))]
            for move in tries:
                if seat != game.to_move(state) or move not in legal:
                    with pytest.raises(IllegalMove):
                        game.apply(state, seat, move)
        assert game.dump(state) == before


@promise
def only_the_movers_view_has_moves_and_an_onlooker_has_no_cards(deal):
    game = deal.game
    for state in deal.some_states(8):
        assert not game.view(state, None).hand
        for viewer in deal.viewers:
            view = game.view(state, viewer)
            assert (view.seat, view.to_move) == (viewer, game.to_move(state))
            assert list(view.moves) == (list(game.moves(state)) if viewer == view.to_move else [])


@promise
def a_view_does_not_change_when_cards_hidden_from_it_are_swapped(deal):
    for state in deal.some_states(8):
        for viewer in deal.viewers:
            swapped = deal.known.with_hidden_cards_swapped(state, viewer, deal.random)
            assert deal.game.view(swapped, viewer) == deal.game.view(state, viewer)


@promise
def an_imagined_state_gives_the_same_view_and_can_be_stored(deal):
    game = deal.game
    for state in deal.some_states(3):
        for viewer in (game.to_move(state), deal.random.choice(deal.viewers)):
            view = game.view(state, viewer)
            imagined = game.imagine(view, deal.random)
            assert game.view(imagined, viewer) == view
            assert game.load(game.dump(imagined)) == imagined


@promise
def forced_moves_and_shortcuts_are_legal_and_only_for_the_mover(deal):
    game = deal.game
    for state, seat in deal.turns():
        view, waiting = game.view(state, seat), game.view(state, (seat + 1) % deal.seats)
        assert (game.forced_move(waiting), list(game.shortcut(waiting))) == (None, [])
        if forced := game.forced_move(view):
            assert list(view.moves) == [forced]
        for move in game.shortcut(view):
            if game.to_move(state) == seat:
                assert move in game.moves(state)
                state = game.apply(state, seat, move)


@promise
def feats_agree_with_the_scores_and_the_winning_cards(deal):
    game, end = deal.game, deal.states[-1]
    view = game.view(end, None)
    for seat, score in enumerate(game.scores(end)):
        feats = game.feats(view, seat)
        assert feats.points in (None, score)
        assert feats.cards in ("", *(cards_text(group.cards) for group in game.winning_cards(view, seat)))
    match_rules = game.match_rules(end.rules)
    assert list(match_rules.seats_in([match_rules.start] * deal.seats, 0)) == list(range(deal.seats))


def check_computer(game, view, level):
    move = choose(game, view, level, b"seed")
    assert move in view.moves
    assert move == choose(game, view, level, b"seed")


@promise
def the_safe_move_and_the_easy_computer_are_legal_and_repeatable(deal):
    game = deal.game
    for state, seat in deal.turns():
        view = game.view(state, seat)
        assert game.safe_move(view) in view.moves
        assert game.safe_move(view) == game.safe_move(view)
        check_computer(game, view, "easy")


@promise
def the_costly_computers_are_legal_and_repeatable(deal):
    game = deal.game
    views = (game.view(state, seat) for state, seat in deal.turns())
    choices = list(islice((view for view in views if len(view.moves) > 1), max(COSTLY_TURNS.values())))
    for level in sorted(game.computers.keys() - {"easy"}):
        for view in choices[: COSTLY_TURNS[level]]:
            check_computer(game, view, level)


@pytest.mark.parametrize("number", range(sample_size(1, full=10)))
@pytest.mark.parametrize(("name", "preset", "seats"), TABLES)
def test_a_deal_keeps_every_promise(name, preset, seats, number):
    deal = played(name, preset, seats, f"{name} {preset} {seats} {number}".encode())
    for check in PROMISES:
        check(deal)


@pytest.mark.parametrize(("name", "preset", "seats"), TABLES)
def test_the_seed_decides_the_deal(name, preset, seats):
    game = GAMES[name]
    first, again, other = (game.deal(game.presets[preset], seats, seed) for seed in (b"a", b"a", b"b"))
    assert first == again != other


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_table_of_the_wrong_size_is_not_dealt(game):
    for rules in game.presets.values():
        counts = game.seat_counts(rules)
        for seats in (counts.start - 1, counts.stop):
            with pytest.raises(ValueError, match=str(seats)):
                game.deal(rules, seats, b"seed")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_switch_takes_each_value_on_its_menu(game):
    for rules in game.presets.values():
        for switch, values in game.menu(rules).switches.items():
            assert getattr(rules, switch) in values
            assert [getattr(game.switched(rules, switch, value), switch) for value in values] == list(values)


def some_dump(game):
    preset, rules = next(iter(game.presets.items()))
    states = played(game.name, preset, game.seat_counts(rules)[-1], b"seed").states
    return game.dump(states[len(states) // 2])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_stored_field_is_needed(game):
    dumped = some_dump(game)
    for field in dumped:
        with pytest.raises(KeyError, match=field):
            game.load({name: value for name, value in dumped.items() if name != field})


@pytest.mark.parametrize("junk", ["junk", -2, 1.0, ["junk"], [[]], {"junk": 1}], ids=repr)
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_junk_in_any_stored_field_is_refused(game, junk):
    dumped = some_dump(game)
    damaged = [
        junk,
        *(dumped | {field: junk} for field in dumped),
        *(dumped | {"rules": dumped["rules"] | {field: junk}} for field in dumped["rules"]),
    ]
    for each in damaged:
        with pytest.raises((ValueError, KeyError, TypeError)):
            game.load(each)
