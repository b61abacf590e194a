"""The course of a match: dealing, making each move, the computers' turns, and scoring a finished deal."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.structs import copy_of
from bot.table import clock
from bot.table.deal import Cards, Deal, MadeBy
from bot.table.evening import count_deal, count_win, deals_finished
from bot.table.events import DealEnded, Dealt, Moved
from bot.table.intents import Draft
from bot.table.kinds import AnyKind
from bot.table.knockouts import is_left_to_computers, may_rejoin, rejoin_deadline
from bot.table.passing import auto_pass
from bot.table.shuffle import seal_next_deal
from bot.table.state import Match, Phase, Seat, Table, Turn, sole_winner
from bot.table.waiting import seat_those_coming
from engine.chance import mixed
from engine.game import Opening, SeatView, places_by

WORK_OF_A_CHOICE = {"easy": 2, "normal": 3, "hard": 30, "expert": 90}
WORK_AT_ONCE = 60
"""Computer moves past this are left to a later tick, so that nobody's own move waits long behind them."""
WORK_IN_BACKGROUND = 360
"""For a tick that nobody is waiting on."""
RESULT_STANDS_FOR = 20
"""Seconds before a deal follows by itself. Its seal is shown meanwhile."""


def deal_cards(draft: Draft, kind: AnyKind | None = None) -> None:
    table, game, coming, last = draft.table, draft.table.game, draft.table.next_deal, draft.table.match
    played, match_rules = last.deal.number if last else 0, table.match_rules
    for seat in () if last else table.seats:
        seat.points = match_rules.start
    rules = match_rules.rules_for_deal(table.rules, played)
    seat_map = tuple(match_rules.seats_in([seat.points for seat in table.seats], played))
    opening = _opening(table, seat_map)
    state = game.deal(rules, len(seat_map), mixed(bytes.fromhex(coming.seed), coming.taps), opening)
    preset = last.deal.preset if last else table.choices.setup_of(game).preset
    cards = Cards(game.name, state)
    deal = Deal(played + 1, table.next_version(), preset, coming.seed, tuple(coming.taps), opening, cards)
    replaced, agreed = (last.replaced, last.agreed) if last else ([], [])
    begin(draft, Match(deal, seat_map, replaced, kind=kind or table.kind, agreed=agreed))


def deal_again(draft: Draft) -> None:
    """The match's next deal, with whoever has been waiting for it."""
    if draft.table.match_rules.takes_newcomers:
        seat_those_coming(draft.table)
    deal_cards(draft)


def next_deal_time(table: Table) -> float | None:
    """When the next deal follows, if it does so by itself."""
    if table.phase is not Phase.BETWEEN_DEALS or not (table.is_slow or table.kind.deals_by_itself):
        return None
    at = rejoin_deadline(table) if may_rejoin(table) else table.clock.deal_ended + RESULT_STANDS_FOR
    return max(at, table.clock.limited_until)


def deal_by_itself(draft: Draft) -> None:
    """Nobody is there to be refused, so under the monthly limit the deal waits for that to end."""
    table = draft.table
    if draft.limited_until and table.kind.is_limited(deals_finished(table) + 1):
        table.clock.limited_until = draft.limited_until
    else:
        deal_again(draft)


def begin(draft: Draft, match: Match) -> None:
    """Start play in the match's deal, which has just been dealt."""
    table = draft.table
    if match.kind.is_limited(match.deal.number):
        draft.require_deals_left()
    table.match, table.phase, table.clock.limited_until = match, Phase.PLAYING, 0
    table.next_deal.seed, table.next_deal.taps = "", []
    for seat in table.seats:
        seat.ahead, seat.moved_at = "", match.deal.version
    draft.events.append(
        Dealt(match.deal, match.kind, tuple(seat.id for seat in table.players if seat.is_taken))
    )
    _next_turn(draft)


def _opening(table: Table, seat_map: Sequence[int]) -> Opening:
    first, winner = table.next_deal.first % len(table.seats), table.next_deal.last_winner
    players = {player: table.seats[number] for player, number in enumerate(seat_map)}
    return Opening(
        min(players, key=lambda player: (seat_map[player] - first) % len(table.seats)),
        next((player for player, seat in players.items() if seat.id == winner and not seat.has_left), None),
        tuple(seat.points for seat in players.values() if table.match_rules.counts_against),
    )


def make_move(draft: Draft, seat: Seat, move: object, by: MadeBy) -> None:
    """Make the mover's move, or raise `IllegalMove` with nothing changed."""
    table, match = draft.table, draft.table.match
    assert match
    number = table.number_of(seat)
    match.deal = match.deal.after(match.seat_map.index(number), move, number, by)
    seat.moved_at, seat.ahead = table.next_version(), ""
    draft.events.append(Moved(seat.id, move, by, match.deal))
    _next_turn(draft)


def play_on(draft: Draft, is_background: bool) -> None:
    """Make the moves that nobody needs to be asked for."""
    table = draft.table
    budget = WORK_IN_BACKGROUND if is_background else WORK_AT_ONCE
    while table.deal and not table.clock.pause and (seat := table.mover):
        view = table.view(seat)
        if step := table.step:
            if not seat.is_computer:
                return
            make_move(draft, seat, table.game.parse_move(step.move), MadeBy.COMPUTER)
        elif not seat.plays_in_person or draft.now >= table.kind.time_limit:
            budget -= WORK_OF_A_CHOICE[seat.level] if len(view.moves) > 1 else 1
            if budget < 0:
                return
            make_move(draft, seat, table.deal.choice(view, seat.level), MadeBy.COMPUTER)
        elif (ahead := _chosen_ahead(table, seat, view)) is not None:
            make_move(draft, seat, ahead, MadeBy.OWNER)
        elif (forced := table.game.forced_move(view)) is not None:
            make_move(draft, seat, forced, MadeBy.RULES)
        elif (passed := auto_pass(table, seat, view)) is not None:
            make_move(draft, seat, passed, MadeBy.RULES)
        else:
            return


def _chosen_ahead(table: Table, seat: Seat, view: SeatView) -> object | None:
    text, seat.ahead = seat.ahead, ""
    move = table.game.parse_move(text) if text else None
    return move if move in view.moves and not table.game.early_objection(view, move) else None


def _next_turn(draft: Draft) -> None:
    table = draft.table
    if not table.mover:
        _finish_deal(draft)
    elif table.deal and table.clock.turn and table.game.is_mid_turn(table.deal.state):
        clock.next_question(table, draft.now)
    else:
        table.clock.turn = Turn(draft.now)


def _finish_deal(draft: Draft) -> None:
    table, game, match = draft.table, draft.table.game, draft.table.match
    assert match
    deal, places = match.deal, game.places(match.deal.state)
    for seat, score in zip(table.players, game.scores(deal.state), strict=True):
        seat.points, seat.lasted = seat.points + score, deal.number
    match.agreed = []
    table.next_deal.first = match.seat_map[deal.opening.first] + 1
    table.next_deal.last_winner = winner.id if (winner := sole_winner(table.players, places)) else None
    table.clock.turn, totals = None, [seat.points for seat in table.seats]
    lasted = [seat.lasted for seat in table.seats]
    if (is_last := match.kind.ends_after(deal.number, draft.now)) is None:
        final = game.match_places(deal.state, totals, deal.number, lasted)
    else:
        final = places_by(totals) if is_last else None
    snapshot, next_seal = (
        (table.next_version(), copy_of(match), tuple(map(copy_of, table.seats))),
        seal_next_deal(draft),
    )
    count_deal(table)
    table.phase, table.clock.deal_ended = Phase.BETWEEN_DEALS, draft.now
    if final is None and is_left_to_computers(table):
        final = places_by(list(zip(lasted, totals, strict=True)))
    if final is None:
        draft.events.append(DealEnded(*snapshot, next_seal=next_seal))
    else:
        table.phase, table.clock.active = Phase.OVER, draft.now
        match.places = _leavers_last(table, final)
        ended = DealEnded(*snapshot, match.places, next_seal=next_seal)
        count_win(table, ended.seats, None if ended.absent_winner else ended.winner)
        draft.events.append(replace(ended, evening=tuple(table.evening)))


def last_result(table: Table) -> DealEnded | None:
    """The result of the deal that has just ended, until the table moves on."""
    if not table.match or table.phase not in (Phase.BETWEEN_DEALS, Phase.OVER):
        return None
    final = table.match.places or None
    return DealEnded(table.version, table.match, tuple(table.seats), final, tuple(table.evening))


def _leavers_last(table: Table, places: Sequence[int]) -> tuple[int, ...]:
    """Whoever has forfeited is last, whatever the computer made of their seat.

    If that seat won, and leaves several level at the top, the fewest cards in hand decides between them.
    In a tournament they share the points.
    """
    stayed = {number: -places[number] for number, seat in enumerate(table.seats) if not seat.has_forfeited}
    best = max(stayed.values(), default=0)

    def merit(number: int) -> tuple[int, ...]:
        if number not in stayed:
            return (0,)
        is_heir = stayed[number] == best < -1 and not table.venue.runs_itself
        return 1, stayed[number], -len(table.view(table.seats[number]).hand) * is_heir

    return places_by(list(map(merit, range(len(places)))))
