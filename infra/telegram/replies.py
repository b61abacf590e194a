"""Sends the answer to whoever tapped or typed, to them alone where Telegram allows."""

import time

from bot.chat.delivery.calls import Done, Refused
from bot.chat.ids import is_private
from bot.chat.inputs import BotStatus, Command, Input, Tap
from bot.chat.reply import Reply
from bot.chat.screen import PublicScreen
from bot.chat.state import ReplyToken
from bot.chat.words import plain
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
        is_sent = isinstance(telegram.send_file(tap, topic, reply.file), Done)
        reply = reply if is_sent else Reply(reply.if_unsent)
    if reply.page:
        if is_private(tap.chat):
            outcome = telegram.say(tap.chat, topic, reply.page)
        else:
            outcome = telegram.whisper(
                tap.chat, topic, tap.sender.id, ReplyToken(time.time(), tap=tap.id), reply.page
            )
        if not isinstance(outcome, Done) and not (isinstance(outcome, Refused) and outcome.litter):
            reply = Reply(reply.if_unsent)
    telegram.answer(tap.id, plain(reply.text), reply.alert, reply.url)


def _answer_command(telegram: Telegram, command: Command, page: PublicScreen) -> None:
    if command.ephemeral_id and command.sender.id:
        token = ReplyToken(time.time(), command=command.ephemeral_id)
        outcome = telegram.whisper(command.chat, command.topic, command.sender.id, token, page)
        if not isinstance(outcome, Refused) or outcome.litter:
            return
    telegram.say(command.chat, command.topic, page)
