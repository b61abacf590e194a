"""The requests that are answered from the standings and change no game, and the replies to them."""

from collections.abc import Sequence

from bot.chat.buttons import Press, Verb, invite_key, linked_review
from bot.chat.games import GAME_COMMANDS
from bot.chat.ids import TableId, is_private
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply, TextFile
from bot.chat.screen import Button, PublicScreen
from bot.chat.screens.recovery import Stored
from bot.chat.state import ChatState
from bot.standings.book import MOST_WAITING, Book
from bot.standings.results import DealRecord
from bot.words.names import written
from bot.words.text import _, bold, code, lines
from engine import GAMES

COMMANDS = ("top", "stats", "nextgame", "forget")
MOST_NAMED = 20
_SEATS_SOMEBODY = (Verb.JOIN, Verb.REMATCH, Verb.CHANGE, Verb.SOLO, Verb.REALLY_SOLO)


def is_about_standings(request: Request) -> bool:
    if isinstance(request, Tap):
        return request.press is not None and request.press.verb in (Verb.RECORD, Verb.FORGET)
    return request.name in COMMANDS or (request.name == "daily" and not is_private(request.chat))


def review_asked_for(request: Request) -> Press | None:
    """The Review button that was tapped, or whose link was followed."""
    if isinstance(request, Tap):
        return request.press if request.press and request.press.verb is Verb.REVIEW else None
    return linked_review(request.argument) if request.name == "start" and is_private(request.chat) else None


def may_leave_a_trace(request: Request) -> bool:
    """Whether this can lead to the sender's name being stored in the chat."""
    if isinstance(request, Tap):
        return request.press is not None and request.press.verb in _SEATS_SOMEBODY
    is_invited = invite_key(request.argument) is not None
    return is_invited or request.name in (*GAME_COMMANDS, "invite", "join", "nextgame", "daily")


def objection(command: Command, table: TableId) -> Reply | None:
    """The reply to a command that cannot be answered in this chat, or for this sender."""
    if is_private(command.chat) and command.name in ("top", "nextgame") and not table.is_by_link:
        return Reply(_("Send that in a group. Here, /stats shows your own record."))
    if not command.sender.id and command.name not in ("top", "daily"):
        return Reply(_("I cannot tell who you are when you write as the group."))
    return None


def ask_to_forget(command: Command, table: TableId) -> Reply:
    """A tap on a command sends it, so the command only asks. The buttons work for its sender alone."""
    if command.argument:
        text = _(
            "Nobody was erased. Each person can erase only themselves, by sending {command} with no name."
        )
        return Reply(text.format(command=code("/forget")))
    person = command.sender.person
    text = lines(
        bold(_("Erase {name}'s records?").format(name=written(person.name))),
        _("Your standings in every chat, your name on deals' records, your streak and language will go."),
        _("This cannot be undone."),
    )
    erase = Button(
        _("Erase my records"), str(Press(table, Verb.FORGET, detail=f"erase {person.id}")), style="danger"
    )
    keep = Button(_("Keep them"), str(Press(table, Verb.FORGET, detail=f"keep {person.id}")))
    return Reply(page=PublicScreen(text, [[erase], [keep]]))


def is_asked(tap: Tap) -> bool:
    """Whether the question about erasing was put to the person who tapped."""
    return tap.press is not None and tap.press.detail.endswith(f" {tap.sender.id}")


def wants_erasing(tap: Tap) -> bool:
    return tap.press is not None and tap.press.detail == f"erase {tap.sender.id}"


def not_asked() -> Reply:
    return Reply(_("That question is for somebody else."))


def kept() -> Reply:
    return Reply(_("Nothing was erased."))


def will_invite(has_room: bool) -> Reply:
    if not has_room:
        text = _("{n} people are waiting already, and I can mention no more. Watch for the next table.")
        return Reply(text.format(n=MOST_WAITING))
    return Reply(_("I will mention you once, when a table next opens here."))


def erased(unread: Sequence[tuple[Stored, int]], here: int) -> Reply:
    """`unread` are the kinds and chats of the items that could not be read, and so not erased."""
    if not unread:
        text = _("Your records are erased, in every chat. A match that you are still in will be counted.")
        return Reply(text, alert=True)

    def named(kind: Stored, chat: int) -> str:
        if kind is Stored.PROFILE:
            return _("your profile, and so any other chat that it lists")
        if chat == here:
            return _("this chat's standings") if kind is Stored.BOOK else _("this chat's table")
        text = _("the standings of chat {id}") if kind is Stored.BOOK else _("a table of chat {id}")
        return text.format(id=chat)

    items = list(dict.fromkeys(named(*item) for item in unread))
    summary = _("I erased all that I could, but not everything.")
    text = lines(
        summary,
        _("These cannot be read, and may still name you:"),
        *(f"• {item}" for item in items[:MOST_NAMED]),
        "…" * (len(items) > MOST_NAMED),
        _("Start afresh sets such an item aside, and it is deleted 30 days later. Or ask the bot's owner."),
    )
    return Reply(summary, page=PublicScreen(text), if_unsent=summary)


def may_have_record(person: int, deal: DealRecord, press: Press, chat: ChatState | None, book: Book) -> bool:
    """One person's tables by link are for different friends, who get only the deals that they were at."""
    if not press.table.is_by_link or (
        chat and person in chat.players and press.stamp > chat.table.lobby.stamp
    ):
        return True
    member = book.find(person)
    return member is not None and member.number in deal.seats


def no_record() -> Reply:
    return Reply(_("I have no record of that deal. Records are kept for 30 days."))


def record_is_secret() -> Reply:
    return Reply(_("Others may still play these cards, so the record comes after midnight UTC."), alert=True)


def record_reply(deal: DealRecord, stamp: int, book: Book) -> Reply:
    return Reply(
        file=record_file(deal, stamp, book),
        if_unsent=_("I could not send the file. Does this chat allow files?"),
    )


def record_file(deal: DealRecord, stamp: int, book: Book) -> TextFile:
    """A filed deal as the text that `thirteen verify` reads."""
    from engine import record  # only this button pays for the import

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
    text = record.write(played, names=[seat.name for seat in book.seats_of(deal)])
    return TextFile(
        name, text, _("Check this deal with {command}").format(command=code(f"thirteen verify {name}"))
    )
