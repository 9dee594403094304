"""Gamepads through SDL's controller API, which gives every make one layout. Any pad may come or go."""

import math
from contextlib import suppress
from typing import Literal

import pygame
from pygame._sdl2 import controller

from engine.events import InputEvent, PadButton, PadStick, WindowEvent

DEAD_ZONE = 0.2
FULL_TILT = 0.95  # worn sticks fall short of 1
AXIS_LIMIT = 32767

# A trigger releases lower than it engages, so that a trembling finger does not press it twice.
TRIGGER_DOWN = 0.5
TRIGGER_UP = 0.3

BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_BACK: "back",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "ls",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "rs",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "d-pad up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "d-pad down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "d-pad left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "d-pad right",
}
TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: "lt", pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "rt"}
STICKS: dict[Literal["left", "right"], tuple[int, int]] = {
    "left": (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY),
    "right": (pygame.CONTROLLER_AXIS_RIGHTX, pygame.CONTROLLER_AXIS_RIGHTY),
}


def apply_dead_zone(x: float, y: float) -> tuple[float, float]:
    """A stick's tilt, rescaled to grow from 0 at the dead zone's round edge to 1."""
    tilt = math.hypot(x, y)
    if tilt <= DEAD_ZONE:
        return 0.0, 0.0
    scale = min(1.0, (tilt - DEAD_ZONE) / (FULL_TILT - DEAD_ZONE)) / tilt
    return x * scale, y * scale


class Pad:
    """One pad's state. Its methods report only what changed."""

    def __init__(self, device: controller.Controller, number: int) -> None:
        self.number = number
        self.device = device  # SDL sends a pad's events only while this is alive
        self._held: set[str] = set()
        self._axes: dict[int, float] = {}

    def press(self, name: str | None, down: bool) -> list[InputEvent]:
        if name is None or down == (name in self._held):
            return []
        self._held ^= {name}
        return [PadButton(name, down, self.number)]

    def move(self, axis: int, value: float) -> list[InputEvent]:
        if name := TRIGGERS.get(axis):
            return self.press(name, value > (TRIGGER_UP if name in self._held else TRIGGER_DOWN))
        before = self._sticks()
        self._axes[axis] = value
        return [stick for stick in self._sticks() if stick not in before]

    def release_all(self) -> list[InputEvent]:
        """The events that put everything back at rest."""
        released = [PadButton(name, False, self.number) for name in sorted(self._held)]
        return [*released, *(stick._replace(x=0.0, y=0.0) for stick in self._sticks() if stick.x or stick.y)]

    def _sticks(self) -> list[PadStick]:
        return [
            PadStick(
                side, *apply_dead_zone(self._axes.get(across, 0.0), -self._axes.get(down, 0.0)), self.number
            )
            for side, (across, down) in STICKS.items()
        ]


class Gamepads:
    """Every connected pad. SDL announces those that were there from the start like any other."""

    def __init__(self) -> None:
        self._pads: dict[int, Pad] = {}  # by SDL's instance id
        self._makes: list[str] = []  # of the pad that has, or last had, each number
        with suppress(pygame.error):  # a system without pad support can still play
            pygame.joystick.init()
            controller.init()

    def translate(self, event: pygame.event.Event) -> list[InputEvent]:
        """The engine's events for one of pygame's: none, unless it comes from a pad."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            return self._add(event.device_index)
        pad = self._pads.get(getattr(event, "instance_id", -1))
        if pad is None:
            return []
        match event.type:
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                return pad.press(BUTTONS.get(event.button), event.type == pygame.CONTROLLERBUTTONDOWN)
            case pygame.CONTROLLERAXISMOTION:
                return pad.move(event.axis, event.value / AXIS_LIMIT)
            case pygame.CONTROLLERDEVICEREMOVED:
                self._pads.pop(event.instance_id).device.quit()
                return [*pad.release_all(), WindowEvent("pad removed", pad.number)]
        return []

    def close(self) -> None:
        while self._pads:
            self._pads.popitem()[1].device.quit()
        controller.quit()
        pygame.joystick.quit()

    def _add(self, device_index: int) -> list[InputEvent]:
        try:
            joystick = pygame.joystick.Joystick(device_index)
            instance_id = joystick.get_instance_id()
            if instance_id in self._pads:  # SDL may announce a pad twice
                return []
            pad = Pad(controller.Controller(device_index), self._number_for(joystick.get_guid()))
        except RuntimeError:  # unplugged again already; the base of both of pygame's error classes
            return []
        self._pads[instance_id] = pad
        return [WindowEvent("pad added", pad.number)]

    def _number_for(self, make: str) -> int:
        """The number for a new pad: the first that a pad of its make has left, or else a new one.

        SDL cannot tell two pads of one make apart.
        """
        taken = {pad.number for pad in self._pads.values()}
        free = [number for number, old in enumerate(self._makes) if old == make and number not in taken]
        if free:
            return free[0]
        self._makes.append(make)
        return len(self._makes) - 1
