"""Checks what the coach of Thirteen says, by searching the cards. Of the engine it uses only the rules."""

from functools import cache
from itertools import combinations, product
from random import Random

from engine.cards import PACK, SUITS, Rank, without
from engine.thirteen import beats, classify, strength
from tests.engine.thirteen.deals import thirteen

TWO_PRICES = {"2S": 1, "2C": 1, "2D": 2, "2H": 2}


@cache
def every_play(cards, rules):
    """Each shape, from the highest cards of each choice of suits. That is enough to beat any play."""
    plays, in_order = set(), sorted(cards, key=strength)
    for suits in (suits for count in (1, 2, 3, 4) for suits in combinations(SUITS, count)):
        by_rank = {}
        for card in in_order:
            if card.suit in suits:
                by_rank.setdefault(card.rank, []).append(card)
        groups = list(by_rank.values())
        for (low, high), each in product(combinations(range(len(groups) + 1), 2), (1, 2, 3, 4)):
            if all(len(group) >= each for group in groups[low:high]):
                plays.add(tuple(card for group in groups[low:high] for card in group[-each:]))
    return [play for play in plays if classify(play, rules)]


@cache
def fewest(cards, rules):
    """How few plays would shed these cards, trying every handful that holds the first."""
    if not cards:
        return 0
    handfuls = ((cards[0], *some) for size in range(len(cards)) for some in combinations(cards[1:], size))
    return 1 + min(fewest(without(cards, play), rules) for play in handfuls if classify(play, rules))


def is_true(reason, view, move, made=None):
    """With `made`, the reason must also be one that could not be given for that move."""
    rules, hand, cards = view.rules, view.hand, reason.cards
    played = [card for _, earlier in view.history for card in earlier.cards]
    unseen = without(PACK * (1 if len(view.counts) <= 4 else 2), [*hand, *played])
    seats = [(view.seat + step) % len(view.counts) for step in range(1, len(view.counts))]
    rivals = [seat for seat in seats if view.counts[seat] and seat not in view.frozen]
    plays = [each.cards for each in view.moves if each.cards]
    spent = made.cards if made else None

    def left_after(play):
        return fewest(without(hand, play), rules)

    def beaters(play):
        return [other for other in every_play(unseen, rules) if beats(other, play, rules)]

    def could_answer(play):
        def may(seat, answer):
            is_long_run = len(answer) >= 8 and classify(answer, rules).is_bomb
            is_asked = seat not in view.passed or (rules.chop_after_pass and is_long_run)
            return is_asked and len(answer) <= view.counts[seat]

        return [answer for answer in beaters(play) if any(may(seat, answer) for seat in rivals)]

    match "play" if move.cards else "pass", reason.code:
        case "pass", "nothing beats it":
            # The cards named would beat it, but would leave only 2s.
            answers = [play for play in every_play(hand, rules) if beats(play, view.to_beat, rules)]
            answers = [play for play in answers if view.seat not in view.passed or len(play) >= 8]
            return not plays and answers == [cards] * bool(cards)
        case "pass", "keeps combinations":
            return plays and all(left_after(play) >= left_after(()) for play in plays)
        case "pass", "no nearer":
            return cards == spent and left_after(spent) >= left_after(())
        case "pass", "risks a chop":
            is_ours = cards == spent if made else cards in plays
            return is_ours and any(classify(answer, rules).is_bomb for answer in could_answer(cards))
        case "pass", "saves cards" if not made:
            return cards in plays
        case _, "saves cards" if made:
            are_high = all(card.rank in (Rank.KING, Rank.ACE, Rank.TWO, hand[-1].rank) for card in cards)
            return cards and are_high and set(cards) <= set(spent) - set(move.cards)
        case "play", "goes out":
            return move.cards == hand != spent
        case "play", "chops":
            chop = thirteen.apply(thirteen.imagine(view, Random(0)), view.seat, move).chops[-1]
            return not spent and (chop.at, chop.debt) == (len(view.history), reason.points)
        case "play", "sheds leftovers":
            is_shed = rules.has_prices and set(cards) <= set(move.cards) - set(spent or ())
            return is_shed and 0 < reason.points == sum(TWO_PRICES[str(card)] for card in cards)
        case "play", "avoids freezing":
            return rules.has_prices and not spent and len(hand) == 13
        case "play", "unbeatable":
            return not beaters(move.cards) and (not spent or could_answer(spent))
        case "play", "too long to beat":
            is_long = all(
                len(answer) > view.counts[seat] for answer in beaters(move.cards) for seat in rivals
            )
            return is_long and could_answer(spent)
        case "play", "harder to beat":
            return cards == spent and len(could_answer(move.cards)) < len(could_answer(spent))
        case "play", "blocks the next":
            last = [card for card in unseen if not rules.northern or card.rank is not Rank.TWO]
            now, before = (sum(beats([card], play, rules) for card in last) for play in (move.cards, spent))
            return view.counts[next(seat for seat in rivals if seat not in view.passed)] == 1 and now < before
        case "play", "plays from out":
            return not spent and reason.count == left_after(move.cards) < left_after(())
        case "play", "higher cards out" | "higher cards follow" if not made:
            higher = [card for card in unseen if strength(card) > max(map(strength, move.cards))]
            if rules.northern:
                suits = {card.suit for card in move.cards}
                higher = [card for card in higher if card.suit in suits or card.rank is Rank.TWO]
            return cards == move.cards[-1:] and reason.count == len(higher)
        case "play", "fewer plays":
            return reason.count == left_after(move.cards) < left_after(spent)
        case "play", "rival is close":
            return not spent and reason.count == min(view.counts[seat] for seat in rivals) <= 3
        case "play", "sheds the lowest":
            lowest = min(hand, key=strength)
            return cards == (lowest,) and lowest in move.cards and lowest not in (spent or ())
        case "play", "lowest answer" if not made:
            tops = [strength(play[-1]) for play in plays]
            return cards == view.to_beat and strength(move.cards[-1]) == min(tops)
    return False
