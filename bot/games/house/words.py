"""Supplies the words of House Thirteen for the lobby, table, hands and result."""

from collections.abc import Sequence

from bot.games.house import coaching
from bot.games.house.cards import face, faces, set_faces
from bot.games.house.events import face_name, last_round, last_turns, told
from bot.games.house.hand import move_label
from bot.games.house.rules import rules_page
from bot.games.words import GameWords, Names
from bot.text import _, count_cards, count_points, dotted, lines, quote, signed, unbroken
from engine.game import Reason, Setting
from engine.house import DONE, ROLL, Card, Move, Rules, View, assist
from engine.house.game import GAME


class HouseWords(GameWords[Rules, Move, View]):
    """Words a view of House Thirteen."""

    def title(self) -> str:
        return _("House Thirteen")

    def pitch(self, command: str) -> str:
        return _("House Thirteen: lay sets, dodge the Devil")

    def switch_label(self, switch: str, value: Setting) -> str:
        if switch == "target":
            return _("Escape at {n} points").format(n=value)
        return _("Three different fragments: {points}").format(points=signed(int(value or 0)))

    def summary(self, rules: Rules, seats: int, goal: str) -> str:
        text = _(
            "4 to 6 players are shut in a haunted house. Lay your cards in sets: an empty hand, "
            "or {n} points, gets you out. Whoever is left with the Devil 😈 loses."
        )
        return text.format(n=rules.target)

    def rules_page(self, rules: Rules, seats: int) -> str:
        return rules_page(rules)

    def match_goal(self, rules: Rules) -> str:
        return ""

    def seat_note(self, view: View, seat: int) -> str:
        gone = [who for who, _how in view.left]
        held = (
            _("out, place {n}").format(n=gone.index(seat) + 1)
            if seat in gone
            else count_cards(view.counts[seat])
        )
        return dotted(held, count_points(view.points[seat]))

    def board(self, view: View, names: Names) -> str:
        goal = _("Escape with no cards, or at {n} points").format(n=view.rules.target)
        deck = _("Deck: {n}").format(n=view.deck) if view.deck else ""
        return lines(quote(last_round(view, names)), dotted(goal, deck))

    def log(self, view: View, names: Names) -> list[str]:
        return last_turns(view, names, len(view.history))

    def sheet_note(self) -> str:
        return _("points for sets, not places")

    def ending(self, view: View, names: Names) -> str:
        assert view.loser is not None
        return lines(
            quote(last_round(view, names)[-1:]),
            _("{name} is left in the house with the Devil 😈").format(name=names[view.loser]),
            _("Places go by who escaped first, not by points."),
        )

    def left_with(self, view: View, seat: int) -> str:
        ways = {"empty": _("↳ escaped with an empty hand"), "points": _("↳ escaped on points")}
        stayed = _("↳ kept the Devil") if seat == view.loser else _("↳ survived")
        return ways.get(dict(view.left).get(seat, ""), stayed)

    def card_label(self, card: Card) -> str:
        return face(card)

    def situation(self, view: View, names: Names) -> str:
        assert view.seat is not None
        score = _("{points} of {target} points").format(
            points=view.points[view.seat], target=view.rules.target
        )
        return lines(
            dotted(*(unbroken(f"{names[seat]}: {count_cards(view.counts[seat])}") for seat in view.rivals)),
            score,
            _("You rolled 🎲 {face}.").format(face=face_name(view.face)) if view.face else "",
        )

    def holding(self, view: View) -> str:
        return set_faces(assist.groups(view))

    def peek(self, view: View) -> str:
        return "".join(map(face, view.hand)) if len(view.hand) > 40 else super().peek(view)

    def most_picks(self, view: View) -> int:
        return assist.most_picks(view)

    def confirmation(self, move: Move, view: View, names: Names) -> str:
        if move == DONE:
            return ""
        verbs = ("roll",) if move == ROLL else ("draw", "lay", "take", "give", "devil", "trade")
        return told([next(event for event in reversed(view.history) if event.verb in verbs)], view, names)

    def move_label(self, move: Move, view: View, names: Names) -> str:
        """It stands without the question that the hand's own buttons answer."""
        if move.verb == "trade" and move.number is not None:
            return _("Swap with {name}").format(name=names[move.number])
        return _("Draw {card}").format(card="❓") if move.verb == "draw" else move_label(move, view, names)

    def move_name(self, move: Move) -> str:
        return {
            "draw": _("draw a card"),
            "roll": _("roll the die"),
            "take": _("take from the deck"),
            "done": _("finish the turn"),
            "give": _("give {cards}"),
            "curse": _("pass the Devil on"),
            "trade": _("swap hands"),
        }.get(move.verb, _("lay {cards}")).format(cards=faces(move.cards))

    def why(self, view: View, move: Move) -> str:
        return coaching.worded(GAME.coach.why(view, move))

    def worded(self, reason: Reason[Card]) -> str:
        return coaching.worded(reason)

    def warnings(self, view: View, names: Names, picked: Sequence[Card]) -> list[str]:
        return [coaching.warning(reason, names) for reason in GAME.coach.warnings(view, picked)]

    def lesson(self, rule: str) -> str:
        return coaching.said(rule)

    def takes_thought(self, view: View) -> bool:
        return view.question != "draw" and super().takes_thought(view)
