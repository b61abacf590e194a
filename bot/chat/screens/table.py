"""The table during a deal, and the mention of a slow player."""

from typing import Any

from bot.chat.buttons import Verb, hand_link
from bot.chat.games import SCREENS
from bot.chat.names import mention
from bot.chat.screens.lobby import preset_name
from bot.chat.screens.screen import Button, PublicScreen, button, button_rows
from bot.chat.words import _, bold, count_points, dotted, lines, paragraphs
from bot.table import clock
from bot.table.state import Presence, Seat, Table


def heading(table: Table) -> str:
    assert table.deal
    screens = SCREENS[table.game_name]
    goal = screens.match_goal(table.rules)
    number = _("deal {n}").format(n=table.deal.number) if goal or table.deal.number > 1 else ""
    return dotted(bold(screens.title()), number, goal or preset_name(table, table.game))


def my_hand_button(table: Table) -> Button:
    return button(table, _("My hand"), Verb.HAND, style="primary")


def hand_buttons(table: Table, bot: str) -> list[Button]:
    mine = my_hand_button(table)
    return [mine] if table.is_private else [mine, Button(_("In private chat"), url=hand_link(bot, table.id))]


def leave_button(table: Table) -> list[Button]:
    """Not for the last person in a match, whose slip would end it. They have /leave and /end."""
    return [button(table, _("Leave"), Verb.LEAVE)] if sum(seat.is_taken for seat in table.seats) > 1 else []


def resume_button(table: Table) -> Button:
    return button(table, _("Resume"), Verb.RESUME, style="success")


def silenced_note() -> str:
    return _("I may not write here. Ask an admin to let me, or tap In private chat.")


def pause_note(table: Table) -> str:
    if not table.pause:
        return ""
    if table.pause.by:
        return _("⏸ {name} paused the game. Any player can resume it.").format(name=table.pause.by)
    return _("⏸ Paused until a player taps.")


def table_screen(table: Table, bot: str, advice: str) -> PublicScreen:
    view = table.view(None)
    text = paragraphs(
        lines(heading(table), *(_seat_line(table, view, number) for number in range(len(table.seats)))),
        SCREENS[table.game_name].board(view, table.labels),
        lines(pause_note(table), advice),
    )
    resume = [[resume_button(table)]] if table.pause else []
    return PublicScreen(text, [*resume, *_table_rows(table, bot)])


def _table_rows(table: Table, bot: str) -> list[list[Button]]:
    hands, rules = hand_buttons(table, bot), button(table, _("Rules"), Verb.RULES)
    if table.is_private:
        return button_rows(*hands, rules)
    pause = [] if table.pause else [button(table, _("Pause"), Verb.PAUSE)]
    peek, join = button(table, _("Peek"), Verb.PEEK), button(table, _("Join"), Verb.JOIN)
    return [*button_rows(*hands), *button_rows(peek, rules, join, *pause, *leave_button(table))]


def _seat_line(table: Table, view: Any, number: int) -> str:
    assert table.deal
    seat = table.seats[number]
    stand_in = {Presence.AWAY: _("🤖 away"), Presence.GONE: _("🤖 left")}.get(seat.presence, "")
    return dotted(
        f"▶ {bold(seat.label)}" if number == view.to_move else f"▫ {seat.label}",
        SCREENS[table.game_name].seat_note(view, number),
        count_points(seat.points) if table.deal.number > 1 else "",
        stand_in,
    )


def table_advice(table: Table, now: float) -> str:
    """The only part of the table that depends on what has been delivered."""

    def who(seats: list[Seat]) -> str:
        return ", ".join(seat.label for seat in seats)

    def has_hand(seat: Seat) -> bool:
        return table.has_hand_open(seat) or bool(seat.hand and seat.hand.good_ticket(now))

    handless = [seat for seat in table.seats if seat.plays_in_person and not has_hand(seat)]
    away = [seat for seat in table.seats if seat.presence is Presence.AWAY]
    advice = []
    if handless:
        advice.append(_("{names}: tap My hand to see your cards.").format(names=who(handless)))
    if away:
        advice.append(_("{names}: tap My hand to take your seat back.").format(names=who(away)))
    if table.joining:
        advice.append(_("Joining at the next deal: {names}").format(names=who(table.joining)))
    if now < table.delivery.paced_until:
        advice.append(_("Telegram is slowing this group down. Hands are quicker in the private chat."))
    return lines(*advice)


def mention_screen(table: Table, bot: str) -> PublicScreen:
    assert table.mover and table.turn
    name = mention(table.mover.id, table.mover.label)
    text = _("{name}, it is your turn.").format(name=name)
    if table.pace in clock.TURN_SECONDS:
        # Rounded down, so that each short wait for Telegram does not edit the mention.
        at = int(table.turn.began + clock.TURN_SECONDS[table.pace] + table.turn.waited // 10 * 10)
        when = f'<tg-time unix="{at}" format="r">{_("soon")}</tg-time>'
        text += " " + _("Time is up {when}.").format(when=when)
    return PublicScreen(text, button_rows(*hand_buttons(table, bot)))
