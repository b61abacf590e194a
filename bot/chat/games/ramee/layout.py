"""Writes a hand of Ramee as text: a row for each meld, then the strays."""

from bot.chat.games.cards import face
from bot.chat.words import _, bold, count_points, dotted, lines, pgettext
from engine.cards import Card
from engine.ramee import View, assist, is_joker

JOKER_MARK = "★"


def marked(card: Card, view: View) -> str:
    return face(card) + JOKER_MARK * is_joker(card, view.wild)


def jokers_line(view: View) -> str:
    return _("Jokers {mark}: every {rank}, and JK").format(mark=JOKER_MARK, rank=bold(str(view.wild)))


def laid_out(cards: tuple[Card, ...], view: View, drawn: Card | None = None) -> str:
    """The card just drawn is underlined, and so is its twin."""

    def written(card: Card, as_joker: bool) -> str:
        text = face(card) + JOKER_MARK * as_joker
        return f"<u>{bold(text)}</u>" if card == drawn else text

    split = assist.layout(view, cards)
    rows = []
    for meld in split.melds:
        text = " ".join(written(card, place in meld.jokers) for place, card in enumerate(meld.cards))
        kind = bold(_("pure run")) if meld.is_pure else ""
        rows.append(
            dotted(
                f"✓ {text}",
                kind or (pgettext("meld", "run") if meld.kind == "run" else pgettext("meld", "set")),
            )
        )
    strays = " ".join(written(card, is_joker(card, view.wild)) for card in split.strays)
    points = count_points(split.points)
    if split.has_uncredited_melds:
        points = _("{points} until you hold both runs").format(points=points)
    return lines(*rows, dotted(f"✗ {strays}" if strays else "", points if split.points else ""))


def still_needed(view: View) -> str:
    return {
        "pure run": _("You still need a run with no joker."),
        "second run": _("You still need a second run."),
        None: "",
    }[assist.lacking(view)]
