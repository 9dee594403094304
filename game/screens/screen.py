"""What the app asks of a screen."""

from engine.events import InputEvent
from engine.geometry import Vec2, Vec3
from engine.scene import Scene, Split
from engine.ui.interface import Interface
from engine.ui.sprites import Quads
from engine.ui.widgets import Anchor
from game.courses.course import Course
from game.hud.toasts import WIDTH, name_tag
from game.input.look import CameraMove
from game.sim.state import State
from game.view.run_view import RunView


class Screen:
    first_focus: str | None = None  # the label of the button that Enter presses at first
    free_camera = False  # whether dragging turns the camera
    is_solo = True  # whether a death stops the clock
    mistake = ""  # an error that stays on the screen until it is mended
    toast_width: float = WIDTH

    def __init__(self) -> None:
        self.ui = Interface()
        self.size = 1, 1  # of the window, in pixels

    @property
    def view(self) -> RunView:
        """The run that is behind its widgets. A screen with none overrides all that asks for it here."""
        raise NotImplementedError

    @property
    def course(self) -> Course:
        return self.view.course

    @property
    def yaw(self) -> float:
        return self.view.rig.yaw

    @property
    def subject(self) -> object:
        """While it is `still`, the picture is drawn again if this changes."""
        return self.view.course_view

    @property
    def selection(self) -> tuple[int, ...] | None:
        """The pieces that are selected, on a screen where any can be."""
        return None

    @property
    def racers(self) -> list[tuple[str, State]] | None:
        """Each one's name and latest state, in a race."""
        return None

    @property
    def join_code(self) -> str:
        """What guests must give, if this screen is hosting a race that has one."""
        return ""

    @property
    def online(self) -> bool:
        """Whether others are waiting on this machine, so that it must not stand still under a menu."""
        return False

    @property
    def ticks_behind(self) -> int:
        """How far a clock that others share has got ahead of it."""
        return 0

    def pixel_of(self, point: Vec3) -> Vec2 | None:
        """Where to click a point, on such a screen."""
        return None

    def anchors(self, narrow: bool) -> list[Anchor]:
        """Its widgets. `narrow` says that the window is too upright for a wide layout."""
        raise NotImplementedError

    def panel(self) -> list[Anchor]:
        """More widgets, which are held back until `panel_is_due`."""
        return []

    def tags(self, blend: float, aspect: float, fov: float) -> list[Anchor]:
        """Names that follow characters in the picture."""
        return [name_tag(*tag) for tag in self.view.name_tags(blend, aspect, fov)] if self.free_camera else []

    @property
    def panel_is_due(self) -> bool:
        return True

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene | Split:
        return self.view.scene(blend, aspect, fov, reduced_motion)

    def overlay(self) -> list[Quads]:
        return self.ui.overlay()

    @property
    def state(self) -> State:
        return self.view.actor.state

    @property
    def in_play(self) -> bool:
        """Whether the controls move the player, not the focus."""
        return False

    @property
    def still(self) -> bool:
        """Whether nothing moves, so that frames need only follow input."""
        return False

    @property
    def settled(self) -> bool:
        """False just after a panel has appeared by itself, while the player's thumbs are still playing."""
        return True

    def intercept(self, event: InputEvent) -> bool:
        """Take an event before anything else sees it."""
        return False

    def look(self, move: CameraMove) -> None:
        if self.free_camera:
            self.view.rig.steer(*move)

    def back(self) -> None:
        """Escape, or the pad's B."""
        raise NotImplementedError

    def start_button(self) -> None:
        self.back()

    # A screen that has no use for these leaves them alone.

    def tick(self) -> None:
        pass

    def tick_behind(self) -> None:
        """A tick has passed for a screen that is over this one."""

    def overhear(self, event: InputEvent) -> None:
        """It is called with every event, for screens under the top one too."""

    def poll(self) -> None:
        """Look for changed files. It is called for screens under the top one too."""

    def repeat(self, key: str) -> None:
        """A key has been held for long enough to act again."""

    def act(self, action: str) -> None:
        """A bound key or button was pressed."""

    def pause(self) -> None:
        """The player's attention has gone elsewhere."""

    def close(self) -> None:
        pass
