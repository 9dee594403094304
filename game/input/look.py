"""Working the camera: dragging, pinching, the wheel, a locked mouse, keys and the right stick."""

from math import dist, log
from typing import NamedTuple

from engine.events import InputEvent, MouseLook, PadStick, Pointer, Wheel, WindowEvent
from engine.geometry import Vec2
from game.input.controls import REST
from game.storage.settings import Settings

DEGREES_A_PIXEL = 0.22
STICK_DEGREES_A_SECOND = 160.0
KEY_DEGREES_A_SECOND = 130.0
NOTCHES_A_DOUBLING = 5.4  # of the distance between two pinching fingers


class CameraMove(NamedTuple):
    """How far to turn and zoom the camera."""

    right_degrees: float = 0.0
    down_degrees: float = 0.0
    zoom_notches: float = 0.0


class LookControls:
    """Turns one player's input into camera moves."""

    def __init__(self, settings: Settings) -> None:
        self.stick: Vec2 = REST
        self._settings = settings
        self._drags: dict[int, Vec2] = {}  # where each pointer that works the camera was

    def handle(self, event: InputEvent, pixel_scale: float) -> CameraMove:
        """The move that an event asks for. A drag must be `pixel_scale` times as long for the same turn."""
        match event:
            case MouseLook(dx, dy):
                return turn_by(self._settings, dx * DEGREES_A_PIXEL, dy * DEGREES_A_PIXEL)
            case Wheel(notches):
                return CameraMove(zoom_notches=notches)
            case PadStick("right", x, y):
                self.stick = x, y
            case Pointer(pointer, "down", x, y):
                self._drags[pointer] = x, y
            case Pointer(pointer, "move", x, y) if pointer in self._drags:
                return self._drag(pointer, (x, y), DEGREES_A_PIXEL / pixel_scale)
            case Pointer(pointer, "up"):
                self._drags.pop(pointer, None)
            case WindowEvent("focus lost" | "pad removed"):
                self.stick = REST
                self._drags = {}
        return CameraMove()

    def advance(self, seconds: float, keys: Vec2) -> CameraMove:
        """The move from the stick and keys in this time. Apply it each frame, to be smooth at any rate."""
        x, y = self.stick
        turn = STICK_DEGREES_A_SECOND * seconds
        right, down, _ = turn_by(self._settings, x * turn, -y * turn * 0.6)
        turn = KEY_DEGREES_A_SECOND * seconds * self._settings.values.sensitivity  # a key is never inverted
        return CameraMove(right + keys[0] * turn, down - keys[1] * turn * 0.6)

    def release_all(self) -> None:
        """End every drag."""
        self._drags = {}

    def _drag(self, pointer: int, to: Vec2, degrees: float) -> CameraMove:
        """One pointer turns the camera, and two pinch to zoom."""
        was = self._drags[pointer]
        self._drags[pointer] = to
        other = next((at for each, at in self._drags.items() if each != pointer), None)
        if other is None:
            return turn_by(self._settings, (to[0] - was[0]) * degrees, (to[1] - was[1]) * degrees)
        spread = (dist(to, other) + 1) / (dist(was, other) + 1)
        return CameraMove(zoom_notches=log(spread, 2) * NOTCHES_A_DOUBLING)


def turn_by(settings: Settings, right: float, down: float) -> CameraMove:
    """A turn in degrees, adjusted by the player's sensitivity and inversions."""
    values = settings.values
    right = right * values.sensitivity
    down = down * values.sensitivity
    return CameraMove(-right if values.invert_x else right, -down if values.invert_y else down)
