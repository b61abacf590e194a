import os
import signal
import socket
import sqlite3
import time
from contextlib import closing, suppress

import httpx
import pytest
from click.testing import CliRunner

from bot.app.ports import Alarm
from bot.table.ids import TableId
from infra import logs
from infra.alarms.sqlite import SqliteAlarms
from infra.cli import main as cli
from infra.sandbox.api import serving
from infra.sandbox.telegram import LocalTelegram
from tests.infra.sandbox.command import announced_url, thirteen
from tests.sampling import only_in_full

pytestmark = pytest.mark.slow


@pytest.fixture
def invoke(monkeypatch, tmp_path):
    """Runs a command in this process, and keeps it from changing the process for later tests."""
    monkeypatch.setattr(logs, "set_up", lambda: None)

    def invoke(*arguments, **environment):
        own = {"SQLITE_PATH": str(tmp_path / "games.sqlite3"), "no_proxy": "127.0.0.1"}
        return CliRunner().invoke(cli.main, arguments, env={**own, **environment})

    return invoke


@pytest.fixture
def telegram():
    return LocalTelegram()


@pytest.fixture
def api_url(telegram):
    with serving(telegram) as url:
        yield url


@pytest.fixture
def taken():
    """A loopback socket that is bound, and refuses connections until it listens."""
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        yield taken


def test_version(invoke):
    assert ", version " in invoke("--version").output


def test_a_busy_port(invoke, taken):
    taken.listen()
    port = taken.getsockname()[1]
    result = invoke("run", "--port", str(port))
    assert (result.exit_code, result.output) == (
        1,
        f"Error: Port {port} is in use. Choose another with --port.\n",
    )


@pytest.mark.parametrize(
    ("token", "complaint"),
    [("", "Set TELEGRAM_BOT_TOKEN"), ("my secret", "is not a bot token"), ("1:secret", "refused the token")],
)
def test_a_bad_token(invoke, api_url, token, complaint):
    result = invoke("poll", TELEGRAM_BOT_TOKEN=token, TELEGRAM_API_URL=api_url)
    assert result.exit_code == 1
    assert complaint in result.output
    assert "secret" not in result.output


def test_an_unreachable_telegram(invoke, taken):
    url = f"http://127.0.0.1:{taken.getsockname()[1]}"
    result = invoke("run", TELEGRAM_BOT_TOKEN="1:secret", TELEGRAM_API_URL=url)
    assert result.exit_code == 1
    assert "Cannot reach Telegram at 127.0.0.1" in result.output


def test_a_database_that_cannot_be_opened(invoke, telegram, api_url, tmp_path):
    result = invoke(
        "poll", TELEGRAM_BOT_TOKEN=telegram.token, TELEGRAM_API_URL=api_url, SQLITE_PATH=str(tmp_path)
    )
    assert result.exit_code == 1
    assert f"Cannot open {tmp_path}" in result.output


def test_the_sandbox_ignores_its_environment_and_cleans_up_on_sigterm(telegram, api_url, tmp_path, capfd):
    environment = {
        "TELEGRAM_BOT_TOKEN": telegram.token,
        "TELEGRAM_API_URL": api_url,
        "TABLE_NAME": "real",
        "ALLOWED_CHATS": "1",
        "TMPDIR": str(tmp_path),
    }
    with thirteen("sandbox", "--port", "0", **environment) as process:
        with httpx.Client(base_url=announced_url(process), trust_env=False, timeout=60) as page:
            an = page.get("state").json()["people"][0]
            say = {"do": "say", "person": an["id"], "chat": "group", "text": "/thirteen"}
            binh = page.post("act", json=say).json()["state"]["people"][1]
        greeting, lobby = (m for m in binh["chats"]["group"]["messages"] if m["sender"]["bot"])
        assert "/thirteen" in greeting["text"]
        assert "Join" in str(lobby["buttons"])
        assert os.listdir(tmp_path)
        process.send_signal(signal.SIGTERM)
        assert process.wait() == 0
        assert "Traceback" not in capfd.readouterr().err
    assert (telegram.calls, os.listdir(tmp_path)) == ([], [])


def test_with_a_token_run_polls_until_ctrl_c(telegram, api_url, tmp_path, capfd):
    home = {"HOME": str(tmp_path), "XDG_CONFIG_HOME": str(tmp_path)}
    with thirteen("run", TELEGRAM_BOT_TOKEN=telegram.token, TELEGRAM_API_URL=api_url, **home) as process:
        assert announced_url(process).startswith("https://t.me/ThirteenBot?startgroup=")
        process.send_signal(signal.SIGINT)
        assert process.wait() == 0
        output = process.stdout.read() + capfd.readouterr().err
    assert "Stopped." in output
    assert "Traceback" not in output
    assert telegram.token not in output
    assert list(tmp_path.rglob("thirteen.sqlite3"))


@pytest.fixture
def polling_settings(telegram, api_url, tmp_path):
    path = str(tmp_path / "games.sqlite3")
    return {"TELEGRAM_BOT_TOKEN": telegram.token, "TELEGRAM_API_URL": api_url, "SQLITE_PATH": path}


@pytest.mark.parametrize(
    "address",
    [
        "cards.invalid",
        "http://cards.invalid",
        "http://localhost.invalid",
        "https://",
        "https://an:secret@cards.invalid",
        "https://cards.invalid/?table=1",
    ],
)
def test_a_bad_app_url_is_refused_before_a_webhook_is_taken(invoke, telegram, polling_settings, address):
    telegram.webhook_url = "https://bot.invalid/"
    result = invoke("poll", "--take-over", APP_URL=address, **polling_settings)
    assert result.exit_code == 1
    assert "APP_URL takes an HTTPS address" in result.output and "secret" not in result.output
    assert telegram.webhook_url


def test_a_busy_port_for_the_table_page(invoke, polling_settings, taken):
    taken.listen()
    port = str(taken.getsockname()[1])
    result = invoke("run", "--port", port, APP_URL="https://cards.invalid", **polling_settings)
    assert result.output == f"Error: Port {port} is in use. Choose another with --port.\n"


def test_polling_serves_the_table_page_and_takes_no_update_there(telegram, polling_settings):
    an = telegram.person("An")
    settings = {**polling_settings, "APP_URL": "https://cards.invalid/", "WEBHOOK_SECRET": "hush"}
    with thirteen("poll", "--port", "0", **settings) as process:
        local_url = next(line for line in process.stdout if "proxy" in line).split()[-1]
        with httpx.Client(base_url=local_url, trust_env=False, timeout=60) as page:
            update = telegram.say(an, telegram.private_chat(an), "/thirteen")
            secret = {"X-Telegram-Bot-Api-Secret-Token": "hush"}
            assert page.post("/", json=update, headers=secret).status_code == 401
            assert "<!doctype html>" in page.get("/app/").text
            assert page.get("/api/table/key").status_code == 401


@pytest.mark.parametrize(
    ("stop", "repeats"), [(signal.SIGTERM, 0), (signal.SIGKILL, 1), *only_in_full((signal.SIGINT, 0))]
)
def test_a_restart_repeats_no_reply_and_a_crash_only_the_last(telegram, polling_settings, stop, repeats):
    people = [telegram.person("An") for _ in range(13)]  # one person would run out of replies
    group = telegram.group("Friends", people)
    for person in people:
        telegram.enqueue(telegram.say(person, group, "/top@ThirteenBot"))
    telegram.group_limit, replies = None, []

    def stop_at_the_eighth(method, params):
        if method == "sendMessage":
            replies.append(params)
            if len(replies) == 8:
                process.send_signal(stop)
                time.sleep(0.3)

    telegram.fault = stop_at_the_eighth
    with thirteen("poll", **polling_settings) as process:
        process.wait()
    assert len(replies) == 8
    with thirteen("poll", **polling_settings) as process:
        while telegram.pending and process.poll() is None:
            time.sleep(0.01)
    assert len(replies) == 13 + repeats


def corrupt(path, table):
    """Overwrites the first page of a table and of its indexes, in a way that open connections notice."""
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        pages = database.execute("SELECT rootpage FROM sqlite_master WHERE tbl_name = ?", [table]).fetchall()
        [size] = database.execute("PRAGMA page_size").fetchone()
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        with open(path, "r+b") as file:
            for (page,) in pages:
                file.seek((page - 1) * size)
                file.write(b"\xff" * size)
        database.execute("PRAGMA user_version = 1")


@pytest.mark.parametrize("met_by", ["an update", "an alarm's table", "the alarms", "opening"])
def test_a_corrupt_page_stops_polling_and_loses_no_update(telegram, polling_settings, capfd, met_by):
    path, an = polling_settings["SQLITE_PATH"], telegram.person("An")
    group, alarms = telegram.group("Friends", [an]), SqliteAlarms(path)
    if met_by == "an update":
        telegram.enqueue(telegram.say(an, group, "/thirteen"))
    elif met_by == "an alarm's table":
        alarms.set(Alarm(str(TableId(group.id)), 0), 0)
    del alarms
    if met_by == "opening":
        os.truncate(path, 200)
    else:
        corrupt(path, "alarms" if met_by == "the alarms" else "items")
    with thirteen("poll", **polling_settings) as process:
        assert process.wait(30) == 1
    errors = capfd.readouterr().err
    assert f"{path} is damaged" in errors
    assert ".clone" in errors and "SQLITE_PATH" in errors
    assert "Traceback" not in errors
    assert len(telegram.pending) == (met_by == "an update")


def test_a_corrupt_page_stops_the_sandbox(tmp_path, capfd):
    with thirteen("sandbox", "--port", "0", TMPDIR=str(tmp_path)) as process:
        with httpx.Client(base_url=announced_url(process), trust_env=False, timeout=60) as page:
            an = page.get("state").json()["people"][0]
            say = {"do": "say", "person": an["id"], "chat": "group", "text": "/thirteen"}
            page.post("act", json=say)
            corrupt(next(tmp_path.rglob("*.sqlite3")), "items")
            with suppress(httpx.TransportError):
                page.post("act", json=say)
        assert process.wait(30) == 1
    errors = capfd.readouterr().err
    assert "is damaged. Start the sandbox again" in errors
    assert "Traceback" not in errors
