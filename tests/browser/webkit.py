"""Plays a whole deal of each game on the table page in real WebKit, the engine of every iPhone.

It needs Debian's webkit2gtk-driver and xvfb: `xvfb-run .venv/bin/python -m tests.browser.webkit`.
"""

import contextlib
import socket
import subprocess
import time

import httpx

from tests.browser.app import MISFITS, MY_TURN
from tests.browser.players import Player, open_usual_table
from tests.browser.sandboxes import running_sandbox

PATIENCE = 60
NEXT = """
    const find = (selector) => document.querySelector(selector);
    if (document.getAnimations().length) return null;
    return find(".result") ? "result" : find(arguments[0] + ".best") ?? find(arguments[0]);
"""


@contextlib.contextmanager
def webkit():
    """Gives a function that sends a WebDriver command."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    driver = subprocess.Popen(["WebKitWebDriver", f"--port={port}"], stderr=subprocess.DEVNULL)
    transport = httpx.HTTPTransport(retries=8)
    client = httpx.Client(base_url=f"http://127.0.0.1:{port}", transport=transport, timeout=PATIENCE)
    try:
        session = client.post("/session", json={"capabilities": {}}).raise_for_status().json()["value"]
        print(session["capabilities"]["browserName"], session["capabilities"]["browserVersion"])
        path = f"/session/{session['sessionId']}"
        try:
            yield lambda name, **body: client.post(f"{path}/{name}", json=body).json()["value"]
        finally:
            client.delete(path)
    finally:
        driver.terminate()


def play(send):
    """Taps the recommended button until the result shows, and counts the taps."""
    taps, tapped_at = 0, time.monotonic()
    while (found := send("execute/sync", script=NEXT, args=[MY_TURN])) != "result":
        assert time.monotonic() < tapped_at + PATIENCE, "the page is stuck"
        if found:
            misfits = send("execute/sync", script=f"return ({MISFITS})(document.documentElement)", args=[])
            assert misfits == [], misfits
            [element] = found.values()
            send(f"element/{element}/click")
            taps, tapped_at = taps + 1, time.monotonic()
        time.sleep(0.2)
    return taps


def main():
    with webkit() as send:
        for game, seats in ("Thirteen", 4), ("Ramee", 2), ("House", 4):
            with running_sandbox() as sandbox_url:
                player = Player(address := open_usual_table(sandbox_url))
                player.set_up(game, seats)
                player.deal()
                send("url", url=address)
                print(f"{game}: played to the result in {play(send)} taps")


if __name__ == "__main__":
    main()
