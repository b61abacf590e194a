"""Writes the deal for the table page, as one person may know it: the board, its events, and their choices."""

from collections.abc import Sequence
from typing import Any

from bot.page.games import page_of
from bot.page.games.contract import Asking, Choice
from bot.page.parts import Object, Seating, action, plain_lines
from bot.page.requests import Seen
from bot.table import clock, moves
from bot.table.passing import must_pass
from bot.table.refusals import Code, Refusal
from bot.table.state import Phase, Presence, Seat, Table
from bot.words.coaching import step_heading, step_text, warnings
from bot.words.games import WORDS
from bot.words.names import label
from bot.words.table import auto_pass_label, auto_pass_note, auto_pass_warning, made_for_notes
from bot.words.text import _, plain
from engine.game import SeatView


def seating_of(table: Table) -> Seating:
    assert table.match
    return Seating(list(map(label, table.players)), table.match.seat_map, len(table.seats))


def deal_json(table: Table, seat: Seat | None, view: SeatView, seen: Seen) -> Object:
    assert table.deal
    page, words, seating = page_of(table.game.name), WORDS[table.game.name], seating_of(table)
    holds_cards = bool(view.hand) and table.phase is Phase.PLAYING
    deadline, mover = clock.deadline(table), table.mover
    is_timed = deadline and mover and mover.plays_in_person
    return {
        "id": table.deal.stamp,
        "board": page.board(view, seating),
        "notes": plain_lines(page.notes(view, seating)) if mover else [],
        "events": list(page.events(view, seating, seen.events if seen.deal == table.deal.stamp else 0)),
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
    games_own = page_of(table.game.name).hand_notes(view)
    on_passing = "" if table.lesson else auto_pass_note(table, seat, view)
    return plain_lines(*made_for_notes(table, seat), games_own, on_passing)


def _asking(table: Table, seat: Seat, picked: Sequence[Any] = ()) -> Asking:
    return Asking(seating_of(table), table.counter, picked, bool(seat.ahead), seat.moved_at)


def _choice(table: Table, seat: Seat | None, view: SeatView, picked: Sequence[Any] = ()) -> Object:
    choice, mover, pause = Choice(), table.mover, table.clock.pause
    advice = warnings(table, seat, view, picked) if seat else ""
    if seat and table.step and not (pause and pause.by):
        move = table.game.parse_move(table.step.move)
        offer = page_of(table.game.name).offer(view, move, _asking(table, seat), is_best=True)
        choice, advice = Choice(step_heading(table), [offer]), step_text(table)
    elif seat and mover and view.seat is None:
        choice = Choice(_("You are out of this match. The table shows how it goes on."))
    elif seat and mover and seat.presence is Presence.HERE and not (pause and pause.by):
        choice = page_of(table.game.name).choice(view, _asking(table, seat, picked))
        if must_pass(table, view):
            always = action(auto_pass_label(True), "auto-pass", {"on": True}, question=auto_pass_warning())
            choice = choice._replace(offers=[*choice.offers, always])
    waiting = _("Waiting for {name}").format(name=label(mover)) if mover and not pause else ""
    return {
        "turn": table.counter,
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
    view, page = table.view(moves.require_hand(table, person)), page_of(table.game.name)
    return {"groups": [page.marked(view, cards) for cards in _from_hand(view, groups)]}


def hint_for(table: Table, person: int, turn: int) -> Object:
    move, seat = moves.hint(table, person, turn), moves.require_hand(table, person)
    view = table.view(seat)
    return {
        "offer": page_of(table.game.name).offer(view, move, _asking(table, seat), is_best=True),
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
