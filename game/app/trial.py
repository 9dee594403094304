"""A time trial: the clock, the splits and the run to beat."""

from engine.ui.widgets import Pin, Text, Widget
from game.app.run import Run
from game.courses.endless import AnyCourse
from game.replay.replay import Replay
from game.sim.command import IDLE
from game.sim.physics import TICK_SECONDS
from game.sim.state import Event, EventKind, State
from game.view.theme import GREEN, MIST, NAVY, PILL, RED, YELLOW, clock, column, counted, heading, row

SPLIT_TICKS = 240  # how long a split stays on the screen
MOST_HEAD_START_TICKS = 36_000  # a ghost that idled for longer is not worth the wait to keep in step with


def _difference(ticks: int, size: float) -> Text:
    return heading(f"{ticks * TICK_SECONDS:+.2f}", size, RED if ticks > 0 else GREEN)


def tally_of(course: AnyCourse, state: State) -> str:
    coins = [counted(len(state.coins), "coin")] if course.coins else []
    return " · ".join([counted(state.respawns, "fall"), *coins])


class Trial:
    def __init__(self, rival: Replay | None) -> None:
        self.rival = rival
        # The rival's tick before its first input. Both clocks start from there.
        self._rival_start = (rival.state_at(rival.ticks).start_tick or 0) if rival else 0
        self._split: tuple[int, int] | None = None  # the latest checkpoint, and the clock there
        self._start_line: int | None = None  # the tick at which the course waits for the player

    def line_up(self, run: Run) -> None:
        """Bring a new run to the tick at which the rival set off, so that both meet the same pieces."""
        course = run.game.goal
        if self.rival and course and course.keeps_time and self._rival_start <= MOST_HEAD_START_TICKS:
            for _ in range(self._rival_start):
                run.advance(IDLE)
            self._start_line = self._rival_start

    def waits(self, state: State) -> bool:
        """Whether the course stands still until the player's first input."""
        return state.start_tick is None and state.tick == self._start_line

    def ghost(self, state: State) -> State | None:
        if self.rival is None:
            return None
        return self.rival.state_at(
            self._rival_start + (0 if state.start_tick is None else state.tick - state.start_tick)
        )

    def follow(self, state: State, events: list[Event]) -> None:
        if any(event.kind is EventKind.CHECKPOINT for event in events):
            self._split = state.checkpoint, state.race_ticks

    def pin(self, run: Run) -> Pin:
        ticks, lines = run.state.race_ticks, list[Widget]()
        if not run.counts:
            lines.append(Text("Practice", 15, MIST))
        elif self._split and ticks - self._split[1] < SPLIT_TICKS:
            number, at = self._split
            theirs = self.rival.splits.get(number) if self.rival else None
            ahead = [] if theirs is None else [_difference(at - theirs, 17)]
            lines.append(row(Text(f"Split {clock(at)}", 15, MIST), *ahead, gap=8))
        elif self._time_to_beat is not None:
            lines.append(Text(f"To beat: {clock(self._time_to_beat)}", 15, MIST))
        # From a fixed left edge, or the digits would jiggle as their widths change.
        timer = column(heading(clock(ticks), 32), width=132 if ticks < 36_000 else 176)
        return Pin(column(timer, *lines, pad=(10, 7), skin=NAVY, width=196, align="centre"), 0.5, 0)

    def result(self, run: Run) -> Widget:
        state, time = run.state, [heading(f"Time {clock(run.state.race_ticks)}", 28)]
        if self._time_to_beat is not None and run.counts:
            time.append(_difference(state.race_ticks - self._time_to_beat, 20))
        tally = Text(tally_of(run.game.course, state), 16, MIST)
        verdict = [heading("New best!", 20, YELLOW)] if run.new_best else []
        if not run.counts:
            verdict = [Text("Practice: restart for a time that counts", 15, MIST)]
        return column(row(*time, gap=12), tally, *verdict, gap=3, pad=(24, 12), skin=PILL, align="centre")

    @property
    def _time_to_beat(self) -> int | None:
        return self.rival.race_ticks if self.rival and self.rival.finished else None
