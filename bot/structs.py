"""The base classes of the bot's values, which msgspec stores, checks and copies."""

from typing import TypeVar, dataclass_transform

import msgspec
from msgspec import Struct, field

S = TypeVar("S", bound=Struct)


class Mutable(Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A value that can be changed in place. A field that has its default is not stored."""


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Frozen(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A value that never changes. A field that has its default is not stored."""


class Secret:
    """Keeps a value that holds a seed, a hand or a key out of logs and tracebacks."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"


class Opaque(Secret):
    """An unchanging part of a value that msgspec does not look into, such as a deal's cards."""


def copy_of(value: S) -> S:
    """A deep copy, which shares only what is `Opaque`."""
    return msgspec.convert(msgspec.to_builtins(value, builtin_types=Opaque.__subclasses__()), type(value))
