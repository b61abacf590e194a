"""Handles /language, and works out who is spoken to in which language."""

from bot.chat.buttons import Press, Verb
from bot.chat.handlers.context import Context
from bot.chat.inputs import Command, Request, Sender, Tap
from bot.chat.reply import Declined, Reply, UnknownButton
from bot.chat.screen import PublicScreen, button, button_rows
from bot.chat.state import ChatState
from bot.words.text import LANGUAGES, _, speaking

_OTHER_NAMES = {"vietnamese": "vi", "tieng viet": "vi", "hindi": "hi", "हिंदी": "hi"}


def language_named(request: Request) -> str | None:
    """The language that a `/language` command or button chooses, if it does."""
    if isinstance(request, Tap):
        is_choice = request.press and request.press.verb is Verb.LANGUAGE
        text = request.press.detail if request.press and is_choice else ""
    else:
        text = request.argument.casefold().replace("_", "-") if request.name == "language" else ""
    names = {name.casefold(): tag for tag, own_name in LANGUAGES.items() for name in (tag, own_name)}
    return (names | _OTHER_NAMES).get(text)


def note_language(chat: ChatState, sender: Sender) -> None:
    if player := chat.players.get(sender.id):
        player.app_language = sender.app_language
        if sender.chosen_language is not None:
            player.chosen_language = sender.chosen_language
    if chat.is_private and sender.chosen_language is not None:
        chat.language = sender.language


def reply_language(chat: ChatState | None, request: Request) -> str:
    """The table's language for what the whole group will read, and otherwise the sender's."""
    sender = request.sender
    if chat and chat.language and isinstance(request, Command) and request.is_public:
        return chat.language
    player = chat and chat.players.get(sender.id)
    if player and sender.chosen_language is None:
        return player.chosen_language or sender.language
    return sender.language


def ask_language(context: Context, command: Command) -> Reply:
    chat = context.chat
    _require_a_say(chat, command.sender)
    if language := language_named(command):
        return _speak(chat, language)
    choices = [button(chat, name, Verb.LANGUAGE, tag.lower()) for tag, name in LANGUAGES.items()]
    question = (
        _("Which language should I speak to you?")
        if chat.is_private
        else _("Which language should this table speak?")
    )
    return Reply(page=PublicScreen(question, button_rows(*choices)))


def choose_language(context: Context, tap: Tap, press: Press) -> Reply:
    if not (language := language_named(tap)):
        raise UnknownButton
    _require_a_say(context.chat, tap.sender)
    return _speak(context.chat, language)


def _require_a_say(chat: ChatState, sender: Sender) -> None:
    if chat.players and sender.id not in chat.players and not sender.is_admin:
        text = _("Only a player or an admin can change this table's language. Set your own in private.")
        raise Declined(text)


def _speak(chat: ChatState, language: str) -> Reply:
    chat.language, chat.language_is_chosen = language, True
    with speaking(language):
        if chat.is_private:
            return Reply(_("I will speak English to you, here and in your hands."))
        return Reply(_("This table speaks English now. Each hand speaks its owner's language."))
