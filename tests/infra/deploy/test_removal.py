import pytest

from infra.deploy.data_table import TABLE
from tests.aws import client
from tests.infra.deploy.owner import is_serving, parameters, stacks

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("live")]


def test_it_asks_first(owner, bot):
    assert "keep the stored games?" in owner.fails("remove", typing="\n")
    assert "delete every stored game" in owner.fails("remove", "--delete-data", typing="")
    assert is_serving(bot)


def test_the_kept_data_can_be_deleted_later(owner):
    owner.does("remove", "--yes")
    assert client("dynamodb").list_tables()["TableNames"] == [TABLE]
    assert parameters() == ["/thirteen/prod/options"]
    assert "not deployed in AWS account 123456789012, us-east-1" in owner.fails("remove", "--yes")
    owner.does("remove", "--yes", "--delete-data")
    assert (client("dynamodb").list_tables()["TableNames"], parameters()) == ([], [])


def test_a_webhook_and_a_menu_button_that_have_moved_on_are_left_alone(owner, bot):
    bot.menu_buttons[None]["web_app"]["url"] = "https://example.com/app/"
    bot.webhook_url = "https://example.com/"
    owner.does("remove", "--yes")
    assert bot.webhook_url == "https://example.com/"
    assert bot.menu_buttons


def test_the_menu_button_is_reset(owner, bot):
    owner.does("remove", "--yes")
    assert not bot.menu_buttons


def test_a_revoked_token_does_not_stop_it(owner, bot):
    bot.token += "-renewed"
    assert "webhook is still set" in owner.does("remove", "--yes")
    assert not stacks()


def test_a_failure_deletes_no_data(owner, osls):
    osls.works = False
    assert "Run this again" in owner.fails("remove", "--yes", "--delete-data")
    assert client("dynamodb").list_tables()["TableNames"] == [TABLE]
    assert len(parameters()) == 2
