import pytest

from infra.deploy import commands, package
from infra.deploy.data_table import TABLE
from infra.deploy.osls import Osls
from infra.deploy.stack import Stack
from infra.telegram.updates import ALLOWED_UPDATES
from tests.aws import client
from tests.infra.deploy.owner import (
    function_settings,
    is_serving,
    offers_the_page,
    parameters,
    stacks,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("osls")]


def refuse(bot, method, description="Bad Request: not today", status=400):
    reply = {"ok": False, "error_code": status, "description": description}
    bot.fault = lambda called, params: reply if called == method else None


def nothing_changed(bot):
    return not stacks() and not parameters() and all(call.method.startswith("get") for call in bot.calls)


class TestTheFirstDeploy:
    def test_it_sets_the_bot_up(self, owner, bot):
        output = owner.does("deploy", TELEGRAM_BOT_TOKEN=bot.token, MAX_CONCURRENCY="5")
        assert is_serving(bot)
        assert bot.allowed_updates == list(ALLOWED_UPDATES)
        assert bot.commands and bot.descriptions
        assert [call.params["max_connections"] for call in bot.calls if call.method == "setWebhook"] == [5]
        assert "Anyone can play" in output

    def test_it_offers_the_page_at_its_own_address_whatever_the_shell_says(self, owner, bot, osls):
        output = owner.does("deploy", TELEGRAM_BOT_TOKEN=bot.token, APP_URL="https://tunnel.invalid")
        assert offers_the_page(bot)
        assert osls.runs == 2
        assert f"give @BotFather {function_settings()['APP_URL']}/app/" in output

    def test_it_can_be_finished_after_its_second_update_fails(self, owner, bot, osls, monkeypatch):
        with monkeypatch.context() as patch:
            patch.setattr(Osls, "run", lambda self, *args, **more: not osls.runs and osls(*args, **more))
            assert "could not deploy" in owner.fails("deploy", TELEGRAM_BOT_TOKEN=bot.token)
        assert not bot.menu_buttons
        owner.does("deploy")
        assert is_serving(bot) and offers_the_page(bot)

    @pytest.mark.usefixtures("at_terminal")
    def test_it_asks_for_the_token_without_showing_it(self, owner, bot):
        assert "BotFather" in owner.does("deploy", typing=f"{bot.token}\n")
        assert is_serving(bot)

    @pytest.mark.parametrize(
        ("token", "complaint"),
        [("", "Set TELEGRAM_BOT_TOKEN"), ("my hush", "not a bot token"), ("1:hush", "refused the token")],
    )
    def test_a_bad_token_changes_nothing(self, owner, bot, token, complaint):
        output = owner.fails("deploy", TELEGRAM_BOT_TOKEN=token)
        assert complaint in output and "BotFather" in output and "hush" not in output
        assert nothing_changed(bot)

    def test_telegram_being_down_changes_nothing(self, owner, bot):
        refuse(bot, "getMe", "Bad Gateway", 502)
        assert "Cannot reach Telegram at 127.0.0.1" in owner.fails("deploy", TELEGRAM_BOT_TOKEN=bot.token)
        assert nothing_changed(bot)

    def test_a_bad_option_changes_nothing(self, owner, bot):
        assert "'friends'" in owner.fails("deploy", TELEGRAM_BOT_TOKEN=bot.token, ALLOWED_CHATS="friends")
        assert nothing_changed(bot)

    def test_another_deployments_webhook_is_taken_only_on_request(self, owner, bot):
        bot.webhook_url = f"https://example.com/{bot.token}"
        assert "at example.com" in owner.fails("deploy", TELEGRAM_BOT_TOKEN=bot.token)
        assert nothing_changed(bot)
        owner.does("deploy", "--take-over", TELEGRAM_BOT_TOKEN=bot.token)
        assert is_serving(bot)

    def test_after_a_failure_the_token_and_the_options_need_not_be_given_again(self, owner, bot, osls):
        osls.works = False
        output = owner.fails("deploy", TELEGRAM_BOT_TOKEN=bot.token, ALLOWED_CHATS="7", MAX_CONCURRENCY="9")
        assert "MAX_CONCURRENCY=none" in output
        assert not bot.webhook_url
        osls.works = True
        owner.does("deploy", MAX_CONCURRENCY="none")
        assert is_serving(bot)
        assert function_settings()["ALLOWED_CHATS"] == "7"


@pytest.mark.usefixtures("live")
class TestUpgrading:
    def test_a_deployment_without_the_page_gets_it_in_one_update(self, owner, bot, osls):
        released = {name: value for name, value in function_settings().items() if name != "APP_URL"}
        osls("deploy", variables=released)
        assert "APP_URL" not in function_settings()
        bot.menu_buttons.clear()
        osls.runs = 0
        owner.does("deploy")
        assert is_serving(bot) and offers_the_page(bot)
        assert osls.runs == 1

    def test_the_chat_list_is_dropped_only_by_name(self, owner):
        owner.does("deploy", ALLOWED_CHATS="")
        assert function_settings()["ALLOWED_CHATS"] == "-100"
        owner.does("deploy", ALLOWED_CHATS="none")
        assert "ALLOWED_CHATS" not in function_settings()

    def test_the_bot_goes_on_whichever_step_fails(self, owner, bot, osls, monkeypatch):
        refuse(bot, "setWebhook")
        assert "would not set the webhook: Not today" in owner.fails("deploy")
        assert is_serving(bot)

        osls.works = False
        assert "@ThirteenBot goes on as before" in owner.fails("deploy")
        assert is_serving(bot)

        def build(root):
            raise package.PackageError("No zip.")

        monkeypatch.setattr(package, "build", build)
        assert "No zip." in owner.fails("deploy")
        assert is_serving(bot)

    def test_another_bots_token_in_the_shell_is_refused(self, owner, bot, other_bot):
        assert "serves @ThirteenBot" in owner.fails("deploy", TELEGRAM_BOT_TOKEN=other_bot.token)
        assert is_serving(bot)
        assert not other_bot.webhook_url

    @pytest.mark.parametrize(
        ("status", "advice"),
        [("UPDATE_IN_PROGRESS", "few minutes"), ("ROLLBACK_COMPLETE", "thirteen remove")],
    )
    def test_a_stack_that_cannot_be_updated(self, owner, monkeypatch, status, advice):
        monkeypatch.setattr(commands, "find_stack", lambda account: Stack(status))
        assert advice in owner.fails("deploy")

    def test_a_table_that_was_deleted_by_hand(self, owner):
        client("dynamodb").delete_table(TableName=TABLE)
        assert "was deleted" in owner.fails("deploy")


@pytest.mark.usefixtures("live", "at_terminal")
class TestChangingTheToken:
    @pytest.mark.parametrize("command", ["token", "deploy"])
    def test_a_revoked_one_is_replaced_in_warm_functions_too(self, owner, bot, command):
        before, secret = function_settings()["SECRETS_PARAMETER"], bot.webhook_secret
        bot.token += "-renewed"
        owner.does(command, typing=f"{bot.token}\n")
        assert is_serving(bot)
        assert bot.webhook_secret == secret
        # Lambda replaces every instance of a function whose settings change.
        assert function_settings()["SECRETS_PARAMETER"] != before
        assert before not in parameters()

    def test_another_bot_takes_over_once_that_is_confirmed(self, owner, bot, other_bot):
        secret = bot.webhook_secret
        assert "@ThirteenBot will stop" in owner.fails("token", typing=f"{other_bot.token}\nn\n")
        assert is_serving(bot)
        owner.does("token", typing=f"{other_bot.token}\ny\n")
        assert is_serving(other_bot)
        assert other_bot.commands
        assert other_bot.webhook_secret != secret
        assert offers_the_page(other_bot)
        assert not bot.webhook_url and not bot.menu_buttons

    def test_a_change_of_bots_that_fails_leaves_the_old_one(self, owner, bot, other_bot, osls):
        refuse(other_bot, "setWebhook")
        owner.fails("token", "--yes", TELEGRAM_BOT_TOKEN=other_bot.token)
        assert is_serving(bot)

        other_bot.fault, osls.works = None, False
        owner.fails("token", "--yes", TELEGRAM_BOT_TOKEN=other_bot.token)
        assert is_serving(bot)

        osls.works = True
        owner.does("deploy")
        assert is_serving(bot)
        assert parameters() == ["/thirteen/prod/options", function_settings()["SECRETS_PARAMETER"]]
