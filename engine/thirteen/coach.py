"""Thirteen's coach: the reasons behind hints and reviews, the warnings, and the lesson."""

from collections.abc import Sequence
from random import Random

from engine.cards import Card, parse_cards
from engine.game import Coach, Lesson, Reason, Step, clockwise
from engine.thirteen.assist import barred_answer, fewest_plays, plays_after, ranked
from engine.thirteen.prices import leftovers, next_chop
from engine.thirteen.rules import PRESETS
from engine.thirteen.shapes import TWO, classify, height, strength
from engine.thirteen.state import PASS, Move, State, View, price, start
from engine.thirteen.unseen import is_unbeatable, last_cards_that_beat, risks_a_chop, threats, unseen_cards

CLOSE_TO_OUT = 3
"""Cards in a rival's hand."""
HALFWAY_OUT = 7
KING = TWO - 2
"""The height from which a card is worth saving."""

_LESSON_HANDS = (
    "3S 4D 5H 6S 7C 9H JS JH QS QC QD QH AH",
    "3C 4S 5C 5D 6C 7D 8C 9S 10D JD KS AC 2S",
    "3D 3H 4C 4H 6D 8S 8H 9D 10S 10C KC KD AD",
)
_LESSON_STEPS = (
    *(Step("play 3S", "the aim"), Step("play 6C"), Step("play 9D")),
    *(Step("play 9H", "beating"), Step("pass"), Step("pass")),
    *(Step("play 4D 5H 6S 7C", "leading"), Step("play 7D 8C 9S 10D"), Step("pass")),
    *(Step("pass", "passing"), Step("play 5C 5D"), Step("play 8S 8H")),
    *(Step("play JS JH", "pairs"), Step("pass"), Step("pass")),
    *(Step("play AH", "ranks"), Step("play 2S"), Step("pass")),
    Step("play QS QC QD QH", "bombs"),
)


class ThirteenCoach(Coach[State, Move, View]):
    """Teaches Thirteen, with a lesson of seven turns against two computers."""

    def why(self, view: View, move: Move) -> Reason[Card]:
        if not move.cards:
            plays = ranked(view)
            if not plays:
                return Reason("nothing beats it", cards=barred_answer(view))
            if min(plays_after(view, play) for play in plays) >= plays_after(view, move):
                return Reason("keeps combinations")
            if view.rules.has_prices and risks_a_chop(view, plays[0]):
                return Reason("risks a chop", cards=plays[0].cards)
            return Reason("saves cards", cards=plays[0].cards)
        return _why_play(view, move) or _what_it_sheds(view, move)

    def why_better(self, view: View, made: Move, better: Move) -> Reason[Card] | None:
        if not made.cards or len(better.cards) == len(view.hand):
            return _why_play(view, better)
        left, was_left = plays_after(view, better), plays_after(view, made)
        if not better.cards:
            if view.rules.has_prices and risks_a_chop(view, made):
                return Reason("risks a chop", made.cards)
            return Reason("no nearer", made.cards) if was_left >= left else _saved(view, made, better)
        was_open, is_open = threats(view, made), threats(view, better)
        for warning in self.warnings(view):
            is_harder = last_cards_that_beat(view, better) < last_cards_that_beat(view, made)
            if warning.code == "next has one card" and is_harder:
                return Reason("blocks the next")
            shed = tuple(card for card in warning.cards if card in better.cards and card not in made.cards)
            if shed and view.rules.has_prices:
                return Reason("sheds leftovers", shed, points=leftovers(shed, view.rules))
        if left < was_left:
            return Reason("fewer plays", count=left)
        if was_open and not is_open:
            if is_unbeatable(view, better):
                return Reason("unbeatable")
            if not view.to_beat:
                return Reason("too long to beat")
        if is_open < was_open:
            return Reason("harder to beat", made.cards)
        if view.hand[0] in better.cards and height(made.cards[0]) > height(view.hand[0]):
            return _saved(view, made, better) or Reason("sheds the lowest", view.hand[:1])
        return _saved(view, made, better)

    def warnings(self, view: View, picked: Sequence[Card] = ()) -> list[Reason[Card]]:
        """Only what this move can still do something about."""
        assert view.seat is not None, "an onlooker has no move"
        rivals = [seat for seat in clockwise(view.seat, len(view.counts))[1:] if seat in view.in_play]
        found: list[Reason[Card]] = []
        follower = next((seat for seat in rivals if seat not in view.passed), None)
        is_on_one = follower is not None and view.counts[follower] == 1 < len(view.hand)
        if (
            follower is not None
            and is_on_one
            and any(last_cards_that_beat(view, move) for move in view.moves)
        ):
            found.append(Reason("next has one card", seat=follower))
        if twos := _rotting(view, rivals) or _twos_in_the_way(view):
            found.append(twos)
        return found

    def margin(self, view: View, made: Move, better: Move, random: Random) -> float:
        # Only a review pays for importing the search.
        from engine.thirteen.players.margin import margin

        return margin(view, made, better, random)

    def lesson(self) -> Lesson[State]:
        return Lesson(
            "classic", start(PRESETS["classic"], list(map(parse_cards, _LESSON_HANDS))), _LESSON_STEPS
        )


def _why_play(view: View, move: Move) -> Reason[Card] | None:
    """What a play does that a pass would not."""
    if len(move.cards) == len(view.hand):
        return Reason("goes out")
    shortest = min(view.counts[seat] for seat in view.in_play if seat != view.seat)
    if view.rules.has_prices and (reason := _points_at_stake(view, move, shortest)):
        return reason
    if is_unbeatable(view, move):
        return Reason("unbeatable")
    if (left := plays_after(view, move)) < plays_after(view, PASS):
        return Reason("plays from out", count=left)
    return Reason("rival is close", count=shortest) if view.to_beat and shortest <= CLOSE_TO_OUT else None


def _what_it_sheds(view: View, move: Move) -> Reason[Card]:
    """The most that can be said for a play that breaks up a combination."""
    if view.hand[0] in move.cards:
        return Reason("sheds the lowest", view.hand[:1])
    if view.to_beat and move == min((each for each in view.moves if each.cards), key=price):
        return Reason("lowest answer", view.to_beat)
    top, shape = move.cards[-1], classify(move.cards, view.rules)
    assert shape, "a mover plays a shape"
    higher = [
        card for card in unseen_cards(view) if strength(card) > strength(top) and shape.is_followed_by(card)
    ]
    return Reason("higher cards follow" if shape.suits else "higher cards out", (top,), len(higher))


def _saved(view: View, made: Move, better: Move) -> Reason[Card] | None:
    """The high cards that the move spent, where the better one spends none as high."""
    least = min(KING, height(view.hand[-1]))
    spent = max(map(height, better.cards), default=-1)
    saved = tuple(card for card in made.cards if height(card) >= least and height(card) > spent)
    return Reason("saves cards", saved) if saved else None


def _points_at_stake(view: View, move: Move, shortest: int) -> Reason[Card] | None:
    """What a play gains or saves under the southern scoring."""
    seat, victim, shape = view.seat, view.played_by, classify(move.cards, view.rules)
    assert seat is not None and shape, "a mover plays a shape"
    if shape.is_bomb and victim is not None:
        is_free = not view.counts[victim]
        chop = next_chop(
            view.standing_chop, len(view.history), seat, victim, view.to_beat, is_free, view.rules
        )
        if chop.debt:
            return Reason("chops", points=chop.debt)
    if shortest <= CLOSE_TO_OUT and height(shape.top) == TWO and (saved := leftovers(move.cards, view.rules)):
        return Reason("sheds leftovers", cards=move.cards, points=saved)
    if shortest <= HALFWAY_OUT and not view.played(seat):
        return Reason("avoids freezing")
    return None


def _rotting(view: View, rivals: list[int]) -> Reason[Card] | None:
    """A 2 rots when it is still in the hand at the end, and its holder pays for it."""
    assert view.seat is not None
    twos = tuple(card for card in view.hand if height(card) == TWO)
    if not view.rules.has_prices or not any(card in twos for move in view.moves for card in move.cards):
        return None
    # Where places are paid, only the last player and the frozen pay for leftovers.
    ends_with_one = view.rules.scoring == "cards" or not view.played(view.seat)
    closest = (min if ends_with_one else max)(rivals, key=view.counts.__getitem__)
    price = leftovers(twos, view.rules)
    return Reason("twos rot", twos, points=price) if price and view.counts[closest] <= CLOSE_TO_OUT else None


def _twos_in_the_way(view: View) -> Reason[Card] | None:
    """2s that can be played now, and must be before the hand's last play or two."""
    others = [card for card in view.hand if height(card) != TWO]
    twos = view.hand[len(others) :]
    can_play = any(card in twos for move in view.moves for card in move.cards)
    is_near = view.rules.northern and can_play and fewest_plays(others, view.rules) <= 2
    return Reason("twos first", twos) if is_near else None


COACH = ThirteenCoach()
