"""The editor's keyboard and mouse, turned into its commands."""

from dataclasses import dataclass
from math import hypot

from engine.events import MOUSE, InputEvent, Key, KeyRepeat, Pointer, Wheel
from engine.geometry import PixelSize, Vec2
from engine.ui.interface import Interface
from engine.ui.sprites import Rect
from engine.ui.widgets import Action, Button, Call
from game.editor.clicks import DRAG_PIXELS
from game.editor.fly_camera import FAST_MULTIPLIER, METRES_A_SECOND, USUAL_METRES
from game.editor.handles import Tool
from game.editor.layout import Projection
from game.editor.mouse import Mouse
from game.editor.snapping import NO_SNAP
from game.editor.workspace import Workspace
from game.i18n import N_, NC_
from game.input.look import DEGREES_A_PIXEL, turn_by
from game.screens.editor.palette import Take
from game.screens.session import Session
from game.sim.physics import TICK_SECONDS

TOOLS: dict[Tool, tuple[str, str]] = {  # in the order of their number keys, each with its label and its tip
    "select": (NC_("tool", "Select"), N_("Draws a box from anywhere, and drags only what is selected.")),
    "move": (NC_("tool", "Move"), N_("Arrows that move it.")),
    "resize": (NC_("tool", "Resize"), N_("Knobs that resize it, and arrows that scale several.")),
    "rotate": (NC_("tool", "Rotate"), N_("Rings that turn it.")),
}
FLYING = ("d", "a"), ("e", "q"), ("w", "s")  # right, up and ahead, each with its opposite
NUDGES = {"left": (-1, 0, 0), "right": (1, 0, 0), "up": (0, 0, 1), "down": (0, 0, -1)}
NUDGES |= {"page up": (0, 1, 0), "page down": (0, -1, 0), "shift+up": (0, 1, 0), "shift+down": (0, -1, 0)}
REPEATING = {*NUDGES, "ctrl+z", "ctrl+y"}
WINDOW_KEYS = "f11", "f12", "escape"  # these and Alt+Enter are left to the window


@dataclass
class EditorInput:
    """Runs the command of each key, flies the camera, and passes the pointer on to the `mouse`."""

    session: Session
    ui: Interface
    workspace: Workspace
    commands: dict[str, Action]  # by their keys. It adds those of the workspace to the screen's.
    size: PixelSize = 1, 1  # of the window
    pixel: Vec2 = -1.0, -1.0  # of the pointer

    def __post_init__(self) -> None:
        workspace = self.workspace
        self.mouse = Mouse(workspace, self.projection)
        self._pressed: Button | None = None  # while the left button is down on it
        self._carrying = False  # whether a piece is being dragged out of the palette
        self._flying: set[str] = set()  # the keys that are down for that
        self._camera_buttons: dict[str, float] = {}  # how far the pointer has gone while each was down
        self.commands |= {
            "ctrl+z": workspace.undo,
            "ctrl+y": workspace.redo,
            "shift+ctrl+z": workspace.redo,
            "ctrl+c": workspace.copy,
            "ctrl+x": workspace.cut,
            "ctrl+v": Call(workspace.paste, self.mouse.spot_for),
            "ctrl+d": workspace.duplicate,
            "ctrl+a": workspace.select_all,
            "shift+ctrl+a": workspace.select_similar,
            "ctrl+r": workspace.start_repeat,
            "ctrl+g": workspace.group,
            "ctrl+u": workspace.ungroup,
            "ctrl+p": workspace.make_prefab,
            "shift+ctrl+p": workspace.unpack,
            "delete": workspace.delete,
            "backspace": workspace.delete,
            "r": workspace.quarter_turn,
            "f": workspace.frame,
            "h": Call(workspace.mark_selection, "hidden"),
            "shift+h": Call(workspace.clear_marks, "hidden"),
            "l": Call(workspace.mark_selection, "locked"),
            "shift+l": Call(workspace.clear_marks, "locked"),
            "enter": workspace.confirm,
        }
        for keys, direction in NUDGES.items():
            self.commands[keys] = Call(workspace.nudge, *direction)
        for number, tool in enumerate(TOOLS, 1):
            self.commands[str(number)] = self.commands[f"ctrl+{number}"] = Call(workspace.set_tool, tool)

    @property
    def projection(self) -> Projection:
        return Projection(self.workspace.fly_camera.camera(), self.size, self.workspace.view_distance)

    @property
    def busy(self) -> bool:
        """Whether the mouse has hold of something, which must not change under it."""
        return self.mouse.busy or self.ui.mouse_is_on_a_button

    def track_pointer(self) -> None:
        """Bring the `mouse` up to date with the pointer, the camera and the draft."""
        in_world = Rect(0, 0, *self.size).holds(*self.pixel) and not self.ui.covers(*self.pixel)
        is_aiming = self.mouse.busy or (in_world and not self.busy)
        snap = NO_SNAP if self.session.devices.holds("alt") else self.workspace.snap
        self.mouse.track_pointer(self.pixel if is_aiming else None, self.projection, snap)

    def handle(self, event: InputEvent) -> bool:
        """Act on an event, and return whether it is used up. The panels see the pointer too."""
        devices = self.session.devices
        mouse = self.mouse
        match event:
            case Pointer(pointer, _, x, y) if pointer == MOUSE:
                self._move(x, y)
                return mouse.busy
            case Wheel(notches) if not self.ui.covers(*self.pixel):
                self.track_pointer()
                mouse.zoom(notches)
            case Key("mouse left", True):
                self.track_pointer()
                self._pressed = self.ui.hovered
                mouse.press(adding=devices.holds("shift") or devices.holds("ctrl"))
            case Key("mouse left", False):
                self.track_pointer()
                if self._carrying:
                    mouse.press(adding=False)
                self._pressed = None
                self._carrying = False
                mouse.release()
            case Key("mouse right" | "mouse middle" as name, True) if not self.ui.covers(*self.pixel):
                self._camera_buttons[name] = 0.0
            case Key("mouse right" | "mouse middle" as name, False):
                if self._camera_buttons.pop(name, DRAG_PIXELS) < DRAG_PIXELS and name == "mouse right":
                    self.workspace.cancel_mode()
            case Key("enter", True) if devices.holds("alt"):
                return False
            case Key(name, True) if name not in WINDOW_KEYS:
                if devices.shortcut(name) == name:
                    self._flying.add(name)
                self._run_command(name)
            case KeyRepeat(name):
                if devices.shortcut(name) in REPEATING:
                    self._run_command(name)
            case _:
                return False
        return True

    def tick(self) -> None:
        """Fly the camera by the keys that are held."""
        devices = self.session.devices
        camera = self.workspace.fly_camera
        self._flying &= devices.held
        hurry = FAST_MULTIPLIER if devices.holds("shift") else 1
        speed = METRES_A_SECOND * max(1.0, camera.focus_distance / USUAL_METRES / 2) * hurry
        camera.tick(*(((a in self._flying) - (b in self._flying)) * speed * TICK_SECONDS for a, b in FLYING))

    def release_all(self) -> None:
        """Forget every key and button that is held, and call off any drag."""
        self._flying.clear()
        self._camera_buttons.clear()
        self._pressed = None
        self._carrying = False
        self.mouse.cancel()
        self.ui.release_all()

    def _run_command(self, name: str) -> None:
        devices = self.session.devices
        keys = devices.shortcut(name)
        command = self.commands.get("shift+" * devices.holds("shift") + keys) or self.commands.get(keys)
        if command and not self.busy:
            self.track_pointer()
            command()

    def _move(self, x: float, y: float) -> None:
        workspace = self.workspace
        dx, dy = x - self.pixel[0], y - self.pixel[1]
        self.pixel = x, y
        for name in self._camera_buttons:
            self._camera_buttons[name] += hypot(dx, dy)
        if "mouse right" in self._camera_buttons:
            degrees = DEGREES_A_PIXEL * 720 / min(self.size)
            workspace.fly_camera.look(*turn_by(self.session.settings, dx * degrees, dy * degrees)[:2])
        elif self._camera_buttons:
            self.mouse.pan(dx, dy)
        # A piece that is dragged out of the palette is placed where it is let go.
        action = self._pressed and self._pressed.action
        if isinstance(action, Take) and not self.ui.covers(x, y):
            self.ui.release_all()
            workspace.cancel_mode()
            action()
            self._pressed = None
            self._carrying = True
