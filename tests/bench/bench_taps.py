"""What a deal of Thirteen costs four people who play as `hard` does, over 50 seeded deals."""

from functools import partial
from statistics import mean

from tests.bench.figures import Figure, on_all_cores
from tests.room import open_room

DEALS = 50
SENDS_AND_EDITS = ("sendMessage", "editMessageText", "editEphemeralMessageText", "sendPhoto")


def one_deal(seed, think=3, late_edit_after=None):
    with open_room(seed=seed) as room:
        room.telegram.late_edit_after = late_edit_after
        host = room.open_lobby()
        host.tap("Deal")
        taps = []
        while room.stored().mover:
            room.wait(think)
            mover = room.mover
            before = mover.taps
            table = room.stored()
            mover.play(table.deal.choice(table.view(table.mover), "hard"))
            taps.append(mover.taps - before)
        room.wait(3600)
        calls = [call for call in room.telegram.calls if call.method in SENDS_AND_EDITS]
        posts = [
            call
            for call in calls
            if call.method in ("sendMessage", "sendPhoto")
            and call.status == 200
            and "ephemeral_message_parameters" not in call.params
            and "tg://user" not in call.params.get("text", "")
        ]
        return taps, len(calls), len(posts)


def measure(**how):
    taps, calls, posts = zip(*on_all_cores(partial(one_deal, **how), range(DEALS)), strict=True)
    taps = [count for deal in taps for count in deal]
    return taps, sum(calls) / len(taps), max(posts)


def run():
    taps, calls, posts = measure()
    yield Figure("moves that take one tap", taps.count(1) / len(taps), ".1%", at_least=0.9)
    yield Figure("taps a move", mean(taps), at_most=1.3, note=f"{len(taps)} moves")
    yield Figure("most public messages in a deal", posts, "d", at_most=3)
    yield Figure("sends and edits a move, lobby and result counted, at 3 s a move", calls, at_most=3)
    yield Figure("  at 10 s a move, when the table shows every move", measure(think=10)[1], at_most=3)
    taps, calls, *_ = measure(late_edit_after=1)
    yield Figure("taps a move, when every late edit of a hand is refused", mean(taps))
    yield Figure("sends and edits a move, likewise", calls)
