"""How much work a frame may take."""

from math import sqrt
from statistics import median
from typing import NamedTuple

from engine.geometry import PixelSize


class Quality(NamedTuple):
    """One level of graphics quality."""

    name: str
    samples: int  # for multisampling; 0 for none
    shadow_size: int  # texels a side
    shadow_rows: int  # each pixel takes this many shadow taps, squared; at 1, two neighbours share four
    shadow_metres: float  # the width of the area that has shadows
    fine_textures: bool = False  # whether to filter across mipmap levels and at a slant
    most_pixels: float = float("inf")  # a bigger scene is drawn smaller and stretched; the HUD never is

    def scene_size(self, window: PixelSize) -> tuple[int, int]:
        """The size in pixels at which to draw the scene for a window of this size."""
        share = self.most_pixels / (window[0] * window[1])
        if share > 0.85:  # stretching would cost what it saved
            return window
        return max(round(window[0] * sqrt(share)), 1), max(round(window[1] * sqrt(share)), 1)


LOW = Quality("low", 0, 384, 1, 28.0, most_pixels=1280 * 720)
MEDIUM = Quality("medium", 0, 1024, 1, 38.0)
HIGH = Quality("high", 4, 2048, 4, 64.0, fine_textures=True)
QUALITIES = {quality.name: quality for quality in (LOW, MEDIUM, HIGH)}

# Below `low`, only the scene's resolution is left to give. Any coarser, and far landings are hard to judge.
REDUCED_RESOLUTIONS = [LOW._replace(most_pixels=rows * rows * 16 / 9) for rows in (630, 540, 480)]
STEPS = HIGH, MEDIUM, LOW, *REDUCED_RESOLUTIONS

SLOW_SECONDS = 1 / 48  # slower than this costs a level, which is never given back
SMOOTH_SECONDS = 1 / 52  # slower than this costs resolution
FAST_SECONDS = 1 / 62  # quicker than this earns a try at more resolution
# Frames are judged a period at a time.
LEVEL_PERIOD_SECONDS = 2.5
RESOLUTION_PERIOD_SECONDS = 0.7
# The number of fast periods in a row that comes before a try at more resolution.
FEWEST_FAST_PERIODS = 2
MOST_FAST_PERIODS = 64


class AutoQuality:
    """Chooses a quality for the machine. It steps down while frames stay slow, and sharpens when it can.

    Only trying a larger picture shows what it costs. Each try that fails doubles the wait for the next, so
    that the picture does not pump.
    """

    def __init__(self, software: bool, cores: int) -> None:
        self.quality = HIGH if not software else MEDIUM if cores >= 8 else LOW
        self._frames: list[tuple[float, float]] = []
        self._seconds = 0.0
        self._fast_periods = 0
        self._periods_to_wait = FEWEST_FAST_PERIODS
        self._trying = False

    def record_frame(self, frame_seconds: float, busy_seconds: float) -> None:
        """Record a frame's time, and change `quality` if that is due.

        `busy_seconds` leaves out the wait for the display, and is read only while the scene is shrunk.
        """
        self._frames.append((frame_seconds, busy_seconds))
        self._seconds += frame_seconds
        at_low = self.quality.name == LOW.name
        period = RESOLUTION_PERIOD_SECONDS if at_low else LEVEL_PERIOD_SECONDS
        if self._seconds < period or len(self._frames) < 5:
            return
        frame, busy = map(median, zip(*self._frames, strict=True))  # a stall or two changes nothing
        self._frames = []
        self._seconds = 0.0
        self._fast_periods = (
            self._fast_periods + 1 if self.quality in REDUCED_RESOLUTIONS and busy < FAST_SECONDS else 0
        )
        if frame > (SMOOTH_SECONDS if at_low else SLOW_SECONDS):
            self._step(sharper=False)
        elif self._fast_periods >= (FEWEST_FAST_PERIODS if self._trying else self._periods_to_wait):
            self._step(sharper=True)

    def _step(self, sharper: bool) -> None:
        if self._trying:  # the last step was up, and this one says how that went
            self._periods_to_wait = (
                FEWEST_FAST_PERIODS if sharper else min(self._periods_to_wait * 2, MOST_FAST_PERIODS)
            )
        step = STEPS.index(self.quality) + (-1 if sharper else 1)
        self.quality = STEPS[min(step, len(STEPS) - 1)]
        self._trying = sharper
        self._fast_periods = 0
