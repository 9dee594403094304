"""What the solver knows about one piece, all of it learnt through the `Fixture` interface."""

from __future__ import annotations

from dataclasses import dataclass
from math import hypot

from engine.geometry import Shape, Vec2, Vec3, clamp
from game.sim.fixture import Fixture
from game.sim.physics import BODY_HEIGHT, Physics
from game.sim.state import Body

GRAZE_METRES = 0.1  # how deep into a trigger the solver aims, at the least


class Place:
    """Somewhere to go: the top of a piece's solid, or its trigger if that is a goal."""

    def __init__(self, index: int, piece: Fixture, physics: Physics, is_trigger: bool = False) -> None:
        self.index, self.piece, self.is_trigger = index, piece, is_trigger
        self.cycle_ticks = piece.cycle_ticks
        self.ticks = sample_ticks(piece)
        self.poses = list(dict.fromkeys(self._pose(tick) for tick in self.ticks))
        self.rest = self.poses[0]
        self.moves = len(self.poses) > 1
        self.blinks = not all(self.present(tick) for tick in self.ticks)

        stood = piece.underfoot(Body(piece.position, ground=index), physics)
        self.bounces = stood.ground is None
        self.launch = stood.velocity[1] if self.bounces else physics.jump
        self.boost, self.boost_ticks = stood.boost, stood.boost_ticks
        self.belt_speed = hypot(*piece.belt(0))

    def at(self, tick: float) -> Shape:
        """Where it is, or would be if it had not vanished."""
        return self._pose(tick) if self.moves else self.rest

    def present(self, tick: float, timer: int | None = None) -> bool:
        return (
            self.piece.trigger_at(tick) if self.is_trigger else self.piece.solid_at(tick, timer)
        ) is not None

    def level(self, shape: Shape, point: Vec2, from_height: float) -> float:
        """The height of the feet on arrival. Any part of the body will do to touch a trigger."""
        if not self.is_trigger:
            return shape.top(*point)
        reach = shape.half_y - GRAZE_METRES
        return clamp(from_height, shape.y - reach - BODY_HEIGHT, shape.y + reach)

    def _pose(self, tick: float) -> Shape:
        piece = self.piece
        shape = piece.trigger_at(tick) if self.is_trigger else piece.solid_at(tick, None)
        shape = shape or piece.shape_at(tick)
        # A disc covers the same ground however far it has turned.
        return shape if shape.half_x else Shape(*shape[:6], 1.0, 0.0, shape.radius)


@dataclass(eq=False, slots=True)
class Spot:
    """A point on a place, in the place's own frame so that it moves with it."""

    place: Place
    u: float
    v: float

    def point(self, tick: float) -> Vec3:
        shape = self.place.at(tick)
        x, z = shape.to_world(self.u, self.v)
        return x, shape.top(x, z), z


def sample_ticks(piece: Fixture) -> list[float]:
    """Moments spread over a piece's cycle, about a metre of travel apart."""
    cycle = piece.cycle_ticks
    count = int(clamp(piece.pace * cycle, 16, 48)) if cycle else 1
    return [cycle * i / count for i in range(count)]
