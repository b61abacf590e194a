"""Each claim on a hand of Ramee or Thirteen, held against a check that shares no code with the help."""

import re
from collections import Counter
from functools import cache
from itertools import combinations, count, islice, product
from random import Random

from bot.chat.games import hand_layout
from bot.chat.games.layout import Choosing, Offer
from bot.words.games import WORDS
from bot.words.text import plain
from engine import GAMES
from engine.cards import JOKER, PACK, parse_cards, without
from engine.computer import choose
from engine.game import Reason
from engine.ramee import DRAW_OPEN, DROP
from engine.ramee import assist as ramee_assist
from engine.ramee.move import DRAWS
from engine.thirteen import PASS, beats, classify, strength
from engine.thirteen import assist as thirteen_assist
from tests.engine.ramee import brute_force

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
    return melds, strays


def is_true_in_ramee(reason, view, move, melds, strays):
    def is_meld(*cards, wild=view.wild):
        return bool(brute_force.readings(cards, wild, view.rules))

    card = move.card or view.open_card
    rest = without(view.hand, [card]) if move.card else view.hand
    held = not Counter(reason.cards) - Counter(view.hand)
    match move.verb, reason.code:
        case "declare", "complete":
            return brute_force.solve(rest, view.wild, view.rules)[1]
        case "discard", "no partner":
            return not any(is_meld(card, other, JOKER, wild=None) for other in rest if other != JOKER)
        case "discard", "stray":
            return card in strays
        case "discard", "spare":
            left = ramee_assist.layout(view, rest)
            kept = sum(len(meld.cards) for meld in left.melds if is_meld(*meld.cards))
            same_runs = lacking(rest, view) == lacking(view.hand, view)
            return same_runs and kept >= sum(len(cards) for cards, _ in melds) - 1
        case "draw stock", "nothing to take":
            return DRAW_OPEN not in view.moves
        case "draw stock", "open card makes no meld":
            return not any(is_meld(card, *pair) for pair in combinations(view.hand, 2))
        case "drop", "hopeless":
            return bool(lacking(view.hand, view))
        case "draw open", "completes":
            return is_one_over_complete((*view.hand, card), view)
        case "draw open", "joker":
            return card == JOKER or card.rank == view.wild
        case "draw open", "makes a meld":
            return held and is_meld(card, *reason.cards)
        case "draw open", "has partners":
            return held and all(is_meld(card, other, JOKER, wild=None) for other in reason.cards)
    return reason.code == "best odds"


def test_a_thousand_hands_of_ramee_say_only_what_is_so():
    game, screens, seen = GAMES["ramee"], WORDS["ramee"], Counter()
    tables = [("ramee", 2), ("points", 2), ("ramee", 3), ("ramee", 4), ("points", 6), ("ramee", 8)]
    tables += [("pool101", 2), ("pool201", 4), ("deals", 3)]
    assert {preset for preset, _ in tables} == set(game.presets) - {"twentyone"}  # see test_twentyone.py
    for view, random in islice(movers_views("ramee", tables), HANDS):
        layout = hand_layout(game.name, view, NAMES, Choosing(since=len(view.history)))
        melds, strays = check_ramee_hand(view, plain(layout.text))

        best = green(layout)
        normal = choose(game, view, "normal", b"")
        assert best == normal or (normal == DROP and best.verb in DRAWS)  # a drop asks first
        thrown = [offer.move.card for offer in offers(layout) if offer.move.card]
        assert thrown == sorted(thrown, key=view.hand.index)
        if best.verb == "discard" and lacking(view.hand, view) != "a run with no joker":
            assert lacking(without(view.hand, [best.card]), view) != "a run with no joker"

        others = [move for move in view.moves if move.verb != "declare" and best.verb != "declare"]
        for move in {best, normal, random.choice(others or [best])}:
            reason = ramee_assist.why(view, move)
            assert is_true_in_ramee(reason, view, move, melds, strays), (view, move, reason)
            assert screens.why(view, move)
            seen[reason.code] += 1
    assert len(seen) >= 11, seen  # every reason but that for a discarded joker


# Thirteen


def every_play(cards, rules):
    """Each shape, in the highest suits only, which is enough to count plays and to beat one."""
    by_rank = {}
    for card in sorted(cards, key=strength):
        by_rank.setdefault(card.rank, []).append(card)
    groups = list(by_rank.values())
    for (low, high), each in product(combinations(range(len(groups) + 1), 2), (1, 2, 3, 4)):
        play = [card for group in groups[low:high] for card in group[-each:]]
        if len(play) == each * (high - low) and classify(play, rules):
            yield play


@cache
def fewest(cards, rules):
    if not cards:
        return 0
    plays = [play for play in every_play(cards, rules) if play[0].rank == cards[0].rank]
    return 1 + min(fewest(without(cards, play), rules) for play in plays)


def is_true_in_thirteen(reason, view, move):
    rules, rest = view.rules, without(view.hand, move.cards)
    answers = [play for play in every_play(view.hand, rules) if beats(play, view.to_beat, rules)]
    if view.seat in view.passed:
        answers = [play for play in answers if len(play) >= 8]
    played = [card for _, made in view.history for card in made.cards]
    unseen = without(PACK * (1 if len(view.counts) <= 4 else 2), [*view.hand, *played])
    match "play" if move.cards else "pass", reason.code:
        case "pass", "nothing beats it":
            return not answers
        case "pass", "keeps combinations":
            now = fewest(view.hand, rules)
            return answers and all(fewest(without(view.hand, play), rules) >= now for play in answers)
        case "pass", "saves cards":
            return beats(reason.cards, view.to_beat, rules) and not Counter(reason.cards) - Counter(view.hand)
        case "pass", "risks a chop":
            bombs = [play for play in every_play(unseen, rules) if classify(play, rules).is_bomb]
            is_held = not Counter(reason.cards) - Counter(view.hand)
            return is_held and any(beats(bomb, reason.cards, rules) for bomb in bombs)
        case "play", "chops":
            game = GAMES["thirteen"]
            chop = game.apply(game.imagine(view, Random(0)), view.seat, move).chops[-1]
            return (chop.at, chop.debt) == (len(view.history), reason.points)
        case "play", "sheds leftovers":
            return reason.points == sum(
                {"2S": 1, "2C": 1, "2D": 2, "2H": 2}[str(card)] for card in move.cards
            )
        case "play", "avoids freezing":
            return len(view.hand) == 13
        case "play", "goes out":
            return not rest
        case "play", "unbeatable":
            return not any(beats(play, move.cards, rules) for play in every_play(unseen, rules))
        case "play", "plays from out":
            return reason.count == fewest(rest, rules) < fewest(view.hand, rules)
        case "play", "rival is close":
            return reason.count in (
                held for seat, held in enumerate(view.counts) if held and seat != view.seat
            )
    return reason.code == "best odds"


def test_a_thousand_hands_of_thirteen_say_only_what_is_so():
    game, screens, seen = GAMES["thirteen"], WORDS["thirteen"], Counter()
    tables = [
        ("classic", 2),
        ("party", 4),
        ("southern", 4),
        ("classic", 8),
        ("southern", 3),
        ("tienlen", 4),
        ("demla", 4),
    ]
    assert {preset for preset, _ in tables} == set(game.presets)
    for view, random in islice(movers_views("thirteen", tables), HANDS):
        layout = hand_layout(game.name, view, NAMES, Choosing())
        assert green(layout) == choose(game, view, "normal", b"")
        plays = [offer.move for offer in offers(layout) if offer.move != PASS]
        order = [(len(play.cards), strength(play.cards[-1])) for play in plays]
        assert order == sorted(order)
        seen["easy's is offered"] += choose(game, view, "easy", b"") in (*plays, PASS)
        cannot_beat = is_true_in_thirteen(Reason("nothing beats it"), view, PASS)
        assert ("Nothing in your hand beats it" in layout.text) == (bool(view.to_beat) and cannot_beat)

        for move in {green(layout), random.choice(view.moves)}:
            reason = thirteen_assist.why(view, move)
            assert is_true_in_thirteen(reason, view, move), (view, move, reason)
            assert screens.why(view, move)
            seen[reason.code] += 1
    assert seen.pop("easy's is offered") >= 0.99 * HANDS
    assert len(seen) >= 11, seen
