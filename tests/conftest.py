import os
from collections import Counter

import pytest
from hypothesis import settings

from tests.shared_data import CasesAbsent

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# No test may find a real account, whatever the shell that started it holds.
for name in list(os.environ):
    if name.startswith(("AWS_", "TELEGRAM_")) or name in {
        "ALLOWED_CHATS",
        "APP_URL",
        "CLOCK_QUEUE_URL",
        "SQLITE_PATH",
        "TABLE_NAME",
        "WEBHOOK_SECRET",
    }:
        del os.environ[name]
os.environ.update(
    AWS_ACCESS_KEY_ID="testing",
    AWS_SECRET_ACCESS_KEY="testing",
    AWS_DEFAULT_REGION="us-east-1",
    AWS_EC2_METADATA_DISABLED="true",
    AWS_ENDPOINT_URL="http://127.0.0.1:9",
    TELEGRAM_API_URL="http://127.0.0.1:9",
)

# What `make quick` leaves out, by any part of a test's id.
SLOW = (
    "tests/browser/",
    "tests/engine/house/test_assist.py",
    "tests/faults/test_pressure.py",
    "tests/infra/deploy/",
    "tests/infra/test_cli.py",
    "tests/infra/test_cost.py",
    "tests/infra/test_polling.py",
    "moto",
    "_over_http",
    "test_a_long_match",
    "test_a_match_of_three_deals",
    "test_after_500_deals",
    "test_hands_in_play_say_only",
    "test_python_telegram_bot_uploads",
    "test_six_people_play_twelve_deals",
    "test_a_pool_of_six",
    "test_whoever_is_out_of_a_pool",
    "test_a_match_for_points_gets",
    "test_a_match_to_points_sums",
    "test_an_imagined_deal_asks",
    "test_a_thousand_",
    "test_a_second_tap_",
    "test_a_swap_is_still_told",
    "test_each_screen_of_a_game",
    "test_the_hand_of_an_absent",
    "test_every_face_and",
    "test_processes_lose_none",
    "test_the_simulation_notices",
)
# Where it runs only one test in so many, counted within each file.
SAMPLED = {
    "tests/bot/chat/test_twentyone.py": 3,
    "tests/bot/words/test_words.py": 5,
    "tests/engine/house/test_secrets.py": 3,
    "tests/engine/house/test_whole_games.py": 4,
    "tests/engine/ramee/test_arrange.py": 19,
    "tests/engine/ramee/test_players.py": 3,
    "tests/engine/ramee/twentyone/": 3,
    "tests/engine/record/test_tampering.py": 3,
    "tests/engine/test_contract.py": 15,
    "tests/engine/thirteen/test_moves.py": 3,
    "tests/engine/thirteen/test_thinking.py": 3,
    "tests/faults/": 22,
    "tests/infra/test_picture.py": 4,
    "tests/page/": 3,
    "tests/stored/": 11,
    "tests/transcripts/": 7,
}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    seen = Counter()
    for item in items:
        step = next((step for path, step in SAMPLED.items() if item.nodeid.startswith(path)), 1)
        if seen[item.path] % step or any(part in item.nodeid for part in SLOW):
            item.add_marker("slow")
        seen[item.path] += 1


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail a skip, unless for want of ../shared")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    report = yield
    if report.skipped and item.config.getoption("--no-skips") and not call.excinfo.errisinstance(CasesAbsent):
        report.outcome = "failed"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report(collector):
    report = yield
    if report.skipped and collector.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
