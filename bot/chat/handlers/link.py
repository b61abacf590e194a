"""Handles /invite and its link, by which friends with no group play from their own private chats."""

import hmac

from bot.chat.buttons import Press, invite_key
from bot.chat.games import GAME_COMMANDS
from bot.chat.handlers.context import Context
from bot.chat.handlers.lobby import rules_named, show_table
from bot.chat.handlers.seats import join
from bot.chat.ids import MOST_LINKS
from bot.chat.inputs import Command, Tap
from bot.chat.reply import Declined, Reply, UnknownButton
from bot.table import intents
from bot.table.clock import awaits_rematch
from bot.table.state import Link, Phase
from bot.words.refusals import invitation_has_ended
from bot.words.text import _, code
from engine import GAMES


def invite(context: Context, command: Command) -> Reply:
    if not context.chat.is_private:
        raise Declined(_("Send that in a private chat with me. Here, friends tap Join."))
    if context.table.is_on:  # so are all the others, or the command would have gone to one of them
        text = _("{n} tables of yours are open, which is the most. One has to end first: send {end}.")
        raise Declined(text.format(n=MOST_LINKS, end=code("/end")))
    chosen = rules_named(context.table, command.argument or next(iter(GAME_COMMANDS)))
    context.submit(intents.Invite(command.sender.person, *chosen))
    return Reply()


def follow(context: Context, command: Command) -> Reply:
    """A link that is wrong, closed or ended gets one answer, whether or not there is such a table."""
    chat, key = context.chat, invite_key(command.argument)
    is_in = command.sender.id in chat.players
    is_right = key and chat.page_secret and hmac.compare_digest(key.secret, chat.invite_key.secret)
    if not is_right or not (is_in or chat.table.link is Link.OPEN):
        raise Declined(invitation_has_ended())
    if is_in:
        return show_table(context, command)
    if chat.table.phase is Phase.OVER and not awaits_rematch(chat.table, context.now):
        raise Declined(_("That match is over. This link works again if they play a rematch."))
    joined = join(context, command)
    return Reply() if context.table.seat_of(command.sender.id) else joined


def set_link(context: Context, tap: Tap, press: Press) -> Reply:
    context.submit(intents.SetLink(tap.sender.person, bool(press.detail)))
    return Reply(_("The link is open again.") if press.detail else _("Nobody else can join by the link."))


def choose_game(context: Context, tap: Tap, press: Press) -> Reply:
    if press.detail not in GAMES or not context.table.link:
        raise UnknownButton
    context.submit(intents.Open(tap.sender.person, press.detail))
    return Reply()
