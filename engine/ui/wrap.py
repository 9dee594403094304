"""Breaking text into lines."""

from bisect import bisect_right
from functools import lru_cache
from math import ceil
from unicodedata import normalize

from engine.host.fonts import Face, measure
from engine.host.text_runs import with_direction_of

NO_BREAK = "\u00a0"
MOST_SHRINK = 0.72


def wrap(text: str, face: Face, pixels: int, width: int, most_lines: int) -> tuple[str, ...]:
    """The text as lines of at most `width` pixels. If it needs over `most_lines`, it ends in an ellipsis."""
    return _wrapped(text, face, pixels, width, most_lines)[0]


def fitted_size(text: str, face: Face, pixels: int, width: int, most_lines: int) -> int:
    """A size a little under `pixels`, if that saves the text from an ellipsis or a broken word."""

    def is_whole(size: int) -> bool:
        return _wrapped(text, face, size, width, most_lines)[1]

    least = ceil(pixels * MOST_SHRINK)
    if is_whole(pixels) or not is_whole(least):
        return pixels
    return next(filter(is_whole, range(pixels - 1, least - 1, -1)))


@lru_cache(maxsize=8192)
def _wrapped(text: str, face: Face, pixels: int, width: int, most_lines: int) -> tuple[tuple[str, ...], bool]:
    """The lines, and whether every word is in them whole."""

    def line_width(line: str) -> int:
        return measure(line.replace(NO_BREAK, " "), face, pixels)[0]

    def fitting(line: str, ending: str = "") -> int:
        """How many of its letters fit; at least one."""
        return max(
            1, bisect_right(range(1, len(line) + 1), width, key=lambda n: line_width(line[:n] + ending))
        )

    text = normalize("NFC", text)  # macOS spells a file name's accents as separate marks
    # A font cannot be asked about control characters, or about half of a surrogate pair.
    words = "".join(c if c.isprintable() or c == NO_BREAK else " " for c in text).split(" ")
    text = " ".join(filter(None, words))
    rest = text
    lines = list[str]()
    is_whole = True
    while line_width(rest) > width and len(rest) > 1:
        if len(lines) == most_lines - 1:
            rest = rest[: fitting(rest, "…")].rstrip() + "…"
            is_whole = False
            break
        count = fitting(rest)
        # At a space, or else after a hyphen or a part of a path, or else wherever it must.
        after_sign = max(rest.rfind(sign, 1, count) for sign in "-/\\") + 1
        cut = max(rest.rfind(" ", 0, count + 1), 0) or after_sign
        is_whole &= cut > 0
        lines.append(rest[: cut or count])
        rest = rest[cut or count :].lstrip()
    return tuple(with_direction_of(text, line.replace(NO_BREAK, " ")) for line in (*lines, rest)), is_whole
