"""Writes the deal for the table page, as one person may know it: the board, its events, and their choices."""

from collections.abc import Sequence
from typing import Any

from bot.games import DISPLAYS, WORDS
from bot.games.page import Asking, Choice, Object, Seating, action, plain_lines
from bot.page.requests import BadRequest, Seen
from bot.table import clock, moves
from bot.table.passing import must_pass
from bot.table.refusals import Code, Refusal
from bot.table.state import Phase, Presence, Seat, Table
from bot.text import _, plain
from bot.words.coaching import step_heading, step_text, warnings
from bot.words.names import label
from bot.words.table import auto_pass_label, auto_pass_note, auto_pass_warning, made_for_notes
from engine.game import SeatView

QUESTIONS = ("pick", "groups", "hint")


def seating_of(table: Table) -> Seating:
    assert table.match
    return Seating(list(map(label, table.players)), table.match.seat_map, len(table.seats))


def deal_json(table: Table, seat: Seat | None, view: SeatView, seen: Seen) -> Object:
    assert table.deal
    page, words, seating = DISPLAYS[table.game.name].page, WORDS[table.game.name], seating_of(table)
    holds_cards = bool(view.hand) and table.phase is Phase.PLAYING
    deadline, mover = clock.deadline_to_show(table), table.mover
    is_timed = deadline and mover and mover.plays_in_person
    return {
        "id": table.deal.version,
        "board": page.board(view, seating),
        "notes": plain_lines(page.notes(view, seating)) if mover else [],
        "events": list(page.events(view, seating, seen.events if seen.deal == table.deal.version else 0)),
        "eventCount": len(view.history),
        "mover": table.number_of(mover) if mover else None,
        "clock": {"deadline": deadline, "length": clock.TURN_SECONDS[table.choices.pace]}
        if is_timed
        else None,
        "groups": page.groups(view) if view.hand else [],
        "handNotes": _hand_notes(table, seat, view) if seat and holds_cards else [],
        "mostPicks": words.most_picks(view),
        "hasHint": table.gives_hints and words.takes_thought(view),
        "choice": _choice(table, seat, view),
    }


def _hand_notes(table: Table, seat: Seat, view: SeatView) -> list[str]:
    games_own = DISPLAYS[table.game.name].page.hand_notes(view)
    on_passing = "" if table.step else auto_pass_note(table, seat, view)
    return plain_lines(*made_for_notes(table, seat), games_own, on_passing)


def _asking(table: Table, seat: Seat, picked: Sequence[Any] = ()) -> Asking:
    return Asking(seating_of(table), table.version, picked, bool(seat.ahead), seat.moved_at)


def _choice(table: Table, seat: Seat | None, view: SeatView, picked: Sequence[Any] = ()) -> Object:
    choice, mover, pause = Choice(), table.mover, table.clock.pause
    advice = warnings(table, seat, view, picked) if seat else ""
    if seat and table.step and not (pause and pause.by):
        move = table.game.parse_move(table.step.move)
        offer = DISPLAYS[table.game.name].page.offer(view, move, _asking(table, seat), is_best=True)
        choice, advice = Choice(step_heading(table), [offer]), step_text(table)
    elif seat and mover and view.seat is None:
        choice = Choice(_("You are out of this match. The table shows how it goes on."))
    elif seat and mover and seat.presence is Presence.HERE and not (pause and pause.by):
        choice = DISPLAYS[table.game.name].page.choice(view, _asking(table, seat, picked))
        if must_pass(table, view):
            always = action(auto_pass_label(True), "auto-pass", {"on": True}, question=auto_pass_warning())
            choice = choice._replace(offers=[*choice.offers, always])
    waiting = _("Waiting for {name}").format(name=label(mover)) if mover and not pause else ""
    return {
        "turn": table.version,
        "prompt": plain(choice.prompt or waiting),
        "advice": plain_lines(advice),
        "offers": list(choice.offers),
        "controls": list(choice.controls),
    }


def choice_for(table: Table, person: int, cards: Sequence[str]) -> Object:
    """What this person may do with these cards lifted, or `Refusal`."""
    seat = moves.require_hand(table, person)
    view = table.view(seat)
    return _choice(table, seat, view, _from_hand(view, [cards])[0])


def marked_groups(table: Table, person: int, groups: Sequence[Sequence[str]]) -> Object:
    """This person's own groups of their cards, each with what it makes; or `Refusal`."""
    view, page = table.view(moves.require_hand(table, person)), DISPLAYS[table.game.name].page
    return {"groups": [page.marked(view, cards) for cards in _from_hand(view, groups)]}


def hint_for(table: Table, person: int, turn: int) -> Object:
    move, seat = moves.hint(table, person, turn), moves.require_hand(table, person)
    view = table.view(seat)
    return {
        "offer": DISPLAYS[table.game.name].page.offer(view, move, _asking(table, seat), is_best=True),
        "reason": plain(WORDS[table.game.name].why(view, move)),
    }


def _from_hand(view: SeatView, groups: Sequence[Sequence[str]]) -> list[list[Any]]:
    """The cards of the hand with these names, each used once."""
    left = list(view.hand)

    def take(name: str) -> object:
        for place, card in enumerate(left):
            if str(card) == name:
                return left.pop(place)
        raise Refusal(Code.EARLIER_TURN)

    return [[take(name) for name in names] for names in groups]


def answer(route: str, body: Object, person: int, table: Table) -> Object:
    """For one of `QUESTIONS`, which change nothing. Raises `BadRequest` or `Refusal`."""
    match route, body:
        case "pick", {"cards": list(cards)}:
            return choice_for(table, person, cards)
        case "groups", {"groups": list(groups)} if all(isinstance(cards, list) for cards in groups):
            return marked_groups(table, person, groups)
        case "hint", {"turn": int(turn)}:
            return hint_for(table, person, turn)
    raise BadRequest("the body is not what that route takes")
