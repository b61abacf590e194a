"""Serves the table page's files, and its fixed words in each language."""

from functools import cache
from hashlib import blake2s
from http import HTTPStatus
from pathlib import Path
from urllib.parse import urlsplit

from bot.page.labels import labels
from bot.words.text import known_language, speaking
from infra.web.http import Reply, Request, json_reply, reply

FOLDER = Path(__file__).parent / "app"
FOR_EVER = "public, max-age=31536000, immutable"

_KINDS = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors https://web.telegram.org"
)
_LOOPBACK = ("127.0.0.1", "localhost")


@cache
def _files() -> dict[str, str]:
    return {path.name: path.read_text("utf-8") for path in sorted(FOLDER.iterdir()) if path.suffix in _KINDS}


@cache
def _version() -> str:
    """It is in every file's address, so that a browser may keep the file for ever."""
    return blake2s(repr(_files()).encode(), digest_size=6).hexdigest()


def serve(request: Request, app_url: str) -> Reply:
    if request.method != "GET":
        return reply(request, HTTPStatus.METHOD_NOT_ALLOWED, allow="GET")
    match request.path.split("/")[2:]:
        case []:
            return reply(request, HTTPStatus.PERMANENT_REDIRECT, location="app/")
        case [""]:
            # The sandbox shows the page in a frame of its own.
            is_local = urlsplit(app_url).hostname in _LOOPBACK
            policy = _POLICY + "".join(f" http://{host}:*" for host in _LOOPBACK) * is_local
            page = _files()["index.html"].replace("{version}", _version())
            headers = {"content_security_policy": policy, "referrer_policy": "no-referrer"}
            return reply(request, HTTPStatus.OK, page, "text/html", **headers)
        case [_, "words.json"]:
            with speaking(language := known_language(request.query.get("language", ""))):
                words = {"language": language, "words": labels()}
            # A better translation changes no file, and so not the version either.
            return json_reply(request, HTTPStatus.OK, words, cache_control="public, max-age=86400")
        case [version, name] if name in _files() and name != "index.html":
            # A page that was opened before an upgrade gets the new file, which must not be kept as the old.
            keep = FOR_EVER if version == _version() else "no-store"
            return reply(
                request, HTTPStatus.OK, _files()[name], _KINDS[Path(name).suffix], cache_control=keep
            )
    return reply(request, HTTPStatus.NOT_FOUND)
