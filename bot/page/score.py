"""Writes an evening's score sheets for the table page."""

from bot.page.parts import Object
from bot.table.sheet import Sheet
from bot.table.state import Table
from bot.words.names import label
from bot.words.sheet import best_moment, no_scores, row_numbers, score_text, sheet_title
from bot.words.text import plain


def score_json(table: Table) -> Object:
    return {"sheets": list(map(_sheet, reversed(table.sheets))), "note": "" if table.sheets else no_scores()}


def _sheet(sheet: Sheet) -> Object:
    def column(number: int, total: int) -> Object:
        scores = ((row.scores[number:] or (None,))[0] for row in sheet.rows)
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
