"""Words an evening's score sheets: the totals, each deal, and the best moment."""

from collections.abc import Sequence

from bot.table.sheet import Row, Sheet
from bot.words.games import WORDS
from bot.words.names import label
from bot.words.presets import preset_name
from bot.words.text import _, bold, count_deals, count_points, dotted, lines, signed, unbroken
from engine import GAMES
from engine.game import places_by


def no_scores() -> str:
    return _("No deal has been finished here this evening.")


def sheet_title(sheet: Sheet) -> str:
    name = preset_name(GAMES[sheet.game], sheet.preset)
    words = WORDS[sheet.game]
    return dotted(bold(words.title()), name, count_deals(sheet.deals), words.sheet_note())


def score_text(sheet: Sheet, points: int) -> str:
    return str(-points).replace("-", "−") if sheet.counts_against else signed(points)


def totals(sheet: Sheet) -> str:
    ranked = sheet.ranked()
    places = places_by([total for _column, total in ranked])
    return lines(
        *(
            f"{place}. {label(sheet.columns[column])} {bold(score_text(sheet, total))}"
            for place, (column, total) in zip(places, ranked, strict=True)
        )
    )


def totals_in_a_line(sheet: Sheet) -> str:
    return dotted(*(_cell(sheet, column, total) for column, total in sheet.ranked()))


def row_numbers(rows: Sequence[Row]) -> list[str]:
    """Such as `1–8` for a row of several deals, `9` for one, and `↩` for a rejoin."""
    numbers, last = [], 0
    for row in rows:
        first, last = last + 1, last + row.deals
        numbers.append({0: "↩", 1: str(last)}.get(row.deals, f"{first}–{last}"))
    return numbers


def deal_by_deal(sheet: Sheet, rows: Sequence[Row]) -> list[str]:
    return [
        f"{bold(f'{number}.' if row.deals else _('Back in:'))} "
        + dotted(
            *(_cell(sheet, column, score) for column, score in enumerate(row.scores) if score is not None)
        )
        for number, row in zip(row_numbers(rows), rows, strict=True)
    ]


def _cell(sheet: Sheet, column: int, points: int) -> str:
    return unbroken(f"{label(sheet.columns[column])} {score_text(sheet, points)}")


def best_moment(sheet: Sheet, name: str | None = None) -> str:
    """`name` stands in for the winner's own, where that cannot be shown."""
    if not (best := sheet.best) or sheet.deals < 2:
        return ""
    text = (
        _("Best moment: {name} gave the others {points} in deal {n}")
        if sheet.counts_against
        else _("Best moment: {name} won {points} in deal {n}")
    )
    return text.format(
        name=name or label(sheet.columns[best.column]), points=count_points(best.points), n=best.deal
    )
