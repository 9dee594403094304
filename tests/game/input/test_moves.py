"""The double jump and the dive, on every device."""

import json

import pytest

from engine.events import Key, PadButton, Pointer
from game.race.messages import COUNTDOWN_TICKS
from game.storage.folder import DataFolder
from game.storage.settings import Settings
from tests.driver import Driver
from tests.move_courses import EVERY_ABILITY, powerup, write_field
from tests.screens import key, pad, screen_name, spot, tap


@pytest.fixture
def field(tmp_path):
    return write_field(tmp_path, top=EVERY_ABILITY)


def double_jumped(game):
    game.send(ticks=8)
    return game.app.screen.state.body.air.double_jumped


def test_a_tap_within_a_tick_dives_by_key_pad_or_finger(field):
    with Driver(field, touch=True) as game:
        assert (game.state["movement"], game.state["lap"]) == ("foot", 1)
        for press, name in (key, "c"), (pad, "b"), (tap, "Dive"):
            assert press(game, name)["movement"] == "dive"
            assert game.send(ticks=50)["movement"] == "foot"


def test_two_presses_make_a_double_jump_however_close_and_one_long_press_does_not(field):
    with Driver(field, touch=True) as game:
        key(game, "space", "space")
        assert double_jumped(game)

        key(game, "r")
        game.send(keys=["space"], ticks=15)
        game.app.handle(Key("space", False))
        game.app.handle(Key("space", True))
        assert double_jumped(game)

        key(game, "r")
        at = spot(game, "Jump")
        for phase in "down", "move", "move":
            game.app.handle(Pointer(0, phase, *at))
            assert not double_jumped(game)


def test_the_b_that_closes_a_menu_does_not_dive(field):
    with Driver(field) as game:
        pad(game, "start")
        game.app.handle(PadButton("b", True))
        assert game.send(ticks=3)["movement"] == "foot" and screen_name(game) == "Play"


def test_the_touch_button_comes_and_goes_with_the_ability_and_moves_no_other(tmp_path):
    with Driver(write_field(tmp_path, powerup("dive", -2, lasts=1)), touch=True) as game:
        places = spot(game, "Jump"), spot(game, "Reset")
        assert "Dive" not in game.state["buttons"]
        assert "Dive" in game.send(keys=["w"], ticks=35)["buttons"]
        assert (spot(game, "Jump"), spot(game, "Reset")) == places
        assert "Dive" not in game.send(ticks=70)["buttons"]


@pytest.mark.slow
def test_each_half_of_a_keyboard_and_each_pad_dives_alone(field):
    with Driver(field, players=3) as game:
        key(game, "space", "right shift")
        pad(game, "a")
        game.send(click="Start race", ticks=COUNTDOWN_TICKS + 1)
        panes = game.app.screen.panes

        def divers():
            return [pane.local.run.state.body.air.dived for pane in panes]

        pad(game, "start")
        game.app.handle(PadButton("b", True))
        game.send()
        game.app.handle(PadButton("b", False))
        assert divers() == [False, False, False]
        key(game, "c")
        assert divers() == [True, False, False]
        key(game, "m")
        assert divers() == [True, True, False]
        pad(game, "b")
        assert divers() == [True, True, True]


def test_dive_starts_unbound_where_its_key_and_button_are_taken(tmp_path):
    stored = {"format": 1, "keys": {"respawn": ["c"]}, "pad": {"jump": ["b"]}}
    (tmp_path / "settings.json").write_text(json.dumps(stored))
    folder = DataFolder(tmp_path)
    bindings = Settings(folder).bindings
    assert (bindings.keys["dive"], bindings.pad["dive"]) == ((), ())
    assert (bindings.keys["respawn"], bindings.pad["jump"]) == (("c",), ("b",))
    assert not folder.notices()
