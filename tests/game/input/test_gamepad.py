"""The app in the hands of a virtual SDL gamepad."""

from math import dist, hypot

import pytest

from tests.driver import Driver
from tests.screens import focus, key, screen_name
from tests.virtual_pad import VirtualPad


class Couch:
    def __init__(self, game, devices):
        self.game, self._devices = game, devices
        self.plug_in()

    def plug_in(self):
        self.pad = VirtualPad()
        self.wait()

    def wait(self, frames=1):
        for _ in range(frames):
            for event in self._devices.poll():
                self.game.app.handle(event)
            self.game.app.advance(1 / 60)
        return self.game.state

    def press(self, *names):
        for name in names:
            for down in (True, False):
                self.pad.press(name, down)
                state = self.wait()
        return state

    def tilt(self, side, x, y, frames=1):
        self.pad.tilt(side, x, y)
        return self.wait(frames)


@pytest.fixture
def couch(devices):
    with Driver() as game:
        couch = Couch(game, devices)
        couch.press("d-pad down", "d-pad down")  # from Campaign, which the first press shows in focus
        couch.press("d-pad left")
        assert focus(game) == "Endless"
        yield couch


def test_the_sticks_move_and_look_by_degrees_and_a_jumps(couch):
    before = couch.press("a")
    assert before["grounded"]
    assert hypot(*couch.tilt("left", 0, 0.575, frames=12)["velocity"]) == pytest.approx(3.6, abs=0.1)
    assert couch.tilt("left", 0.1, 0.1, frames=12)["velocity"] == pytest.approx((0, 0, 0))
    assert dist(couch.tilt("right", 1, 0, frames=15)["heading"], before["heading"]) > 0.5
    assert not couch.press("a")["grounded"]


def test_the_stick_moves_the_focus_and_a_presses_it(couch):
    couch.tilt("left", 1, 0)
    couch.tilt("left", 0, 0)
    assert focus(couch.game) == "Spinner Island"
    assert "Checkpoint 1/4" in couch.press("a")["texts"]


def test_a_stick_still_tilted_from_play_does_not_run_down_the_pause_menu(couch):
    couch.press("a")
    couch.tilt("left", 0, -1)
    couch.press("start")
    couch.tilt("left", 0.1, -0.9, frames=40)
    assert focus(couch.game) == "Resume"
    couch.tilt("left", 0, 0)
    couch.tilt("left", 0, -1)
    assert focus(couch.game) == "Respawn"


def test_hints_name_the_device_in_use(couch):
    assert "Left stick: move · A: jump" in couch.press("a")["texts"]
    assert {"X: respawn", "Back: HUD buttons"} <= set(couch.press("start")["texts"])
    assert "WASD / Arrow keys: move · Space: jump" in key(couch.game, "escape")["texts"]


def test_a_hud_button_is_pressed_without_jumping(couch):
    state = couch.press("a", "back", "back", "a")
    assert "Avatar selected: Red robot." in state["texts"]
    assert state["grounded"] and focus(couch.game) is None


def test_a_button_is_rebound_with_the_pad_alone(couch):
    couch.press("a", "start", *["d-pad down"] * 3, "a", *["d-pad right"] * 3, "a", *["d-pad down"] * 5)
    assert focus(couch.game) == "Jump 1"
    assert "Jump is now RT." in couch.press("a", "rt")["texts"]
    assert couch.press("b", "b", "a")["grounded"]
    assert not couch.press("rt")["grounded"]


def test_unplugging_pauses_and_another_pad_carries_on(couch):
    couch.press("a")
    couch.tilt("left", 0, 1, frames=5)
    couch.pad.unplug()
    couch.wait()
    assert screen_name(couch.game) == "Pause"
    couch.plug_in()
    couch.press("a")
    assert screen_name(couch.game) == "Play"
    assert couch.wait(12)["velocity"] == pytest.approx((0, 0, 0))
