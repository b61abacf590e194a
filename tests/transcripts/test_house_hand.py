"""What a hand of House Thirteen claims, offers and tells."""

from dataclasses import replace
from random import Random

import pytest

from bot.chat.buttons import Verb
from bot.chat.screens.hand import hand_screen
from bot.games.house.cards import faces, named
from bot.games.keyboard import MOST_MOVE_ROWS
from bot.text import LANGUAGES, plain, speaking
from engine.computer import choose
from engine.house import DONE, PACK, ROLL, Move, in_order, parse_cards
from engine.house.cards import without
from engine.house.state import Event
from infra.sandbox.markup import units
from tests.engine.house.deals import seed_that_rolls
from tests.room import open_room, presses, put_cards
from tests.sampling import only_in_full, sample_size

LONG_NAMES = [f"{letter}guyễn Thị Hằng" for letter in "NMLKHG"]
LONGEST_NAMES = [f"{chr(0x10400 + n)}\U000e0100\U000e0101\U000e0102" * 12 for n in range(6)]


def rig(room, *hands, laid="", deck="", rolls=None, question="act", **position):
    """Give the first seats these hands, and the others the rest. An is to move, by default having drawn."""
    state, hands = room.stored().deal.state, [in_order(parse_cards(hand)) for hand in hands]
    laid, deck = parse_cards(laid), parse_cards(deck)
    rest, others = without(PACK, sum(hands, laid + deck)), len(state.hands) - len(hands)
    state = replace(
        state,
        hands=(*hands, *(rest[first::others] for first in range(others))),
        deck=deck,
        question=question,
        draws_left=int(question == "draw"),
        history=(Event(3, "lay", cards=laid, points=1, turn=1),) * bool(laid),
        turn=2,
        seed=seed_that_rolls(rolls, 2) if rolls else state.seed,
        **position,
    )
    room.rewrite(lambda stored: put_cards(stored.table, state))
    for player in room.players:
        player.tap("My hand", player.table)
    return room.players[0]


@pytest.fixture
def house(room):
    return room.start("/house")


@pytest.fixture
def minus_one(room):
    return room.start("/house", choices=["Three different fragments"])


def text(message):
    return message.text.replace("\u00a0", " ")


def green(player):
    return [button["text"] for button, _ in presses(player.hand) if button.get("style") == "success"]


def offers(player):
    return [
        button["text"] for button, press in presses(player.hand) if press.verb in (Verb.MOVE, Verb.SHORTCUT)
    ]


def card(name):
    return named(*parse_cards(name))


def test_lay_all_finds_the_three_sets_that_empty_the_hand(house):
    an = rig(house, "F2 F3 F4 F7 F8 F10 F12 F13 F13")
    assert green(an) == ["Lay all 3 sets +3"]
    assert "This gets you out" in an.hand.text
    an.tap("Lay all 3 sets +3")
    assert house.stored().view(None).left == ((0, "empty"),)


def test_lay_all_prefers_the_target_to_a_shorter_hand(house):
    an = rig(house, "G1 G2 F1 F1 F1 F2 F2 F3 F3", points=(9, 0, 0, 0))
    assert green(an) == ["Lay 🔑 🔑 🔑 +4"]


def test_lay_all_uses_both_cards_of_a_draw_two(house):
    an = rig(house, "G1 G2 F1 F1 F2 F3 F4 F5", question="lay", face="draw two", gained=parse_cards("F2 F3"))
    assert green(an) == ["Lay all 2 sets +2"]


def test_a_card_that_cannot_come_is_not_needed(house):
    an = rig(house, "F4 F4 F5 F5", laid="F1 F2 F4")
    assert [line for line in an.hand.text.splitlines() if "needs" in line] == ["⏰ ⏰ needs ⏰ for +4"]


@pytest.mark.parametrize(
    ("hand", "question", "best"),
    [
        ("F4 F4 G1", "No set to lay, so roll the die or take from the deck.", "Take from deck"),
        ("F4 G2 G1", "No set to lay, so roll the die or take from the deck.", "🎲 Roll"),
        ("F4 F4 F4 G1 G2", "Lay a set, roll the die, or take from the deck.", "Lay 🎻 🎻 🎻 +4"),
    ],
)
def test_with_a_deck_every_choice_is_named(house, hand, question, best):
    an = rig(house, hand, deck="G5")
    assert question in an.hand.text
    assert green(an) == [best]


@pytest.mark.parametrize(
    ("hand", "best"),
    [
        ("G1 G2 G3 F1 F2 F3 F4 F5 F6 F7 F8 F9", "🎲 Roll"),
        ("G1 G2 F1 F1 F1 F4 F5 F6", "Lay 🔑 🔑 🔑 +4"),
        ("F1 F2 F3 F4 F5 F6", "Lay all 2 sets −2"),
    ],
)
def test_green_loses_points_only_to_get_out(minus_one, hand, best):
    assert green(rig(minus_one, hand)) == [best]


def test_a_hint_does_not_call_a_card_of_a_near_set_spare(room):
    an = rig(room.start("/house", choices=["Hints: off"]), "F1 F2", question="give", face="pass")
    assert an.tap("Hint").text == "It makes your hand smaller."


def test_at_the_target_with_the_devil_the_hand_says_why_and_green_rolls(house):
    an = rig(house, "G1 F1 F1 F1 F2 F2 F2 DEVIL", points=(13, 0, 0, 0))
    assert "You have the points, and escape as soon as you are rid of it." in an.hand.text
    assert green(an) == ["🎲 Roll"]


def test_gifts_come_in_the_order_of_the_hand(house):
    an = rig(house, "G1 F1 DEVIL", question="give", face="pass")
    assert (offers(an), green(an)) == (["Give 👻🔥", "Give 🔑", "Give 😈"], ["Give 😈"])


def test_sets_worth_the_same_come_in_the_order_of_the_hand(house):
    an = rig(house, "G1 F1 F1 F2 F3 F4")
    sets = ["F1 F2 F3", "F1 F2 F4", "F2 F3 F4"]
    assert offers(an)[:3] == [f"Lay {faces(parse_cards(cards))} +1" for cards in sets]


def test_a_swap_is_told_though_the_next_draw_is_automatic(house):
    an = rig(house, "G1 G2 G3 G4", "F1", rolls="trade")
    an.play(ROLL)
    an.play(Move("trade", 1))
    told = text(house.mover.hand)
    assert f"An swapped hands with you.\nYou drew {card('F1')} from An." in told


@pytest.mark.parametrize(("face", "move"), [("pass", "give DEVIL"), ("devil", "curse 1")])
def test_a_card_handed_over_is_told_though_the_next_draw_is_automatic(house, face, move):
    an = rig(house, "G1 DEVIL", rolls=face)  # with two cards, An's roll is automatic too
    an.play(an.stored().game.parse_move(move))
    assert f"An gave you {card('DEVIL')}.\nYou drew {card('G1')} from An." in text(house.mover.hand)


def test_both_cards_of_a_draw_two_are_told(house):
    an = rig(house, "G1 G2 G3", rolls="draw two")
    an.play(ROLL)
    an.tap("Draw both from the top")
    assert all(named(drawn) in an.hand.text for drawn in an.stored().deal.state.gained)


def test_every_set_of_lay_all_is_told(house):
    an = rig(house, "G1 G2 G3 F1 F1 F1 F2 F2 F2 F3 F3 F3")
    an.tap("Lay all 3 sets +12")
    assert "You laid 🔑 🔑 🔑 · 🔔 🔔 🔔 · 👑 👑 👑 for +12." in text(an.hand)


def test_a_turn_that_the_clock_played_is_told_after_what_came_before_it(house):
    an, binh = rig(house, "G1 G2 G3 G4", rolls="pass"), house.players[1]
    an.play(ROLL)
    an.play(Move("give", cards=parse_cards("G1")))
    house.wait(121)
    assert "Your time ran out" in binh.hand.text
    assert f"An gave you {card('G1')}.\nYou drew" in binh.hand.text


def test_the_result_holds_the_last_turn_and_says_what_the_places_go_by(house):
    an = rig(house, "F1 F1 F1", "", left=((1, "empty"),), points=(5, 7, 0, 0))
    an.tap("Lay 🔑 🔑 🔑 +4")
    result = text(house.table)
    assert "An lays 🔑 🔑 🔑 for +4. An has no card left, and escapes the house!" in result
    assert "Places go by who escaped first, not by points." in result


def moves_fill(hand):
    """How many rows hold a move, face-down cards aside."""
    moves = [
        button
        for button, press in presses(hand)
        if press.verb in (Verb.MOVE, Verb.SHORTCUT) and "❓" not in button["text"]
    ]
    return sum(any(button in moves for button in row) for row in hand.buttons)


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, *only_in_full(0)])
def test_each_screen_of_a_game_tells_every_card_moved_and_has_normals_move_in_green(seed):
    with open_room(6, seed=seed, names=LONG_NAMES) as room:
        room.start("/house", choices=["Escape at 13", "Escape at 20"])
        random, told_up_to = Random(seed), [0] * 6
        while (table := room.stored()).mover and table.version < sample_size(120, full=100_000):
            view, mover = table.view(table.mover), room.mover
            for event in view.history[told_up_to[view.seat] :]:
                if view.seat in (event.seat, event.other) and event.cards:
                    words = {"lay": faces(event.cards), "trade": "swapped hands"}
                    assert words.get(event.verb, named(event.cards[0])) in text(mover.hand)
            assert moves_fill(mover.hand) <= MOST_MOVE_ROWS
            if view.question != "draw":
                ((button, press),) = (pair for pair in presses(mover.hand) if pair[0]["text"] in green(mover))
                best = choose(table.game, view, "normal", b"")
                if press.verb is Verb.SHORTCUT:
                    assert table.game.shortcut(view)[0] == best
                else:
                    assert button == mover.next_button(best)
            told_up_to[view.seat] = len(view.history)
            mover.play(
                next((move for move in (ROLL, DONE) if move in view.moves and random.random() < 0.6), None)
            )


@pytest.mark.slow
def test_the_hand_of_an_absent_player_stays_within_the_limit_in_every_language():
    with open_room(6, seed=1, names=LONGEST_NAMES) as room:
        room.start("/house", choices=["Escape at 13", "Escape at 20"])
        is_cut = False
        while (chat := room.chat_state()).table.mover:
            table, absent = chat.table, chat.table.seats[0]
            is_cut |= "… and more before this, in /moves:" in hand_screen(chat, absent).text
            for language in LANGUAGES:
                with speaking(language):
                    assert units(plain(hand_screen(chat, absent).text)) <= 1024
            if table.mover is absent:
                room.wait(121)
            else:
                room.mover.play(
                    ROLL if ROLL in table.view(table.mover).moves and table.version < 120 else None
                )
        assert is_cut
