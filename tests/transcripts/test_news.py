"""What the shared screens say is so, and a player is told what befalls them."""

import re

import pytest

from bot.app.documents import chat_key
from bot.app.ports import Key
from bot.app.subscribers import MOST_PENDING
from tests.room import Player, open_room
from tests.transcripts.test_people import GAMES, play_while_one_sleeps
from tests.transcripts.test_standings import everything_stored, play_again, said
from tests.transcripts.test_start_afresh import spoil


@pytest.mark.slow
@pytest.mark.parametrize(("computers", "told"), [(0, "end of the line"), (1, "Join takes it back")])
def test_leaving_while_somebody_waits_says_whether_the_seat_will_go_to_them(computers, told):
    with open_room(5) as room:
        room.start("/thirteen party", seated=4 - computers, computers=computers, choices=["Match: one deal"])
        an, _, chi, _, esha = room.players
        esha.tap("Join")
        chi.tap("Leave")
        assert told in chi.sees[-1].text
        assert told in chi.tap("Leave the match", chi.sees[-1]).text
        room.play_deal()
        an.tap("Next deal")
        assert ("Welcome back" in chi.tap("Join").text) == bool(computers)


@pytest.mark.slow
def test_the_end_of_a_match_gives_the_deal_and_the_match_each_their_own_places():
    with open_room(seed=1) as room:
        room.start(choices=["Match: one deal"]).play_match()
        table, text = room.stored(), room.table.text
    deal, match = re.fullmatch(r"(?s)(.*)The match\n(.*)", text).groups()
    scores, places = table.game.scores(table.deal.state), table.game.places(table.deal.state)
    totals = [seat.points for seat in table.seats]
    assert sorted(range(4), key=places.__getitem__) != sorted(range(4), key=lambda seat: -totals[seat])
    for number, seat in enumerate(table.seats):
        assert re.search(rf"{places[number]}\. {seat.name} · \+?{scores[number]}\n", deal)
        assert f"{1 + sum(total > seat.points for total in totals)}. {seat.name} · {seat.points} pt" in match


@pytest.mark.slow
def test_a_player_who_is_removed_while_ahead_wins_nothing(room):
    room.start(choices=["Match: one deal"]).play_deal()
    leader = max(room.stored().seats[1:], key=lambda seat: seat.points)
    room.players[0].insist(f"/remove {leader.name}")
    room.play_match()
    (winner,) = re.findall(r"🏆 (\w+) wins", room.table.text)
    assert winner != leader.name
    assert re.search(rf"4\. {leader.name} · \d+ pts · left", room.table.text)
    assert re.findall(r"(\w+)\u00a01", room.table.text) == [winner]
    assert re.findall(r"(\w+) · \d+ · won 1", said(room.players[0], "/top")) == [winner] * 3


@pytest.mark.parametrize("command", GAMES)
def test_a_time_out_is_told_until_the_players_next_move(room, command):
    sleeper = room.start(command).mover
    room.wait(120)
    assert "Your time ran out, so I moved for you: " in sleeper.hand.text
    while room.mover is not sleeper:
        room.mover.play()
    assert "Your time ran out" in sleeper.hand.text
    sleeper.play()
    assert "Your time ran out" not in sleeper.hand.text


def test_a_computers_moves_and_the_change_of_host_are_told(room):
    an, binh = room.start("/ramee", seated=2).players[:2]
    play_while_one_sleeps(room, an, 2)
    binh.play()
    binh.play()
    room.wait(5)
    assert re.search(
        r"A computer moved for you: (draw from the stock|take the open card), discard", an.hand.text
    )
    assert "You are the host now" in binh.hand.text
    assert "Binh is the host now" in room.table.text


def test_a_time_out_that_ends_the_deal_is_told_in_the_result(room):
    room.start(seated=2)
    while (view := room.stored().view(room.stored().mover)).to_beat or len(view.hand) > 1:
        room.mover.play(room.stored().game.safe_move(view))
    sleeper = room.mover
    room.wait(120)
    assert f"Out of time, so I made their last move: {sleeper.name}" in room.table.text


def test_an_unanswered_question_about_leaving_does_not_hide_a_turn(game):
    unsure = game.players[(game.players.index(game.mover) + 1) % 4]
    unsure.tap("Leave")
    game.mover.play()
    assert "Your turn" in unsure.hand.text
    unsure.tap("Leave")
    game.wait(120)
    assert "Your time ran out" in unsure.hand.text


def test_a_forced_pass_is_told_on_the_next_turn():
    with open_room(5) as room:
        room.start(choices=["Instant wins: on"])
        while "You had no choice, so I moved for you: pass" not in room.mover.hand.text:
            room.mover.play()
        table = room.stored()
        assert [each.by for each in table.deal.history if each.seat == table.number_of(table.mover)][
            -1
        ] == "rules"


def test_whoever_is_removed_is_told_by_whom_and_no_hand_goes_stale(game):
    gone = game.waiting[-1]
    game.players[0].insist(f"/remove {gone.name}", ephemeral=True)
    notice = game.public()[-1]
    assert notice.text.startswith(f"An removed {gone.name} from the table.")
    assert f"tg://user?id={gone.id}" in notice.html
    assert game.stored().version == game.stored().deal.version


@pytest.mark.slow
def test_after_next_deal_the_table_names_those_whose_hands_are_far_up(room):
    an, binh, *_ = room.start(choices=["Match: one deal"]).players
    room.play_deal()
    an.tap("Next deal")
    assert "Binh, Chi, Dev: tap My hand" in room.table.text
    binh.tap("My hand")
    room.wait(4)
    assert "\nChi, Dev: tap My hand" in room.table.text


@pytest.mark.slow
def test_an_emptied_hand_fetches_the_cards_if_its_edit_was_lost(room):
    an, binh, *_ = room.start(choices=["Match: one deal"]).players
    room.play_deal()
    (emptied,) = [message for message in binh.sees if message.receiver]
    an.tap("Next deal")
    binh.tap("My hand", emptied)
    assert binh.sees[-1] == binh.hand


def test_the_winner_is_named_once_at_the_bottom_and_the_proof_is_folded_away(room):
    lobby = room.open_lobby("/ramee").table
    room.players[0].tap("Deal")
    room.play_match()
    picture, result = [message for message in room.players[0].sees if not message.receiver][-2:]
    assert (bool(picture.file), result.text.count("🏆")) == (True, 1)
    for message in (lobby, result):
        shown, folded = message.html.rsplit("<blockquote expandable>", 1)
        assert not re.search("[0-9a-f]{32}", shown + "".join(folded.splitlines()[:3]))
        assert re.search("[0-9a-f]{32}", folded)
    assert "🏆" in shown.splitlines()[-2]


def test_forget_erases_all_that_it_can_read_and_names_the_rest(game):
    binh = game.players[1]
    game.play_match()
    others = [Player(game, binh.person, game.telegram.group("Elsewhere", [binh.person])) for _ in range(2)]
    for elsewhere in others:
        elsewhere.say("/nextgame")
    others[0].say("/thirteen")
    spoil(game, chat_key(others[0].home, "book"))
    spoil(game, chat_key(others[0].home, "table#0"))
    assert "not everything" in binh.forget().text
    report = binh.sees[-1].text
    assert f"• a table of chat {others[0].home}\n• the standings of chat {others[0].home}" in report
    assert "Binh" not in everything_stored(game, f"chat#{game.home}", f"chat#{others[1].home}")


def test_forget_with_a_damaged_profile_still_erases_here(game):
    binh = game.players[1]
    game.play_match()
    spoil(game, Key(f"person#{binh.id}", "profile"))
    binh.forget()
    assert "• your profile" in binh.sees[-1].text
    assert "Binh" not in everything_stored(game, f"chat#{game.home}")


@pytest.mark.slow
def test_every_result_says_that_the_standings_cannot_be_read(caplog):
    with open_room(1) as room:
        spoil(room, chat_key(room.home, "book"))
        room.start(computers=1).play_match(think=0)
        assert "this result is not counted yet" in room.table.text
        for _ in range(MOST_PENDING):
            play_again(room)
        assert "older ones are being lost" in room.table.text
        assert f"pk=chat#{room.home} sk=book" in caplog.text
        an = room.players[0]
        (offer,) = an.say("/top")
        assert "standings are damaged" in offer.text
        an.tap("Start afresh", offer)
        play_again(room)
        assert "⚠️" not in room.table.text
        assert f"Played {MOST_PENDING + 1} " in said(an, "/stats")
