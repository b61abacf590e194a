"""Writes results for the table page: a finished deal with every hand, and the evening's score sheets."""

from bot.games import DISPLAYS, WORDS
from bot.games.page import Object, plain_lines, prose
from bot.table.events import DealEnded
from bot.table.match import last_result
from bot.table.sheet import Sheet
from bot.table.state import FinalScore, Table, sole_winner
from bot.text import lines, paragraphs, plain, signed
from bot.words.names import label
from bot.words.result import (
    crown,
    gone,
    headline,
    match_news,
    played_for,
    upshot,
    why_finished,
    wins_tonight,
)
from bot.words.sheet import best_moment, no_scores, row_numbers, score_text, sheet_title


def result_json(table: Table) -> Object | None:
    if table.final:
        return _final_score(table, table.final)
    return _deal(ended) if (ended := last_result(table)) else None


def _final_score(table: Table, final: FinalScore) -> Object:
    """It has rows for people who hold no seat any more."""
    numbers = {seat.id: number for number, seat in enumerate(table.seats) if seat.id}
    written = str if final.agreed_places else signed
    rows = [
        {
            "seat": numbers.get(seat.id),
            "name": seat.name,
            "place": place,
            "score": written(final.total_of(seat)),
        }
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
        DISPLAYS[deal.game_name].page,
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
        "ending": plain_lines(words.ending(view, list(map(label, ended.players))), played_for(ended)),
        "rows": rows,
        "upshot": prose(upshot(ended)),
        "after": prose(paragraphs(match_news(ended), wins)),
    }


def score_json(table: Table) -> Object:
    return {"sheets": list(map(_sheet, reversed(table.sheets))), "note": "" if table.sheets else no_scores()}


def _sheet(sheet: Sheet) -> Object:
    def column(number: int, total: int) -> Object:
        scores = (row.score_of(number) for row in sheet.rows)
        return {
            "name": plain(label(sheet.columns[number])),
            "total": score_text(sheet, total),
            "scores": ["" if score is None else score_text(sheet, score) for score in scores],
            "curve": sheet.running_totals(number),
        }

    return {
        "title": plain(sheet_title(sheet)),
        "rows": [
            {"label": number, "deals": row.deals}
            for number, row in zip(row_numbers(sheet.rows), sheet.rows, strict=True)
        ],
        "players": [column(*each) for each in sheet.ranked()],
        "bestMoment": plain(best_moment(sheet)),
    }
