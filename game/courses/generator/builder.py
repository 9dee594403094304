"""What the generators of Random and the Tower share: difficulties, geometry, and their builders' base."""

from typing import TypeVar

from engine.geometry import Vec3, cos_sin
from game.errors import InputError
from game.pieces.piece import Piece

T = TypeVar("T")

DIFFICULTIES = ("easy", "normal", "hard")
SHOWN_DIGITS = 24  # of a seed, in a subtitle
ORIGIN = (0.0, 0.0, 0.0)


def rounded(vector: Vec3) -> Vec3:
    """A vector rounded to the millimetre, so that an exported file is easy to read."""
    x, y, z = vector
    return round(x, 3) + 0.0, round(y, 3) + 0.0, round(z, 3) + 0.0  # adding 0.0 turns -0.0 into 0.0


def moved(point: Vec3, yaw: float, offset: Vec3) -> Vec3:
    """A point moved by (right, up, ahead), as someone who faces `yaw` would mean them."""
    x, y, z = point
    right, up, ahead = offset
    cos, sin = cos_sin(yaw)
    return x + cos * right - sin * ahead, y + up, z - sin * right - cos * ahead


class SectionBuilder:
    """Collects the pieces that sections add, and tells them what the difficulty asks for."""

    def __init__(self, difficulty: str) -> None:
        if difficulty not in DIFFICULTIES:
            raise InputError(f"There is no difficulty {difficulty!r}. Choose from {', '.join(DIFFICULTIES)}.")
        self._difficulty = DIFFICULTIES.index(difficulty)
        self.pace = self.by_difficulty(0.8, 1.0, 1.25)  # multiplies the speed of whatever moves or vanishes
        self.pieces: list[Piece] = []
        self.route: list[Vec3] = []  # the centre line, for the camera

    def by_difficulty(self, easy: T, normal: T, hard: T) -> T:
        return (easy, normal, hard)[self._difficulty]

    def seconds(self, on_normal: float) -> float:
        """A duration at this difficulty's pace."""
        return round(on_normal / self.pace, 2)


def describe(seed: int, difficulty: str) -> str:
    """A generated course's subtitle. A very long seed has its middle left out."""
    digits = str(seed)
    if len(digits) > SHOWN_DIGITS:
        digits = f"{digits[:10]}...{digits[-10:]}"
    return f"Seed {digits} · {difficulty.title()}"
