"""Decides who may use the bot, and how much: by ALLOWED_CHATS, the host's blocks, and the monthly limit."""

from bot.app.app import App
from bot.app.declarations import declaration_of
from bot.app.stored import StoredTable
from bot.app.usage import Usage
from bot.chat.buttons import group_of_daily_link
from bot.chat.inputs import BotStatus, Command, Request, Tap, Update, table_named
from bot.table.ids import is_basic_group, is_private, is_supergroup
from bot.text import _


def why_shut_out(app: App, update: Update) -> str | None:
    """None if the update may be handled."""
    if not _is_allowed(app, update):
        return not_allowed(update.chat)
    if isinstance(update, Request):
        if declaration_of(update).is_personal:
            return None
    elif not (isinstance(update, BotStatus) and update.just_added):
        return None  # news still counts, or a group could slip its block by becoming a supergroup
    named, blocked = table_named(update), app.access_list.blocked
    if _is_among(app, update.chat, blocked) or (named and named.chat in blocked):
        return you_are_blocked() if is_private(update.chat) and update.chat in blocked else chat_is_blocked()
    return you_are_blocked() if isinstance(update, Request) and update.sender.id in blocked else None


def allows(app: App, stored: StoredTable) -> bool:
    """Whether play may go on at this table."""
    home = stored.id.chat
    if allows_chat(app, home, stored.chat.id):
        return True
    is_alone = not stored.table.venue.takes_friends
    return is_alone and home not in app.access_list.blocked and _plays_in_a_group(app, home)


def allows_chat(app: App, home: int, chat: int) -> bool:
    """`home` is the chat's first id, and `chat` its present one."""
    is_allowed = app.allowed_chats is None or not app.allowed_chats.isdisjoint((home, chat))
    return is_allowed and app.access_list.blocked.isdisjoint((home, chat))


def is_trusted(app: App, home: int, chat: int) -> bool:
    return not (app.access_list.trusted | (app.allowed_chats or set())).isdisjoint((home, chat))


def limited_until(app: App, now: float, home: int, chat: int) -> int:
    """When the month ends, if this chat may start no match until then; else 0."""
    usage, limit = Usage(app.store, now), app.monthly_deals
    is_limited = limit is not None and not is_trusted(app, home, chat) and usage.is_used_up(home, limit)
    return usage.ends if is_limited else 0


def _is_allowed(app: App, update: Update) -> bool:
    allowed = app.allowed_chats
    if allowed is None or update.chat in allowed:
        return True
    if (named := table_named(update)) and named.chat != update.chat:
        # An allowed chat's table goes on in the private chat, and under a supergroup's new id.
        return named.chat in allowed
    if is_private(update.chat):
        return isinstance(update, Request) and (
            _has_records_to_erase(app, update) or _is_guest(app, update) or _may_play_alone(app, update)
        )
    return _is_among(app, update.chat, allowed)


def _is_among(app: App, chat: int, listed: frozenset[int] | set[int]) -> bool:
    # Only a basic group changes its id, so most lists spare a chat even this one read.
    if chat not in listed and is_supergroup(chat) and any(map(is_basic_group, listed)):
        return app.pointer(chat).get_or_blank().chat in listed
    return chat in listed


def _allowed_chats_of(app: App, person: int) -> set[int]:
    chats, allowed = set(app.profile(person).get_or_blank().chats), set(app.allowed_chats or ())
    if any(map(is_basic_group, chats - allowed)):  # it may be listed by its new id
        allowed |= {app.home_of(chat) for chat in allowed}
    return chats & allowed


def _has_records_to_erase(app: App, request: Request) -> bool:
    """Whoever has played may be forgotten, even if they have left the group or it is no longer allowed."""
    return declaration_of(request).is_personal and bool(app.profile(request.sender.id).get_or_blank().chats)


def _is_guest(app: App, request: Request) -> bool:
    """Whoever has followed an allowed person's link may do all but open a table."""
    declared = declaration_of(request)
    may = declared.is_personal if isinstance(request, Tap) else not declared.opens_table
    return may and any(map(is_private, _allowed_chats_of(app, request.sender.id)))


def _may_play_alone(app: App, request: Request) -> bool:
    """An allowed group's players may, and so may a member who follows its link to the deal of the day."""
    person = request.sender.id
    group = (
        group_of_daily_link(request.argument)
        if isinstance(request, Command) and request.name == "start"
        else None
    )
    if group and _is_among(app, group, app.allowed_chats or set()) and app.telegram.is_member(group, person):
        return True
    return not declaration_of(request).invites and _plays_in_a_group(app, person)


def _plays_in_a_group(app: App, person: int) -> bool:
    """A profile alone does not show it, since a made-up link can put any chat there."""

    def plays_in(group: int) -> bool:
        member = app.standings(group).member(person).find()
        if member and member.id and not member.has_left:
            return True
        return any(stored.table.has_person(person) for stored in app.tables_in(group))

    return any(plays_in(chat) for chat in _allowed_chats_of(app, person) if not is_private(chat))


def you_are_blocked() -> str:
    return _("This bot's owner has blocked you from playing.")


def chat_is_blocked() -> str:
    return _("This bot's owner has blocked play here.")


def not_allowed(chat: int) -> str:
    return _("This bot is private. Its owner can let this chat play by adding {id} to ALLOWED_CHATS.").format(
        id=chat
    )
