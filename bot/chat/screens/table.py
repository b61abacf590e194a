"""The group's message during a deal."""

from bot.chat.buttons import (
    Press,
    Verb,
    hand_link,
    invite_link,
    message_link,
    page_address,
    page_link,
    share_link,
)
from bot.chat.chat import Chat
from bot.chat.messages import TABLE
from bot.chat.screen import Button, PublicScreen, button, button_rows
from bot.games import WORDS
from bot.games.keyboard import Style
from bot.table.actions import Act, Cost, actions_of_anybody
from bot.table.ids import PageKey, is_supergroup
from bot.table.state import Presence, Seat, Table
from bot.text import _, bold, dotted, lines, paragraphs, pgettext, plain
from bot.words.lobby import level_name
from bot.words.names import label, written
from bot.words.result import rejoining
from bot.words.table import (
    act_label,
    agreement_note,
    heading,
    joining_note,
    next_deal_note,
    pause_note,
    subheading,
    time_left,
)
from engine.game import SeatView

_BUTTONS: dict[Act, tuple[Verb, str, Style]] = {
    Act.JOIN: (Verb.JOIN, "", ""),
    Act.LEAVE: (Verb.LEAVE, "", ""),
    Act.LEAVE_LESSON: (Verb.LEAVE, "", ""),
    Act.PAUSE: (Verb.PAUSE, "", ""),
    Act.RESUME: (Verb.RESUME, "", "success"),
    Act.REJOIN: (Verb.REJOIN, "", "primary"),
    Act.NEXT_DEAL: (Verb.NEXT_DEAL, "", "success"),
    Act.REMATCH: (Verb.REMATCH, "", "success"),
    Act.END_MATCH: (Verb.END, "", ""),
    Act.AGREE_TO_END: (Verb.PROPOSE_END, "", ""),
    Act.CLOSE_LINK: (Verb.LINK, "", ""),
    Act.OPEN_LINK: (Verb.LINK, "open", ""),
}


def my_hand_button(chat: Chat) -> Button:
    """It has no version, so that an emptied hand needs no edit for a rematch."""
    return Button(_("My hand"), str(Press(chat.table_id, Verb.HAND)), style="primary")


def hand_buttons(chat: Chat, bot: str) -> list[Button]:
    if chat.is_private:
        return [my_hand_button(chat)]
    return [my_hand_button(chat), Button(_("In private chat"), url=hand_link(bot, chat.table_id))]


def open_table_rows(chat: Chat, bot: str, app_url: str, for_group: bool = False) -> list[list[Button]]:
    """Only a private chat's button can open a Mini App by its address. A group's is a link to the bot."""
    if not app_url or not chat.page_key.secret:
        return []
    if chat.is_private and not for_group:
        return [[app_button(chat, app_url)]]
    return [[Button(_("Open table"), url=page_link(bot, chat.page_key, chat.state.has_main_app))]]


def link_to_table(chat: Chat) -> str:
    """The address of the message that has Join. It is empty unless the chat is a supergroup."""
    slot = chat.live_result.slot if chat.live_result else TABLE
    if (sent := chat.delivery.open_at(slot)) and is_supergroup(sent.chat):
        return message_link(sent.chat, sent.message)
    return ""


def way_to_group(chat: Chat) -> list[Button]:
    return [Button(_("Go to the table"), url=link)] if (link := link_to_table(chat)) else []


def show_table_button(chat: Chat) -> Button:
    """For the private chat. A link would go dead each time that the table is posted again."""
    return Button(_("Show the table"), str(Press(chat.table_id, Verb.TABLE)))


def table_from_afar(chat: Chat, bot: str) -> PublicScreen:
    """How a group's table stands just now, for a player's private chat."""
    table = chat.table
    news = table_screen(chat, bot, "").text if table.mover else lines(rejoining(table), next_deal_note(table))
    text = paragraphs(table_name(chat), news, _("The table is in the group."))
    return PublicScreen(text, button_rows(*way_to_group(chat)))


def app_button(chat: Chat, app_url: str) -> Button:
    return Button(_("Open table"), url=page_address(app_url, chat.page_key), opens_app=True)


def action_buttons(chat: Chat, *acts: Act) -> list[Button]:
    """A button for each of these acts that anybody may do now. The table refuses whoever may not."""
    open_now, version = actions_of_anybody(chat.table), chat.table.version
    if open_now.get(Act.LEAVE) in (Cost.ENDS_GAME, Cost.SET_DEAL):
        del open_now[Act.LEAVE]  # one slip would end the match. There are /leave and /end.
    if chat.is_private:
        open_now.pop(Act.JOIN, None)  # nobody without a seat sees the message

    def key(act: Act) -> Button:
        verb, detail, style = _BUTTONS[act]
        label = act_label(chat.table, act)
        if verb in (Verb.NEXT_DEAL, Verb.REMATCH, Verb.END):  # good only under this very result
            return Button(label, str(Press(chat.table_id, verb, version)), style=style)
        return button(chat, label, verb, detail, style)

    return [key(act) for act in acts if act in open_now]


def another_table_button(chat: Chat, rules: str = "") -> Button:
    """`rules` are written as after a command. Without them the new table starts with this one's."""
    return Button(_("Another table"), str(Press(chat.table_id, Verb.ANOTHER_TABLE, detail=rules)))


def another_table_rows(chat: Chat) -> list[list[Button]]:
    """While a newcomer to a group's table would have to wait."""
    table = chat.table
    is_busy = table.in_match or len(table.people) >= table.seat_counts[-1]
    return [[another_table_button(chat)]] if is_busy and table.venue.is_in_group else []


def watch_button(chat: Chat, label: str, bot: str, app_url: str) -> Button:
    """For a group, about a table that is played in private. With no page, it shows how the deal stands."""
    if app_url:
        return Button(label, url=page_link(bot, chat.page_key, chat.state.has_main_app))
    return Button(label, str(Press(chat.table_id, Verb.WATCH)))


def further_name(chat: Chat) -> str:
    """Empty but for a group's further table. The group's own is the first."""
    return _("Table {n}").format(n=chat.table_id.number + 1) * chat.table.venue.meets_in_group


def silenced_note(in_private: bool) -> str:
    if in_private:
        return _("I may not write in the group. Ask an admin to let me.")
    return _("I may not write here. Ask an admin to let me, or tap In private chat.")


def table_name(chat: Chat) -> str:
    """Tells a table from the others that a person may have in their private chat."""
    table, number = chat.table, chat.table_id.number
    opener = next((seat for seat in table.people if seat.id == table.lobby.opener), table.host)
    if table.venue.has_link and opener:
        whose = _("{host}'s table").format(host=label(opener)) + f" {number}" * (number > 1)
    elif table.match and (table.kind.is_set_deal or table.venue.runs_itself):
        whose = subheading(table.match)
    else:
        whose = written(chat.state.title) if table.venue.takes_friends else _("with computers")
    return dotted(WORDS[table.game.name].title(), whose, further_name(chat))


def link_rows(chat: Chat, bot: str) -> list[list[Button]]:
    venue = chat.table.venue
    if not venue.has_link:
        return []
    share = [
        Button(_("Share link"), url=invitation_to_share(chat.table, chat.page_key, bot))
    ] * venue.admits_people
    return button_rows(*share, *action_buttons(chat, Act.CLOSE_LINK, Act.OPEN_LINK))


def invitation_to_share(table: Table, key: PageKey, bot: str) -> str:
    text = _("Come and play {game} with me.").format(game=plain(WORDS[table.game.name].title()))
    return share_link(invite_link(bot, key.invitation), text)


def table_screen(chat: Chat, bot: str, advice: str, app_url: str = "") -> PublicScreen:
    table, view = chat.table, chat.table.view(None)
    assert table.match
    text = paragraphs(
        lines(heading(table.match), *(_seat_line(table, view, seat) for seat in table.seats)),
        WORDS[table.game.name].board(view, list(map(label, table.players))),
        lines(pause_note(table), time_left(table) * table.is_slow, agreement_note(table), advice),
    )
    topmost = ([key] for key in action_buttons(chat, Act.LEAVE_LESSON, Act.RESUME))
    upper = [*topmost, *another_table_rows(chat), *link_rows(chat, bot), *open_table_rows(chat, bot, app_url)]
    if table.is_slow:  # its results stand for only a moment
        upper += button_rows(*action_buttons(chat, Act.AGREE_TO_END))
    return PublicScreen(text, [*upper, *_table_rows(chat, bot)])


def _table_rows(chat: Chat, bot: str) -> list[list[Button]]:
    hands, rules = hand_buttons(chat, bot), button(chat, pgettext("button", "Rules"), Verb.RULES)
    acts = action_buttons(chat, Act.JOIN, Act.PAUSE, Act.LEAVE)
    if not chat.table.venue.is_in_group:
        return button_rows(*hands, rules, *acts)
    return [
        *button_rows(*hands),
        *button_rows(button(chat, pgettext("button", "Peek"), Verb.PEEK), rules, *acts),
    ]


def _seat_line(table: Table, view: SeatView, seat: Seat) -> str:
    assert table.deal
    player, words = table.player_of(seat), WORDS[table.game.name]
    has_total = table.deal.number > 1 or not table.match_rules.takes_newcomers
    return dotted(
        f"▶ {bold(label(seat))}" if seat is table.mover else f"▫ {label(seat)}",
        level_name(seat.level) * (seat.is_computer and table.kind.counts),
        pgettext("of a match", "out") if player is None else words.seat_note(view, player),
        words.total(table.rules, seat.points) * has_total,
        {Presence.AWAY: _("🤖 away"), Presence.GONE: _("🤖 left")}.get(seat.presence, ""),
    )


def table_advice(chat: Chat, now: float) -> str:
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
