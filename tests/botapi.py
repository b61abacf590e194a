"""Checks calls, replies and updates against the Bot API's schema, as aiogram's models give it.

Only their fields are read. Their own validation would convert wrong types and let unknown fields pass.
"""

import functools
from datetime import datetime
from importlib import import_module
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin

from infra.sandbox.files import File

SCALARS = {str: str, int: int, float: int | float, bool: bool, datetime: int}
"""By aiogram's type, what stands for it in JSON."""


@functools.cache
def methods():
    """aiogram is imported only when needed, since that takes seconds."""
    models = vars(import_module("aiogram.methods")).values()
    return {name: model for model in models if isinstance(name := getattr(model, "__api_method__", 0), str)}


def check_call(method, params):
    """`params` are decoded values, as in `LocalTelegram.calls`."""
    require(method in methods(), f"{method} is not a Bot API method")
    check(methods()[method], params, method)


def check_type(name, value):
    """`name` is the Bot API's name of a type, such as "Update" or "ChatMember"."""
    types = import_module("aiogram.types")
    check(getattr(types, f"{name}Union", None) or getattr(types, name), value, name)


def check(kind, value, path):
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        check(parts[0], value, path)
    elif origin in (Union, UnionType):
        check_any(parts, value, path)
    elif origin is list:
        require(isinstance(value, list | tuple), f"{path} is not an array")
        for index, item in enumerate(value):
            check(parts[0], item, f"{path}[{index}]")
    elif origin is Literal:
        fits = value in parts and isinstance(value, bool) == isinstance(parts[0], bool)
        require(fits, f"{path} is not {parts[0]}")
    elif kind in SCALARS:
        # An enum of strings is sent as a string, but a bool is not sent as a number.
        fits = isinstance(value, SCALARS[kind]) and isinstance(value, bool) == (kind is bool)
        require(fits, f"{path} is not of type {kind.__name__}")
    elif kind.__name__ == "InputFile":
        require(isinstance(value, File), f"{path} is not a file")
    else:
        # The rest are models, or Python's own values such as None, which are never sent.
        fits = isinstance(value, dict) and hasattr(kind, "model_fields")
        require(fits, f"{path} is not of type {kind.__name__}")
        check_fields(fields_of(kind), value, path)


def check_any(kinds, value, path):
    complaints = []
    for kind in kinds:
        try:
            return check(kind, value, path)
        except AssertionError as complaint:
            complaints.append(str(complaint))
    raise AssertionError("; or ".join(complaints))


@functools.cache
def fields_of(model):
    """By their names in JSON, without those that Telegram has withdrawn."""
    return {
        field.alias or name: field
        for name, field in model.model_fields.items()
        if not (field.json_schema_extra or {}).get("deprecated")
    }


def check_fields(fields, values, path):
    for name, value in values.items():
        require(name in fields, f"{path}.{name} is unknown")
        check(fields[name].annotation, value, f"{path}.{name}")
    for name, field in fields.items():
        # aiogram fills in a field that has only one possible value, but Telegram does not.
        is_required = field.is_required() or get_origin(field.annotation) is Literal
        require(name in values or not is_required, f"{path}.{name} is missing")


def require(condition, complaint):
    if not condition:
        raise AssertionError(complaint)
