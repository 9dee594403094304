"""An action that waits until its key or button has been held for a moment."""

from typing import Literal

from game.input.controls import Control, Controls

HoldAction = Literal["respawn", "restart"]  # the actions that lose progress

HOLD_TICKS = 45
REMINDER_TICKS = 100  # how long the prompt stays up after a hold that ended too soon


class Hold:
    """A press that must be kept down to take effect. Make one in the tick in which the action is pressed."""

    def __init__(self, action: HoldAction, controls: Controls) -> None:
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
        """How much of the hold is done, from 0 to 1."""
        return self._held_ticks / HOLD_TICKS

    @property
    def is_complete(self) -> bool:
        return self._held_ticks >= HOLD_TICKS

    @property
    def reminder_ticks(self) -> int:
        """The ticks for which the prompt is still shown, once the control has been released."""
        return REMINDER_TICKS - self._released_ticks
