"""No computer acts on cards that it cannot see, or shows the table that it holds the Devil."""

from dataclasses import replace
from random import Random

import pytest

from engine.house import DEVIL, in_order, one_short
from engine.house.cards import sets_in
from engine.house.plans import LAST_CARD, best_plan, points_to_go
from tests.engine.house.contract import is_devil_exposed, with_hidden_cards_swapped
from tests.engine.house.deals import after, asked, at_random, dealt, house, played
from tests.engine.house.test_levels import LONG, with_three_left

PLAYERS = [*house.levels, "time is up"]


def choice(player, view):
    return house.computers[player](view, Random(0)) if player in house.levels else house.safe_move(view)


@pytest.fixture(scope="module")
def games():
    """Every choice but the draws. A low target brings a deck early."""
    return [
        game
        for seed in range(36)
        for game in played(at_random, 4 + seed % 3, seed, target=8, mixed_points=(1, -1)[seed % 2])
        if game.question not in ("draw", None)
    ]


def is_useless(card, hand):
    cards = (*hand, card)
    return not sets_in(cards, (card,)) and all(card not in near.held for near in one_short(cards))


def with_a_useless_card_for_the_devil(game):
    """The mover has swapped with a rival. None if no rival holds such a card."""

    def swapped(cards, old, new):
        return in_order((*cards[: cards.index(old)], new, *cards[cards.index(old) + 1 :]))

    hands = list(game.hands)
    for seat in game.rivals:
        for card in hands[seat]:
            if is_useless(card, hands[game.to_move]):
                hands[game.to_move] = swapped(hands[game.to_move], DEVIL, card)
                hands[seat] = swapped(hands[seat], card, DEVIL)
                gained = swapped(game.gained, DEVIL, card) if DEVIL in game.gained else game.gained
                return replace(game, hands=tuple(hands), gained=gained)
    return None


@pytest.fixture(scope="module")
def twins(games):
    """The holder's view with the Devil and without, at each choice that the table sees."""
    secret = [
        game
        for game in games
        if game.to_move == game.holder and game.question != "give" and not is_devil_exposed(game)
    ]
    return [
        (asked(game), asked(twin)) for game in secret if (twin := with_a_useless_card_for_the_devil(game))
    ]


@pytest.mark.parametrize("player", PLAYERS)
def test_the_table_sees_the_same_move_with_a_useless_card_for_the_devil(player, twins):
    verbs = set()
    for view, twin in twins:
        move, twins_move, plan = choice(player, view), choice(player, twin), best_plan(twin)
        verbs.add(move.verb)
        if move != twins_move:
            # The twin leaves on points in this turn. By staying, the holder shows the Devil whatever it lays.
            assert plan.gets_out and plan.cards_kept
            assert move.cards and twins_move.cards
            assert best_plan(view).points >= points_to_go(view) or best_plan(view).cards_kept == LAST_CARD
    assert verbs == {"lay", "lay more", "done", "take", "roll", "trade"}


@pytest.mark.parametrize(
    ("player", "cards", "move"),
    [
        ("normal", "G1 G1 F1 F1", "take"),
        ("hard", "G1 G1 G2 G2", "take"),
        ("hard", "G1 G1 F1 F2 F3", "lay F1 F2 F3"),
    ],
)
def test_with_three_left_the_devil_is_no_reason_to_roll(player, cards, move):
    for mine, theirs in (("DEVIL", "G5"), ("G5", "DEVIL")):
        game = after(with_three_left(f"{cards} {mine}", f"{LONG[0]} {theirs}", LONG[2], deck="F1"), "draw R5")
        assert str(choice(player, asked(game))) == move


def test_hard_shuns_the_hand_that_all_saw_take_the_devil_but_not_one_that_it_gave_the_devil_unseen():
    def partner(*moves):
        game = after(with_three_left("DEVIL G1 G1 G2", "G3 G3 R3 G4", f"{LONG[2]} R4"), "draw R5", *moves)
        return str(choice("hard", asked(replace(game, to_move=0, question="trade", face="trade"))))

    assert partner("roll devil", "curse 1") == "trade 2"
    assert partner("roll pass", "give DEVIL") == partner("roll pass", "give G2") == "trade 1"


@pytest.mark.parametrize("player", PLAYERS)
def test_no_choice_changes_when_the_hidden_cards_are_swapped(player, games):
    random, questions = Random(0), set()
    for game in [dealt(*LONG, "G1"), *random.sample(games, 200)]:
        twin = with_hidden_cards_swapped(game, game.to_move, random)
        assert choice(player, asked(game)) == choice(player, asked(twin))
        questions.add(game.question)
    assert questions == {"draw", "act", "lay", "give", "curse", "trade"}
