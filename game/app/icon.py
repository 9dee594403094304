"""The window's icon: a block, seen from a corner."""

from engine.arrays import Pixels
from engine.color import rgba
from engine.ui.sprites import Figure


def icon(pixels: int = 64) -> Pixels:
    """The icon, as a square picture of this many pixels a side."""
    faces = (
        (((0.5, 0.03), (0.94, 0.26), (0.94, 0.74), (0.5, 0.97), (0.06, 0.74), (0.06, 0.26)), rgba("#ff9324")),
        (((0.5, 0.49), (0.94, 0.26), (0.94, 0.74), (0.5, 0.97)), rgba("#e0621a")),
        (((0.5, 0.03), (0.94, 0.26), (0.5, 0.49), (0.06, 0.26)), rgba("#ffd52b")),
        (((0.5, 0.14), (0.7, 0.245), (0.5, 0.35), (0.3, 0.245)), rgba("#fff1a8")),
    )
    return Figure(faces, pixels).paint()
