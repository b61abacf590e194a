import pytest

from infra.deploy.errors import DeployError
from infra.deploy.options import choose


def test_what_is_given_replaces_what_was_remembered():
    before = {"ALLOWED_CHATS": "1", "PRIVATE_HANDS": "1", "MAX_CONCURRENCY": "5", "ALERT_EMAIL": "a@b.vn"}
    given = {
        "ALLOWED_CHATS": "7; −100 7",
        "PRIVATE_HANDS": "0",
        "MAX_CONCURRENCY": "None",
        "ALERT_EMAIL": " ",
    }
    assert choose(before, given) == {"ALLOWED_CHATS": "-100,7", "ALERT_EMAIL": "a@b.vn"}


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("ALLOWED_CHATS", "@friends", "takes chat ids"),
        ("ALLOWED_CHATS", ",", "names no chat"),
        pytest.param("ALLOWED_CHATS", " ".join(map(str, range(1000))), "is too long", id="many chats"),
        ("PRIVATE_HANDS", "maybe", "takes 1 or 0"),
        ("MAX_CONCURRENCY", "0", "takes a whole number from 5"),
        ("MAX_CONCURRENCY", "lots", "takes a whole number from 5"),
        ("ALERT_EMAIL", "a@b.vn, c@d.vn", "takes one e-mail address"),
        ("MONTHLY_BUDGET", "$5", "takes US dollars"),
        ("MONTHLY_BUDGET", "0.00", "takes US dollars"),
        ("MONTHLY_BUDGET", "5", "needs an ALERT_EMAIL"),
    ],
)
def test_a_bad_value_is_named(name, text, complaint):
    with pytest.raises(DeployError, match=f"{name} {complaint}"):
        choose({}, {name: text})


def test_no_monthly_limit_is_remembered_since_it_is_not_the_default():
    assert choose({}, {}) == {}
    lifted = choose({"MONTHLY_DEALS": "5"}, {"MONTHLY_DEALS": "None"})
    assert lifted == choose(lifted, {}) == {"MONTHLY_DEALS": "none"}
    assert choose(lifted, {"MONTHLY_DEALS": "20,000"}) == {"MONTHLY_DEALS": "20000"}
    with pytest.raises(DeployError, match="MONTHLY_DEALS takes a whole number"):
        choose({}, {"MONTHLY_DEALS": "10.000"})
