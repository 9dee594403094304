"""Which language is spoken: the flag's, the setting's or the system's."""

import sys

import pytest

from engine.host import locales, sdl
from game.cli.arguments import parse_arguments
from game.errors import InputError
from game.i18n import ENGLISH, closest_language, language, languages, own_name
from game.screens.profiles import ProfileMenu
from tests.driver import Driver
from tests.screens import pad


@pytest.mark.parametrize(
    ("variables", "code"),
    [
        ({"LANG": "pt_BR.UTF-8"}, "pt"),
        ({"LANG": "de_DE@euro", "LC_MESSAGES": "ru_RU.UTF-8"}, "ru"),
        ({"LC_MESSAGES": "ru_RU", "LC_ALL": "de_AT", "LANGUAGE": ""}, "de"),
        ({"LC_ALL": "de_DE", "LANGUAGE": "tlh:ru:en"}, "ru"),
        ({"LANG": "de_DE", "LC_ALL": "C.UTF-8"}, None),
        ({"LANG": "../de"}, None),
    ],
)
def test_the_systems_language_is_found_as_gettext_finds_it(monkeypatch, variables, code):
    for name in locales.VARIABLES:
        monkeypatch.setenv(name, variables.get(name, ""))
    assert closest_language(*locales.preferred_locales()) == code


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere SDL asks the desktop")
def test_sdl_lists_the_locales(monkeypatch):
    monkeypatch.setenv("LANG", "pt_BR.UTF-8")
    monkeypatch.setenv("LANGUAGE", "ru")
    assert sdl.preferred_locales() == ["pt_BR", "ru"]


def test_the_flag_takes_a_code_or_a_name_in_any_case_and_lists_the_languages():
    for typed, code in {
        "DE": "de",
        "de.UTF-8": "de",
        "pt-BR": "pt",
        "Deutsch": "de",
        "русский": "ru",
    }.items():
        assert parse_arguments(["--language", typed]).language == code
    with pytest.raises(InputError, match=r"no 'xx'; choose en, de, .* or ru"):
        parse_arguments(["--language", "xx"])


def test_each_language_has_a_name_of_its_own():
    names = {code: own_name(code) for code in languages()}
    assert (names["en"], names["de"], names["ru"]) == ("English", "Deutsch", "Русский")
    assert len({*names, *names.values()}) == 2 * len(names)


def test_the_flag_beats_the_setting_which_beats_the_system_and_only_the_setting_is_saved():
    with Driver(system_language="ru") as game:
        assert language() == "ru"
        assert any(text.startswith("Русский (") for text in game.send(click="Settings")["texts"])
        assert {"English", "Settings"} <= set(pad(game, "d-pad down", "d-pad right")["texts"])
        texts = pad(game, "a")["texts"]
        assert "Deutsch" in texts and "Settings" not in texts
        assert "Language" in game.send(click="Reset to defaults")["buttons"]
    for launch, code in (({"language": ENGLISH}, ENGLISH), ({}, "de"), ({"system_language": "ru"}, "de")):
        with Driver(**launch):
            assert language() == code


def test_a_profile_with_no_name_is_found_in_any_language_and_keeps_its_english_id():
    with Driver(language="de") as game:
        game.app.session.open(ProfileMenu)
        shown = game.app.session.profile.shown_name
        assert shown != "Player 1" and "Play as Player 1" in game.state["buttons"]
    with Driver(profile=shown.upper()) as game:
        assert game.app.session.profiles.present == [game.app.session.profile]
