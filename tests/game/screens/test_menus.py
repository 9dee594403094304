"""Pausing, settings and rebinding."""

import pytest

from engine.events import MOUSE, Key, MouseLook, Pointer, WindowEvent
from game.storage.options import OPTIONS, OptionValues
from tests.driver import Driver
from tests.screens import focus, key, pad, screen_name, spot

AZERTY = {"w": "z", "a": "q", "q": "a", "z": "w"}


@pytest.fixture
def game():
    with Driver("endless") as game:
        yield game


def open_settings(game, page):
    key(game, "escape")
    game.send(click="Settings")
    return game.send(click=page)


def rebind(game, slot, name):
    game.send(click=slot)
    return " ".join(key(game, name)["texts"])


def test_a_pause_holds_the_run_in_mid_air(game):
    airborne = game.send(keys=["space"], ticks=10)
    paused = game.send(keys=["escape"], ticks=100)
    assert (paused["tick"], paused["position"]) == (airborne["tick"], airborne["position"])
    assert paused["buttons"] == [
        "Resume",
        "Respawn",
        "Restart",
        "Previous checkpoint",
        "Assists",
        "Settings",
        "Back to picker",
        "Quit",
    ]
    assert game.send(keys=["enter"])["tick"] == airborne["tick"] + 1


def test_what_is_pressed_in_a_menu_does_not_leak_into_the_game(game):
    start = game.state["position"]
    key(game, "space", "escape")  # within one frame
    key(game, "down", "up")
    pad(game, "a")
    assert screen_name(game) == "Play"
    assert game.send(ticks=5)["position"] == start


def test_restart_respawn_and_quit(game):
    game.send(keys=["w"], ticks=10)
    key(game, "escape")
    assert game.send(click="Respawn")["tick"] == 11
    assert key(game, "backspace")["tick"] == 1
    key(game, "escape")
    game.send(click="Quit")
    assert not game.app.running


def test_closing_settings_returns_to_the_button_that_opened_it(game):
    key(game, "escape", "down", "down", "down", "enter")
    assert screen_name(game) == "SettingsMenu"
    key(game, "escape")
    assert (screen_name(game), focus(game)) == ("Pause", "Settings")
    key(game, "escape")
    assert (screen_name(game), focus(game)) == ("Play", None)


def test_losing_the_focus_pauses_once_and_lets_go_of_keys_and_mouse(game):
    app, before = game.app, game.state
    for event in (Key("w", True), Key("left shift", True), Pointer(MOUSE, "down", 900, 400)):
        app.handle(event)
    assert app.session.devices.mouse_locked
    app.handle(WindowEvent("focus lost"))
    app.handle(WindowEvent("focus lost"))
    assert (screen_name(game), app.session.devices.mouse_locked) == ("Pause", False)
    key(game, "escape")
    app.handle(Pointer(MOUSE, "move", 100, 400))
    after = game.send(ticks=10)
    assert (after["tick"], after["position"], after["heading"]) == (11, before["position"], before["heading"])


def test_alt_enter_and_alt_tab_work_no_button(game):
    game.send(keys=["left alt", "tab", "enter"])
    assert (focus(game), game.app.session.settings.values.fullscreen) == (None, True)
    key(game, "f11")
    assert not game.app.session.settings.values.fullscreen


@pytest.mark.slow
@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.key)
def test_a_setting_changes_at_once_is_saved_and_can_be_reset(option):
    with Driver("endless") as game:
        open_settings(game, option.page)
        texts = game.send(click=f"{option.label} up")["texts"]
        values = game.app.session.settings.values
        assert (
            values
            == OptionValues()._replace(**{option.key: option.nudge(option.default, 1)})
            != OptionValues()
        )
        assert texts[texts.index(option.label) + 1] == option.show(getattr(values, option.key))
    with Driver("endless") as game:
        assert game.app.session.settings.values == values
        open_settings(game, option.page)
        game.send(click="Reset to defaults")
        assert game.app.session.settings.values == OptionValues(language=values.language)


def test_look_settings_turn_the_camera(game):
    def turn():
        rig = game.app.screen.view.rig
        yaw, pitch = rig.yaw, rig.pitch
        game.app.handle(MouseLook(10, 10))
        return rig.yaw - yaw, rig.pitch - pitch

    yaw, pitch = turn()
    for name, value, x, y in (
        ("sensitivity", 2, 2, 2),
        ("invert_x", True, -2, 2),
        ("invert_y", True, -2, -2),
    ):
        game.app.session.settings.set(name, value)
        assert turn() == pytest.approx((yaw * x, pitch * y))


def test_view_settings_show_behind_the_menu(game):
    open_settings(game, "Camera")
    game.send(click="Field of view up")
    assert game.app.frame()[0].camera.fov == 65
    game.send(click="Sound & view")
    game.send(click="HUD scale down")
    assert game.app.screen.ui.page.scale == pytest.approx(0.9)


def test_a_bar_follows_a_drag_and_then_the_arrow_keys(game):
    open_settings(game, "Sound & view")
    volumes = []
    for phase, x in (("down", -0.5), ("move", 0.5), ("move", 9), ("move", -9), ("up", -9), ("move", 0)):
        game.app.handle(Pointer(MOUSE, phase, *spot(game, "Music", x)))
        volumes.append(game.app.session.settings.values.music_volume)
    assert volumes == [0.2, 0.8, 1, 0, 0, 0]
    assert "20%" in key(game, "right", "right")["texts"]


def test_a_held_arrow_repeats(game):
    open_settings(game, "Sound & view")
    key(game, "down", "down")
    assert "60%" in game.send(keys=["right"], ticks=10)["texts"]
    game.send(keys=["right"], ticks=60)
    assert game.app.session.settings.values.music_volume == 1


def test_flags_are_not_saved():
    with Driver("endless", quality="low", fullscreen=True) as game:
        assert {"Low", "On"} <= set(open_settings(game, "Sound & view")["texts"])
        game.send(click="Music up")
    with Driver() as game:
        assert game.app.session.settings.values == OptionValues(music_volume=0.6)


def test_a_rebound_key_works_shows_in_the_hint_and_is_saved():
    with Driver("endless") as game:
        open_settings(game, "Keys")
        assert "Jump is now J." in rebind(game, "Jump 1", "j")
    with Driver("endless") as game:
        assert "WASD / Arrow keys: move · J: jump" in game.state["texts"]
        assert key(game, "space")["grounded"]
        assert not key(game, "j")["grounded"]


def test_conflicts_swap_and_reserved_keys_are_refused(game):
    open_settings(game, "Keys")
    assert "Jump is now R. Respawn is now Space." in rebind(game, "Jump 1", "r")
    assert "Jump has only R" in rebind(game, "Respawn 2", "r")
    assert "Enter is reserved" in rebind(game, "Jump 1", "enter")
    rebind(game, "Jump 1", "escape")
    assert "Space: respawn" in key(game, "escape")["texts"]
    game.send(click="Settings")
    game.send(click="Keys")
    game.send(click="Reset to defaults")
    assert "R: respawn" in key(game, "escape")["texts"]


def test_hints_and_messages_follow_a_change_of_keyboard_layout(game):
    game.app.session.devices.layout = lambda name: AZERTY.get(name, name)
    assert "ZQSD / Arrow keys: move · Space: jump" in game.state["texts"]
    open_settings(game, "Keys")
    assert "Jump is now A." in rebind(game, "Jump 1", "q")
