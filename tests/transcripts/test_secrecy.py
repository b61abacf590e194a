"""The watchman that follows every whole match notices a leak in a lobby or a result."""

from unittest import mock

import pytest
from msgspec.structs import replace

from bot.chat.delivery import outbox
from bot.games.cards import face
from engine.cards import PACK
from tests.room import open_room
from tests.secrecy import Watchman, may_be_named


def a_hidden_card(table):
    known = may_be_named(table.view(None)) if table.deal else set()
    return next(face(card) for card in PACK if str(card) not in known)


def the_next_seed(table):
    return table.next_deal.seed


@pytest.mark.parametrize("secret", [a_hidden_card, the_next_seed])
@pytest.mark.parametrize("screen", ["lobby_screen", "announcement_screen"])
def test_a_leak_is_noticed(screen, secret):
    draw = getattr(outbox, screen)

    def leaky(chat, *rest, **named):
        honest = draw(chat, *rest, **named)
        return replace(honest, text=f"{honest.text} {secret(chat.table)}")

    with open_room(2) as room, mock.patch.object(outbox, screen, leaky):
        room.after_each.append(Watchman(room))
        with pytest.raises(AssertionError, match=r"Shuffle seal"):
            room.start(choices=["Match: one deal"]).play_deal()
