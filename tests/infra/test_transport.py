"""Connections as the Lambda makes them, to Telegram and to AWS."""

import asyncio
import json
import ssl
import threading
import time
from email import message_from_bytes
from unittest import mock
from urllib.parse import parse_qs

import pytest
from botocore.exceptions import SSLError

from bot.chat.delivery.calls import Answer, Done, Failed, Limited
from infra.aws import clients as aws
from infra.telegram.client import CALL_SECONDS, IDLE_SECONDS, Telegram, make_bot
from tests.loopback import self_signed, serve

TOKEN = "13:hush"
OK = 200, {}, b'{"ok": true, "result": true}'


class Server:
    def __init__(self, reply=OK):
        self.reply, self.requests, self.connections = reply, [], set()

    def __call__(self, path, headers, body):
        self.requests.append((path, headers, body))
        self.connections.add(threading.current_thread())
        if self.reply is None:
            raise ConnectionError
        return self.reply


@pytest.fixture(autouse=True)
def on_lambda(monkeypatch):
    monkeypatch.setenv("AWS_LAMBDA_FUNCTION_NAME", "webhook")


def answer(url):
    return Telegram(make_bot(TOKEN, url)).make(Answer("1", "Đi & 3♠"))


def test_a_call_arrives_as_a_form():
    with serve(server := Server()) as url:
        assert answer(url) == Done()
    [(path, headers, body)] = server.requests
    assert path == f"/bot{TOKEN}/answerCallbackQuery"
    assert headers["Content-Type"] == "application/x-www-form-urlencoded"
    assert parse_qs(body.decode()) == {"callback_query_id": ["1"], "text": ["Đi & 3♠"]}


def test_a_file_arrives_whole():
    picture = bytes(range(256))
    with serve(server := Server()) as url:
        asyncio.run(make_bot(TOKEN, url).set_chat_photo(-5, picture))
    [(_, headers, body)] = server.requests
    form = message_from_bytes(f"Content-Type: {headers['Content-Type']}\r\n\r\n".encode() + body)
    parts = {
        part.get_param("name", header="Content-Disposition"): part.get_payload(decode=True)
        for part in form.get_payload()
    }
    assert parts == {"chat_id": b"-5", "photo": picture}


def test_a_refusal_is_read_and_not_tried_again():
    refusal = json.dumps({"ok": False, "parameters": {"retry_after": 7}}).encode()
    with serve(server := Server((429, {"Retry-After": 0}, refusal))) as url:
        assert answer(url) == Limited(7)
    assert len(server.requests) == 1


@pytest.mark.parametrize("function", ["webhook", None], ids=["on Lambda", "elsewhere"])
def test_the_connection_waits_as_long_as_the_call_does(monkeypatch, function):
    if not function:
        monkeypatch.delenv("AWS_LAMBDA_FUNCTION_NAME")
    assert make_bot(TOKEN, "http://127.0.0.1:9").request.read_timeout == CALL_SECONDS


def test_a_call_whose_reply_is_lost_is_not_made_twice():
    with serve(server := Server(reply=None)) as url:
        assert answer(url) == Failed()
    assert len(server.requests) == 1


def test_a_malformed_reply_keeps_the_token_out_of_the_log(caplog):
    with serve(Server((200, {"Content-Length": len(OK[2]), "not a name": ""}, OK[2]))) as url:
        assert answer(url) == Done()
    assert TOKEN not in caplog.text


@pytest.mark.parametrize(("idle", "connections"), [(IDLE_SECONDS - 10, 1), (IDLE_SECONDS + 10, 2)])
def test_a_connection_is_kept_until_it_has_been_idle_too_long(idle, connections):
    with serve(server := Server()) as url:
        telegram = Telegram(make_bot(TOKEN, url))
        telegram.make(Answer("1", ""))
        with mock.patch("time.time", return_value=time.time() + idle):
            telegram.make(Answer("2", ""))
    assert len(server.connections) == connections


@pytest.mark.parametrize("function", ["webhook", None], ids=["on Lambda", "elsewhere"])
def test_calls_made_together_are_all_under_way_at_once_and_keep_their_connections(monkeypatch, function):
    if not function:
        monkeypatch.delenv("AWS_LAMBDA_FUNCTION_NAME")
    server, all_here = Server(), threading.Barrier(4, timeout=5)

    def when_all_are_here(*request):
        all_here.wait()
        return server(*request)

    with serve(when_all_are_here) as url:
        telegram = Telegram(make_bot(TOKEN, url))
        for _move in range(3):
            assert telegram.make_together([Answer(str(n), "") for n in range(4)]) == [Done()] * 4
    assert len(server.connections) == 4


class TestTls:
    @pytest.fixture
    def trust(self, monkeypatch):
        def trust(certificate, url):
            for name in "SSL_CERT_FILE", "AWS_CA_BUNDLE":
                monkeypatch.setenv(name, str(certificate))
            monkeypatch.setenv("AWS_ENDPOINT_URL", url)

        return trust

    def test_the_authorities_are_read_once_for_all_connections_to_telegram(self, tmp_path, trust):
        tls, certificate = self_signed(tmp_path)
        load = ssl.SSLContext.load_verify_locations
        read = mock.Mock(side_effect=load)
        with (
            serve(server := Server(), tls) as url,
            mock.patch.object(ssl.SSLContext, load.__name__, lambda *args: read(*args)),
        ):
            trust(certificate, url)
            telegram = Telegram(make_bot(TOKEN, url))
            for idle in (0, 1000):  # which closes the first connection
                with mock.patch("time.time", return_value=time.time() + idle):
                    assert telegram.make(Answer("1", "")) == Done()
        assert (len(server.connections), read.call_count) == (2, 1)

    @pytest.mark.parametrize("flaw", ["unknown authority", "another's name"])
    def test_a_flawed_certificate_is_refused(self, tmp_path, tmp_path_factory, trust, flaw):
        tls, certificate = self_signed(tmp_path, "127.0.0.2" if flaw == "another's name" else "127.0.0.1")
        if flaw == "unknown authority":
            _, certificate = self_signed(tmp_path_factory.mktemp("other"))
        with serve(server := Server(), tls) as url:
            trust(certificate, url)
            assert answer(url) == Failed()
            with pytest.raises(SSLError):
                aws.sqs().list_queues()
        assert server.requests == []
