"""The catalogues are whole, and no text passes one of Telegram's limits in any language."""

import re
import unicodedata
from collections import Counter
from itertools import product
from string import Formatter
from unittest import mock

import pytest
from msgspec import structs

from bot.app.context import apply_intent
from bot.app.declarations import Where, command_menu
from bot.chat.chat import Chat
from bot.chat.screens.hand import hand_screen, pop_up
from bot.chat.screens.lobby import lobby_screen
from bot.chat.screens.reminder import mention_screen
from bot.chat.screens.result import announcement_screen
from bot.chat.screens.table import silenced_note, table_advice, table_screen
from bot.chat.state import About, Menu, Reminder
from bot.features.play.help import description, help_page, rules_page
from bot.games import WORDS
from bot.games.keyboard import ROW_WIDTH
from bot.structs import copy_of
from bot.table import names
from bot.table.choices import Pace, Setup
from bot.table.intents import Person
from bot.table.moves import Play
from bot.table.state import Pause
from bot.text import (
    ENGLISH,
    LANGUAGES,
    LOCALES,
    _,
    count_cards,
    known_language,
    lines,
    pgettext,
    speaking,
)
from bot.words.names import label
from engine.computer import choose
from infra.deploy import catalogues
from infra.sandbox.markup import parse_html, units
from tests.room import open_room
from tests.sampling import sample_size

COMMAND, SHORT_DESCRIPTION, DESCRIPTION, TAP_REPLY, HAND, MESSAGE = 256, 120, 512, 200, 1024, 4096
BOT = "b" * 32
LONGEST_NAME = "\U00010400\U000e0100\U000e0101\U000e0102" * names.LONGEST
"""Every letter carries all the marks that a name may keep."""

KEPT = re.compile(r"<[^>]*>|[<>&]|(?<![\w}])/[a-z]+|[A-Z]+_[A-Z_]+|\bJK\b|(?:10|[2-9JQKA])[♠♣♦♥]")
"""Tags, commands, settings and cards."""
NAMED_BUTTON = re.compile(
    r"\b(My hand|In private chat|Join|Deal|Resume|Rules|Start afresh)\b(?! [▾▴]| with| of the day)"
)

each_catalogue = pytest.mark.parametrize("language", catalogues.TRANSLATED)
each_language = pytest.mark.parametrize("language", LANGUAGES)


def catalogue(language):
    return catalogues.read(LOCALES / f"{language}.po")


def pairs(language):
    """Each English text with each form of its translation."""
    for message in catalogue(language):
        if message.pluralizable:
            yield from ((message.id[1], form) for form in message.string)
        elif message.id:
            yield message.id, message.string


def fields(text):
    return [field[1:] for field in Formatter().parse(text) if field[1] is not None]


def kept(text):
    symbols = [char for char in text if unicodedata.category(char) == "So"]
    return Counter([*fields(text), *KEPT.findall(text), *symbols])


def length(html):
    return units(parse_html(html)[0])


@pytest.fixture(scope="module")
def template():
    return catalogues.extracted()


# The catalogues


@each_catalogue
def test_a_catalogue_holds_just_the_strings_of_the_source(language, template):
    found = catalogue(language)
    assert {(m.context, m.id) for m in found} == {(m.context, m.id) for m in template}, "run `make words`"
    assert not found.obsolete


@each_catalogue
def test_every_string_is_translated_in_every_plural_form(language):
    found = catalogue(language)
    assert not found.fuzzy
    assert catalogues.unfinished(found) == []
    assert {len(message.string) for message in found if message.pluralizable} == {found.num_plurals}


@each_catalogue
def test_the_compiled_catalogue_is_that_of_the_written_one(language):
    assert (LOCALES / f"{language}.mo").read_bytes() == catalogues.as_mo(catalogue(language)), (
        "run `make words`"
    )


def test_every_catalogue_is_of_a_language_on_offer():
    assert {path.stem for path in LOCALES.glob("*.[mp]o")} == set(catalogues.TRANSLATED)


@each_catalogue
def test_a_translation_keeps_placeholders_tags_emoji_cards_and_commands(language):
    assert [pair for pair in pairs(language) if kept(pair[0]) != kept(pair[1])] == []


@pytest.mark.parametrize(
    "broken",
    [
        "😈 <b>{tên}</b> 2♥ /end",
        "😈 <b>{name!r}</b> 2♥ /end",
        "😈 <b>name</b> 2♥ /end",
        "😈 <b>{name}<b> 2♥ /end",
        "😈 <b>{name}</b> & 2♥ /end",
        "😈 <b>{name}</b> 3♥ /end",
        "😈 <b>{name}</b> 2♥ /het",
        "<b>{name}</b> 2♥ /end",
    ],
)
def test_a_change_to_what_must_be_kept_is_noticed(broken):
    assert kept("/end 2♥ và <b>{name}</b> 😈") == kept("😈 <b>{name}</b> 2♥ /end") != kept(broken)


@each_catalogue
def test_a_text_that_names_a_button_uses_its_label(language):
    with speaking(language):
        named = [
            (_(name) if " " in name else pgettext("button", name), text)
            for english, text in pairs(language)
            for name in NAMED_BUTTON.findall(english)
        ]
    assert named
    assert [(name, text) for name, text in named if name not in text] == []


@each_catalogue
def test_the_replies_to_a_choice_of_language_name_that_language(language):
    replies = [text for english, text in pairs(language) if "English" in english]
    assert len(replies) == 2
    assert all(LANGUAGES[language] in reply for reply in replies)


@pytest.mark.parametrize(
    ("language", "counts"),
    [
        ("en", ["0 cards", "1 card", "2 cards"]),
        ("vi", ["0 lá", "1 lá", "2 lá"]),
        ("hi", ["0 पत्ते", "1 पत्ता", "2 पत्ते"]),
    ],
)
def test_plurals(language, counts):
    with speaking(language):
        assert [count_cards(n) for n in range(3)] == counts


@pytest.mark.parametrize(
    ("tag", "language"),
    [("vi", "vi"), ("vi-VN", "vi"), ("HI_in", "hi"), ("hil", "en"), ("de", "en"), ("", "en")],
)
def test_an_apps_language_tag_is_matched_by_its_first_part(tag, language):
    assert known_language(tag) == language


@pytest.fixture
def portuguese(tmp_path):
    """Two more languages: one whose catalogue has only a few strings, and one with none."""
    partial = catalogues.Catalog("pt_BR")
    partial.add("Deal", "Dar", context="button")
    partial.add("The table is full.", "A mesa está cheia.")
    partial.add("Wait for your turn.", "Errado.", flags=["fuzzy"])
    partial.add("Picked: {cards}", "")
    partial.add(("{n} card", "{n} cards"), ("", ""))
    (tmp_path / "pt-BR.mo").write_bytes(catalogues.as_mo(partial))
    with (
        mock.patch.dict(LANGUAGES, {"pt-BR": "Português", "pt-PT": "Português (PT)"}),
        mock.patch("bot.text.LOCALES", tmp_path),
    ):
        yield


@pytest.mark.parametrize(
    ("tag", "language"), [("pt-br", "pt-BR"), ("pt_PT", "pt-PT"), ("pt", "pt-BR"), ("pt-AO", "pt-BR")]
)
def test_a_full_tag_gets_its_own_language_or_its_nearest(portuguese, tag, language):
    assert known_language(tag) == language


def test_what_a_catalogue_lacks_is_said_in_english(portuguese):
    with speaking("pt-br"):
        assert (pgettext("button", "Deal"), pgettext("heading", "Deal")) == ("Dar", "Deal")
        assert (_("Wait for your turn."), _("Picked: {cards}")) == ("Wait for your turn.", "Picked: {cards}")
        assert [count_cards(n) for n in range(3)] == ["0 cards", "1 card", "2 cards"]
    with speaking("pt-PT"):
        assert _("The table is full.") == "The table is full."


def test_a_table_can_choose_a_language_with_a_full_tag(portuguese):
    with open_room(1) as room:
        an = room.open_lobby()
        an.tap("Português", an.say("/language")[0])
        assert room.table.buttons[-1][0]["text"] == "Dar"


def test_every_one_word_label_has_a_context(template):
    assert [m.id for m in template if m.id and " " not in str(m.id) and not m.context] == []


# The tool


def test_strings_are_found_inside_f_strings_and_with_their_notes():
    source = "a = f\"<b>{_('soon')}</b>\"\n# Translators: of cards\nb = ngettext('pack', 'packs', n)\n"
    source += "c = pgettext('meld', 'set')"
    assert list(catalogues.strings_in(source, "a.py")) == [
        (None, ["soon"], []),
        (None, ["pack", "packs"], ["of cards"]),
        ("meld", ["set"], []),
    ]


def test_a_string_that_cannot_be_extracted_is_an_error():
    with pytest.raises(ValueError, match=r"a\.py:2"):
        list(catalogues.strings_in("\n_(f'{n} cards')", "a.py"))


def test_an_update_marks_what_is_new_or_reworded_and_drops_what_is_gone():
    old, source = catalogues.blank("vi"), catalogues.blank("vi")
    for english, text in {"Deal": "Chia", "The table is full.": "Đủ người.", "Rematch": "Chơi lại"}.items():
        old.add(english, text)
    for english in ("Deal", "This table is full.", "Hint"):
        source.add(english)
    new = catalogues.updated(old, source)
    assert catalogues.unfinished(new) == ["This table is full.", "Hint"]
    assert b"Rematch" not in catalogues.as_po(new)


# Telegram's limits


@each_language
def test_the_menus_and_descriptions_fit(language):
    with speaking(language):
        assert (
            max(
                units(text)
                for where in (Where.GROUPS, Where.PRIVATE)
                for text in command_menu(where).values()
            )
            <= COMMAND
        )
        assert units(description()) <= min(SHORT_DESCRIPTION, DESCRIPTION)
        assert max(length(help_page(chat, BOT).text) for chat in (1, -1)) <= MESSAGE


@each_language
def test_any_one_string_fits_a_taps_reply(language, template):
    name, command = f"{names.tidy(LONGEST_NAME)} 8", f"/thirteen@{BOT}"
    longest = {"name": name, "host": name, "cards": "10♠ " * 13, "card": "x" * 30}
    longest |= dict.fromkeys(("command", "leave", "game", "help"), command)

    def filled(text):
        return text.format_map({field: longest.get(field, "x" * 4) for field, *_format in fields(text)})

    english = [message.id for message in template if not message.pluralizable]
    texts = english if language == ENGLISH else [text for _english, text in pairs(language)]
    # Only a typed command gets the reply that holds both a name and a command.
    assert [text for text in texts if "{leave}" not in text and length(filled(text)) > TAP_REPLY] == []


def label_width(text):
    """In letters. A mark above or below takes no room, and a hint's bulb is added after rows are fitted."""
    letters = [char for char in text.removeprefix("💡") if unicodedata.category(char) != "Mn"]
    return sum(2 if unicodedata.east_asian_width(char) == "W" else 1 for char in letters)


def row_width(row):
    return len(row) * (2 + max(label_width(button.label) for button in row))


def check_screen(draw, limit):
    """In each language it is short enough, and has no row wider than the phone unless English has."""
    screens = {}
    for language in LANGUAGES:
        with speaking(language):
            screens[language] = draw()
    widest = max([ROW_WIDTH, *map(row_width, screens[ENGLISH].rows)])
    for language, screen in screens.items():
        assert length(screen.text) <= limit, (language, screen.text)
        assert [row for row in screen.rows if row_width(row) > widest] == []
    return screens


def check_reply(write):
    for language in LANGUAGES:
        with speaking(language):
            assert length(text := write()) <= TAP_REPLY, text


LARGEST = [
    ("thirteen", "classic", 8),
    ("thirteen", "southern", 4),
    ("thirteen", "tienlen", 4),
    ("thirteen", "demla", 4),
    ("ramee", "ramee", 8),
    ("ramee", "points", 6),
    ("ramee", "pool201", 6),
    ("ramee", "deals", 6),
    ("ramee", "twentyone", 6),
    ("house", "house", 6),
    ("house", "house", 4),
]


@pytest.fixture(scope="module", params=LARGEST, ids=lambda table: f"{table[1]}-{table[2]}")
def largest(request):
    """A full lobby of people with the longest names, and the same table just dealt."""
    game, preset, people = request.param
    with open_room(people, names=[LONGEST_NAME] * people) as room:
        host = room.open_lobby(f"/{game} {preset}", choices=["Instant wins: on"] * (game == "thirteen"))
        lobby = room.item()
        host.tap("Deal")
        assert len(room.stored().seats) == people and room.stored().mover
        return lobby, room.item(), room.now


@pytest.mark.slow
def test_the_lobby_and_the_rules_fit_under_every_choice(largest):
    chat = Chat(copy_of(largest[0]))
    game, choices = chat.table.game, chat.table.choices
    preset, chat.state.menu = choices.setup_of(game).preset, Menu.RULES
    for number, values in enumerate(product(*game.switches.values())):
        choices.setups[game.name] = Setup(preset, dict(zip(game.switches, values, strict=True)))
        choices.pace, choices.hints = list(Pace)[number % len(Pace)], bool(number % 2)
        check_screen(lambda: lobby_screen(chat), MESSAGE)
        check_screen(lambda: rules_page(chat, chat.table), MESSAGE)


def check_turn(stored, move, now):
    """With a pause and a hint, which make a hand its longest."""
    chat, paused = Chat(stored), Chat(copy_of(stored))
    seat = paused.table.mover
    paused.players[seat.id].hint = str(move)
    paused.table.choices.hints, paused.table.clock.pause = True, Pause(now, by=seat.name)
    check_screen(lambda: hand_screen(paused, seat), HAND)
    check_screen(lambda: table_screen(paused, BOT, table_advice(paused, now)), MESSAGE)
    check_screen(lambda: mention_screen(chat, [Reminder(About.TURN, 1, seat.id, seat.name)], BOT), MESSAGE)
    for in_private in False, True:
        check_reply(lambda in_private=in_private: lines(silenced_note(in_private), pop_up(chat, seat)))


def check_after_move(chat, moved):
    table = chat.table
    seat, labels = table.seat_of(moved.seat), list(map(label, table.players))
    check_screen(lambda: hand_screen(chat, seat), HAND)
    view = moved.deal.view(table.player_of(seat))
    check_reply(lambda: WORDS[table.game.name].confirmation(moved.move, view, labels))


@pytest.mark.slow
def test_every_screen_and_reply_of_a_deal_fits(largest):
    _lobby, dealt, now = largest
    chat = Chat(stored := copy_of(dealt))
    while seat := (table := chat.table).mover:
        made = len(table.deal.moves)
        move = choose(table.game, table.view(seat), "easy", str(made).encode())
        # A long deal of Ramee repeats itself.
        if is_watched := made < sample_size(20, full=60) or table.game.name != "ramee":
            check_turn(stored, move, now)
        moved, *_rest = apply_intent(stored, Play(Person(seat.id), move, table.version), now, bytes(32))
        if is_watched and chat.table.mover:
            check_after_move(chat, moved)
    notice = chat.live_result
    ended = structs.replace(notice.subject, next_seal="0" * 64)
    for final in (table.game.places(table.deal.state), None):
        notice.subject = structs.replace(ended, final_places=final)
        check_screen(lambda: announcement_screen(chat, notice), MESSAGE)


def test_the_tables_five_small_buttons_share_one_row(largest):
    screens = check_screen(lambda: table_screen(Chat(largest[1]), BOT, ""), MESSAGE)
    assert {tuple(map(len, screen.rows)) for screen in screens.values()} == {(1, 2, 5)}
