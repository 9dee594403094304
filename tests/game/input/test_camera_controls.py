"""Keys that turn the camera, mouse buttons as bindings, and a view that stays as the player left it."""

import pytest

from tests.driver import Driver
from tests.screens import key, spot
from tests.short_course import TEXT, write_course


def camera(game):
    return game.app.frame()[0].camera


@pytest.mark.parametrize(("name", "right", "down"), [("q", -1, 0), ("e", 1, 0), ("f", 0, -1), ("v", 0, 1)])
def test_a_held_key_turns_the_camera(name, right, down):
    with Driver("spinner") as game:
        before = camera(game)
        game.send(keys=[name], ticks=15)
        after = camera(game)
        assert (before.yaw - after.yaw, after.pitch - before.pitch) == pytest.approx(
            (32.5 * right, 19.5 * down)
        )
        game.send(ticks=15)
        assert camera(game) == after


@pytest.mark.parametrize("name", ["r", "backspace"])
def test_pitch_and_zoom_outlast_a_respawn_and_a_restart(name):
    with Driver("spinner") as game:
        game.send(pointer=[600, 300], mouse=["right"])
        game.send(pointer=[600, 380], mouse=["right"], wheel=2)
        game.send(ticks=200)
        chosen = camera(game)
        assert chosen.pitch > 35
        game.send(keys=["e", "w"], ticks=20)
        game.send(keys=[name])
        assert (*camera(game).eye, *camera(game)[1:]) == pytest.approx((*chosen.eye, *chosen[1:]), abs=0.01)


def test_the_setting_stops_the_camera_following_the_route(tmp_path):
    course = write_course(tmp_path, TEXT + "[camera]\nroute = [[0, 0, 0], [40, 0, 0]]")
    with Driver(course) as game:
        assert game.send(ticks=200)["heading"][0] > 0.9
        key(game, "escape")
        for label in ("Settings", "Camera", "Turns by itself"):
            game.send(click=label)
    with Driver(course) as game:
        assert game.send(ticks=200)["heading"] == (0, -1)


@pytest.mark.slow
@pytest.mark.parametrize("button", ["left", "middle", "right"])
def test_a_mouse_button_can_be_bound_and_is_remembered(button):
    with Driver() as game:
        for label in ("Settings", "Keys", "Jump 2"):
            game.send(click=label)
        assert "Press…" in game.send(pointer=spot(game, "Jump 2"), mouse=["left"])["texts"]
        game.send(ticks=40)
        reply = game.send(pointer=spot(game, "Jump 2"), mouse=[button])
        assert f"Jump is now Mouse {button}." in reply["texts"] and "Press…" not in game.send()["texts"]
    with Driver("spinner") as game:
        if button == "left":
            assert game.send(pointer=spot(game, "Reset"), mouse=[button])["grounded"]
            game.send(ticks=2)
        assert not game.send(pointer=[600, 300], mouse=[button])["grounded"]
