"""A place in a replay that moves on at some speed, and can be paused or sought."""

from collections.abc import Iterator

from engine.geometry import clamp
from game.replay.replay import Replay
from game.sim.state import Event, State

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
LEAD_IN_TICKS = 45  # shown before the first input; the rest of the standing about is skipped


class Playback:
    """The position, speed and pause of a replay that is being watched."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.opening = max(0, (replay.end.progress.start_tick or 0) - LEAD_IN_TICKS)  # where it begins
        self.position = float(self.opening)  # in ticks
        self.speed = 1.0
        self.paused = False

    @property
    def state(self) -> State:
        return self.replay.state_at(int(self.position))

    @property
    def is_at_end(self) -> bool:
        return self.position >= self.replay.ticks

    def advance(self) -> Iterator[tuple[State, list[Event]]]:
        """Yield the replay's ticks in one tick of real time. A caller that stops early stays there."""
        end = min(self.position + self.speed, self.replay.ticks)
        for tick in range(int(self.position) + 1, int(end) + 1):
            self.position = tick
            yield self.state, self.replay.track.events_at(tick)
        self.position = end

    def seek(self, tick: float) -> None:
        self.position = int(clamp(tick, 0, self.replay.ticks))

    def blend(self, blend: float) -> float:
        """How far the picture is between two of the replay's ticks, given how far it is between real ones."""
        return 1.0 if self.paused else min(self.position % 1 + blend * min(self.speed, 1.0), 1.0)

    def scale_speed(self, factor: float) -> None:
        self.speed = clamp(self.speed * factor, SPEEDS[0], SPEEDS[-1])

    def next_speed(self) -> None:
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
