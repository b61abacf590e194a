"""What the features share that deal to one person at a tap: a game against computers, a lesson, the daily."""

from collections.abc import Callable
from typing import TypeVar

from bot.app.context import Context
from bot.app.declarations import Handler, on_button
from bot.chat.buttons import Verb
from bot.chat.inputs import Request, Tap
from bot.chat.reply import Reply
from bot.chat.screens.question import question_screen
from bot.table.actions import Act, cost_of_another_game
from bot.table.intents import Intent

H = TypeVar("H", bound=Handler)


def on_solo_button(detail: str = "") -> Callable[[H], H]:
    """Declares the button that deals, and its twin under the question before a match is given up."""
    first = on_button(Verb.SOLO, detail, on_result=True, stores_name=True, opens_table=True)
    confirmed = on_button(Verb.REALLY_SOLO, detail, is_answer=True, stores_name=True)
    return lambda handler: first(confirmed(handler))


def has_agreed(request: Request) -> bool:
    """Whether the sender has agreed to give up the match that is on."""
    return isinstance(request, Tap) and request.press.verb is Verb.REALLY_SOLO


def deal_alone(context: Context, request: Request, intent: Intent, detail: str, is_the_same: bool) -> Reply:
    """`detail` is the button's. `is_the_same` says that any lobby or match is the one asked for."""
    table = context.table
    if not table.venue.takes_friends and not has_agreed(request):
        if is_the_same and table.in_match:
            return context.back_to_game(request)
        if not is_the_same and (cost := cost_of_another_game(table)):
            person = request.sender.id
            asked = question_screen(context.chat, person, Act.PLAY_ANOTHER, cost, Verb.REALLY_SOLO, detail)
            return Reply(page=asked)
    context.submit(intent)
    return Reply()
