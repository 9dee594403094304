"""Telling the player what has just happened, and knowing when they have read it."""

from typing import Literal

from engine.geometry import clamp
from game.hud.toasts import TICKS_A_LETTER
from game.i18n import tr
from game.replay.recorder import Recorder
from game.sim.command import Command
from game.sim.safe_respawn import GRACE_TICKS
from game.sim.state import Event, EventKind, State
from game.sim.teleport import is_kept_waiting
from game.sim.world import World

Status = Literal["ready", "moving", "fell", "avatar"]

STATUS_TICKS = 150  # how long "fell" or "avatar" lasts before "moving" may replace it
STALE_TICKS = 480  # how long "fell" lasts at most
WARNING_TICKS = 330
BLINK_TICKS = 10  # a wait that is over so soon needs no message
HINT_TICKS = 240
FADE_TICKS = 30


class RunNews:
    """The messages of one run: Endless's status line, a warning, and the age of the hint."""

    status: Status = "ready"
    warning = ""
    _has_jumped = False
    _status_tick = -STATUS_TICKS
    _warning_tick = 0
    _hint = ""  # the latest
    _hint_ticks = 0  # the race clock when that first showed

    def set_status(self, status: Status, state: State) -> None:
        self.status = status
        self._status_tick = state.tick

    def warn(self, warning: str, state: State) -> None:
        """Show a warning, until it is old or the player reaches a checkpoint or the finish."""
        self.warning = warning
        self._warning_tick = state.tick

    def forget_fall(self) -> None:
        self.status = "ready" if self.status == "fell" else self.status

    def follow(self, command: Command, state: State, events: list[Event]) -> None:
        """Bring the messages up to date after a tick."""
        for event in events:
            if event.kind is EventKind.JUMP:
                self._has_jumped = True
            elif event.kind is EventKind.FALL:
                self.set_status("fell", state)
            elif event.kind is EventKind.OUT_OF_ORDER:
                missed = state.progress.checkpoint + 1
                self.warn(
                    tr("You missed the stage {stage} checkpoint. Go back for it first.", stage=missed), state
                )
            elif event.kind is EventKind.CHECKPOINT:
                self.warning = ""
        if state.finished or state.tick > self._warning_tick + WARNING_TICKS:
            self.warning = ""
        if (command.x or command.z) and state.tick > self._status_tick + STATUS_TICKS:
            self.status = "moving"
        elif state.tick > self._status_tick + STALE_TICKS:
            self.forget_fall()

    def hint_opacity(self, hint: str, state: State) -> float:
        """A hint fades once there has been time to read it.

        Time does not count until the player sets off, or for a hint that names the jump key, until they jump.
        """
        if hint != self._hint or ("{jump}" in hint and not self._has_jumped):
            self._hint = hint
            self._hint_ticks = state.race_ticks
        return opacity_after(state.race_ticks - self._hint_ticks, HINT_TICKS + TICKS_A_LETTER * len(hint))


def waiting_message(world: World, state: State) -> str:
    """Why the player hangs over the checkpoint, or a teleporter has not sent them."""
    if is_kept_waiting(world, state):
        return tr("The teleporter is waiting for its exit.")
    if state.body.waited_ticks >= GRACE_TICKS:
        return tr("Waiting for safe ground. Move to risk it.")
    return tr("Waiting for safe ground.") if state.body.waited_ticks > BLINK_TICKS else ""


def why_unrecorded(recorder: Recorder | None) -> str:
    """Why the run has outgrown its recording, or "" if it has not."""
    if not recorder or not recorder.full:
        return ""
    if recorder.is_out_of_time:
        return tr("Six hours is the most that a run records.")
    return tr("More has happened than a run can record.")


def too_long_message(recorder: Recorder | None, has_finish: bool) -> str:
    """A note that the recording is full, or "". It stays up, since after so long the player may be away."""
    why = why_unrecorded(recorder)
    effect = (
        tr("This is practice now, and sets no time.") if has_finish else tr("Your distance still counts.")
    )
    return why and f"{why} {effect}"


def opacity_after(age_ticks: int, lasts_ticks: int) -> float:
    """The opacity of something of this age, which fades out at the end of its time."""
    return clamp((lasts_ticks - age_ticks) / FADE_TICKS, 0.0, 1.0)
