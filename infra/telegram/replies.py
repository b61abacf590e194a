"""Sends the answer to whoever tapped or typed, to them alone where Telegram allows."""

import time

from bot.chat.delivery.calls import Answer, Done, Failed, Limited, Outcome, Refused
from bot.chat.ids import Place, is_private
from bot.chat.inputs import BotStatus, Command, Input, Tap
from bot.chat.reply import Reply, try_again_shortly
from bot.chat.screen import PublicScreen
from bot.chat.state import ReplyToken
from bot.words.text import plain
from infra.telegram.client import Telegram


def send_reply(telegram: Telegram, event: Input, reply: Reply) -> Outcome | None:
    """Gives what came of the reply's message, if it has one."""
    if isinstance(event, Tap):
        return _answer_tap(telegram, event, reply)
    if reply.page or reply.text:
        page = reply.page or PublicScreen(reply.text)
        if isinstance(event, Command):
            return _answer_command(telegram, event, page)
        if isinstance(event, BotStatus):
            return telegram.say(Place(event.chat), page)
    return None


def is_in_public(outcome: Outcome | None) -> bool:
    """Whether the whole chat got the message, whatever was meant."""
    if isinstance(outcome, Done):
        return outcome.address is not None and not outcome.address.receiver
    return isinstance(outcome, Refused) and outcome.litter is not None


def _answer_tap(telegram: Telegram, tap: Tap, reply: Reply) -> Outcome | None:
    outcome = None
    if reply.file:
        outcome = telegram.send_file(tap, reply.file)
    elif reply.page and is_private(tap.chat):
        outcome = telegram.say(tap.place, reply.page)
    elif reply.page:
        outcome = telegram.whisper(tap.place, tap.sender.id, ReplyToken(time.time(), tap=tap.id), reply.page)
    if isinstance(outcome, Limited | Failed):
        reply = Reply(reply.text or try_again_shortly())
    elif outcome and not isinstance(outcome, Done) and not is_in_public(outcome):
        reply = Reply(reply.if_unsent)
    telegram.make(answer_to(tap, reply))
    return outcome


def answer_to(tap: Tap, reply: Reply) -> Answer:
    return Answer(tap.id, plain(reply.text), reply.alert, reply.url)


def _answer_command(telegram: Telegram, command: Command, page: PublicScreen) -> Outcome | None:
    """What nobody else saw being asked is answered to its sender alone, or not at all."""
    if not command.ephemeral_id:
        return telegram.say(command.place, page)
    token = ReplyToken(time.time(), command=command.ephemeral_id)
    return telegram.whisper(command.place, command.sender.id, token, page) if command.sender.id else None
