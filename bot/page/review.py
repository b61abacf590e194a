"""Writes the review of the deal that has just ended, for the table page of one of its players."""

from bot.page.games import page_of
from bot.page.parts import Object, plain_lines, prose
from bot.standings.results import record_of
from bot.standings.review import review_of
from bot.table.match import last_result
from bot.table.refusals import Code, Refusal
from bot.table.state import Table
from bot.words.games import WORDS
from bot.words.names import label
from bot.words.review import comparison, how_judged, move_heading, verdict, worst


def review_json(table: Table, person: int, turn: int) -> Object:
    if not (ended := last_result(table)) or table.lesson or turn != table.counter:
        raise Refusal(Code.MOVED_ON)
    if not (seat := table.seat_of(person)) or (player := table.player_of(seat)) is None:
        raise Refusal(Code.NOT_IN_DEAL)
    review, names = review_of(record_of(ended), player), list(map(label, ended.players))
    words, page = WORDS[table.game.name], page_of(table.game.name)
    moves = [
        {
            "title": move_heading(mistake),
            "situation": plain_lines(words.situation(mistake.view, names)),
            "groups": page.groups(mistake.view),
            "comparison": prose(comparison(mistake, words, names)),
        }
        for mistake in worst(review)
    ]
    return {"verdict": plain_lines(verdict(review)), "moves": moves, "note": how_judged()}
