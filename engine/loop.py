"""Turning uneven frame times into even ticks."""

# After a longer stall the game carries on from where it was, instead of racing to catch up.
LONGEST_FRAME_SECONDS = 0.2


class FixedStep:
    """A clock that says how many whole ticks each frame should run."""

    def __init__(self, ticks_per_second: int) -> None:
        self._rate = ticks_per_second
        # How far the display is between the last tick and the next. Starting half-way keeps frames that
        # last about one tick from rounding to none and then two.
        self.blend = 0.5

    def ticks_due(self, seconds: float) -> int:
        """How many ticks to run for a frame that took this long."""
        ticks, self.blend = divmod(self.blend + min(seconds, LONGEST_FRAME_SECONDS) * self._rate, 1.0)
        return int(ticks)
