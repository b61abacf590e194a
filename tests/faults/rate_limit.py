"""Four people who each move 3 s after seeing their turn, under the group's limit of 20 calls a minute."""

from typing import NamedTuple

from tests.room import open_room

THINK = 3


class Played(NamedTuple):
    moves: int
    seconds: float
    timed_out: int
    refused: int


def play_under_limit(command, seed, ephemerals_count, in_lobby=THINK, think=THINK, rests=()):
    """`rests` are the moves, by number, before which the mover takes 8 s."""
    with open_room(seed=seed) as room:
        room.telegram.group_limit, room.telegram.ephemerals_count = 20, ephemerals_count
        host, *guests = room.players
        host.say(command)
        for player, label in [*((guest, "Join") for guest in guests), (host, "Deal")]:
            room.wait(in_lobby)
            player.tap(label)
        began, moves, timed_out = room.now, 0, 0
        while room.stored().mover:
            mover = room.mover
            move = mover.easy_move()
            if mover.next_button(move):
                room.wait(8 if moves in rests else think)
                moves += 1
                _tap_through(room, mover, move)
            elif not mover.hand and "tap My hand" in room.table.text:
                room.wait(THINK)
                mover.tap("My hand")
            else:
                room.wait(0.5)
            timed_out = max(timed_out, *(seat.missed for seat in room.stored().seats))
        refused = sum(call.status == 429 for call in room.telegram.calls)
        return Played(moves, room.now - began, timed_out, refused)


def _tap_through(room, mover, move):
    version = room.stored().version
    while room.stored().version == version:
        if button := mover.next_button(move):
            mover.tap(button, mover.hand)
        else:
            room.wait(0.5)
