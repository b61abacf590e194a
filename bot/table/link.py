"""A table that belongs to no group, which people reach by a link: opening one, and who may come in."""

from bot.table import intents
from bot.table.draft import Draft
from bot.table.events import TableCleared
from bot.table.hosting import require_host
from bot.table.lobby import open_game
from bot.table.refusals import Code, Refusal
from bot.table.seats import require_game
from bot.table.state import Link, Phase, Table


def invite(draft: Draft, intent: intents.Invite) -> None:
    """Other people may come this time, so only the choices are kept from the last."""
    old = draft.table
    if old.is_on:
        raise Refusal(Code.MATCH_IS_ON)
    draft.table = Table(old.counter, old.choices, link=Link.OPEN)
    draft.events.append(TableCleared())
    open_game(draft, intent)


def set_link(draft: Draft, intent: intents.SetLink) -> None:
    table = draft.table
    if not table.link:
        raise Refusal(Code.NO_SUCH_CHOICE)
    require_game(table)
    require_host(table, intent.by, Code.ONLY_HOST_CLOSES)
    table.link = Link.OPEN if intent.is_open else Link.CLOSED


def require_welcome(table: Table, intent: intents.Intent) -> None:
    """With no group to vouch for anybody, all that an outsider may do is join while the link is open."""
    if not table.link or isinstance(intent, intents.Invite | intents.Tick | intents.Forget):
        return
    if any(seat.id == intent.by.id for seat in table.people):
        if isinstance(intent, intents.Open) and table.phase is Phase.OVER:
            raise Refusal(Code.NO_GAME)  # it would unseat everybody else
    elif not isinstance(intent, intents.Join):
        raise Refusal(Code.NO_SEAT_TO_LEAVE)
    elif table.link is Link.CLOSED:
        raise Refusal(Code.LINK_CLOSED)
