"""What the hands and results of Ramee and Thirteen say, on deals whose cards are chosen."""

import re
from contextlib import contextmanager
from unittest import mock

import pytest

from bot.games.cards import face, faces
from bot.table import names
from engine.cards import parse_cards, without
from engine.ramee import DRAW_STOCK, Move
from engine.ramee import game as ramee_game
from engine.thirteen import PASS
from engine.thirteen import game as thirteen_game
from infra.sandbox.markup import units
from tests.room import labels, open_room

LONGEST_NAMES = ["\U00010400\U000e0100\U000e0101\U000e0102" * names.LONGEST] * 8
NINE_COMPLETE = "3S 4S 5S 6H 7H 8H KS KH KD"
THIRTEEN_COMPLETE = "3S 4S 5S 6H 7H 8H KS KH KD 2C 3C 4C 5C"


@contextmanager
def ramee_room(people, *hands, command="/ramee", open_card="10D", stock="", choices=()):
    """Nines are wild. The first players hold these hands, and the rest of the cards lie in order."""

    def stacked(cards, seed, purpose):
        chosen, top = parse_cards(" ".join(hands)), parse_cards(f"9C {open_card} {stock}")
        rest, others = without(cards, chosen + top), len(hands[0].split()) * (people - len(hands))
        return [*chosen, *rest[:others], *top, *rest[others:]]

    with mock.patch.object(ramee_game, "shuffled", stacked), open_room(people) as room:
        yield room.start(command, choices=choices)


@contextmanager
def thirteen_room(*hands, command="/thirteen", choices=(), **people):
    def stacked(cards, seed, purpose):
        chosen = parse_cards(" ".join(hands))
        return [*chosen, *without(cards, chosen)]

    with mock.patch.object(thirteen_game, "shuffled", stacked), open_room(len(hands), **people) as room:
        yield room.start(command, choices=choices)


def play(room, *moves):
    return [room.mover.play(room.stored().game.parse_move(move)) for move in moves][-1]


def green(player):
    return [key["text"] for row in player.hand.buttons for key in row if key.get("style") == "success"]


def movers_view(room):
    table = room.stored()
    return table.view(table.mover)


def idle(room):
    room.mover.play(DRAW_STOCK)
    card = movers_view(room).drawn
    room.mover.play(Move("discard", card))
    return card


def hint(room, move):
    with mock.patch("bot.table.deal.choose", lambda game, *_: game.parse_move(move)):
        return room.mover.tap("Hint").text


# Ramee: the hand


@pytest.mark.parametrize(
    ("hand", "run"),
    [("QH KH AH AS AD KS KD 2C 5D", "Q♥ K♥ A♥"), ("2S 3S 4S JK 6H 8D 10C QH KD", "2♠ 3♠ 4♠")],
)
def test_a_pure_run_is_shown_as_one_and_is_not_asked_for(hand, run):
    with ramee_room(3, hand, open_card="2H") as room:
        assert f"✓ {run} · pure run" in room.mover.hand.text
        assert "You still need" not in room.mover.hand.text


def test_the_points_are_what_the_hand_would_lose_though_it_keeps_its_run():
    with ramee_room(3, "3S 4S 5S 5H 5D 2C 7D 8H KC") as room:
        assert "· pure run" in room.mover.hand.text
        assert "34 pts when laid out to lose least" in room.mover.hand.text


def test_the_green_discard_spares_the_only_pure_run():
    with ramee_room(3, "3S 4S 5S 5H 5D KH KD KC 3H", stock="3D") as room:
        play(room, "draw stock")
        (discard,) = green(room.mover)
        assert "♠" not in discard


def test_a_complete_hand_shows_the_layout_that_wins():
    with ramee_room(3, "2S 3S 4S 4H 4D 4C KS KH 9D", stock="JK") as room:
        play(room, "draw stock")
        text = room.mover.hand.text
        assert "complete!" in text
        assert "✗" not in text
        (card,) = re.findall("To put down: (.*)", text)
        assert green(room.mover) == [f"Declare, with {card} face down"]
        assert sum(len(row.partition(" · ")[0].split()) for row in re.findall("✓ (.*)", text)) == 9


@pytest.mark.parametrize(("open_card", "draw"), [("5S", "Take 5♠"), ("10D", "Draw from stock")])
def test_the_green_draw_is_normals(open_card, draw):
    with ramee_room(3, "3S 4S 7H 7D 2C 5C KH AD JS", open_card=open_card) as room:
        assert green(room.mover) == [draw]
        assert labels(room.mover.hand)[0] == "Draw from stock"


def test_discards_come_in_the_order_of_the_hand():
    with ramee_room(3, "3H 4H 5H 7S 7D 7C 2S 8C KD", stock="QH") as room:
        play(room, "draw stock")
        keys = labels(room.mover.hand)
        offered = [label.split()[1] for label in keys if label.startswith("Discard")]
        assert len(offered) == 3
        assert offered == sorted(offered, key=keys.index)


def test_nothing_is_green_without_assistance():
    with ramee_room(3, NINE_COMPLETE, stock="JK", choices=["Assistance: on"]) as room:
        play(room, "draw stock")
        assert green(room.mover) == []


def test_a_hint_does_not_call_a_joker_useless():
    hand = "3S 4S 7H 7D 2C 5C KH AD JS 9H 6D 8S QC"
    with ramee_room(2, hand, command="/rummy", choices=["Hints: off"]) as room:
        play(room, "draw stock", "discard 9H")
        assert room.mover.tap("Hint").text == "There is no open card that you may take."


def test_a_hinted_discard_gives_a_reason_and_no_points():
    with ramee_room(3, "3S 4S 5S 7H 7D QC KC 2D 3D", stock="7C", choices=["Hints: off"]) as room:
        play(room, "draw stock")
        assert room.mover.tap("Hint").text == "None of your melds needs it."


# Ramee: the table and the result


def test_the_result_tells_what_was_drawn_and_put_down():
    with ramee_room(3, NINE_COMPLETE.replace("KD", "2D"), stock="KD") as room:
        play(room, "draw stock", "declare 2D")
        assert "An: drew K♦ from the stock, put down 2♦, declared." in room.table.text


def names_only_what_was_paid(room):
    paid = {abs(seat.points) for seat in room.stored().seats}
    return {int(points) for points in re.findall(r"(\d+) pts?", room.table.text)} <= paid


def test_the_last_player_in_pays_nothing_and_the_drop_is_told():
    with ramee_room(2, THIRTEEN_COMPLETE, command="/rummy") as room:
        play(room, "drop")
        assert "An: dropped." in room.table.text
        assert names_only_what_was_paid(room)


@pytest.mark.parametrize(
    ("command", "hand", "why"),
    [
        ("/ramee", "3S JK 5S 6H 6D 6C KS KH KD 2C 2D 2H 2S", "There was no run without a joker."),
        ("/ramee", THIRTEEN_COMPLETE.replace("5C", "JD"), "Left outside the melds: J♦"),
        ("/rummy", "3S 4S 5S 6H 6D 6C KS KH KD 2C 2D 2H 2S", "There was no second run."),
    ],
)
def test_a_wrong_declaration_says_why_and_names_no_other_points(command, hand, why):
    with ramee_room(2, hand, command=command, stock="QD", choices=["Assistance: on"]) as room:
        assert why in play(room, "draw stock", "declare QD").text
        assert why in room.table.text
        assert "An: drew Q♦ from the stock, put down Q♦, declared wrongly." in room.table.text
        assert names_only_what_was_paid(room)


def test_a_wrong_declarer_and_the_table_are_told_why_while_the_others_play_on():
    hand = NINE_COMPLETE.replace("KD", "2D")
    with ramee_room(3, hand, stock="QD", choices=["Assistance: on"]) as room:
        an = room.mover
        play(room, "draw stock", "declare QD")
        room.wait(4)
        for text in (room.table.text, an.sees[-1].text):
            assert "Left outside the melds: K♠ 2♦ K♥" in text
        assert "An: declared wrongly" in room.mover.hand.text
        assert "Q♦" not in room.table.text + room.mover.hand.text


def test_a_loser_with_no_pure_run_is_told_why_the_melds_count():
    loser = "2S 2H 2D 5H 5D 5C 7S 7D 7C 10S 10H 10C 8D"
    with ramee_room(2, THIRTEEN_COMPLETE, loser, command="/rummy", stock="QD") as room:
        play(room, "draw stock", "declare QD")
        assert "Binh · −80" in room.table.text
        assert "80 pts: with no pure run, every card counts" in room.table.text


@pytest.mark.slow
def test_a_void_deal_says_why_and_so_does_the_tie_break():
    with open_room(2) as room:
        room.start("/ramee", choices=["Assistance: on"])
        told = set()
        while room.stored().mover:
            last, card = room.mover, idle(room)
            told |= {line for player in room.players if player.hand for line in player.hand.text.splitlines()}
        text = room.table.text
        assert "The open pile was shuffled into a new stock." in told
        assert f"{last.name}: discarded {face(card)}" in text
        assert "Nobody won in 60 turns each, so the deal is void and no cards are counted." in text
        assert "An, Binh are level on 0 pts, so another deal breaks the tie." in text
        assert not re.search(r"✗.* pt", text)


def test_the_table_and_the_movers_hand_list_a_turn_for_each_of_eight():
    with open_room(8) as room:
        room.start("/ramee")
        turns = [f"{room.mover.name}: discarded {face(idle(room))}" for _ in range(8)]
        room.wait(4)
        assert all(turn in room.table.text for turn in turns)
        assert [turn in room.mover.hand.text for turn in turns] == [False] + [True] * 7


def test_a_waiting_hand_of_ramee_does_not_follow_the_table(room):
    room.start("/ramee")
    last = room.players[-1]
    before = last.hand
    idle(room)
    idle(room)
    assert last.hand is before


# Thirteen

LOW = "3S 4S 5S 6S 7S 8S 9S 10S JS QS 3C 4C KD"
HIGH = "5C 6D 7C 8D 9C 10D JC QD KC AD 5D 5H 2H"


def test_pass_is_green_where_normal_would_keep_its_2():
    ragged = "3D 4H 6D 6H 8D 8H 10D JC KC KH 4D 10H 2S"
    with thirteen_room(
        LOW.replace("KD", "AH"),
        ragged,
        "5C 5D 5H 7C 7D 7H 9C 9D 9H QC QD QH 3H",
        "6C 8C 10C JD JH KS KD AS AC AD 2C 2D 2H",
    ) as room:
        play(room, "play 3S", "pass", "pass", "pass", "play AH")
        assert "Play 2♠" in labels(room.mover.hand)
        assert green(room.mover) == ["Pass"]


def test_plays_run_from_low_to_high_and_picked_cards_are_not_made_green():
    with thirteen_room(LOW, HIGH) as room:
        play(room, "play 3S")
        keys = labels(room.mover.hand)
        offered = [label.split()[1] for label in keys if label.startswith("Play")]
        assert offered == sorted(offered, key=keys.index)
        room.mover.tap("9♣")
        assert labels(room.mover.hand).count("Play 9♣") == 1
        assert green(room.mover) == []


def test_a_hint_counts_the_plays_left_only_if_they_are_fewer():
    with thirteen_room(LOW, HIGH, choices=["Hints: off"]) as room:
        play(room, "play 3S")
        assert "from out" not in hint(room, "play 9C")


def test_the_movers_hand_holds_every_move_since_their_own_across_rounds(game):
    first = game.mover
    first.play()
    while game.mover is not first:
        game.mover.play()
    first.play(PASS)
    since = len(movers_view(game).history)
    while game.mover is not first:
        game.mover.play()
    view = movers_view(game)
    assert view.round_start > since
    for seat, player in enumerate(game.players):
        plays = [faces(move.cards) for mover, move in view.history[since:] if mover == seat and move.cards]
        lines = re.findall(rf"(?m)^{player.name} \(.*", first.hand.text.replace("\u00a0", " "))
        assert [told for line in lines for told in re.findall(r"\w+[♠♣♦♥](?: \w+[♠♣♦♥])*", line)] == plays


@pytest.mark.slow
def test_the_result_names_the_last_play_and_explains_a_tie_at_the_target():
    straight = "3{0} 4{0} 5{0} 6{0} 7{0} 8{0} 9{0} 10{0} J{0} Q{0} K{0} A{0} 2{0}"
    choices = ["Instant wins: on", "Match: one deal"]
    with thirteen_room(*map(straight.format, "SCD"), choices=choices) as room:

        def goes_out(suit):
            play(room, "play " + straight.format(suit)[:-3], "pass")
            while room.stored().mover and movers_view(room).to_beat:
                play(room, "pass")
            play(room, f"play 2{suit}")

        goes_out("S")
        play(room, "pass", "pass")
        goes_out("C")
        assert "Last play: 2♣ (Binh)" in room.table.text
        assert "level" not in room.table.text
        room.players[0].tap("Next deal")
        play(room, "play 3S", "play 3C", "pass", "pass", "play " + straight.format("C")[3:-3], "pass", "pass")
        play(room, "play 2C", "pass", "pass", "play 3D", "play 2S", "pass")
        play(room, "play " + straight.format("S")[3:-3])
        assert "An, Binh are level on 5 pts, so another deal breaks the tie." in room.table.text


# Both


@pytest.mark.slow
@pytest.mark.parametrize("command", ["/thirteen", "/ramee"])
def test_a_round_of_eight_with_the_longest_names_fits_whole(command):
    with open_room(8, names=LONGEST_NAMES) as room:
        room.start(command, choices=["Instant wins: on"] * (command == "/thirteen"))
        for _ in range(16):
            idle(room) if command == "/ramee" else room.mover.play()
            assert "more before this" not in room.mover.hand.text
        assert units(room.mover.hand.text) > 400


@pytest.mark.slow
def test_the_oldest_turns_make_way_when_a_long_absence_will_not_fit():
    with open_room(8, names=LONGEST_NAMES) as room:
        absent = room.start("/ramee").mover
        room.wait(120)
        for _ in range(7):
            idle(room)
        room.wait(120)
        thrown = [idle(room) for _ in range(6)]
        absent.tap("My hand", room.table)
        thrown.append(idle(room))
        text = absent.hand.text
        assert units(text) <= 1024
        assert "… and more before this, in /moves:" in text
        assert all(f"discarded {face(card)}" in text for card in thrown[-3:])
