"""Measuring and painting lines of text. It needs no window."""

from functools import lru_cache
from typing import Literal

import font_fredoka_one
import fontpkg_varela_round
import numpy as np
import pygame
import pygame.freetype
from numpy.typing import NDArray

Face = Literal["heading", "body"]

FILES: dict[Face, str] = {
    "heading": font_fredoka_one.FredokaOne,
    "body": str(fontpkg_varela_round.ROOT / "files" / "VarelaRound-Regular.ttf"),
}
# For scripts that neither our fonts nor pygame's own have.
SYSTEM_FONTS = (
    *("notosanscjksc", "notosanscjkjp", "microsoftyahei", "yugothic", "malgungothic", "pingfangsc"),
    *("hiraginosans", "arialunicodems", "wenquanyimicrohei", "droidsansfallback", "segoeui", "dejavusans"),
)


@lru_cache(maxsize=32)
def _glyphs(path: str | None) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, 12)


@lru_cache(maxsize=1024)
def _file_for(text: str, face: Face) -> str | None:
    """The first font that has every letter, or else the one with most. None is pygame's own."""
    if text.isascii():
        return FILES[face]

    def missing(path: str | None) -> int:
        return sum(not metrics for metrics in _glyphs(path).get_metrics(text))

    files = [FILES[face], FILES["body"], None]
    if all(map(missing, files)):
        pygame.font.init()
        # pygame's own comes first because it shows a box for a missing letter, not nothing.
        files = [None, *filter(None, map(pygame.font.match_font, SYSTEM_FONTS))]
    return min(files, key=missing)


@lru_cache(maxsize=64)
def _font(path: str | None, pixels: int) -> pygame.font.Font:
    pygame.font.init()
    # pygame shrinks its own font to 11/16 of the size asked for.
    return pygame.font.Font(path, pixels if path else pixels * 16 // 11)


@lru_cache(maxsize=2048)
def measure(text: str, face: Face, pixels: int) -> tuple[int, int]:
    """The width and height of one line."""
    width, height = _font(_file_for(text, face), pixels).size(text)
    return max(width, 1), height


def coverage(text: str, face: Face, pixels: int) -> NDArray[np.uint8]:
    """How much of each pixel the line covers, in an array of its measured size."""
    width, height = measure(text, face, pixels)
    result = np.zeros((height, width), np.uint8)
    if width > 1:
        surface = _font(_file_for(text, face), pixels).render(text, True, "white")
        alpha = pygame.surfarray.array_alpha(surface).T[:height, :width]
        result[: alpha.shape[0], : alpha.shape[1]] = alpha
    return result
