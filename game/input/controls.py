"""What the player is holding, on keys, pad and screen, gathered into one intent a tick."""

from math import atan2, cos, hypot, pi, sin
from typing import Literal, NamedTuple

from engine.events import InputEvent, Key, PadButton, PadStick, WindowEvent
from engine.geometry import Vec2
from game.storage.bindings import Bindings, Device

STICK_THROW = 0.6  # the share of the touch joystick's radius that is full speed
REST = 0.0, 0.0
MOST_WAITING = 2  # presses of one button, which is enough for a double jump


class Control(NamedTuple):
    """A key, a pad's button, or a button on the screen."""

    device: Device | Literal["screen"]
    name: str


class Intent(NamedTuple):
    """What the player asks for in one tick."""

    right: float
    forward: float
    jump: bool
    dive: bool


class Presses:
    """The presses of jump or dive, spaced out so that the simulation sees the button rise before each."""

    def __init__(self) -> None:
        self.waiting = 0
        self._was_down = False

    def add(self) -> None:
        self.waiting = min(self.waiting + 1, MOST_WAITING)

    def take(self, is_held: bool) -> bool:
        """Whether the button is down in this tick."""
        if self.waiting:
            is_down = not self._was_down
            self.waiting -= is_down
        else:
            is_down = is_held
        self._was_down = is_down
        return is_down


class Controls:
    """One player's movement and buttons, from every device."""

    def __init__(self) -> None:
        self._presses = {"jump": Presses(), "dive": Presses()}
        self._was_taken = False  # in this tick
        self._release_all()

    def _release_all(self) -> None:
        self.stick: Vec2 = REST  # the pad's left stick
        self.thumb: Vec2 = REST  # the joystick or d-pad on the screen
        self._stick_is_stale = False  # whether it is ignored until it comes back to rest
        self._held: dict[Control, str] = {}  # the action of each key, button or finger that is down
        self.clear_taps()

    def ignore_held(self) -> None:
        """Ignore whatever is held now, until it is pressed or pushed again."""
        self._held = {}
        self._stick_is_stale = self.stick != REST
        self.clear_taps()

    def clear_taps(self) -> None:
        """Forget the presses since the last tick. Otherwise even one that has ended counts for the next."""
        self._tapped: set[str] = set()
        self._thumb_tap: Vec2 = REST
        for presses in self._presses.values():
            presses.waiting = 0

    def end_tick(self) -> None:
        """Forget the presses of a tick in which nobody played, such as one in a menu."""
        if not self._was_taken:
            self.clear_taps()
        self._was_taken = False

    def handle(self, event: InputEvent, bindings: Bindings) -> str | None:
        """Take in an event. Returns the action that it pressed, if any."""
        match event:
            case Key(name, down) | PadButton(name, down):
                device: Device = "keys" if isinstance(event, Key) else "pad"
                if down:
                    action = bindings.action(device, name)
                    return action and self._press(Control(device, name), action)
                self._held.pop(Control(device, name), None)
            case PadStick("left", x, y):
                self.stick = x, y
                self._stick_is_stale &= self.stick != REST
            case WindowEvent("focus lost" | "pad removed"):
                self._release_all()
        return None

    def hold_stick(self, at: Vec2 | None) -> None:
        """Follow a pointer on the screen's joystick. None means that it has lifted."""
        x, y = at or REST
        reach = max(hypot(x, y), STICK_THROW)
        self._move_thumb((x / reach, -y / reach) if hypot(x, y) > 0.08 else REST)

    def hold_pad(self, at: Vec2 | None) -> None:
        """Follow a pointer on the screen's d-pad, which has eight directions."""
        x, y = at or REST
        angle = round(atan2(-y, x) / (pi / 4)) * pi / 4
        self._move_thumb((round(cos(angle), 3), round(sin(angle), 3)) if hypot(x, y) > 0.22 else REST)

    def hold_jump(self, at: Vec2 | None) -> None:
        """Follow a pointer on the screen's jump button."""
        self.hold_button("Jump", "jump", at)

    def hold_dive(self, at: Vec2 | None) -> None:
        """Follow a pointer on the screen's dive button."""
        self.hold_button("Dive", "dive", at)

    def hold_button(self, label: str, action: str, at: Vec2 | None) -> bool:
        """Follow a pointer on one of the screen's buttons. Returns whether it has just come down."""
        control = Control("screen", label)
        was_down = self.is_down(control)
        if at is None:
            self._held.pop(control, None)
        else:
            self._press(control, action)
        return self.is_down(control) and not was_down

    def is_down(self, control: Control) -> bool:
        return control in self._held

    def held_for(self, action: str) -> Control | None:
        """The most recently pressed control that is still down for an action."""
        return next((control for control in reversed(self._held) if self._held[control] == action), None)

    def take(self) -> Intent:
        """This tick's movement and buttons."""
        down = {*self._held.values(), *self._tapped}
        thumb = self._thumb_tap if self.thumb == REST else self.thumb
        stick = REST if self._stick_is_stale else self.stick
        self._tapped = set()
        self._thumb_tap = REST
        self._was_taken = True
        jump, dive = (presses.take(action in down) for action, presses in self._presses.items())
        right = ("right" in down) - ("left" in down) + stick[0] + thumb[0]
        forward = ("forward" in down) - ("back" in down) + stick[1] + thumb[1]
        return Intent(right, forward, jump, dive)

    @property
    def looking(self) -> Vec2:
        """The keys that turn the camera, as if they were a stick."""
        down = self._held.values()
        return ("look_right" in down) - ("look_left" in down), ("look_up" in down) - ("look_down" in down)

    def _press(self, control: Control, action: str) -> str:
        if action in self._presses and control not in self._held:
            self._presses[action].add()
        self._held[control] = action
        self._tapped.add(action)
        return action

    def _move_thumb(self, to: Vec2) -> None:
        self.thumb = to
        if to != REST:
            self._thumb_tap = to
