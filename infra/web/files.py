"""Serves the table page's files, and its fixed words in each language."""

from base64 import b64encode
from functools import cache
from hashlib import blake2s, sha256
from html import escape
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

import bot
from bot.text import known_language, speaking
from infra.settings import Settings
from infra.web.http import Reply, Request, json_reply, reply

ROOT = Path(bot.__file__).parent
FOLDER = ROOT / "page/app"
FOR_EVER = "public, max-age=31536000, immutable"

_KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_INDEX, _START = "page/app/index.html", "page/app/start.js"
_TELEGRAM_WEB = ("https://web.telegram.org", "https://webk.telegram.org")
_LOOPBACK = ("127.0.0.1", "localhost")


@cache
def files() -> dict[str, str]:
    """The shared files and each game's, by their paths from `bot/`. The zip has them bundled."""
    paths = sorted([*FOLDER.iterdir(), *ROOT.glob("games/*/*")])
    return {
        path.relative_to(ROOT).as_posix(): path.read_text("utf-8") for path in paths if path.suffix in _KINDS
    }


@cache
def _version() -> str:
    """It is in every file's address, so that a browser may keep the file for ever."""
    return blake2s(repr(files()).encode(), digest_size=6).hexdigest()


def _policy(settings: Settings) -> str:
    start = b64encode(sha256(files()[_START].encode()).digest()).decode()
    # The sandbox shows the page in a frame of its own.
    sandbox = [f"http://{host}:*" for host in _LOOPBACK if urlsplit(settings.app_url).hostname in _LOOPBACK]
    sources = ["'self'", *filter(None, [settings.socket_url])]
    return (
        f"default-src 'none'; script-src 'self' 'sha256-{start}'; style-src 'self'; img-src 'self' data:; "
        f"connect-src {' '.join(sources)}; base-uri 'none'; form-action 'none'; "
        f"frame-ancestors {' '.join([*_TELEGRAM_WEB, *sandbox])}"
    )


def serve(request: Request, settings: Settings) -> Reply:
    if request.method != "GET":
        return reply(request, HTTPStatus.METHOD_NOT_ALLOWED, allow="GET")
    match request.path.split("/")[2:]:
        case []:
            return reply(request, HTTPStatus.PERMANENT_REDIRECT, location="app/")
        case [""]:
            page = files()[_INDEX].format(
                version=_version(), socket=escape(settings.socket_url), start=files()[_START]
            )
            headers = {"content_security_policy": _policy(settings), "referrer_policy": "no-referrer"}
            return reply(request, HTTPStatus.OK, page, "text/html", **headers)
        case [*_, "words.json"]:
            from bot.page.labels import labels  # no other file needs the games

            with speaking(language := known_language(request.query.get("language", ""))):
                words = {"language": language, "words": labels()}
            # A better translation changes no file, and so not the version either.
            return json_reply(request, HTTPStatus.OK, words, cache_control="public, max-age=86400")
        case [version, *path] if (name := "/".join(path)) in files() and name != _INDEX:
            # A page that was opened before an upgrade gets the new file, which must not be kept as the old.
            keep = FOR_EVER if version == _version() else "no-store"
            return reply(request, HTTPStatus.OK, files()[name], _KINDS[Path(name).suffix], cache_control=keep)
    return reply(request, HTTPStatus.NOT_FOUND)
