"""An action that waits until its key or button has been held for a moment."""

from typing import Literal

from game.input.controls import Control, Controls

Discard = Literal["respawn", "restart"]  # the actions that throw play away

HOLD_TICKS = 45
REMINDER_TICKS = 100  # for which one that was let go too soon still says what to hold


class Hold:
    def __init__(self, action: Discard, controls: Controls) -> None:
        """It begins as the action is pressed."""
        self.action = action
        self.control: Control | None = controls.held_for(action)  # None if it was only clicked
        self._controls = controls
        self._held_ticks = 0
        self._released_ticks = 0

    def tick(self) -> None:
        if self.control and self._controls.is_down(self.control) and not self._released_ticks:
            self._held_ticks += 1
        else:
            self._held_ticks = 0
            self._released_ticks += 1

    @property
    def share(self) -> float:
        """How far along it is, from 0 to 1."""
        return self._held_ticks / HOLD_TICKS

    @property
    def is_complete(self) -> bool:
        return self._held_ticks >= HOLD_TICKS

    @property
    def reminder_ticks(self) -> int:
        """How much longer it is worth showing, once it has been let go."""
        return REMINDER_TICKS - self._released_ticks
