"""Supplies the words of Ramee for the lobby, table, hands and result."""

from collections.abc import Sequence
from functools import partial

from bot.games.cards import face
from bot.games.ramee import coaching, stakes, twentyone
from bot.games.ramee.layout import how_out, jokers_line, laid_out, marked, score_parts, why_wrong
from bot.games.ramee.rules import rules_page, table_gets
from bot.games.ramee.turns import (
    cut_line,
    discards,
    move_label,
    next_took,
    piles_line,
    taken_by,
    turn_line,
    wrong_shows,
)
from bot.games.words import GameWords, Names, tie_break
from bot.text import _, bold, dotted, lines, pgettext, quote
from engine.cards import Card
from engine.game import Reason, Setting
from engine.ramee import DRAW_OPEN, DROP, Move, Rules, View, assist
from engine.ramee.game import GAME
from engine.ramee.play import MOST_ROUNDS
from engine.ramee.rules import PRESETS, is_very_short
from engine.ramee.scoring import highest_to_rejoin, tied_leaders

FEWEST_TURNS_LISTED = 4
"""A larger table lists one for each player."""


class RameeWords(GameWords[Rules, Move, View]):
    """Words a view of Ramee."""

    def title(self) -> str:
        return pgettext("game", "Ramee")

    def pitch(self, command: str) -> str:
        if command == "rummy":
            return _("Points rummy, with 13 cards")
        return _("Ramee: make runs and sets, then declare")

    def switch_label(self, switch: str, value: Setting) -> str:
        if switch == "assist":
            return _("Assistance: on") if value else _("Assistance: off")
        return _("Match: one deal") if value == 1 else _("Match: {n} deals").format(n=value)

    def price_label(self, price: str) -> str:
        return {
            "drop_costs 0": _("First drop"),
            "drop_costs 1": _("Later drop"),
            "wrong_declaration": _("Wrong show"),
            "cap": _("Most to lose"),
            "limit": _("Out at"),
            "rejoin_up_to": _("Rejoin up to"),
            "chips": _("Chips a deal"),
            **twentyone.price_labels(),
        }[price]

    def total(self, rules: Rules, points: int) -> str:
        if rules.limit:
            return _("{points} of {limit}").format(points=-points, limit=rules.limit)
        if rules.chips:
            return stakes.count_chips(points)
        return super().total(rules, points)

    def score(self, rules: Rules, points: int) -> str:
        return "" if rules.tie_break else super().score(rules, -points if rules.limit else points)

    def summary(self, rules: Rules, seats: int, goal: str) -> str:
        gets = dotted(table_gets(rules, seats), goal, "" if rules.assist else _("no assistance"))
        short = _("With four or more this game is very short.")
        if seats in PRESETS["twentyone"].seats:
            short += " " + _("Try “21 cards”, under Rules.")
        return lines(gets, short if is_very_short(rules, seats) else "")

    def rules_page(self, rules: Rules, seats: int) -> str:
        return rules_page(rules, seats)

    def match_goal(self, rules: Rules) -> str:
        return stakes.match_goal(rules)

    def seat_note(self, view: View, seat: int) -> str:
        if view.out[seat]:
            return how_out(view, seat)
        taken = taken_by(view, seat)
        return _("took {cards}").format(cards=taken) if taken else ""

    def board(self, view: View, names: Names) -> str:
        latest = assist.turns(view)[-max(FEWEST_TURNS_LISTED, len(view.still_in)) :]
        return lines(
            quote(turn_line(turn, view, names) for turn in latest),
            *wrong_shows(view, names),
            cut_line(view, names),
            jokers_line(view),
            piles_line(view),
            discards(view, names),
        )

    def log(self, view: View, names: Names) -> list[str]:
        return [turn_line(turn, view, names) for turn in assist.turns(view)]

    def ending(self, view: View, names: Names) -> str:
        how = ""
        if view.winner is None:
            how = _("Nobody won in {n} turns each, so the deal is void and no cards are counted.").format(
                n=MOST_ROUNDS
            )
        elif view.still_in == [view.winner]:
            how = _("{name} is the last player in.").format(name=names[view.winner])
        else:
            how = _("{name} calls “Ramee!”").format(name=names[view.winner])
        last = f"{turn_line(assist.turns(view)[-1], view, names)}."
        return lines(last, how, cut_line(view, names), jokers_line(view))

    def left_with(self, view: View, seat: int) -> str:
        why = score_parts(view, seat)
        cards = laid_out(assist.final_layout(view, seat), view, assist.paid(view, seat))
        return quote(filter(None, [why, cards, why_wrong(view, seat) if view.out[seat] == "wrong" else ""]))

    def why_no_rejoining(self, rules: Rules) -> str:
        if (highest := highest_to_rejoin(rules)) is None:
            return _("These rules have no rejoining.")
        return _("Rejoining is closed once anybody who is still in has more than {n}.").format(n=highest)

    def match_note(self, rules: Rules, totals: Sequence[int], deals: int, names: Names) -> str:
        return tie_break(tied_leaders(rules, totals, deals), totals, names, partial(self.total, rules))

    def card_label(self, card: Card) -> str:
        return face(card)

    def situation(self, view: View, names: Names) -> str:
        drew = view.drawn and _("You drew {card}").format(card=bold(marked(view.drawn, view)))
        return lines(jokers_line(view), drew or piles_line(view), next_took(view, names) if drew else "")

    def holding(self, view: View) -> str:
        return laid_out(assist.layout(view, view.hand), view)

    def peek(self, view: View) -> str:
        return " | ".join(" ".join(marked(card, view) for card in group) for group in assist.groups(view))

    def most_picks(self, view: View) -> int:
        return 1

    def confirmation(self, move: Move, view: View, names: Names) -> str:
        if move == DROP:
            return _("You dropped out.")
        if move.card is None:
            return _("You drew {card}").format(card=marked(view.drawn, view)) if view.drawn else ""
        if move.verb == "discard":
            return _("You discarded {card}").format(card=face(move.card))
        if view.winner == view.seat:
            return _("You declared, and it is good.")
        assert view.seat is not None
        cost = _("Your hand is not complete. That costs {n}.").format(n=view.rules.wrong_declaration)
        return lines(
            _("Your declaration was wrong.") if view.rules.tie_break else cost, why_wrong(view, view.seat)
        )

    def move_label(self, move: Move, view: View, names: Names) -> str:
        return move_label(move, view)

    def move_name(self, move: Move) -> str:
        if move.card:
            text = _("discard {card}") if move.verb == "discard" else _("declare, with {card} face down")
            return text.format(card=face(move.card))
        return {DRAW_OPEN: _("take the open card"), DROP: _("drop out")}.get(move, _("draw from the stock"))

    def why(self, view: View, move: Move) -> str:
        return coaching.worded(GAME.coach.why(view, move))

    def worded(self, reason: Reason[Card]) -> str:
        return coaching.worded(reason)

    def warnings(self, view: View, names: Names, picked: Sequence[Card]) -> list[str]:
        return [coaching.warning(reason, names) for reason in GAME.coach.warnings(view, picked)]

    def lesson(self, rule: str) -> str:
        return coaching.said(rule)

    def asks_first(self, move: Move) -> bool:
        return move == DROP

    def refusal(self, reason: str, view: View) -> str:
        return {
            "draw first": _("Draw a card first."),
            "already drawn": _("You have drawn already. Now discard."),
            "joker on the pile": _("A discarded joker cannot be taken."),
            "no dropping": _("You cannot drop out now."),
        }.get(reason) or super().refusal(reason, view)
