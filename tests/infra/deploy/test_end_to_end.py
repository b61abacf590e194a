"""The real commands with the real osls, against moto and the local Telegram."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from infra.deploy import package
from infra.deploy.data_table import TABLE
from infra.deploy.errors import DeployError
from infra.deploy.osls import Osls
from infra.deploy.stack import CLOCK, WEBHOOK
from tests.aws import client
from tests.infra.deploy.owner import (
    function_settings,
    has_the_game,
    is_serving,
    offers_the_page,
    parameters,
    stacks,
    store_a_game,
)

ROOT = Path(__file__).parents[3]
EVERY_OPTION = {
    "ALLOWED_CHATS": "-100,7",
    "PRIVATE_HANDS": "1",
    "MAX_CONCURRENCY": "8",
    "ALERT_EMAIL": "an@example.com",
    "MONTHLY_BUDGET": "2.50",
}

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("ignore:Tried to parse AWS")]


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """The real stack, around a zip with next to nothing in it."""
    try:
        if not Osls.at(ROOT).is_installed():
            pytest.skip("osls is not installed: run `npm ci --ignore-scripts`")
    except DeployError as error:
        pytest.skip(str(error))
    root = tmp_path / "clone"
    for name in (
        "serverless.yml",
        "package.json",
        "handler.py",
        "engine/game.py",
        "bot/text.py",
        "infra/aws/clients.py",
    ):
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, root / name)
    (root / "node_modules").symlink_to(ROOT / "node_modules")
    monkeypatch.setattr(package, "bundle", lambda root: {})
    monkeypatch.setattr(package, "dependencies", lambda requirements: {})
    monkeypatch.setattr(package, "find_python", lambda: sys.executable)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SLS_AWS_MONITORING_FREQUENCY", "10")
    monkeypatch.chdir(root)
    return root


def compiled(clone):
    return clone / ".serverless/cloudformation-template-update-stack.json"


def test_the_template_passes_cfn_lint_with_and_without_options(clone, tmp_path):
    package.build(clone)
    templates = {}
    for name, variables in ("plain", {}), ("full", {**EVERY_OPTION, "TABLE_IS_KEPT": "1"}):
        assert Osls.at(clone).run("package", variables=variables)
        templates[name] = Path(shutil.copy(compiled(clone), tmp_path / f"{name}.json"))
    lint = subprocess.run(
        [Path(sys.executable).with_name("cfn-lint"), *templates.values()], capture_output=True, text=True
    )
    assert (lint.returncode, lint.stdout) == (0, "")

    plain, full = (json.loads(path.read_text())["Resources"] for path in templates.values())
    for function in "WebhookLambdaFunction", "ClockLambdaFunction":
        assert "ReservedConcurrentExecutions" not in plain[function]["Properties"]
        assert full[function]["Properties"]["ReservedConcurrentExecutions"] == 8
    assert plain["SdefaultWebsocketsRoute"]["Properties"]["RouteKey"] == "$default"
    assert {name for name in plain if plain[name]["Type"] == "AWS::IAM::Role"} == {"WebhookRole", "ClockRole"}
    assert json.loads(templates["full"].read_text())["Parameters"]["MonthlyBudget"]["Default"] == "2.50"


def test_a_bot_is_deployed_upgraded_taken_down_and_brought_back(clone, owner, bot, capfd, monkeypatch):
    # moto would spend seconds of each deploy on running cfn-lint again.
    monkeypatch.setattr("moto.cloudformation.models.validate_template_cfn_lint", lambda template: [])
    bot.enqueue({"update_id": 1})
    assert "https://t.me/ThirteenBot?startgroup=" in owner.does(
        "deploy", TELEGRAM_BOT_TOKEN=bot.token, **EVERY_OPTION
    )
    assert is_serving(bot) and offers_the_page(bot)
    assert bot.pending
    assert function_settings(CLOCK) == function_settings(WEBHOOK)
    (topic,) = client("sns").list_topics()["Topics"]
    (subscription,) = client("sns").list_subscriptions_by_topic(TopicArn=topic["TopicArn"])["Subscriptions"]
    assert subscription["Endpoint"] == "an@example.com"
    for file in (clone / ".serverless").iterdir():
        assert bot.token.encode() not in file.read_bytes()
        assert bot.webhook_secret.encode() not in file.read_bytes()
    store_a_game()
    webhook = bot.webhook_url, bot.webhook_secret

    owner.does("deploy", PRIVATE_HANDS="0")
    assert is_serving(bot)
    assert (bot.webhook_url, bot.webhook_secret) == webhook
    assert (function_settings()["ALLOWED_CHATS"], function_settings()["PRIVATE_HANDS"]) == ("-100,7", "")
    assert has_the_game()
    owner.does("doctor")

    owner.does("remove", typing="y\n")
    assert (stacks(), client("lambda").list_functions()["Functions"], bot.webhook_url) == ([], [], "")
    assert client("dynamodb").list_tables()["TableNames"] == [TABLE]

    owner.does("deploy", TELEGRAM_BOT_TOKEN=bot.token)
    assert is_serving(bot) and offers_the_page(bot)
    assert has_the_game()
    assert function_settings()["ALLOWED_CHATS"] == "-100,7"

    owner.does("remove", "--delete-data", "--yes")
    assert (stacks(), parameters(), client("dynamodb").list_tables()["TableNames"]) == ([], [], [])
    assert bot.token not in "".join(capfd.readouterr())
