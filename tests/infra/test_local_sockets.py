import asyncio

import aiohttp

from infra.deploy.socket_probe import turns_a_stranger_away
from infra.function_url import function_url
from infra.loopback import listening
from infra.push import local


def with_function(function, use):
    async def run():
        async with listening(function_url(function, local.socket_route(function))) as url:
            return await use(local.socket_url(url))

    return asyncio.run(run())


def test_the_doctor_tells_a_socket_that_is_closed_on_a_stranger_from_one_that_is_not():
    def close(event):
        local.LocalSockets().close(event["requestContext"]["connectionId"])

    def probe(seconds):
        return lambda url: asyncio.to_thread(turns_a_stranger_away, url, seconds)

    assert with_function(close, probe(10))
    assert not with_function(lambda event: None, probe(0.2))


def test_a_silent_socket_is_closed_and_a_closed_one_is_not_reached(monkeypatch):
    async def stay_silent(url):
        async with aiohttp.ClientSession() as session, session.ws_connect(url) as socket:
            return (await socket.receive(10)).type

    monkeypatch.setattr(local, "FIRST_FRAME_SECONDS", 0.05)
    assert with_function(lambda event: None, stay_silent) is aiohttp.WSMsgType.CLOSE
    assert local.LocalSockets().send({"gone": "{}"})(0) == ["gone"]
