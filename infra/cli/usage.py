"""The commands `thirteen usage`, `block`, `unblock`, `trust` and `untrust`."""

import json
import re
import time
from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple

import click

from bot.app.access_list import AccessList, access_list
from bot.app.app import Pointer
from bot.app.documents import Document, chat_key
from bot.app.usage import Count, Usage, share_of
from bot.table.ids import is_private
from bot.table.names import LONGEST_IN_FULL, tidy
from infra.cli.store import hosted_store
from infra.settings import parse_monthly_deals

DOLLARS_A_THOUSAND = {"thirteen": 0.30, "ramee": 0.16, "house": 0.70}
"""Deals between four people in the chat, before the free tier, from docs/cost.md."""


class _Row(NamedTuple):
    id: int
    title: str
    deals: int
    dollars: float
    access: str


@click.command()
@click.argument("month", type=click.DateTime(["%Y-%m"]), metavar="[YYYY-MM]", required=False)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def usage(month: datetime | None, as_json: bool) -> None:
    """Show which chats have played this month, or in another, and what that cost.

    Months are in UTC. The dollars are an estimate for play in the chat, before AWS's free tier.
    """
    with hosted_store() as hosted:
        counts = Usage(hosted.store, month.replace(tzinfo=UTC).timestamp() if month else time.time())
        limit, listed = parse_monthly_deals(hosted.monthly_deals), access_list(hosted.store).get()
        chats, limited = counts.chats(), counts.limited_total()
    access = dict.fromkeys(listed.trusted, "trusted") | dict.fromkeys(listed.blocked, "blocked")
    rows = [
        _Row(chat, count.title, count.total, _dollars(count), access.get(chat, ""))
        for chat, count in sorted(chats.items(), key=lambda pair: (-pair[1].total, pair[0]))
    ]
    deals, dollars = sum(row.deals for row in rows), round(sum(row.dollars for row in rows), 5)
    if as_json:
        totals = {"deals": deals, "dollars": dollars, "limited_deals": limited, "limit": limit}
        lists = {"blocked": sorted(listed.blocked), "trusted": sorted(listed.trusted)}
        report = {"month": counts.month, **totals, **lists, "chats": [row._asdict() for row in rows]}
        click.echo(json.dumps(report, indent=2))
        return
    if rows:
        click.echo(f"{'Id':>16} {'Deals':>8} {'Dollars':>9}  {'':<8} Title")
    for row in rows:
        title = "(a person)" if is_private(row.id) else tidy(row.title, LONGEST_IN_FULL)
        click.echo(f"{row.id:>16} {row.deals:>8,} {row.dollars:>9.4f}  {row.access:<8} {title}")
    click.echo(f"{counts.month} in {hosted.name}: {deals:,} deal{'s' * (deals != 1)}, about ${dollars:,.2f}.")
    if limit is None:
        click.echo("There is no limit.")
    else:
        click.echo(f"Toward the limit: {limited:,} of {limit:,}. One chat may have {share_of(limit):,}.")
    for name, ids in ("Blocked", listed.blocked), ("Trusted", listed.trusted):
        if ids:
            click.echo(f"{name}: {' '.join(map(str, sorted(ids)))}")


def _dollars(count: Count) -> float:
    dearest = max(DOLLARS_A_THOUSAND.values())
    return round(sum(DOLLARS_A_THOUSAND.get(game, dearest) * n / 1000 for game, n in count.deals.items()), 5)


def _list_command(change: Callable[[AccessList, int], str]) -> click.Command:
    """Makes a command of a change to the access list, which gives what the chat is afterwards."""

    # A group's id begins with a minus sign, as an option does.
    @click.command(change.__name__, help=change.__doc__, context_settings={"ignore_unknown_options": True})
    @click.argument("typed", metavar="ID")
    def command(typed: str) -> None:
        if not re.fullmatch(r"[-−]?[1-9][0-9]{0,16}", typed.strip()):
            raise click.UsageError(
                f"{typed!r} is not an id such as -1001234567890. `thirteen usage` lists them."
            )
        chat = int(typed.replace("−", "-"))
        with hosted_store() as hosted:
            home = Document(hosted.store, chat_key(chat, "home"), Pointer).get().chat or chat
            if chat > 0 and hosted.store.keys(chat_key(-chat, "").pk, ""):
                click.echo(f"{chat} is a person's id. If you meant the group, its id is {-chat}.", err=True)
            now_is = access_list(hosted.store).update(lambda listed: change(listed, home)).answer
        who = f"Person {home}" if is_private(home) else f"Group {home}" + f" (now {chat})" * (home != chat)
        click.echo(f"{who} is {now_is} in {hosted.name}. It takes effect within a minute.")

    return command


@_list_command
def block(listed: AccessList, chat: int) -> str:
    """Stop a group or a person from playing. Nothing of theirs is deleted."""
    listed.blocked.add(chat)
    return "blocked"


@_list_command
def unblock(listed: AccessList, chat: int) -> str:
    """Let a blocked group or person play again."""
    listed.blocked.discard(chat)
    return "not blocked"


@_list_command
def trust(listed: AccessList, chat: int) -> str:
    """Free a group or a person from MONTHLY_DEALS, and from any block."""
    listed.trusted.add(chat)
    listed.blocked.discard(chat)
    return "trusted"


@_list_command
def untrust(listed: AccessList, chat: int) -> str:
    """Have MONTHLY_DEALS hold for a trusted group or person again."""
    listed.trusted.discard(chat)
    return "not trusted"


COMMANDS = (usage, block, unblock, trust, untrust)
