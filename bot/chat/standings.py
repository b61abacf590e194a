"""The requests that are answered from the standings and change no game, and the replies to them."""

from bot.chat.buttons import Verb
from bot.chat.games import GAME_COMMANDS
from bot.chat.ids import is_private
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply, TextFile
from bot.chat.words import _, code
from bot.standings.book import Book
from bot.standings.results import DealRecord
from bot.table.names import COMPUTERS
from engine import GAMES

COMMANDS = ("top", "stats", "nextgame", "forget")


def is_about_standings(request: Request) -> bool:
    if isinstance(request, Tap):
        return request.press is not None and request.press.verb is Verb.RECORD
    return request.name in COMMANDS


def may_leave_a_trace(request: Request) -> bool:
    """Whether this can lead to the sender's name being stored in the chat."""
    if isinstance(request, Tap):
        return request.press is not None and request.press.verb in (Verb.JOIN, Verb.REMATCH)
    return request.name in (*GAME_COMMANDS, "join", "nextgame")


def objection(command: Command) -> Reply | None:
    """The reply to a command that cannot be answered in this chat, or for this sender."""
    if is_private(command.chat) and command.name in ("top", "nextgame"):
        return Reply(_("Send that in a group. Here, /stats shows your own record."))
    if not command.sender.id and command.name != "top":
        return Reply(_("I cannot tell who you are when you write as the group."))
    return None


def will_invite() -> Reply:
    return Reply(_("I will mention you once, when a table next opens here."))


def erased() -> Reply:
    return Reply(_("Your records are erased, in every chat. A match that you are still in will be counted."))


def no_record() -> Reply:
    return Reply(_("I have no record of that deal. Records are kept for 30 days."))


def record_reply(deal: DealRecord, stamp: int, book: Book) -> Reply:
    return Reply(
        file=record_file(deal, stamp, book),
        if_unsent=_("I could not send the file. Does this chat allow files?"),
    )


def record_file(deal: DealRecord, stamp: int, book: Book) -> TextFile:
    """A filed deal as the text that `thirteen verify` reads."""
    from engine import record  # only this button pays for the import

    names = {member.number: member.name for member in book.members}
    names |= {-number: name for number, name in enumerate(COMPUTERS, 1)}
    played = record.record_of(
        game=deal.game,
        preset=deal.preset,
        rules=GAMES[deal.game].load_rules(deal.rules),
        seats=len(deal.seats),
        opening=deal.opening,
        seed=bytes.fromhex(deal.seed),
        taps=deal.taps,
        moves=deal.moves,
    )
    name = f"{deal.game}-{stamp}.txt"
    text = record.write(played, names=[names.get(seat, "?") for seat in deal.seats])
    return TextFile(
        name, text, _("Check this deal with {command}").format(command=code(f"thirteen verify {name}"))
    )
