"""A screen over another, which stands still behind it unless the game is online."""

from collections.abc import Callable

from engine.scene import Scene, SplitScreen
from game.screens.screen import Activity, Frame, Screen, ScreenReport
from game.screens.session import Session


class Menu(Screen):
    def __init__(self, session: Session, under: Screen) -> None:
        super().__init__()
        self.session = session
        self._under = under

    @property
    def activity(self) -> Activity:
        return Activity.ANIMATED if self.session.screens.online else Activity.STILL

    def scene(self, frame: Frame) -> Scene | SplitScreen:
        return self._under.scene(frame if self.session.screens.online else frame._replace(blend=1.0))

    def report(self) -> ScreenReport:
        return self._under.report()._replace(selection=None, pixel_of=None)

    def back(self) -> None:
        self.session.screens.go_back()

    def close_and(self, action: Callable[[], object]) -> None:
        self.back()
        action()
