"""Who is spoken to in which language."""

from bot.chat.actions.moment import Moment, NotOurs, Reply
from bot.chat.buttons import Press, Verb
from bot.chat.inputs import Command, Request, Sender, Tap
from bot.chat.screens.screen import PublicScreen, button, button_rows
from bot.chat.words import LANGUAGES, _, speaking
from bot.table.state import Table

_OTHER_NAMES = {"vietnamese": "vi", "tieng viet": "vi", "hindi": "hi", "हिंदी": "hi"}


def language_named(request: Request) -> str | None:
    """The language that a `/language` command or button chooses, if it does."""
    if isinstance(request, Tap):
        is_choice = request.press and request.press.verb is Verb.LANGUAGE
        text = request.press.detail if request.press and is_choice else ""
    else:
        text = request.argument.casefold() if request.name == "language" else ""
    names = {name.casefold(): code for code, name in LANGUAGES.items()} | _OTHER_NAMES
    return text if text in LANGUAGES else names.get(text)


def note_choice(table: Table, person: int, language: str) -> None:
    for seat in (*table.seats, *table.joining):
        if seat.id == person:
            seat.chosen_language = language


def note_language(table: Table, sender: Sender) -> None:
    for seat in (*table.seats, *table.joining):
        if seat.id == sender.id:
            seat.app_language = sender.app_language
    if sender.chosen_language is not None:
        note_choice(table, sender.id, sender.chosen_language)
        if table.is_private:
            table.language = sender.language


def reply_language(table: Table | None, request: Request) -> str:
    """The table's for what the whole group will read, and otherwise the sender's."""
    sender = request.sender
    if table and table.language and isinstance(request, Command) and request.is_public:
        return table.language
    seat = table and table.seat_of(sender.id)
    if seat and sender.chosen_language is None:
        return seat.chosen_language or sender.language
    return sender.language


def ask_language(moment: Moment, command: Command) -> Reply:
    if language := language_named(command):
        return _speak(moment.table, language)
    choices = [button(moment.table, name, Verb.LANGUAGE, code) for code, name in LANGUAGES.items()]
    question = (
        _("Which language should I speak to you?")
        if moment.table.is_private
        else _("Which language should this table speak?")
    )
    return Reply(page=PublicScreen(question, button_rows(*choices)))


def choose_language(moment: Moment, tap: Tap, press: Press) -> Reply:
    if not (language := language_named(tap)):
        raise NotOurs
    return _speak(moment.table, language)


def _speak(table: Table, language: str) -> Reply:
    table.language, table.language_is_chosen = language, True
    with speaking(language):
        if table.is_private:
            return Reply(_("I will speak English to you, here and in your hands."))
        return Reply(_("This table speaks English now. Each hand speaks its owner's language."))
