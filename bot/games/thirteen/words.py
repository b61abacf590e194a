"""Supplies the words of Thirteen for the lobby, table, hands and result."""

from collections.abc import Sequence

from bot.games.cards import face, faces
from bot.games.thirteen import coaching, stakes
from bot.games.thirteen.hand import (
    move_name,
    play_label,
    refusal,
    task,
)
from bot.games.thirteen.rules import instant_hand, rules_page, scoring_name, scoring_summary
from bot.games.words import GameWords, Names, tie_break
from bot.text import _, bold, count_cards, dotted, lines, pgettext, quote, unbroken
from engine.cards import Card
from engine.game import Reason, Setting
from engine.thirteen import Move, Rules, View
from engine.thirteen.game import GAME
from engine.thirteen.scoring import tied_leaders

MOST_MOVES_LISTED = 8


class ThirteenWords(GameWords[Rules, Move, View]):
    """Words a view of Thirteen."""

    def title(self) -> str:
        return pgettext("game", "Thirteen")

    def pitch(self, command: str) -> str:
        if command == "tienlen":
            return _("Tiến Lên, with chops and leftovers")
        return _("Thirteen: be first to shed 13 cards")

    def switch_label(self, switch: str, value: Setting) -> str:
        if switch == "target":
            return _("Match: first to {n}").format(n=value) if value else _("Match: one deal")
        if switch == "scoring":
            return _("Scoring: {scoring}").format(scoring=scoring_name(str(value)))
        if switch == "instant_wins":
            return _("Instant wins: on") if value else _("Instant wins: off")
        if value is None:
            return _("Forced passes: automatic at 5+")
        return _("Forced passes: automatic") if value else _("Forced passes: by hand")

    def price_label(self, price: str) -> str:
        return stakes.price_label(price)

    def summary(self, rules: Rules, seats: int, goal: str) -> str:
        fewest, most = rules.seats[0], rules.seats[-1]
        players = _("{n} players") if fewest == most else _("{n} to {most} players")
        return dotted(
            players.format(n=fewest, most=most),
            goal or _("one deal"),
            scoring_summary(rules),
        )

    def rules_page(self, rules: Rules, seats: int) -> str:
        return rules_page(rules, seats)

    def match_goal(self, rules: Rules) -> str:
        return _("first to {n}").format(n=rules.target) if rules.target else ""

    def seat_note(self, view: View, seat: int) -> str:
        if seat in view.frozen:
            return pgettext("a player is", "frozen")
        if seat in view.out and view.rules.has_prices:
            place = stakes.place_name(view.out.index(seat) + 1, len(view.counts))
            return _("out · {place}").format(place=place)
        if seat in view.out:
            return _("out, place {n}").format(n=view.out.index(seat) + 1)
        return dotted(
            count_cards(view.counts[seat]), pgettext("a player has", "passed") if seat in view.passed else ""
        )

    def board(self, view: View, names: Names) -> str:
        assert view.to_move is not None
        if view.played_by is not None and view.to_beat:
            now = _("To beat: {cards} ({name})").format(
                cards=bold(faces(view.to_beat)), name=names[view.played_by]
            )
        else:
            now = (_("{name} leads.") if view.history else _("{name} opens.")).format(
                name=names[view.to_move]
            )
        settled, standing = stakes.settled_chops(view, names), stakes.standing_chop(view, names)
        return lines(*settled, quote(_latest_moves(view, names)), standing, now)

    def log(self, view: View, names: Names) -> list[str]:
        return [_move_line(seat, move, names) for seat, move in view.history]

    def ending(self, view: View, names: Names) -> str:
        if view.instant_win:
            seat, reason = view.instant_win
            return _("Instant win: {name} was dealt {hand}.").format(
                name=names[seat], hand=instant_hand(reason)
            )
        seat, move = view.history[-1]
        last_play = _("Last play: {cards} ({name})").format(name=names[seat], cards=faces(move.cards))
        return lines(*stakes.settled_chops(view, names), last_play)

    def left_with(self, view: View, seat: int) -> str:
        text = _("↳ was dealt {cards}") if view.instant_win else _("↳ left with {cards}")
        return lines(
            stakes.made_of(view, seat) if view.rules.has_prices else "",
            text.format(cards=faces(view.shown[seat])) if view.shown[seat] else "",
        )

    def match_note(self, rules: Rules, totals: Sequence[int], deals: int, names: Names) -> str:
        return tie_break(tied_leaders(rules, totals), totals, names)

    def card_label(self, card: Card) -> str:
        return face(card)

    def situation(self, view: View, names: Names) -> str:
        rivals = (seat for seat in view.in_play if seat != view.seat)
        held = (unbroken(f"{names[seat]}: {count_cards(view.counts[seat])}") for seat in rivals)
        return lines(dotted(*held), task(view, names))

    def confirmation(self, move: Move, view: View, names: Names) -> str:
        return _("You played {cards}").format(cards=faces(move.cards)) if move.cards else _("You passed.")

    def move_label(self, move: Move, view: View, names: Names) -> str:
        return play_label(view, move) if move.cards else pgettext("button", "Pass")

    def move_name(self, move: Move) -> str:
        return move_name(move)

    def why(self, view: View, move: Move) -> str:
        return coaching.worded(GAME.coach.why(view, move))

    def worded(self, reason: Reason[Card]) -> str:
        return coaching.worded(reason)

    def warnings(self, view: View, names: Names, picked: Sequence[Card]) -> list[str]:
        return [coaching.warning(reason, names) for reason in GAME.coach.warnings(view, picked)]

    def lesson(self, rule: str) -> str:
        return coaching.said(rule)

    def refusal(self, reason: str, view: View) -> str:
        return refusal(reason, view) or super().refusal(reason, view)


def _latest_moves(view: View, names: Names) -> list[str]:
    """This round's, and enough of the round before to show everyone's last move."""
    count = min(MOST_MOVES_LISTED, max(len(names), len(view.history) - view.round_start))
    listed: list[str] = []
    for number, (seat, move) in list(enumerate(view.history))[-count:]:
        if listed and number == view.round_start:
            listed.append(_("– new round –"))
        listed.append(_move_line(seat, move, names))
    return listed


def _move_line(seat: int, move: Move, names: Names) -> str:
    return f"{names[seat]}: {faces(move.cards) or pgettext('a player has', 'passed')}"
