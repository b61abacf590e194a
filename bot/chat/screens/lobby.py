"""The lobby's message: who is seated, and the chosen rules."""

from msgspec.structs import replace

from bot.chat.buttons import Verb, invite_link
from bot.chat.chat import Chat
from bot.chat.screen import Button, PublicScreen, button, button_rows
from bot.chat.screens.menu import menu_rows, menu_text
from bot.chat.screens.table import (
    action_buttons,
    another_table_rows,
    further_name,
    link_rows,
    open_table_rows,
)
from bot.chat.state import Menu
from bot.games import WORDS
from bot.table.actions import Act
from bot.table.seats import empty_seats
from bot.table.state import Seat
from bot.text import _, bold, code, dotted, folded, lines, paragraphs, pgettext
from bot.words.lobby import deal_with_computers, level_name, pace_name, summary
from bot.words.names import label
from bot.words.presets import preset_line, preset_name
from bot.words.table import joining_note
from engine.chance import seal


def fairness(seal: str = "", seed: str = "") -> str:
    """A seal and a seed, folded away.

    Telegram shows three lines of a folded quotation, so they come later.
    """
    return folded(
        _("🔒 A fair shuffle"),
        _("Sealed before the cards were dealt.") if seed else _("Sealed before anyone sees a card."),
        _("Tap here for the proof"),
        _("🔓 Seed: {seed}").format(seed=code(seed)) if seed else "",
        _("Next deal:") if seed and seal else "",
        _("🔒 Shuffle seal: {seal}").format(seal=code(seal)) if seal else "",
    )


def lobby_screen(chat: Chat, bot: str = "", app_url: str = "") -> PublicScreen:
    table, game, choices = chat.table, chat.table.game, chat.table.choices
    words = WORDS[game.name]
    text = paragraphs(
        lines(
            dotted(
                bold(further_name(chat)) * table.venue.meets_in_group,
                bold(words.title()),
                preset_name(game, choices.setup_of(game).preset),
                pace_name(choices.pace),
            ),
            preset_line(choices.setup_of(game).preset) * (chat.state.menu is not Menu.RULES),
            summary(table),
        ),
        lines(seating(chat), joining_note(table)),
        _played_in_private(chat) * table.venue.meets_in_group,
        fairness(seal(bytes.fromhex(table.next_deal.seed))),
        menu_text(chat),
        _prompt(chat, bot),
    )
    join = [replace(key, style="primary") for key in action_buttons(chat, Act.JOIN)]
    # Rows that come and go are at the top, so that no button moves out from under a finger.
    rows = [
        *another_table_rows(chat),
        *_computers(chat),
        *menu_rows(chat),
        *open_table_rows(chat, bot, app_url),
        *link_rows(chat, bot),
        *button_rows(*join, *action_buttons(chat, Act.LEAVE)),
        [deal_button(chat)],
    ]
    return PublicScreen(text, rows)


def seating(chat: Chat) -> str:
    return lines(*(f"{number}. {label(seat)}" for number, seat in enumerate(chat.table.seats, 1)))


def _offers_computers(chat: Chat) -> bool:
    return len(chat.table.seats) < chat.table.seat_counts[0] and chat.state.menu is Menu.FILL_SEATS


def deal_button(chat: Chat) -> Button:
    if _offers_computers(chat):
        text = deal_with_computers(empty_seats(chat.table))
        return button(chat, text, Verb.DEAL, Menu.FILL_SEATS, "success")
    return button(chat, pgettext("button", "Deal"), Verb.DEAL, style="success")


def _played_in_private(chat: Chat) -> str:
    names = ", ".join(label(seat) for seat in chat.table.people if chat.players[seat.id].has_blocked)
    return lines(
        _("This table is played in your private chat with me."),
        names and _("⏳ Still on the way there: {names}. Tap Join, and then Start.").format(names=names),
    )


def _prompt(chat: Chat, bot: str) -> str:
    table = chat.table
    if _offers_computers(chat):
        n = table.seat_counts[0]
        return _("This game needs {n} players. Wait for friends, or fill the seats.").format(n=n)
    if not table.venue.takes_friends:
        return _("Tap Deal to start.")
    if not table.host:
        return _("Tap Join to sit down.")
    if not table.venue.admits_people:
        return _("The link is closed. Tap Deal to start.")
    if table.venue.has_link:
        text = _("Share this link. Whoever follows it joins. Tap Deal when all are here.")
        return lines(text, code(invite_link(bot, chat.page_key.invitation)))
    if len(table.people) >= table.seat_counts[-1]:
        return _("The table is full. Join puts you on the waiting list. {host} deals.").format(
            host=label(table.host)
        )
    return _("Tap Join to sit down. {host} deals.").format(host=label(table.host))


def _computers(chat: Chat) -> list[list[Button]]:
    levels = [_level_button(chat, seat) for seat in chat.table.seats if seat.is_computer]
    computers = [button(chat, _("Add computer"), Verb.ADD_COMPUTER)]
    if levels:
        computers.append(button(chat, _("Remove computer"), Verb.REMOVE_COMPUTER))
    return [*button_rows(*levels), *button_rows(*computers)]


def _level_button(chat: Chat, seat: Seat) -> Button:
    text = f"{label(seat)}: {level_name(seat.level)}"
    return button(chat, text, Verb.LEVEL, f"{seat.id}/{chat.table.level_after(seat.level)}")
