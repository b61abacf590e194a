"""Turns our dataclasses into JSON values and back, checking each value against its annotation.

A field that has its default is left out. One that may hold any of several dataclasses names the class.
"""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass, replace
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from bot.table.deal import Deal
from engine.game import GameState, Json

T = TypeVar("T")

_PLAIN = (str, int, float, NoneType)


class UnknownField(ValueError):
    """The value has a field that its class does not, though a later release's may."""


def to_json(value: Any) -> Json:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, (list, tuple)):
        return [item if isinstance(item, _PLAIN) else to_json(item) for item in value]
    if isinstance(value, dict):
        return {str(key): to_json(item) for key, item in value.items()}
    if isinstance(value, Deal):
        value = replace(value, state=value.game.dump(value.state))
    return {
        name: {type(item).__name__: to_json(item)} if names_class else to_json(item)
        for name, default, names_class in _fields(value.__class__)
        if (item := getattr(value, name)) != default
    }


def from_json(kind: type[T], value: Json) -> T:
    """Raises `TypeError`, `ValueError` or `KeyError` if the value does not fit."""
    result: T = _reader(kind)(value)  # type: ignore[arg-type]  # mypy doubts that classes hash
    return result


@cache
def _fields(kind: Any) -> list[tuple[str, object, bool]]:
    return [
        (f.name, f.default if f.default_factory is MISSING else f.default_factory(), bool(_classes(f.type)))
        for f in fields(kind)
    ]


def _classes(kind: Any) -> dict[str, Any]:
    """The members of a union of dataclasses, by name."""
    parts = get_args(kind) if get_origin(kind) is UnionType else ()
    return {part.__name__: part for part in parts} if all(map(is_dataclass, parts)) else {}


@cache
def _reader(kind: Any) -> Callable[[Json], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if kind in (Any, GameState):
        return lambda value: value
    if is_dataclass(kind) and isinstance(kind, type):
        return _dataclass_reader(kind)
    if origin in (list, tuple):
        read = _reader(parts[0])
        return lambda value: origin(map(read, _only(value, list)))
    if origin is dict:
        key_type, read = parts[0], _reader(parts[1])
        return lambda value: {key_type(key): read(item) for key, item in _only(value, dict).items()}
    if classes := _classes(kind):
        return lambda value: _read_named(classes, value)
    if origin is UnionType:
        if len(parts) > 2:
            return lambda value: _only(value, *parts)
        read = _reader(parts[0])
        return lambda value: None if value is None else read(value)
    if issubclass(kind, Enum):
        return cache(kind)
    if issubclass(kind, tuple):
        readers = [_reader(hint) for hint in get_type_hints(kind).values()]
        return lambda value: kind(
            *[read(item) for read, item in zip(readers, _only(value, list), strict=True)]
        )
    return lambda value: value if type(value) is kind else _only(value, kind, int if kind is float else kind)


def _dataclass_reader(kind: type) -> Callable[[Json], Any]:
    readers = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}

    def read(value: Json) -> Any:
        if not _only(value, dict).keys() <= readers.keys():
            raise UnknownField
        made = kind(**{name: readers[name](item) for name, item in value.items()})
        return replace(made, state=made.game.load(made.state)) if isinstance(made, Deal) else made

    return read


def _read_named(classes: dict[str, Any], value: Json) -> Any:
    ((name, item),) = _only(value, dict).items()
    return _reader(classes[name])(item)


def _only(value: Json, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError(f"expected {kinds[0].__name__}, found {type(value).__name__}")
    return value
