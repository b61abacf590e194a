"""Writes a finished deal for the table page: the places, each score with its parts, and every hand."""

from bot.page.games import page_of
from bot.page.parts import Object, plain_lines, prose
from bot.table.events import DealEnded
from bot.table.match import last_result
from bot.table.state import FinalScore, Table, sole_winner
from bot.words.games import WORDS
from bot.words.names import label
from bot.words.result import (
    crown,
    gone,
    headline,
    match_news,
    timed_out,
    upshot,
    why_finished,
    wins_tonight,
)
from bot.words.sheet import best_moment
from bot.words.text import lines, paragraphs, plain, signed


def result_json(table: Table) -> Object | None:
    if table.final:
        return _final_score(table, table.final)
    return _deal(ended) if (ended := last_result(table)) else None


def _final_score(table: Table, final: FinalScore) -> Object:
    """It has rows for people who hold no seat any more."""
    numbers = {seat.id: number for number, seat in enumerate(table.seats) if seat.id}
    rows = [
        {"seat": numbers.get(seat.id), "name": seat.name, "place": place, "score": signed(seat.points)}
        for place, seat in zip(final.places, final.seats, strict=True)
    ]
    return {
        "headline": plain(crown(final.seats, final.places)),
        "winner": numbers.get(final.winner.id) if final.winner else None,
        "ending": plain_lines(why_finished(final)),
        "upshot": [],
        "rows": [row | {"total": "", "notes": [], "groups": []} for row in rows],
        "after": prose(lines(*map(best_moment, table.sheets[-1:]), wins_tonight(table.evening))),
    }


def _deal(ended: DealEnded) -> Object:
    deal, places = ended.match.deal, ended.places
    page, words, view, rules = (
        page_of(deal.game_name),
        WORDS[deal.game_name],
        deal.view(None),
        deal.state.rules,
    )
    scores, rows = deal.game.scores(deal.state), []
    for player in sorted(range(len(places)), key=places.__getitem__):
        seat, (notes, groups) = ended.players[player], page.left_with(view, player)
        rows.append(
            {
                "seat": ended.match.seat_map[player],
                "name": seat.name,
                "place": places[player],
                "score": words.score(rules, scores[player]),
                "total": "" if ended.is_whole_match else words.total(rules, seat.points),
                "notes": [line.removeprefix("↳ ") for line in plain_lines(notes, gone(seat))],
                "groups": groups,
            }
        )
    wins = wins_tonight(ended.evening) if ended.final_places and not upshot(ended) else ""
    winner = ended.winner if ended.final_places else sole_winner(ended.players, places)
    return {
        "headline": plain(headline(ended)),
        "winner": next((number for number, seat in enumerate(ended.seats) if seat is winner), None),
        "ending": plain_lines(words.ending(view, list(map(label, ended.players))), timed_out(ended)),
        "rows": rows,
        "upshot": prose(upshot(ended)),
        "after": prose(paragraphs(match_news(ended), wins)),
    }
