"""Breaking text into lines."""

from bisect import bisect_right
from functools import lru_cache
from unicodedata import normalize

from engine.host.fonts import Face, measure
from engine.host.text_runs import with_direction_of


@lru_cache(maxsize=512)
def wrap(text: str, face: Face, pixels: int, width: int, most_lines: int) -> tuple[str, ...]:
    """The text as lines of at most `width` pixels. If it needs over `most_lines`, it ends in an ellipsis."""

    def line_width(line: str) -> int:
        return measure(line, face, pixels)[0]

    def fitting(line: str, ending: str = "") -> int:
        """How many of its letters fit; at least one."""
        return max(
            1, bisect_right(range(1, len(line) + 1), width, key=lambda n: line_width(line[:n] + ending))
        )

    text = normalize("NFC", text)  # macOS spells a file name's accents as separate marks
    # A font cannot be asked about control characters, or about half of a surrogate pair.
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    rest = text
    lines = list[str]()
    while line_width(rest) > width and len(rest) > 1:
        if len(lines) == most_lines - 1:
            rest = rest[: fitting(rest, "…")].rstrip() + "…"
            break
        count = fitting(rest)
        # At a space, or else between the parts of a path, or else wherever it must.
        slash = max(rest.rfind("/", 1, count), rest.rfind("\\", 1, count)) + 1
        cut = max(rest.rfind(" ", 0, count + 1), 0) or slash or count
        lines.append(rest[:cut])
        rest = rest[cut:].lstrip()
    return tuple(with_direction_of(text, line) for line in (*lines, rest))
