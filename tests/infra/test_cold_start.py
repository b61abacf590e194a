"""What starting the handler does to its process, and what it leaves unloaded."""

import json
import os
import subprocess
import sys

import pytest

from bot.games import GAME_COMMANDS, WORDS
from engine import GAMES
from tests.pages import WITH_PAGE, Page
from tests.room import open_room
from tests.unpacked import ROOT

ON_LAMBDA = {"AWS_LAMBDA_FUNCTION_NAME": "webhook"}


def printed(program, env):
    return subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, env=os.environ | env, text=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("env", "before", "enabled", "frozen"),
    [({}, "pass", True, False), (ON_LAMBDA, "pass", True, True), (ON_LAMBDA, "gc.disable()", False, False)],
)
def test_the_collector_is_left_as_found_and_spared_only_on_lambda(env, before, enabled, frozen):
    program = f"""
import gc
{before}
already = gc.get_freeze_count()
import handler
handler.clock({{}}, None)
print(gc.isenabled(), gc.get_freeze_count() > already)
"""
    assert printed(program, env) == f"{enabled} {frozen}\n"


def test_a_file_of_the_page_loads_neither_boto3_nor_telegram():
    program = """
import sys, handler
event = {"rawPath": "/app/", "requestContext": {"http": {"method": "GET"}}}
print(handler.webhook(event, None)["statusCode"])
print(*sys.modules)
"""
    status, *modules = printed(program, ON_LAMBDA | {"SECRETS_PARAMETER": "/secrets"}).split()
    assert status == "200" and {"botocore", "telegram", "bot.app"}.isdisjoint(modules)


def test_a_move_on_the_page_does_not_load_telegram():
    with open_room(env=WITH_PAGE) as room:
        page = Page(room.start(), room.mover.person)
        table = page.look()
        event = {
            "rawPath": f"/api/table/{page.key}/move",
            "headers": page.headers,
            "body": json.dumps({"turn": table["turn"], "move": table["moves"][0]}),
        }
        program = f"""
import sys, time, handler
time.time = lambda: {room.now}
print(handler.webhook({event}, None)["statusCode"], "telegram" in sys.modules)
"""
        assert printed(program, ON_LAMBDA) == "200 False\n"


@pytest.mark.slow
def test_the_aws_clients_are_made_without_the_rest_of_boto3():
    program = "import sys; from infra.aws import clients; clients.dynamodb(); print(*sys.modules)"
    assert {"boto3", "s3transfer"}.isdisjoint(printed(program, ON_LAMBDA).split())


def test_only_the_game_in_play_is_imported():
    program = "import sys, handler, bot.games; bot.games.WORDS['ramee']; print(*sys.modules)"
    modules = printed(program, ON_LAMBDA).split()
    assert [game for game in GAMES if f"engine.{game}" in modules] == ["ramee"]


@pytest.mark.slow
def test_what_draws_the_picture_is_not_imported_at_the_start():
    modules = printed("import sys, handler, infra.telegram.uploads; print(*sys.modules)", ON_LAMBDA).split()
    assert {"PIL", "uharfbuzz", "bidi"}.isdisjoint(modules)


def test_each_game_is_listed_under_its_own_name_and_commands():
    assert [game.name for game in GAMES.values()] == list(GAMES) == list(WORDS)
    assert list(GAMES) == list(dict.fromkeys(opens.game for opens in GAME_COMMANDS.values()))
    assert all(opens.preset in (None, *GAMES[opens.game].presets) for opens in GAME_COMMANDS.values())
