import os
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import httpx
import pytest
from moto.moto_api._internal.models import moto_api_backend

from infra import logs
from infra.deploy import bot_api, commands, package, socket_probe
from infra.deploy.account import sign_in
from infra.deploy.options import PARSERS
from infra.deploy.osls import Osls
from infra.sandbox.api import serving
from infra.sandbox.telegram import LocalTelegram
from tests import aws
from tests.infra.deploy.owner import FunctionUrl, Owner, QuickOsls


@pytest.fixture
def empty_account(monkeypatch):
    # Imported late, since it loads all of moto's services.
    from tests.infra.deploy import moto_gaps  # noqa: F401

    monkeypatch.setenv("AWS_ENDPOINT_URL", aws.client("sts").meta.endpoint_url)
    monkeypatch.setenv("AWS_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("AWS_SHARED_CREDENTIALS_FILE", os.devnull)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name in PARSERS:
        monkeypatch.delenv(name, raising=False)
    moto_api_backend.reset()
    yield
    moto_api_backend.reset()


@pytest.fixture
def bot():
    return LocalTelegram()


@pytest.fixture
def other_bot():
    return LocalTelegram("2626262626:another-bot", "OtherBot")


@pytest.fixture
def function_url(monkeypatch):
    stand_in = FunctionUrl()
    monkeypatch.setattr(httpx, "get", stand_in)
    monkeypatch.setattr(socket_probe, "turns_a_stranger_away", lambda address, seconds: True)
    return stand_in


@pytest.fixture
def owner(empty_account, function_url, bot, other_bot, monkeypatch):
    monkeypatch.setattr(logs, "set_up", lambda: None)
    with ExitStack() as stack:
        urls = {str(each.bot.id): stack.enter_context(serving(each)) for each in (bot, other_bot)}
        monkeypatch.setenv("TELEGRAM_API_URL", urls[str(bot.bot.id)])
        # A local Telegram knows one bot, so each token is sent to its own.
        make_bot = bot_api.make_bot
        monkeypatch.setattr(
            bot_api,
            "make_bot",
            lambda token, url, request: make_bot(token, urls.get(token.partition(":")[0], url), request),
        )
        yield Owner(bot, other_bot)


@cache
def _signed_in_once():
    account = sign_in()
    # Making a client takes longer than all the calls that a test makes with it.
    account.session.client = cache(account.session.client)
    return account


@pytest.fixture
def osls(owner, monkeypatch):
    """Leaves out what is slow or needs Node. test_end_to_end.py has it all."""
    quick = QuickOsls()
    monkeypatch.setattr(Osls, "at", lambda root: Osls(Path("unused"), "unused"))
    monkeypatch.setattr(Osls, "install", lambda self: None)
    monkeypatch.setattr(Osls, "run", quick)
    monkeypatch.setattr(package, "build", lambda root: None)
    monkeypatch.setattr(commands, "sign_in", _signed_in_once)
    return quick


@pytest.fixture
def live(owner, osls, bot):
    owner.does("deploy", TELEGRAM_BOT_TOKEN=bot.token, ALLOWED_CHATS="-100")


@pytest.fixture
def at_terminal(monkeypatch):
    monkeypatch.setattr(commands, "_at_terminal", lambda: True)
