import time
from types import SimpleNamespace

import pytest

from infra.deploy import tail
from tests.aws import client

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("osls")]


@pytest.fixture
def write(empty_account):
    logs = client("logs")
    places = {
        function: {"logGroupName": f"/aws/lambda/thirteen-prod-{function}", "logStreamName": "one"}
        for function in ("webhook", "clock")
    }
    for place in places.values():
        logs.create_log_group(logGroupName=place["logGroupName"])
        logs.create_log_stream(**place)

    def write(function, ago, message):
        event = {"timestamp": int((time.time() - ago) * 1000), "message": f"{message}\n"}
        logs.put_log_events(**places[function], logEvents=[event])

    return write


def said(output):
    return [" ".join(line.split()[2:]) for line in output.splitlines()]


def test_both_functions_are_read_in_order_without_lambdas_routine(owner, write):
    write("webhook", 7200, "[INFO] old")
    write("webhook", 50, "START RequestId: 1")
    write("webhook", 40, "[INFO] first")
    write("clock", 30, "[ERROR] second")
    write("webhook", 20, "REPORT RequestId: 1 Status: timeout")
    errors = ["clock [ERROR] second", "webhook REPORT RequestId: 1 Status: timeout"]
    assert said(owner.does("logs")) == ["webhook [INFO] first", *errors]
    assert said(owner.does("logs", "--errors")) == errors
    assert said(owner.does("logs", "--since", "3h"))[0] == "webhook [INFO] old"
    assert owner.does("logs", "--since", "5s") == "No log lines in the last 5s.\n"


def test_following_shows_each_line_once_even_if_it_comes_late(owner, write, monkeypatch):
    write("webhook", 1, "first")
    to_come = ["late"]

    def sleep(seconds):
        if not to_come:
            raise KeyboardInterrupt
        write("clock", 10, to_come.pop())

    monkeypatch.setattr(tail, "time", SimpleNamespace(time=time.time, sleep=sleep))
    assert said(owner.does("logs", "--follow")) == ["webhook first", "clock late"]


def test_a_bad_span(owner):
    assert "'yesterday' is not a span" in owner.fails("logs", "--since", "yesterday")


@pytest.mark.parametrize("command", ["logs", "doctor", "token"])
def test_without_a_deployment_the_account_and_region_are_named(owner, command):
    assert "not deployed in AWS account 123456789012, us-east-1" in owner.fails(command)
