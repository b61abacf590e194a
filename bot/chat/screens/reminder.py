"""A reminder as its person alone sees it, and the public mention of those who cannot be reached so."""

from collections.abc import Sequence

from bot.chat.buttons import Verb, remind_link
from bot.chat.chat import Chat
from bot.chat.screen import Button, PublicScreen, button, button_rows
from bot.chat.screens.question import agreement_question
from bot.chat.screens.table import (
    action_buttons,
    further_name,
    my_hand_button,
    silenced_note,
    table_name,
    way_to_group,
)
from bot.chat.state import About, Reminder, Way
from bot.table.actions import Act
from bot.table.clock import forgetting_time
from bot.text import _, lines, pgettext
from bot.words.names import mention, written
from bot.words.table import act_label, moment, pause_note, rejoin_note, seats_ready, time_left


def reminder_screen(chat: Chat, reminder: Reminder, bot: str) -> PublicScreen:
    text = _text(chat, reminder.about, [written(reminder.name)])
    if reminder.way is Way.EPHEMERAL:
        return _in_group(chat, reminder.about, text, bot)
    if reminder.about is About.SIGN_UP:
        return PublicScreen(lines(written(chat.state.title), text))
    keys = [my_hand_button(chat)] if reminder.about.is_turn else _answers(chat, reminder.about)
    return PublicScreen(lines(table_name(chat), text), button_rows(*keys or way_to_group(chat)))


def mention_screen(chat: Chat, reminders: Sequence[Reminder], bot: str) -> PublicScreen:
    about, names = reminders[0].about, [mention(each.person, written(each.name)) for each in reminders]
    return _in_group(chat, about, _text(chat, about, names), bot)


def _in_group(chat: Chat, about: About, text: str, bot: str) -> PublicScreen:
    keys = _answers(chat, about)
    if about.is_turn:
        keys = [my_hand_button(chat), button(chat, pgettext("button", "Peek"), Verb.PEEK)]
    in_private = Button(_("Remind me in private"), url=remind_link(bot, chat.table_id))
    return PublicScreen(lines(further_name(chat), text), [*button_rows(*keys), [in_private]])


def _text(chat: Chat, about: About, names: Sequence[str]) -> str:
    who = ", ".join(names)
    match about:
        case About.NEW_TURN | About.TURN:
            return f"{_('{name}, it is your turn.').format(name=who)} {time_left(chat.table)}".strip()
        case About.REJOIN:
            return rejoin_note(chat.table, who)
        case About.PAUSE if chat.table.clock.pause and chat.table.clock.pause.by:
            return f"{who}: {pause_note(chat.table)}"
        case About.PAUSE:
            text = _("{names}: the game has paused by itself, and waits until one of you resumes it.")
            return lines(text.format(names=who), silenced_note(in_private=True) * chat.is_silenced)
        case About.AWAY:
            return _("{names}: you have missed your turns, so a computer is keeping your seat.").format(
                names=who
            )
        case About.IDLE_MATCH:
            text = _(
                "{names}: nobody has played here for weeks. I forget this game {when}, unless you keep it."
            )
            return text.format(names=who, when=moment(forgetting_time(chat.table) or 0))
        case About.AGREEMENT:
            return lines(
                _("{names}: your answer is needed.").format(names=who), agreement_question(chat).text
            )
        case About.NO_AGREEMENT:
            return _("{names}: not everybody agrees, so the pool goes on.").format(names=who)
        case About.SEAT:
            return seats_ready(names)
        case About.NEW_TABLE:
            return _("{names}: a table is open.").format(names=who)
        case About.SIGN_UP:
            return _("{names}: a tournament is open. Tap Join in the group.").format(names=who)


def _answers(chat: Chat, about: About) -> list[Button]:
    if about is About.AGREEMENT:
        return [key for row in agreement_question(chat).rows for key in row]
    if about is About.IDLE_MATCH:
        return [button(chat, _("Keep the game"), Verb.KEEP, style="success")]
    if about is About.AWAY:
        return [button(chat, act_label(chat.table, Act.TAKE_SEAT_BACK), Verb.HAND, style="success")]
    if about is About.PAUSE:
        return action_buttons(chat, Act.RESUME)
    return action_buttons(chat, Act.REJOIN) if about is About.REJOIN else []
