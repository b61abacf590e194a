"""The class by which the rest of the program deals, plays and scores Ramee."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import fields, replace
from itertools import chain, islice
from math import inf
from random import Random

from engine.cards import Card, parse_cards, without
from engine.chance import shuffled
from engine.game import (
    FIRST_DEAL,
    CardGroup,
    Coach,
    Feats,
    Game,
    Json,
    MatchRules,
    Menu,
    Opening,
    Setting,
    check_seat,
    check_table,
    places_by,
)
from engine.options import with_switch
from engine.ramee import play, stored
from engine.ramee.arrange import arrange
from engine.ramee.plan import declaration
from engine.ramee.play import drop_cost, legal_moves
from engine.ramee.rules import PRESETS, SWITCHES, Rules, cards_for, hand_size
from engine.ramee.scoring import ForChips, Pool, highest_to_rejoin, points_by_seat
from engine.ramee.state import DRAW_STOCK, DROP, THROWS, Cards, Move, Position, State, View, by_suit, start


class Ramee(Game[Rules, State, Move, View]):
    """Players draw and discard until one can declare a hand that is all melds."""

    name = "ramee"
    rules_type = Rules
    presets = PRESETS
    switches = SWITCHES
    levels = ("easy", "normal", "hard", "expert")

    def computer(self, level: str) -> Callable[[View, Random], Move]:
        match level:
            case "easy":
                from engine.ramee.players.easy import choose
            case "normal":
                from engine.ramee.players.normal import choose
            case "hard":
                from engine.ramee.players.hard import choose
            case _:
                from engine.ramee.players.expert import choose
        return choose

    @property
    def coach(self) -> Coach[State, Move, View]:
        from engine.ramee.coach import COACH

        return COACH

    def switched(self, rules: Rules, switch: str, value: Setting) -> Rules:
        return with_switch(rules, {**SWITCHES, **self.menu(rules).switches}, switch, value)

    def menu(self, rules: Rules) -> Menu:
        length = "deals", range(1, 100)
        if not (rules.limit or rules.chips or rules.twenty_one):
            return Menu(SWITCHES, length)
        prices = dict.fromkeys(("drop_costs 0", "drop_costs 1", "wrong_declaration", "cap"), range(1, 1000))
        if rules.twenty_one:
            values = [f"{option} {held}" for option in ("value_cards", "marriages") for held in range(3)]
            return Menu(
                SWITCHES, length, prices | dict.fromkeys(("least_payment", "no_turn", *values), range(1000))
            )
        if rules.limit:
            pool = {"limit": range(2, 1000), "rejoin_up_to": range(1000)}
            return Menu({"assist": SWITCHES["assist"]}, prices=prices | pool)
        return Menu({**SWITCHES, "deals": (2, 3, 6)}, length, prices | {"chips": range(1, 1000)})

    def seat_counts(self, rules: Rules) -> range:
        return rules.seats

    def match_rules(self, rules: Rules) -> MatchRules:
        if rules.limit:
            return Pool(rules.limit, highest_to_rejoin(rules))
        return ForChips(rules.chips, rules.deals) if rules.chips else MatchRules()

    def deal(self, rules: Rules, seats: int, seed: bytes, opening: Opening = FIRST_DEAL) -> State:
        """The shuffle gives seat 0's hand, each next seat's, the cut, the open card, and then the stock."""
        check_table(rules.seats, seats, opening)
        cards, size = shuffled(cards_for(rules, seats), seed, "deal"), hand_size(rules, seats)
        hands = [cards[seat * size : (seat + 1) * size] for seat in range(seats)]
        return replace(start(rules, hands, cards[seats * size :], seed, opening.first), totals=opening.totals)

    def parse_move(self, text: str) -> Move:
        match text.lower().split():
            case ["draw", "stock" | "open"] | ["drop"] as words:
                return Move(" ".join(words))
            case [verb, word] if verb in THROWS and len(cards := parse_cards(word)) == 1:
                return Move(verb, cards[0])
        raise ValueError(
            f"{text!r} is not a move: write draw stock, draw open, drop, or discard or declare and a card"
        )

    def is_mid_turn(self, state: State) -> bool:
        return state.has_drawn

    def moves(self, state: State) -> tuple[Move, ...]:
        return () if state.to_move is None else legal_moves(state, state.hands[state.to_move])

    def view(self, state: State, seat: int | None) -> View:
        if seat is not None:
            check_seat(seat, len(state.hands))
        hand = () if seat is None else state.hands[seat]
        is_mover = seat is not None and seat == state.to_move
        moves = legal_moves(state, hand) if is_mover else ()
        face_up = ("wrong", None) if state.to_move is None else ("wrong",)
        return View(
            **{field.name: getattr(state, field.name) for field in fields(Position)},
            seat=seat,
            hand=hand,
            moves=moves,
            drawn=state.drawn if is_mover else None,
            drop_cost=drop_cost(state) if DROP in moves else None,
            stock=len(state.stock),
            counts=tuple(map(len, state.hands)),
            shown=tuple(
                cards if out in face_up else () for cards, out in zip(state.hands, state.out, strict=True)
            ),
        )

    def safe_move(self, view: View) -> Move:
        if not view.has_drawn:
            return DRAW_STOCK
        return declaration(view) or Move("discard", view.drawn)

    def imagine(self, view: View, random: Random) -> State:
        """Cards taken from the open pile stay with their takers, and a rebuilt stock is its discards."""
        seats = range(len(view.counts))
        known = [_known_cards(view, seat) for seat in seats]
        unseen = without(cards_for(view.rules, len(seats)), chain([view.cut], view.open_pile, *known))
        may_be_stock = list((Counter(unseen) & Counter(view.rebuilt_from or unseen)).elements())
        stock = random.sample(may_be_stock, view.stock)
        pile = iter(random.sample(without(unseen, stock), len(unseen) - len(stock)))

        declarers = {seat for seat, verb, _ in view.history if verb == "declare"}
        owned = [
            (*known[seat], *islice(pile, count + (seat in declarers) - len(known[seat])))
            for seat, count in enumerate(view.counts)
        ]
        return State(
            **{field.name: getattr(view, field.name) for field in fields(Position)},
            hands=tuple(by_suit(cards[:count]) for cards, count in zip(owned, view.counts, strict=True)),
            face_down=tuple(cards[count:] for cards, count in zip(owned, view.counts, strict=True)),
            stock=tuple(stock),
            drawn=_drawn(view, owned),
            seed=random.randbytes(32),
        )

    def scores(self, state: State) -> tuple[int, ...]:
        """Only penalties count until someone wins, so asking early tells nothing of the hands."""
        points = points_by_seat(state, state.hands)
        if state.rules.tie_break:
            return (0,) * len(points)
        return tuple(min(each, 0) for each in points) if state.rules.limit else points

    def places(self, state: State) -> tuple[int, ...]:
        # A loser can have as many points as the winner: none.
        return places_by(
            [
                inf if seat == state.winner else points
                for seat, points in enumerate(points_by_seat(state, state.hands))
            ]
        )

    def match_places(
        self, state: State, totals: Sequence[int], deals: int, lasted: Sequence[int] = ()
    ) -> tuple[int, ...] | None:
        rules, seats = state.rules, self.match_rules(state.rules).seats_in(totals, deals)
        if rules.limit:
            merits = [
                (seat in seats, lasted[seat] if lasted else 0, total) for seat, total in enumerate(totals)
            ]
            return places_by(merits) if len(seats) == 1 else None
        if rules.tie_break:
            if state.winner is None:
                return None
            return places_by([(total, seat == seats[state.winner]) for seat, total in enumerate(totals)])
        is_decided = deals >= state.rules.deals and totals.count(max(totals)) == 1
        return places_by(totals) if is_decided else None

    def winning_cards(self, view: View, seat: int) -> list[CardGroup]:
        melds = arrange(view.shown[seat], view.wild, view.rules).melds
        return [CardGroup(meld.cards, meld.jokers) for meld in melds]

    def feats(self, view: View, seat: int) -> Feats:
        if seat != view.winner or view.rules.limit or view.rules.tie_break:
            return Feats()
        won = points_by_seat(view, view.shown)[seat]
        return Feats(points=won, merit=won)

    def apply(self, state: State, seat: int, move: Move) -> State:
        return play.apply(state, seat, move)

    def dump(self, state: State) -> Json:
        return stored.dump(state)

    def load(self, dumped: Json) -> State:
        return stored.load(dumped)


def _known_cards(view: View, seat: int) -> Cards:
    """The seat's hand, as far as it is known. Then any card picked up that must be its face-down one."""
    in_sight = view.hand if seat == view.seat else view.shown[seat]
    return (*in_sight, *(Counter(view.picked_up(seat)) - Counter(in_sight)).elements())


def _drawn(view: View, owned: list[Cards]) -> Card | None:
    if not view.has_drawn:
        return None
    mover, _, open_card = view.history[-1]
    return view.drawn or open_card or owned[mover][-1]


GAME = Ramee()
