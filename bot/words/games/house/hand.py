"""Words a hand of House Thirteen: what it holds and lacks, and what its owner may do."""

from bot.words.games.contract import Names
from bot.words.games.house.cards import face, faces, set_faces
from bot.words.text import _, count_cards, dotted, lines, signed
from engine.house import DEVIL, DONE, ROLL, TAKE, Move, View, assist
from engine.house.plans import LAST_CARD

MOST_HINTS = 4


def holding(view: View) -> str:
    assert view.seat is not None
    score = _("{points} of {target} points").format(points=view.points[view.seat], target=view.rules.target)
    hints = [
        _("{held} needs {card} for {points}").format(
            held=faces(held), card=face(missing), points=signed(points)
        )
        for held, missing, points in assist.lacking(view)
    ]
    return lines(
        set_faces(assist.groups(view)),
        *hints[:MOST_HINTS],
        _("{n} more sets are one card short.").format(n=len(hints) - MOST_HINTS)
        if hints[MOST_HINTS + 1 :]
        else lines(*hints[MOST_HINTS:]),
        dotted(count_cards(len(view.hand)), score),
        _("😈 You hold the Devil. Whoever is left with it loses.") * (DEVIL in view.hand),
        _("You have the points, and escape as soon as you are rid of it.") * assist.is_kept_in(view),
    )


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


def advice(view: View) -> str:
    if not (plan := assist.advised_plan(view)):
        return ""
    if plan.gets_out:
        text = _("This gets you out: {sets}")
    elif plan.cards_kept == LAST_CARD:
        text = _("This leaves one card, which the next player must draw: {sets}")
    else:
        text = _("Best laid together: {sets}") * (len(plan.sets) > 1)
    return text.format(sets=set_faces(plan.sets))


def choices(view: View) -> str:
    has_set = any(move.cards for move in view.moves)
    if DONE in view.moves:
        return _("Lay a set, or finish your turn.") if has_set else _("No set to lay.")
    if TAKE not in view.moves:
        return _("Lay a set, or roll the die.") if has_set else _("No set to lay, so roll the die.")
    if has_set:
        return _("Lay a set, roll the die, or take from the deck.")
    return _("No set to lay, so roll the die or take from the deck.")
