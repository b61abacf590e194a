import pytest

from bot.games.cards import face, faces
from bot.words.names import label
from engine.thirteen import PASS
from tests.room import labels, open_room
from tests.sampling import only_in_full
from tests.secrecy import Watchman
from tests.transcripts.whole_match import play_watched


@pytest.mark.slow
@pytest.mark.parametrize("store", ["sqlite", *only_in_full("moto")])
def test_a_match_to_five_points_over_http(store, caplog):
    with open_room(3, on=store, http=True) as room:
        result = play_watched(room, caplog, computers=1, choices=["Match: one deal"])
        table = room.stored()
        winner = max(table.seats, key=lambda seat: seat.points)
        assert table.deal.number > 1
        assert winner.points >= 5
        assert f"🏆 {label(winner)} wins" in result.text


@pytest.mark.slow
@pytest.mark.parametrize(
    ("people", "command"),
    [
        (2, "/thirteen"),
        (8, "/thirteen"),
        (4, "/thirteen party"),
        (3, "/thirteen southern"),
        (4, "/tienlen"),
        (3, "/thirteen demla"),
    ],
)
def test_each_preset_and_table_size_plays_to_the_end(people, command, caplog):
    with open_room(people) as room:
        assert "🏆" in play_watched(room, caplog, command, choices=["Instant wins: on"]).text


def test_the_watchman_would_notice_a_card_in_public(game):
    watchman = Watchman(game)
    watchman()
    table = game.stored()
    game.telegram.call(
        "sendMessage", {"chat_id": game.chat.id, "text": face(table.view(table.mover).hand[5])}
    )
    with pytest.raises(AssertionError):
        watchman()


def test_a_deal_leaves_only_its_result_in_the_group(game):
    game.play_deal()
    assert [message.text.count("🏆") for message in game.public()] == [1]


def test_each_hand_has_a_button_for_each_card_and_at_most_six_in_a_row(game):
    table = game.stored()
    for player in game.players:
        cards = [face(card) for card in table.view(table.seat_of(player.id)).hand]
        assert labels(player.hand)[-13:] == cards
        assert max(map(len, player.hand.buttons)) <= 6
        assert player.hand.receiver == player.person
        assert player.hand.protected


def test_tapping_a_card_only_picks_it_and_narrows_the_offer(game):
    game.mover.play()
    while len(plays := [label for label in labels(game.mover.hand) if label.startswith("Play")]) < 2:
        game.mover.play()
    card, version = plays[-1].split()[-1], game.stored().version

    assert game.mover.tap(card).text == f"Picked: {card}"
    assert game.stored().version == version
    assert all(card in label for label in labels(game.mover.hand) if label.startswith("Play"))
    assert f"✓{card}" in labels(game.mover.hand)

    game.mover.tap("Clear")
    assert [label for label in labels(game.mover.hand) if label.startswith("Play")] == plays


@pytest.mark.slow
@pytest.mark.parametrize("people", [4, 6])
def test_every_legal_play_can_be_reached_by_taps(people):
    with open_room(people, seed=3) as room:
        room.start()
        while (table := room.stored()).mover:
            plays = [move for move in table.view(table.mover).moves if move.cards]
            move = plays[table.version % len(plays)] if plays else PASS
            room.mover.play(move)
            assert room.stored().deal.moves[len(table.deal.moves)] == str(move)


def test_a_pick_that_leads_nowhere_says_why(game):
    table = game.stored()
    view = table.view(table.mover)
    for card in (view.hand[0], view.hand[-1]):
        game.mover.tap(face(card))
    assert "That is no pair, triple, quad, straight or pair run." in game.mover.hand.text


def test_pass_keeps_its_place_and_a_leader_has_none(game):
    assert all(label.startswith("Play") for label in labels(game.mover.hand)[:-13])
    game.mover.play()
    assert labels(game.mover.hand)[-14] == "Pass"


def test_the_movers_hand_repeats_what_is_to_beat(game):
    leader, move = game.mover, game.mover.easy_move()
    leader.play(move)
    assert f"Beat {leader.name}'s" in game.mover.hand.text
    assert faces(move.cards) in game.mover.hand.text


def test_a_waiting_hand_does_not_follow_the_table(game):
    last = game.players[game.players.index(game.mover) - 1]
    before = last.hand
    game.mover.play()
    game.mover.play()
    assert last.hand is before


def after_the_mover(room, steps):
    return room.players[(room.players.index(room.mover) + steps) % 4]


def test_a_pass_ahead_is_made_when_the_turn_comes(game):
    game.mover.play()
    early, next_asked = after_the_mover(game, 1), after_the_mover(game, 2)
    early.tap("Pass ahead")
    game.mover.play(PASS)
    assert game.mover is next_asked
    assert "passed already" in early.tap("Pass ahead").text


def test_a_pass_ahead_can_be_taken_back(game):
    game.mover.play()
    early = after_the_mover(game, 1)
    early.tap("Pass ahead")
    early.tap("Undo pass")
    game.mover.play(PASS)
    assert game.mover is early


def test_a_pass_ahead_ends_with_its_round(game):
    leader = game.mover
    leader.play()
    old_hand = leader.hand
    leader.tap("Pass ahead")
    for _ in range(3):
        game.mover.play(PASS)
    assert game.mover is leader
    leader.play()
    assert "earlier turn" in leader.tap("Pass ahead", old_hand).text
    assert not game.stored().seat_of(leader.id).ahead


@pytest.mark.parametrize(("people", "is_asked"), [(4, True), (5, False)])
def test_a_player_with_no_play_is_asked_only_at_a_small_table(people, is_asked):
    with open_room(people) as room:
        room.start()
        asked = []
        while (table := room.stored()).mover:
            asked.append(list(table.view(table.mover).moves) == [PASS])
            room.mover.play()
        assert any(asked) == is_asked


@pytest.mark.slow
def test_an_instant_win_goes_straight_to_the_result():
    for seed in range(200):
        with open_room(1, seed=seed) as room:
            room.start("/thirteen party", computers=3)
            if not room.stored().mover:
                assert "Instant win" in room.table.text
                assert "Rematch" in labels(room.table)
                return
    pytest.fail("no instant win was dealt")


def test_the_rules_page_follows_the_table(room):
    an = room.open_lobby("/tienlen", choices=["Instant wins: on"])
    (page,) = an.say("/rules")
    assert "A quad beats two 2s." in page.text
    assert "win at once" not in page.text
    an.tap("party")
    (page,) = an.say("/rules")
    assert "two 2s" not in page.text
    assert "three triples" in page.text


def test_nobody_passes_ahead_before_a_round_is_led(game):
    game.mover.play()
    for _ in range(3):
        last = game.mover
        last.play(PASS)
    assert last.tap("Pass ahead").text == "Nothing has been led yet."


@pytest.mark.slow
def test_a_winner_who_has_left_does_not_open_the_next_deal(room):
    room.start(choices=["Match: one deal"]).play_deal()
    winner, other = sorted(room.players, key=lambda player: player.id != room.stored().next_deal.last_winner)[
        :2
    ]
    winner.insist("/leave")
    other.tap("Next deal")
    assert room.stored().deal.opening.last_winner is None
