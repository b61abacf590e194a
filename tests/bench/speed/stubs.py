"""Telegram and AWS over TLS on loopback, giving back the replies of a recorded invocation."""

import json
from contextlib import contextmanager
from pathlib import Path
from threading import Lock

import certifi

from infra.sandbox.telegram import LocalTelegram
from tests.loopback import self_signed, serve
from tests.room import SECRET
from tests.wiretap import SOCKETS, TELEGRAM, Call, aws_call_name

USERNAME = "ThirteenBot"
_SETTING_UP = {
    "GetParameter": {
        "Parameter": {"Value": json.dumps({"token": LocalTelegram().token, "webhook_secret": SECRET})}
    },
    "getMe": {"ok": True, "result": {"id": 13, "is_bot": True, "first_name": "13", "username": USERNAME}},
}


class Stubs:
    def __init__(self):
        self.settings = {}
        self._expected, self._made, self._lock = [], [], Lock()

    @contextmanager
    def expecting(self, calls):
        """Fails unless just these are made, besides those that set a process up."""
        calls = [call for call in calls if call.name not in _SETTING_UP and not call.reads_the_access_list]
        self._expected, self._made = list(calls), []
        yield
        wanted = [call.action for call in calls]
        assert sorted(self._made) == sorted(wanted), (self._made, wanted)

    def respond(self, path, headers, body):
        service, name = aws_call_name(headers) if path == "/" else (TELEGRAM, path.rpartition("/")[2])
        if "connections/" in path:
            service, name = SOCKETS, "PostToConnection"
        if name == "GetItem" and Call(service, name, json.loads(body), {}).reads_the_access_list:
            reply = {}  # when that is due depends on the process, and not on the recording
        elif not (reply := _SETTING_UP.get(name)):
            with self._lock:  # calls that overlap come in any order
                self._made.append(action := f"{service}:{name}")
                at = next((at for at, call in enumerate(self._expected) if call.action == action), None)
                reply = {} if at is None else self._expected.pop(at).reply
        return reply.get("error_code", 200), {"Content-Type": "application/json"}, json.dumps(reply).encode()


@contextmanager
def serving_stubs(folder):
    tls, certificate = self_signed(folder)
    # With all the usual authorities, because reading them is a large part of what TLS costs.
    (trusted := folder / "trusted.pem").write_bytes(
        Path(certifi.where()).read_bytes() + certificate.read_bytes()
    )
    stubs = Stubs()
    with serve(stubs.respond, tls) as url:
        stubs.settings = {
            "AWS_LAMBDA_FUNCTION_NAME": "webhook",
            "AWS_ENDPOINT_URL": url,
            "AWS_DEFAULT_REGION": "us-east-1",
            "AWS_ACCESS_KEY_ID": "testing",
            "AWS_SECRET_ACCESS_KEY": "testing",
            "AWS_CA_BUNDLE": str(trusted),
            "SSL_CERT_FILE": str(trusted),
            "SOCKET_URL": url.replace("http", "ws", 1),
            "TABLE_NAME": "thirteen",
            "CLOCK_QUEUE_URL": f"{url}/123456789012/thirteen",
            "SECRETS_PARAMETER": "/thirteen/secrets",
            "TELEGRAM_API_URL": url,
            "TELEGRAM_BOT_USERNAME": USERNAME,
        }
        yield stubs
