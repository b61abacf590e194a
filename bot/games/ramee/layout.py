"""Writes a hand of Ramee as text: a row for each meld, then the strays."""

from bot.games.cards import face, faces
from bot.games.ramee import twentyone
from bot.games.ramee.stakes import made_of
from bot.text import _, bold, count_points, dotted, lines, paragraphs, pgettext
from engine.cards import Card
from engine.ramee import Meld, View, assist, is_joker

JOKER_MARK = "★"


def marked(card: Card, view: View) -> str:
    return face(card) + JOKER_MARK * is_joker(card, view.wild)


def jokers_line(view: View) -> str:
    if view.rules.twenty_one:
        return twentyone.jokers_line(view, JOKER_MARK)
    return _("Jokers {mark}: every {rank}, and JK").format(mark=JOKER_MARK, rank=bold(str(view.wild)))


def laid_out(split: assist.Layout, view: View, loss: assist.Loss | None = None) -> str:
    """The card just drawn is underlined, and so is its twin. During play, near-melds are in brackets."""

    def written(card: Card, as_joker: bool) -> str:
        text = face(card) + JOKER_MARK * as_joker
        return f"<u>{bold(text)}</u>" if card == view.drawn else text

    rows = []
    for meld in split.melds:
        text = " ".join(written(card, place in meld.jokers) for place, card in enumerate(meld.cards))
        rows.append(dotted(f"✓ {text}", meld_name(meld)))
    near, lone = assist.paired_strays(view, split) if view.to_move is not None else ((), split.strays)
    pairs = (f"({written(one, False)}\u00a0{written(other, False)})" for one, other in near)
    strays = " ".join([*pairs, *(written(card, is_joker(card, view.wild)) for card in lone)])
    return lines(*rows, dotted(f"✗ {strays}" if strays else "", counted(loss) if loss else ""))


def meld_name(meld: Meld) -> str:
    name = {
        "run": _("pure run") if meld.is_pure else pgettext("meld", "run"),
        "set": pgettext("meld", "set"),
        "tunnela": pgettext("meld", "tunnela"),
        "dublee": pgettext("meld", "dublee"),
        "jokers": pgettext("meld", "jokers"),
    }[meld.kind]
    return bold(name) if meld.is_pure else name


def counted(loss: assist.Loss) -> str:
    points = count_points(loss.points)
    most = _("{points}, the most that a hand can lose")
    text = {
        "strays": "{points}" if loss.points else "",
        "cap": most,
        "every card": _("{points}: with no pure run, every card counts"),
        "outside the pure run": _("{points}: all but the pure run counts"),
        "another layout": _("{points} when laid out to lose least"),
        **twentyone.countings(),
    }[loss.counting]
    return text.format(points=most.format(points=points) if loss.is_capped else points)


def still_needed(split: assist.Layout) -> str:
    return {
        "pure run": _("You still need a run with no joker."),
        "second run": _("You still need a second run."),
        **twentyone.still_needed(),
        None: "",
    }[split.lacking]


def why_wrong(view: View, seat: int) -> str:
    """What was wrong with this seat's declaration."""
    split = assist.layout(view, view.shown[seat])
    return {
        "pure run": _("There was no run without a joker."),
        "second run": _("There was no second run."),
        **dict.fromkeys(twentyone.still_needed(), _("There were fewer than three pure runs.")),
        None: _("Left outside the melds: {cards}").format(cards=faces(split.strays)),
    }[split.lacking]


def sits_out(view: View) -> str:
    """For a player who has dropped out, or declared wrongly."""
    assert view.seat is not None
    is_wrong = view.out[view.seat] == "wrong"
    why = lines(_("Your declaration was wrong."), why_wrong(view, view.seat)) if is_wrong else ""
    return paragraphs(why, _("You are out of this deal. The others play on."))


def how_out(view: View, seat: int) -> str:
    return pgettext("a player has", "dropped") if view.out[seat] == "dropped" else _("declared wrongly")


def score_parts(view: View, seat: int) -> str:
    """What a seat's score in a finished deal is made of, other than the cards that it was left with."""
    if view.rules.twenty_one:
        return lines(made_of(view, seat), twentyone.value_paid(view, seat))
    if view.rules.chips and seat == view.winner and not view.rules.tie_break:
        return made_of(view, seat)
    cost = assist.penalty(view, seat)
    return dotted(how_out(view, seat), count_points(cost) if cost else "") if view.out[seat] else ""
