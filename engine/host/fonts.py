"""Measuring and painting lines of text. It needs no window."""

from functools import cache, lru_cache
from io import BytesIO
from pathlib import Path
from typing import Literal

import font_fredoka_one
import fontpkg_nunito
import fontpkg_varela_round
import numpy as np
import pygame
import pygame.freetype

from engine.arrays import Pixels
from engine.host.text_runs import TextRun, runs
from engine.host.variable_font import VariableFont, Weight

Face = Literal["heading", "body"]
FontFile = str | Weight | None  # None is pygame's own

FILES: dict[Face, str] = {
    "heading": font_fredoka_one.FredokaOne,
    "body": str(fontpkg_varela_round.ROOT / "files" / "VarelaRound-Regular.ttf"),
}
NUNITO = str(fontpkg_nunito.ROOT / "files" / "Nunito[wght].ttf")
CYRILLIC: dict[Face, Weight] = {"heading": Weight(NUNITO, 8), "body": Weight(NUNITO, 5)}  # black, semibold
# For scripts that neither our fonts nor pygame's own have. On macOS, pygame names a font after its file.
SYSTEM_FONTS = (
    *("notosanscjksc", "notosanscjkjp"),  # Linux
    *("microsoftyahei", "yugothic", "malgungothic"),  # Windows
    *("hiraginosansgb", "applesdgothicneo", "geezapro", "arialunicode"),  # macOS
    *("arialunicodems", "wenquanyimicrohei", "droidsansfallback", "segoeui", "dejavusans"),
)


@lru_cache(maxsize=32)
def _glyphs(file: FontFile) -> pygame.freetype.Font:
    pygame.freetype.init()
    return file.opened(12) if isinstance(file, Weight) else pygame.freetype.Font(file, 12)


def _missing(text: str, file: FontFile) -> int:
    """How many of the letters a font lacks."""
    return sum(_lacks(letter, file) for letter in text)


@lru_cache(maxsize=4096)
def _lacks(letter: str, file: FontFile) -> bool:
    return not all(_glyphs(file).get_metrics(letter))


@lru_cache(maxsize=1024)
def _file_for(text: str, face: Face) -> FontFile:
    """The first font file that has every letter, or else the one with most."""
    if text.isascii():
        return FILES[face]
    for file in FILES[face], CYRILLIC[face], FILES["body"], None:
        if not _missing(text, file):
            return file
    pygame.font.init()
    # pygame's own comes first because it shows a box for a missing letter, not nothing.
    files = [None, *filter(None, map(pygame.font.match_font, SYSTEM_FONTS))]
    return min(files, key=lambda file: _missing(text, file))


@cache
def _file_bytes(path: str) -> bytes:
    return Path(path).read_bytes()


@lru_cache(maxsize=256)
def _plain_font(path: str | None, pixels: int, rtl_script: str) -> pygame.font.Font:
    pygame.font.init()
    # Ours are read from memory, or each of their many sizes would hold a file open.
    source = BytesIO(_file_bytes(path)) if path and path in FILES.values() else path
    # pygame shrinks its own font to 11/16 of the size asked for.
    font = pygame.font.Font(source, pixels if path else pixels * 16 // 11)
    if rtl_script and hasattr(font, "set_direction"):  # upstream pygame has none
        font.set_script(rtl_script)
        font.set_direction(pygame.DIRECTION_RTL)
    return font


@lru_cache(maxsize=64)
def _variable_font(weight: Weight, face: Face, pixels: int) -> VariableFont:
    return VariableFont(weight, pixels, _plain_font(FILES[face], pixels, ""))


def _font(run: TextRun, face: Face, pixels: int) -> pygame.font.Font | VariableFont:
    """A font that has a run's letters."""
    file = _file_for(run.text, face)
    if isinstance(file, Weight):
        return _variable_font(file, face, pixels)
    return _plain_font(file, pixels, run.rtl_script)


def _parts(text: str, face: Face, pixels: int) -> list[tuple[str, pygame.font.Font | VariableFont]]:
    """A line's runs from left to right, each with its font."""
    return [
        (run.text, _font(run, face, pixels)) for run in ([TextRun(text)] if text.isascii() else runs(text))
    ]


@lru_cache(maxsize=16384)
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
