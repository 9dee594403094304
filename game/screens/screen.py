"""What the app asks of a screen."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from engine.events import InputEvent
from engine.geometry import PixelSize, Vec2, Vec3
from engine.scene import Scene, SplitScreen
from engine.ui.interface import Interface
from engine.ui.sprites import Quads
from engine.ui.widgets import Anchor
from game.courses.course import Course
from game.hud.theme import NARROW_ASPECT
from game.hud.toasts import WIDTH
from game.sim.state import State


class Frame(NamedTuple):
    """What a screen is laid out and drawn for."""

    size: PixelSize  # of the window, in pixels
    blend: float  # how far it is from the last tick to this one
    fov: float
    reduced_motion: bool
    for_script: bool = False  # a script is not kept waiting for a panel

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    @property
    def narrow(self) -> bool:
        """Whether the window is too upright for a wide layout."""
        return self.size[0] < self.size[1] * NARROW_ASPECT


class Activity(Enum):
    """What is going on in a screen, which decides what input does and when frames are drawn."""

    STILL = auto()  # nothing moves, so frames need only follow input
    ANIMATED = auto()  # the picture moves, and the controls work the buttons
    SETTLING = auto()  # a panel has just appeared by itself, under thumbs that are still playing
    PLAYING = auto()  # the controls move the player


class ScreenReport(NamedTuple):
    """What `headless` tells a script about a screen, beside its widgets."""

    course: Course
    state: State
    yaw: float  # of the camera
    selection: tuple[int, ...] | None = None  # of pieces, in the editor
    pixel_of: Callable[[Vec3], Vec2 | None] | None = None  # where the editor draws a point


class Screen:
    """Events go in, it ticks, and widgets and a scene come out. It opens when it is put on the stack."""

    first_focus: str | None = None  # the id of the button that Enter presses at first
    online = False  # whether other machines are waiting on it, so that no menu may stop the game
    chooses_music = True  # if not, the music that was playing goes on
    mistake = ""  # an error that stays on the screen until it is mended
    toast_width: float = WIDTH
    revision: object = None  # while the screen is still, it is drawn again whenever this changes

    def __init__(self) -> None:
        self.ui = Interface()

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED

    def intercept(self, event: InputEvent) -> bool:
        """See an event before the buttons and the controls do. Returns whether that used it up."""
        return False

    def act(self, action: str) -> None:
        """Answer a key or a pad's button that is bound to this action."""

    def back(self) -> None:
        """Answer Escape, or the pad's B or Start."""
        raise NotImplementedError

    def pause(self) -> None:
        """Stop play, because the window has lost the focus or a pad was unplugged."""

    def tick(self) -> None:
        """Move on by 1/60 s. Only the top screen ticks."""

    def work(self, seconds: float) -> None:
        """Spend up to so long on a job that the player is waiting for. Only the top screen works."""

    def poll(self) -> None:
        """Look for outside changes, such as to a file. Every open screen is polled, once a frame."""

    def anchors(self, frame: Frame) -> list[Anchor]:
        """The screen's widgets, and where they go."""
        raise NotImplementedError

    def scene(self, frame: Frame) -> Scene | SplitScreen:
        """The picture behind its widgets."""
        raise NotImplementedError

    def overlay(self) -> list[Quads]:
        """The flat quads that are drawn over the scene: its widgets, as they were last laid out."""
        return self.ui.overlay()

    def report(self) -> ScreenReport:
        raise NotImplementedError

    def close(self) -> None:
        """Clean up, having been taken off the stack."""
