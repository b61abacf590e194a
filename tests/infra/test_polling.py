import asyncio
import logging
import time
from pathlib import Path

import pytest

from bot.app.ports import Alarm, Item, Key, Retry
from infra import polling, wiring
from infra.alarms.sqlite import SqliteAlarms
from infra.sandbox.api import serving
from infra.sandbox.telegram import LocalTelegram
from infra.settings import Settings
from infra.storage import sqlite_file
from infra.storage.sqlite import SqliteStore

pytestmark = pytest.mark.slow

CHAT = {"id": -100, "type": "supergroup"}


class NotingRouter:
    """Notes what it is given, and raises `failures` in turn."""

    def __init__(self):
        self.updates, self.alarms, self.failures = [], [], []

    def update(self, update):
        self.updates.append(update["update_id"])
        if self.failures:
            raise self.failures.pop(0)

    def wake(self, alarm):
        self.alarms.append(alarm)


@pytest.fixture
def telegram():
    return LocalTelegram(username="CardNightBot")


@pytest.fixture
def router(monkeypatch):
    router = NotingRouter()
    monkeypatch.setattr(polling, "wire", lambda settings: router)
    return router


@pytest.fixture
def path(tmp_path):
    return str(tmp_path / "games.sqlite3")


@pytest.fixture
def poll_until(telegram, path, monkeypatch):
    """Polls until a condition holds, and gives what was printed."""
    monkeypatch.setattr(polling, "FIRST_PAUSE", 0)

    async def poll(url, done, take_over, app_url):
        told = []
        settings = Settings(
            token=telegram.token, api_url=url, sqlite_path=path, table_name="deployed", app_url=app_url
        )
        task = asyncio.create_task(polling.poll(settings, take_over=take_over, port=0, tell=told.append))
        async with asyncio.timeout(60):
            while not task.done() and not (told and done()):
                await asyncio.sleep(0.01)
        if task.done():
            task.result()
        task.cancel()
        return "\n".join(told)

    with serving(telegram) as url:
        yield lambda done, take_over=False, app_url="": asyncio.run(poll(url, done, take_over, app_url))


def queue_commands(telegram, *commands):
    an = telegram.person("An")
    group = telegram.group("Friends", [an])
    for command in commands:
        telegram.enqueue(telegram.say(an, group, command))
    return [update["update_id"] for update in telegram.pending]


def test_it_learns_its_name_publishes_its_menus_and_deals(telegram, poll_until):
    an = telegram.person("An")
    group = telegram.group("Friends", [an])
    telegram.enqueue(telegram.say(an, group, "/help@CardNightBot", ephemeral=True))
    telegram.enqueue(telegram.say(an, group, "/thirteen@CardNightBot"))
    assert "https://t.me/CardNightBot?startgroup=" in poll_until(lambda: not telegram.pending)
    assert "thirteen" in [entry["command"] for entry in telegram.menu(an, group)]
    help, lobby = (message for message in telegram.seen_by(an, group) if message.from_bot)
    assert help.receiver == an
    assert lobby.button("Join")


def test_the_menu_button_opens_the_page_only_while_there_is_an_address(telegram, router, poll_until):
    an = telegram.person("An")
    told = poll_until(lambda: True, app_url="https://cards.invalid/13")
    assert "pass https://cards.invalid/13 to http://127.0.0.1:" in told
    assert "give @BotFather https://cards.invalid/13/app/" in told
    assert telegram.menu_button(an)["web_app"]["url"] == "https://cards.invalid/13/app/"
    assert "proxy" not in poll_until(lambda: True)
    assert telegram.menu_button(an) == {"type": "commands"}


def test_an_owners_own_menu_button_is_left_alone(telegram, router, poll_until):
    shop = {"type": "web_app", "text": "Shop", "web_app": {"url": "https://shop.invalid/"}}
    telegram.call("setChatMenuButton", {"menu_button": shop})
    poll_until(lambda: True)
    assert telegram.menu_buttons == {None: shop}


def test_an_address_that_telegram_refuses_stops_it(telegram, router, poll_until):
    refusal = {"ok": False, "error_code": 400, "description": "Bad Request: Only HTTPS links are allowed"}
    telegram.fault = lambda method, params: refusal if method == "setChatMenuButton" else None
    with pytest.raises(polling.CannotPoll, match="Set APP_URL to a public HTTPS address"):
        poll_until(lambda: False, app_url="http://localhost:8013")


def test_an_update_is_confirmed_only_once_it_is_handled(telegram, router, poll_until):
    first, second = queue_commands(telegram, "/thirteen", "/help")
    router.failures = [Retry(), Retry()]
    poll_until(lambda: not telegram.pending)
    assert router.updates == [first, first, first, second]


def test_an_update_that_breaks_the_bot_does_not_block_the_rest(telegram, router, poll_until, caplog):
    ids = queue_commands(telegram, "/thirteen", "/help")
    router.failures = [KeyError("3S 4S 5S")]
    poll_until(lambda: not telegram.pending)
    assert router.updates == ids
    assert "KeyError" in caplog.text
    assert "3S" not in caplog.text


@pytest.mark.filterwarnings("ignore:.*retry_after")
def test_it_outlasts_telegrams_failures(telegram, router, poll_until, caplog):
    caplog.set_level(logging.DEBUG, "infra")
    ids = queue_commands(telegram, "/thirteen")
    failures = [
        {"ok": False, "error_code": 502, "description": f"Bad Gateway for /bot{telegram.token}"},
        {
            "ok": False,
            "error_code": 429,
            "description": "Too Many Requests",
            "parameters": {"retry_after": 0},
        },
    ]
    telegram.fault = lambda method, params: failures.pop() if method == "getUpdates" and failures else None
    poll_until(lambda: not telegram.pending)
    assert (router.updates, failures) == (ids, [])
    assert telegram.token not in caplog.text


def test_it_rings_alarms(router, path, poll_until):
    alarm = Alarm("table", time.time())
    SqliteAlarms(path).set(alarm, alarm.due)
    poll_until(lambda: router.alarms)
    assert router.alarms == [alarm]


def test_a_webhook_is_left_alone_unless_taken_over(telegram, router, poll_until):
    telegram.call("setWebhook", {"url": f"https://bot.invalid/{telegram.token}"})
    with pytest.raises(polling.CannotPoll, match=r"bot\.invalid.*--take-over") as refusal:
        poll_until(lambda: False)
    assert telegram.token not in str(refusal.value)
    assert telegram.webhook_url
    assert not telegram.commands
    poll_until(lambda: True, take_over=True)
    assert not telegram.webhook_url


def test_it_gives_way_to_a_webhook_that_is_set_meanwhile(telegram, router, poll_until):
    def deploy():
        telegram.call("setWebhook", {"url": "https://bot.invalid/"})

    with pytest.raises(polling.CannotPoll, match="Another program"):
        poll_until(deploy)


@pytest.mark.parametrize(
    "content",
    [
        {"message": {"message_id": 9, "date": 1, "chat": CHAT, "pinned_message": {"date": 0}}},
        {"message": {"message_id": 9, "date": 10**18, "chat": CHAT}},
        {"message": "hello"},
        {"callback_query": {}},
        {"chat_member": {"new_chat_member": {"status": "member"}}},
    ],
)
def test_an_update_that_the_library_cannot_parse_does_not_stop_the_rest(telegram, poll_until, content):
    an = telegram.person("An")
    group = telegram.group("Friends", [an])
    telegram.enqueue({"update_id": telegram.say(an, group, "/help")["update_id"], **content})
    telegram.enqueue(telegram.say(an, group, "/thirteen"))
    poll_until(lambda: not telegram.pending)
    assert telegram.seen_by(an, group)[-1].button("Join")


def test_a_token_that_is_revoked_meanwhile_stops_it(telegram, router, poll_until):
    refusal = {"ok": False, "error_code": 401, "description": "Unauthorized"}
    telegram.fault = lambda method, params: refusal if method == "getUpdates" else None
    with pytest.raises(polling.CannotPoll, match="refused the token"):
        poll_until(lambda: False)


@pytest.mark.parametrize(
    ("code", "trouble", "relief"),
    [
        ("SQLITE_BUSY", "BEGIN EXCLUSIVE", "ROLLBACK"),
        ("SQLITE_FULL", "PRAGMA max_page_count = 1", "PRAGMA max_page_count = 1000"),
    ],
)
def test_a_busy_or_full_database_is_tried_again(
    telegram, path, poll_until, monkeypatch, caplog, code, trouble, relief
):
    monkeypatch.setattr(sqlite_file, "_LOCK_TIMEOUT", 0.01)
    store, other = SqliteStore(path), sqlite_file.SqliteFile(Path(path), AssertionError)
    monkeypatch.setattr(wiring, "_store", lambda settings: store)
    # A lock is met by other connections, and a limit on pages by its own.
    database = other if code == "SQLITE_BUSY" else store._db
    store.put(Key("fills", "the page"), Item(bytes(4000), 1))
    steps = [trouble, relief]

    def is_done():
        if len(steps) == 2:
            database.write(steps.pop(0))
            queue_commands(telegram, "/thirteen")
        elif steps and caplog.text.count(f"To be tried again: SQLite failed: {code}") > 20:
            database.write(steps.pop(0))
        return not telegram.pending

    poll_until(is_done)
    assert not steps
    assert [call.method for call in telegram.calls].count("sendMessage") == 1
