"""The class by which the rest of the program deals, plays and scores House Thirteen."""

from collections.abc import Callable
from dataclasses import fields
from itertools import chain, islice
from random import Random

from engine.chance import shuffled
from engine.game import FIRST_DEAL, CardGroup, Coach, Feats, Game, Json, Opening, check_seat, check_table
from engine.house import play, stored
from engine.house.assist import every_set
from engine.house.cards import DEVIL, PACK, Card, Cards, in_order, parse_cards, without
from engine.house.memory import known_cards, suspects
from engine.house.play import is_forced, legal_moves
from engine.house.players import stand_in
from engine.house.rules import PRESETS, SEATS, SWITCHES, Rules
from engine.house.state import _BARE, _NUMBERED, Move, Position, State, View, laid_cards, start


class House(Game[Rules, State, Move, View]):
    """Players draw from each other and lay sets to get out. Whoever is left with the Devil loses."""

    name = "house"
    rules_type = Rules
    presets = PRESETS
    switches = SWITCHES
    levels = ("easy", "normal", "hard")

    def computer(self, level: str) -> Callable[[View, Random], Move]:
        match level:
            case "easy":
                from engine.house.players.easy import choose
            case "normal":
                from engine.house.players.normal import choose
            case _:
                from engine.house.players.hard import choose
        return choose

    @property
    def coach(self) -> Coach[State, Move, View]:
        from engine.house.coach import COACH

        return COACH

    def seat_counts(self, rules: Rules) -> range:
        return SEATS

    def deal(self, rules: Rules, seats: int, seed: bytes, opening: Opening = FIRST_DEAL) -> State:
        """Seat 0 takes the first share of the shuffle, seat 1 the next, and so on."""
        check_table(SEATS, seats, opening)
        cards, share = shuffled(PACK, seed, "deal"), len(PACK) // seats
        hands = [cards[top : top + share] for top in range(0, len(cards), share)]
        return start(rules, hands, seed, opening.first)

    def parse_move(self, text: str) -> Move:
        match text.lower().split():
            case [verb] if verb in _BARE:
                return Move(verb)
            case [verb, number] if verb in _NUMBERED and number.isdecimal():
                return Move(verb, int(number))
            case ["lay", "more", *words]:
                return Move("lay more", cards=parse_cards(" ".join(words)))
            case ["lay" | "give" as verb, *words]:
                return Move(verb, cards=parse_cards(" ".join(words)))
        raise ValueError(
            f"{text!r} is not a move: write take, roll or done; draw, curse or trade and a number; "
            "or lay, lay more or give and the cards"
        )

    def is_mid_turn(self, state: State) -> bool:
        return state.is_mid_turn

    def moves(self, state: State) -> tuple[Move, ...]:
        return legal_moves(state)

    def view(self, state: State, seat: int | None) -> View:
        if seat is not None:
            check_seat(seat, len(state.hands))
        is_asked = seat is not None and seat == state.to_move
        return View(
            **{field.name: getattr(state, field.name) for field in fields(Position)},
            seat=seat,
            hand=() if seat is None else state.hands[seat],
            moves=legal_moves(state) if is_asked else (),
            gained=state.gained if is_asked else (),
            is_forced=is_forced(state),
            counts=tuple(map(len, state.hands)),
            deck=len(state.deck),
            loser=state.holder if state.to_move is None else None,
            history=tuple(event.seen_by(seat) for event in state.history),
        )

    def safe_move(self, view: View) -> Move:
        return stand_in.choose(view, Random(0))

    def forced_move(self, view: View) -> Move | None:
        return view.moves[0] if view.is_forced and view.moves else None

    def shortcut(self, view: View) -> list[Move]:
        """Both draws of a roll, or all the sets that are best laid together."""
        return [view.moves[0]] * view.draws_left if view.draws_left > 1 and view.moves else every_set(view)

    def imagine(self, view: View, random: Random) -> State:
        """The past is not guessed: cards that moved unseen stay out of the history."""
        known = known_cards(view)
        room = [count - len(cards) for count, cards in zip(view.counts, known, strict=True)]
        holder = random.choice([seat for seat in suspects(view) for _ in range(room[seat])])
        known[holder] += (DEVIL,)

        unseen = without(PACK, chain(laid_cards(view.history), *known))
        pile = iter(random.sample(unseen, len(unseen)))
        hands = tuple(
            in_order((*cards, *islice(pile, count - len(cards))))
            for count, cards in zip(view.counts, known, strict=True)
        )
        return State(
            **{field.name: getattr(view, field.name) for field in fields(Position)},
            hands=hands,
            deck=tuple(pile),
            gained=_gained(view, hands, random),
            # Seen twice from the same side, a trade is the mover's way round again.
            history=tuple(event.seen_by(view.seat) for event in view.history),
            seed=random.randbytes(32),
        )

    def scores(self, state: State) -> tuple[int, ...]:
        return state.points

    def places(self, state: State) -> tuple[int, ...]:
        """Those still in share a place until the end, so asking early does not find the Devil."""
        seats = len(state.hands)
        decided = {seat: place for place, (seat, _) in enumerate(state.left, start=1)}
        if state.to_move is None:
            decided[state.holder] = seats
        return tuple(decided.get(seat, len(state.left) + 1) for seat in range(seats))

    def winning_cards(self, view: View, seat: int) -> list[CardGroup]:
        return [
            CardGroup(event.cards) for event in view.history if event.verb == "lay" and event.seat == seat
        ]

    def losing_card(self, view: View, seat: int) -> Card | None:
        return DEVIL if seat == view.loser else None

    def feats(self, view: View, seat: int) -> Feats:
        return Feats(points=view.points[seat], merit=view.points[seat])

    def apply(self, state: State, seat: int, move: Move) -> State:
        return play.apply(state, seat, move)

    def dump(self, state: State) -> Json:
        return stored.dump(state)

    def load(self, dumped: Json) -> State:
        return stored.load(dumped)


def _gained(view: View, hands: tuple[Cards, ...], random: Random) -> Cards:
    if view.to_move is None or view.to_move == view.seat:
        return view.gained
    hand = hands[view.to_move]
    if view.face == "draw two":
        sets_laid = sum(event.verb == "lay" and event.turn == view.turn for event in view.history)
        return in_order(random.sample(hand, min(len(hand), 2 - view.draws_left - sets_laid)))
    return hand if view.face == "trade" and view.question == "lay" else ()


GAME = House()
