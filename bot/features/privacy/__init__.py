"""/forget, which erases its sender from every stored item that may name them."""

from bot.app.app import App
from bot.app.declarations import Who, on_button, on_command
from bot.app.requests import beside_table
from bot.chat.buttons import Press, Verb
from bot.chat.delivery.calls import Delete
from bot.chat.inputs import Command, Tap
from bot.chat.reply import Reply
from bot.chat.screen import Button, PublicScreen
from bot.features.privacy.erasing import Progress, forget, not_everything
from bot.table.ids import TableId
from bot.text import _, bold, code, lines
from bot.words.names import written


@on_command("forget", who=Who.NAMED, is_always_answered=True, is_personal=True)
@beside_table
def ask_to_forget(app: App, command: Command, table: TableId) -> Reply:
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
        _("You also leave any tournament that you are in."),
        _("This cannot be undone."),
    )
    erase = Button(
        _("Erase my records"), str(Press(table, Verb.FORGET, detail=f"erase {person.id}")), style="danger"
    )
    keep = Button(_("Keep them"), str(Press(table, Verb.FORGET, detail=f"keep {person.id}")))
    return Reply(page=PublicScreen(text, [[erase], [keep]]), is_personal=True)


@on_button(Verb.FORGET, is_personal=True, is_always_answered=True)
@beside_table
def answer(app: App, tap: Tap, table: TableId) -> Reply:
    choice, _space, asked = tap.press.detail.partition(" ")
    if asked != str(tap.sender.id):
        return Reply(_("That question is for somebody else."))
    reply = Reply(_("Nothing was erased."))
    if choice == "erase":
        reply = _erased(forget(app, tap.sender.id, table.chat, tap.sender.language), table.chat)
    app.telegram.make(Delete(tap.message))
    return reply


def _erased(progress: Progress, here: int) -> Reply:
    """A tap's reply holds only 200 characters."""
    if progress.unread:
        summary = _("I erased all that I could, but not everything.")
        return Reply(summary, page=not_everything(progress.unread, here), if_unsent=summary)
    later = _(
        "A game that is still on keeps your name until you leave it or it ends. Then that is erased too."
    )
    if progress.waiting_in:
        later = _(
            "Your tables by link go once nobody plays there. Until then, I also erase your new solo results."
        )
    told = (
        _("I have begun to erase your records, and will finish in a few minutes.")
        * bool(progress.chats_left),
        later * bool(progress.unfinished),
    )
    return Reply(" ".join(filter(None, told)) or _("Your records are erased, in every chat."), alert=True)
