"""Handles /start, /help, /rules, /moves and /score, and greets a group that adds the bot."""

import hmac

from bot.chat.buttons import is_invite
from bot.chat.delivery.outcomes import fall_silent
from bot.chat.handlers import hands, link
from bot.chat.handlers.context import Context
from bot.chat.handlers.lobby import rules_named
from bot.chat.ids import PageKey, is_private
from bot.chat.inputs import BotStatus, Command, Request, table_named
from bot.chat.reply import Declined, Reply, try_again_shortly
from bot.chat.screen import PublicScreen
from bot.chat.screens.help import greeting, help_page, log_page, rules_page
from bot.chat.screens.score import score_page
from bot.chat.screens.start import start_page
from bot.chat.screens.table import app_button
from bot.table.lobby import as_if_chosen
from bot.table.seats import require_game
from bot.words.refusals import link_has_ended
from bot.words.text import _


def show_help(context: Context, command: Command) -> Reply:
    return Reply(page=help_page(command.chat, context.bot))


def start(context: Context, command: Command) -> Reply:
    if is_private(command.chat) and is_invite(command.argument):
        return link.follow(context, command)
    if table_named(command) and (key := PageKey.parse(command.argument)):
        return _way_to_page(context, key)
    if table_named(command):
        return hands.follow_link(context, command)
    if is_private(command.chat):
        return Reply(page=start_page(context.chat, context.bot))
    # The add-to-group link sends a /start of its own, and the greeting has answered that.
    return Reply() if command.argument else show_help(context, command)


def _way_to_page(context: Context, key: PageKey) -> Reply:
    if not context.app_url or not hmac.compare_digest(key.secret, context.chat.page_secret):
        raise Declined(link_has_ended())
    text = _("Tap Open table to play with real cards.")
    return Reply(page=PublicScreen(text, [[app_button(context.chat, context.app_url)]]))


def show_rules(context: Context, request: Request) -> Reply:
    table = context.table
    if isinstance(request, Command) and request.argument:
        game, preset, _length = rules_named(table, request.argument)
        table = as_if_chosen(table, game, preset)
    return Reply(page=rules_page(context.chat, table), if_unsent=try_again_shortly())


def show_score(context: Context, request: Request) -> Reply:
    return Reply(page=score_page(context.chat), if_unsent=try_again_shortly())


def show_log(context: Context, command: Command) -> Reply:
    if not context.table.deal:
        require_game(context.table)
    return Reply(page=log_page(context.chat))


def bot_status(context: Context, status: BotStatus) -> Reply:
    chat = context.chat
    if chat.table.link:
        return Reply()  # only its opener's blocking is reported here, and a failed call tells of anybody's
    if not status.may_speak:
        fall_silent(chat, str(chat.id), context.now)
        return Reply()
    chat.delivery.try_again(context.now)
    chat.delivery.no_pins_until = 0
    if not status.just_added or chat.is_private:
        return Reply()
    chat.edition += 1
    return Reply() if chat.table_id.topic else Reply(page=greeting(chat.id, context.bot))
