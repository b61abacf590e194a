from random import Random

import pytest

from bot.chat.chat import Chat
from bot.chat.screens.hand import hand_screen, pop_up
from bot.chat.screens.table import table_screen
from bot.games.house.cards import faces, named
from bot.structs import copy_of
from engine.house import ROLL, Move, ranked_sets
from tests.engine.house.contract import with_hidden_cards_swapped
from tests.room import labels, open_room, put_cards
from tests.sampling import only_in_full, sample_size
from tests.transcripts.whole_match import play_watched


def movers_view(room):
    table = room.stored()
    return table.view(table.mover)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("people", "store"), [(4, "sqlite"), *only_in_full((4, "moto"), (5, "sqlite"), (6, "sqlite"))]
)
def test_a_game_from_lobby_to_result(people, store, caplog):
    with open_room(people, on=store) as room:
        result = play_watched(room, caplog, "/house")
        table = room.stored()
        assert f"{table.seats[table.view(None).loser].name} is left in the house" in result.text


@pytest.mark.slow
def test_every_face_and_both_ways_of_leaving_are_met_and_told():
    rolled, ways, told = set(), set(), ""
    for seed in range(3, 9):
        with open_room(seed=seed) as room:
            room.start("/house", choices=["Escape at 13", "Escape at 20"])
            random = Random(seed)
            while room.stored().mover:
                room.wait(4)
                told += room.table.text
                rolls = ROLL in movers_view(room).moves and random.random() < 0.5
                room.mover.play(ROLL if rolls else None)
            view = room.stored().view(None)
            rolled |= {event.face for event in view.history if event.verb == "roll"}
            ways |= {how for _, how in view.left}
        if len(rolled) == 4 and len(ways) == 2:
            break
    assert rolled == {"pass", "devil", "trade", "draw two"}
    assert ways == {"empty", "points"}
    for words in ("slips", "swaps hands with", "creeps over", "draw two", "escapes the house", "Deck:"):
        assert words in told


def test_a_draw_tells_both_players_which_card_and_nobody_else(room):
    room.start("/house")
    an, binh, chi, dev = room.players
    hands = binh.hand, chi.hand
    an.tap("❓3")
    room.wait(4)
    card = named(movers_view(room).history[0].cards[0])
    assert f"You drew {card} from Dev." in an.hand.text
    assert f"An drew {card} from you." in dev.hand.text
    assert (binh.hand, chi.hand) == hands
    assert card.split()[0] not in room.table.text


def test_the_best_sets_are_offered_and_card_taps_reach_the_rest(room):
    room.start("/house")
    an = room.mover
    an.tap("❓1")
    sets = ranked_sets(movers_view(room))
    offered = [label for label in labels(an.hand) if label.startswith("Lay") and "all" not in label]
    assert faces(sets[0]) in offered[0]
    assert len(offered) < len(sets)
    an.play(Move("lay", cards=sets[-1]))
    assert room.stored().view(None).history[-1].cards == sets[-1]


@pytest.mark.slow
def test_no_screen_changes_when_cards_hidden_from_its_reader_are_swapped(room):
    room.start("/house")
    random, swaps = Random(1), 0
    while (table := room.stored()).mover and swaps < sample_size(200, full=100_000):
        chat = room.chat_state()
        for number, seat in [(None, None), *enumerate(table.seats)]:
            state = with_hidden_cards_swapped(table.deal.state, number, random)
            swaps += state != table.deal.state
            other = Chat(copy_of(room.item()))
            put_cards(other.table, state)
            assert table_screen(other, "bot", "") == table_screen(chat, "bot", "")
            if seat:
                assert hand_screen(other, other.table.seats[number]) == hand_screen(chat, seat)
                assert pop_up(other, seat) == pop_up(chat, seat)
        rolls = ROLL in movers_view(room).moves and random.random() < 0.6
        room.mover.play(ROLL if rolls else None)
    assert swaps > 100


@pytest.mark.slow
def test_an_onlooker_sees_the_same_turn_whatever_was_dealt_or_drawn():
    def watched(seed, place):
        with open_room(5, seed=seed) as room:
            room.start("/house", seated=4)
            room.mover.tap(f"❓{place}")
            room.wait(30)
            return [(message.html, message.buttons) for message in room.players[4].sees]

    first = watched(0, 1)
    assert all(watched(seed, place) == first for seed, place in [(0, 9), (1, 1), (2, 15), (3, 4)])


@pytest.mark.slow
def test_a_swap_is_still_told_after_other_turns_have_passed():
    with open_room(6, seed=1) as room:
        room.start("/house")
        swaps = 0
        while (table := room.stored()).mover and swaps < sample_size(4, full=1000):
            view = table.view(table.mover)
            own_turn = max(
                (event.turn for event in view.history if event.verb == "draw" and event.seat == view.seat),
                default=0,
            )
            if any(
                event.verb == "trade" and event.other == view.seat and event.turn > own_turn
                for event in view.history
            ):
                assert "swapped hands with you" in room.mover.hand.text
                swaps += 1
            room.mover.play(ROLL if ROLL in view.moves and view.turn < 40 else None)
        assert swaps > 3


def test_one_tap_lays_all_the_sets_that_the_hand_lists_and_counts_once(room):
    room.start("/house")
    an = room.mover
    an.tap("❓1")
    hand = an.hand
    _, _, count, _, points = hand.button("Lay all")["text"].split()
    an.tap("Lay all", hand)
    assert "earlier turn" in an.tap("Lay all", hand).text
    view = room.stored().view(None)
    laid = [event.cards for event in view.history if event.verb == "lay"]
    assert (len(laid), view.points[0], view.to_move) == (int(count), int(points), 1)
    assert all(faces(cards) in hand.text.replace("\u00a0", " ") for cards in laid)


def test_one_tap_makes_both_draws_of_a_roll(room):
    room.start("/house")
    while (view := movers_view(room)).draws_left < 2:
        room.mover.play(ROLL if ROLL in view.moves else None)
    assert room.mover.tap("Draw both from the top").text.count("You drew") == 2
    after = movers_view(room)
    assert (len(after.hand), after.question) == (len(view.hand) + 2, "lay")
