"""Supplies Ramee's part of the table page: the piles, the turns so far, the melds, and what to throw."""

from collections.abc import Iterator, Sequence

from bot.games import WORDS
from bot.games.page import Asking, Choice, GamePage, Object, Seating, best_if, event, group, named
from bot.games.ramee import layout, stakes, turns, twentyone
from bot.text import _, lines, pgettext, plain
from engine.cards import JOKER, PACK, Card, without
from engine.ramee import DRAW_OPEN, DRAW_STOCK, DROP, Meld, Move, View, assist, is_joker
from engine.ramee.assist import near_melds
from engine.ramee.melds import as_meld

DISCARDS_OFFERED = 3
_PILES = {DRAW_STOCK: "stock", DRAW_OPEN: "open"}


class RameePage(GamePage[Move, View]):
    """Turns a view of Ramee into what the page draws."""

    def board(self, view: View, seating: Seating) -> Object:
        return {
            "game": "ramee",
            "stock": view.stock,
            "openPile": named(view.open_pile),
            "cut": str(view.cut),
            "jokers": named(card for card in (*PACK, JOKER) if is_joker(card, view.wild)),
            "taken": seating.by_seat([named(view.taken(player)) for player in range(len(view.out))]),
            "drawn": view.drawn and str(view.drawn),
        }

    def notes(self, view: View, seating: Seating) -> str:
        names = seating.names
        return lines(layout.jokers_line(view), turns.cut_line(view, names), *turns.wrong_shows(view, names))

    def events(self, view: View, seating: Seating, start: int) -> Iterator[Object]:
        for number, (player, verb, card) in enumerate(view.history[start:], start):
            name, call = seating.names[player], None
            if verb == DRAW_STOCK.verb and number == len(view.history) - 1:
                card = view.drawn
            if verb == "declare" and view.out[player]:
                verb = "wrong declaration"
            elif verb == "declare":
                call = pgettext("a player calls", "Ramee!")
            text = f"{name}: {_deed(verb, layout.marked(card, view) if card else '')}"
            yield event(number, seating.seat(player), verb, text, [card] if card else [], call=call)

    def seat_note(self, view: View, player: int) -> str:
        return WORDS["ramee"].seat_note(view, player) if view.out[player] else ""

    def groups(self, view: View) -> list[Object]:
        if not view.rules.assist:
            return [group(view.hand)]
        spare = [card] if (card := assist.winning_card(view)) else []
        split = assist.layout(view, without(view.hand, spare))
        near, lone = assist.paired_strays(view, split)
        return [
            *map(_meld, split.melds),
            *(self.marked(view, pair) for pair in near),
            *(group(cards) for cards in (lone, spare) if cards),
        ]

    def marked(self, view: View, cards: Sequence[Card]) -> Object:
        if not view.rules.assist:
            return group(cards)
        if meld := as_meld(cards, view.wild, view.rules):
            return _meld(meld)
        if view.rules.twenty_one and len(cards) == 2 and cards[0] == cards[1]:
            return group(cards, pgettext("meld", "dublee"), "near")
        if len(cards) == 2 and near_melds(view, tuple(cards)):
            return group(cards, pgettext("meld", "one short"), "near")
        return group(cards, pgettext("meld", "not a meld") * (len(cards) > 1))

    def hand_notes(self, view: View) -> str:
        if view.seat is None or view.out[view.seat] or not view.rules.assist:
            return ""
        if card := assist.winning_card(view):
            return twentyone.value_line(view, without(view.hand, [card]))
        split = assist.layout(view, view.hand)
        loss = assist.loss(view, split, view.seat)
        points = "" if view.rules.tie_break or loss.counting == "no turn" else layout.counted(loss)
        return lines(
            twentyone.hand_notes(view, view.hand),
            layout.still_needed(split),
            points and _("At best this hand counts {points}").format(points=points),
        )

    def offer(self, view: View, move: Move, asking: Asking, is_best: bool) -> Object:
        label, cards = turns.move_label(move, view), [move.card] if move.card else []
        if move == DROP:
            return asking.offer(pgettext("button", "Drop…"), move, style="grave", question=f"{plain(label)}?")
        if move.verb == "declare" and assist.winning_card(view, move.card) != move.card:
            question = f"{stakes.unchecked_declaration(view)}?"
            return asking.offer(pgettext("button", "Declare…"), move, cards, style="grave", question=question)
        captions = {"discard": pgettext("button", "Discard"), "declare": pgettext("button", "Declare")}
        style, on = best_if(is_best), _PILES.get(move)
        return asking.offer(label, move, cards, style=style, on=on, caption=captions.get(move.verb))

    def choice(self, view: View, asking: Asking) -> Choice:
        if view.seat is not None and view.out[view.seat]:
            return Choice(layout.sits_out(view))
        if view.to_move != view.seat:
            return Choice()
        picked = asking.picked[-1] if asking.picked else None
        best = assist.recommended(view, picked)
        if not view.drawn:
            prompt = lines(_("Draw a card."), turns.why_no_take(view))
            moves = [move for move in (*_PILES, DROP) if move in view.moves]
        else:
            prompt = (
                _("Your hand is complete.") if assist.winning_card(view, picked) else _("Discard a card.")
            )
            if not view.rules.assist:
                prompt = lines(prompt, _("To declare, first tap the card that you will put down."))
            moves = assist.offered_throws(view, picked, DISCARDS_OFFERED)
        offers = [self.offer(view, move, asking, move == best) for move in moves]
        grave = [offer for offer in offers if "question" in offer]
        return Choice(prompt, [offer for offer in offers if offer not in grave], grave)

    def left_with(self, view: View, player: int) -> tuple[str, list[Object]]:
        split, paid = assist.final_layout(view, player), assist.paid(view, player)
        notes = lines(
            layout.score_parts(view, player),
            layout.counted(paid) if paid and paid.counting != "strays" else "",
            layout.why_wrong(view, player) if view.out[player] == "wrong" else "",
        )
        strays = [group(split.strays, pgettext("meld", "left over"))] * bool(split.strays)
        return notes, [*map(_meld, split.melds), *strays]


def _meld(meld: Meld) -> Object:
    return group(meld.cards, layout.meld_name(meld), "pure" if meld.is_pure else "meld")


def _deed(verb: str, card: str) -> str:
    if verb == DRAW_STOCK.verb:
        return _("drew {cards} from the stock").format(cards=card) if card else _("drew from the stock")
    return {
        DRAW_OPEN.verb: _("took {cards}").format(cards=card),
        "discard": _("discarded {card}").format(card=card),
        "declare": pgettext("a player has", "declared"),
        "wrong declaration": _("declared wrongly"),
        "drop": pgettext("a player has", "dropped"),
    }[verb]
