"""Words a hand of House Thirteen: what it holds and lacks, and what its owner may do."""

from collections.abc import Sequence

from bot.games.house.cards import face, faces, set_faces
from bot.games.words import Names
from bot.text import _, bold, count_cards, dotted, lines, ngettext, signed
from engine.house import DEVIL, DONE, ROLL, TAKE, Card, Move, View, assist
from engine.house.plans import LAST_CARD

MOST_HINTS = 4


def holding(view: View) -> str:
    assert view.seat is not None
    score = _("{points} of {target} points").format(points=view.points[view.seat], target=view.rules.target)
    counts = dotted(count_cards(len(view.hand)), score)
    return lines(set_faces(assist.groups(view)), one_short(view), counts, devil_notes(view))


def one_short(view: View) -> str:
    """A line for each set that lacks one card."""
    hints = [
        _("{held} needs {card} for {points}").format(
            held=faces(held), card=face(missing), points=signed(points)
        )
        for held, missing, points in assist.lacking(view)
    ]
    if len(hints) <= MOST_HINTS + 1:
        return lines(*hints)
    return lines(
        *hints[:MOST_HINTS], _("{n} more sets are one card short.").format(n=len(hints) - MOST_HINTS)
    )


def devil_notes(view: View) -> str:
    return lines(
        _("😈 You hold the Devil. Whoever is left with it loses.") * (DEVIL in view.hand),
        _("You have the points, and escape as soon as you are rid of it.") * assist.is_kept_in(view),
    )


def question(view: View, names: Names, picked: Sequence[Card], *, advises: bool = True) -> str:
    """What the mover is asked, in bold, after anything that bears on it."""
    match view.question:
        case "draw" if view.previous is not None:
            return bold(_("Pick one of {name}'s face-down cards.").format(name=names[view.previous]))
        case "give" if view.next is not None:
            return bold(_("Give {name} a card. Tap any card to offer it.").format(name=names[view.next]))
        case "curse":
            return bold(_("Who gets the Devil?"))
        case "trade":
            return bold(_("Swap hands with whom?"))
    is_dead_end = bool(picked) and not assist.offered_lays(view, picked)
    return lines(
        _("You may lay only sets that hold a card from this roll.") * bool(view.face),
        _advice(view) if advises and not picked else "",
        _("No set that you may lay holds {cards}.").format(cards=faces(picked)) * is_dead_end,
        bold(_choices(view)),
    )


def lay_all_label(view: View) -> str:
    """Empty unless several sets are best laid together."""
    if not (in_a_row := assist.every_set(view)):
        return ""
    label = ngettext("Lay all {n} set {points}", "Lay all {n} sets {points}", len(in_a_row))
    return label.format(n=len(in_a_row), points=signed(assist.points_for(view, *in_a_row)))


def move_label(move: Move, view: View, names: Names) -> str:
    if move.verb == "give":
        return _("Give {card}").format(card=faces(move.cards))
    if move.cards:
        label = _("Lay {cards} {points}") if move.verb == "lay" else _("Lay {cards} {points}, and more")
        return label.format(cards=faces(move.cards), points=signed(assist.points_for(view, move)))
    if move.number is None:
        return {ROLL: _("🎲 Roll"), TAKE: _("Take from deck"), DONE: _("Finish my turn")}[move]
    if move.verb == "draw":
        return f"❓{move.number + 1}"
    if move.verb == "curse":
        return _("😈 to {name}").format(name=names[move.number])
    return f"{names[move.number]}: {count_cards(view.counts[move.number])}"


def _advice(view: View) -> str:
    if not (plan := assist.advised_plan(view)):
        return ""
    if plan.gets_out:
        text = _("This gets you out: {sets}")
    elif plan.cards_kept == LAST_CARD:
        text = _("This leaves one card, which the next player must draw: {sets}")
    else:
        text = _("Best laid together: {sets}") * (len(plan.sets) > 1)
    return text.format(sets=set_faces(plan.sets))


def _choices(view: View) -> str:
    has_set = any(move.cards for move in view.moves)
    if DONE in view.moves:
        return _("Lay a set, or finish your turn.") if has_set else _("No set to lay.")
    if TAKE not in view.moves:
        return _("Lay a set, or roll the die.") if has_set else _("No set to lay, so roll the die.")
    if has_set:
        return _("Lay a set, roll the die, or take from the deck.")
    return _("No set to lay, so roll the die or take from the deck.")
