"""Supplies Thirteen's part of the table page: the play to beat, the plays so far, and the plays on offer."""

from collections.abc import Iterator

from bot.games import WORDS
from bot.games.cards import faces
from bot.games.page import Asking, Choice, GamePage, Object, Seating, action, best_if, event, group, named
from bot.games.thirteen import hand, stakes
from bot.text import _, lines, pgettext
from engine.thirteen import PASS, Move, View, assist
from engine.thirteen.game import GAME

MOST_OFFERS = 4


class ThirteenPage(GamePage[Move, View]):
    """Turns a view of Thirteen into what the page draws."""

    def board(self, view: View, seating: Seating) -> Object:
        return {
            "game": "thirteen",
            "toBeat": named(view.to_beat),
            "playedBy": seating.seat(view.played_by),
            "bySuit": named(assist.by_suit(view)),
        }

    def notes(self, view: View, seating: Seating) -> str:
        return stakes.standing_chop(view, seating.names)

    def events(self, view: View, seating: Seating, start: int) -> Iterator[Object]:
        last_player = None
        for number, turn in enumerate(view.turns()):
            cards = turn.move.cards
            if number >= start:
                text = f"{seating.names[turn.seat]}: {faces(cards) or pgettext('a player has', 'passed')}"
                at = number, seating.seat(turn.seat)
                if assist.is_chop(view, cards, turn.to_beat):
                    call = pgettext("a player calls", "Chop!")
                    yield event(*at, "chop", text, cards, other=seating.seat(last_player), call=call)
                else:
                    yield event(
                        *at, "play" if cards else "pass", text, cards, isLead=not turn.to_beat or None
                    )
            last_player = turn.seat if cards else last_player

    def seat_note(self, view: View, player: int) -> str:
        if player not in view.in_play:
            return WORDS["thirteen"].seat_note(view, player)
        return pgettext("a player has", "passed") * (player in view.passed)

    def hand_notes(self, view: View) -> str:
        text = _("Even after a pass, I will ask you if your run of pairs can chop.")
        return text * (
            view.to_move != view.seat and view.seat in view.in_play and assist.outlasts_a_pass(view)
        )

    def offer(self, view: View, move: Move, asking: Asking, is_best: bool) -> Object:
        if not move.cards:
            return asking.offer(pgettext("button", "Pass"), move, style=best_if(is_best))
        if len(move.cards) == len(asking.picked) <= hand.MOST_CARDS_NAMED:
            label = _("Play {cards}").format(cards=hand.shape_named(view, move.cards))
        else:
            label = hand.play_label(view, move)
        caption = _("Play {cards}").format(cards=hand.shape(view, move.cards).format(cards="")).strip()
        return asking.offer(label, move, move.cards, style=best_if(is_best), caption=caption)

    def choice(self, view: View, asking: Asking) -> Choice:
        if why := hand.sits_out(view):
            return Choice(why)
        if view.to_move != view.seat:
            return _waiting(view, asking)
        picked, best = asking.picked, assist.recommended(view)
        plays = assist.offered_plays(view, picked)[:MOST_OFFERS]
        if picked:
            objection = assist.objection(view, picked)
            prompt = hand.refusal(objection, view) if objection else hand.task(view, asking.seating.names)
        else:
            plays.sort(key=assist.button_order)
            task = hand.task(view, asking.seating.names)
            prompt = lines(task, hand.asked_again(view), hand.advice(view, picked, plays))
        return Choice(
            prompt,
            [self.offer(view, move, asking, move == best) for move in plays],
            [self.offer(view, PASS, asking, best == PASS)] if PASS in view.moves else [],
        )

    def left_with(self, view: View, player: int) -> tuple[str, list[Object]]:
        cards = view.shown[player]
        return stakes.made_of(view, player) if view.rules.has_prices else "", [group(cards)] * bool(cards)


def _waiting(view: View, asking: Asking) -> Choice:
    if asking.ahead:
        undo = action(_("Undo pass"), "ahead", {"movedAt": asking.moved_at, "move": None})
        return Choice(_("You will pass if your turn comes in this round."), controls=[undo])
    if GAME.early_objection(view, PASS):
        return Choice()
    return Choice(
        controls=[action(_("Pass ahead"), "ahead", {"movedAt": asking.moved_at, "move": str(PASS)})]
    )
