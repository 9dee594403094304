"""The screens that are open."""

from typing import Protocol

from engine.events import InputEvent
from game.screens.screen import Screen
from game.sim.state import State


class LiveRace(Protocol):
    """The lobby's other job: a race goes on under whichever screen is on top."""

    def notice(self, event: InputEvent) -> None:
        """See an event, whichever screen it is for."""

    def after_tick(self, top: Screen) -> None:
        """Play on, now that the top screen has ticked."""

    def ticks_behind(self) -> int:
        """How far the clock that the racers share has got ahead of this machine."""

    def racers(self) -> list[tuple[str, State]]:
        """Each one's name and latest state."""

    def join_code(self) -> str:
        """What guests must give, if this machine is the host and has a code."""


class ScreenStack(list[Screen]):
    """The open screens, from the picker to the top one. When it is empty, the program ends."""

    race: LiveRace | None = None  # while its lobby is open

    @property
    def online(self) -> bool:
        return any(screen.online for screen in self)

    def close_down_to(self, count: int) -> None:
        """Close screens from the top until this many are left."""
        while len(self) > count:
            self.pop().close()

    def go_back(self) -> None:
        self.close_down_to(len(self) - 1)

    def go_home(self) -> None:
        """Close all but the picker."""
        self.close_down_to(1)

    def quit(self) -> None:
        self.close_down_to(0)
