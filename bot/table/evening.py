"""What a table remembers through an evening: its score sheets and wins; and how an endless match ends."""

from bot.table.draft import Draft
from bot.table.events import MatchFinished
from bot.table.sheet import Column, Sheet
from bot.table.shuffle import seal_next_deal
from bot.table.state import FinalScore, Phase, Seat, Table, Wins, copied

MOST_IN_TALLY = 12
MOST_SHEETS = 3


def count_deal(table: Table) -> None:
    """Write the finished deal on its preset's sheet, which becomes the last."""
    assert table.deal
    if table.lesson:
        return
    deal, game, view = table.deal, table.deal.game, table.deal.view(None)
    sheets = {(sheet.game, sheet.preset): sheet for sheet in table.sheets}
    blank = Sheet(game.name, deal.preset, table.match_rules.counts_against)
    sheet = sheets.pop((game.name, deal.preset), blank).with_deal(
        [Column(seat.id, seat.name) for seat in table.players],
        game.scores(deal.state),
        [game.feats(view, player).merit for player in range(len(table.players))],
    )
    table.sheets = [*sheets.values(), sheet][-MOST_SHEETS:]


def count_win(table: Table, seats: tuple[Seat, ...], winner: Seat | None) -> None:
    if table.lesson:
        return
    tally = {wins.id: wins for wins in table.evening}
    for seat in seats:
        before = tally.pop(seat.id).count if seat.id in tally else 0
        tally[seat.id] = Wins(seat.id, seat.name, before + (seat is winner))
    table.evening = [wins for wins in tally.values() if wins.id][-MOST_IN_TALLY:]


def deals_to_count(table: Table) -> int:
    """How many deals an endless match has finished. It has a result only if there are some."""
    if not (table.match and table.in_match and table.match.is_endless):
        return 0
    return table.match.deal.number - (table.phase is Phase.PLAYING)


def finish_match(draft: Draft, by: str | None) -> None:
    """Give an endless match its result. A deal that is under way does not count."""
    table, match = draft.table, draft.table.match
    assert match
    played = [seat for seat in copied([*table.seats, *match.replaced]) if seat.lasted]
    seats = tuple(sorted(played, key=lambda seat: -seat.points))
    table.final = FinalScore(match.deal.game_name, match.deal.preset, deals_to_count(table), seats, by)
    table.phase, table.match, table.clock.turn, table.clock.pause = Phase.OVER, None, None, None
    count_win(table, seats, table.final.winner)
    next_seal = seal_next_deal(draft)
    draft.events.append(MatchFinished(table.stamp(), table.final, tuple(table.evening), next_seal))
