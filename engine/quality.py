"""How much work a frame may take."""

from statistics import median
from typing import NamedTuple


class Quality(NamedTuple):
    name: str
    samples: int  # for multisampling; 0 for none
    shadow_size: int  # texels a side
    shadow_rows: int  # each pixel takes this many shadow taps, squared; at 1, neighbours share theirs
    shadow_metres: float  # the width of the area that has shadows
    fine_textures: bool = False  # whether to filter across mipmap levels and at a slant
    most_patched: int = 0  # with up to this many casters, shadows are looked up only where they may fall
    most_pixels: float = float("inf")  # a bigger scene is drawn smaller and stretched; the HUD never is


LOW = Quality("low", 0, 384, 1, 28.0, most_pixels=1366 * 768)
MEDIUM = Quality("medium", 0, 1024, 2, 38.0, most_patched=300)
HIGH = Quality("high", 4, 2048, 4, 64.0, fine_textures=True)
QUALITIES = {quality.name: quality for quality in (LOW, MEDIUM, HIGH)}

SLOW_SECONDS = 1 / 48
PATIENCE_SECONDS = 2.5


class Governor:
    """Chooses a quality for the machine, and steps down while frames stay slow."""

    def __init__(self, software: bool, cores: int) -> None:
        self.quality = HIGH if not software else MEDIUM if cores >= 8 else LOW
        self._frames: list[float] = []
        self._seconds = 0.0

    def watch(self, frame_seconds: float) -> None:
        self._frames.append(frame_seconds)
        self._seconds += frame_seconds
        if self._seconds >= PATIENCE_SECONDS and len(self._frames) >= 5:
            if median(self._frames) > SLOW_SECONDS:  # the median, so that a stall or two changes nothing
                self.quality = MEDIUM if self.quality is HIGH else LOW
            self._frames, self._seconds = [], 0.0
