import pytest

from tests.room import open_room


@pytest.fixture
def room():
    with open_room() as room:
        yield room


@pytest.fixture
def game(room):
    """Four people, just dealt."""
    return room.start()


@pytest.fixture
def an(room):
    """One person, in their private chat with the bot."""
    return room.alone()
