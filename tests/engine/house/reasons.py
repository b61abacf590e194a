"""Checks what the coach of House Thirteen says against the whole game, by making the moves that it names."""

from collections import Counter
from dataclasses import replace
from itertools import combinations

from engine.house import DEVIL, PACK, ROLL, TAKE, set_kind, set_points
from tests.engine.house.deals import house


def sets_among(cards):
    return [some for size in (3, 5) for some in set(combinations(cards, size)) if set_kind(some)]


def endings(game, move, within):
    """Where the mover can stand after this lay and any more that use only these cards, with those unused."""
    seat, found, waiting = game.to_move, set(), [(game, move, Counter(within))]
    while waiting:
        game, move, unused = waiting.pop()
        game, unused = house.apply(game, seat, move), unused - Counter(move.cards)
        ending = seat in dict(game.left), len(game.hands[seat]), game.points[seat], tuple(unused.elements())
        if ending not in found and game.to_move == seat:
            more = (each for each in house.moves(game) if each.verb == "lay more")
            waiting += [(game, each, unused) for each in more if Counter(each.cards) <= unused]
        found.add(ending)
    return found


def is_true(reason, game, move, made=None):
    """With `made`, the reason must also be one that could not be given for that move."""
    seat, is_hint = game.to_move, not made
    hand, end = game.hands[seat], house.apply(game, seat, move)
    lays = [each.cards for each in house.moves(game) if each.verb == "lay"]
    rivals = [held for other, held in enumerate(game.hands) if other != seat and held]
    instead = made and house.apply(game, seat, made)
    match move.verb, reason.code:
        case "give", "gives the Devil":
            return DEVIL in hand and DEVIL not in end.hands[seat]
        case "give", "smaller hand" if is_hint:
            return len(end.hands[seat]) < len(hand)
        case "give", "spare card" if is_hint:
            laid = [card for event in game.history if event.verb == "lay" for card in event.cards]
            hands = [hand, *((*hand, card) for card in Counter(PACK) - Counter([*laid, *hand]))]
            return not any(move.cards[0] in cards for each in hands for cards in sets_among(each))
        case "lay" | "lay more", "gets out" if is_hint:
            return seat in dict(end.left)
        case "lay" | "lay more", "scores" if is_hint:
            return (reason.count, reason.points) == (len(end.hands[seat]), end.points[seat])
        case "lay" | "lay more", "lays and gets out":
            gets_out = any(is_out and not unused for is_out, *_, unused in endings(game, move, reason.cards))
            return gets_out and not (made.cards and seat in dict(instead.left))
        case "lay" | "lay more", "lays":
            kept, points = len(hand) - len(made.cards), instead.points[seat]
            is_ahead = made.verb != "lay more" and (reason.count < kept or reason.points > points)
            return is_ahead and (False, reason.count, reason.points, ()) in endings(game, move, reason.cards)
        case "trade" | "curse", "their hand" if is_hint:
            return (reason.count, reason.points) == (len(game.hands[move.number]), game.points[move.number])
        case "trade", "shorter hand":
            return reason.count == len(game.hands[move.number]) < len(game.hands[made.number])
        case "trade", "known set":
            return set_kind(reason.cards) and Counter(reason.cards) <= Counter(game.hands[move.number])
        case "trade", "frees a rival":
            is_kept_in = DEVIL in game.hands[made.number] and game.points[made.number] == reason.points
            return is_kept_in and made.number in dict(instead.left)
        case "take", "safe deck":
            return DEVIL not in game.deck and (is_hint or (made == ROLL and DEVIL not in hand))
        case "roll", "may lose the Devil":
            return DEVIL in hand
        case "roll", "only the Devil":
            return DEVIL in hand and reason.points == game.points[seat] >= game.rules.target
        case "roll", "may trade for fewer":
            kept = min(cards for _, cards, *_ in endings(game, made, hand)) if made != TAKE else len(hand)
            return reason.count == min(map(len, rivals)) < kept
        case "roll", "may trade down" if is_hint:
            return min(map(len, rivals)) < len(hand)
        case "roll", "may trade for a set" if is_hint:
            return any(map(sets_among, rivals))
        case "roll", "may pass" if is_hint:
            return all(
                len(house.apply(passing, seat, gift).hands[seat]) < len(hand)
                for passing in [replace(game, question="give", face="pass")]
                for gift in house.moves(passing)
            )
        case "done", "keeps the cards" if is_hint:
            return reason.cards in lays
        case "roll" | "done", "no set" if is_hint:
            return not lays
        case "roll" | "done", "sets cost" if is_hint:
            return lays and all(set_points(cards, game.rules) < 0 for cards in lays)
    return False
