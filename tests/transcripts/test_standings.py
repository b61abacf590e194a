import re
import zlib
from unittest import mock

import pytest

from bot.app.documents import Document
from bot.app.events import Participant, Result
from bot.app.ports import StoreError
from bot.features.standings import counting
from engine import GAMES
from tests.engine.thirteen.deals import after, dealt
from tests.room import Player, open_room, standings_failing


def play_again(room):
    room.players[0].tap("Change setup")
    room.players[0].tap("Deal")
    room.play_match(think=0)


def winner_of(room):
    return next(player for player in room.players if player.id == room.stored().next_deal.last_winner)


def said(player, command):
    return player.say(command)[0].text


def everything_stored(room, *partitions):
    keys = [key for partition in partitions for key in room.store.keys(partition, "")]
    return b"".join(zlib.decompress(room.store.get(key).body) for key in keys).decode()


@pytest.mark.slow
def test_top_ranks_each_game_for_this_week_this_month_and_all_time(room):
    an = room.players[0]
    assert "No match" in said(an, "/top")
    room.start().play_match()
    winner = winner_of(room)
    week, month, ever = said(an, "/top").split("\n\n")
    assert week == month.replace("month", "week")
    assert month.startswith(f"Thirteen · this month\n1. {winner.name} · ")
    assert month.splitlines()[1:] == ever.splitlines()[1:]
    first, *others = map(int, re.findall(r"· (\d+) · won", month))
    assert first > max(others) == min(others)

    no_week = "Thirteen · this week\nNo matches yet."
    room.wait(2 * 86_400)  # from Friday to Sunday
    assert said(an, "/top").startswith(week)
    room.wait(86_400)
    assert said(an, "/top") == f"{no_week}\n\n{month}\n\n{ever}"
    room.wait(17 * 86_400)
    assert said(an, "/top") == f"{no_week}\n\nThirteen · this month\nNo matches yet.\n\n{ever}"
    room.start().play_match()
    week, month, ever = said(an, "/top").split("\n\n")
    assert (week.count(" of 1"), month.count(" of 1"), ever.count(" of 2")) == (4, 4, 4)


@pytest.mark.slow
def test_stats_count_matches_wins_streak_and_the_best_hand():
    with open_room(2) as room:
        room.start().play_match()
        wins, plays = [winner_of(room) is room.players[0]], []
        for _ in range(5):
            play_again(room)
            wins.append(winner_of(room) is room.players[0])
            plays += room.stored().view(None).history
        longest_play = max(len(move.cards) for seat, move in plays if seat == 0)
        streak = [*reversed(wins), False].index(False)
        text = said(room.players[0], "/stats")
        assert f"Played 6 · won {sum(wins)} · streak {streak}" in text
        assert len(text.partition("Best hand: ")[2].splitlines()[0].split()) >= longest_play > 1


def test_games_alone_are_counted_apart_and_private_stats_add_up_every_chat(room):
    an = room.players[0]
    room.start(seated=1, computers=1).play_match()
    assert "No match" in said(an, "/top")
    alone = an.in_private()
    alone.say("/thirteen")
    alone.tap("Deal")
    while mover := alone.stored().mover:
        room.wait(1) if mover.is_computer else alone.play()
    assert "Thirteen · alone\nPlayed 1 " in said(an, "/stats")
    assert "Thirteen · alone\nPlayed 2 " in said(alone, "/stats")


def test_a_result_that_could_not_be_filed_is_filed_later_and_once(game):
    real = Document.create

    def file_and_fail(*args):
        real(*args)
        raise StoreError("the reply was lost")

    with mock.patch.object(Document, "create", file_and_fail):
        game.play_match()
        assert "🏆" in game.table.text
    game.wait(60)
    assert game.item().events == []
    assert said(game.players[0], "/top").count(" of 1") == 12


def test_nextgame_mentions_once_in_whichever_topic_opens_a_table():
    with open_room(forum=True) as room:
        an, binh = room.players[0].in_topic(7), room.players[1]
        assert "once" in said(binh, "/nextgame")
        _, call = an.say("/thirteen")
        assert f"tg://user?id={binh.id}" in call.html
        an.insist("/end")
        assert len(an.say("/thirteen")) == 1


def test_forget_erases_a_person_from_every_chat(game):
    an, binh = game.players[:2]
    game.play_match()
    result = game.table
    elsewhere = Player(game, binh.person, game.telegram.group("Elsewhere", [binh.person]))
    elsewhere.say("/nextgame")
    binh.in_private().say("/language en")
    partitions = f"chat#{game.home}", f"chat#{elsewhere.home}", f"person#{binh.id}"
    assert "Binh" in everything_stored(game, *partitions)

    assert "erased" in binh.in_private().forget().text
    stored = everything_stored(game, *partitions)
    assert "Binh" not in stored
    assert not re.search(rf"\b{binh.id}\b", stored)
    assert "Chi" in said(an, "/top")
    an.tap("Record", result)
    record = an.sees[-1].file.content.decode()
    assert ("Chi" in record, "Binh" in record) == (True, False)


@pytest.mark.parametrize("command", ["/top", "/nextgame"])
def test_a_groups_commands_say_so_in_the_private_chat(room, command):
    assert "in a group" in said(room.players[0].in_private(), command)


def test_bombs_are_counted_and_outrank_a_longer_play():
    deal = after(
        dealt("3S 4S 5S 6S 7S 9S 9C 9D 9H", "2H KS"), "play 3S 4S 5S 6S 7S", "pass", "play 9S 9C 9D 9H"
    )
    feats = GAMES["thirteen"].feats(GAMES["thirteen"].view(deal, None), 0)
    assert (feats.bombs, feats.cards) == (1, "9S 9C 9D 9H")


def test_a_leaver_is_last_even_if_their_seat_goes_out_first_and_one_winner_is_named_everywhere():
    with open_room(3) as room:
        room.start(choices=["Instant wins: on"])
        while min((view := room.stored().view(None)).counts) > 1:
            room.mover.play()
        leaver = room.players[view.counts.index(1)]
        leaver.leave()
        while room.stored().mover:
            view = room.stored().view(room.stored().mover)
            room.mover.play(room.stored().game.safe_move(view))
        counts = room.stored().view(None).counts
        winner = room.players[counts.index(min(filter(None, counts)))]
        assert f"🏆 {winner.name} wins\nWins tonight: {winner.name}\u00a01" in room.table.text
        assert f"3. {leaver.name} · +1 · left" in room.table.text
        top = said(leaver, "/top")
        assert re.findall(r"(\w+) · \d+ · won 1", top) == [winner.name] * 3
        assert top.splitlines()[-1].startswith(f"3. {leaver.name} ")


@pytest.mark.parametrize("command", ["/leave", "/end"])
def test_whoever_walks_out_is_last_even_if_the_match_is_then_given_up(command):
    with open_room(2) as room:
        an, binh = room.start(choices=["Instant wins: on"]).players
        an.leave()
        binh.insist(command)
        assert re.search(r"1\. Binh .* won 0 of 1\n2\. An ", said(an, "/top"))


def test_somebody_who_left_and_is_forgotten_does_not_come_back_with_the_result(game):
    binh = game.players[1]
    binh.leave()
    binh.forget()
    game.play_match()
    assert "Binh" not in everything_stored(game, f"chat#{game.home}", f"person#{binh.id}")


def test_forgetting_reaches_a_result_that_is_not_filed_yet(game):
    with standings_failing():
        game.play_match()
        game.players[1].forget()
    game.wait(300)
    top = said(game.players[0], "/top")
    assert ("Chi" in top, "Binh" in top) == (True, False)


def test_a_result_counts_even_if_its_table_started_its_versions_afresh(room):
    stored = room.app.table(room.table_id).blank()
    for version, at in [(900, 10.0), (900, 10.0), (5, 4_000_000.0)]:
        counting.count(room.app, stored, Result(version, at, "thirteen", (Participant(1, "An", place=1),)))
    assert room.members()[0].games["thirteen"].alone.played == 2
