"""Working a screen's buttons by keys, pad and pointer."""

from dataclasses import dataclass

from engine.events import MOUSE, InputEvent, Key, PadButton, PadStick, Pointer, Wheel
from engine.ui.widgets import Action, Button
from game.audio.sounds import CLICK
from game.screens.keypad import Keypad
from game.screens.screen import Activity, Screen
from game.screens.session import Session

Move = tuple[int, int]  # of the focus: a step right and a step down

STICK_PUSHED = 0.6
STICK_RELEASED = 0.35
REPEAT_AFTER_TICKS = 24
REPEAT_EVERY_TICKS = 6
ARROWS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
MOVES = {**ARROWS, **{f"d-pad {name}": move for name, move in ARROWS.items()}}


def is_press(event: InputEvent, *names: str) -> bool:
    """Whether it is a press of one of these buttons, on any pad."""
    return isinstance(event, PadButton) and event.name in names and event.down


def is_start_button(event: InputEvent) -> bool:
    """Whether it is a press of Start, on any pad."""
    return is_press(event, "start")


def tab_step(event: InputEvent) -> int:
    """-1 for a press of a pad's left shoulder button, 1 for its right, and otherwise 0."""
    return is_press(event, "rb") - is_press(event, "lb")


@dataclass
class Navigation:
    """Moves the focus and presses buttons. It uses a screen's last layout; see `needs_layout`."""

    session: Session
    _held: tuple[str, Move] | None = None  # the key, button or stick that is holding a move, and the move
    _repeat_ticks = 0
    _steering = False  # the stick was tilted in play, and must come back before it works a menu

    def needs_layout(self, event: InputEvent, screen: Screen) -> bool:
        """Whether to lay the screen out before this event. Pointers and sticks move too often for that."""
        match event:
            case Key(_, True) | PadButton(_, True) | Pointer(_, "down" | "up"):
                return True
            case Wheel():
                return not _in_play(screen)
            case PadStick("left", x, y):
                return not _in_play(screen) and self._new_push(x, y) is not None
        return False

    def choose(self, event: InputEvent, screen: Screen) -> bool:
        """Press a button, or go back. Returns whether that used the event up."""
        match event:
            case Key("escape", True) | PadButton("start", True):
                screen.back()
            case PadButton("b", True) if screen.ui.focus or not _in_play(screen):
                if screen.activity is not Activity.SETTLING:  # B may be a dive that came too late
                    screen.back()
            case Key("enter" | "keypad enter", True) | PadButton("a", True):
                focused = screen.ui.focused
                if not focused or (isinstance(event, PadButton) and screen.activity is Activity.SETTLING):
                    return False
                self._press(focused.button, screen, needs_keypad=isinstance(event, PadButton))
            case Pointer():
                taken, clicked = screen.ui.point(event)
                if clicked:
                    by_finger = event.id != MOUSE
                    self._press(clicked, screen, by_finger and not self.session.devices.has_keyboard)
                return taken and event.phase == "down"
            case Wheel(notches):
                return screen.ui.turn_wheel(notches)
            case _:
                return False
        return True

    def move(self, event: InputEvent, screen: Screen) -> bool:
        """Move the focus. Returns whether a key or button did."""
        match event:
            case Key(name, True) | PadButton(name, True) if name in MOVES and not _in_play(screen):
                self._move_focus(name, MOVES[name], screen)
                return True
            case Key(name, False) | PadButton(name, False):
                self._release(name)
            case PadStick("left", x, y):
                tilt = max(abs(x), abs(y))
                self._steering = tilt >= STICK_RELEASED and (self._steering or _in_play(screen))
                if tilt < STICK_RELEASED:
                    self._release("stick")
                elif move := self._new_push(x, y):
                    self._move_focus("stick", move, screen)
        return False

    def tick(self, screen: Screen, lay_out: Action) -> None:
        """Repeat a held move when that is due, after calling `lay_out` to bring the screen up to date."""
        self._repeat_ticks -= 1
        if self._held and self._repeat_ticks <= 0 and not _in_play(screen):
            lay_out()
            self._move_focus(*self._held, screen)
            self._repeat_ticks = REPEAT_EVERY_TICKS

    def release_all(self, screen: Screen) -> None:
        """Forget whatever is held, as when the window loses the focus."""
        self._held = None
        screen.ui.release_all()

    def _new_push(self, x: float, y: float) -> Move | None:
        """The move that the stick asks for, unless it is asking for that one already."""
        move = (round(x / abs(x)), 0) if abs(x) > abs(y) else (0, -1 if y > 0 else 1)
        pushed = max(abs(x), abs(y)) > STICK_PUSHED and not self._steering
        return move if pushed and self._held != ("stick", move) else None

    def _move_focus(self, source: str, move: Move, screen: Screen) -> None:
        self._held = (source, move)
        self._repeat_ticks = REPEAT_AFTER_TICKS
        if screen.activity is not Activity.SETTLING:
            screen.ui.move_focus(*move)
            self.session.audio.play(CLICK, 0.4)

    def _release(self, source: str) -> None:
        if self._held and self._held[0] == source:
            self._held = None

    def _press(self, button: Button, screen: Screen, needs_keypad: bool) -> None:
        """Press a button. With `needs_keypad`, any typing that it starts is done on the screen's keys."""
        before = screen.ui.typing
        if button.entry:
            screen.ui.start_typing(button)
        elif button.action:
            if button.focusable:
                screen.ui.focus = button.key
            self.session.audio.play(CLICK)
            button.action()
            if _in_play(screen):
                screen.ui.focus = None
        for top in self.session.screens[-1:]:
            typing = top.ui.typing
            if needs_keypad and typing and typing is not before:
                top.ui.typing = None
                self.session.open(Keypad, typing.entry)


def _in_play(screen: Screen) -> bool:
    return screen.activity is Activity.PLAYING
