"""One storey of the tower, and the means to build a section in it.

Every storey is the same turn of a spiral, from one landing to the next, so any section can follow any other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from engine.geometry import Vec3, cos_sin
from game.courses.generator.builder import ORIGIN, SectionBuilder, moved, rounded
from game.palette import Color
from game.pieces.piece import Piece
from game.pieces.platform import Platform

STOREY_METRES = 12.0
STOREY_DEGREES = 300
RING_METRES = 13.0  # from the axis to the middle of a landing
WALL_METRES = 18.5
LANDING_METRES = 6.0
ISLAND_METRES = 4.4
SLAB_METRES = 0.6


class TowerPoint(NamedTuple):
    """A point and a heading in a storey, at which pieces are added.

    Sideways is `out`, towards the wall, so that a section can wind either way.
    """

    storey: Storey
    point: Vec3
    yaw: float

    def vector(self, out: float = 0.0, up: float = 0.0, ahead: float = 0.0) -> Vec3:
        """An offset from this point, in world axes."""
        return rounded(moved(ORIGIN, self.yaw, (self.storey.mirror * out, up, ahead)))

    def moved(self, out: float = 0.0, up: float = 0.0, ahead: float = 0.0) -> TowerPoint:
        return self._replace(point=moved(self.point, self.yaw, (self.storey.mirror * out, up, ahead)))

    def turned(self, inwards_degrees: float) -> TowerPoint:
        return self._replace(yaw=self.yaw + self.storey.mirror * inwards_degrees)

    def add_below(self, size: Vec3, kind: type[Piece] = Platform, **fields: Any) -> None:
        """Add a piece with the middle of its top here. By default it has the section's colour."""
        position = rounded(self.moved(up=-size[1] / 2).point)
        yaw = round(self.yaw % 360, 2) + 0.0
        fields.setdefault("color", self.storey.color)
        self.storey.pieces.append(kind(position=position, size=rounded(size), yaw=yaw, **fields))

    def add_above(self, size: Vec3, kind: type[Piece] = Platform, **fields: Any) -> None:
        """Like `add_below`, but with the middle of its underside here."""
        self.moved(up=size[1]).add_below(size, kind, **fields)

    def add_waypoint(self) -> None:
        """Add this point to the camera's route."""
        self.storey.route.append(rounded(self.point))

    def add_step(
        self,
        width: float = 0.0,
        length: float = 0.0,
        kind: type[Piece] = Platform,
        thickness: float = SLAB_METRES,
        **fields: Any,
    ) -> None:
        """Add the next platform on the way up: an ordinary block, unless it is given a size."""
        width = width or self.storey.block_width
        self.add_below((width, thickness, length or width), kind, **fields)
        self.add_waypoint()

    def add_island(self, width: float = ISLAND_METRES) -> None:
        """Add a round place to rest, and to catch a fall."""
        self.add_step(width, shape="round")


class TowerSection(NamedTuple):
    """A kind of storey: the function that builds it, and its name, colour and hint."""

    build: Callable[[Storey], None]
    name: str
    color: Color
    hint: str


def section(name: str, color: Color, hint: str) -> Callable[[Callable[[Storey], None]], TowerSection]:
    """A decorator that makes a building function into a TowerSection."""
    return lambda build: TowerSection(build, name, color, hint)


class Storey(SectionBuilder):
    """One storey's pieces, and points at which to add them. Degrees and heights count from its landing."""

    def __init__(self, number: int, floor: float, mirror: int, difficulty: str, color: Color) -> None:
        super().__init__(difficulty)
        self.floor = floor
        self.mirror = mirror  # 1 if the way up is anticlockwise, or -1
        self.color = color
        self._degrees = number * STOREY_DEGREES
        self.block_width = self.by_difficulty(3.4, 2.8, 2.2)
        self.beam_width = self.by_difficulty(1.6, 1.1, 0.7)

    def ring(self, degrees: float, height: float, radius: float = RING_METRES) -> TowerPoint:
        """A point on a circle about the tower's axis, facing the way up."""
        axis = TowerPoint(self, (0.0, self.floor + height, 0.0), self.mirror * (self._degrees + degrees))
        return axis.moved(out=radius)

    def chord(self, start: float, end: float, height: float) -> TowerPoint:
        """The middle of the straight line between two points of the ring, facing the second."""
        return self.ring((start + end) / 2, height, RING_METRES * cos_sin((end - start) / 2)[0])

    def stairs(self, count: int, start: float = 5.0, end: float = STOREY_DEGREES - 5.0) -> list[TowerPoint]:
        """Spots up the spiral, evenly spread between two angles."""
        angles = (start + (end - start) * step / (count + 1) for step in range(1, count + 1))
        return [self.ring(degrees, STOREY_METRES * degrees / STOREY_DEGREES) for degrees in angles]

    def legs(self, count: int, island_width: float = ISLAND_METRES) -> Iterator[tuple[int, TowerPoint]]:
        """Split the storey into equal legs, and add an island between each and the next.

        Yields each leg's number, and the middle of its chord at the height at which the leg starts.
        """
        degrees = STOREY_DEGREES // count
        rise = STOREY_METRES / count
        for leg in range(count):
            if leg:
                self.ring(leg * degrees, leg * rise).add_island(island_width)
            yield leg, self.chord(leg * degrees, (leg + 1) * degrees, leg * rise)
