"""Each claim on a hand of Ramee or Thirteen, held against a check that shares no code with the help."""

import re
from collections import Counter
from functools import cache
from itertools import combinations, count, islice
from random import Random

import pytest

from bot.games import DISPLAYS, WORDS
from bot.games.keyboard import Choosing, Offer
from bot.text import plain
from engine import GAMES
from engine.cards import JOKER, parse_cards, without
from engine.computer import choose
from engine.game import Reason
from engine.ramee import DROP
from engine.ramee.state import DRAWS
from engine.thirteen import PASS, strength
from tests.engine.ramee import brute_force
from tests.engine.ramee import reasons as ramee_reasons
from tests.engine.thirteen import reasons as thirteen_reasons
from tests.sampling import sample_size

HANDS = 1000
NAMES = list("ABCDEFGH")
LETTERS = str.maketrans("♠♣♦♥", "SCDH", "★")


def movers_views(name, tables):
    """From seeded deals at each table in turn. One move in five is by `easy`, and the rest by `normal`."""
    game, random = GAMES[name], Random(name)
    for seed in count():
        preset, seats = tables[seed % len(tables)]
        deal = game.deal(game.presets[preset], seats, str(seed).encode())
        while (seat := game.to_move(deal)) is not None:
            view = game.view(deal, seat)
            yield view, random
            level = "easy" if random.random() < 0.2 else "normal"
            deal = game.apply(deal, seat, choose(game, view, level, random.randbytes(4)))


def offers(layout):
    return [key for row in (*layout.offers, layout.controls) for key in row if isinstance(key, Offer)]


def green(layout):
    (move,) = [offer.move for offer in offers(layout) if offer.style == "success"]
    return move


def cards_of(text):
    return parse_cards(" ".join(re.findall(r"(?:10|[2-9JQKA])[SCDH]|JK", text.translate(LETTERS))))


# Ramee


def lacking(cards, view):
    runs = [meld for meld in brute_force.every_meld(sorted(cards), view.wild, view.rules) if meld[1] != "set"]
    pure = [mask for mask, reading in runs if reading == "pure"]
    if not pure:
        return "a run with no joker"
    has_two = any(not mask & other for mask in pure for other, _ in runs)
    return None if has_two or view.rules.runs_needed == 1 else "a second run"


def is_one_over_complete(cards, view):
    melds = brute_force.every_meld(sorted(cards), view.wild, view.rules)

    @cache
    def finishes(left, may_spare, runs, pure):
        if not left:
            return not may_spare and pure and runs >= view.rules.runs_needed
        first = left & -left
        return (may_spare and finishes(left ^ first, False, runs, pure)) or any(
            finishes(left ^ mask, may_spare, runs + (reading != "set"), pure or reading == "pure")
            for mask, reading in melds
            if mask & first and mask & left == mask
        )

    return finishes((1 << len(cards)) - 1, True, 0, False)


def check_ramee_hand(view, text):
    """Gives the melds and the strays that the text shows."""

    def after(start):
        return [line.partition(" · ") for line in text.splitlines() if line.startswith(start)]

    melds = [(cards_of(cards), kind) for cards, _, kind in after("✓")]
    strays = [card for cards, _, _ in after("✗") for card in cards_of(cards)]
    spare = [card for cards, _, _ in after("To put down") for card in cards_of(cards)]
    assert sorted([*(card for cards, _ in melds for card in cards), *strays, *spare]) == sorted(view.hand)
    for cards, kind in melds:
        assert {"pure run": "pure"}.get(kind, kind) in brute_force.readings(cards, view.wild, view.rules)

    def is_near(*pair):
        is_plain = not any(card == JOKER or card.rank == view.wild for card in pair)
        return is_plain and bool(brute_force.readings((*pair, JOKER), view.wild, view.rules))

    near = [cards_of(pair) for cards, _, _ in after("✗") for pair in re.findall(r"\((.*?)\)", cards)]
    assert all(len(pair) == 2 and is_near(*pair) for pair in near)
    lone = without(strays, [card for pair in near for card in pair])
    assert not any(is_near(*pair) for pair in combinations(lone, 2))

    needed, kinds = lacking(view.hand, view), Counter(kind for _, kind in melds)
    assert re.findall(r"You still need (.*)\.", text) == [needed] * bool(needed)
    assert bool(kinds["pure run"]) == (needed != "a run with no joker")
    assert needed or kinds["pure run"] + kinds["run"] >= view.rules.runs_needed

    is_complete = bool(view.drawn) and is_one_over_complete(view.hand, view)
    assert ("complete!" in text) == is_complete == (len(spare) == 1)
    if is_complete:
        assert not strays
    elif len(view.hand) <= 14:  # a larger hand is too slow to solve
        least, _, _ = brute_force.solve(view.hand, view.wild, view.rules)
        said = sum(map(int, re.findall(r"(\d+) pt", text)))
        assert said == min(least, view.rules.cap or least)


@pytest.mark.slow
def test_hands_of_ramee_say_only_what_is_so():
    game, screens, seen = GAMES["ramee"], WORDS["ramee"], Counter()
    tables = [("ramee", 2), ("points", 2), ("ramee", 3), ("ramee", 4), ("points", 6), ("ramee", 8)]
    tables += [("pool101", 2), ("pool201", 4), ("deals", 3)]
    assert {preset for preset, _ in tables} == set(game.presets) - {"twentyone"}  # see test_twentyone.py
    for view, random in islice(movers_views("ramee", tables), sample_size(400, full=HANDS)):
        layout = DISPLAYS[game.name].hand_layout(view, NAMES, Choosing(since=len(view.history)))
        check_ramee_hand(view, plain(layout.text))

        best = green(layout)
        normal = choose(game, view, "normal", b"")
        assert best == normal or (normal == DROP and best.verb in DRAWS)  # a drop asks first
        thrown = [offer.move.card for offer in offers(layout) if offer.move.card]
        assert thrown == sorted(thrown, key=view.hand.index)
        if best.verb == "discard" and lacking(view.hand, view) != "a run with no joker":
            assert lacking(without(view.hand, [best.card]), view) != "a run with no joker"

        # No hint passes up a win.
        is_winning = game.coach.why(view, best).code in ("complete", "completes")
        others = [move for move in view.moves if move.verb != "declare" and not is_winning]
        for move in {best, normal, random.choice(others or [best])}:
            reason = GAMES["ramee"].coach.why(view, move)
            assert ramee_reasons.is_true(reason, view, move), (view, move, reason)
            assert screens.why(view, move)
            seen[reason.code] += 1
    assert len(seen) >= 11, seen


# Thirteen


@pytest.mark.slow
def test_hands_of_thirteen_say_only_what_is_so():
    game, screens, seen = GAMES["thirteen"], WORDS["thirteen"], Counter()
    tables = [
        ("classic", 2),
        ("party", 4),
        ("southern", 4),
        ("classic", 8),
        ("southern", 3),
        ("tienlen", 4),
        ("demla", 4),
        ("mienbac", 4),
        ("mienbac", 2),
    ]
    assert {preset for preset, _ in tables} == set(game.presets)
    for view, random in islice(movers_views("thirteen", tables), HANDS):
        layout = DISPLAYS[game.name].hand_layout(view, NAMES, Choosing())
        assert green(layout) == choose(game, view, "normal", b"")
        plays = [offer.move for offer in offers(layout) if offer.move != PASS]
        order = [(len(play.cards), strength(play.cards[-1])) for play in plays]
        assert order == sorted(order)
        seen["easy's is offered"] += choose(game, view, "easy", b"") in (*plays, PASS)
        cannot_beat = thirteen_reasons.is_true(Reason("nothing beats it"), view, PASS)
        assert ("Nothing in your hand beats it" in layout.text) == (bool(view.to_beat) and cannot_beat)

        for move in {green(layout), random.choice(view.moves)}:
            reason = GAMES["thirteen"].coach.why(view, move)
            assert thirteen_reasons.is_true(reason, view, move), (view, move, reason)
            assert screens.why(view, move)
            seen[reason.code] += 1
    assert seen.pop("easy's is offered") >= 0.99 * HANDS
    assert len(seen) >= 11, seen
