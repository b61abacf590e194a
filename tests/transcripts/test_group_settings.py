"""/settings, for a group's admins. An owns the group."""

import json
import zlib
from datetime import UTC, datetime

import pytest

from bot.app.documents import KEPT_FOR, chat_key
from bot.app.ports import Item
from bot.app.standings import Career, Member, Tally
from bot.chat.buttons import Press, Verb
from bot.features.settings.screens import AREAS
from bot.games.keyboard import ROW_WIDTH
from bot.table.choices import GroupSettings, Pace
from bot.table.ids import TableId
from bot.table.state import Phase
from bot.text import LANGUAGES
from tests.pages import WITH_PAGE, Page
from tests.room import Player, labels, open_room

ONLY_ADMINS = "Only a group admin can change the settings."
ADMINS_OPEN = "In this group, only an admin can open a table."


class Settings:
    """The message that /settings brings."""

    def __init__(self, admin, **how):
        (message,) = admin.say("/settings", **how)
        self.admin, self.serial = admin, message.serial

    @property
    def message(self):
        return self.admin.chat.history[self.serial]

    def tap(self, *buttons):
        return [self.admin.tap(button, self.message) for button in buttons][-1]


def choose(room, *buttons):
    Settings(room.players[0]).tap(*buttons)


def stored_settings(room):
    return room.app.settings(room.home).get()


def test_each_setting_shows_its_value_and_done_takes_the_message_away(room):
    settings = Settings(room.players[0])
    assert settings.tap("Who opens").text == "Who opens a table: admins"
    settings.tap("Game", "Ramee · points", "Pace", "20 s", "Results", "Time zone", "Asia", "13:30 · UTC+5:30")
    assert labels(settings.message) == [
        "Who opens a table: admins",
        "Language: the opener's ▸",
        "Game: Ramee · points ▸",
        "Pace: 20 s a turn ▸",
        "Results: no picture",
        "Time zone: UTC+5:30 ▸",
        "Take somebody off the standings ▸",
        "Ban somebody ▸",
        "Done",
    ]
    settings.tap("Done")
    assert room.public() == []


def test_only_admins_may_and_each_tap_is_checked_again(room):
    an, binh, *_ = room.players
    assert binh.say("/settings")[0].text == ONLY_ADMINS
    assert "Send that in a group" in an.in_private().say("/settings")[0].text
    room.telegram.make_admin(binh.person, room.chat)
    settings = Settings(binh, anonymous=True)
    settings.tap("Results")
    room.chat.members[binh.id] = "member"
    assert {settings.tap(label).text for label in labels(settings.message)} == {ONLY_ADMINS}
    assert stored_settings(room) == GroupSettings(has_picture=False)


def test_an_admin_of_another_group_changes_nothing_here(room):
    person = room.players[1].person
    theirs = Settings(Player(room, person, room.telegram.group("Binh's", [person])))
    forged = Press(TableId(room.home), Verb.SETTINGS, detail="opens/admins")
    assert "does not work here" in theirs.admin.tap_data(str(forged), theirs.message).text
    assert stored_settings(room) == GroupSettings()


@pytest.mark.parametrize(
    "detail", ["zone/7", "game/chess", "pace/crawl", "people/x", "off/", "what", "a/b/c"]
)
def test_a_button_that_was_never_offered_changes_nothing(room, detail):
    settings = Settings(room.players[0])
    press = Press(TableId(room.home), Verb.SETTINGS, detail=detail)
    assert "does not work here" in settings.admin.tap_data(str(press), settings.message).text
    assert stored_settings(room) == GroupSettings()


def test_where_only_admins_open_a_table_its_players_may_still_play_again():
    with open_room(env=WITH_PAGE) as room:
        an, binh, chi, _dev = room.players
        choose(room, "Who opens")
        assert [binh.say(command)[0].text for command in ("/ramee", "/play")] == [ADMINS_OPEN] * 2
        an.say("/thirteen", anonymous=True)
        binh.say("/thirteen")
        binh.tap("Add computer")
        binh.tap("Deal")
        room.play_match()

        page = Page(room, chi.person)
        assert {chi.tap(label).text for label in ("Rematch", "Change setup")} == {ADMINS_OPEN}
        for refused in (page.post("open", game="house"), page.post("rematch", turn=room.stored().version)):
            assert (refused.status, refused.json["reason"]) == (409, ADMINS_OPEN)
        binh.tap("Rematch")
        assert room.stored().phase is Phase.PLAYING
        binh.insist("/end")
        assert Page(room, an.person).post("open", game="house").status == 200


def test_settings_hold_in_every_topic_after_a_table_expires_and_in_the_supergroup():
    with open_room(supergroup=False) as room:
        choose(room, "Game", "House", "Pace", "45 s", "Language", "Tiếng Việt")
        room.wait(KEPT_FOR + 1)
        for update in room.telegram.migrate(room.chat):
            room.deliver(update)
        room.chat.forum = True
        room.players[1].in_topic(7).say("/play")
        chat = room.chat_state(7)
        assert (chat.table.game.name, chat.table.choices.pace, chat.languages.table) == (
            "house",
            Pace.FAST,
            "vi",
        )
        assert Settings(room.players[0]).tap("Kết quả").text == "Kết quả: không có ảnh"


def test_players_may_change_the_pace_and_language_until_the_next_table_opens(room):
    choose(room, "Pace", "45 s", "Language", "English")
    an = room.open_lobby(choices=["Pace: fast"])
    an.say("/language hi")
    assert (room.stored().choices.pace, room.chat_state().languages.table) == (Pace.BLITZ, "hi")
    an.insist("/end")
    an.say("/thirteen")
    assert "45 s a turn" in room.table.text


def test_play_opens_thirteen_at_first_and_leaves_a_song_to_a_music_bot(room):
    assert room.players[0].say("/play some song") == []
    assert room.players[0].say("/play")[0].text.startswith("Thirteen · classic")


@pytest.mark.slow
def test_a_change_reaches_a_game_in_play_and_a_move_reads_one_item(game, caplog):
    choose(game, "Results", "Language", "Tiếng Việt")
    game.wait(5)
    assert "Ngồi" in labels(game.table)
    caplog.set_level("INFO")
    game.mover.play()
    assert json.loads(caplog.messages[-1])["read_calls"] == 1
    for player in game.players:
        player.tap(game.table.buttons[0][0], game.table)
    game.play_match()
    assert not any(message.file for message in game.chat.history.values())


@pytest.mark.parametrize(("zone", "is_new_month"), [("UTC+7", False), ("UTC+3", True)])
def test_the_month_ends_at_midnight_in_the_groups_time_zone(room, zone, is_new_month):
    """A match at 18:00 UTC on the 31st, and /top four hours later."""
    choose(room, "Time zone", "Asia", zone)
    room.now = datetime(2027, 1, 31, 18, tzinfo=UTC).timestamp()
    room.start(seated=2).play_match()
    room.wait(4 * 3600)
    assert ("month\nNo matches yet" in room.players[0].say("/top")[0].text) == is_new_month


def test_a_deleted_account_is_taken_off_the_standings_after_a_question(room):
    an, binh, *_ = room.players
    room.start(seated=2).play_match()
    del room.telegram.people[binh.id], room.chat.members[binh.id]
    settings = Settings(an)
    settings.tap("Take somebody off", "Binh · 1 match")
    question = settings.message
    assert question.text.startswith("Take Binh off the standings?")
    assert "Binh" in an.say("/top")[0].text

    assert settings.tap("Take them off").text == "Binh is off the standings."
    top = an.say("/top")[0].text
    assert ("An ·" in top, "Binh" in top) == (True, False)
    assert an.tap("Take them off", question).text == "They are off the standings already."


@pytest.mark.parametrize(("count", "wanted"), [(11, 10), (101, 55), (1000, 0), (1000, 637)])
def test_anybody_in_big_standings_is_three_taps_away(room, count, wanted):
    standings = room.app.standings(room.home)
    for number in range(count):
        member = Member(9000 - number, 1 + number, f"P{number:03}", {"thirteen": Career(Tally(played=2))})
        standings.member(member.id).create(member)
    settings, name = Settings(room.players[0]), f"P{wanted:03}"
    settings.tap("Take somebody off")
    for _tap in range(3):
        if "Take them off" not in (shown := labels(settings.message)):
            assert len(shown) <= 11
            settings.tap(max(label for label in shown[:-1] if label[:4] <= name))
    assert settings.tap("Take them off").text == f"{name} is off the standings."
    assert len(room.members()) == count - 1


def test_damaged_settings_stop_no_game_and_an_admin_starts_them_afresh(room):
    an, binh, *_ = room.players
    room.store.put(chat_key(room.home, "settings"), Item(b"junk", 1))
    room.start(seated=2).play_match()
    assert "Binh" in an.say("/top")[0].text
    (offer,) = an.say("/settings")
    assert binh.tap("Start afresh", offer).text == ONLY_ADMINS
    an.tap("Start afresh", offer)
    assert "Done" in labels(Settings(an).message)


@pytest.mark.parametrize("language", ["en", "vi"])
def test_every_label_fits_a_phone(room, language):
    settings = Settings(room.players[0])
    settings.tap("Language", LANGUAGES[language])
    first = settings.message
    pages = ["", "language", "game", "pace", "zone", *AREAS]
    for page in pages:
        settings.admin.tap_data(str(Press(TableId(room.home), Verb.SETTINGS, detail=page)), first)
        for row in settings.message.buttons:
            assert len(row) * (2 + max(len(key["text"]) for key in row)) <= ROW_WIDTH + 2, row


BANNED = "An admin has banned you from this group's games."


def test_a_ban_outlasts_the_game_and_a_forget_and_holds_until_it_is_lifted():
    with open_room(3, env=WITH_PAGE) as room:
        an, binh, _chi = room.players
        room.open_lobby()
        an.say("/remove Binh")
        choose(room, "Ban somebody ▸", "Binh", "Ban them")
        binh.forget()
        room.wait(2 * 3600)
        assert not room.stored().is_on
        assert binh.say("/thirteen")[0].text == BANNED
        an.say("/thirteen")
        assert binh.tap("Join").text == Page(room, binh.person).post("join").json["reason"] == BANNED
        assert not any(b"Binh" in zlib.decompress(item.body) for _key, item in room.store.scan())
        choose(room, "Lift a ban ▸", f"? {binh.id}")
        binh.tap("Join")
        assert room.stored().seat_of(binh.id)


@pytest.mark.parametrize("is_over", [False, True])
def test_a_ban_unseats_at_once(is_over):
    with open_room(2) as room:
        an, binh = room.players
        room.start()
        if is_over:
            room.play_match(think=0)
        choose(room, "Ban somebody ▸", "Binh", "Ban them")
        assert [seat.id for seat in room.stored().people] == [an.id]
        assert not any("can join the next" in message.text for message in room.public())
        assert binh.tap("Rematch" if is_over else "Join").text == BANNED


def test_where_only_admins_open_tables_a_member_is_not_advised_to(room):
    an, _binh, chi, _dev = room.players
    Settings(an).tap("Who opens a table: anyone")
    assert "An admin can open one" in chi.say("/table")[0].text
    room.start(seated=2)
    assert ("A game is on here.", []) in [(message.text, message.buttons) for message in chi.say("/ramee")]


def test_an_admin_bot_shows_the_settings_and_the_like_to_their_asker_alone(game):
    an = game.players[0]
    game.deliver(game.telegram.make_admin(game.telegram.bot, game.chat))
    for command in ("/remove", "/remove Binh", "/learn", "/language", "/ramee"):
        (answer,) = [message for message in an.say(command) if "Peek" not in labels(message)]
        assert answer.receiver == an.person
    settings = Settings(an)
    settings.tap("Who opens a table: anyone")
    assert settings.message.receiver == an.person and "anyone" not in labels(settings.message)[0]
    settings.tap("Done")
    assert settings.serial not in [message.serial for message in an.sees]
