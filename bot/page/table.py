"""Writes a whole table as the JSON that one person's table page draws."""

from msgspec.structs import replace

from bot.games import DISPLAYS, WORDS
from bot.games.page import Object, action, named, plain_lines, prose
from bot.page import buttons
from bot.page.deal import deal_json
from bot.page.lobby import lobby_json
from bot.page.requests import Seen
from bot.page.result import result_json
from bot.table.clock import EVENING_ENDS_AFTER
from bot.table.names import ROBOT
from bot.table.state import USUAL_LEVEL, Phase, Presence, Seat, Table
from bot.text import _, dotted, pgettext, plain
from bot.words.lobby import level_name, pace_name, rules_text
from bot.words.names import label
from bot.words.presets import preset_name
from bot.words.result import final_heading, rejoining
from bot.words.table import agreement_note, joining_note, next_deal_note, pause_note, seating_note, subheading
from engine.chance import seal
from engine.game import SeatView


def table_json(table: Table, number: int, person: int, seen: Seen, now: float) -> Object:
    """It holds only what that person's view does. Somebody with no seat is an onlooker."""
    is_stale = table.phase is Phase.OVER and now - table.clock.active > EVENING_ENDS_AFTER
    if is_stale and not table.venue.takes_friends:  # they come for a game, not for last night's result
        table = replace(table, phase=Phase.IDLE, seats=[], match=None, final=None, sheets=[])
    name = _("Table {n}").format(n=number + 1) * table.venue.meets_in_group
    seat, words = table.seat_of(person), WORDS[table.game.name]
    view = table.view(seat) if table.deal else None
    deal = deal_json(table, seat, view, seen) if view else None
    return {
        "turn": table.version,
        "match": table.lobby.version,
        "phase": table.phase,
        "over": table.phase in (Phase.OVER, Phase.IDLE),
        "title": plain(words.title()),
        "subtitle": plain(dotted(name, _subtitle(table))),
        "seats": [_seat(table, each, view, may_change=bool(seat)) for each in table.seats],
        "me": table.number_of(seat) if seat else None,
        "hand": named(view.hand) if view else [],
        "moves": _offered(deal["choice"]) if deal else [],
        "notes": plain_lines(*_notes(table, person)),
        "actions": buttons.ways_on(table, person),
        "menu": buttons.menu(table, person, now),
        "lobby": lobby_json(table, seat) if table.phase is Phase.LOBBY else None,
        "deal": deal,
        "hasReview": bool(view and view.seat is not None and not table.mover and table.has_review),
        "inTournament": table.venue.runs_itself,
        "hasScores": bool(table.sheets),
        "result": result_json(table),
    }


def rules_json(table: Table) -> Object:
    """A deal's seed is given only once that deal is over, and that of the deal of the day only by Record."""
    fairness, deal = [], table.deal
    if deal and table.phase is not Phase.PLAYING and not table.kind.is_set_deal:
        fairness.append(_("🔓 Seed: {seed}").format(seed=deal.seed))
    if sealed := deal.seed if deal and table.phase is Phase.PLAYING else table.next_deal.seed:
        fairness += [_("Next deal:")] * bool(fairness)
        fairness.append(_("🔒 Shuffle seal: {seal}").format(seal=seal(bytes.fromhex(sealed))))
    return {"rules": prose(rules_text(table)), "fairness": fairness}


def _offered(choice: Object) -> list[str]:
    """The recommended move comes first."""
    offers = [each for each in (*choice["offers"], *choice["controls"]) if each["route"] == "move"]
    return [each["body"]["move"] for each in sorted(offers, key=lambda each: each.get("style") != "best")]


def _subtitle(table: Table) -> str:
    if table.match:
        levels = dict.fromkeys(seat.level for seat in table.seats if seat.is_computer)
        unusual = f"{ROBOT} {', '.join(map(level_name, levels))}" * any(
            each != USUAL_LEVEL for each in levels
        )
        return dotted(subheading(table.match), unusual)
    if table.final:
        return final_heading(table.final)
    preset = preset_name(table.game, table.choices.setup_of(table.game).preset)
    return dotted(preset, pace_name(table.choices.pace)) * table.is_on


def _seat(table: Table, seat: Seat, view: SeatView | None, may_change: bool) -> Object:
    page, player = DISPLAYS[table.game.name].page, table.player_of(seat)
    out = points = ""
    if view and table.deal:
        out = pgettext("of a match", "out") if player is None else page.seat_note(view, player)
        has_total = table.deal.number > 1 or not table.match_rules.takes_newcomers
        total = WORDS[table.game.name].total(table.rules, seat.points) * has_total
        points = total or ("" if player is None else page.points(view, player))
    absence = {Presence.AWAY: _("🤖 away"), Presence.GONE: _("🤖 left")}.get(seat.presence, "")
    shown: Object = {
        "name": seat.name,
        "isComputer": seat.is_computer,
        "cards": view.counts[player] if view and player is not None else None,
        "points": points,
        "note": plain(dotted(out, absence)),
        "isOut": bool(out),
    }
    if seat.is_computer and table.phase is Phase.LOBBY and may_change:
        level = table.level_after(seat.level)
        shown["level"] = action(level_name(seat.level), "level", {"computer": seat.id, "level": level})
    return shown


def _who_deals(table: Table, person: int) -> str:
    if not table.host or table.host.id == person:
        return ""
    is_full = len(table.people) >= table.seat_counts[-1] and not table.has_person(person)
    if is_full and table.venue.admits_people:
        text = _("The table is full. Join puts you on the waiting list. {host} deals.")
    else:
        text = _("{host} deals.")
    return text.format(host=label(table.host))


def _notes(table: Table, person: int) -> list[str]:
    if table.phase is Phase.IDLE:
        return [
            _("No game is on.")
            if table.venue.takes_friends
            else _("Tap a game, and I deal. New to it? Tap Teach me.")
        ]
    if table.phase is Phase.LOBBY:
        return [_who_deals(table, person), joining_note(table)]
    is_away = (seat := table.seat_of(person)) and seat.presence is Presence.AWAY
    return [
        pause_note(table),
        _("A computer is keeping your seat.") if is_away else "",
        rejoining(table) if table.phase is Phase.BETWEEN_DEALS else "",
        seating_note(table),
        agreement_note(table),
        next_deal_note(table),
    ]
