"""The table page's own fixed words, which it fetches once."""

from bot.words.text import _, pgettext


def labels() -> dict[str, str]:
    return {"rules": pgettext("button", "Rules"), "yourTurn": _("Your turn")}
