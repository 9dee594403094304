"""What the player is holding, on keys, pad and screen, gathered into one intent a tick."""

from collections.abc import Callable
from math import atan2, cos, hypot, pi, sin

from engine.geometry import Vec2
from game.modes.mode import KeyNames
from game.storage.bindings import Bindings

DIRECTIONS = ("forward", "left", "back", "right")
STICK_THROW = 0.6  # the share of the touch joystick's radius that is full speed
REST = 0.0, 0.0


class Controls:
    def __init__(self) -> None:
        self.release_all()

    def release_all(self) -> None:
        self.stick: Vec2 = REST
        self.look_stick: Vec2 = REST
        self.thumb: Vec2 = REST
        self._held: dict[object, str] = {}  # the action of each key, button or finger that is down
        self.forget_taps()

    def forget_taps(self) -> None:
        # A press that ends before the next tick still counts for that tick.
        self._tapped: set[str] = set()
        self._thumb_tap: Vec2 = REST

    def press(self, source: object, action: str) -> None:
        self._held[source] = action
        self._tapped.add(action)

    def release(self, source: object) -> None:
        self._held.pop(source, None)

    def hold_stick(self, at: Vec2 | None) -> None:
        x, y = at or REST
        reach = max(hypot(x, y), STICK_THROW)
        self._move_thumb((x / reach, -y / reach) if hypot(x, y) > 0.08 else REST)

    def hold_pad(self, at: Vec2 | None) -> None:
        x, y = at or REST
        angle = round(atan2(-y, x) / (pi / 4)) * pi / 4
        self._move_thumb((round(cos(angle), 3), round(sin(angle), 3)) if hypot(x, y) > 0.22 else REST)

    def hold_jump(self, at: Vec2 | None) -> None:
        if at is None:
            self.release("touch")
        else:
            self.press("touch", "jump")

    def take(self) -> tuple[float, float, bool]:
        """This tick's movement to the right and forward, and whether jump is held."""
        down = {*self._held.values(), *self._tapped}
        thumb = self._thumb_tap if self.thumb == REST else self.thumb
        self.forget_taps()
        right = ("right" in down) - ("left" in down) + self.stick[0] + thumb[0]
        forward = ("forward" in down) - ("back" in down) + self.stick[1] + thumb[1]
        return right, forward, "jump" in down

    def _move_thumb(self, to: Vec2) -> None:
        self.thumb = to
        if to != REST:
            self._thumb_tap = to


def key_names(bindings: Bindings, label: Callable[[str], str]) -> KeyNames:
    """The movement and jump keys for hints. `label` gives what is printed on a physical key."""
    groups = []
    for keys in zip(*(bindings.keys[action] for action in DIRECTIONS), strict=False):
        names = [label(key) for key in keys]
        if keys == ("up", "left", "down", "right"):
            groups.append("arrows")
        else:
            groups.append(("" if all(len(name) == 1 for name in names) else ", ").join(names))
    return KeyNames(tuple(groups), " or ".join(map(label, bindings.keys["jump"])))


def pad_label(name: str) -> str:
    return name.upper() if len(name) <= 2 else name.capitalize()
