import pytest

from tests.pages import WITH_PAGE
from tests.room import open_room


@pytest.fixture
def room():
    with open_room(env=WITH_PAGE) as room:
        yield room
