"""Supplies House Thirteen's part of the table page: the laid sets, the die, and the mover's one question."""

from collections.abc import Iterator

from bot.games import WORDS
from bot.games.house import events, hand
from bot.games.house.cards import faces
from bot.games.page import Asking, Choice, GamePage, Object, Seating, action, best_if, event, group, named
from bot.text import _, count_points, lines, signed
from engine.house import DEVIL, DONE, ROLL, TAKE, Move, View, assist

MOST_OFFERS = 3


class HousePage(GamePage[Move, View]):
    """Turns a view of House Thirteen into what the page draws."""

    def board(self, view: View, seating: Seating) -> Object:
        sets = [
            [named(each.cards) for each in view.history if each.verb == "lay" and each.seat == player]
            for player in range(len(view.points))
        ]
        return {
            "game": "house",
            "deck": view.deck,
            "face": view.face,
            "sets": seating.by_seat(sets),
            "gained": named(view.gained),
        }

    def notes(self, view: View, seating: Seating) -> str:
        return _("Escape with no cards, or at {n} points").format(n=view.rules.target)

    def events(self, view: View, seating: Seating, start: int) -> Iterator[Object]:
        for number, each in enumerate(view.history[start:], start):
            yield event(
                number,
                seating.seat(each.seat),
                each.verb,
                events.one_event(each, view, seating.names),
                () if each.verb == "trade" else each.cards,
                other=seating.seat(each.other),
                face=each.face,
                call=events.face_name(each.face) if each.face else None,
            )

    def seat_note(self, view: View, player: int) -> str:
        gone = [who for who, _how in view.left]
        return _("out, place {n}").format(n=gone.index(player) + 1) if player in gone else ""

    def points(self, view: View, player: int) -> str:
        return count_points(view.points[player])

    def groups(self, view: View) -> list[Object]:
        return [group(cards) for cards in assist.groups(view)]

    def hand_notes(self, view: View) -> str:
        return lines(hand.devil_notes(view), hand.one_short(view)) if view.hand else ""

    def offer(self, view: View, move: Move, asking: Asking, is_best: bool) -> Object:
        label = hand.move_label(move, view, asking.seating.names)
        on: str | int | None = {ROLL: "die", TAKE: "deck"}.get(move)
        if move.verb == "draw" and move.number is not None:
            label, on = _("Face-down card {n}").format(n=move.number + 1), "face down"
        elif move.number is not None:
            on = asking.seating.seat(move.number)
        caption = " ".join(label.replace(faces(move.cards), "").split()) if move.cards else ""
        return asking.offer(label, move, move.cards, style=best_if(is_best), on=on, caption=caption)

    def choice(self, view: View, asking: Asking) -> Choice:
        if not view.hand:
            return Choice(_("You have escaped the house. The others play on."))
        if view.to_move != view.seat:
            return Choice()
        picked, best, shortcut = asking.picked, assist.advised(view), ""
        moves = list(view.moves)
        if view.question == "give":
            moves = assist.offered_gifts(view, picked)[:MOST_OFFERS]
        elif view.question in ("act", "lay"):
            shortcut = "" if picked else hand.lay_all_label(view)
            moves = assist.offered_lays(view, picked)[: MOST_OFFERS - bool(shortcut)]
        elif view.draws_left > 1:
            shortcut = _("Draw both from the top")
        best = None if shortcut else best  # one green button is enough
        offers = [self.offer(view, move, asking, move == best) for move in moves]
        if shortcut:
            cards = named(card for move in assist.every_set(view) for card in move.cards)
            offers.insert(0, action(shortcut, "shortcut", {"turn": asking.turn}, style="best", cards=cards))
        instead = [move for move in (ROLL, TAKE, DONE) if move in view.moves]
        controls = [self.offer(view, move, asking, move == best) for move in instead]
        # The buttons draw the sets that the advice would list.
        return Choice(hand.question(view, asking.seating.names, picked, advises=False), offers, controls)

    def left_with(self, view: View, player: int) -> tuple[str, list[Object]]:
        laid = [each for each in view.history if each.verb == "lay" and each.seat == player]
        sets = [group(each.cards, signed(each.points), "meld") for each in laid]
        return WORDS["house"].left_with(view, player), [group([DEVIL])] * (player == view.loser) + sets
