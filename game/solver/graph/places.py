"""What the solver knows about one piece, all of it learnt through the `Fixture` interface."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import dist, hypot

from engine.geometry import Shape, Vec2, Vec3, bounds_of, clamp, grown
from engine.tilted import Tilted
from game.sim.fixture import Fixture
from game.sim.movement_modes import mode_started_by
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TICK_SECONDS, Physics
from game.sim.state import Body

GRAZE_METRES = 0.1  # how deep into a trigger the solver aims, at the least
WOBBLE_METRES = 0.2  # of a log whose axis was typed to two decimals


@dataclass(eq=False)
class Place:
    """Somewhere to go: the top of a piece's solid, a piece to hold on to, or a trigger that is a goal."""

    index: int
    piece: Fixture
    physics: Physics
    since: int  # the tick from which its poses are sampled
    is_trigger: bool = False

    def __post_init__(self) -> None:
        piece = self.piece
        self.bounds = piece.bounds
        self.mode = mode_started_by(piece)
        self._pose = lru_cache(1024)(self._find_pose) if piece.pace else self._find_pose
        self.ticks = [self.since + tick for tick in self._sample_ticks()]
        self.poses = list(dict.fromkeys(map(self._pose, self.ticks)))
        self.rest = self.poses[0]
        if all(_has_only_rolled(self.rest, pose) for pose in self.poses):
            self.poses = [self.rest]
        self.moves = len(self.poses) > 1
        self.blinks = not all(map(self.present, self.ticks))
        self.comes_and_goes = bool(self.blinks or piece.timer_ticks or piece.switched)

        stood = piece.underfoot(Body(piece.position, ground=self.index), self.physics)
        self.bounces = stood.ground is None
        self.launch = stood.velocity[1] if self.bounces else self.physics.jump
        self.boost = max(stood.boost, 1.0)  # a floor that slows is no speed pad
        self.boost_ticks = stood.boost_ticks if stood.boost >= 1.0 else 0
        self.belt_speed = hypot(*piece.belt(0))
        self.drift = self.belt_speed + piece.pace / TICK_SECONDS  # the most that it adds to a jump's speed
        self.climb_speed = self.physics.speed * self.mode.reach.climb_share
        # How far below it the feet may be, where its side will do as well as its top.
        self.hang = BODY_HEIGHT if self.is_trigger else self.mode.reach.hang_metres
        self.is_floor = not self.hang  # a top on which to land
        self.is_roof = self.is_floor and not piece.is_one_way  # to someone below it
        self.own_piece: int | None = self.index  # which is never in the way of getting on or off it

    def at(self, tick: float) -> Shape:
        """Its shape at a tick, or the shape that it would have if it had not vanished."""
        return self._pose(tick) if self.moves else self.rest

    def present(self, tick: float, timer: int | None = None) -> bool:
        """Whether it can be stood on, held or touched at a tick."""
        if self.is_trigger:
            return self.piece.trigger_at(tick) is not None
        return bool(self.piece.solid_at(tick, timer) or self.mode.reach.hang_metres)

    def level(self, shape: Shape, point: Vec2, from_height: float) -> float:
        """The height of the feet on arriving at a point of one of its shapes."""
        if not self.hang:
            return shape.top(*point)
        low = shape.y - shape.half_y - self.hang + GRAZE_METRES
        return clamp(from_height, low, shape.y + shape.half_y - GRAZE_METRES * self.is_trigger)

    def rise(self, shape: Shape, point: Vec2, from_height: float) -> float:
        """The height that the feet gain in arriving there."""
        return self.level(shape, point, from_height) - from_height

    def entry(self, shape: Shape, point: Vec2, start: Vec3) -> tuple[Vec3, float]:
        """Where someone from `start` arrives on their way to a point, and the seconds left to climb."""
        level = self.level(shape, point, start[1])
        climb = self.climb_speed and shape.y + shape.half_y - level
        if climb <= 0.0:
            return (point[0], level, point[1]), 0.0
        _, out_x, out_z = shape.clearance(*start[::2])
        x, z = shape.nearest(*start[::2])
        return (x + out_x * BODY_RADIUS, level, z + out_z * BODY_RADIUS), climb / self.climb_speed

    def _sample_ticks(self) -> list[float]:
        return sample_ticks(self.piece)

    def _find_pose(self, tick: float) -> Shape:
        piece = self.piece
        shape = piece.trigger_at(tick) if self.is_trigger else piece.solid_at(tick, None)
        shape = shape or piece.shape_at(tick)
        # A disc covers the same ground however far it has turned.
        return shape if shape.half_x else Shape(*shape[:6], radius=shape.radius)


@dataclass(eq=False, kw_only=True)
class Perch(Place):
    """A point in the air at which the body can catch a piece or kick off it, posed as a small flat disc."""

    locate: Callable[[float], Vec3]  # the feet, at a tick
    metres: float  # along the piece

    def __post_init__(self) -> None:
        super().__post_init__()
        self.bounds = grown(bounds_of(*(pose[:3] for pose in self.poses)), BODY_RADIUS, 0.0, 0.0)
        self.hang = 0.0
        self.bounces = self.is_floor = self.is_roof = False
        self.boost_ticks = 0
        self.own_piece = None

    def _sample_ticks(self) -> list[float]:
        return sample_ticks(self.piece)[::2]  # there are many perches, and the hands reach far

    def _find_pose(self, tick: float) -> Shape:
        return Shape(*self.locate(tick), 0.0, 0.0, 0.0, radius=BODY_RADIUS)


@dataclass(eq=False, slots=True)
class Spot:
    """A point on a place, in the place's own frame so that it moves with it."""

    place: Place
    local: Vec2

    def xz(self, tick: float) -> Vec2:
        """Its world position at a tick, as seen from above."""
        return self.place.at(tick).to_world(*self.local)

    def point(self, tick: float) -> Vec3:
        """Its world position at a tick, on the top of its place."""
        shape = self.place.at(tick)
        x, z = shape.to_world(*self.local)
        return x, shape.top(x, z), z


def _has_only_rolled(before: Shape, after: Shape) -> bool:
    """Whether it is a log whose two ends are where they were, however far it has turned."""
    if not (isinstance(before, Tilted) and isinstance(after, Tilted)) or before.form.half_x:
        return False
    ends = ((0.0, side * before.form.half_y, 0.0) for side in (-1, 1))
    return all(dist(before.frame.point(end), after.frame.point(end)) < WOBBLE_METRES for end in ends)


def can_support(piece: Fixture) -> bool:
    """Whether the body can ever stand on a piece or hang from it."""
    is_solid = any(piece.solid_at(tick, None) for tick in sample_ticks(piece))
    return is_solid or bool(mode_started_by(piece).reach.hang_metres)


def sample_ticks(piece: Fixture) -> list[float]:
    """Ticks spread over a piece's cycle, about a metre of travel apart."""
    cycle = piece.cycle_ticks
    count = int(clamp(piece.pace * cycle, 16, 48)) if cycle else 1
    return [cycle * i / count for i in range(count)]
