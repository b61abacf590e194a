import gc
import os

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
        "MONTHLY_DEALS",
        "SOCKET_URL",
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


def pytest_configure():
    # Left alone, the collector walks all of moto's and aiogram's objects again and again.
    gc.set_threshold(50_000, 20, 100)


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
