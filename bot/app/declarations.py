"""Declares each command, button, link and alarm once. The menus, /help and dispatch are read from these.

Each `on_…` here is a decorator, which a feature puts on its handler.
"""

from collections.abc import Callable
from enum import Enum, Flag, auto
from typing import Any, TypeAlias, TypeVar

from msgspec import Struct

from bot.app.app import App
from bot.app.ports import Alarm, Key
from bot.app.stored import StoredTable
from bot.chat.buttons import Verb
from bot.chat.inputs import Command, Request, Tap
from bot.chat.reply import Reply
from bot.structs import Mutable
from bot.table.ids import TableId, is_private

Handler: TypeAlias = Callable[[App, Any, TableId], None]
"""It is given the request and the table that this is for, and answers. See `at_table` and `beside_table`."""
H = TypeVar("H", bound=Handler)
V = TypeVar("V", bound=Struct)
Text: TypeAlias = Callable[[], str]


class Where(Flag):
    """The kinds of chat."""

    GROUPS = auto()
    PRIVATE = auto()
    ANYWHERE = GROUPS | PRIVATE

    @classmethod
    def of(cls, chat: int) -> "Where":
        return cls.PRIVATE if is_private(chat) else cls.GROUPS


class Who(Enum):
    """Who may make a request."""

    ANYBODY = auto()
    NAMED = auto()
    """Not somebody who writes as the group."""
    BY_RANK = auto()
    """The handler decides, and is told whether the sender is an admin."""


class Declaration(Mutable, kw_only=True):
    """What dispatch needs to know of any request."""

    who: Who = Who.ANYBODY
    stores_name: bool = False
    """It can put the sender's name in this chat's items, so their profile notes the chat for /forget."""
    opens_table: bool = False
    """It can make a table that was never stored. Under ALLOWED_CHATS, a guest may not."""
    is_always_answered: bool = False
    """An onlooker's reply is not held back. One that the group cannot take goes to their private chat."""
    invites: bool = False
    """It lets others in by a link. Under ALLOWED_CHATS, only a listed person may."""
    is_personal: bool = False
    """It is about the sender and no table, so a guest may send it, and so may whoever is blocked."""
    handler: Handler | None = None

    def __call__(self, handler: H) -> H:
        self.handler = handler
        self._register()
        return handler

    def _register(self) -> None:
        raise NotImplementedError


class on_command(Declaration):
    """A command, such as /top."""

    name: str
    help: Text | None = None
    """Its line in the menus and /help, which leave out a command that has none."""
    order: int = 0
    where: Where = Where.ANYWHERE
    """Whose menu lists it."""
    elsewhere: Text | None = None
    """The refusal in any other chat. Without one, it works there too."""
    is_ephemeral: bool = False
    """It then always reaches us, but takes its name from every other bot in the group."""
    is_grave: bool = False
    """It gives up a seat or a game, so it is written as code, which a tap does not send."""
    is_ours: Callable[[str], bool] | None = None
    """Tells by its argument whether it is for us, if it lacks our name. `/play a song` is for another bot."""
    could_mean: Callable[[Command, StoredTable], bool] | None = None
    """Which of the sender's tables it may be for. Otherwise it is for the chat's own."""
    which_table: Text | None = None
    """The question, if it could mean several."""
    table_label: Text | None = None
    """An answer's button, with `{table}` for the table's name."""
    without_table: Callable[[App, Command], Reply] | None = None
    """Its answer if the table cannot be read."""

    def _register(self) -> None:
        COMMANDS[self.name] = self


class on_link(Declaration):
    """A link to the bot, which arrives in the private chat as /start with an argument."""

    fits: Callable[[str], object]

    def _register(self) -> None:
        _LINKS.append(self)


class on_button(Declaration):
    """A callback button."""

    verb: Verb
    detail: str = ""
    """The first word of the button's detail, if several features share the verb."""
    this_game: bool = False
    """It is good only for the lobby that it was made in, and that lobby's match."""
    is_answer: bool = False
    """It is under a question, and was made by `answer_button`."""
    in_hand: bool = False
    is_final: bool = False
    """It cannot be taken back, so it is refused just after its sender's tap has changed their hand."""
    on_result: bool = False
    """Its message is meant to stay in the chat."""
    in_private: bool = False
    """It works in the private chat for a group's table, as every button in a hand does."""

    def _register(self) -> None:
        _BUTTONS[self.verb, self.detail] = self


COMMANDS: dict[str, on_command] = {}
_LINKS: list[on_link] = []
_BUTTONS: dict[tuple[Verb, str], on_button] = {}

MemberHandler: TypeAlias = Callable[[App, int, int], bool | None]
AlarmHandler: TypeAlias = Callable[[App, str], None]
AlarmsOf: TypeAlias = Callable[[Key, V, float], list[Alarm]]
ALARM_HANDLERS: dict[str, AlarmHandler] = {}
RESTORE_HANDLERS: dict[str, tuple[type[Struct], AlarmsOf[Any]]] = {}
ERASERS: list[MemberHandler] = []
LEAVE_HANDLERS: list[MemberHandler] = []
MOVE_HANDLERS: list[MemberHandler] = []
_OTHER_PLAY: list[Callable[[App, int, int], str]] = []


def on_alarm(name: str) -> Callable[[AlarmHandler], AlarmHandler]:
    """Declares what `app.wake("name:detail", due)` runs, at least once. It is given the detail.

    A backup holds no alarms, so the item that waits for one needs an `on_restore` too.
    """
    return lambda handle: ALARM_HANDLERS.setdefault(name, handle)


def on_restore(name: str, kind: type[V]) -> Callable[[AlarmsOf[V]], AlarmsOf[V]]:
    """Declares the alarms to set for each restored item of this name, given its key, value and the time."""
    return lambda alarms_of: RESTORE_HANDLERS.setdefault(name, (kind, alarms_of))[1]


def on_forget(erase: MemberHandler) -> MemberHandler:
    """Declares how a feature erases a person from one chat, given the chat's id and then theirs.

    If it cannot finish yet it returns True, and is run again later.
    """
    ERASERS.append(erase)
    return erase


def on_member_left(handle: MemberHandler) -> MemberHandler:
    """Declares what a feature does when somebody leaves a group or is banned, given its id and theirs."""
    LEAVE_HANDLERS.append(handle)
    return handle


def on_chat_moved(handle: MemberHandler) -> MemberHandler:
    """Declares what a feature does when a group becomes a supergroup, given its first id and its new one."""
    MOVE_HANDLERS.append(handle)
    return handle


def in_place_of_a_game(say: Callable[[App, int, int], str]) -> Callable[[App, int, int], str]:
    """Declares what to say, if anything, to a command that finds no game or no seat.

    It is given the chat's first id and its present one.
    """
    _OTHER_PLAY.append(say)
    return say


def other_play(app: App, home: int, chat: int) -> str:
    return next(filter(None, (say(app, home, chat) for say in _OTHER_PLAY)), "")


def button_for(tap: Tap) -> on_button:
    verb, word = tap.press.verb, tap.press.detail.partition(" ")[0]
    return _BUTTONS.get((verb, word)) or _BUTTONS[verb, ""]


def declaration_of(request: Request) -> Declaration:
    if isinstance(request, Tap):
        return button_for(request)
    links = _LINKS if request.name == "start" and is_private(request.chat) else []
    return next((link for link in links if link.fits(request.argument)), COMMANDS[request.name])


def command_menu(where: Where) -> dict[str, str]:
    """Each command of that menu with its help, in order."""
    commands = sorted(COMMANDS.values(), key=lambda command: command.order)
    return {each.name: each.help() for each in commands if each.help and where in each.where}
