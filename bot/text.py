"""Translates and formats text for players.

Every text is Telegram HTML until `plain` strips it.
"""

import gettext
import html
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path

LONGEST_MESSAGE = 4096
LONGEST_UNFOLDED = 200
ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "vi": "Tiếng Việt", "hi": "हिन्दी"}
LOCALES = Path(__file__).parent / "locales"

_language = ContextVar("language", default=ENGLISH)
_TAG = re.compile(r"<[^>]*>")
_QUOTATION = re.compile(r"</?blockquote[^>]*>")


def known_language(tag: str) -> str:
    """The language of ours that best fits a tag such as `pt-BR`: itself, else `pt`, else any `pt-…`, else
    English.
    """
    if tag in LANGUAGES:
        return tag
    wanted = tag.lower().replace("_", "-").split("-")

    def fit(language: str) -> tuple[bool, bool, int]:
        parts = language.lower().split("-")
        is_prefix = wanted[: len(parts)] == parts
        return parts[0] == wanted[0], is_prefix, len(parts) * is_prefix

    return max(LANGUAGES, key=fit)  # English comes first, and so wins if none fits


@contextmanager
def speaking(language: str) -> Iterator[None]:
    token = _language.set(known_language(language))
    try:
        yield
    finally:
        _language.reset(token)


@cache
def _catalogue(language: str) -> gettext.NullTranslations:
    """It gives the English of any string that it lacks."""
    path = LOCALES / f"{language}.mo"
    if language == ENGLISH or not path.exists():
        return gettext.NullTranslations()
    with path.open("rb") as file:
        return gettext.GNUTranslations(file)


def _(message: str) -> str:
    return _catalogue(_language.get()).gettext(message)


def N_(message: str) -> Callable[[], str]:
    """Marks a text that is declared once, and is translated each time that the result is called."""
    return lambda: _catalogue(_language.get()).gettext(message)


def pgettext(context: str, message: str) -> str:
    """Translate a short label, which may need another word in another context."""
    return _catalogue(_language.get()).pgettext(context, message)


def ngettext(singular: str, plural: str, n: int) -> str:
    return _catalogue(_language.get()).ngettext(singular, plural, n)


def escape(text: str) -> str:
    return html.escape(text, quote=False)


def plain(text: str) -> str:
    """For buttons and tap replies, which take no markup."""
    return html.unescape(_TAG.sub("", text))


def length(text: str) -> int:
    """As Telegram counts it: in UTF-16 units, without the markup."""
    return len(plain(text).encode("utf-16-le", "surrogatepass")) // 2


def bold(text: str) -> str:
    return f"<b>{text}</b>"


def quote(lines: Iterable[str]) -> str:
    text = "\n".join(lines)
    return f"<blockquote>{text}</blockquote>" if text else ""


def folded(*parts: str) -> str:
    return f"<blockquote expandable>{lines(*parts)}</blockquote>"


def folded_if_long(text: str) -> str:
    """Quotations cannot be nested, so any that it holds are undone."""
    is_long = text.count("\n") > 1 or length(text) > LONGEST_UNFOLDED
    return folded(_QUOTATION.sub("", text)) if is_long else text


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


def count_deals(n: int) -> str:
    return ngettext("{n} deal", "{n} deals", n).format(n=n)


def count_points(n: int) -> str:
    return ngettext("{n} pt", "{n} pts", abs(n)).format(n=str(n).replace("-", "−"))
