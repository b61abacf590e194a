"""Words a table's refusal for the chat, adding the command that is the way forward where there is one."""

from bot.chat.games import GAME_COMMANDS
from bot.chat.screens.help import command_text, safely_written
from bot.chat.state import ChatState
from bot.table.refusals import Code, Refusal
from bot.words.refusals import refusal_text
from bot.words.text import _


def refusal_reply(refusal: Refusal, chat: ChatState, person: int, bot: str) -> str:
    why = refusal_text(refusal, chat.table, person)
    if refusal.code is Code.NO_GAME:
        opens = next(name for name, opens in GAME_COMMANDS.items() if opens.game == chat.table.game.name)
        way = _("Send {command} to open one.").format(command=command_text(opens, chat.id, bot))
        return why if chat.table.link else f"{why} {way}"
    if refusal.code is Code.ONLY_HOST_ENDS:
        way = _("{leave} gives up your own seat.").format(leave=safely_written("leave", chat.id, bot))
        return f"{why} {way}"
    return why
