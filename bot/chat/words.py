"""Words for players. Every text in `bot` is Telegram HTML until `plain` makes it otherwise."""

import gettext
import html
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "vi": "Tiếng Việt", "hi": "हिन्दी"}
LOCALES = Path(__file__).parent / "locales"

_language = ContextVar("language", default=ENGLISH)
_TAG = re.compile(r"<[^>]*>")


def known_language(tag: str) -> str:
    """The one that we speak to somebody whose app is set to this, such as `vi-VN`."""
    language = tag[:3].lower().rstrip("-_")
    return language if language in LANGUAGES else ENGLISH


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(known_language(language))
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    if language == ENGLISH:
        return gettext.NullTranslations()
    with (LOCALES / f"{language}.mo").open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    return _catalogue(_language.get()).ngettext(singular, plural, n)


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def plain(text: str) -> str:
    """For buttons and tap replies, which take no markup."""
    return html.unescape(_TAG.sub("", text))


def bold(text: str) -> str:
    return f"<b>{text}</b>"


def quote(lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return f"<blockquote>{text}</blockquote>" if text else ""


def code(text: str) -> str:
    return f"<code>{text}</code>"


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def unbroken(text: str) -> str:
    return text.replace(" ", "\u00a0")


def lines(*parts: str) -> str:
    return "\n".join(filter(None, parts))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def signed(points: int) -> str:
    return f"{points:+}".replace("-", "−") if points else "0"


def count_cards(n: int) -> str:
    return ngettext("{n} card", "{n} cards", n).format(n=n)


def count_points(n: int) -> str:
    return ngettext("{n} pt", "{n} pts", abs(n)).format(n=str(n).replace("-", "−"))
