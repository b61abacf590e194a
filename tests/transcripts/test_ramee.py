import pytest

from bot.games.cards import face
from engine.ramee import DRAW_OPEN, DRAW_STOCK, arrange, assist, winning_discards
from tests.room import labels, open_room
from tests.sampling import only_in_full
from tests.secrecy import cards_in
from tests.transcripts.whole_match import play_watched


def movers_view(room):
    table = room.stored()
    return table.view(table.mover)


def offered(player, word):
    return [label for label in labels(player.hand) if label.startswith(word)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("people", "command", "store"),
    [
        (3, "/ramee", "moto"),
        *only_in_full((2, "/ramee", "moto"), (8, "/ramee", "sqlite")),
        (4, "/rummy", "sqlite"),
        (3, "/ramee twentyone", "sqlite"),
    ],
)
def test_a_deal_from_lobby_to_result(people, command, store, caplog):
    with open_room(people, on=store) as room:
        result = play_watched(room, caplog, command, choices=["Match"] * (command == "/rummy"))
        table = room.stored()
        assert "declared." in result.text
        assert "pure run" in result.text
        for cards in table.view(None).shown:
            assert cards_in(" ".join(map(str, cards))) <= cards_in(result.text)
        assert sum(seat.points for seat in table.seats) == 0


@pytest.mark.slow
def test_a_match_of_three_deals(caplog):
    with open_room(1) as room:
        play_watched(room, caplog, "/rummy 3", computers=1)
        assert room.stored().deal.number >= 3


@pytest.mark.parametrize(
    ("people", "gets"), [(2, "13 cards, 1 pack"), (3, "9 cards, 1 pack"), (5, "21 cards, 3 packs")]
)
def test_the_lobby_says_what_the_table_will_get(people, gets):
    with open_room(people) as room:
        room.open_lobby("/ramee")
        assert f"{people} players: {gets}" in room.table.text


def test_a_card_from_the_stock_is_private_and_one_from_the_open_pile_is_not(room):
    room.start("/ramee")
    first, pile = room.mover, movers_view(room).open_card
    answer = first.play(DRAW_STOCK)
    drawn = movers_view(room).drawn
    room.wait(4)
    assert face(drawn) in answer.text
    assert f"You drew {face(drawn)}" in first.hand.text
    assert cards_in(room.table.text) == cards_in(f"{pile} {movers_view(room).cut}")
    assert any(face(drawn) in label for label in offered(first, "Discard"))

    first.play()
    second, taken = room.mover, movers_view(room).open_card
    second.play(DRAW_OPEN)
    room.wait(4)
    assert f"{second.name} · took {face(taken)}" in room.table.text


def test_any_other_card_is_picked_and_then_discarded_by_name(room):
    room.start("/ramee")
    player = room.mover
    player.play(DRAW_STOCK)
    hand = movers_view(room).hand
    for card in (hand[0], hand[-1]):
        player.tap(next(b for row in player.hand.buttons for b in row if b["text"].rstrip("★") == face(card)))
    (discard,) = offered(player, "Discard")
    player.tap(discard)
    assert movers_view(room).open_card == hand[-1]


def test_a_complete_hand_is_offered_nothing_but_declare():
    with open_room(2) as room:
        room.start("/ramee")
        while not ((view := movers_view(room)).drawn and winning_discards(view.hand, view.wild, view.rules)):
            assert offered(room.mover, "Declare") == []
            room.mover.play()
        winner = room.mover
        for row in winner.hand.buttons[1:]:
            winner.tap(row[0])
            assert offered(winner, "Discard") == []
        (declare,) = offered(winner, "Declare")
        winner.tap(declare)
        assert f"🏆 {winner.name} wins" in room.table.text


def test_the_hand_shows_its_melds_as_rows_and_its_points(room):
    room.start("/ramee")
    view = movers_view(room)
    split = arrange(view.hand, view.wild, view.rules)
    rows = [line for line in room.mover.hand.text.splitlines() if line.startswith("✓")]
    assert len(rows) == len(assist.layout(view, view.hand).melds) > 0
    assert f"{split.points} pts" in room.mover.hand.text


def test_without_assistance_a_wrong_declaration_costs_100():
    with open_room(3) as room:
        room.start("/ramee", choices=["Assistance: on"])
        player = room.mover
        player.play(DRAW_STOCK)
        assert "✓" not in player.hand.text
        player.tap(player.hand.buttons[-1][0])
        player.tap("Declare…")
        assert "costs 100" in player.tap("Declare, and lose", player.hand).text
        room.wait(4)
        assert f"{player.name} showed" in room.table.text
        room.play_deal()
        assert room.stored().seat_of(player.id).points == -100


def test_dropping_takes_two_different_taps():
    with open_room(2) as room:
        room.start("/rummy")
        player = room.mover
        before = player.hand
        for _ in range(2):
            player.tap("Drop…", before)
        player.tap("Stay in")
        assert room.stored().deal.moves == ()
        player.tap("Drop…")
        player.tap("Drop out and lose 20")
        assert [seat.points for seat in room.stored().seats] == [-20, 20]


def test_a_turn_that_runs_out_draws_and_discards(room):
    room.start("/ramee")
    first, hand = room.mover, movers_view(room).hand
    room.wait(120)
    table = room.stored()
    assert room.mover is not first
    assert table.view(table.seat_of(first.id)).hand == hand
