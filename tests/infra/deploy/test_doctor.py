import time
from dataclasses import replace
from unittest import mock

import httpx
import pytest
from botocore.exceptions import ClientError

from bot.app.usage import Usage
from infra.deploy import commands, socket_probe
from infra.deploy.data_table import TABLE, DataTable
from infra.deploy.stack import CLOCK, WEBHOOK, Stack, find_stack
from infra.storage.dynamo import DynamoStore
from tests.aws import client
from tests.host import thirteen
from tests.infra.deploy.owner import change_settings, function_settings

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("live")]


def report(bot, method, **fields):
    """Has Telegram add these to its answer."""

    def fault(called, params):
        if called != method:
            return None
        return {"ok": True, "result": bot.perform(method, params)[1]["result"] | fields}

    bot.fault = fault


@pytest.fixture
def finds(owner):
    def finds(text, remedy, verdict="TROUBLE"):
        """That this is the only finding other than ok."""
        result = owner.run("doctor")
        finding, advice = (line for line in result.output.splitlines()[1:] if not line.startswith("ok "))
        assert finding.startswith(verdict) and text in finding
        assert remedy in advice
        assert result.exit_code == (verdict == "TROUBLE")

    return finds


def test_a_sound_deployment_is_only_read(owner, bot):
    bot.calls.clear()
    assert {line.split()[0] for line in owner.does("doctor").splitlines()[1:]} == {"ok"}
    assert {call.method for call in bot.calls} == {"getMe", "getWebhookInfo", "getChatMenuButton"}


def test_the_stack(finds, monkeypatch):
    sound = find_stack(commands.sign_in())
    for stack, *expected in (
        (Stack("UPDATE_ROLLBACK_COMPLETE"), "first deploy did not finish", "make deploy"),
        (Stack("DELETE_FAILED"), "cannot be updated", "thirteen remove"),
        (replace(sound, status="UPDATE_ROLLBACK_COMPLETE"), "last deploy failed", "make deploy", "note"),
    ):
        monkeypatch.setattr(commands, "require_stack", lambda account, stack=stack: stack)
        finds(*expected)


def test_the_monthly_limit(finds):
    shard = Usage(DynamoStore(TABLE, client("dynamodb")), time.time()).shard_of(7)
    try:
        shard.update(lambda count: count.deals.update(ramee=8000))
        finds("8,000 of this month's 10,000 deals", "thirteen usage", "note")
        shard.update(lambda count: count.deals.update(house=2000))
        finds("They can start no match", "MONTHLY_DEALS")
    finally:
        shard.update(lambda count: count.deals.clear())


def test_the_hosts_commands_find_the_deployed_store(owner, tmp_path):
    assert f"the table {TABLE}" in thirteen("trust", -7)
    assert "Trusted: -7" in thirteen("usage")
    thirteen("backup", tmp_path / "backup")
    assert "Clocks set going" in thirteen("restore", tmp_path / "backup", "--yes")


def test_a_function_without_its_url(owner):
    client("lambda").delete_function_url_config(FunctionName=WEBHOOK)
    assert "has no URL" in owner.fails("doctor")


def test_the_token(finds, bot):
    report(bot, "getMe", username="RenamedBot")
    finds("is @RenamedBot, but was deployed as @ThirteenBot", "make deploy")
    bot.fault = lambda method, params: {"ok": False, "error_code": 502, "description": "Bad Gateway"}
    finds("could not be checked", "Cannot reach Telegram")
    bot.token += "-renewed"
    finds("refuses the stored token", "thirteen token")
    client("ssm").delete_parameter(Name=function_settings()["SECRETS_PARAMETER"])
    finds("holds no token", "thirteen token")


def test_the_group_settings(finds, bot):
    report(bot, "getMe", can_join_groups=False)
    finds("cannot be added to groups", "/setjoingroups")
    bot.fault, bot.privacy = None, False
    finds("Privacy mode is off", "/setprivacy", "note")


def test_the_webhooks_address_and_updates(finds, bot):
    bot.allowed_updates = ["message", "chat_member"]
    finds("callback_query, my_chat_member", "make deploy")
    bot.allowed_updates = []
    finds("updates: chat_member", "make deploy")
    bot.webhook_url = f"https://example.com/{bot.token}"
    finds("elsewhere, to example.com", "--take-over")
    bot.webhook_url = ""
    finds("no webhook", "make deploy")


def test_the_webhooks_last_error_and_backlog(finds, bot):
    def failed(status, ago=0, **more):
        message = f"Wrong response from the webhook: {status}"
        report(
            bot, "getWebhookInfo", last_error_date=int(time.time()) - ago, last_error_message=message, **more
        )

    for status, remedy in (
        ("401 Unauthorized", "wrong webhook secret"),
        ("403 Forbidden", "no longer public"),
        ("429 Too Many Requests", "MAX_CONCURRENCY"),
        ("503 Service Unavailable", "thirteen logs"),
    ):
        failed(status)
        finds(status, remedy)
    failed("502 Bad Gateway", ago=3600)
    finds("502", "nothing to do", "note")
    failed("502 Bad Gateway", ago=3600, pending_update_count=1)
    finds("502", "thirteen logs")
    report(bot, "getWebhookInfo", pending_update_count=25)
    finds("25 updates are waiting", "thirteen logs")


def test_the_table_page(finds, function_url, monkeypatch):
    function_url.statuses["/api/table/doctor"] = 200
    finds("gives HTTP 200, not 401", "make deploy")
    for status, remedy in (404, "make deploy"), (403, "no longer public"), (429, "throttling"), (502, "logs"):
        function_url.statuses["/app/"] = status
        finds(f"does not load: HTTP {status}", remedy)

    def garbled(url, timeout):
        return httpx.Response(200, headers={"content-encoding": "gzip"}, content=b"H4sIAAAA")

    monkeypatch.setattr(httpx, "get", garbled)
    finds("gzip arrives broken", "alters the reply")

    def unreachable(url, timeout):
        raise httpx.ConnectError("no route")

    monkeypatch.setattr(httpx, "get", unreachable)
    finds("cannot reach the table page", "/app/ in a browser", "note")


def test_the_socket(finds, monkeypatch):
    probe = mock.Mock(side_effect=[False, ConnectionError("no route")])
    monkeypatch.setattr(socket_probe, "turns_a_stranger_away", probe)
    finds("socket does not answer", "thirteen logs")
    finds("cannot reach the table page's socket", "Check the connection", "note")
    change_settings(SOCKET_URL=None)
    finds("has no socket", "make deploy", "note")


def test_app_url(finds):
    change_settings(APP_URL="https://cards.invalid")
    finds("APP_URL leads elsewhere, to cards.invalid", "make deploy")
    change_settings(APP_URL=None)
    finds("APP_URL is not set", "make deploy", "note")


def test_the_menu_button_and_the_main_mini_app(finds, owner, bot):
    address = bot.menu_buttons[None]["web_app"]["url"]
    assert f"give @BotFather {address}" in owner.does("doctor")
    bot.main_web_app = address
    assert f"Main Mini App must be {address}" in owner.does("doctor")
    bot.menu_buttons[None]["web_app"]["url"] = "https://tunnel.invalid/app/"
    finds("menu button leads elsewhere, to tunnel.invalid", "make deploy")
    bot.menu_buttons.clear()
    finds("menu button does not open", "make deploy", "note")


def test_the_table_and_that_deploying_mends_it(finds, owner):
    dynamo = client("dynamodb")
    dynamo.update_time_to_live(
        TableName=TABLE, TimeToLiveSpecification={"AttributeName": "expires", "Enabled": False}
    )
    finds("expiry is off", "make deploy")
    owner.does("deploy")
    dynamo.update_continuous_backups(
        TableName=TABLE, PointInTimeRecoverySpecification={"PointInTimeRecoveryEnabled": False}
    )
    finds("recovery is off", "make deploy")
    dynamo.delete_table(TableName=TABLE)
    finds("is gone", "backup")


def test_a_check_that_aws_refuses_does_not_stop_the_others(finds, owner, monkeypatch):
    def refused(self):
        raise ClientError({"Error": {"Code": "AccessDeniedException"}}, "DescribeTimeToLive")

    monkeypatch.setattr(DataTable, "has_expiry", refused)
    finds("AccessDeniedException", "permissions")
    assert "queue triggers the clock" in owner.fails("doctor")


def test_the_queues_trigger(finds):
    (trigger,) = client("lambda").list_event_source_mappings()["EventSourceMappings"]
    client("lambda").update_event_source_mapping(UUID=trigger["UUID"], FunctionName=CLOCK, Enabled=False)
    finds("trigger is disabled", f"--uuid {trigger['UUID']} --enabled")
    client("lambda").delete_event_source_mapping(UUID=trigger["UUID"])
    finds("no trigger", "thirteen remove")


def test_the_dead_letters(finds):
    sqs = client("sqs")
    dead, queue = sqs.get_queue_url(QueueName="dead")["QueueUrl"], function_settings()["CLOCK_QUEUE_URL"]
    sqs.send_message(QueueUrl=dead, MessageBody="alarm")
    finds("holds 1 of", "--source-arn arn:aws:sqs:us-east-1:123456789012:dead")
    sqs.set_queue_attributes(QueueUrl=queue, Attributes={"RedrivePolicy": ""})
    finds("no dead-letter queue", "thirteen remove")
    sqs.delete_queue(QueueUrl=queue)
    finds("is gone", "thirteen remove")
