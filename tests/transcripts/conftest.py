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
