"""Words for players. Every text in `bot` is Telegram HTML until `plain` makes it otherwise."""

import gettext
import html
import re
from collections.abc import Iterable

_catalogue = gettext.NullTranslations()
_TAG = re.compile(r"<[^>]*>")


def _(message: str) -> str:
    return _catalogue.gettext(message)


def ngettext(singular: str, plural: str, n: int) -> str:
    return _catalogue.ngettext(singular, plural, n)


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
