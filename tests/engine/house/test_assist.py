"""Each claim that a hand makes, held against a search of every legal way to play the turn."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, groupby
from random import Random

import pytest

from engine.house import DEVIL, PACK, ROLL, Rules, assist, in_order, set_kind, set_points
from engine.house.plans import best_plan
from engine.house.state import Event, start
from tests.engine.house import reasons
from tests.engine.house.deals import after, as_level, asked, dealt, house

HANDS = 1000
CARDS = [card for card in PACK if card != DEVIL]
is_set = cache(set_kind)


def some_turn(seed):
    """Seat 0 after its draw, or after a roll. Few objects and colours make for sets that overlap."""
    random = Random(seed)
    colours, objects = random.choice([(0, 5), (2, 4), (5, 0), (5, 2), (5, 13)])
    pool = [card for card in CARDS if card.number <= (objects if card.kind == "fragment" else colours)]
    hand = random.sample(pool, random.randint(3, 11)) + [DEVIL] * (random.random() < 0.25)
    rest = list((Counter(CARDS) - Counter(hand)).elements())
    random.shuffle(rest)
    others = [[rest.pop() for _ in range(random.randint(3, 7))] for _ in range(3)]
    others[1] += [DEVIL] * (DEVIL not in hand)
    deck = tuple(rest.pop() for _ in range(random.choice([0, 3])))
    rules = Rules(mixed_points=random.choice([1, -1]))
    game = replace(
        start(rules, [hand, *others], b"seed", 0),
        question="act",
        draws_left=0,
        deck=deck,
        points=(random.randint(0, 14 if DEVIL in hand else 12), 0, 0, 0),
        history=(Event(1, "lay", cards=tuple(rest)),),
    )
    gains = in_order(random.sample(hand, 2))
    return random.choice(
        [
            game,
            game,
            replace(game, question="lay", face="draw two", gained=gains),
            replace(game, question="lay", face="trade", gained=game.hands[0]),
            replace(game, question="give", face="pass"),
        ]
    )


def endings(game):
    """Where seat 0 can be after any run of lays: out or not, its cards, its points, and whether one cost."""
    seen, waiting = {}, [(game, False)]
    while waiting:
        game, has_cost = waiting.pop()
        key = (game.hands[0], game.gained, game.points[0], has_cost)
        if key not in seen:
            seen[key] = (0 in dict(game.left), len(game.hands[0]), game.points[0], has_cost)
            waiting += [
                (house.apply(game, 0, move), has_cost or set_points(move.cards, game.rules) < 0)
                for move in house.moves(game)
                if move.verb == "lay more" and game.to_move == 0
            ]
    return seen.values()


@cache
def handfuls(hand):
    """The sets in a hand, by trying every three of its cards, and every five that are of one kind."""
    fives = (
        cards for _, kind in groupby(sorted(hand), lambda card: card.kind) for cards in combinations(kind, 5)
    )
    return set(filter(is_set, {*combinations(hand, 3), *fives}))


def can_come(game):
    return {card for cards in (game.deck, *game.hands[1:]) for card in cards}


@pytest.fixture(scope="module")
def turns():
    return [some_turn(seed) for seed in range(HANDS)]


@pytest.mark.slow
def test_no_run_of_lays_ends_better_than_the_plan(turns):
    met = Counter()
    for game in turns:
        if game.question == "give":
            continue
        plan, ways = best_plan(asked(game)), endings(game)
        end = after(game, *map(str, plan.moves)) if plan.sets else game
        assert (plan.gets_out, plan.points) == (0 in dict(end.left), end.points[0] - game.points[0])
        assert plan.gets_out == any(is_out for is_out, *_ in ways)
        if not plan.gets_out:
            worth = [
                (kept <= 1, points >= 13, -kept, points)
                for _, kept, points, cost in ways
                if kept <= 1 or not cost
            ]
            assert plan.cards_kept == len(end.hands[0])
            assert (plan.cards_kept <= 1, end.points[0] >= 13, -plan.cards_kept, end.points[0]) == max(worth)
        if moves := assist.every_set(asked(game)):
            assert moves == plan.moves
            met[game.face, dict(end.left).get(0)] += 1
    assert len(met) == 9, "each way to end, with no roll and after both rolls that bring cards"


@pytest.mark.slow
def test_needs_names_just_the_cards_that_can_come_and_would_make_a_set(turns):
    for game in turns:
        hand = game.hands[0]
        wanted = {
            (card, cards)
            for card in can_come(game)
            for cards in handfuls(in_order((*hand, card))) - handfuls(hand)
            if set_kind(cards) != "mixed"
        }
        named = [
            (card, in_order((*held, card)), points) for held, card, points in assist.lacking(asked(game))
        ]
        assert sorted(named) == sorted((*pair, set_points(pair[1], game.rules)) for pair in wanted)


@pytest.mark.slow
def test_the_advised_move_is_normals_and_is_offered_first(turns):
    for game in turns:
        view = asked(game)
        move = assist.advised(view)
        assert move == as_level("normal", game, Random(1))
        offers = assist.offered_gifts(view) if game.question == "give" else assist.offered_lays(view)
        if move.cards:
            assert move == (assist.every_set(view) or offers)[0]
        assert set(offers) <= set(view.moves)


@pytest.mark.slow
def test_the_reason_for_a_hint_is_true(turns):
    codes = set()
    for game in turns:
        move = as_level("hard", game, Random(0))
        reason = house.coach.why(asked(game), move)
        assert reasons.is_true(reason, game, move), (reason, move, game.hands[0])
        codes.add(reason.code)
    assert len(codes) >= 9


def test_a_roll_for_a_longer_hand_is_explained_by_the_sets_seen_in_it():
    hands = ["F1 F1 F1 F2 F2 F2 F3 F3 F3", "G3 G3 G4 G4 R4 R2 R2 G5 F9 F9", "G1 G1 G2 G2 F4 F5 F6"]
    game = after(dealt(*hands, "R5 R5 R3 R3 R1 R1 F7 F7 DEVIL"), "draw R5", "roll trade", "trade 2")
    game = replace(game, question="act", face=None, gained=())
    assert as_level("hard", game, Random(0)) == ROLL
    assert house.coach.why(asked(game), ROLL).code == "may trade for a set"


@pytest.mark.parametrize("gains", [None, (CARDS[-1], CARDS[-4])])
def test_the_whole_pack_in_one_hand_is_planned(gains):
    game = replace(start(Rules(target=200), [CARDS, [DEVIL], [DEVIL], [DEVIL]], b"", 0), question="lay")
    plan = best_plan(asked(replace(game, face="draw two", gained=in_order(gains)) if gains else game))
    assert (plan.cards_kept, plan.points) == ((53, 8) if gains else (0, 13 * 4 + 4 * 5))
