"""Pools, matches for chips, matches of any length, and house rules, through the webhook."""

import re

import pytest

from bot.table.state import Phase
from engine import record
from engine.ramee import DROP
from tests.room import labels, open_room
from tests.sampling import only_in_full
from tests.secrecy import Watchman
from tests.transcripts.test_picture import played


def recorded_scores(room):
    """For each deal, each player's score by name, from the text that `thirteen verify` reads."""
    for _saved, text in room.records():
        yield dict(zip(re.findall(r"# Seat \d: (\w+)", text), record.read(text).scores, strict=True))


@pytest.mark.slow
def test_a_pool_of_six_with_a_knock_out_a_rejoin_and_a_leaver_adds_up():
    with open_room(6, seed=1) as room:
        room.after_each.append(Watchman(room))
        an, *_, leaver = room.start(
            "/rummy pool101", choices=["House rules", "Rejoin up to", "+10", "+10"]
        ).players
        players, rejoins, out_after = {player.name: player for player in room.players}, {}, {}
        while room.stored().in_match:
            room.play_deal(think=0)
            number, text = room.stored().deal.number, room.table.text
            for name in re.findall(r"\w+", "".join(re.findall(r"Out of the match: (.*)", text))):
                out_after[name] = number
            if (
                offer := re.search(r"(\w+) may rejoin before the next deal, on (\d+) of 101", text)
            ) and not rejoins:
                name = offer[1]
                assert players[name].tap("Rejoin").text == "You are back in."
                assert f"{name} has rejoined, on {offer[2]} of 101" in room.table.text
                again = players[name].tap_data(f"{room.home}|R|{room.stored().lobby.version}||")
                assert again.text == "You are back in."
                rejoins[name] = number
                del out_after[name]
            if number == 2:
                leaver.leave()
            if room.stored().in_match:
                room.next_deal(an)
                assert {seat.name for seat in room.stored().players} == set(players) - set(out_after)
        assert rejoins and out_after

        totals = dict.fromkeys(players, 0)
        for number, scores in enumerate(recorded_scores(room), 1):
            totals |= {name: totals[name] - score for name, score in scores.items()}
            highest = max(totals[name] for name in scores if totals[name] < 101)
            totals |= {name: highest + 1 for name, after in rejoins.items() if after == number}
        shown = re.findall(r"\d\. (\w+) · (\d+) of 101", room.table.text.partition("The match")[2])
        assert {name: int(total) for name, total in shown} == totals
        sheet = room.stored().sheets[-1]
        assert {sheet.columns[column].name: -total for column, total in sheet.ranked()} == totals
        assert "Back in: " in (score := an.say("/score")[0].text) and "gave the others" in score
        *stayed, last = [name for name, _total in shown]
        assert last == leaver.name
        assert stayed == sorted(
            stayed, key=lambda name: (totals[name] >= 101, -out_after.get(name, 99), totals[name])
        )
        assert f"🏆 {stayed[0]} wins" in room.table.text


def drop(room):
    room.mover.play(DROP)


@pytest.mark.slow
def test_whoever_is_out_of_a_pool_watches_and_a_latecomer_waits_for_the_next_match():
    with open_room(4) as room:
        choices = ["pool 101", "House rules", "First drop", *["+10"] * 9]
        an, binh, _, dev = room.start("/ramee", seated=3, choices=choices).players
        assert dev.tap("Join").text == "You get a seat at the next match."
        drop(room)
        room.play_deal()
        assert "Out of the match: An" in room.table.text
        assert (
            "only when the result offers it"
            in binh.tap_data(f"{room.home}|R|{room.stored().lobby.version}||").text
        )
        room.next_deal(an)
        assert "▫ An · out · 110 of 101" in room.table.text
        assert "out of this match" in an.sees[-1].text
        room.play_match()
        an.tap("Change setup")
        assert [(seat.name, seat.points) for seat in room.stored().seats] == [
            (name, 0) for name in ("An", "Binh", "Chi", "Dev")
        ]


COSTLY_DROP = ["House rules", "First drop", *["+10"] * 9]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("pace", "waits", "told"),
    [("relaxed", 20, "An may still rejoin. You can deal in "), ("untimed", 24 * 3600, "An has a day to tap")],
)
def test_whoever_may_rejoin_is_called_and_given_time(pace, waits, told):
    with open_room(3) as room:
        an, binh, _ = room.start(f"/rummy 101 {pace}", choices=COSTLY_DROP).players
        drop(room)
        room.play_deal()
        assert f'tg://user?id={an.id}">An</a>: you are out, but may' in room.public()[-1].html
        room.now += waits - 10
        assert binh.tap("Next deal").text.startswith(told)
        room.wait(10)
        binh.tap("Next deal")
        assert room.stored().deal.number == 2
        assert "out of this match" in an.tap("Peek", room.table).text


@pytest.mark.slow
def test_leaving_a_pool_once_out_costs_no_place():
    with open_room(4) as room:
        room.start("/rummy 101", choices=COSTLY_DROP)
        out = []
        for _deal in range(2):
            out.append(room.mover)
            drop(room)
            room.play_deal()
            room.next_deal(out[0])
        assert "your place stands" in out[1].leave().text
        room.play_match()
        assert re.search(
            rf"3\. {out[1].name} .*\n4\. {out[0].name} ", room.table.text.partition("The match")[2]
        )


def test_a_pool_ends_when_only_computers_are_still_in():
    with open_room(1) as room:
        (an,) = room.start("/rummy 101", computers=3, choices=COSTLY_DROP).players
        drop(room)
        room.play_deal()
        room.next_deal(an)
        room.play_deal()
        assert "Only computers are still in" in room.table.text and "4. An" in room.table.text
        assert "Rematch" in labels(room.table)


def test_a_match_for_chips_that_is_ended_gives_what_each_won_or_lost():
    with open_room(3) as room:
        an = room.start("/rummy deals").players[0]
        drop(room)
        drop(room)
        assert "An −20 · Binh −20 · Chi +40" in an.insist("/end")[0].text


@pytest.mark.parametrize(
    ("words", "title"),
    [
        ("demla", "Thirteen · Đếm lá"),
        ("Tiến  Lên", "Thirteen · Tiến Lên"),
        ("rummy", "Ramee · points"),
        ("POOL 101", "Ramee · pool 101"),
        ("rummy 21", "Ramee · 21 cards"),
        ("House Thirteen", "House Thirteen"),
        ("poker", "I do not know that game"),
        ("rummy gin", "I do not know those rules"),
    ],
)
def test_rules_and_invite_take_any_presets_name(room, words, title):
    an = room.open_lobby("/thirteen party")
    assert an.say(f"/rules {words}")[0].text.startswith(title)
    assert an.in_private().say(f"/invite {words}")[0].text.startswith(title)


def test_two_of_three_who_are_level_on_chips_play_a_tie_break_that_moves_none():
    with open_room(3) as room:
        an = room.start("/rummy deals").players[0]
        for _deal in range(2):
            drop(room)
            drop(room)
            an.tap("Next deal")
        assert [seat.name for seat in room.stored().players] == ["An", "Chi"]
        assert DROP not in room.stored().view(room.stored().mover).moves
        room.play_deal()
        table = room.stored()
        assert table.phase is Phase.OVER
        recount = {
            name: 160 + sum(each.get(name, 0) for each in recorded_scores(room))
            for name in ("An", "Binh", "Chi")
        }
        assert (
            {seat.name: seat.points for seat in table.seats}
            == recount
            == {"An": 180, "Binh": 120, "Chi": 180}
        )
        winner, second = sorted(
            table.players, key=lambda seat: table.player_of(seat) != table.view(None).winner
        )
        match = f"1. {winner.name} · 180 chips\n2. {second.name} · 180 chips\n3. Binh · 120 chips"
        assert match in room.table.text


@pytest.mark.parametrize(
    ("command", "preset", "option", "value"),
    [
        ("/thirteen classic 21", "classic", "target", 21),
        ("/thirteen  7", "classic", "target", 7),
        ("/ramee Points 4", "points", "deals", 4),
        ("/rummy deals 6", "deals", "deals", 6),
        ("/rummy Pool 201", "pool201", "limit", 201),
    ],
)
def test_a_command_can_name_a_preset_and_a_length_as_people_type_them(room, command, preset, option, value):
    room.players[0].say(command)
    table = room.stored()
    assert (table.choices.setup_of(table.game).preset, getattr(table.rules, option)) == (preset, value)


@pytest.mark.parametrize(
    ("command", "told"),
    [
        ("/thirteen classic 0", "from 1 to 999"),
        ("/thirteen -3", "from 1 to 999"),
        ("/house 5", "take no number"),
    ],
)
def test_a_length_that_cannot_be_is_refused_and_opens_nothing(room, command, told):
    assert told in room.players[0].say(command)[0].text
    assert not room.stored().is_on


def test_the_menu_steps_to_any_target(room):
    room.open_lobby(choices=["Match: one deal", "+10", "+10", "−1", "−1", "−1", "−1"])
    assert (room.stored().rules.target, room.stored().rules.scoring) == (21, "places")
    assert "Match: first to 21" in labels(room.table)


def test_house_rules_are_one_step_away_and_are_remembered_for_their_preset(room):
    an = room.open_lobby("/rummy pool101")
    assert "House rules" not in room.table.text + "".join(labels(room.table))
    for label in ("Rules ▾", "House rules", "Later drop", "+10", "−1", "◂ Rules", "pool 201"):
        an.tap(label)
    assert room.stored().rules.drop_costs == (25, 50)
    for text in ("/end", "/thirteen", "/end", "/ramee pool101"):
        an.insist(text)
    assert "House rules: Later\u00a0drop\u00a049" in room.table.text
    assert room.stored().rules.drop_costs == (20, 49)
    for label in ("Rules ▾", "House rules", "Back to the usual prices"):
        an.tap(label)
    assert room.stored().rules.drop_costs == (20, 40)


def test_the_rules_menu_says_in_a_line_what_each_preset_is(room):
    room.open_lobby("/ramee").tap("Rules ▾")
    for line in ("Ramee: One pure run", "pool 101: A knock-out", "deals: The most chips"):
        assert line in room.table.text


@pytest.mark.slow
@pytest.mark.parametrize(
    "command",
    ["/tienlen", "/rummy pool101", "/rummy deals", *only_in_full("/thirteen demla", "/rummy twentyone")],
)
def test_a_match_for_points_gets_its_picture_and_counts_once_in_the_standings(command):
    with open_room(2, seed=1, pictures=True) as room:
        low_limit = ["House rules", "Out at", *["−10"] * 8] * ("pool" in command)
        podium, *_ = played(room.start(command, choices=low_limit))
        table = room.stored()
        sign = -1 if "pool" in command else 1
        assert {each.name: each.score for each in podium.finishers} == {
            seat.name: sign * seat.points for seat in table.seats
        }
        assert podium.preset == table.choices.setup_of(table.game).preset
        assert podium.cards or table.final, "only an endless match ends with no last hand to show"
        winner = podium.finishers[0].name
        assert f"🏆 {winner} wins" in room.table.text
        members = room.members()
        tallies = {member.name: member.games[table.game.name].all_time for member in members}
        assert {name: (tally.played, tally.won) for name, tally in tallies.items()} == {
            name: (1, name == winner) for name in ("An", "Binh")
        }


def test_a_pool_that_is_ended_gives_the_totals_as_its_table_did(room):
    an = room.start("/rummy pool101", seated=2).players[0]
    drop(room)
    assert "An 20 · Binh 0" in an.insist("/end")[-1].text
