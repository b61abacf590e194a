"""Erases a person from every stored item that may name them, a few chats at a time."""

import time
import zlib
from collections.abc import Sequence
from contextlib import suppress

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import ERASERS, on_alarm, on_forget, on_restore
from bot.app.documents import Unreadable, chat_key
from bot.app.ports import LONGEST_WAIT, Alarm, DamagedItem, Key
from bot.app.profile import Profile
from bot.app.recovery import Saved
from bot.app.stored import StoredTable
from bot.app.subscribers import on_event
from bot.app.transaction import change_tables
from bot.chat.messages import Place
from bot.chat.screen import PublicScreen
from bot.structs import Mutable
from bot.table.events import Forgotten
from bot.table.forgetting import Forget
from bot.table.intents import NOBODY
from bot.table.kinds import DAY
from bot.text import _, code, lines, speaking

CHATS_A_STEP = 10
"""Each takes about ten calls, so a step ends well within the time-out."""
MOST_NAMED = 20
ALARM = "forget"


class Progress(Mutable):
    """What one step of erasing could not finish."""

    chats_left: int = 0
    seated_in: set[int] = set()
    """The chats where they still have a seat. Its table has the next step taken as soon as it is free."""
    waiting_in: set[int] = set()
    """Those where a feature could not finish yet, as when friends are playing at this person's table."""
    unread: list[Unreadable] = []

    @property
    def unfinished(self) -> set[int]:
        return self.seated_in | self.waiting_in


def forget(app: App, person: int, home: int, language: str) -> Progress:
    """Take the first step, which begins with this chat. Alarms take the rest."""

    def begin(profile: Profile) -> None:
        profile.language, profile.last_daily = "", None
        profile.to_erase = list(dict.fromkeys([home, person, *reversed(profile.chats), *profile.to_erase]))

    try:
        return _step(app, person, app.profile(person).update(begin).value.to_erase, language)
    except Unreadable as found:
        progress = Progress(unread=[found])
        for chat in dict.fromkeys([home, person]):
            _erase_from(app, chat, person, progress)
        return progress


@on_alarm(ALARM)
def go_on(app: App, detail: str) -> None:
    """The alarm carries their id. A step's own also has its time, and their language, which is erased."""
    number, set_at, language, *_rest = *detail.split(" "), "", ""
    profile = app.profile(person := int(number)).get()
    if set_at and float(set_at) < profile.erased_at:
        return  # a later step has set its own alarm, or each /forget would add a chain of them
    progress = _step(app, person, profile.to_erase, language)
    if unread := [found for found in progress.unread if found.key.owner not in progress.unfinished]:
        with speaking(language):
            app.telegram.say(Place(person), not_everything(unread, person))


@on_restore("profile", Profile)
def go_on_after_a_restore(key: Key, profile: Profile, now: float) -> list[Alarm]:
    return [Alarm(f"{ALARM}:{key.owner}", now)] if profile.to_erase else []


@on_event("privacy", lambda event, table: isinstance(event, Forgotten) and event.was_seated)
def finish_after_the_game(app: App, stored: StoredTable, forgotten: Forgotten) -> None:
    """The deals that they played meanwhile have been counted, so the chat is gone through once more."""

    def add(profile: Profile) -> None:
        profile.to_erase = list(dict.fromkeys([stored.id.chat, *profile.to_erase]))

    if app.profile(forgotten.person).update_if_readable(add):
        app.wake(f"{ALARM}:{forgotten.person}", time.time() + 1)


def _step(app: App, person: int, to_erase: Sequence[int], language: str) -> Progress:
    progress, tried = Progress(chats_left=len(to_erase[CHATS_A_STEP:])), to_erase[:CHATS_A_STEP]
    for chat in tried:
        _erase_from(app, chat, person, progress)
    unfinished, now = progress.unfinished, time.time()
    # A chat stays listed while it names them, so that their commands, and another /forget, still find it.
    named_in = {found.key.owner for found in progress.unread} | unfinished

    def strike_off(profile: Profile) -> None:
        profile.to_erase = [*(chat for chat in profile.to_erase if chat not in tried), *unfinished]
        profile.chats = [chat for chat in profile.chats if chat not in tried or chat in named_in]
        profile.erased_at = now if progress.chats_left or unfinished else 0

    # The alarm comes first, since nothing would bring us back if we died after striking off.
    if progress.chats_left or unfinished:
        app.wake(f"{ALARM}:{person} {now} {language}", now + _wait_after(progress))
    app.profile(person).update(strike_off)
    return progress


def _wait_after(progress: Progress) -> int:
    if progress.chats_left:
        return 1 if len(progress.unfinished) < CHATS_A_STEP else LONGEST_WAIT
    # A table that expires, or is started afresh, never says that the seat is free.
    return LONGEST_WAIT if progress.waiting_in else DAY


def _erase_from(app: App, chat: int, person: int, progress: Progress) -> None:
    """An item that cannot be read stops nothing else from being erased."""

    def at_table(context: Context) -> None:
        if speaker := context.stored.languages.people.get(person):
            speaker.chosen = ""
        context.submit(Forget(NOBODY, person))
        if person in context.table.to_forget:
            progress.seated_in.add(chat)

    progress.unread += change_tables(app, [chat], at_table)
    for erase in ERASERS:
        try:
            if erase(app, chat, person):
                progress.waiting_in.add(chat)
        except Unreadable as found:
            progress.unread.append(found)


@on_forget
def delete_copies(app: App, chat: int, person: int) -> None:
    """A copy that Start afresh has set aside cannot be edited, so it goes if it may name them."""
    partitions = [chat_key(chat, "").pk, *[app.profile(person).key.pk] * (chat == person)]
    for key in (key for pk in partitions for key in app.store.keys(pk, "aside#")):
        with suppress(DamagedItem, zlib.error):
            item = app.store.get(key)
            if item and str(person) not in f"{key}{zlib.decompress(item.body)!r}":
                continue
        app.store.delete(key)


def not_everything(unread: Sequence[Unreadable], here: int) -> PublicScreen:
    """Lists the items that could not be read, and so not erased."""

    def named(kind: Saved, chat: int) -> str:
        if kind is Saved.PROFILE:
            return _("your profile, and so any other chat that it lists")
        if chat == here:
            return _("this chat's standings") if kind is Saved.STANDINGS else _("this chat's table")
        text = _("the standings of chat {id}") if kind is Saved.STANDINGS else _("a table of chat {id}")
        return text.format(id=chat)

    items = list(dict.fromkeys(named(Saved.of(found), found.key.owner) for found in unread))
    text = lines(
        _("I erased all that I could, but not everything."),
        _("These cannot be read, and may still name you:"),
        *(f"• {item}" for item in items[:MOST_NAMED]),
        "…" * (len(items) > MOST_NAMED),
        _("Once Start afresh has been tapped there, send {command} again.").format(command=code("/forget")),
    )
    return PublicScreen(text)
