"""A rope is a perch for each of a few grips. From each the body can pump a swing any way, and jump."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import ceil, cos, hypot, radians, sin, sqrt

from engine.geometry import Vec2, Vec3, above, add, mix
from game.sim.fixture import Fixture
from game.sim.hanging import HANDS_METRES, line_length
from game.sim.state import State
from game.sim.swinging import LEAST_METRES_OF_ROPE, PUMP_DEPTH, Swinging
from game.solver.graph.flights import FlightStart, leap
from game.solver.graph.places import Perch, Place
from game.solver.graph.survey import Survey
from game.solver.graph.ways.way import Way, WayLink

SPACING_METRES = 1.5
MOST_SPANS = 8
STRETCH_METRES = 0.4  # the hands catch the end of a rope from this much below it
RELEASE_DEGREES = 0, 25, 45
SWING_SECONDS = 2.0


class Ropes(Way):
    """Links by a leap from the widest swing."""

    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self.perches = cache(self._perches)

    @staticmethod
    def suits(piece: Fixture) -> bool:
        return piece.starts_mode == Swinging.name

    def links(self, index: int, target: Place) -> Iterator[WayLink]:
        if target.index == index:
            return
        perches = self.perches(index)
        for perch in perches if target.own_piece is not None or target.piece.starts_mode else perches[:1]:
            speed = self._speed(perch, 0.0)
            if self.could_reach(perch, target, speed + 2 * perch.metres, speed + self.survey.physics.jump):
                for link in self.flown(perch, target, partial(self._leaps, perch), 0.0):
                    yield link._replace(seconds=link.seconds + SWING_SECONDS)

    def held_places(self, index: int, state: State) -> Sequence[Place]:
        return sorted(self.perches(index), key=lambda perch: abs(perch.metres - state.body.grip_metres))[:2]

    def _perches(self, index: int) -> list[Perch]:
        piece = self.survey.piece(index)
        whole = line_length(piece.line_at(0))
        usable = whole - LEAST_METRES_OF_ROPE
        spans = min(ceil(usable / SPACING_METRES), MOST_SPANS)
        stops = [whole - usable * number / max(spans, 1) for number in range(spans + 1)]
        return [self.survey.perch(index, partial(_catch, piece, metres / whole), metres) for metres in stops]

    def _speed(self, perch: Perch, angle: float) -> float:
        """How fast the widest swing passes an angle."""
        return sqrt(-2 * self.survey.physics.gravity * perch.metres * (cos(angle) - PUMP_DEPTH))

    def _leaps(self, perch: Perch, tick: float, towards: Vec2) -> list[FlightStart]:
        top = perch.piece.line_at(tick)[0]
        dx, dz = towards[0] - top[0], towards[1] - top[2]
        size = hypot(dx, dz)
        x, z = (dx / size, dz / size) if size else (1.0, 0.0)
        launches = []
        for angle in map(radians, RELEASE_DEGREES):
            out = perch.metres * sin(angle)
            feet = add(top, (x * out, -perch.metres * cos(angle) - HANDS_METRES, z * out))
            speed = self._speed(perch, angle) if angle else 0.0
            velocity = x * speed * cos(angle), speed * sin(angle), z * speed * cos(angle)
            launches.append(leap(feet, velocity, self.survey.physics))
        return launches


def _catch(piece: Fixture, share: float, tick: float) -> Vec3:
    """Where the feet are, to catch a rope at some share of its length."""
    return above(mix(*piece.line_at(tick), share), -HANDS_METRES - STRETCH_METRES * (share == 1.0))
