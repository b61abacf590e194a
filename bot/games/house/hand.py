"""A House Thirteen hand: one question at a time, each with a line that teaches it."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from bot.games.contract import Choosing, HandLayout, Key, Names, Offer, Pick, offer_rows
from bot.games.house.cards import face, faces, named
from bot.games.house.story import face_name, news
from bot.screens.screen import even_rows
from bot.words import _, bold, count_cards, dotted, lines, paragraphs, signed, unbroken
from engine.house import (
    DEVIL,
    DONE,
    ROLL,
    TAKE,
    Card,
    Move,
    View,
    has_another_set,
    one_short,
    ranked_sets,
    set_points,
    spare_cards,
)

MOST_OFFERS = 3
MOST_HINTS = 4


def hand_layout(view: View, names: Names, choosing: Choosing) -> HandLayout:
    if not view.hand:
        return HandLayout(lines(*news(view, names), _("You have escaped the house. The others play on.")))
    cards = even_rows([Pick(face(card), place) for place, card in enumerate(view.hand)])
    if view.to_move != view.seat:
        return HandLayout(paragraphs(lines(bold(_("Your hand")), *news(view, names)), _holding(view)), cards)
    picked = [view.hand[place] for place in choosing.picked]
    question, offers = _question(view, names, picked)
    clear: list[list[Key]] = [[Pick(_("Clear"), None)]] if picked else []
    text = paragraphs(lines(bold(_("Your turn")), *news(view, names)), _holding(view), question)
    # Face-down cards lie where the next screen has the hand, so a double tap on one is only a pick.
    return HandLayout(text, [*cards, *offers] if view.question == "draw" else [*clear, *offers, *cards])


def grouped(hand: Sequence[Card]) -> str:
    groups = groupby(
        hand, lambda card: (card.kind in ("ghost", "resource"), card.kind == "devil", card.number)
    )
    return dotted(*(unbroken(faces(cards)) for _key, cards in groups))


def _holding(view: View) -> str:
    assert view.seat is not None
    score = _("{points} of {target} points").format(points=view.points[view.seat], target=view.rules.target)
    hints = [
        _("{held} needs {card} for {points}").format(
            held=faces(held), card=face(missing), points=signed(set_points((*held, missing), view.rules))
        )
        for _kind, held, missing in one_short(view.hand)
    ]
    return lines(
        grouped(view.hand),
        *hints[:MOST_HINTS],
        _("{n} more sets are one card short.").format(n=len(hints) - MOST_HINTS)
        if hints[MOST_HINTS + 1 :]
        else lines(*hints[MOST_HINTS:]),
        dotted(count_cards(len(view.hand)), score),
        _("😈 You hold the Devil. Whoever is left with it loses.") if DEVIL in view.hand else "",
    )


def _question(view: View, names: Names, picked: Sequence[Card]) -> tuple[str, Sequence[Sequence[Offer]]]:
    rolled = _("You rolled 🎲 {face}.").format(face=bold(face_name(view.face))) if view.face else ""
    match view.question:
        case "draw":
            assert view.previous is not None
            ask = _("Pick one of {name}'s face-down cards.").format(name=names[view.previous])
            backs = [Offer(f"❓{n}", move, "primary") for n, move in enumerate(view.moves, 1)]
            return lines(rolled, bold(ask)), even_rows(backs)
        case "give":
            assert view.next is not None
            ask = _("Give {name} a card. Tap any card to offer it.").format(name=names[view.next])
            return lines(rolled, bold(ask)), offer_rows(_gifts(view, picked))
        case "curse":
            return lines(rolled, bold(_("Who gets the Devil?"))), _people(view, names, _("😈 to {name}"))
        case "trade":
            ask = _("Swap hands with whom?")
            return lines(rolled, bold(ask)), _people(view, names, _("{name}: {cards}"))
    return _lay_or_not(view, rolled, picked)


def _gifts(view: View, picked: Sequence[Card]) -> list[Offer]:
    cards = picked[-1:] or spare_cards(view)[:MOST_OFFERS]
    return [
        Offer(
            _("Give {card}").format(card=named(card) if picked else face(card)), Move("give", cards=(card,))
        )
        for card in cards
    ]


def _people(view: View, names: Names, label: str) -> list[list[Offer]]:
    seats = {move.number: move for move in view.moves if move.number is not None}
    return offer_rows(
        [
            Offer(label.format(name=names[seat], cards=count_cards(view.counts[seat])), move)
            for seat, move in seats.items()
        ]
    )


def _lay_or_not(view: View, rolled: str, picked: Sequence[Card]) -> tuple[str, Sequence[Sequence[Offer]]]:
    sets = [cards for cards in ranked_sets(view) if Counter(picked) <= Counter(cards)]
    offers = [
        offer for cards in sets[:MOST_OFFERS] for offer in _lays(view, cards, len(cards) == len(picked))
    ]
    if sets:
        ask = (
            _("Lay a set, or roll the die.")
            if view.question == "act"
            else _("Lay a set, or finish your turn.")
        )
        ask = lines(bold(ask), _("Tap cards to find other sets.") if sets[MOST_OFFERS:] else "")
    elif picked:
        ask = _("No set that you may lay holds {cards}.").format(cards=faces(picked))
    else:
        ask = bold(_("No set to lay, so roll the die.") if view.question == "act" else _("No set to lay."))
    after_roll = _("You may lay only sets that hold a card from this roll.") if view.face else ""
    others = {ROLL: _("🎲 Roll"), TAKE: _("Take from the deck"), DONE: _("Finish my turn")}
    rest = [Offer(label, move, "primary") for move, label in others.items() if move in view.moves]
    return lines(rolled, after_roll, ask), [*offer_rows(offers), rest]


def _lays(view: View, cards: tuple[Card, ...], both_ways: bool) -> list[Offer]:
    """The player is asked again only if they choose to be, so the question gives nothing away."""
    words = {"cards": faces(cards), "points": signed(set_points(cards, view.rules))}
    last = Offer(_("Lay {cards} {points}").format(**words), Move("lay", cards=cards), "success")
    if not has_another_set(view, cards):
        return [last]
    more = Offer(
        _("Lay {cards} {points}, and more").format(**words), Move("lay more", cards=cards), "success"
    )
    return [more, last] if both_ways else [more]
