"""Tries the table page's socket as a stranger would, for the doctor."""

import asyncio

import aiohttp


def turns_a_stranger_away(address: str, seconds: float) -> bool:
    """Whether a socket with no initData is closed. That takes the API, the function and its role.

    Raises `ConnectionError` if this machine cannot reach the address.
    """

    async def probe() -> bool:
        async with aiohttp.ClientSession(trust_env=True) as session, session.ws_connect(address) as socket:
            await socket.send_str("{}")
            return (await socket.receive()).type in (aiohttp.WSMsgType.CLOSE, aiohttp.WSMsgType.CLOSED)

    try:
        return asyncio.run(asyncio.wait_for(probe(), seconds))
    except (aiohttp.WSServerHandshakeError, TimeoutError):
        return False
    except aiohttp.ClientError as error:
        raise ConnectionError(type(error).__name__) from None
