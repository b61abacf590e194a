"""Dataclasses to JSON values and back, checked against their annotations."""

from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, get_args, get_origin, get_type_hints

from engine.game import Json

T = TypeVar("T")

_PLAIN = (str, int, float, NoneType)


def to_json(value: Any) -> Json:
    if isinstance(value, _PLAIN):
        return value
    if isinstance(value, (list, tuple)):
        return [to_json(item) for item in value]
    if isinstance(value, dict):
        return {key: to_json(item) for key, item in value.items()}
    return {
        name: to_json(item)
        for name, default in _defaults(value.__class__).items()
        if (item := getattr(value, name)) != default
    }


def from_json(kind: type[T], value: Json) -> T:
    """Raises `TypeError`, `ValueError` or `KeyError` if the value does not fit."""
    result: T = _reader(kind)(value)  # type: ignore[arg-type]  # mypy doubts that classes hash
    return result


@cache
def _defaults(kind: Any) -> dict[str, object]:
    return {f.name: f.default if f.default_factory is MISSING else f.default_factory() for f in fields(kind)}


@cache
def _reader(kind: Any) -> Callable[[Json], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda value: value
    if is_dataclass(kind) and isinstance(kind, type):
        readers = {name: _reader(hint) for name, hint in get_type_hints(kind).items()}
        return lambda value: kind(**{name: readers[name](item) for name, item in _only(value, dict).items()})
    if origin in (list, tuple):
        read = _reader(parts[0])
        return lambda value: origin(map(read, _only(value, list)))
    if origin is dict:
        read = _reader(parts[1])
        return lambda value: {key: read(item) for key, item in _only(value, dict).items()}
    if origin is UnionType:
        if len(parts) > 2:
            return lambda value: _only(value, *parts)
        read = _reader(parts[0])
        return lambda value: None if value is None else read(value)
    if issubclass(kind, Enum):
        return lambda value: kind(value)
    return lambda value: _only(value, kind, int if kind is float else kind)


def _only(value: Json, *kinds: type) -> Any:
    if type(value) not in kinds:
        raise TypeError(f"expected {kinds[0].__name__}, found {type(value).__name__}")
    return value
