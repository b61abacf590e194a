"""Each game's part of the table page's JSON. A game is imported when it is first needed."""

from importlib import import_module

from bot.page.games.contract import AnyPage


def page_of(game: str) -> AnyPage:
    page: AnyPage = import_module(f"{__name__}.{game}").PAGE
    return page
