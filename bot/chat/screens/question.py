"""The message that asks one person before an act that has a cost."""

from bot.chat.buttons import Press, Verb
from bot.chat.chat import Chat
from bot.chat.screen import Button, PublicScreen, button, button_rows
from bot.chat.screens.table import table_name
from bot.games.keyboard import Style
from bot.table.actions import Act, Cost, cost_of_leaving
from bot.table.evening import deals_finished
from bot.table.knockouts import may_rejoin
from bot.text import _, dotted, lines, pgettext, plain
from bot.words.names import written
from bot.words.questions import question
from bot.words.table import act_label, agreement_note


def answer_button(
    chat: Chat, person: int, label: str, verb: Verb, detail: str = "", style: Style = ""
) -> Button:
    """It works for that person, and only until this lobby, deal or result gives way to the next."""
    whose = f" /{short_id(person)}" if person and not chat.is_private else ""
    press = Press(chat.table_id, verb, chat.table.stage, None, detail + whose)
    return Button(plain(label), str(press), style=style)


def short_id(person: int) -> str:
    """Enough to tell a chat's people apart. A whole id could take a button past Telegram's 64 bytes."""
    return str(person)[-6:]


def asker_of(answer: Press) -> str:
    """The short id of whoever the question is for. Empty in the private chat, and for somebody anonymous."""
    return answer.detail.partition(" /")[2]


def question_screen(
    chat: Chat, person: int, act: Act, cost: Cost, verb: Verb, detail: str = "", name: str = ""
) -> PublicScreen:
    """`verb` and `detail` are those of the button that goes ahead."""
    text, label = question(chat.table, act, cost, name)
    may_be_in_private = not chat.table.venue.is_in_group or chat.plays_in_private(person)
    if may_be_in_private and act is not Act.PLAY_ANOTHER:  # they may sit at several tables
        text = lines(table_name(chat), text)
    yes = answer_button(chat, person, label, verb, detail, "danger")
    back = {Act.LEAVE: pgettext("button", "Stay"), Act.NEXT_DEAL: _("Not yet")}.get(act, _("Keep playing"))
    no = answer_button(chat, person, back, Verb.STAY, style="primary")
    # The way back lies where the second tap of a double tap would land.
    return PublicScreen(text, [[yes], [no]] if act in (Act.NEXT_DEAL, Act.PLAY_ANOTHER) else [[yes, no]])


def leave_question(chat: Chat, person: int) -> PublicScreen | None:
    """None if leaving would cost them nothing."""
    if not (cost := cost_of_leaving(chat.table, person)):
        return None
    verb = Verb.LEAVE_LESSON if cost is Cost.ENDS_LESSON else Verb.REALLY_LEAVE
    return question_screen(chat, person, Act.LEAVE, cost, verb)


def agreement_question(chat: Chat) -> PublicScreen:
    """Its answers are good for anybody who has a say, for as long as the totals stand."""
    table, deals = chat.table, deals_finished(chat.table)
    text, label = question(table, Act.AGREE_TO_END, Cost.ENDS_POOL)
    totals = (f"{written(seat.name)} {-seat.points}" for seat in (*table.still_in, *may_rejoin(table)))
    yes = button(chat, label, Verb.AGREE, f"{deals}/yes", "danger")
    no = button(chat, act_label(table, Act.KEEP_PLAYING), Verb.AGREE, deals, "primary")
    return PublicScreen(lines(text, dotted(*totals), agreement_note(table)), button_rows(yes, no))
