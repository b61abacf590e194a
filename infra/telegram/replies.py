"""The answer to whoever tapped or typed. It is tried once, and the table does not keep it."""

import time

from bot.chat.actions.moment import Reply
from bot.chat.delivery.calls import Done, Refused
from bot.chat.ids import is_private
from bot.chat.inputs import BotStatus, Command, Input, Tap
from bot.chat.screens.screen import PublicScreen
from bot.chat.words import _, plain
from bot.table.state import Ticket
from infra.telegram.client import Telegram


def send_reply(telegram: Telegram, event: Input, reply: Reply) -> None:
    if isinstance(event, Tap):
        _answer_tap(telegram, event, reply)
    elif reply.page or reply.text:
        page = reply.page or PublicScreen(reply.text)
        if isinstance(event, Command):
            _answer_command(telegram, event, page)
        elif isinstance(event, BotStatus):
            telegram.say(event.chat, 0, page)


def _answer_tap(telegram: Telegram, tap: Tap, reply: Reply) -> None:
    topic = tap.press.table.topic if tap.press else 0
    if reply.file:
        outcome = telegram.hand_over(tap, topic, reply.file)
        reply = (
            Reply()
            if isinstance(outcome, Done)
            else Reply(_("I could not send the file. Does this chat allow files?"))
        )
    if reply.page:
        if is_private(tap.chat):
            outcome = telegram.say(tap.chat, topic, reply.page)
        else:
            outcome = telegram.whisper(
                tap.chat, topic, tap.sender.id, Ticket(time.time(), tap=tap.id), reply.page
            )
        if not isinstance(outcome, Done) and not (isinstance(outcome, Refused) and outcome.litter):
            reply = Reply(_("I could not show that just now. Try /rules."))
    telegram.answer(tap.id, plain(reply.text), reply.alert, reply.url)


def _answer_command(telegram: Telegram, command: Command, page: PublicScreen) -> None:
    if command.ephemeral_id and command.sender.id:
        ticket = Ticket(time.time(), command=command.ephemeral_id)
        outcome = telegram.whisper(command.chat, command.topic, command.sender.id, ticket, page)
        if not isinstance(outcome, Refused) or outcome.litter:
            return
    telegram.say(command.chat, command.topic, page)
