"""Measuring and painting lines of text. It needs no window."""

from functools import lru_cache
from typing import Literal

import font_fredoka_one
import fontpkg_varela_round
import numpy as np
import pygame
import pygame.freetype

from engine.arrays import Pixels
from engine.host.text_runs import TextRun, runs

Face = Literal["heading", "body"]

FILES: dict[Face, str] = {
    "heading": font_fredoka_one.FredokaOne,
    "body": str(fontpkg_varela_round.ROOT / "files" / "VarelaRound-Regular.ttf"),
}
# For scripts that neither our fonts nor pygame's own have. On macOS, pygame names a font after its file.
SYSTEM_FONTS = (
    *("notosanscjksc", "notosanscjkjp"),  # Linux
    *("microsoftyahei", "yugothic", "malgungothic"),  # Windows
    *("hiraginosansgb", "applesdgothicneo", "geezapro", "arialunicode"),  # macOS
    *("arialunicodems", "wenquanyimicrohei", "droidsansfallback", "segoeui", "dejavusans"),
)


@lru_cache(maxsize=32)
def _glyphs(path: str | None) -> pygame.freetype.Font:
    pygame.freetype.init()
    return pygame.freetype.Font(path, 12)


@lru_cache(maxsize=1024)
def _file_for(text: str, face: Face) -> str | None:
    """The first font file that has every letter, or else the one with most. None is pygame's own font."""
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
def _font(path: str | None, pixels: int, rtl_script: str) -> pygame.font.Font:
    pygame.font.init()
    # pygame shrinks its own font to 11/16 of the size asked for.
    font = pygame.font.Font(path, pixels if path else pixels * 16 // 11)
    if rtl_script and hasattr(font, "set_direction"):  # upstream pygame has none
        font.set_script(rtl_script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


def _parts(text: str, face: Face, pixels: int) -> list[tuple[str, pygame.font.Font]]:
    """A line's runs from left to right, each with a font that has its letters."""
    return [
        (run.text, _font(_file_for(run.text, face), pixels, run.rtl_script))
        for run in ([TextRun(text)] if text.isascii() else runs(text))
    ]


@lru_cache(maxsize=2048)
def measure(text: str, face: Face, pixels: int) -> tuple[int, int]:
    """The width and height of one line."""
    sizes = [(*font.size(part), font.get_ascent()) for part, font in _parts(text, face, pixels)]
    below = max(height - ascent for _, height, ascent in sizes)
    return max(sum(width for width, _, _ in sizes), 1), max(ascent for _, _, ascent in sizes) + below


def coverage(text: str, face: Face, pixels: int) -> Pixels:
    """How much of each pixel the line covers, in an array of its measured size."""
    result = np.zeros(measure(text, face, pixels)[::-1], np.uint8)
    parts = _parts(text, face, pixels)
    left = 0
    baseline = max(font.get_ascent() for _, font in parts)
    for part, font in parts:
        if width := font.size(part)[0]:
            room = result[baseline - font.get_ascent() :, left : left + width]
            alpha = pygame.surfarray.array_alpha(font.render(part, True, "white")).T[: len(room), :width]
            room[: alpha.shape[0], : alpha.shape[1]] = alpha
            left += width
    return result
