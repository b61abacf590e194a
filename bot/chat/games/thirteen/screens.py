"""Supplies the words and buttons of Thirteen for the chat's lobby, table, hands and result."""

from collections.abc import Sequence

from bot.chat.games.cards import face, faces
from bot.chat.games.contract import (
    MOST_MOVE_ROWS,
    Choosing,
    EarlyOffer,
    GameScreens,
    HandLayout,
    Names,
    Offer,
    offers_that_fit,
    style_of,
    tie_break,
    with_news,
)
from bot.chat.games.thirteen import hints, stakes
from bot.chat.games.thirteen.rules import instant_hand, rules_page, scoring_name, scoring_summary
from bot.chat.words import _, bold, count_cards, dotted, lines, ngettext, pgettext, quote, unbroken
from engine.cards import Card
from engine.game import Setting
from engine.thirteen import PASS, Move, Rules, View, assist
from engine.thirteen.scoring import tied_leaders

MOST_OFFERS = 4
MOST_CARDS_NAMED = 9
"""On one button. A longer play is named by its ends."""
MOST_MOVES_LISTED = 8


class ThirteenScreens(GameScreens[Rules, Move, View]):
    """Words a view of Thirteen, and arranges its buttons."""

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

    def summary(self, rules: Rules, seats: int) -> str:
        fewest, most = rules.seats[0], rules.seats[-1]
        players = _("{n} players") if fewest == most else _("{n} to {most} players")
        return dotted(
            players.format(n=fewest, most=most),
            self.match_goal(rules) or _("one deal"),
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

    def hand(self, view: View, names: Names, choosing: Choosing) -> HandLayout:
        if not view.hand:
            return HandLayout(_("You are out of cards. The others play on."))
        if view.seat in view.frozen:
            text = _("You are frozen: somebody went out before you had played a card. The others play on.")
            return HandLayout(lines(text, faces(view.hand)))
        cards = [face(card) for card in view.hand]
        if view.to_move != view.seat:
            text = dotted(bold(_("Your hand")), count_cards(len(view.hand)))
            if choosing.ahead:
                text = lines(text, _("You will pass if your turn comes in this round."))
            if assist.outlasts_a_pass(view):
                text = lines(text, _("Even after a pass, I will ask you if your run of pairs can chop."))
            early = EarlyOffer(_("Undo pass"), None) if choosing.ahead else EarlyOffer(_("Pass ahead"), PASS)
            return HandLayout(text, controls=[early], cards=cards)
        picked = [view.hand[place] for place in sorted(choosing.picked)]
        plays, recommended = assist.offered_plays(view, picked), assist.recommended(view)
        # A leader's row is kept too, or a play would arrive where Pass ahead was.
        label = pgettext("button", "Pass") if view.to_beat else _("You lead")
        text = with_news(
            bold(_("Your turn")),
            lambda since: (
                *(_rival_line(view, rival, names) for rival in assist.rivals(view, since)),
                *stakes.settled_chops(view, names, since),
            ),
            lines(
                stakes.standing_chop(view, names),
                _task(view, names),
                _asked_again(view),
                self._advice(view, picked, plays),
            ),
            choosing,
            len(view.history),
        )
        offers = _offers(view, plays, recommended, picked)
        rows = offers_that_fit(
            list(offers),
            MOST_MOVE_ROWS - bool(view.to_beat),
            lambda offer: assist.button_order(offers[offer]),
        )
        return HandLayout(text, rows, [Offer(label, PASS, style_of(PASS, recommended))], cards)

    def _advice(self, view: View, picked: Sequence[Card], plays: Sequence[Move]) -> str:
        if plays:
            return ""
        if not any(move.cards for move in view.moves):
            return _("Nothing in your hand beats it.")
        return f"{faces(picked)}: {self.refusal(assist.objection(view, picked) or '', view)}"

    def card_label(self, card: Card) -> str:
        return face(card)

    def confirmation(self, move: Move, view: View, names: Names) -> str:
        return _("You played {cards}").format(cards=faces(move.cards)) if move.cards else _("You passed.")

    def move_label(self, move: Move, view: View, names: Names) -> str:
        return _play_label(view, move) if move.cards else pgettext("button", "Pass")

    def move_name(self, move: Move) -> str:
        return _move_name(move)

    def why(self, view: View, move: Move) -> str:
        return hints.worded(assist.why(view, move))

    def refusal(self, reason: str, view: View) -> str:
        match reason:
            case "leader cannot pass":
                return _("You lead, so you cannot pass. Choose a play.")
            case "no shape":
                return _("That is no pair, triple, quad, straight or pair run.")
            case "needs the opening card" if view.opening_card:
                return _("The first play must hold {card}.").format(card=face(view.opening_card))
            case "wrong shape":
                return _("You need the same shape as {play}.").format(play=_to_beat(view))
            case "too low":
                return _("That does not beat {cards}.").format(cards=faces(view.to_beat))
            case "only four pairs after a pass":
                return _("After a pass, only four or more pairs in a row may chop.")
            case "can chop":
                return _("Your run of pairs can chop this, so you cannot pass ahead.")
            case "already passed" if assist.outlasts_a_pass(view):
                return _("You have passed already. I will ask you again if you can chop.")
            case "already passed":
                return _("You have passed already. You are back in when the next round starts.")
            case "nothing led":
                return _("Nothing has been led yet.")
        return super().refusal(reason, view)


def _to_beat(view: View) -> str:
    return {
        "single": _("single {cards}"),
        "pair": _("pair {cards}"),
        "triple": _("triple {cards}"),
        "quad": _("quad {cards}"),
        "straight": _("straight {cards}"),
        "pair run": _("pair run {cards}"),
    }[assist.kind_of_play(view, view.to_beat)].format(cards=bold(faces(view.to_beat)))


def _latest_moves(view: View, names: Names) -> list[str]:
    """This round's, and enough of the round before to show everyone's last move."""
    count = min(MOST_MOVES_LISTED, max(len(names), len(view.history) - view.round_start))
    listed: list[str] = []
    for number, (seat, move) in list(enumerate(view.history))[-count:]:
        if listed and number == view.round_start:
            listed.append(_("– new round –"))
        listed.append(f"{names[seat]}: {faces(move.cards) or pgettext('a player has', 'passed')}")
    return listed


def _task(view: View, names: Names) -> str:
    if view.played_by is not None and view.to_beat:
        return _("Beat {name}'s {play}").format(name=names[view.played_by], play=_to_beat(view))
    if view.opening_card:
        return _("Open with a play that holds {card}").format(card=bold(face(view.opening_card)))
    return _("Lead anything.")


def _asked_again(view: View) -> str:
    text = _("You passed, but four or more pairs in a row may still chop. Chop, or pass again.")
    return text * (view.seat in view.passed)


def _move_name(move: Move) -> str:
    return faces(move.cards) or pgettext("a move", "pass")


def _rival_line(view: View, rival: assist.Rival, names: Names) -> str:
    """A line for each player and not for each move, so that many rounds fit in one message."""
    if rival.seat in view.frozen:
        return f"{names[rival.seat]}: {pgettext('a player is', 'frozen')}"
    moves = [unbroken(_move_name(move)) for move in rival.moves] + [_("passed this round")] * rival.has_passed
    who = f"{names[rival.seat]} ({count_cards(view.counts[rival.seat])})"
    return f"{who}: {', '.join(moves)}" if moves else who


def _offers(
    view: View, plays: Sequence[Move], recommended: Move, picked: Sequence[Card]
) -> dict[Offer, Move]:
    """The first plays that differ in their labels."""
    labelled: dict[str, Move] = {}
    for move in plays:
        labelled.setdefault(_play_label(view, move), move)
        if len(labelled) == MOST_OFFERS:
            break
    return {
        Offer(label, move, style_of(move, recommended, len(move.cards) == len(picked))): move
        for label, move in labelled.items()
    }


def _play_label(view: View, move: Move) -> str:
    cards = move.cards
    if len(cards) <= MOST_CARDS_NAMED:
        return _("Play {cards}").format(cards=faces(cards))
    if assist.kind_of_play(view, cards) == "pair run":
        label = ngettext("Play {n} pair, {low} to {top}", "Play {n} pairs, {low} to {top}", len(cards) // 2)
        return label.format(n=len(cards) // 2, low=face(cards[0]), top=face(cards[-1]))
    return _("Play straight {low} to {top}").format(low=face(cards[0]), top=face(cards[-1]))
