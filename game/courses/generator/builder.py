"""What the generators of Random and the Tower share: the difficulties, and the base of their builders."""

from typing import TypeVar

from engine.geometry import Vec3
from game.errors import InputError
from game.pieces.piece import Piece

T = TypeVar("T")

DIFFICULTIES = ("easy", "normal", "hard")
SHOWN_DIGITS = 24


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
