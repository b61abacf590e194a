"""Parses Telegram's HTML into plain text and entities. Lengths and offsets are in UTF-16 units."""

import re

from infra.sandbox.errors import ApiError, bad_request
from infra.sandbox.model import Json

_ENTITY_OF_TAG = {
    "a": "text_link",
    "b": "bold",
    "strong": "bold",
    "i": "italic",
    "em": "italic",
    "u": "underline",
    "ins": "underline",
    "s": "strikethrough",
    "strike": "strikethrough",
    "del": "strikethrough",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
    "span": "spoiler",
    "tg-spoiler": "spoiler",
    "tg-time": "date_time",
}
_ESCAPES = {"lt": "<", "gt": ">", "amp": "&", "quot": '"'}
_ESCAPE = re.compile(r"&(?:(lt|gt|amp|quot)\b|#(\d{1,7})|#x([0-9a-fA-F]{1,6}));?")
_TAG = re.compile(r"""<(/?)([^\s>]*)((?:"[^"]*"|'[^']*'|[^>])*)(>?)""")
_ATTRIBUTE = re.compile(r"""([\w-]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+)))?""")
_TIME_FORMAT = re.compile(r"r|w?[dD]?[tT]?")


def units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def parse_html(html: str) -> tuple[str, list[Json]]:
    pieces: list[str] = []
    entities: list[Json] = []
    unclosed: list[tuple[str, Json]] = []
    length = position = 0
    for tag in _TAG.finditer(html):
        pieces.append(_unescape(html[position : tag.start()]))
        length += units(pieces[-1])
        position = tag.end()
        closing, name = tag[1], tag[2].lower()
        if not tag[4]:
            raise _unparsable(f"Unclosed {'end' if closing else 'start'} tag", tag)
        if not closing:
            entities.append({**_entity(name, tag), "offset": length})
            unclosed.append((name, entities[-1]))
            continue
        if not unclosed:
            raise _unparsable("Unexpected end tag", tag)
        opened, entity = unclosed.pop()
        if name not in (opened, ""):
            raise _unparsable("Unmatched end tag", tag, f', expected "</{opened}>", found "</{name}>"')
        entity["length"] = length - entity["offset"]
    if unclosed:
        raise bad_request(
            f"can't parse entities: Can't find end tag corresponding to start tag \"{unclosed[-1][0]}\""
        )
    pieces.append(_unescape(html[position:]))
    return _trimmed("".join(pieces), entities)


def _entity(name: str, tag: re.Match[str]) -> Json:
    if name not in _ENTITY_OF_TAG:
        raise _unparsable(f'Unsupported start tag "{name}"', tag)
    entity: Json = {"type": _ENTITY_OF_TAG[name]}
    attributes = {key: _unescape("".join(values)) for key, *values in _ATTRIBUTE.findall(tag[3])}
    if name == "a":
        entity["url"] = attributes.get("href", "")
    elif name == "blockquote" and "expandable" in attributes:
        entity["type"] = "expandable_blockquote"
    elif name == "span" and attributes.get("class") != "tg-spoiler":
        raise _unparsable('Tag "span" must have class "tg-spoiler"', tag)
    elif name == "tg-time":
        unix, form = attributes.get("unix", ""), attributes.get("format", "")
        if not unix.isdecimal() or not _TIME_FORMAT.fullmatch(form):
            raise _unparsable("Invalid date format used", tag)
        entity.update(unix_time=int(unix), date_time_format=form)
    return entity


def _trimmed(text: str, entities: list[Json]) -> tuple[str, list[Json]]:
    indent = len(text) - len(text.lstrip())
    text = text.strip()
    length = units(text)
    for entity in entities:
        start = entity["offset"] - indent
        entity["offset"] = max(start, 0)
        entity["length"] = min(start + entity["length"], length) - entity["offset"]
    return text, [entity for entity in entities if entity["length"] > 0]


def _unescape(text: str) -> str:
    return _ESCAPE.sub(_character, text) if "&" in text else text


def _character(escape: re.Match[str]) -> str:
    if escape[1]:
        return _ESCAPES[escape[1]]
    code = int(escape[2]) if escape[2] else int(escape[3], 16)
    return chr(code) if 0 < code <= 0x10FFFF else escape[0]


def _unparsable(problem: str, tag: re.Match[str], detail: str = "") -> ApiError:
    offset = len(tag.string[: tag.start()].encode())
    return bad_request(f"can't parse entities: {problem} at byte offset {offset}{detail}")
