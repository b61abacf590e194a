"""The group's message during a deal, and the mention of a slow player."""

from bot.chat.buttons import Press, Verb, hand_link, invite_link, page_address, page_link, share_link
from bot.chat.screen import Button, PublicScreen, button, button_rows
from bot.chat.state import ChatState
from bot.table import clock
from bot.table.state import Link, Presence, Seat, Table
from bot.words.games import WORDS
from bot.words.names import label, mention, written
from bot.words.table import heading, joining_note, pause_note, subheading
from bot.words.text import _, bold, dotted, lines, paragraphs, pgettext, plain
from engine.game import SeatView


def my_hand_button(chat: ChatState) -> Button:
    """It has no stamp, so that an emptied hand needs no edit for a rematch."""
    return Button(_("My hand"), str(Press(chat.table_id, Verb.HAND)), style="primary")


def hand_buttons(chat: ChatState, bot: str) -> list[Button]:
    if chat.is_private:
        return [my_hand_button(chat)]
    return [my_hand_button(chat), Button(_("In private chat"), url=hand_link(bot, chat.table_id))]


def open_table_rows(chat: ChatState, bot: str, app_url: str) -> list[list[Button]]:
    """Only a private chat's button can open a Mini App by its address. A group's is a link to the bot."""
    if not app_url or not chat.page_secret:
        return []
    if chat.is_private:
        return [[app_button(chat, app_url)]]
    return [[Button(_("Open table"), url=page_link(bot, chat.page_key, chat.has_main_app))]]


def app_button(chat: ChatState, app_url: str) -> Button:
    return Button(_("Open table"), url=page_address(app_url, chat.page_key), opens_app=True)


def leave_button(chat: ChatState) -> list[Button]:
    """Not for the last person in a match, whose slip would end it. They have /leave and /end."""
    people = sum(seat.is_taken for seat in chat.table.seats)
    return [button(chat, pgettext("button", "Leave"), Verb.LEAVE)] if people > 1 else []


def resume_button(chat: ChatState) -> Button:
    return button(chat, pgettext("button", "Resume"), Verb.RESUME, style="success")


def silenced_note() -> str:
    return _("I may not write here. Ask an admin to let me, or tap In private chat.")


def table_name(chat: ChatState) -> str:
    """Tells a table from the others that a person may have in their private chat."""
    table, number = chat.table, -chat.table_id.topic
    opener = next((seat for seat in table.people if seat.id == table.lobby.opener), table.host)
    if table.link and opener:
        whose = _("{host}'s table").format(host=label(opener)) + f" {number}" * (number > 1)
    elif table.match and (table.lesson or table.daily):
        whose = subheading(table.match)
    else:
        whose = _("with computers") if table.is_solo else written(chat.title)
    return dotted(WORDS[table.game.name].title(), whose)


def link_rows(chat: ChatState, bot: str) -> list[list[Button]]:
    if chat.table.link is Link.CLOSED:
        return [[button(chat, _("Open the link again"), Verb.LINK, "open")]]
    if not chat.table.link:
        return []
    share = Button(_("Share link"), url=invitation_to_share(chat, bot))
    return button_rows(share, button(chat, _("Close link"), Verb.LINK))


def invitation_to_share(chat: ChatState, bot: str) -> str:
    text = _("Come and play {game} with me.").format(game=plain(WORDS[chat.table.game.name].title()))
    return share_link(invite_link(bot, chat.invite_key), text)


def table_screen(chat: ChatState, bot: str, advice: str, app_url: str = "") -> PublicScreen:
    table, view = chat.table, chat.table.view(None)
    assert table.match
    text = paragraphs(
        lines(heading(table.match), *(_seat_line(table, view, seat) for seat in table.seats)),
        WORDS[table.game.name].board(view, list(map(label, table.players))),
        lines(pause_note(table), advice),
    )
    resume = [[resume_button(chat)]] if table.clock.pause else []
    # On top, where no new message brings it under a finger.
    leave = [[button(chat, _("Leave the lesson"), Verb.LEAVE)]] if table.lesson else []
    upper = [*leave, *resume, *link_rows(chat, bot), *open_table_rows(chat, bot, app_url)]
    return PublicScreen(text, [*upper, *_table_rows(chat, bot)])


def _table_rows(chat: ChatState, bot: str) -> list[list[Button]]:
    hands, rules = hand_buttons(chat, bot), button(chat, pgettext("button", "Rules"), Verb.RULES)
    if chat.table.is_solo:
        return button_rows(*hands, rules)
    pause = [] if chat.table.clock.pause else [button(chat, pgettext("button", "Pause"), Verb.PAUSE)]
    if chat.table.link:
        return button_rows(*hands, rules, *pause, *leave_button(chat))
    peek, join = (
        button(chat, pgettext("button", "Peek"), Verb.PEEK),
        button(chat, pgettext("button", "Join"), Verb.JOIN),
    )
    return [*button_rows(*hands), *button_rows(peek, rules, join, *pause, *leave_button(chat))]


def _seat_line(table: Table, view: SeatView, seat: Seat) -> str:
    assert table.deal
    player, words = table.player_of(seat), WORDS[table.game.name]
    has_total = table.deal.number > 1 or not table.match_rules.takes_newcomers
    return dotted(
        f"▶ {bold(label(seat))}" if seat is table.mover else f"▫ {label(seat)}",
        pgettext("of a match", "out") if player is None else words.seat_note(view, player),
        words.total(table.rules, seat.points) * has_total,
        {Presence.AWAY: _("🤖 away"), Presence.GONE: _("🤖 left")}.get(seat.presence, ""),
    )


def table_advice(chat: ChatState, now: float) -> str:
    """The lines under the table, which are the only part of it that depends on what has been delivered."""

    def who(seats: list[Seat]) -> str:
        return ", ".join(map(label, seats))

    def has_hand(seat: Seat) -> bool:
        asked = chat.players[seat.id].hand
        is_there = chat.has_hand_open(seat.id) or bool(asked and asked.good_token(now))
        if chat.players[seat.id].has_blocked:
            return True  # they would not read this
        return chat.is_on_page(seat.id, now) or (is_there and not chat.is_left_behind(seat.id))

    table = chat.table
    handless = [seat for seat in table.players if seat.plays_in_person and not has_hand(seat)]
    away = [seat for seat in table.seats if seat.presence is Presence.AWAY]
    advice = []
    if handless:
        advice.append(_("{names}: tap My hand to see your cards.").format(names=who(handless)))
    if away:
        advice.append(_("{names}: tap My hand to take your seat back.").format(names=who(away)))
    if table.host and table.host.id != table.lobby.opener:
        advice.append(_("{name} is the host now.").format(name=label(table.host)))
    advice.append(joining_note(table))
    if now < chat.delivery.paced_until:
        advice.append(_("Telegram is slowing this group down. Hands are quicker in the private chat."))
    return lines(*advice)


def mention_screen(chat: ChatState, bot: str) -> PublicScreen:
    mover, turn, pace = chat.table.mover, chat.table.clock.turn, chat.table.choices.pace
    assert mover and turn
    text = _("{name}, it is your turn.").format(name=mention(mover.id, label(mover)))
    if pace in clock.TURN_SECONDS:
        # Rounded down, so that each short wait for Telegram does not edit the mention.
        at = int(turn.began + clock.TURN_SECONDS[pace] + turn.waited // 10 * 10)
        when = f'<tg-time unix="{at}" format="r">{pgettext("time is up", "soon")}</tg-time>'
        text += " " + _("Time is up {when}.").format(when=when)
    # One under the other, to be taller than a hand's moves with a gap among them: see `MOST_MOVE_ROWS`.
    keys = [button(chat, pgettext("button", "Peek"), Verb.PEEK), *hand_buttons(chat, bot)]
    if chat.table.link:
        text = lines(table_name(chat), text)
        keys.insert(0, button(chat, _("How to play"), Verb.RULES))
    return PublicScreen(text, [[key] for key in keys])
