"""What a table remembers through an evening: its score sheets and wins; and how an endless match ends."""

from bot.structs import copy_of
from bot.table.deal import MadeBy
from bot.table.events import MatchFinished
from bot.table.intents import Draft
from bot.table.sheet import Column, Sheet
from bot.table.shuffle import seal_next_deal
from bot.table.state import FinalScore, Phase, Seat, Table, Wins
from engine.game import places_by

MOST_IN_TALLY = 12
MOST_SHEETS = 3


def count_deal(table: Table) -> None:
    """Write the finished deal on its preset's sheet, which becomes the last."""
    assert table.deal
    if not table.kind.counts:
        return
    deal, game, view = table.deal, table.deal.game, table.deal.view(None)
    sheets = {(sheet.game, sheet.preset): sheet for sheet in table.sheets}
    blank = Sheet(game.name, deal.preset, table.match_rules.counts_against)
    absent = [table.seats[n] for n in deal.finished_by(MadeBy.COMPUTER) if not table.seats[n].is_computer]
    sheet = sheets.pop((game.name, deal.preset), blank).with_deal(
        [Column(seat.id, seat.name) for seat in table.players],
        game.scores(deal.state),
        [
            None if seat in absent else game.feats(view, player).merit
            for player, seat in enumerate(table.players)
        ],
    )
    table.sheets = [*sheets.values(), sheet][-MOST_SHEETS:]


def count_win(table: Table, seats: tuple[Seat, ...], winner: Seat | None) -> None:
    if not table.kind.counts or table.venue.runs_itself:
        return
    tally = {wins.id: wins for wins in table.evening}
    for seat in seats:
        before = tally.pop(seat.id).count if seat.id in tally else 0
        tally[seat.id] = Wins(seat.id, seat.name, before + (seat is winner))
    table.evening = [wins for wins in tally.values() if wins.id][-MOST_IN_TALLY:]


def deals_finished(table: Table) -> int:
    """Of the match that is on."""
    return table.deal.number - (table.phase is Phase.PLAYING) if table.deal and table.in_match else 0


def deals_to_count(table: Table) -> int:
    """How many deals an endless match has finished. It has a result only if there are some."""
    return deals_finished(table) if table.match and table.kind.runs_until_stopped else 0


def finish_match(draft: Draft, by: str | None) -> None:
    """Give an endless match, or a knock-out, its result. A deal that is under way does not count."""
    table, match = draft.table, draft.table.match
    assert match
    played = [seat for seat in map(copy_of, (*table.seats, *match.replaced)) if seat.lasted]
    is_knockout = not match.kind.runs_until_stopped

    def merit(seat: Seat) -> tuple[int, ...]:
        return (not seat.has_forfeited, seat.lasted, seat.points) if is_knockout else (seat.points,)

    seats = tuple(sorted(played, key=merit, reverse=True))
    places = places_by(list(map(merit, seats))) if is_knockout else ()
    table.final = FinalScore(
        match.deal.game_name, match.deal.preset, deals_finished(table), seats, by, places
    )
    table.phase, table.match, table.clock.turn, table.clock.pause = Phase.OVER, None, None, None
    count_win(table, seats, table.final.winner)
    next_seal = seal_next_deal(draft)
    draft.events.append(MatchFinished(table.next_version(), table.final, tuple(table.evening), next_seal))
