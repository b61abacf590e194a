"""The points a deal that each level gains on the one below, and `hard` on a copy that ignores the scoring."""

from dataclasses import replace
from functools import partial

from engine import GAMES
from engine.ramee.players.dropping import should_drop
from tests.bench.arena import UNSEEN
from tests.bench.duplicate import gain, lead
from tests.bench.figures import on_all_cores

thirteen, ramee = GAMES["thirteen"], GAMES["ramee"]


def blind_thirteen(view, random):
    """`hard`, told nothing of the prices, so that it plays only to go out early."""
    scoring = "places" if view.rules.scoring == "places" else "winner"
    rules = replace(view.rules, southern_scoring=False, scoring=scoring)
    return thirteen.computers["hard"](replace(view, rules=rules), random)


def blind_pool(view, random):
    """`hard`, told that it is playing `points`, where it never drops."""
    return ramee.computers["hard"](replace(view, rules=ramee.presets["points"]), random)


def blind_twentyone(view, random):
    """`hard`, told that nobody may drop, that no card has a value, and that dublees save a loser nothing."""
    nothing = (0, 0, 0)
    rules = replace(view.rules, least_payment=view.rules.cap, value_cards=nothing, marriages=nothing)
    return ramee.computers["hard"](replace(view, rules=rules, drop_cost=None), random)


TABLES = (
    # The game, its presets, the seats, the blind copy, and the shuffles for each of the three duels.
    ("thirteen", ("tienlen",), 4, blind_thirteen, (400, 50, 250)),
    ("thirteen", ("demla",), 4, blind_thirteen, (400, 50, 200)),
    # Three is the fewest at which every one of these allows a drop.
    ("ramee", ("pool101", "pool201", "deals"), 3, blind_pool, (150, 1500, 60)),
    ("ramee", ("twentyone",), 4, blind_twentyone, (150, 150, 150)),
)


def remembering(name, player):
    """The same player, which works out no choice twice within one shuffle."""
    choose, known = GAMES[name].computers[player] if isinstance(player, str) else player, {}

    def move(view, random):
        # The presets that share a shuffle differ to a player only in when to drop.
        key = view.history, name == "ramee" and not view.rules.twenty_one and should_drop(view)
        if key not in known:
            known[key] = choose(view, random)
        return known[key]

    return move


def leads(name, presets, seats, hero, foe, number):
    hero, foe = remembering(name, hero), remembering(name, foe)
    return [lead(name, preset, seats, hero, foe, f"{UNSEEN} {number}") for preset in presets]


def run():
    for name, presets, seats, blind, counts in TABLES:
        duels = ("normal", "easy"), ("hard", "normal"), ("hard", blind)
        for (hero, foe), count in zip(duels, counts, strict=True):
            shuffles = on_all_cores(partial(leads, name, presets, seats, hero, foe), range(count))
            for preset, each in zip(presets, zip(*shuffles, strict=True), strict=True):
                yield gain(f"{preset}: {hero} on {'its blind copy' if foe is blind else foe}", each, seats)
