"""Checks, switches, dumps and loads the rules of any game: a frozen dataclass with a field for each option.

An option is a flag, a number, a word, None, a flat tuple of those, or a range. If its words have
capitals, its field lists them in `metadata["words"]`, since a record does not keep letter case.
"""

from collections.abc import Collection, Mapping
from dataclasses import Field, fields, replace
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Json: TypeAlias = Any
Setting: TypeAlias = bool | int | str | None
Rules = TypeVar("Rules", bound="DataclassInstance")

ONLY_IF_SET = {"only if set": True}
"""The metadata of an option that is not dumped at its default, so other presets' records stay the same."""


class BadOption(ValueError):
    """An option is unknown, or has a value that it cannot take."""

    def __init__(self, option: str, problem: str) -> None:
        super().__init__(problem)
        self.option = option


class UnknownOption(BadOption):
    """These rules have no such option, though a later release's may."""


def check_options(rules: "DataclassInstance", **is_sound: bool) -> None:
    """Refuse an option that is said to be unsound, or a flag that is neither true nor false.

    Rules also arrive from storage and from records, where no type checker has been.
    """
    for option in fields(rules):
        value = getattr(rules, option.name)
        if not is_sound.get(option.name, option.type is not bool or isinstance(value, bool)):
            raise _unsound(option, value)


def at_least(least: int, number: object) -> bool:
    """Whether this is a whole number, and no smaller. 1.0 and True do not pass for 1."""
    return type(number) is int and number >= least


def with_switch(rules: Rules, switches: Collection[str], switch: str, value: Setting) -> Rules:
    if switch not in switches:
        raise ValueError(f"{switch!r} is not a switch: choose from {', '.join(switches)}")
    return replace(rules, **{switch: value})


def option_in(dumped: Mapping[str, Json], name: str) -> Json:
    """One option of dumped rules. `drop_costs 1` names the second item of that option."""
    option, _space, item = name.partition(" ")
    return dumped[option][int(item)] if item else dumped[option]


def with_options(dumped: Mapping[str, Json], values: Mapping[str, Setting]) -> dict[str, Json]:
    """Dumped rules with some options changed, named as for `option_in`."""
    changed = dict(dumped)
    for name, value in values.items():
        option, _space, item = name.partition(" ")
        changed[option] = (
            [value if str(n) == item else old for n, old in enumerate(changed[option])] if item else value
        )
    return changed


def dump_rules(rules: "DataclassInstance") -> dict[str, Json]:
    return {
        option.name: _dumped(value)
        for option in fields(rules)
        if (value := getattr(rules, option.name)) != option.default or option.metadata != ONLY_IF_SET
    }


def load_rules(kind: type[Rules], dumped: Json) -> Rules:
    """An option that is lacking takes its default, so rules that were stored before it was added load."""
    if not isinstance(dumped, Mapping):
        raise TypeError(f"rules are options by name, not a {type(dumped).__name__}")
    options = {option.name: option for option in fields(kind)}
    for name in dumped:
        if name not in options:
            raise UnknownOption(name, f"{name!r} is not an option: choose from {', '.join(options)}")
    return kind(**{name: _loaded(options[name], value) for name, value in dumped.items()})


def _dumped(value: object) -> Json:
    if isinstance(value, range):
        return [value[0], value[-1]]
    return list(value) if isinstance(value, tuple) else value


def _loaded(option: Field[object], value: Json) -> object:
    match value:
        case [int(first), int(last)] if option.type is range:
            return range(first, last + 1)
        case _ if option.type is range:
            raise _unsound(option, value)
        case list():
            return tuple(_loaded(option, item) for item in value)
        case str():
            return next((word for word in option.metadata.get("words", ()) if word.lower() == value), value)
    return value


def _unsound(option: Field[object], value: object) -> BadOption:
    return BadOption(option.name, f"{option.name} cannot be {value!r}")
