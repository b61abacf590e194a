"""/language, which chooses a table's language, or in the private chat the sender's own."""

from functools import partial

from msgspec.structs import replace

from bot.app.app import App
from bot.app.context import Context
from bot.app.declarations import Who, on_button, on_command
from bot.app.profile import Profile
from bot.app.requests import respond
from bot.app.transaction import change_tables
from bot.chat.buttons import Verb
from bot.chat.inputs import Request, Tap
from bot.chat.reply import Declined, Reply, UnknownButton
from bot.chat.screen import PublicScreen, button, button_rows
from bot.table.ids import TableId, is_private
from bot.text import LANGUAGES, N_, _, speaking
from bot.words.languages import Speaker

_OTHER_NAMES = {"vietnamese": "vi", "tieng viet": "vi", "hindi": "hi", "हिंदी": "hi"}


@on_command("language", N_("Change the language"), order=70, who=Who.BY_RANK)
@on_button(Verb.LANGUAGE, who=Who.BY_RANK, is_personal=True)
def change_language(app: App, request: Request, table: TableId) -> None:
    typed = (
        request.press.detail if isinstance(request, Tap) else request.argument.casefold().replace("_", "-")
    )
    names = {name.casefold(): tag for tag, own_name in LANGUAGES.items() for name in (tag, own_name)}
    if (language := (names | _OTHER_NAMES).get(typed)) and is_private(request.chat):
        _keep_as_their_own(app, request.sender.id, language)
        request = replace(request, sender=replace(request.sender, chosen_language=language))
    respond(app, request, table, partial(_choose, request, language))


def _keep_as_their_own(app: App, person: int, language: str) -> None:
    def in_profile(profile: Profile) -> None:
        profile.language = language

    def in_their_seat(context: Context) -> None:
        if context.table.has_person(person):
            context.stored.languages.people.setdefault(person, Speaker()).chosen = language

    change_tables(app, app.profile(person).update(in_profile).value.chats, in_their_seat)


def _choose(request: Request, language: str | None, context: Context) -> Reply:
    chat, sender = context.chat, request.sender
    if isinstance(request, Tap) and not language:
        raise UnknownButton
    if chat.players and sender.id not in chat.players and not sender.is_admin:
        text = _("Only a player or an admin can change this table's language. Set your own in private.")
        raise Declined(text)
    if not language:
        choices = [button(chat, name, Verb.LANGUAGE, tag.lower()) for tag, name in LANGUAGES.items()]
        own, tables = _("Which language should I speak to you?"), _("Which language should this table speak?")
        return Reply(
            page=PublicScreen(own if chat.is_private else tables, button_rows(*choices)), is_personal=True
        )
    chat.languages.table, chat.languages.is_chosen = language, True
    with speaking(language):
        if chat.is_private:
            return Reply(_("I will speak English to you, here and in your hands."))
        return Reply(_("This table speaks English now. Each hand speaks its owner's language."))
