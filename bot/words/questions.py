"""Words the question before an act that has a cost, the same for a button, a command and the page."""

from typing import NamedTuple

from bot.games import WORDS
from bot.table.actions import Act, Cost
from bot.table.state import Phase, Table
from bot.text import _, bold, lines, pgettext
from bot.words.table import after_leaving


class Question(NamedTuple):
    """What is asked and what it would cost, and the label of the button that goes ahead."""

    text: str
    yes: str


def question(table: Table, act: Act, cost: Cost, name: str = "") -> Question:
    """`name` is that of whoever would be removed, or of the rules that a lobby would change to."""
    asked, yes = _asked(table, act, cost)
    loss = after_leaving(table, cost) if (act, cost) == (Act.LEAVE, Cost.ENDS_GAME) else loss_of(table, cost)
    asked = asked.format(game=WORDS[table.game.name].title(), name=name)
    return Question(lines(bold(asked), loss), yes.format(name=name))


def _asked(table: Table, act: Act, cost: Cost) -> tuple[str, str]:
    match act, cost:
        case _, Cost.ENDS_LESSON:
            return _("Leave the lesson?"), pgettext("button", "Leave")
        case (_, Cost.PLACE_IN_LINE) | (Act.LEAVE, Cost.CLOSES_LOBBY):
            return _("Give up your place?"), pgettext("button", "Leave")
        case Act.LEAVE, _:
            return _("Leave this match?"), _("Leave the match")
        case Act.NEXT_DEAL, _:
            return _("Deal without rejoining?"), _("Drop out, and deal")
        case Act.REMOVE, _:
            return _("Drop {name}?"), _("Drop {name}")
        case _, Cost.CHANGES_LOBBY:
            return _("Change this lobby to {name}?"), _("Change the game")
        case Act.PLAY_ANOTHER, Cost.CLOSES_LOBBY:
            return _("You are setting up {game}. End it?"), _("End it, and go on")
        case Act.PLAY_ANOTHER, _:
            return _("You are in the middle of {game}. End it?"), _("End it, and go on")
        case _, Cost.ENDS_POOL:
            return _("End the pool here?"), _("End by agreement")
        case _, Cost.ENDS_MATCH:
            return _("End the match here?"), _("End the match")
    asked = _("End the game for everybody?") if table.venue.takes_friends else _("End this game?")
    return asked, _("End the game")


def loss_of(table: Table, cost: Cost) -> str:
    match cost:
        case Cost.ENDS_GAME:
            return _("It will not count.")
        case Cost.ENDS_MATCH:
            unfinished = _("The deal in play will not count.") * (table.phase is Phase.PLAYING)
            return lines(_("The highest total wins, and it counts in the standings."), unfinished)
        case Cost.ENDS_POOL:
            unfinished = _("The deal in play will not count.") * (table.phase is Phase.PLAYING)
            return lines(_("Once all who are still in agree, they are placed by their totals."), unfinished)
        case Cost.ENDS_LESSON:
            return _("You can take it again from the start.")
        case Cost.CLOSES_LOBBY if table.venue.has_link:
            return _("The lobby closes, and its link stops working.")
        case Cost.CLOSES_LOBBY:
            return _("The lobby closes. Its rules are kept for next time.")
        case Cost.CHANGES_LOBBY:
            return _("Others have sat down for the game that it has now.")
        case Cost.PLACE_IN_LINE:
            return _("Somebody who is waiting gets your place.")
        case Cost.CHANCE_TO_REJOIN:
            return _("This is your only chance to rejoin. Once the cards are dealt, you are out for good.")
        case Cost.BARS_THEM if table.venue.has_link:
            return _("They cannot come back.")
        case Cost.BARS_THEM:
            return _("They cannot come back to this game.")
    return after_leaving(table, cost)
