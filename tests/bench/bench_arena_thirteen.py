"""Thirteen's computer players against greedy ones and each other, and what they cost."""

import tracemalloc
from functools import partial
from random import Random
from statistics import median
from time import process_time

from engine import GAMES
from engine.cards import PACK, Rank
from engine.thirteen import PASS, Move, strength
from tests.bench.arena import DEALS, UNSEEN, contest, standard_rows, wilson
from tests.bench.duplicate import gain, lead, played
from tests.bench.figures import Figure, from_cold, on_all_cores

thirteen = GAMES["thirteen"]
TABLES = [(preset, seats) for preset, rules in thirteen.presets.items() for seats in rules.seats]
SHUFFLES = {"classic": 50, "party": 50, "southern": 50, "tienlen": 75, "demla": 50}
"""For `expert`'s points at four seats, by preset. Each is played from every seat."""


def greedy(view, random):
    """Leads the longest play that holds its lowest card, follows with the lowest play that beats, and passes
    only when it must. A bomb counts as higher than any play of the table's own shape.
    """

    def from_the_top(move):
        return sorted(map(strength, move.cards), reverse=True)

    plays = sorted((move for move in view.moves if move != PASS), key=from_the_top)
    if view.to_beat:
        in_kind = [move for move in plays if len(move.cards) == len(view.to_beat)]
        return (in_kind or plays or [PASS])[0]
    lowest = min(view.hand, key=strength)
    return max((move for move in plays if lowest in move.cards), key=lambda move: len(move.cards))


def at_random(state, random):
    return random.choice(thirteen.moves(state))


def as_easy(state, random):
    return thirteen.computers["easy"](thirteen.view(state, state.to_move), random)


def turns(rules, seats, seed, player):
    state, random = thirteen.deal(rules, seats, f"bench {seed}".encode()), Random(seed)
    while state.to_move is not None:
        yield state
        state = thirteen.apply(state, state.to_move, player(state, random))


def moves_a_second(player):
    began = process_time()
    moves = sum(1 for seed in range(200) for _ in turns(thirteen.presets["classic"], 4, seed, player))
    return moves / (process_time() - began)


def early_choices(preset, seats):
    """The dearest views: full hands, and a deal that goes on to the last place."""
    rules = thirteen.switched(thirteen.presets[preset], "scoring", "places")
    for seed in range(5):
        views = [thirteen.view(state, state.to_move) for state in turns(rules, seats, seed, as_easy)]
        yield from [view for view in views if len(view.moves) > 1][:6]


def milliseconds_of(level, preset, seats):
    times = []
    for view in early_choices(preset, seats):
        began = process_time()
        thirteen.computers[level](view, Random(0))
        times.append(1000 * (process_time() - began))
    return times


def megabytes_of(level):
    """The peak by table, with every cache of plans filled to its limit first."""
    tracemalloc.start()
    fill_the_plans()
    peaks = {}
    for table in TABLES:
        tracemalloc.reset_peak()
        thirteen.computers[level](next(early_choices(*table)), Random(0))
        peaks[table] = tracemalloc.get_traced_memory()[1] / 1e6
    return peaks


def fill_the_plans():
    # Imported here so that the timed processes start without them, as a Lambda does.
    from engine.thirteen.players.masks import mask_of, tally_of
    from engine.thirteen.players.plans import PLANS_KEPT
    from engine.thirteen.players.tactics import tactics_for

    random = Random(0)
    for rules in thirteen.presets.values():
        plan = tactics_for(rules, 4).plan
        while plan.cache_info().currsize < PLANS_KEPT:
            hand = mask_of(random.sample(PACK if rules.northern else PACK * 2, 13))
            plan(hand if rules.northern else tally_of(hand))


def hand_left(level, foe, number):
    """What the level holds at the end of a deal of `classic`."""
    seat = number % 4
    players = [level if other == seat else foe for other in range(4)]
    *_, end = played("thirteen", "classic", players, f"{UNSEEN} {number // 4}")
    return () if end.instant_win else end.hands[seat]


def twos_kept(level="hard", foe="normal", deals=DEALS // 4):
    losses = [hand for hand in on_all_cores(partial(hand_left, level, foe), range(deals)) if hand]
    kept = sum(hand[-1].rank is Rank.TWO for hand in losses)
    low, high = wilson(kept, len(losses))
    note = f"{low:.1%} to {high:.1%} over {len(losses)} losses"
    return Figure(f"{level} against {foe}, losses with a 2 in hand", kept / len(losses), ".1%", note=note)


def expert_against(foe, target):
    wins, seconds = contest("thirteen", "classic", 4, "expert", foe)
    low, high = wilson(wins, DEALS)
    label = f"expert against {foe if isinstance(foe, str) else foe.__name__}"
    note = f"{low:.1%} to {high:.1%} over {DEALS} deals"
    yield Figure(label, wins / DEALS, ".1%", at_least=target, note=note)
    yield Figure(f"{label}, median CPU ms a choice", 1000 * median(seconds), ".1f")
    yield Figure(f"{label}, worst CPU ms a choice", 1000 * max(seconds), ".1f", at_most=300)


def seeing_every_card(state):
    """`expert`'s verdict, and its look ahead in the real hands instead of guesses."""
    # Imported here so that the timed processes start without them, as a Lambda does.
    from engine.thirteen.players import expert, judge, masks, playout, rivals, tactics

    view = thirteen.view(state, state.to_move)
    seen, weigher = playout.masked(view), judge.Judge(view.rules, 4)
    hand, unseen, turn = seen
    truth = rivals.Guess(list(map(masks.mask_of, state.hands)), 0, [tactics.tactics_for(view.rules, 4)] * 4)
    plays = weigher.choices(hand, turn.table, unseen, hand & -hand if view.needs_lowest_card else 0)

    def merit(verdict):
        # One look ahead is a single line of play, so alone it would find most moves equally lost.
        return verdict.worth + expert.look_ahead(view, seen, weigher, truth, verdict.play)[0] / 2

    play = plays[0]
    if len(plays) > 1:
        play = max(weigher.verdicts(plays, hand, view.counts, unseen, turn, 0), key=merit).play
    return Move(masks.cards_in(play.cards)) if play else PASS


def seer_wins(number):
    seat, random = number % 4, Random(f"{UNSEEN} {number}")
    state = thirteen.deal(thirteen.presets["classic"], 4, f"{UNSEEN} {number // 4}".encode())
    while (mover := state.to_move) is not None:
        view = thirteen.view(state, mover)
        move = seeing_every_card(state) if mover == seat else thirteen.computers["hard"](view, random)
        state = thirteen.apply(state, mover, move)
    return thirteen.places(state)[seat] == 1


def ceiling(deals=DEALS // 5):
    wins = sum(on_all_cores(seer_wins, range(deals)))
    low, high = wilson(wins, deals)
    note = f"{low:.1%} to {high:.1%} over {deals} deals"
    return Figure("a player who sees every card, against hard", wins / deals, ".1%", note=note)


def expert_points(preset):
    seeds = [f"{UNSEEN} {number}" for number in range(SHUFFLES[preset])]
    leads = on_all_cores(partial(lead, "thirteen", preset, 4, "expert", "normal"), seeds)
    return gain(f"{preset}: expert's points a deal on normal", leads, 4)


def costs(level, most_milliseconds):
    for (preset, seats), peak in from_cold(megabytes_of, level).items():
        times = from_cold(milliseconds_of, level, preset, seats)
        table = f"{level}, {preset} for {seats}"
        note = f"median {median(times):.0f}, from a cold start"
        yield Figure(
            f"{table}, worst CPU ms a choice", max(times), ".1f", at_most=most_milliseconds, note=note
        )
        yield Figure(f"{table}, peak MB with full caches", peak, ".1f", at_most=50)


def run():
    yield from standard_rows("thirteen", "classic", 4, greedy, (0.35, 0.45))
    yield twos_kept()
    yield from expert_against(greedy, 0.58)
    yield from expert_against("hard", 0.29)
    yield ceiling()
    yield from map(expert_points, SHUFFLES)
    yield from costs("hard", 400)
    yield from costs("expert", 300)
    yield Figure("moves a second, at random", moves_a_second(at_random), ",.0f")
    yield Figure("moves a second, by easy", moves_a_second(as_easy), ",.0f")
