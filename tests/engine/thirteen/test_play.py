from collections import Counter

import pytest

from engine import IllegalMove
from engine.cards import PACK, parse_cards
from engine.chance import shuffled
from engine.game import Opening
from engine.thirteen import PASS, objection
from tests.engine.thirteen.deals import PRESETS, after, dealt, mover_view, refused, thirteen

CLASSIC = thirteen.presets["classic"]
FOUR_HANDS = ("5S 9S", "3S 10S", "6S JS", "7S QS")


def test_the_presets_seat_their_own_numbers():
    seats = {name: list(thirteen.seat_counts(rules)) for name, rules in thirteen.presets.items()}
    others = {name: [2, 3, 4] for name in ("southern", "tienlen", "demla", "mienbac")}
    assert seats == {"classic": [2, 3, 4, 5, 6, 7, 8], "party": [4], **others}


@pytest.mark.parametrize(("seats", "packs"), [(2, 1), (4, 1), (5, 2), (8, 2)])
def test_each_seat_takes_13_cards_of_the_shuffle_and_five_need_two_packs(seats, packs):
    cards = shuffled(PACK * packs, b"seed", "deal")
    deal = thirteen.deal(CLASSIC, seats, b"seed")
    for seat in range(seats):
        assert Counter(thirteen.view(deal, seat).hand) == Counter(cards[13 * seat : 13 * seat + 13])


@pytest.mark.parametrize("opening", [Opening(first=4), Opening(first=-1), Opening(last_winner=4)])
def test_an_opening_must_name_seats_at_the_table(opening):
    with pytest.raises(ValueError, match="has no seat"):
        thirteen.deal(CLASSIC, 4, b"seed", opening)


def test_the_3_of_spades_opens_and_must_be_played():
    deal = dealt("3C 9S", "3S 3H 4S")
    assert thirteen.to_move(deal) == 1
    assert refused(deal, "play 3H") == "needs the opening card"
    assert thirteen.to_move(after(deal, "play 3S 3H")) == 0


def test_the_lowest_card_dealt_stands_in_for_the_3_of_spades():
    deal = dealt("4D 2S", "4C 9S")
    assert thirteen.to_move(deal) == 1
    assert refused(deal, "play 9S") == "needs the opening card"


@pytest.mark.parametrize(("first", "opener"), [(0, 1), (1, 1), (2, 3), (4, 1)])
def test_of_two_holders_the_nearer_to_the_dealers_left_opens(first, opener):
    assert thirteen.to_move(dealt("4S", "3S", "5S", "3S", "6S", first=first)) == opener


@pytest.mark.parametrize("preset", ["classic", "southern"])
def test_the_last_winner_opens_a_later_deal_with_any_play(preset):
    deal = dealt(*FOUR_HANDS, preset=preset, first=1, last_winner=2)
    assert thirteen.to_move(deal) == 2
    assert mover_view(deal).opening_card is None
    assert thirteen.to_move(after(deal, "play JS")) == 3


@pytest.mark.parametrize(("preset", "last_winner"), [("party", 2), ("classic", None)])
def test_the_lowest_card_opens_a_later_deal_in_party_or_if_the_winner_has_left(preset, last_winner):
    deal = dealt(*FOUR_HANDS, preset=preset, first=3, last_winner=last_winner)
    assert thirteen.to_move(deal) == 1
    assert refused(deal, "play 10S") == "needs the opening card"


def test_a_pass_shuts_a_player_out_until_the_round_ends():
    deal = dealt("3S 9S KS", "4S 10S AS", "5S 6C 7C")
    deal = after(deal, "play 3S", "pass", "play 5S", "play 9S")
    assert thirteen.to_move(deal) == 2
    assert thirteen.to_move(after(deal, "pass", "play KS")) is None


def test_the_last_player_in_a_round_leads_anything_and_everyone_is_back_in():
    deal = after(dealt("3S 9S", "4C 4D 5S KS", "6S 7S"), "play 3S", "play KS", "pass", "pass")
    view = mover_view(deal)
    assert (view.seat, view.to_beat, view.played_by, view.passed) == (1, (), None, frozenset())
    assert view.round_start == 4
    assert thirteen.to_move(after(deal, "play 4C 4D")) == 2


def test_a_leader_cannot_pass():
    deal = dealt("3S 9S", "4S 5S")
    assert refused(deal, "pass") == refused(after(deal, "play 3S", "pass"), "pass") == "leader cannot pass"


def test_a_bomb_may_be_led_and_beaten():
    deal = after(dealt("3S 3C 3D 3H 9S", "4S 4C 4D 4H 9C"), "play 3S 3C 3D 3H", "play 4S 4C 4D 4H")
    assert mover_view(deal).played_by == 1


@pytest.mark.parametrize("preset", PRESETS)
def test_a_player_who_has_passed_cannot_bomb(preset):
    deal = dealt("3S 9S", "4S 4C 4D 4H 5S", "2S 6S", "7S 8S", preset=preset)
    deal = after(deal, "play 3S", "pass", "play 2S")
    with pytest.raises(IllegalMove, match="not your turn"):
        thirteen.apply(deal, 1, thirteen.parse_move("play 4S 4C 4D 4H"))
    assert thirteen.to_move(after(deal, "pass", "pass")) == 2


def test_a_last_play_may_be_answered():
    deal = after(dealt("3S", "4S 5S", "6S 7S", scoring="places"), "play 3S", "pass", "play 6S")
    view = mover_view(deal)
    assert (view.out, view.seat, view.to_beat) == ((0,), 2, ())


def test_if_nobody_answers_a_last_play_the_next_seat_with_cards_leads():
    deal = dealt("3S KS", "4S", "5S 6S", "7S 8S", scoring="places")
    deal = after(deal, "play 3S", "play 4S", "pass", "play 7S", "play KS")
    assert thirteen.to_move(deal) == 3
    view = mover_view(after(deal, "pass"))
    assert (view.out, view.seat, view.to_beat) == ((1, 0), 2, ())


def test_playing_one_twin_keeps_the_other():
    assert thirteen.view(after(dealt("3S 3S", "4S"), "play 3S"), 0).hand == parse_cards("3S")


@pytest.mark.parametrize(
    ("cards", "reason"),
    [
        ("AS AH", "not your cards"),
        ("9S 9S", "not your cards"),
        ("JK", "not your cards"),
        ("3C 9S", "no shape"),
        ("9S", "wrong shape"),
        ("3C 3D", "too low"),
    ],
)
def test_a_refusal_gives_its_reason_and_a_view_foresees_it(cards, reason):
    deal = after(dealt("3S 3H 4S", "3C 3D 9S 9H"), "play 3S 3H")
    assert refused(deal, f"play {cards}") == objection(mover_view(deal), parse_cards(cards)) == reason


def test_a_bomb_lower_on_the_ladder_is_too_low():
    deal = after(dealt("3S 3C 3D 3H 4S", "5S 5C 6S 6C 7S 7C", preset="southern"), "play 3S 3C 3D 3H")
    assert refused(deal, "play 5S 5C 6S 6C 7S 7C") == "too low"


def test_nobody_moves_out_of_turn_or_after_the_end():
    deal = dealt("3S", "4S")
    assert objection(thirteen.view(deal, 1), parse_cards("4S")) == "not your turn"
    assert objection(thirteen.view(deal, None), ()) == "not your turn"
    with pytest.raises(IllegalMove, match="deal is over"):
        thirteen.apply(after(deal, "play 3S"), 1, PASS)


def test_only_the_opener_is_told_the_opening_card_and_only_until_it_is_played():
    deal = dealt("4S 9S", "5S 6S")
    assert [str(thirteen.view(deal, seat).opening_card) for seat in (0, 1, None)] == ["4S", "None", "None"]
    assert mover_view(after(deal, "play 4S", "pass")).opening_card is None


def test_hands_are_shown_only_once_the_deal_is_over():
    deal = after(dealt("3S 4S", "9S 5S"), "play 3S", "pass")
    assert (thirteen.view(deal, None).shown, thirteen.view(deal, None).counts) == ((), (1, 2))
    assert thirteen.view(after(deal, "play 4S"), None).shown == ((), parse_cards("5S 9S"))


@pytest.mark.parametrize("seat", [-1, 2])
def test_there_is_no_view_from_a_seat_that_is_not_there(seat):
    with pytest.raises(ValueError, match="has no seat"):
        thirteen.view(dealt("3S", "4S"), seat)
