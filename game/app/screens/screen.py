"""What the app asks of a screen."""

from engine.events import InputEvent
from engine.scene import Scene
from engine.ui.interface import Interface
from engine.ui.widgets import Pin
from game.app.session import Session
from game.sim.state import State
from game.view.run_view import RunView


class Screen:
    view: RunView  # what is behind its widgets
    first_focus: str | None = None  # the label of the button that Enter presses at first
    free_camera = False  # whether dragging turns the camera
    mistake = ""  # an error that stays on the screen until it is mended

    def __init__(self, session: Session) -> None:
        self.session = session
        self.ui = Interface()

    def pins(self, narrow: bool) -> list[Pin]:
        """Its widgets. `narrow` says that the window is too upright for a wide layout."""
        raise NotImplementedError

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene:
        return self.view.scene(blend, aspect, fov, reduced_motion)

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

    def back(self) -> None:
        """Escape, or the pad's B."""
        self.session.go_back()

    def start_button(self) -> None:
        self.back()

    # A screen that has no use for these leaves them alone.

    def tick(self) -> None:
        pass

    def poll(self) -> None:
        """Look for changed files. It is called for screens under the top one too."""

    def act(self, action: str) -> None:
        """A bound key or button was pressed."""

    def pause(self) -> None:
        """The player's attention has gone elsewhere."""

    def close(self) -> None:
        pass


class Menu(Screen):
    """A screen over another, which stands still behind it."""

    def __init__(self, session: Session, under: Screen) -> None:
        super().__init__(session)
        self._under = under

    @property
    def view(self) -> RunView:  # type: ignore[override]
        return self._under.view

    @property
    def state(self) -> State:
        return self._under.state

    @property
    def still(self) -> bool:
        return True

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene:
        return self._under.scene(1.0, aspect, fov, reduced_motion)
