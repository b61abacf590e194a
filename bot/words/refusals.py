"""Puts each of a table's refusals into words, for the person who was refused."""

from datetime import UTC, datetime
from typing import assert_never

from bot.games import WORDS
from bot.table.actions import Act, actions
from bot.table.refusals import Code, Refusal
from bot.table.state import Table
from bot.text import _
from bot.words.kinds import next_daily
from bot.words.names import written
from engine import GAMES


def refusal_text(refusal: Refusal, table: Table, person: int) -> str:
    name = written(refusal.name)
    match refusal.code:
        case Code.NO_GAME:
            return _("No game is on.")
        case Code.OTHER_LOBBY:
            return _("A lobby with other rules is open already. Its players can change them, or close it.")
        case Code.UNKNOWN_PRESET:
            text = _("I do not know those rules. Choose from: {presets}.")
            return text.format(presets=", ".join(GAMES[refusal.detail].presets))
        case Code.NO_SUCH_CHOICE:
            return _("That button does not work here.")
        case Code.BAD_LENGTH if refusal.number:
            return _("The length of a match is a number from 1 to {n}.").format(n=refusal.number)
        case Code.BAD_LENGTH:
            return _("Those rules take no number. Open the table without one, and see Rules.")
        case Code.SEATED_NEXT_MATCH:
            return _("You get a seat at the next match.")
        case Code.WAITING:
            return _(
                "The table is full. You are number {n} on the waiting list, and I will call you."
            ).format(n=refusal.number)
        case Code.MOVED_ON:
            return _("The game has moved on since then, so nothing was done.")
        case Code.MONTHLY_LIMIT:
            return limit_reached(refusal.number)
        case Code.CANNOT_REJOIN:
            return _(
                "You can rejoin only once, straight after going out, and only when the result offers it."
            )
        case Code.HAS_NO_SAY:
            return _("That is for the players who are still in the pool.")
        case Code.MAY_REJOIN if table.is_slow:
            return _("{name} has a day to rejoin. The next deal then follows by itself.").format(name=name)
        case Code.MAY_REJOIN if table.pace.is_unhurried:
            return _("{name} has a day to tap Rejoin or Leave. You can deal after that.").format(name=name)
        case Code.MAY_REJOIN:
            text = _("{name} may still rejoin. You can deal in {seconds} s.")
            return text.format(name=name, seconds=refusal.number)
        case Code.TOO_MANY_FOR_PRESET:
            return _("Those rules seat at most {n} players.").format(n=refusal.number)
        case Code.TOO_FEW_PLAYERS:
            return _("Too few players. Computers can fill the seats.")
        case Code.HOST_DEALS:
            text = _("{host} deals. If they do not, you can in {seconds} s.")
            return text.format(host=name, seconds=refusal.number)
        case Code.ALREADY_DEALT | Code.MATCH_IS_ON:
            return _("The cards have been dealt already.")
        case Code.NEXT_DEAL_TAKEN:
            return _("That deal has been dealt already.")
        case Code.REMATCH_TAKEN:
            return _("The next game has been opened already.")
        case Code.ANONYMOUS:
            return _("I cannot tell who you are when you write as the group. Tap Join instead.")
        case Code.TABLE_FULL:
            return _("The table is full.")
        case Code.LINK_CLOSED:
            return invitation_has_ended()
        case Code.RUNS_ITSELF:
            return _(
                "The tournament runs this table. To join, leave or end it, use its message in the group."
            )
        case Code.WAS_REMOVED if table.venue.has_link:
            return _("You were removed from this table.")
        case Code.WAS_REMOVED:
            return _("You were removed from this game. You can join the next one.")
        case Code.BANNED:
            return _("An admin has banned you from this group's games.")
        case Code.NOT_SEATED if Act.JOIN in actions(table, person):
            return _("You have no seat at this table. Tap Join to get one.")
        case Code.SEATED_NEXT_DEAL:
            return _("You get a seat at the next deal.")
        case Code.NOT_SEATED | Code.NO_SEAT_TO_LEAVE:
            return _("You have no seat at this table.")
        case Code.NO_COMPUTER:
            return _("No computer is seated.")
        case Code.ONLY_ADMINS_OPEN:
            return _("In this group, only an admin can open a table.")
        case Code.ONLY_HOST_ENDS | Code.ONLY_HOST_REMOVES if table.venue.has_link:
            return _("Only the host, {host}, can do that.").format(host=name)
        case Code.ONLY_HOST_CLOSES:
            return _("Only {host} can close or open the link.").format(host=name)
        case Code.ONLY_HOST_ENDS:
            return _("Only {host} or a group admin can end this game.").format(host=name)
        case Code.ONLY_HOST_REMOVES:
            return _("Only {host} or a group admin can remove a player.").format(host=name)
        case Code.ALREADY_LEFT:
            return _("They have left already.")
        case Code.NOTHING_TO_PAUSE:
            return _("No deal is being played, so no clock is running.")
        case Code.NOT_PAUSED:
            return _("The game is not paused.")
        case Code.PAUSED:
            return _("The game is paused. Tap Resume first.")
        case Code.DEAL_IS_OVER:
            return _("That deal is over.")
        case Code.NOT_IN_DEAL:
            return _("That is not your hand.")
        case Code.EARLIER_TURN:
            return _("That move was for an earlier turn, so nothing was played.")
        case Code.NOT_YOUR_TURN:
            return _("Wait for your turn.")
        case Code.NO_SUCH_MOVE:
            return _("You cannot play that now.")
        case Code.ILLEGAL_MOVE:
            return WORDS[table.game.name].refusal(refusal.detail, table.view(table.seat_of(person)))
        case Code.HINTS_OFF:
            return _("Hints are off at this table.")
        case Code.NOT_THE_LESSON:
            return _("That is a move for a real deal. The lesson goes on with the one that it offers.")
        case Code.DAILY_PLAYED:
            return f"{_('You have had this deal of the day.')} {next_daily()}"
    assert_never(refusal.code)


def limit_reached(until: int) -> str:
    text = _("This bot's owner has a monthly limit of deals, and none are left here until {date}, 00:00 UTC.")
    return text.format(date=f"{datetime.fromtimestamp(until, UTC):%Y-%m-%d}")


def match_is_over() -> str:
    return _("The match is over. Tap Rematch under its result to play again.")


def link_has_ended() -> str:
    """For any wrong key to the table page, whether or not there is such a table."""
    return _("This link has ended. Tap Open table in the chat for a new one.")


def invitation_has_ended(may_invite: bool = False) -> str:
    if may_invite:
        return _("This link no longer works. Ask for a new one, or send /invite to open a table of your own.")
    return _("This link no longer works. Ask for a new one.")
