"""Tells what has happened in House Thirteen, to the table or to one player, from the events in their view."""

from collections.abc import Sequence
from itertools import groupby

from bot.chat.games.contract import Names
from bot.chat.games.house.cards import faces, named
from bot.chat.words import _, bold, dotted, pgettext, signed, unbroken
from engine.house import Event, View
from engine.house.history import changes_to_hand, is_summons, points_scored

MOST_NEWS = 4


def face_name(face: str | None) -> str:
    return {
        "pass": pgettext("die face", "pass"),
        "devil": pgettext("die face", "Devil"),
        "trade": pgettext("die face", "trade"),
        "draw two": pgettext("die face", "draw two"),
    }[face or ""]


def last_round(view: View, names: Names) -> list[str]:
    turns = [list(events) for _turn, events in groupby(view.history, lambda event: event.turn)]
    return [_turn_told(turn, names) for turn in turns[-max(len(view.still_in), 3) :]]


def _turn_told(events: Sequence[Event], names: Names) -> str:
    mover = events[0].seat
    deeds = [_deed(event, mover, names) for event in events]
    if laid := [event for event in events if event.verb == "lay"]:
        sets = dotted(*(unbroken(faces(event.cards)) for event in laid))
        points = signed(points_scored(laid))
        deeds.append(_("lays {cards} for {points}").format(cards=sets, points=points))
    told = ", ".join(filter(None, deeds)) or _("draws a card")
    exits = [_exit(event, names) for event in events if event.verb == "leave"]
    # Translators: {deeds} is a list of phrases such as "takes from the deck" and "slips {name} a card".
    return " ".join([_("{name} {deeds}.").format(name=bold(names[mover]), deeds=told), *exits])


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


def _exit(event: Event, names: Names) -> str:
    return _("{name} escapes the house!").format(name=names[event.seat])


def news(view: View, names: Names) -> list[str]:
    """What has changed this player's hand since their own last move, that one included."""
    since = changes_to_hand(view.seat, view.history)
    last_swap = [event for event in since[:-MOST_NEWS] if event.verb == "trade"][-1:]
    return [told(event, view, names) for event in (*last_swap, *since[-MOST_NEWS:])]


def told(event: Event, view: View, names: Names) -> str:
    """To one of the players concerned."""
    is_mine = event.seat == view.seat
    other = event.other if is_mine else event.seat
    name = "" if other is None else names[other]
    if event.verb == "lay":
        return _("You laid {cards} for {points}.").format(
            cards=faces(event.cards), points=signed(event.points)
        )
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
    return text.format(name=name, card=", ".join(map(named, event.cards)))
