"""Telegram and AWS misbehaving, one way at a time. `tests/faults` does it all at once."""

import logging
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import pytest
from msgspec.structs import replace

import handler
from bot.app import transaction
from bot.app.documents import chat_key
from bot.app.ports import Alarm, AlarmError, StoreError
from bot.chat.buttons import Press, Verb
from bot.table.state import Phase
from infra import wiring
from infra.alarms.sqlite import SqliteAlarms
from infra.storage.sqlite import SqliteStore
from tests import aws
from tests.room import SECRET, Player, labels, open_room, presses, webhook_event
from tests.secrecy import cards_in


def moves(room):
    return room.stored().deal.moves


def move_update(room):
    player = room.mover
    return player.steady(
        room.telegram.tap(player.person, player.hand, player.next_button(player.easy_move()))
    )


def at_once(room, updates):
    """Gives each tap's reply."""
    with ThreadPoolExecutor(len(updates)) as pool:
        replies = pool.map(lambda update: handler.webhook(webhook_event(update), None), updates)
        assert [reply["statusCode"] for reply in replies] == [200] * len(updates)
    return [room.telegram.answer_to(update["callback_query"]["id"]).text for update in updates]


def error(code, description, **parameters):
    return {"ok": False, "error_code": code, "description": description, "parameters": parameters}


@pytest.mark.slow
def test_nobody_notices_a_new_process_between_moves():
    def transcript(restarts):
        with open_room() as room:
            room.after_each += [wiring.wire.cache_clear] * restarts
            room.start().play_deal()
            return room.telegram.calls

    assert transcript(restarts=True) == transcript(restarts=False)


def test_the_same_update_twice_is_one_move(game):
    update = move_update(game)
    game.deliver(update)
    game.deliver(update)
    assert len(moves(game)) == 1


@pytest.mark.parametrize("store", ["sqlite", "moto"])
def test_two_taps_of_one_button_at_once_are_one_move(store):
    with open_room(on=store) as room:
        room.start()
        replies = at_once(room, [move_update(room), move_update(room)])
        assert len(moves(room)) == 1
        assert sorted(reply[:9] for reply in replies) == ["Too quick", "You playe"]


@pytest.mark.parametrize("tap_is_first", [True, False])
def test_a_tap_racing_its_alarm_is_one_move(game, tap_is_first):
    game.wait(119)
    game.now += 1
    steps = [lambda update=move_update(game): game.deliver(update), lambda: game.wait(0)]  # noqa: B008
    for step in steps if tap_is_first else reversed(steps):
        step()
    assert len(moves(game)) == 1


def test_of_three_joins_for_the_last_seat_one_is_seated():
    with open_room(6) as room:
        room.open_lobby("/thirteen party", seated=3)
        replies = at_once(room, [room.telegram.tap(p.person, room.table, "Join") for p in room.players[3:]])
    waits = "The table is full. You are number {} on the waiting list, and I will call you."
    assert sorted(replies) == [waits.format(1), waits.format(2), "You have a seat."]


def test_two_rematch_taps_at_once_open_one_lobby(game):
    game.play_deal()
    replies = at_once(
        game, [game.telegram.tap(player.person, game.table, "Change setup") for player in game.players[:2]]
    )
    assert sorted(replies) == ["", "The next game has been opened already."]
    assert [labels(message)[-1] for message in game.public()] == ["Record", "Deal"]


@pytest.mark.slow
@pytest.mark.parametrize("news", [slice(0, 2), slice(1, 2), slice(0, 0)], ids=["both", "one", "none"])
def test_a_game_goes_on_when_the_group_becomes_a_supergroup(news):
    with open_room(supergroup=False) as room:
        room.start("/thirteen party", choices=["Match: one deal", "Instant wins: on"]).play_deal()
        room.players[0].tap("Next deal")
        room.mover.play()
        before = room.stored()
        for update in room.telegram.migrate(room.chat)[news]:
            room.deliver(update)
        room.wait(30)
        assert room.table.address["id"] == room.chat.id != room.home
        assert room.stored().deal == before.deal
        assert [seat.points for seat in room.stored().seats] == [seat.points for seat in before.seats]
        room.play_match(think=0)
        room.players[0].say("/thirteen")
        assert "party" in room.table.text


def test_every_message_of_a_game_in_a_topic_lands_there():
    with open_room(forum=True) as room:
        an, binh = (player.in_topic(7) for player in room.players[:2])
        an.say("/thirteen")
        binh.tap("Join")
        an.tap("Deal")
        room.wait(300)
        binh.tap("Rules")
        binh.say("/help", ephemeral=True)
        while mover := an.stored().mover:
            (an if mover.id == an.id else binh).play()
        sends = [call for call in room.telegram.calls if call.method == "sendMessage" and call.status == 200]
        assert any("tg://user" in call.params["text"] for call in sends)
        assert {call.params.get("message_thread_id") for call in sends} == {7}


def test_a_deleted_table_is_posted_again_once(game):
    game.telegram.delete(game.table)
    for _ in range(3):
        game.wait(4)
        game.mover.play()
    (table,) = game.public()
    assert f"▶ {game.mover.name}" in table.text


@pytest.mark.parametrize("mishap", ["restart", "deleted"])
def test_my_hand_replaces_a_hand_that_has_vanished(game, mishap):
    mover = game.mover
    game.telegram.restart_app(mover.person) if mishap == "restart" else game.telegram.delete(mover.hand)
    assert mover.hand is None
    mover.tap("My hand")
    assert "Your turn" in mover.hand.text


def test_quick_taps_into_a_long_429_lose_nothing_and_time_nobody_out(game):
    mover, hand, edits = game.mover, game.mover.hand, []
    cards = [button for button, press in presses(hand) if press.verb is Verb.PICK]

    def limit(method, params):
        edits.extend([game.now] * (method == "editEphemeralMessageText"))
        if len(edits) > 20 and method != "answerCallbackQuery":
            assert len(edits) == 21 or game.now >= edits[20] + 120
            return error(429, "Too Many Requests", retry_after=120) if game.now < edits[20] + 120 else None
        return None

    game.telegram.fault = limit
    replies = [mover.tap(cards[number % 13], hand).text for number in range(25)]
    assert replies[-1] == f"Picked: {cards[12]['text']}"
    game.wait(135)
    assert [label for label in labels(mover.hand) if "✓" in label] == [f"✓{cards[12]['text']}"]
    assert "private chat" in game.table.text
    assert moves(game) == ()
    game.wait(105)
    assert len(moves(game)) == 1


@pytest.mark.slow
def test_the_clock_waits_five_minutes_at_most_and_a_dead_telegram_ends_the_alarms(game):
    game.telegram.fault = lambda method, params: error(502, "Bad Gateway")
    game.deliver(move_update(game))
    game.wait(419)
    assert len(moves(game)) == 1
    game.wait(1)
    assert len(moves(game)) == 2
    game.wait(86_400)
    assert game.is_at_rest


def test_a_mover_who_never_opened_a_hand_is_mentioned_and_timed_out_as_usual(room):
    an, binh, *_ = room.players
    an.say("/ramee")
    binh.say("/join")
    an.tap("Deal")
    while room.mover is an:
        an.play()
    room.wait(30)
    assert f"tg://user?id={binh.id}" in room.public()[-1].html
    room.wait(100)
    assert room.mover is an


def test_a_player_who_blocks_the_bot_is_sent_back_to_the_group(game):
    mover = game.mover
    mover.tap("In private chat")
    game.deliver(game.telegram.block_bot(mover.person))
    game.wait(124)
    assert f"{mover.name}: tap My hand" in game.table.text
    mover.tap("My hand")
    assert mover.hand


def test_a_muted_bot_keeps_the_game_and_says_what_to_do(game):
    game.deliver(game.telegram.mute_bot(game.chat))
    game.wait(3000)
    assert moves(game) == ()
    assert "Ask an admin" in game.mover.tap("My hand").text
    game.deliver(game.telegram.unmute_bot(game.chat))
    game.play_deal()
    assert "🏆" in game.table.text


@pytest.mark.slow
@pytest.mark.parametrize("is_told", [True, False])
def test_a_bot_that_is_kicked_and_added_again_brings_the_game_back(game, is_told):
    kick = game.telegram.kick_bot(game.chat)
    game.deliver(kick if is_told else None)
    game.wait(86_400)
    assert game.is_at_rest
    game.deliver(game.telegram.add_bot(game.chat))
    assert moves(game) == ()
    assert game.public()[-1] == game.table
    game.players[1].tap("Resume", game.table)
    game.play_deal()
    assert "🏆" in game.table.text


def but_for_presence(table):
    """Any tap shows its sender to be there."""
    seats = [replace(seat, active=0) for seat in table.seats]
    return replace(table, seats=seats, clock=replace(table.clock, active=0))


def test_button_data_that_is_not_theirs_changes_nothing(game):
    mover, other = game.mover, game.waiting[0]
    play = Press.parse(mover.hand.button("Play")["callback_data"])
    elsewhere = Player(game, mover.person, game.telegram.group("Elsewhere", [mover.person]))
    elsewhere.say("/thirteen")
    game.wait(1)
    mover.tap("Peek")
    before = game.stored()
    attempts = [
        (other, str(play)),
        (elsewhere, str(play)),
        *(
            (mover, data)
            for data in ("", "x" * 64, "💥", str(play).replace("play/", "play/99999"), str(play) + "|")
        ),
        (mover, str(Press(play.table, Verb.MOVE, play.version, play.seat, "fly/1"))),
        (mover, str(Press(play.table, Verb.PICK, play.version, play.seat, "13"))),
    ]
    for player, data in attempts:
        assert 0 < len(player.tap_data(data).text) < 60
        assert but_for_presence(game.stored()) == but_for_presence(before)
    stale = Press(play.table, Verb.MOVE, play.version - 1, play.seat, play.detail)
    assert "earlier turn" in mover.tap_data(str(stale), mover.hand).text
    assert game.stored().deal == before.deal


def test_a_throttled_store_gets_a_5xx_and_the_move_counts_when_it_comes_again(game):
    update = move_update(game)
    with mock.patch.object(SqliteStore, "put", side_effect=StoreError("throttled")):
        game.deliver(update, status=503)
    assert moves(game) == ()
    game.deliver(update)
    assert len(moves(game)) == 1


@pytest.mark.slow
def test_a_write_whose_reply_is_lost_is_one_move():
    with open_room(on="moto") as room:
        room.start()
        real = transaction.fresh_entropy

        def decide(*args):
            aws.lose_replies(1)
            return real(*args)

        with mock.patch.object(transaction, "fresh_entropy", decide):
            assert room.mover.play().text.startswith("You played")
        assert len(moves(room)) == 1
        assert "Your turn" in room.mover.hand.text


def test_when_the_queue_refuses_the_clock_is_set_by_the_redelivery(game):
    game.wait(30)
    update = move_update(game)
    with mock.patch.object(SqliteAlarms, "set", side_effect=AlarmError("refused")):
        game.deliver(update, status=503)
    game.deliver(update)
    assert len(moves(game)) == 1
    game.wait(30)
    assert "it is your turn" in game.public()[-1].text


def test_no_failure_logs_a_token_secret_seed_or_card(caplog):
    caplog.set_level(logging.DEBUG)
    with open_room(http=True) as room:
        room.start()
        table, token = room.stored(), room.telegram.token
        update = move_update(room)
        with mock.patch.object(
            transaction, "fresh_entropy", side_effect=ValueError(f"{token} {table.deal.state}")
        ):
            room.deliver(update)
        for code in (401, 404, 500, 400):
            room.telegram.fault = lambda method, params, code=code: error(code, "No")
            room.deliver(room.telegram.tap(room.mover.person, room.mover.hand, labels(room.mover.hand)[-2]))
    assert "An update was dropped: ValueError" in caplog.text
    assert not cards_in(caplog.text)
    assert not any(secret in caplog.text for secret in (token, SECRET, table.deal.seed))


@pytest.mark.slow
def test_a_long_match_does_not_grow_its_table():
    sizes = []
    with open_room(1) as room:
        room.start(computers=3)
        while len(sizes) < 30:
            room.play_deal(think=0)
            sizes.append(len(room.store.get(chat_key(room.home, "table#0")).body))
            room.players[0].tap("Change setup")
            room.players[0].tap("Deal")
        assert room.stored().phase is not Phase.IDLE
    assert max(sizes[20:]) < 1.15 * max(sizes[8:14])


def test_alarms_that_ring_together_do_not_set_each_other_off(game):
    game.now += 20
    alarm, rung = Alarm(str(game.home), game.now), []

    def ring_others_meanwhile(method, params):
        if not rung:
            before = len(game.alarms)
            with ThreadPoolExecutor(1) as pool:
                list(pool.map(game.ring, [alarm] * 5))
            rung.append(len(game.alarms) - before)

    game.telegram.fault = ring_others_meanwhile
    game.ring(alarm)
    assert rung == [0]


def test_a_mover_who_cannot_open_a_hand_under_a_429_is_waited_for_and_told(room):
    room.start(choices=["Pace: relaxed"])
    mover, until = room.mover, room.now + 120
    room.telegram.restart_app(mover.person)
    room.telegram.fault = lambda method, params: (
        error(429, "Too Many Requests", retry_after=round(until - room.now))
        if room.now < until and "Query" not in method
        else None
    )
    assert mover.tap("My hand").alert
    room.wait(164)
    assert moves(room) == ()
    assert f"{mover.name}: tap My hand" in room.table.text
    room.wait(1)
    assert len(moves(room)) == 1


@pytest.mark.slow
def test_a_table_too_old_to_delete_loses_its_buttons(game):
    game.wait(3 * 86_400)
    game.players[0].insist("/end")
    assert [message.buttons for message in game.public()] == [[], []]


def test_a_reply_that_cannot_be_read_does_not_hold_up_the_table(game):
    garbled = {"ok": True, "result": {"message_id": 1}}
    game.telegram.fault = lambda method, params: garbled if method == "sendMessage" else None
    game.players[0].say("/table")
    game.telegram.fault = None
    assert game.chat_state().delivery.lease is None
    game.mover.play()
    assert "Your turn" in game.mover.hand.text
