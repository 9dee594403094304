"""A screen over another, which stands still behind it unless it is online."""

from engine.scene import Scene, Split
from game.courses.course import Course
from game.screens.screen import Screen
from game.screens.session import Session
from game.sim.state import State
from game.view.run_view import RunView


class Menu(Screen):
    def __init__(self, session: Session, under: Screen) -> None:
        super().__init__()
        self.session = session
        self._under = under

    @property
    def view(self) -> RunView:
        return self._under.view

    @property
    def course(self) -> Course:
        return self._under.course

    @property
    def yaw(self) -> float:
        return self._under.yaw

    @property
    def subject(self) -> object:
        return self._under.subject

    @property
    def state(self) -> State:
        return self._under.state

    @property
    def racers(self) -> list[tuple[str, State]] | None:
        return self._under.racers

    @property
    def online(self) -> bool:
        return self._under.online

    @property
    def still(self) -> bool:
        return not self.online

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene | Split:
        self._under.size = self.size
        return self._under.scene(blend if self.online else 1.0, aspect, fov, reduced_motion)

    def back(self) -> None:
        self.session.screens.go_back()
