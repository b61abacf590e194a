"""Reads what follows /tournament, such as `tienlen fast 20:30 5 rounds`, in any order."""

import re
from datetime import timedelta
from typing import NamedTuple

from msgspec.structs import replace

from bot.chat.arguments import rules_named, split_pace
from bot.chat.reply import Declined
from bot.features.tournament.state import Tournament
from bot.table.choices import Choices, GroupSettings, Pace, Setup, local_time
from bot.table.clock import TURN_SECONDS
from bot.table.state import Table
from bot.table.venues import Group
from bot.text import _, code, lines
from engine import GAMES

USUAL_ROUNDS, MOST_ROUNDS = 3, 9
EXAMPLE = "/tournament tienlen fast 20:30 5 rounds"

_TIME = re.compile(r"\b(?:at )?([0-9]{1,2})(?:[:.hg]([0-9]{2}) ?([ap]m)?|[hg]| ?([ap]m))\b")
_PUNCTUATION = re.compile(r"[!?]|\.(?![0-9])")
_ROUNDS = re.compile(r"\b([0-9]{1,9}) ?rounds?\b")


class Wish(NamedTuple):
    """The tournament that a command asks for."""

    choices: Choices
    rounds: int
    starts_at: float


def read(argument: str, settings: GroupSettings, last: Tournament, now: float) -> Wish:
    """What is not named stays as it is in an open sign-up, and otherwise is the group's usual."""
    text = " ".join(_PUNCTUATION.sub("", argument.casefold().replace(",", " ")).split())
    if last.is_on:
        settings = replace(settings, game=last.preset, pace=last.choices.pace)
    try:
        return _read(text, settings, last if last.is_on else Tournament(rounds=USUAL_ROUNDS), now)
    except Declined as no:
        example = _("For example: {command}").format(command=code(EXAMPLE))
        raise Declined(lines(str(no), example)) from None


def _read(text: str, settings: GroupSettings, usual: Tournament, now: float) -> Wish:
    when, count = _TIME.search(text), _ROUNDS.search(text)
    rules, pace = split_pace(_ROUNDS.sub("", _TIME.sub("", text, 1), 1))
    game, preset, length, _pace = rules_named(Table.new(0, Group()), rules or settings.game)
    if preset not in GAMES[game].presets or not _can_be_played_in_rounds(game, preset):
        presets = [
            name
            for each in GAMES.values()
            for name in each.presets
            if _can_be_played_in_rounds(each.name, name)
        ]
        why = _("Those rules cannot be played in rounds. Choose from: {presets}.")
        if preset not in GAMES[game].presets:
            why = _("I do not know those rules. Choose from: {presets}.")
        raise Declined(why.format(presets=", ".join(presets)))
    if pace and pace not in TURN_SECONDS:
        why = _("A tournament needs a clock, or it could wait for ever. Choose from: {paces}.")
        raise Declined(why.format(paces=", ".join(TURN_SECONDS)))
    if length is not None or not 1 <= (rounds := int(count[1]) if count else usual.rounds) <= MOST_ROUNDS:
        raise Declined(_("A tournament has 1 to {n} rounds.").format(n=MOST_ROUNDS))
    pace = next(each for each in (pace, settings.pace, Pace.RELAXED) if each and each in TURN_SECONDS)
    return Wish(
        Choices(game, {game: Setup(preset)}, pace=pace),
        rounds,
        _next(when, settings.utc_offset, now) if when else usual.starts_at,
    )


def _can_be_played_in_rounds(game: str, preset: str) -> bool:
    """A pool or a match for chips decides for itself who plays each deal, and when it ends."""
    return GAMES[game].match_rules(GAMES[game].presets[preset]).takes_newcomers


def _next(when: re.Match[str], utc_offset: int, now: float) -> float:
    """The next time that the group's clocks show this."""
    hour, minute, half = int(when[1]), int(when[2] or 0), when[3] or when[4]
    if hour > (12 if half else 23) or minute > 59:
        raise Declined(_("I cannot read that time. Write it as 20:30."))
    hour = hour % 12 + 12 * (half == "pm") if half else hour
    start = local_time(now, utc_offset).replace(hour=hour, minute=minute, second=0, microsecond=0)
    return (start + timedelta(days=start.timestamp() <= now)).timestamp()
