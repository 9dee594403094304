"""How much work a frame may take."""

from typing import NamedTuple


class Quality(NamedTuple):
    name: str
    samples: int  # for multisampling; 0 for none
    shadow_size: int  # texels a side
    shadow_rows: int  # each pixel takes this many shadow taps, squared
    shadow_metres: float  # the width of the area that has shadows
    anisotropy: float
    most_pixels: float = float("inf")  # a bigger scene is drawn smaller and stretched; the HUD never is


LOW = Quality("low", 0, 512, 1, 32.0, 1.0, most_pixels=1366 * 768)
MEDIUM = Quality("medium", 0, 1024, 2, 44.0, 1.0)
HIGH = Quality("high", 4, 2048, 4, 64.0, 8.0)
QUALITIES = {quality.name: quality for quality in (LOW, MEDIUM, HIGH)}
