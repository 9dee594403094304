"""A screen over another, which stands still behind it unless the game is online."""

from collections.abc import Callable

from engine.scene import Scene, SplitScreen
from engine.ui.widgets import Action, Anchor, Call
from game.screens.screen import Activity, Frame, ScreenReport
from game.screens.session import SessionScreen


class Menu(SessionScreen):
    """A panel that opens over the top screen, and shows that screen's scene behind it."""

    def __post_init__(self) -> None:
        super().__post_init__()
        self._under = self.session.screens[-1]

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED if self.session.screens.online else Activity.STILL

    def scene(self, frame: Frame) -> Scene | SplitScreen:
        return self._under.scene(frame if self.session.screens.online else frame._replace(blend=1.0))

    def report(self) -> ScreenReport:
        return self._under.report()._replace(selection=None, pixel_of=None)

    def anchors(self, frame: Frame) -> list[Anchor]:
        return [self.content()]

    def content(self) -> Anchor:
        """The menu's one panel. A menu that depends on the window's shape overrides `anchors` instead."""
        raise NotImplementedError

    def close_and(self, action: Callable[..., object], *arguments: object) -> Action:
        """An action for a button: close the menu, and then call this."""
        return Call(self._close_and, Call(action, *arguments))

    def _close_and(self, action: Action) -> None:
        self.back()
        action()
