"""What must hold over any whole match, of any game."""

import logging

from tests.botapi import check_call
from tests.room import SECRET, labels
from tests.secrecy import Watchman, cards_in


def play_watched(room, caplog, *lobby, **choices):
    """Play from the command to the result. Gives the result's message."""
    caplog.set_level(logging.DEBUG)
    watchman = Watchman(room)
    room.after_each.append(watchman)
    room.start(*lobby, **choices)
    seed = room.stored().deal.seed
    room.play_match()

    assert room.stored().sheets[-1].deals
    assert "Rematch" in labels(room.table)
    assert not any(player.hand for player in room.players)
    assert all(tap.answer for tap in room.telegram.taps.values())
    assert room.refused_calls() == []
    for call in room.telegram.calls:
        check_call(call.method, call.params)
    log = "\n".join(record.getMessage() for record in caplog.records if not record.name.startswith("moto"))
    assert not cards_in(log)
    assert not any(secret in log for secret in (seed, SECRET, room.telegram.token))
    return room.table
