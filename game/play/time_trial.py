"""A time trial: the splits, and the run to beat."""

from game.courses.course import Course
from game.play.run import Run
from game.replay.replay import Replay
from game.sim.command import IDLE
from game.sim.laps import stage_of_run
from game.sim.state import NEW_STAGES, Event, State

MOST_HEAD_START_TICKS = 36_000  # a ghost that idled for longer is not worth the wait to keep in step with
LINGER_TICKS = 20  # for which a ghost stays once its run has ended


class TimeTrial:
    """Keeps a rival's ghost in step with a run, and compares their times at each checkpoint."""

    def __init__(self, rival: Replay | None) -> None:
        self.rival = rival
        self.to_beat = rival.end.race_ticks if rival and rival.end.finished else None
        # The clock at the latest checkpoint, and the rival's there.
        self.split: tuple[int, int | None] | None = None
        self._stage = 1  # of that split: another branch's pad of the same stage makes no new one
        # The rival's tick before its first input. Both clocks start from there.
        self._rival_start = (rival.end.progress.start_tick or 0) if rival else 0
        self._start_line: int | None = None  # the tick at which the course waits for the player

    def line_up(self, run: Run) -> None:
        """Bring a new run to the tick at which the rival set off, so that both meet the same pieces."""
        if self.rival and run.course.keeps_time and self._rival_start <= MOST_HEAD_START_TICKS:
            for _ in range(self._rival_start):
                run.advance(IDLE)
            self._start_line = self._rival_start

    def waits(self, state: State) -> bool:
        """Whether the course stands still until the player's first input."""
        return state.progress.start_tick is None and state.tick == self._start_line

    def ghost(self, state: State) -> State | None:
        """The rival's state at the same time on the clock, or None when there is no ghost to show."""
        start = state.progress.start_tick
        racing_ticks = 0 if start is None else state.tick - start
        tick = self._rival_start + racing_ticks
        if not self.rival or state.finished or tick > self.rival.ticks + LINGER_TICKS:
            return None  # its track ends on touching the finish, often in mid-air
        return self.rival.state_at(tick)

    def follow(self, course: Course, state: State, events: list[Event]) -> None:
        """Take a split if the run has reached a new stage, or a new lap."""
        stage = stage_of_run(course, state)
        if stage > self._stage and any(event.kind in NEW_STAGES for event in events):
            self._stage = stage
            self.split = state.race_ticks, self.rival.splits.get(stage) if self.rival else None
