import pytest

from bot.text import ENGLISH, LANGUAGES, speaking
from bot.words.presets import preset_and_length, preset_name
from engine import GAMES

NAMED = [(game, preset) for game in GAMES.values() for preset in game.presets if preset != game.name]


@pytest.mark.parametrize("language", sorted(LANGUAGES))
def test_a_command_takes_the_name_that_the_menu_shows(language):
    with speaking(language):
        for game, preset in NAMED:
            assert preset_and_length(game, preset_name(game, preset)) == (preset, None)
            assert preset_and_length(game, f"{preset_name(game, preset)} 3") == (preset, 3)


@pytest.mark.parametrize("language", sorted(LANGUAGES.keys() - {ENGLISH}))
def test_every_preset_has_a_name_of_its_own_in_each_language(language):
    with speaking(language):
        for game, preset in NAMED:
            assert preset_name(game, preset) not in ("", preset)


def test_a_preset_named_as_its_game_has_no_name():
    assert preset_name(GAMES["ramee"], "ramee") == ""
