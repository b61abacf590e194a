"""How a record spells the value of a switch."""

from engine.game import Setting

_WORDS: dict[str, Setting] = {"on": True, "off": False, "none": None}


def word_for(value: Setting) -> str:
    # By identity, since 1 == True.
    return next((word for word, meaning in _WORDS.items() if value is meaning), str(value))


def setting_from(word: str) -> Setting:
    return int(word) if word.removeprefix("-").isdecimal() else _WORDS.get(word, word)
