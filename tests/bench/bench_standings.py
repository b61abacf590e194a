"""What a deal's last tap costs in a group of 5,000 members, beside a group of 4; and rating a crowd."""

import math
import time
from statistics import median

from bot.app.standings import MU, SIGMA, Career, Member, Tally
from bot.features.standings.rating import rate
from tests.bench.figures import Figure
from tests.room import open_room
from tests.wiretap import item_size, tapping

MATCHES = 9


def last_taps(others):
    """The median CPU time and write units of the tap that ends a match. Both groups get the same deals."""
    with open_room() as room, tapping(room) as invocations:
        standings, seconds, units = room.app.standings(room.home), [], []
        for person in range(10_000, 10_000 + others):
            games = {"thirteen": Career(Tally(played=3), Tally(played=1))}
            standings.member(person).create(Member(person, person, f"Member {person}", games))
        room.start()
        for _ in range(MATCHES):
            while room.stored().mover:
                room.wait(3)
                began = time.process_time()
                room.mover.play()
            seconds.append(time.process_time() - began)
            puts = [call.params["Item"] for call in invocations[-1].calls if call.name == "PutItem"]
            units.append(sum(math.ceil(item_size(item) / 1024) for item in puts))
            room.players[0].tap("Rematch")
        return median(seconds), median(units)


def seconds_to_rate(players):
    """Nearly all of them share a place, as visitors who have each dropped one hand do."""
    places, began = [min(place, 3) for place in range(1, players + 1)], time.process_time()
    for _ in range(20):
        rate([(MU, SIGMA)] * players, places)
    return (time.process_time() - began) / 20


def run():
    (few_seconds, few_units), (seconds, units) = last_taps(0), last_taps(4996)
    yield Figure(
        "CPU time, 5,000 members to 4", seconds / few_seconds, at_most=1.5, note=f"{1000 * seconds:.0f} ms"
    )
    yield Figure("write units, 5,000 members to 4", units / few_units, at_most=1.5, note=f"{units} units")
    crowd = seconds_to_rate(1000)
    yield Figure("rating 1,000 players, to such a tap", crowd / few_seconds, note=f"{1000 * crowd:.1f} ms")
