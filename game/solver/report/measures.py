"""The gap between two places, and how far the player gets towards it with the powers that they have."""

from collections.abc import Iterator, Set
from math import cos, dist, hypot, radians, sin, sqrt
from typing import NamedTuple

from engine.geometry import Shape, mix
from game.sim.abilities import lightest
from game.sim.hanging import HANDS_METRES, LEAP, Hanging, line_length
from game.sim.physics import Physics
from game.sim.rules import LATEST
from game.sim.swinging import PUMP_DEPTH, TOP_SWING_SPEED, Swinging
from game.sim.thrown import Thrown, throw_from
from game.sim.zip_lining import ZipLining
from game.solver.graph.best_flight import Takeoff, best_flight
from game.solver.graph.footprints import closest_points
from game.solver.graph.jumps import Crossing, air_seconds, air_speed, measure
from game.solver.graph.places import Place
from game.solver.report.records import Jump

FLIGHT_POWERS = "double_jump", "dive", "low_gravity"
LINE_METRES = 0.25  # between the points of a line that are tried
MOST_LINE_POINTS = 200


class Departure(NamedTuple):
    """One way to leave a place. It begins so far beyond the place's edge, and so far above it."""

    takeoff: Takeoff
    metres: float = 0.0
    height: float = 0.0


def jump_between(source: Place, target: Place, boost: float, powers: Set[str]) -> Jump:
    """The measurements of the easiest jump between two places."""
    physics = source.physics
    pull = -lightest(physics, powers).gravity
    is_line = isinstance(source.mode, Hanging) or isinstance(target.mode, Hanging)
    crossing = _measure_line(source, target) if is_line else measure(physics, source, target)
    length = highest = 0.0
    for takeoff, metres, height in _starts(crossing, boost, pull):
        flight = best_flight(takeoff, powers, physics.jump, pull)
        highest = max(highest, height + flight.height)
        spare = height + flight.height - crossing.rise
        if spare >= -LATEST.ledge_metres:
            length = max(length, metres + flight.metres + flight.glide * sqrt(2 * max(spare, 0.0) / pull))
    share = crossing.gap / length if length else None
    used = tuple(power for power in FLIGHT_POWERS if power in powers)
    ends = source.index + 1, target.index + 1
    return Jump(*ends, crossing.gap, length, share, crossing.rise, highest, source.mode.name, used)


def _starts(crossing: Crossing, boost: float, pull: float) -> Iterator[Departure]:
    """The ways in which a good player leaves a place."""
    source = crossing.source
    piece = source.piece
    physics = source.physics
    run = physics.speed * boost
    if isinstance(source.mode, Swinging):
        yield from _swings(physics, line_length(piece.line_at(0)), pull, run)
    elif isinstance(source.mode, ZipLining):
        start, end = line = piece.line_at(0)
        share = piece.line_speed / line_length(line)
        launch = max(end[1] - start[1], 0.0) * share + physics.jump * LEAP
        yield Departure(Takeoff(launch, max(dist(start[::2], end[::2]) * share, run), run))
    elif isinstance(source.mode, Thrown):
        x, z = crossing.takeoff
        pose = crossing.source_pose
        throw = throw_from(piece, (x, pose.top(x, z), z), 0, physics)
        hurry = sqrt(pull / -throw.gravity)  # the same curve, under this pull
        vx, vy, vz = throw.velocity
        yield Departure(Takeoff(vy * hurry, hypot(vx, vz) * hurry, run))
    else:
        yield Departure(Takeoff(source.launch, air_speed(physics, crossing, boost), run))


def _swings(physics: Physics, length: float, pull: float, run: float) -> Iterator[Departure]:
    """Jumps from the end of a rope, at each point of a swing that has been pumped as wide as it goes."""
    for angle in map(radians, range(0, 70, 5)):
        speed = min(sqrt(2 * pull * length * max(cos(angle) - PUMP_DEPTH, 0.0)), TOP_SWING_SPEED)
        takeoff = Takeoff(speed * sin(angle) + physics.jump * LEAP, max(speed * cos(angle), run), run)
        yield Departure(takeoff, length * sin(angle), length * (1 - cos(angle)))


def _measure_line(source: Place, target: Place) -> Crossing:
    """The easiest crossing to or from a line, measured at the feet of someone who hangs from it."""

    def crossing(a: Shape, b: Shape) -> Crossing:
        takeoff, landing = closest_points(a, b)
        rise = (
            b.top(*landing) if isinstance(target.mode, Hanging) else target.level(b, landing, a.top(*takeoff))
        )
        return Crossing(
            source, target, a, b, takeoff, landing, dist(takeoff, landing), rise - a.top(*takeoff)
        )

    def difficulty(each: Crossing) -> float:
        seconds = air_seconds(physics, launch, each.rise)
        return each.gap - physics.speed * seconds if seconds else 1000 + each.rise + each.gap

    physics = source.physics
    launch = physics.jump * LEAP if isinstance(source.mode, Hanging) else source.launch
    starts = _poses(source, is_source=True)
    ends = _poses(target, is_source=False)
    best = crossing(starts[-1], ends[-1])
    for _ in range(2):
        best = min((crossing(best.source_pose, b) for b in ends), key=difficulty)
        best = min((crossing(a, best.target_pose) for a in starts), key=difficulty)
    return best


def _poses(place: Place, is_source: bool) -> list[Shape]:
    """A place's shapes, or for a line a point wherever the feet may hang. A rope is left from its end."""
    if not isinstance(place.mode, Hanging):
        return place.poses
    lines = list(dict.fromkeys(map(place.piece.line_at, place.ticks)))
    count = max(min(round(line_length(lines[0]) / LINE_METRES), MOST_LINE_POINTS // len(lines)), 1)
    first = count if is_source and isinstance(place.mode, Swinging) else 0
    points = (mix(*line, number / count) for line in lines for number in range(first, count + 1))
    return [Shape(x, y - HANDS_METRES, z, 0.0, 0.0, 0.0, radius=0.001) for x, y, z in points]
