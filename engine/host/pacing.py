"""The frame cap: keeps an even beat where vsync does not, and stays out of the way where it does."""

DEFAULT_HZ = 60

# A driver may grant vsync and then ignore it, so the cap is always on. It runs a little fast, since rates
# are reported in whole numbers (59 for 59.94): a working vsync then always leaves it with nothing to do.
MARGIN_HZ = 1

# How much of a late frame the next may make up. This absorbs jitter, but a stall brings no burst.
CATCH_UP_FRAMES = 0.5


class Pacer:
    """Says how long to sleep between frames."""

    def __init__(self) -> None:
        self._due_seconds = float("-inf")

    def rest_seconds(self, now_seconds: float, refresh_hz: int) -> float:
        """How long to sleep after a frame that ended now. A `refresh_hz` of 0 means unknown."""
        period = 1 / ((refresh_hz or DEFAULT_HZ) + MARGIN_HZ)
        # Counting from when the last frame was due, not from when it woke, keeps oversleeps from adding up.
        self._due_seconds = max(self._due_seconds + period, now_seconds - CATCH_UP_FRAMES * period)
        return max(0.0, self._due_seconds - now_seconds)
