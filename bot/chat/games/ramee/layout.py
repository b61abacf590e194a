"""A Ramee hand in words: melds as rows, then the strays."""

from collections.abc import Iterable

from bot.chat.games.cards import face
from bot.chat.words import _, bold, count_points, dotted, lines
from engine.cards import Card
from engine.ramee import View, arrange, is_joker

JOKER_MARK = "★"


def marked(card: Card, view: View) -> str:
    return face(card) + JOKER_MARK * is_joker(card, view.wild)


def jokers_line(view: View) -> str:
    return _("Jokers {mark}: every {rank}, and JK").format(mark=JOKER_MARK, rank=bold(str(view.wild)))


def laid_out(cards: Iterable[Card], view: View, drawn: Card | None = None) -> str:
    """The card just drawn is underlined, and so is its twin."""

    def written(card: Card, as_joker: bool) -> str:
        text = face(card) + JOKER_MARK * as_joker
        return f"<u>{bold(text)}</u>" if card == drawn else text

    split = arrange(tuple(cards), view.wild, view.rules)
    rows = []
    for meld in split.melds:
        text = " ".join(written(card, place in meld.jokers) for place, card in enumerate(meld.cards))
        kind = bold(_("pure run")) if meld.kind == "run" and meld.is_pure else ""
        rows.append(dotted(f"✓ {text}", kind or (_("run") if meld.kind == "run" else _("set"))))
    in_hand_order = sorted(split.strays, key=lambda card: (is_joker(card, view.wild), card.suit, card.rank))
    strays = " ".join(written(card, is_joker(card, view.wild)) for card in in_hand_order)
    points = count_points(split.points)
    if len(split.counted) > len(split.strays):
        points = _("{points} until you hold both runs").format(points=points)
    return lines(*rows, dotted(f"✗ {strays}" if strays else "", points if split.points else ""))


def still_needed(view: View) -> str:
    melds = arrange(view.hand, view.wild, view.rules).melds
    runs = [meld for meld in melds if meld.kind == "run"]
    if not any(run.is_pure for run in runs):
        return _("You still need a run with no joker.")
    return _("You still need a second run.") if len(runs) < view.rules.runs_needed else ""
