"""The named colours that courses use."""

from functools import lru_cache
from typing import Annotated

from engine.color import Rgb, from_hex

# A key of PALETTE or "#rrggbb", in lower case.
Color = Annotated[str, "color"]

PALETTE = {
    "red": "#f5413d",
    "orange": "#ff9324",
    "yellow": "#ffd52b",
    "gold": "#ffbe1a",
    "lime": "#9be64a",
    "green": "#45cc52",
    "mint": "#7fedb4",
    "teal": "#16bfa6",
    "cyan": "#22d8ee",
    "sky": "#7fcaff",
    "blue": "#3583f7",
    "indigo": "#6a63f2",
    "purple": "#a557f5",
    "pink": "#ff6fb8",
    "brown": "#a56a3c",
    "sand": "#f3d79b",
    "white": "#f4f6fb",
    "gray": "#98a2b5",
    "dark": "#30364d",
    "black": "#191b26",
}


@lru_cache(maxsize=1024)
def rgb(color: Color) -> Rgb:
    """The red, green and blue of a palette name or a hex colour."""
    return from_hex(PALETTE.get(color, color))


def is_literal(color: str) -> bool:
    """Whether a colour is from the palette or in hex, and so needs no course to say what it is."""
    return color in PALETTE or color.startswith("#")
