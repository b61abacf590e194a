"""The class by which the rest of the program deals, plays and scores Thirteen."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import fields, replace
from itertools import chain, islice
from random import Random

from engine.cards import Card, Rank, cards_text, parse_cards, without
from engine.chance import shuffled
from engine.game import (
    FIRST_DEAL,
    CardGroup,
    Coach,
    Feats,
    Game,
    IllegalMove,
    Json,
    Menu,
    Opening,
    Setting,
    check_seat,
    check_table,
    places_by,
)
from engine.thirteen import stored
from engine.thirteen.play import after, chops_after_pass, legal_moves, out_of_turn
from engine.thirteen.rules import (
    HAND_SIZE,
    PRESETS,
    PRICES,
    SWITCHES,
    Rules,
    cards_for,
    chop_prices,
    passes_unasked,
)
from engine.thirteen.scoring import COST_OF_A_TWO, PLACE_POINTS, net, payments
from engine.thirteen.shapes import TWO, Cards, classify, height, lowest_first, strength
from engine.thirteen.state import PASS, Move, Position, State, View, opening_winner, start


class Thirteen(Game[Rules, State, Move, View]):
    """Players take turns to beat the last play, and the first to shed all 13 cards wins."""

    name = "thirteen"
    rules_type = Rules
    presets = PRESETS
    switches = SWITCHES
    levels = ("easy", "normal", "hard", "expert")

    def computer(self, level: str) -> Callable[[View, Random], Move]:
        match level:
            case "easy":
                from engine.thirteen.players.easy import choose
            case "normal":
                from engine.thirteen.players.normal import choose
            case "hard":
                from engine.thirteen.players.hard import choose
            case _:
                from engine.thirteen.players.expert import choose
        return choose

    def levels_for(self, rules: Rules) -> Sequence[str]:
        return self.levels[:-1] if rules.northern else self.levels

    @property
    def coach(self) -> Coach[State, Move, View]:
        from engine.thirteen.coach import COACH

        return COACH

    def switched(self, rules: Rules, switch: str, value: Setting) -> Rules:
        if switch == "target" and rules.target is None and value is not None and rules.scoring == "winner":
            rules = replace(rules, scoring="places")
        return super().switched(rules, switch, value)

    def menu(self, rules: Rules) -> Menu:
        length = "target", range(1, 1000)
        if not rules.southern_scoring:
            return Menu(SWITCHES, length)
        base = ("place_prices 0", "place_prices 1") if rules.scoring == "places" else ("card_price",)
        prices = [*chop_prices(rules), "frozen_price", *base, "instant_price"]
        # The scoring is what tells `tienlen` from `demla`, so it is chosen with the preset.
        switches = {switch: values for switch, values in SWITCHES.items() if switch != "scoring"}
        return Menu(switches, length, dict.fromkeys(prices, PRICES))

    def seat_counts(self, rules: Rules) -> range:
        return rules.seats

    def deal(self, rules: Rules, seats: int, seed: bytes, opening: Opening = FIRST_DEAL) -> State:
        """Seat 0 takes the first 13 cards of the shuffle, seat 1 the next 13, and so on."""
        check_table(rules.seats, seats, opening)
        cards = shuffled(cards_for(seats), seed, "deal")
        return start(
            rules, [cards[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(seats)], opening
        )

    def parse_move(self, text: str) -> Move:
        match text.lower().split():
            case ["pass"]:
                return PASS
            case ["play", *words] if cards := parse_cards(" ".join(words)):
                return Move(cards)
        raise ValueError(f"{text!r} is not a move: write pass, or play and its cards")

    def moves(self, state: State) -> tuple[Move, ...]:
        return () if state.to_move is None else legal_moves(state, state.hands[state.to_move])

    def apply(self, state: State, seat: int, move: Move) -> State:
        if reason := out_of_turn(state, seat):
            raise IllegalMove(reason)
        return after(state, (move,))

    def view(self, state: State, seat: int | None) -> View:
        if seat is not None:
            check_seat(seat, len(state.hands))
        hand = () if seat is None else state.hands[seat]
        is_mover = seat is not None and seat == state.to_move
        return View(
            **{field.name: getattr(state, field.name) for field in fields(Position)},
            seat=seat,
            hand=hand,
            moves=legal_moves(state, hand) if is_mover else (),
            counts=tuple(map(len, state.hands)),
            opening_card=hand[0] if is_mover and state.needs_lowest_card else None,
            shown=state.hands if state.to_move is None else (),
        )

    def safe_move(self, view: View) -> Move:
        """A pass, or the lowest single that may be led."""
        return PASS if view.to_beat else view.moves[0]

    def forced_move(self, view: View) -> Move | None:
        return PASS if passes_unasked(view.rules, len(view.counts)) and view.moves == (PASS,) else None

    def early_objection(self, view: View, move: Move) -> str | None:
        """Only a pass may be chosen ahead."""
        if move != PASS or view.seat not in view.in_play:
            return "not your turn"
        # A pass that was meant for a lesser play must not give away a chop that passing would have kept.
        if view.played_by != view.seat and chops_after_pass(view.hand, view.to_beat, view.rules):
            return "can chop"
        if view.seat in view.passed:
            return "already passed"
        # A pass that was meant for the round just ended must not pass the next.
        return "nothing led" if view.history and not view.to_beat else None

    def imagine(self, view: View, random: Random) -> State:
        """Deal the unseen cards until the deal goes as the real one did."""
        seats = range(len(view.counts))
        held = view.shown or [view.hand if seat == view.seat else () for seat in seats]
        known = [held[seat] + view.played(seat) for seat in seats]
        unseen = list(without(cards_for(len(seats)), (card for cards in known for card in cards)))
        if lowest := _lowest_dealt(view):
            unseen = [card for card in unseen if strength(card) >= strength(lowest)]
        opener = view.history[0][0] if view.history else view.to_move
        while True:
            random.shuffle(unseen)
            placed = _pairs_given_away(view, held, unseen, random)
            lacking = [view.counts[seat] - len(held[seat]) - len(placed[seat]) for seat in seats]
            if min(lacking) < 0:
                continue
            pile = iter(without(unseen, (card for cards in placed for card in cards)))
            dealt = [(*known[seat], *placed[seat], *islice(pile, lacking[seat])) for seat in seats]
            state = start(view.rules, dealt, view.opening)
            # A guess may let the wrong seat open, hold an instant win, or ask the wrong seat again.
            if state.to_move == opener:
                with suppress(IllegalMove):
                    state = after(state, (move for _, move in view.history))
                    if (state.history, state.to_move) == (view.history, view.to_move):
                        return state

    def scores(self, state: State) -> tuple[int, ...]:
        """Only what the whole table has seen counts before the end, so asking early tells nothing."""
        if state.rules.has_prices:
            due = payments(state, state.hands)
            return tuple(net(due, seat) for seat in range(len(state.hands)))
        finishers = _finishers(state)
        if finishers and state.rules.scoring == "cards":
            winner = finishers[0]
            points = [-HAND_SIZE if state.instant_win else -_cost(hand) for hand in state.hands]
            points[winner] -= sum(points)
            return tuple(points)
        prizes = dict(zip(finishers, PLACE_POINTS if state.rules.scoring == "places" else (1,), strict=False))
        return tuple(prizes.get(seat, 0) for seat in range(len(state.hands)))

    def places(self, state: State) -> tuple[int, ...]:
        """Those who went out, in order; then the rest, by their scores under `cards`; then the frozen."""
        finishers, points = _finishers(state), self.scores(state)

        def merit(seat: int) -> tuple[int, int]:
            if seat in finishers:
                return 2, -finishers.index(seat)
            if seat in state.frozen:
                return 0, 0
            return 1, points[seat] if state.rules.scoring == "cards" else 0

        return places_by([merit(seat) for seat in range(len(points))])

    def match_places(
        self, state: State, totals: Sequence[int], deals: int, lasted: Sequence[int] = ()
    ) -> tuple[int, ...] | None:
        if state.rules.target is None:
            return self.places(state)
        best = max(totals)
        return places_by(totals) if best >= state.rules.target and totals.count(best) == 1 else None

    def winning_cards(self, view: View, seat: int) -> list[CardGroup]:
        return [CardGroup(cards) for cards in _plays_by(view, seat) or [view.shown[seat]]]

    def feats(self, view: View, seat: int) -> Feats:
        """The best is an instant win, then a bomb, then the longest play, then the highest."""
        if view.instant_win and view.instant_win[0] == seat:
            return Feats(cards=cards_text(view.shown[seat]), merit=10_000)
        plays = _plays_by(view, seat)
        bombs = [cards for cards in plays if (shape := classify(cards, view.rules)) and shape.is_bomb]
        merits = {cards: 2000 * (cards in bombs) + 100 * len(cards) + strength(cards[-1]) for cards in plays}
        best = max(merits, key=merits.__getitem__, default=())
        return Feats(bombs=len(bombs), cards=cards_text(best), merit=merits.get(best, 0))

    def dump(self, state: State) -> Json:
        return stored.dump(state)

    def load(self, dumped: Json) -> State:
        return stored.load(dumped)


def _plays_by(view: View, seat: int) -> list[Cards]:
    return [move.cards for mover, move in view.history if mover == seat and move.cards]


def _finishers(state: State) -> tuple[int, ...]:
    return (state.instant_win[0],) if state.instant_win else state.out


def _cost(hand: Cards) -> int:
    return sum(COST_OF_A_TWO if card.rank is Rank.TWO else 1 for card in hand)


def _pairs_given_away(
    view: View, held: Sequence[Cards], unseen: Sequence[Card], random: Random
) -> list[Cards]:
    """By seat, unseen cards that would explain why it was asked again after a pass.

    A shuffle alone would hardly ever deal them.
    """
    asked = [(at, turn.seat, turn.to_beat) for at, turn in enumerate(view.turns()) if turn.had_passed]
    if view.to_move is not None and view.to_move in view.passed:
        asked.append((len(view.history), view.to_move, view.to_beat))
    placed: list[Cards] = [()] * len(held)
    for at, seat, to_beat in asked:
        later = [card for mover, move in view.history[at:] if mover == seat for card in move.cards]
        hand = lowest_first([*held[seat], *placed[seat], *later])
        if not chops_after_pass(hand, to_beat, view.rules):
            chops = chops_after_pass(_paired_up(hand, unseen), to_beat, view.rules)
            needed = tuple(Counter(random.choice(chops) if chops else ()) - Counter(hand))
            placed[seat] += needed
            unseen = without(unseen, needed)
    return placed


def _paired_up(hand: Cards, unseen: Sequence[Card]) -> Cards:
    """The hand, and the first unseen card or two of each rank. All of them would make too many runs."""
    held = Counter(map(height, hand))
    added = (
        [card for card in unseen if height(card) == rank][: 1 if held[rank] else 2] for rank in range(TWO)
    )
    return lowest_first(chain(hand, *added))


def _lowest_dealt(view: View) -> Card | None:
    if view.history and opening_winner(view.rules, view.opening) is None:
        _, first_play = view.history[0]
        return first_play.cards[0]
    return view.opening_card


GAME = Thirteen()
