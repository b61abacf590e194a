"""The course of a match: dealing, making each move, the computers' turns, and scoring a finished deal."""

from collections.abc import Sequence

from bot.table import clock
from bot.table.deal import Deal, MadeBy
from bot.table.draft import Draft
from bot.table.evening import count_deal, count_win
from bot.table.events import DealEnded, Dealt, Moved
from bot.table.knockouts import is_left_to_computers
from bot.table.passing import auto_pass
from bot.table.shuffle import seal_next_deal
from bot.table.state import Match, Phase, Seat, Table, Turn, copied, sole_winner
from engine.game import Opening, SeatView, places_by
from engine.seal import mixed

WORK_OF_A_CHOICE = {"easy": 2, "normal": 3, "hard": 30, "expert": 90}
WORK_AT_ONCE = 60
"""Computer moves past this are left to a later tick, so that nobody's own move waits long behind them."""
WORK_IN_BACKGROUND = 360
"""For a tick that nobody is waiting on."""


def deal_cards(draft: Draft) -> None:
    table, game, coming, last = draft.table, draft.table.game, draft.table.next_deal, draft.table.match
    played, match_rules = last.deal.number if last else 0, table.match_rules
    for seat in () if last else table.seats:
        seat.points = match_rules.start
    rules = match_rules.rules_for_deal(table.rules, played)
    seat_map = tuple(match_rules.seats_in([seat.points for seat in table.seats], played))
    opening = _opening(table, seat_map)
    state = game.deal(rules, len(seat_map), mixed(bytes.fromhex(coming.seed), coming.taps), opening)
    preset = last.deal.preset if last else table.choices.setup_of(game).preset
    deal = Deal(played + 1, table.stamp(), game.name, preset, coming.seed, tuple(coming.taps), opening, state)
    begin(draft, Match(deal, seat_map, last.replaced if last else [], is_endless=table.is_endless))


def begin(draft: Draft, match: Match) -> None:
    """Start play in the match's deal, which has just been dealt."""
    table = draft.table
    table.match, table.phase = match, Phase.PLAYING
    table.next_deal.seed, table.next_deal.taps = "", []
    for seat in table.seats:
        seat.ahead, seat.moved_at = "", match.deal.stamp
    draft.events.append(Dealt(match.deal, match.daily))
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
    seat.moved_at, seat.ahead = table.stamp(), ""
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
        elif not seat.plays_in_person:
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
    table.next_deal.first = match.seat_map[deal.opening.first] + 1
    table.next_deal.last_winner = winner.id if (winner := sole_winner(table.players, places)) else None
    table.clock.turn, totals = None, [seat.points for seat in table.seats]
    lasted = [seat.lasted for seat in table.seats]
    final = None if match.is_endless else game.match_places(deal.state, totals, deal.number, lasted)
    snapshot, next_seal = (table.stamp(), copied(match), tuple(copied(table.seats))), seal_next_deal(draft)
    count_deal(table)
    table.phase, table.clock.deal_ended = Phase.BETWEEN_DEALS, draft.now
    if final is None and is_left_to_computers(table):
        final = places_by(list(zip(lasted, totals, strict=True)))
    if final is None:
        draft.events.append(DealEnded(*snapshot, next_seal=next_seal))
    else:
        table.phase, table.clock.active = Phase.OVER, draft.now
        match.places = _leavers_last(table, final)
        count_win(table, tuple(table.seats), sole_winner(table.seats, match.places))
        draft.events.append(DealEnded(*snapshot, match.places, tuple(table.evening), next_seal))


def last_result(table: Table) -> DealEnded | None:
    """The result of the deal that has just ended, until the table moves on."""
    if not table.match or table.phase not in (Phase.BETWEEN_DEALS, Phase.OVER):
        return None
    final = table.match.places or None
    return DealEnded(table.counter, table.match, tuple(table.seats), final, tuple(table.evening))


def _leavers_last(table: Table, places: Sequence[int]) -> tuple[int, ...]:
    """Whoever has forfeited is last, whatever the computer made of their seat.

    If that seat won, and leaves several level at the top, the fewest cards in hand decides between them.
    """
    stayed = {number: -places[number] for number, seat in enumerate(table.seats) if not seat.has_forfeited}
    best = max(stayed.values())

    def merit(number: int) -> tuple[int, ...]:
        if number not in stayed:
            return (0,)
        is_heir = stayed[number] == best and best < -1
        return 1, stayed[number], -len(table.view(table.seats[number]).hand) * is_heir

    return places_by(list(map(merit, range(len(places)))))
