"""The screens of 21-card rummy.

A hand's claims are held against a count that shares no code with the help.
"""

import re
from collections import Counter
from itertools import combinations, islice

import pytest

from bot.games import DISPLAYS, WORDS
from bot.games.keyboard import Choosing
from bot.text import plain
from engine import GAMES
from engine.cards import parse_cards, without
from engine.computer import choose
from engine.ramee import state
from tests.bot.chat.test_claims import NAMES, cards_of, green, movers_views
from tests.engine.ramee import reasons
from tests.engine.ramee.deals import after, idled, mover_view, ramee
from tests.engine.ramee.twentyone import brute_force, hands
from tests.engine.ramee.twentyone.deals import (
    CAPPED_WORTH_110,
    COUNTS_36,
    SCATTERED,
    WORTH_10,
    dealt,
    declared,
)
from tests.engine.ramee.twentyone.hands import RULES
from tests.sampling import sample_size

SCREEN = WORDS["ramee"]
STILL_NEEDED = ["three pure runs", "two more pure runs", "one more pure run", None]


def words(cards):
    return list(map(str, cards))


def most_pure_runs(cards, most=3):
    runs = (
        {run for run in combinations(sorted(cards), 3) if len({card.suit for card in run}) == 1}
        if most
        else ()
    )
    rests = (without(cards, run) for run in runs if brute_force.is_pure(words(run)))
    return max((1 + most_pure_runs(rest, most - 1) for rest in rests), default=0)


def is_meld(cards, view):
    jokers = brute_force.jokers_in(words(cards), str(view.cut))
    others = brute_force.less(words(cards), jokers)
    return brute_force.is_pure(words(cards)) or brute_force.takes_jokers(others, len(jokers))


def check_hand(view):
    """Gives the kinds of row that the hand shows."""
    text = plain(DISPLAYS["ramee"].hand_layout(view, NAMES, Choosing(since=len(view.history))).text)
    rows = [line.partition(" · ") for line in text.splitlines() if line.startswith(("✓", "✗", "To put down"))]
    assert sorted(card for cards, _, _ in rows for card in cards_of(cards)) == sorted(view.hand)
    melds = [(cards_of(cards), kind) for cards, _, kind in rows if cards.startswith("✓")]
    for cards, kind in melds:
        assert {
            "pure run": brute_force.is_pure(words(cards)),
            "tunnela": cards == cards[:1] * 3,
            "dublee": cards == cards[:1] * 2,
            "jokers": len(brute_force.jokers_in(words(cards), str(view.cut))) == len(cards) >= 8,
        }.get(kind, is_meld(cards, view)), text

    spare = [card for cards, _, _ in rows if cards.startswith("To") for card in cards_of(cards)]
    kept = without(view.hand, spare)
    points, can_declare, value = brute_force.solve(kept, view.cut)
    assert ("complete!" in text) == bool(spare)
    assert sum(map(int, re.findall(r"(\d+) from each", text))) == value
    if spare:
        assert can_declare
    else:
        assert sum(map(int, re.findall(r"(\d+) pt", text))) == points, text
        needed = None if can_declare else STILL_NEEDED[most_pure_runs(kept)]
        assert re.findall(r"You still need (.*)\.", text) == [needed] * bool(needed)
    copies, jokers = Counter(kept).values(), brute_force.jokers_in(words(kept), str(view.cut))
    held = {
        "Tunnelas": sum(n > 2 for n in copies),
        "Dublees": sum(n > 1 for n in copies),
        "Jokers": len(jokers),
    }
    assert all(held[kind] == int(n) for kind, n in re.findall(r"(\w+): (\d+)\. With", text))
    return {kind for _, kind in melds}


@pytest.mark.slow
def test_hands_in_play_say_only_what_is_so():
    for view, _ in islice(
        movers_views("ramee", [("twentyone", 2), ("twentyone", 6)]), sample_size(30, full=100)
    ):
        check_hand(view)
        best = green(DISPLAYS["ramee"].hand_layout(view, NAMES, Choosing()))
        if best.verb == "discard":
            assert most_pure_runs(without(view.hand, [best.card])) == most_pure_runs(view.hand)
        hinted = choose(ramee, view, "hard", b"")
        assert reasons.is_true(GAMES["ramee"].coach.why(view, hinted), view, hinted)
        assert SCREEN.why(view, hinted)


@pytest.mark.slow
def test_hands_rich_in_jokers_and_twins_say_only_what_is_so():
    kinds = set()
    for maker in (hands.rich_in_jokers, hands.rich_in_twins):
        for cards, cut in hands.seeded(maker, 22, 15):
            deal = state.start(RULES, [cards[1:], parse_cards(SCATTERED)], [cut, cards[0], cards[0]], b"", 0)
            kinds |= check_hand(mover_view(deal)) | check_hand(mover_view(after(deal, "draw stock")))
    assert kinds == {"pure run", "run", "set", "tunnela", "dublee", "jokers"}


def test_a_player_who_has_had_no_turn_is_told_what_that_caps_their_loss_at():
    view = ramee.view(dealt(WORTH_10, SCATTERED), 1)
    assert "70 pts before a first turn" in plain(
        DISPLAYS["ramee"].hand_layout(view, NAMES, Choosing()).text
    ).replace("\xa0", " ")


def test_the_result_says_what_each_score_is_made_of():
    end = declared(after(idled(dealt(WORTH_10, COUNTS_36, CAPPED_WORTH_110, SCATTERED), 3), "drop"))
    told = [plain(SCREEN.left_with(ramee.view(end, None), seat)).replace("\xa0", " ") for seat in range(4)]
    assert [text.splitlines()[0] for text in told] == [
        "cards +156 · drop +30 · value −90",
        "cards −36 · value −120",
        "cards −120 · value +210",
        "drop −30",
    ]
    assert "7♥ 8♥ 9♥ 9♥: 110 from each" in told[2].replace("\ufe0f", "")


@pytest.mark.parametrize(
    ("preset", "seats", "is_said"),
    [("ramee", 3, False), ("ramee", 4, True), ("points", 4, False), ("twentyone", 4, False)],
)
def test_a_large_table_of_ramee_is_pointed_to_21_cards(preset, seats, is_said):
    assert ("very short" in SCREEN.summary(ramee.presets[preset], seats, "")) is is_said
