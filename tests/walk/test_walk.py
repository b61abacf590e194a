"""Whatever people do, they get an answer, lose nothing unasked, and can be forgotten."""

from collections import Counter
from unittest import mock

import pytest

from bot.app.declarations import COMMANDS
from bot.chat.buttons import Verb
from tests.sampling import sample_size
from tests.walk.walk import OPENINGS, walk, walking

pytestmark = pytest.mark.slow

STEPS = 150
MOST_WALKS_MORE = 12


def test_random_walks_over_every_command_and_button():
    """There are more walks for as long as something is untried. What they cannot reach needs an opening."""
    tried, walks = Counter(), sample_size(len(OPENINGS), full=100)
    untried = {*Verb, *map("/{}".format, COMMANDS)}
    for seed in range(walks + MOST_WALKS_MORE):
        if seed < walks or untried:
            walk(seed, STEPS, tried)
            untried -= set(+tried)
    assert not untried


@pytest.mark.parametrize(
    ("broken", "command", "complaint"),
    [
        ("bot.features.play.seats.cost_of_ending", "/end", "a match"),
        ("bot.features.play.seats.leave_question", "/leave", "Zq0x's place"),
        ("bot.app.replies._answer_command", "/top", "no answer"),
    ],
)
def test_a_walk_notices_a_loss_or_a_silence(broken, command, complaint):
    with (
        walking(0) as walker,
        mock.patch(broken, return_value=None),
        pytest.raises(AssertionError, match=complaint),
    ):
        walker.say(walker.people[0], command)


def test_a_seat_that_is_erased_as_its_match_ends_is_no_loss():
    with walking(0) as walker:
        walker.people[1].in_private().forget()
        while walker.room.stored().to_forget:
            walker.play_on()


def test_a_walk_notices_a_name_that_is_left():
    with (
        walking(3) as walker,
        mock.patch("bot.features.privacy.erasing.ERASERS", []),
        pytest.raises(AssertionError, match="is still in"),
    ):
        walker.finish()
