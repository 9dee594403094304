"""Gamepads, through a virtual one inside SDL."""

import math

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.events import PAD_BUTTONS, PadButton, PadStick, WindowEvent
from engine.host.gamepad import DEAD_ZONE, apply_dead_zone
from engine.host.input import Input
from tests.virtual_pad import VirtualPad


@pytest.fixture
def pad(devices):
    pad = VirtualPad()
    assert devices.poll() == [WindowEvent("pad added")]
    return pad


def test_every_button_has_its_name(devices, pad):
    for name in PAD_BUTTONS:
        for down in (True, False):
            pad.press(name, down)
            assert devices.poll() == [PadButton(name, down)]
    pad.press("guide")
    assert devices.poll() == []


@pytest.mark.parametrize("side", ["left", "right"])
def test_a_stick_ignores_drift_and_is_analogue_with_y_up(devices, pad, side):
    pad.tilt(side, 0.12, -0.12)
    assert devices.poll() == []
    pad.tilt(side, 0, 0.575)
    assert devices.poll()[-1] == (side, 0, pytest.approx(0.5, abs=0.01), 0)
    pad.tilt(side, -1, 1)
    assert devices.poll()[-1][1:3] == pytest.approx((-(0.5**0.5), 0.5**0.5))
    pad.tilt(side, 0.05, 0)
    assert devices.poll()[-1] == PadStick(side, 0, 0)


@given(st.floats(-1, 1), st.floats(-1, 1))
def test_the_dead_zone_is_round_and_keeps_the_direction(x, y):
    out_x, out_y = apply_dead_zone(x, y)
    length = math.hypot(out_x, out_y)
    assert (length == 0) == (math.hypot(x, y) <= DEAD_ZONE)
    assert length == pytest.approx(apply_dead_zone(math.hypot(x, y), 0)[0])
    assert length <= 1 + 1e-12
    assert out_x * x + out_y * y == pytest.approx(length * math.hypot(x, y))


def test_a_trembling_trigger_presses_once(devices, pad):
    events = []
    for amount in (0.45, 0.55, 0.45, 0.55, 0.35, 0.25, 0.35, 0.25):
        pad.pull("rt", amount)
        events += devices.poll()
    assert events == [PadButton("rt", True), PadButton("rt", False)]


def test_unplugging_lets_go_first_and_the_pad_can_come_back(devices, pad):
    pad.press("a")
    pad.press("lt")
    pad.tilt("left", 1, 0)
    devices.poll()
    pad.unplug()
    *released, last = devices.poll()
    assert set(released) == {PadButton("a", False), PadButton("lt", False), PadStick("left", 0, 0)}
    assert last == WindowEvent("pad removed")

    again = VirtualPad()
    assert devices.poll() == [WindowEvent("pad added")]
    again.press("a")
    assert devices.poll() == [PadButton("a", True)]


def test_a_second_pad_outlives_the_first(devices, pad):
    second = VirtualPad()
    assert devices.poll() == [WindowEvent("pad added", 1)]
    pad.unplug()
    assert devices.poll() == [WindowEvent("pad removed")]
    second.press("start")
    assert devices.poll() == [PadButton("start", True, 1)]


def test_a_pad_that_was_there_from_the_start_is_found(devices):
    pad, later = VirtualPad(), Input()
    assert later.poll() == [WindowEvent("pad added")]
    pad.press("b")
    assert later.poll() == [PadButton("b", True)]
    later.close()


def test_repeated_and_stale_announcements_change_nothing(devices, pad):
    pygame.event.post(pygame.event.Event(pygame.CONTROLLERDEVICEADDED, device_index=0))
    pygame.event.post(pygame.event.Event(pygame.CONTROLLERDEVICEADDED, device_index=99))
    pygame.event.post(pygame.event.Event(pygame.CONTROLLERDEVICEREMOVED, instance_id=9999))
    assert devices.poll() == []
    pad.press("x")
    assert devices.poll() == [PadButton("x", True)]
