"""The second tap of a double tap is harmless, wherever it lands."""

from collections import Counter
from contextlib import contextmanager
from itertools import cycle

import pytest
from msgspec.structs import replace

from bot.app.documents import chat_key
from bot.chat.buttons import Verb
from engine.ramee import DROP
from tests.fingers import spots, under
from tests.room import labels, open_room, presses
from tests.sampling import only_in_full, sample_size

MOVES = (Verb.MOVE, Verb.SHORTCUT, Verb.MOVE_AHEAD, Verb.AUTO_PASS)
TOO_QUICK = "Too quick: your buttons had just changed, so that tap did nothing."


@contextmanager
def undone(room, player):
    """Whatever happens in the block is taken back: the table, the alarms and everybody's messages."""
    key = chat_key(player.home, f"table#{room.topic}")
    item, alarms, now = room.store.get(key), list(room.alarms), room.now
    chats = [(chat, dict(chat.history), dict(chat.reachable)) for chat in room.telegram.chats.values()]
    yield
    room.store.put(key, replace(item, version=room.store.get(key).version + 1))
    room.alarms[:], room.now = alarms, now
    for chat, history, reachable in chats:
        chat.history, chat.reachable = history, reachable


def what_counts(player):
    table = player.stored()
    seats = [
        (seat.id, seat.is_taken, seat.ahead, seat.points) for seat in table.seats if not seat.is_computer
    ]
    return table.deal and (table.deal.version, table.deal.moves), [seat for seat in seats if seat[1]]


def double_tap_everything(room, player):
    """Gives how many buttons were tried."""
    tried = [each for each in spots(player) if "callback_data" in each[1]]
    for message, button, places in tried:
        with undone(room, player):
            player.tap(button, message)
            hits = {id(hit[1]): hit for spot in places if (hit := under(player, spot))}
            before = what_counts(player)
            for second_message, second in hits.values():
                if "callback_data" in second:
                    with undone(room, player):
                        room.now += 0.5
                        player.tap(second, second_message, hurried=True)
                        assert what_counts(player) == before, (button["text"], second["text"], second_message)
    return len(tried)


TABLES = {
    "thirteen": ("/thirteen", 2, 2, ["Match: one deal", "Hints: off"]),
    "thirteen alone": ("/tienlen", 1, 2, ["Instant wins: on"]),
    "ramee": ("/rummy", 2, 0, ["Hints: off"]),
    "ramee unassisted": ("/ramee", 1, 1, ["Assistance: on"]),
    "house": ("/house", 2, 2, ["Hints: off"]),
}


@pytest.mark.slow
@pytest.mark.parametrize(
    "name", ["thirteen", "ramee", "house", *only_in_full("thirteen alone", "ramee unassisted")]
)
def test_a_second_tap_on_the_same_spot_makes_no_move_and_loses_no_seat(name):
    command, people, computers, choices = TABLES[name]
    with open_room(people) as room:
        host = room.open_lobby(command, computers=computers, choices=choices)
        tried = sum(double_tap_everything(room, player) for player in room.players)
        host.tap("Deal")
        met = Counter()
        while mover := (table := room.stored()).mover:
            if mover.is_computer:
                room.wait(1)
                continue
            # Turns that offer the same kinds of move have much the same buttons.
            kind = frozenset(str(move).split()[0] for move in table.view(mover).moves)
            met[kind] += 1
            mover, move = room.mover, room.mover.easy_move()
            if is_tried := met[kind] <= sample_size(1, full=1000):
                tried += double_tap_everything(room, mover)
            if is_tried and met.total() % 4 == 1 and met.total() < sample_size(4, full=1000):
                for player in room.players:
                    with undone(room, player):
                        if player.hand:
                            player.tap(player.hand.buttons[-1][0], player.hand)
                        tried += double_tap_everything(room, player)
            mover.play(move)
        tried += sum(double_tap_everything(room, player) for player in room.players)
        assert tried > sample_size(50, full=150)


@pytest.mark.slow
@pytest.mark.parametrize("command", ["/rummy pool101", *only_in_full("/tienlen", "/rummy twentyone")])
def test_a_second_tap_in_the_house_rules_deals_nothing_and_loses_no_seat(command):
    with open_room(2) as room:
        host = room.open_lobby(command, choices=["House rules"])
        assert "Back to the usual prices" in labels(room.table)
        assert sum(double_tap_everything(room, player) for player in room.players) > 30
        host.tap("◂ Rules")
        assert double_tap_everything(room, host) > 10


@pytest.mark.slow
def test_a_second_tap_neither_rejoins_a_pool_nor_deals_past_the_chance():
    with open_room(3) as room:
        room.start("/rummy pool101", choices=["House rules", "First drop", *["+10"] * 9])
        out = room.mover
        out.play(DROP)
        while room.stored().mover:
            mover, move = room.mover, room.mover.easy_move()
            if move.verb == "declare":
                double_tap_everything(room, mover)
            mover.play(move)
        assert "Rejoin" in labels(out.table)
        assert all(double_tap_everything(room, player) for player in room.players)


@pytest.mark.slow
def test_a_second_tap_in_the_private_chat_makes_no_move(room):
    an = room.players[0].in_private()
    an.say("/thirteen")
    double_tap_everything(room, an)
    an.tap("Deal")
    while mover := an.stored().mover:
        if mover.is_computer:
            room.wait(1)
        else:
            assert double_tap_everything(room, an)
            an.play()


def moves_in(hand):
    return [button for button, press in presses(hand) if press.verb in MOVES] if hand else []


def try_every_move(player):
    """Gives how many there were."""
    before, buttons = player.stored(), moves_in(player.hand)
    for button in buttons:
        assert player.tap(button, player.hand, hurried=True).text == TOO_QUICK
    assert player.stored() == before
    return len(buttons)


@pytest.mark.slow
@pytest.mark.parametrize(
    "command", ["/thirteen", "/thirteen mienbac", "/rummy", "/rummy twentyone", "/house"]
)
def test_no_move_is_taken_just_after_ones_own_tap(room, an, command):
    an.say(command)
    an.tap("Deal")
    gaps, tried = cycle([0.1, 0.3, 0.5]), 0
    while tried < sample_size(20, full=1000) and (mover := an.stored().mover):
        if mover.is_computer:
            room.wait(1)
            continue
        an.tap(an.next_button(an.easy_move()), an.hand)
        room.wait(next(gaps))
        tried += try_every_move(an)
    assert tried > 5


@pytest.mark.parametrize("label", ["Hint", "My hand", "card"])
def test_nor_after_a_tap_that_only_changes_the_keys(room, an, label):
    an.start("Ramee")
    room.wait(5)
    an.tap(labels(an.hand)[-1] if label == "card" else label)
    room.wait(0.6)
    assert try_every_move(an)
    room.wait(0.11)  # the refused taps have not put it off
    assert an.tap(moves_in(an.hand)[0], hurried=True).text.startswith("You ")


def test_nor_after_the_tap_that_dealt(room, an):
    an.start("Ramee")
    assert try_every_move(an)
    host = room.players[1]
    room.home, room.players = host.chat.id, room.players[1:]
    room.start("/tienlen")
    assert try_every_move(host)
    room.play_deal()
    host.tap("Next deal")
    assert try_every_move(host)


def test_the_time_runs_from_when_the_new_keys_were_sent(room, an):
    room.telegram.holds_sends = 2
    an.start("Ramee")
    room.wait(0.5)
    assert try_every_move(an)


def test_a_tap_that_changes_no_key_and_other_peoples_taps_hold_nobody_up(game):
    game.wait(1)
    for _ in range(2):
        mover = game.mover
        mover.tap("Peek")
        assert mover.tap(moves_in(mover.hand)[0], hurried=True).text.startswith("You ")


def test_a_double_tap_on_leave_does_not_answer_its_question(game):
    game.mover.tap("Leave")
    assert game.mover.tap("Leave the match", game.mover.sees[-1], hurried=True).text == TOO_QUICK


def test_a_button_of_an_old_hands_empty_row_does_nothing(game):
    before = game.stored()
    assert game.mover.tap_data(f"{game.table_id}|_|0|0|", game.mover.hand).text
    assert game.stored() == before


@pytest.mark.parametrize("game", ["Thirteen", "Ramee", "House Thirteen"])
def test_a_hint_shows_its_move_once(room, an, game):
    an.start(game)
    hints = 0
    while hints < 3:
        room.wait(5)
        if "Hint" in labels(an.hand):
            hints, before = hints + 1, {button["callback_data"] for button in moves_in(an.hand)}
            an.tap("Hint")
            after = [button["callback_data"] for button in moves_in(an.hand)]
            assert len(after) == len(set(after)) and before <= set(after)
        an.play()


def test_leave_asks_during_a_match_and_stay_brings_the_hand_back(game):
    mover = game.mover
    cards = labels(mover.hand)[-13:]
    mover.tap("Leave")
    assert game.stored().seat_of(mover.id)
    question = mover.sees[-1]
    assert (question.receiver, labels(question)) == (mover.person, ["Leave the match", "Stay"])
    assert mover.tap("Stay", question).text == "Nothing has changed."
    assert labels(mover.hand)[-13:] == cards


def test_where_the_question_cannot_be_shown_leave_names_the_command(game):
    game.telegram.knows_ephemeral = False
    assert "/leave" in game.mover.tap("Leave").text
    assert len(game.stored().people) == 4


def test_commands_that_give_up_a_seat_or_a_game_are_never_links(game):
    binh = game.players[1]
    for command in ("/help", "/end"):
        html = binh.say(command)[0].html
        assert html.count("/leave") + html.count("/end") == html.count("<code>/") > 0


def test_an_unchecked_declaration_has_its_own_button_and_asks(room):
    room.start("/ramee", seated=2, choices=["Assistance: on"])
    an = room.mover
    an.play()
    an.tap(labels(an.hand)[-1])
    assert [label for label in labels(an.hand) if "Declare" in label] == ["Declare…"]
    an.tap("Declare…")
    assert "Declare, and lose 100 if wrong" in labels(an.hand)
    an.tap("Not yet")
    assert room.stored().deal.moves[1:] == ()


def test_forget_says_what_will_go_and_asks_only_its_sender(game):
    an, binh = game.players[:2]
    game.play_match()
    (question,) = binh.say("/forget")
    assert "standings in every chat" in question.text
    assert "somebody else" in an.tap("Erase my records", question).text
    assert binh.tap("Keep them", question).text == "Nothing was erased."
    assert "Nobody was erased" in binh.say("/forget An")[0].text
    assert all(name in an.say("/top")[0].text for name in ("An", "Binh"))
