"""A wall has columns along its faces. A perch is the lowest point of one from which a kick gets somewhere."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from math import ceil, dist

from engine.geometry import Shape, Vec2, Vec3, facing
from game.sim.fixture import Fixture
from game.sim.momentum import coasting
from game.sim.physics import BODY_RADIUS, CHEST_METRES
from game.sim.state import Kick
from game.sim.wall_jump import FACING_METRES, KICK_TICKS
from game.solver.graph.flights import Flight, FlightStart, flight_to
from game.solver.graph.kits import Kit
from game.solver.graph.places import Perch, Place
from game.solver.graph.survey import Survey
from game.solver.graph.ways.way import INSETS_METRES, Way, WayLink

LEAST_HEIGHT_METRES = 1.5
SPACING_METRES = 2.4
MARGIN_METRES = 0.3  # that the chest keeps from the top and bottom of a face
END_METRES = 0.8  # and from its ends
RUNG_METRES = 0.25  # between the heights that a perch may have
BEHIND_METRES = 2.0  # its face, to where a kick may be steered back
MOST_COLUMNS = 1  # of a face, to either side of the nearest
SPARE_METRES = 0.15  # of height, for a kick that is made a little low
MOST_SHARE = 0.95
KICK_SECONDS = 1.0


@dataclass(frozen=True)
class WallColumn:
    """An upright line on a face, in the frame of its wall."""

    wall: Place
    at: Vec2
    out: Vec2

    def outwards(self, tick: float) -> Vec2:
        shape = self.wall.at(tick)
        x, z = shape.to_world(*self.out)
        return x - shape.x, z - shape.z

    def feet(self, rung: int, tick: float) -> Vec3:
        """Where the feet are, with the body against it and so many rungs up."""
        shape = self.wall.at(tick)
        x, z = shape.to_world(self.at[0] + self.out[0] * BODY_RADIUS, self.at[1] + self.out[1] * BODY_RADIUS)
        return x, shape.y - shape.half_y - CHEST_METRES + MARGIN_METRES + rung * RUNG_METRES, z

    def ahead(self, point: Vec2, tick: float) -> float:
        """How far in front of its face a point is."""
        u, v = self.wall.at(tick).to_local(*point)
        return (u - self.at[0]) * self.out[0] + (v - self.at[1]) * self.out[1]

    def is_before(self, point: Vec2, tick: float) -> bool:
        """Whether a body at a point would meet its face, and not the end of the wall."""
        return self.ahead(point, tick) > BODY_RADIUS / 2

    def faces(self, kick: Kick, tick: float) -> bool:
        """Whether a kick from here can lead higher than an earlier one did."""
        return kick.piece != self.wall.index and self.ahead(kick.spot, tick) > FACING_METRES


@dataclass(eq=False, kw_only=True)
class WallPerch(Perch):
    """A perch on a column, whose `metres` are its height."""

    column: WallColumn


class WallKicks(Way):
    """Links by a kick. One from wall to wall gains height only if the two face each other."""

    power = "wall_jump"
    restores = False
    detour_seconds = 12.0
    replaces_jumps = False

    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self._perch = cache(self._make_perch)

    @staticmethod
    def suits(piece: Fixture) -> bool:
        is_tall = piece.size[1] >= LEAST_HEIGHT_METRES
        return is_tall and piece.is_wall and piece.can_be_solid() and not piece.tilts

    def links(self, index: int, target: Place) -> Iterator[WayLink]:
        survey = self.survey
        wall = survey.surface(index)
        if not wall or wall.rest.wedge or wall.bounds[1] > target.bounds[4] + 2 * survey.physics.jump_height:
            return
        if self.power not in (*survey.course.abilities, *survey.loans_at(wall)):
            return
        if not self.could_reach(wall, target, 0.0, survey.physics.jump):
            return
        tick, shape = self.moments(wall, target)[0]
        onward = target.column if isinstance(target, WallPerch) else None
        pose = wall.at(tick)
        for column in _columns(wall, pose.to_local(*shape.nearest(pose.x, pose.z))):
            x, _, z = column.feet(0, tick)
            point = shape.nearest(x, z, INSETS_METRES[0])
            if column == onward or column.ahead(point, tick) < (0.0 if onward else -BEHIND_METRES):
                continue
            if onward and onward.ahead((x, z), tick) < 0.0:
                continue
            end = point[0], target.level(shape, point, shape.y - shape.half_y), point[1]
            found = list[Kit]()
            for kit in survey.kits_at(wall):
                # On the way to another wall the moves in the air are kept, unless the gap needs one.
                if onward and (kit.hop or any(survey.outdoes(each, kit) for each in found)):
                    continue
                for link in self._lowest_kick(column, tick, target, shape, end, kit):
                    found.append(kit)
                    yield link

    def _lowest_kick(
        self, column: WallColumn, tick: float, target: Place, shape: Shape, end: Vec3, kit: Kit
    ) -> Iterator[WayLink]:
        """The link from the lowest rung of a column that will do, if any will."""
        physics = self.survey.physics
        out_x, out_z = column.outwards(tick)
        velocity = out_x * physics.speed, physics.jump, out_z * physics.speed
        momentum = coasting(physics, KICK_TICKS)
        x, bottom, z = column.feet(0, tick)
        spot = x - out_x * BODY_RADIUS, z - out_z * BODY_RADIUS

        def kick(rung: int) -> Flight:
            launch = FlightStart((x, bottom + rung * RUNG_METRES - SPARE_METRES, z), velocity, momentum)
            return flight_to(end, launch, kit, must_stop=False)

        lowest = end[1] - kit.apex(physics.jump)
        if isinstance(target, WallPerch) and not target.column.faces(
            Kick(column.wall.index, spot, 0.0), tick
        ):
            lowest = end[1] - 0.01
        first = max(ceil((lowest - bottom) / RUNG_METRES), 0)
        span = min(2 * (column.wall.rest.half_y - MARGIN_METRES), end[1] + 2 * physics.jump_height - bottom)
        rungs = range(first, int(span / RUNG_METRES) + 1)
        if not rungs or kick(rungs[-1]).share > MOST_SHARE:
            return
        rung = rungs[bisect_left(rungs, True, key=lambda rung: kick(rung).share <= MOST_SHARE)]
        perch = self._perch(column, rung)
        if link := perch and self.link(perch, target, shape, end, kick(rung), KICK_SECONDS):
            yield link

    def _make_perch(self, column: WallColumn, rung: int) -> WallPerch | None:
        """The perch at a rung, if there is room for the body there."""
        survey = self.survey
        wall = column.wall
        feet = column.feet(rung, wall.since)
        if not wall.moves and any(each.fills(*feet) for each in survey.obstacles_about(feet)):
            return None
        return WallPerch(
            wall.index,
            wall.piece,
            survey.physics,
            wall.since,
            locate=partial(column.feet, rung),
            metres=rung * RUNG_METRES,
            column=column,
        )


def _columns(wall: Place, near: Vec2) -> list[WallColumn]:
    """The columns of each face that are nearest to a point in the wall's frame."""
    rest = wall.rest
    if rest.radius:
        count = min(max(ceil(rest.radius * 3), 6), 48)
        outs = [facing(360 * number / count) for number in range(count)]
        columns = [WallColumn(wall, (x * rest.radius, z * rest.radius), (x, z)) for x, z in outs]
        return sorted(columns, key=lambda column: dist(column.at, near))[: 2 * MOST_COLUMNS + 1]
    columns = []
    for side in -1.0, 1.0:
        columns += [
            WallColumn(wall, (side * rest.half_x, v), (side, 0.0)) for v in _offsets(rest.half_z, near[1])
        ]
        columns += [
            WallColumn(wall, (u, side * rest.half_z), (0.0, side)) for u in _offsets(rest.half_x, near[0])
        ]
    return columns


def _offsets(half: float, near: float) -> list[float]:
    """Those of the evenly spaced offsets along a face that are nearest to one."""
    half -= END_METRES
    count = int(half / SPACING_METRES + 0.5)  # to either side of the middle
    if count < 1:
        return [0.0]
    nearest = min(max(round(near / half * count), -count), count)
    numbers = range(max(nearest - MOST_COLUMNS, -count), min(nearest + MOST_COLUMNS, count) + 1)
    return [half * number / count for number in numbers]
