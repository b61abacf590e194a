"""Answers the table page's questions about a hand, which change nothing."""

from bot.page.deal import choice_for, hint_for, marked_groups
from bot.page.parts import Object
from bot.page.requests import BadRequest
from bot.table.state import Table

QUESTIONS = ("pick", "groups", "hint", "review")


def answer(route: str, body: object, person: int, table: Table) -> Object:
    """Raises `BadRequest` or `Refusal`."""
    match route, body:
        case "pick", {"cards": list(cards)}:
            return choice_for(table, person, cards)
        case "groups", {"groups": list(groups)} if all(isinstance(cards, list) for cards in groups):
            return marked_groups(table, person, groups)
        case "hint", {"turn": int(turn)}:
            return hint_for(table, person, turn)
        case "review", {"turn": int(turn)}:
            from bot.page.review import review_json  # only this button pays for the import

            return review_json(table, person, turn)
    raise BadRequest("the body is not what that route takes")
