"""How much play a respawn or a restart would throw away."""

from math import dist

from game.input.hold import HoldAction
from game.play.run import Run
from game.sim.command import IDLE, Command
from game.sim.laps import stage_of_run
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import NEW_STAGES, Event, EventKind, State

MOST_TICKS_FOR_A_TAP = 30 * TICKS_PER_SECOND
NEAR_METRES = 4.0  # going back so far loses nothing
CLIMB_METRES = 1.5  # unless the player has climbed this high, which may have been the long way round
STAGE_STARTS = *NEW_STAGES, EventKind.RESPAWN


class ProgressAtRisk:
    """Counts the ticks of play in a run and its stage. Standing idle where a stage began is not play."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._run_ticks = 0
        self._stage_ticks = 0  # since the latest checkpoint or respawn
        self._stage_start = run.state.body.position

    def follow(self, command: Command, events: list[Event]) -> None:
        """Count the tick that has just been played."""
        position = self._run.state.body.position
        if self._run.is_over:
            self._run_ticks = 0
            self._stage_ticks = 0
        elif any(event.kind in STAGE_STARTS for event in events):
            self._stage_ticks = 0
            self._stage_start = position
        elif command != IDLE or dist(position, self._stage_start) > NEAR_METRES:
            self._run_ticks += 1
            self._stage_ticks += 1

    def is_high(self, action: HoldAction) -> bool:
        """Whether the action would throw away too much for a tap to do it."""
        state = self._run.state
        is_long_run = self._run_ticks > MOST_TICKS_FOR_A_TAP
        if not self._run.course.has_finish:  # a respawn keeps the distance
            return action == "restart" and is_long_run and state.distance > NEAR_METRES
        if action == "restart" and (stage_of_run(self._run.course, state) > 1 or state.progress.coins):
            return is_long_run
        return self._stage_ticks > MOST_TICKS_FOR_A_TAP and not self._is_at_checkpoint(state)

    def _is_at_checkpoint(self, state: State) -> bool:
        """Whether the player is near the checkpoint, with no button pressed that a respawn would undo."""
        spot = self._run.course.under(state).respawn(state).position
        return (
            dist(state.body.position, spot) <= NEAR_METRES
            and self._run.last_ground[1] - spot[1] < CLIMB_METRES
            and state.progress.pressed <= state.progress.kept
        )
