"""Playing with several fingers."""

from math import dist

import pytest

from engine.events import MOUSE, Pointer
from tests.driver import Driver
from tests.screens import screen_name, spot, tap

SKY = 640, 250


def finger(game, number, phase, at):
    game.app.handle(Pointer(number, phase, *at))


def forward_spot(game):
    return spot(game, "Up") if "Up" in game.state["buttons"] else spot(game, "Joystick", 0, -0.8)


@pytest.mark.parametrize("name", ["endless", "spinner", "lava"])
def test_moving_looking_and_jumping_at_once(name):
    with Driver(name, touch=True) as game:
        before = tap(game, "Play", 0) if name == "lava" else game.send()
        finger(game, 0, "down", forward_spot(game))
        finger(game, 1, "down", SKY)
        finger(game, 2, "down", spot(game, "Jump"))
        finger(game, 1, "move", (SKY[0] + 90, SKY[1]))
        now = game.send(ticks=12)
        (x, rise, z), (ahead_x, ahead_z) = now["velocity"], now["heading"]
        assert rise > 0 and x * ahead_x + z * ahead_z > 5
        assert dist(now["heading"], before["heading"]) > 0.2

        finger(game, 0, "up", SKY)
        assert game.send(ticks=12)["velocity"][::2] == pytest.approx((0, 0))


def test_the_first_finger_calls_up_the_controls_and_works_them():
    with Driver("spinner", touch=True) as game:
        at = forward_spot(game)
    with Driver("spinner") as game:
        assert "Jump" not in game.state["buttons"]
        finger(game, 0, "down", at)
        assert game.send(ticks=10)["velocity"][2] < -5


def test_the_first_finger_presses_a_button_that_the_controls_push_aside():
    with Driver("spinner", size=(480, 640)) as game:
        start, at = game.state["position"], spot(game, "Reset")
        game.send(keys=["w"], ticks=10)
        finger(game, 0, "down", at)
        assert spot(game, "Reset") != at
        finger(game, 0, "up", at)
        assert game.send()["position"] == pytest.approx(start)


def test_the_mouse_works_the_controls_and_a_tap_within_a_tick_jumps():
    with Driver("spinner", touch=True) as game:
        assert tap(game, "Jump", MOUSE)["velocity"][1] > 0


def test_the_menu_button_lets_go_of_the_joystick():
    with Driver("spinner", touch=True) as game:
        finger(game, 0, "down", forward_spot(game))
        tap(game, "Menu", 1)
        assert screen_name(game) == "Pause"
        finger(game, 0, "up", SKY)
        tap(game, "Resume", 0)
        assert game.send(ticks=10)["velocity"] == pytest.approx((0, 0, 0))


def test_two_fingers_pinch_to_zoom_without_turning():
    with Driver("endless", touch=True) as game:
        before, far = game.state, dist(game.app.frame()[0].camera.eye, game.state["position"])
        finger(game, 0, "down", SKY)
        finger(game, 1, "down", (SKY[0] + 100, SKY[1]))
        finger(game, 1, "move", (SKY[0] + 200, SKY[1]))
        now = game.send(ticks=30)
        assert now["heading"] == before["heading"]
        assert dist(game.app.frame()[0].camera.eye, now["position"]) < 0.7 * far
