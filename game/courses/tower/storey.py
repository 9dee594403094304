"""One storey of the tower, and the means to lay a section in it.

Every storey is the same turn of a spiral, from one landing to the next, so any section can follow any other.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from engine.geometry import Vec3, cos_sin
from game.courses.generator import DIFFICULTIES
from game.courses.generator.placing import P, moved, tidy
from game.palette import Color
from game.pieces.piece import Piece
from game.pieces.platform import Platform

T = TypeVar("T")

STOREY_METRES = 12.0
STOREY_DEGREES = 300
RING_METRES = 13.0  # from the axis to the middle of a landing
WALL_METRES = 18.5
LANDING_METRES = 6.0
SLAB_METRES = 0.6


class TowerPoint(NamedTuple):
    """A point and a heading. Sideways is `out`, towards the wall, so that a section can wind either way."""

    point: Vec3
    yaw: float
    hand: int  # 1 if the way up is anticlockwise, or -1

    def way(self, out: float = 0.0, up: float = 0.0, ahead: float = 0.0) -> Vec3:
        return tidy(moved((0.0, 0.0, 0.0), self.yaw, (self.hand * out, up, ahead)))

    def moved(self, out: float = 0.0, up: float = 0.0, ahead: float = 0.0) -> TowerPoint:
        return self._replace(point=moved(self.point, self.yaw, (self.hand * out, up, ahead)))

    def turned(self, inwards_degrees: float) -> TowerPoint:
        return self._replace(yaw=self.yaw + self.hand * inwards_degrees)

    def under(self, kind: type[P], size: Vec3, **fields: Any) -> P:
        """A piece with the middle of its top here."""
        position = tidy(self.moved(up=-size[1] / 2).point)
        yaw = round(self.yaw % 360, 2) + 0.0
        return kind(position=position, size=tidy(size), yaw=yaw, **fields)

    def over(self, kind: type[P], size: Vec3, **fields: Any) -> P:
        """A piece that stands here."""
        return self.moved(up=size[1]).under(kind, size, **fields)


class TowerSection(NamedTuple):
    lay: Callable[[Storey], None]
    name: str
    color: Color
    hint: str


def section(name: str, color: Color, hint: str) -> Callable[[Callable[[Storey], None]], TowerSection]:
    return lambda lay: TowerSection(lay, name, color, hint)


class Storey:
    """Degrees and heights count from its first landing."""

    def __init__(self, number: int, floor: float, hand: int, difficulty: str, color: Color) -> None:
        self.floor = floor
        self.hand = hand
        self.color = color
        self._degrees = number * STOREY_DEGREES
        self._grade = DIFFICULTIES.index(difficulty)
        self.block, self.beam = self.graded(3.4, 2.8, 2.2), self.graded(1.6, 1.1, 0.7)  # their widths
        self.pace = self.graded(0.8, 1.0, 1.25)
        self.pieces: list[Piece] = []
        self.route: list[Vec3] = []

    def graded(self, easy: T, normal: T, hard: T) -> T:
        return (easy, normal, hard)[self._grade]

    def seconds(self, on_normal: float) -> float:
        return round(on_normal / self.pace, 2)

    def ring(self, degrees: float, height: float, radius: float = RING_METRES) -> TowerPoint:
        """Facing round the tower."""
        axis = TowerPoint((0.0, self.floor + height, 0.0), self.hand * (self._degrees + degrees), self.hand)
        return axis.moved(out=radius)

    def chord(self, start: float, end: float, height: float) -> TowerPoint:
        """Midway along the straight line between two points of the ring, facing the second."""
        return self.ring((start + end) / 2, height, RING_METRES * cos_sin((end - start) / 2)[0])

    def stairs(self, count: int, start: float = 5.0, end: float = STOREY_DEGREES - 5.0) -> list[TowerPoint]:
        """Spots up the spiral, evenly spread between two angles."""
        angles = (start + (end - start) * step / (count + 1) for step in range(1, count + 1))
        return [self.ring(degrees, STOREY_METRES * degrees / STOREY_DEGREES) for degrees in angles]

    def add(self, spot: TowerPoint, kind: type[Piece], size: Vec3, **fields: Any) -> None:
        """A piece in the section's colour, with the middle of its top at a spot."""
        self.pieces.append(spot.under(kind, size, **{"color": self.color, **fields}))

    def stand(self, spot: TowerPoint, kind: type[Piece], size: Vec3, **fields: Any) -> None:
        """The same, standing on the spot."""
        self.add(spot.moved(up=size[1]), kind, size, **fields)

    def visit(self, spot: TowerPoint) -> None:
        """Lead the camera this way."""
        self.route.append(tidy(spot.point))

    def step(
        self,
        spot: TowerPoint,
        width: float = 0.0,
        length: float = 0.0,
        kind: type[Piece] = Platform,
        thick: float = SLAB_METRES,
        **fields: Any,
    ) -> None:
        """The next footing on the way up: an ordinary block, unless it is given a size."""
        self.add(spot, kind, (width or self.block, thick, length or width or self.block), **fields)
        self.visit(spot)

    def island(self, spot: TowerPoint, width: float = 4.4) -> None:
        """A round place to rest, and to catch a fall."""
        self.step(spot, width, shape="round")
