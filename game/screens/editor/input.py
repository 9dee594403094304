"""The editor's keyboard and mouse, turned into its commands."""

from collections.abc import Callable, Mapping
from functools import partial
from math import dist

from engine.events import MOUSE, InputEvent, Key, Pointer, Wheel
from engine.geometry import Vec2
from engine.ui.interface import Interface
from engine.ui.widgets import Button
from game.editor.fly_camera import HURRY, METRES_A_SECOND, USUAL_METRES
from game.editor.handles import Tool
from game.editor.layout import Lens
from game.editor.mouse import DRAG_PIXELS, Mouse
from game.editor.snapping import FREE
from game.editor.workspace import Workspace
from game.input.look import DEGREES_A_PIXEL, turn_by
from game.screens.editor.palette import KIND
from game.screens.session import Session
from game.sim.physics import TICK_SECONDS

TOOLS: tuple[Tool, ...] = "select", "move", "resize", "rotate"
FLYING = ("d", "a"), ("e", "q"), ("w", "s")  # right, up and ahead, each with its opposite
NUDGES = {"left": (-1, 0, 0), "right": (1, 0, 0), "up": (0, 0, 1), "down": (0, 0, -1)}
NUDGES |= {"page up": (0, 1, 0), "page down": (0, -1, 0), "shift+up": (0, 1, 0), "shift+down": (0, -1, 0)}
REPEATING = {*NUDGES, "ctrl+z", "ctrl+y"}
THE_WINDOWS = ("f11", "f12", "escape")


class EditorInput:
    def __init__(
        self,
        session: Session,
        ui: Interface,
        workspace: Workspace,
        commands: Mapping[str, Callable[[], object]],
    ) -> None:
        """`commands` are the keys whose work is the screen's."""
        self._session = session
        self._ui = ui
        self._workspace = workspace
        self.size = (1, 1)
        self.pixel = (-1.0, -1.0)
        self.mouse = Mouse(workspace, self.lens)
        self._pressed: Button | None = None
        self._carrying = False
        self._flying: set[str] = set()
        self._camera_buttons: dict[str, float] = {}  # how far the pointer has gone while each was down
        self._commands: dict[str, Callable[[], object]] = {
            **{keys: partial(workspace.nudge, *way) for keys, way in NUDGES.items()},
            **{
                f"{c}{n}": partial(workspace.take_tool, t)
                for n, t in enumerate(TOOLS, 1)
                for c in ("", "ctrl+")
            },
            "ctrl+z": workspace.undo,
            "ctrl+y": workspace.redo,
            "shift+ctrl+z": workspace.redo,
            "ctrl+c": workspace.copy,
            "ctrl+x": workspace.cut,
            "ctrl+v": partial(workspace.paste, self.mouse.landing),
            "ctrl+d": workspace.duplicate,
            "ctrl+a": workspace.select_all,
            "ctrl+r": workspace.start_repeat,
            "ctrl+g": workspace.group,
            "ctrl+u": workspace.ungroup,
            "delete": workspace.delete,
            "backspace": workspace.delete,
            "r": workspace.quarter_turn,
            "f": workspace.frame,
            "enter": workspace.finish_repeat,
            **commands,
        }

    @property
    def lens(self) -> Lens:
        return Lens(self._workspace.flight.camera(), self.size, self._workspace.sight)

    @property
    def active(self) -> bool:
        """Whether something is held that acts by the tick."""
        return bool(self._session.devices.held) or self._workspace.flight.moving

    @property
    def busy(self) -> bool:
        """Whether the mouse has hold of something, which must not change under it."""
        return self.mouse.busy or self._ui.mouse_is_on_a_button

    def aim(self) -> None:
        (x, y) = self.pixel
        (width, height) = self.size
        in_world = 0 <= x < width and 0 <= y < height and not self._ui.covers(x, y)
        in_world = self.mouse.busy or (in_world and not self._ui.mouse_is_on_a_button)
        snap = FREE if self._session.devices.holds("alt") else self._workspace.snap
        self.mouse.aim(self.pixel if in_world else None, self.lens, snap)

    def handle(self, event: InputEvent) -> bool:
        """Returns whether the event is used up. The panels see the pointer too."""
        devices = self._session.devices
        match event:
            case Pointer(pointer, _, x, y) if pointer == MOUSE:
                self._move((x, y))
                self._carry_from_palette()
                return self.mouse.busy
            case Wheel(notches) if not self._ui.covers(*self.pixel):
                self.aim()
                self.mouse.zoom(notches)
            case Key("mouse left", True):
                self.aim()
                self._pressed = self._ui.hovered
                self.mouse.press(adding=devices.holds("shift") or devices.holds("ctrl"))
            case Key("mouse left", False):
                self.aim()
                if self._carrying:
                    self.mouse.press(adding=False)
                self._pressed = None
                self._carrying = False
                self.mouse.release()
            case Key("mouse right" | "mouse middle" as name, True) if not self._ui.covers(*self.pixel):
                self._camera_buttons[name] = 0.0
            case Key("mouse right" | "mouse middle" as name, False):
                if self._camera_buttons.pop(name, DRAG_PIXELS) < DRAG_PIXELS and name == "mouse right":
                    self._workspace.put_down()
            case Key(name, True) if name not in THE_WINDOWS and not (
                name == "enter" and devices.holds("alt")
            ):
                self._flying |= {name} if devices.shortcut(name) == name else set()
                self._command(name)
            case _:
                return False
        return True

    def repeat(self, name: str) -> None:
        if self._session.devices.shortcut(name) in REPEATING:
            self._command(name)

    def tick(self) -> None:
        devices = self._session.devices
        flight = self._workspace.flight
        self._flying &= devices.held
        speed = (
            METRES_A_SECOND
            * max(1.0, flight.reach / USUAL_METRES / 2)
            * (HURRY if devices.holds("shift") else 1)
        )
        right, up, ahead = (
            ((a in self._flying) - (b in self._flying)) * speed * TICK_SECONDS for a, b in FLYING
        )
        flight.tick(right, up, ahead)

    def let_go(self) -> None:
        self._flying = set()
        self._camera_buttons = {}
        self._pressed = None
        self._carrying = False
        self.mouse.cancel()
        self._ui.let_go()

    def _carry_from_palette(self) -> None:
        """A picture that is dragged out is placed where it is let go."""
        if self._pressed and self._pressed.id.startswith(KIND) and not self._ui.covers(*self.pixel):
            self._ui.let_go()
            self._workspace.put_down()
            self._workspace.take_brush(self._pressed.id.removeprefix(KIND))
            self._pressed = None
            self._carrying = True

    def _command(self, name: str) -> None:
        devices = self._session.devices
        keys = devices.shortcut(name)
        command = self._commands.get("shift+" * devices.holds("shift") + keys) or self._commands.get(keys)
        if command and not self.busy:
            self.aim()
            command()

    def _move(self, to: Vec2) -> None:
        dx, dy = to[0] - self.pixel[0], to[1] - self.pixel[1]
        self._camera_buttons = {
            name: gone + dist(to, self.pixel) for name, gone in self._camera_buttons.items()
        }
        self.pixel = to
        if "mouse right" in self._camera_buttons:
            degrees = DEGREES_A_PIXEL * 720 / min(self.size)
            self._workspace.flight.look(*turn_by(self._session.settings, dx * degrees, dy * degrees)[:2])
        elif self._camera_buttons:
            self.mouse.pan(dx, dy)
