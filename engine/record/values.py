"""How a record spells the value of an option: `on`, `off`, `none`, `13`, `places` or `(20; 40)`."""

import re

from engine.game import Json, Setting

_WORDS: dict[str, Setting] = {"on": True, "off": False, "none": None}


def spelt(value: Json) -> str:
    if isinstance(value, list):
        return f"({'; '.join(map(spelt, value))})"
    # By identity, since 1 == True.
    return next((word for word, meaning in _WORDS.items() if value is meaning), str(value))


def value_of(text: str) -> Json:
    if listed := re.fullmatch(r"\((.*)\)", text):
        return [_setting(item.strip()) for item in listed[1].split(";") if item.strip()]
    return _setting(text)


def _setting(text: str) -> Setting:
    return int(text) if re.fullmatch("-?[0-9]{1,18}", text) else _WORDS.get(text, text)
