import asyncio
import base64
import gzip

import httpx
import pytest

from infra.function_url import function_url
from infra.loopback import listening


def ask(function, method, path, **request):
    async def ask():
        async with (
            listening(function_url(function)) as url,
            httpx.AsyncClient(trust_env=False, verify=False) as client,
        ):
            return await client.request(method, url + path, **request)

    return asyncio.run(ask())


def event_of(method, path, **request):
    events = []
    ask(lambda event: events.append(event) or {"statusCode": 200}, method, path, **request)
    return events[0]


def test_a_request_arrives_as_it_was_written():
    event = event_of("GET", "/app/a%2Fb?x=%20&y", headers=[("X-Twice", "1"), ("x-twice", "2")])
    assert (event["rawPath"], event["rawQueryString"]) == ("/app/a%2Fb", "x=%20&y")
    assert event["requestContext"]["http"]["method"] == "GET"
    assert event["headers"]["x-twice"] == "1,2"
    assert "body" not in event


@pytest.mark.parametrize(
    ("content", "expected"), [("Bình".encode(), ("Bình", False)), (b"\xff", ("/w==", True))]
)
def test_a_body_that_is_not_text_comes_as_base64(content, expected):
    event = event_of("POST", "/", content=content)
    assert (event["body"], event["isBase64Encoded"]) == expected


def test_a_compressed_reply_passes_intact():
    headers = {"content-encoding": "gzip", "content-type": "text/html; charset=utf-8"}
    body = base64.b64encode(gzip.compress("10♥".encode())).decode()
    reply = ask(
        lambda event: {"statusCode": 200, "headers": headers, "body": body, "isBase64Encoded": True},
        "GET",
        "/",
    )
    assert (reply.text, reply.headers["content-type"]) == ("10♥", headers["content-type"])


def test_a_reply_may_have_no_body():
    reply = ask(lambda event: {"statusCode": 304, "headers": {"etag": '"1"'}}, "GET", "/app/")
    assert (reply.status_code, reply.headers["etag"], reply.content) == (304, '"1"', b"")


def test_a_failure_is_a_502_that_tells_nothing(caplog):
    reply = ask(lambda event: {}["3S 4S"], "GET", "/")
    assert reply.status_code == 502
    assert "KeyError" in caplog.text
    assert "3S" not in reply.text + caplog.text


def test_a_huge_body_does_not_reach_the_function():
    assert ask(pytest.fail, "POST", "/api/", content=bytes(2**20 + 1)).status_code == 413
