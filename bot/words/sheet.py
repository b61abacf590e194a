"""Words an evening's score sheets: the totals, each deal, and the best moment."""

from collections.abc import Sequence

from bot.games import WORDS
from bot.table.sheet import Row, Sheet
from bot.text import _, bold, count_deals, count_points, dotted, lines, signed, unbroken
from bot.words.names import label
from bot.words.presets import preset_name
from engine import GAMES
from engine.game import places_by

MOST_IN_A_LINE = 16


def no_scores() -> str:
    return _("No deal has been finished here this evening.")


def sheet_title(sheet: Sheet) -> str:
    name = preset_name(GAMES[sheet.game], sheet.preset)
    words = WORDS[sheet.game]
    return dotted(bold(words.title()), name, count_deals(sheet.deals), words.sheet_note())


def score_text(sheet: Sheet, points: int) -> str:
    return str(-points).replace("-", "−") if sheet.counts_against else signed(points)


def totals(sheet: Sheet, most: int, person: int) -> str:
    """The first so many, and this person's own wherever it is."""
    ranked = sheet.ranked()
    places = places_by([total for _column, total in ranked])
    shown = [
        f"{place}. {label(sheet.columns[column])} {bold(score_text(sheet, total))}"
        for number, (place, (column, total)) in enumerate(zip(places, ranked, strict=True))
        if number < most or sheet.columns[column].id == person != 0
    ]
    return lines(*shown, _and_more(len(ranked) - len(shown)))


def totals_in_a_line(sheet: Sheet) -> str:
    return _cells(sheet, sheet.ranked())


def _cells(sheet: Sheet, scores: Sequence[tuple[int, int]]) -> str:
    shown = (_cell(sheet, column, points) for column, points in scores[:MOST_IN_A_LINE])
    return dotted(*shown, _and_more(len(scores) - MOST_IN_A_LINE))


def _and_more(n: int) -> str:
    return _("… and {n} more").format(n=n) if n > 0 else ""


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
        + _cells(sheet, [(column, score) for column, score in enumerate(row.scores) if score is not None])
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
