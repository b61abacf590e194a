"""The rival against which Ramee's computer players are measured."""

from engine.ramee import DRAW_OPEN, DRAW_STOCK, Move, arrange, discards, suggested, winning_discards


def greedy(view, random):
    """Takes the open card if that lowers the points, discards to the fewest, and declares when it can.

    Of discards that leave the same points, it makes the one that `suggested` puts first.
    """
    hand, wild, rules = view.hand, view.wild, view.rules
    if view.has_drawn:
        if winning := winning_discards(hand, wild, rules):
            return Move("declare", winning[0])
        points = discards(hand, wild, rules)
        cheapest = [card for card in points if points[card] == min(points.values())]
        return Move("discard", min(cheapest, key=suggested(view).index) if cheapest[1:] else cheapest[0])
    if DRAW_OPEN not in view.moves:
        return DRAW_STOCK
    with_it = (*hand, view.open_card)
    is_lower = min(discards(with_it, wild, rules).values()) < arrange(hand, wild, rules).points
    return DRAW_OPEN if is_lower or winning_discards(with_it, wild, rules) else DRAW_STOCK
