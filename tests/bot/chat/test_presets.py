import pytest

from bot.chat.presets import preset_name
from bot.chat.words import ENGLISH, LANGUAGES, speaking
from engine import GAMES

NAMED = [(game, preset) for game in GAMES.values() for preset in game.presets if preset != game.name]


def test_the_english_name_is_the_word_that_a_command_takes():
    assert [preset_name(game, preset) for game, preset in NAMED] == [preset for _, preset in NAMED]


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_every_preset_has_a_name_of_its_own_in_each_language(language):
    with speaking(language):
        for game, preset in NAMED:
            assert preset_name(game, preset) not in ("", preset)


def test_a_preset_named_as_its_game_has_no_name():
    assert preset_name(GAMES["ramee"], "ramee") == ""
