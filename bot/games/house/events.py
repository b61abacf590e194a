"""Tells what has happened in House Thirteen, to the table or to one player, from the events in their view."""

from collections.abc import Sequence
from itertools import groupby

from bot.games.house.cards import named, set_faces
from bot.games.words import Names
from bot.text import _, bold, length, lines, pgettext, signed
from engine.house import DONE, Event, View
from engine.house.state import is_summons, points_scored, since_own_move


def face_name(face: str | None) -> str:
    return {
        "pass": pgettext("die face", "pass"),
        "devil": pgettext("die face", "Devil"),
        "trade": pgettext("die face", "trade"),
        "draw two": pgettext("die face", "draw two"),
    }[face or ""]


def last_round(view: View, names: Names) -> list[str]:
    return last_turns(view, names, max(len(view.still_in), 3))


def last_turns(view: View, names: Names, most: int) -> list[str]:
    turns = [list(events) for _turn, events in groupby(view.history, lambda event: event.turn)]
    return [_turn_told(turn, view, names) for turn in turns[-most:]]


def _turn_told(events: Sequence[Event], view: View, names: Names) -> str:
    mover = events[0].seat
    deeds = [_deed(event, mover, names) for event in events]
    if laid := [event for event in events if event.verb == "lay"]:
        sets = set_faces(event.cards for event in laid)
        points = signed(points_scored(laid))
        deeds.append(_("lays {cards} for {points}").format(cards=sets, points=points))
    told = ", ".join(filter(None, deeds)) or _("draws a card")
    exits = [_exit(event.seat, view, names) for event in events if event.verb == "leave"]
    # Translators: {deeds} is a list of phrases such as "takes from the deck" and "slips {name} a card".
    return " ".join([_("{name} {deeds}.").format(name=bold(names[mover]), deeds=told), *exits])


def one_event(event: Event, view: View, names: Names) -> str:
    """A line for one event by itself. Those whom it concerns are told which card moved."""
    if event.verb == "leave":
        return _exit(event.seat, view, names)
    if view.seat is not None and view.seat in (event.seat, event.other):
        return told([event], view, names)
    if event.verb == "devil" and event.other is not None:
        return _("😈 goes from {name} to {other}.").format(name=names[event.seat], other=names[event.other])
    return _turn_told([event], view, names)


def _deed(event: Event, mover: int, names: Names) -> str:
    other = "" if event.other is None else names[event.other]
    match event.verb:
        case "take":
            return _("takes from the deck")
        case "roll" if event.face == "draw two":
            return _("rolls 🎲 draw two, and raids the last hand")
        case "roll":
            return _("rolls 🎲 {face}").format(face=face_name(event.face))
        case "give":
            return _("slips {name} a card").format(name=other)
        case "trade":
            return _("swaps hands with {name}").format(name=other)
        case "devil" if event.seat == mover:
            return _("sets 😈 on {name}").format(name=other)
        case "devil":
            return _("and 😈 creeps over from {name}").format(name=names[event.seat])
    return ""


def _exit(seat: int, view: View, names: Names) -> str:
    if dict(view.left)[seat] == "empty":
        return _("{name} has no card left, and escapes the house!").format(name=names[seat])
    return _("{name} escapes the house on points!").format(name=names[seat])


def news(view: View, names: Names, made_for: Sequence[object], room: int) -> str:
    """All that has happened to this player since their own last move, that turn included.

    Where there is no room for all of it, the oldest lines go, and the last swap of hands goes last.
    """
    events = since_own_move(view.seat, view.history, sum(move != DONE for move in made_for))
    runs = [
        list(run)
        for (turn, verb, _other), run in groupby(events, lambda each: (each.turn, each.verb, each.other))
        if not (verb == "roll" and turn == view.turn and view.moves)  # the question tells this roll
    ]
    shown = {at: told(run, view, names) for at, run in enumerate(runs)}
    last_swap = max((at for at, run in enumerate(runs) if run[0].verb == "trade"), default=None)
    text = lines(*shown.values())
    for at in sorted(shown, key=lambda at: at == last_swap):
        if length(text) <= room:
            break
        del shown[at]
        text = lines(_("… and more before this, in /moves:"), *shown.values()) if shown else ""
    return text


def told(run: Sequence[Event], view: View, names: Names) -> str:
    """One event, or several like ones of one turn, to a player whom they concern."""
    event = run[0]
    is_mine = event.seat == view.seat
    other = event.other if is_mine else event.seat
    name = "" if other is None else names[other]
    if event.verb == "roll":
        return _("You rolled 🎲 {face}.").format(face=face_name(event.face))
    if event.verb == "lay":
        sets = set_faces(each.cards for each in run)
        return _("You laid {cards} for {points}.").format(cards=sets, points=signed(points_scored(run)))
    if event.verb == "trade":
        return (
            _("You swapped hands with {name}.") if is_mine else _("{name} swapped hands with you.")
        ).format(name=name)
    if is_summons(event, view.history):
        text = _("{name}'s roll took {card} from you.") if is_mine else _("Your roll brought you {card}.")
    elif event.verb == "take":
        text = _("You took {card} from the deck.")
    elif event.verb == "draw":
        text = _("You drew {card} from {name}.") if is_mine else _("{name} drew {card} from you.")
    else:
        text = _("You gave {card} to {name}.") if is_mine else _("{name} gave you {card}.")
    return text.format(name=name, card=", ".join(named(card) for each in run for card in each.cards))
