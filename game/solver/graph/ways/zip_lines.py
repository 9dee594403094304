"""A zip line is a row of perches. From each the body can ride on, or jump off."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from math import ceil

from engine.geometry import Vec2, Vec3, above, mix
from game.sim.fixture import Fixture
from game.sim.hanging import HANDS_METRES, line_length, velocity_along
from game.sim.momentum import coasting
from game.sim.physics import BODY_RADIUS, CHEST_METRES
from game.sim.state import State
from game.sim.zip_lining import ZipLining
from game.solver.graph.flights import FlightStart, leap
from game.solver.graph.obstacles import passage
from game.solver.graph.places import Perch, Place
from game.solver.graph.survey import Survey
from game.solver.graph.ways.way import Way, WayLink

SPACING_METRES = 2.5
MOST_SPANS = 24
LAST_CATCH_METRES = 0.8  # before the end
STRETCH_METRES = 0.4  # the hands catch a line from this much below where they will hang
LEAP_SECONDS = 0.8  # so that it rides to the end where that will do


class ZipLines(Way):
    """Links along each line, off it by a leap, and from its end by a drop."""

    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self.perches = cache(self._perches)

    @staticmethod
    def suits(piece: Fixture) -> bool:
        return piece.starts_mode == ZipLining.name

    def links(self, index: int, target: Place) -> Iterator[WayLink]:
        perches = self.perches(index)
        if target.index == index:
            number = next((n for n, perch in enumerate(perches) if perch is target), 0)
            if number and self._is_clear(perches[number - 1], target):
                yield self._ride(perches[number - 1])
            return
        piece = self.survey.piece(index)
        physics = self.survey.physics
        if not self.could_reach(
            self.survey.place(index), target, piece.line_speed, physics.jump + piece.line_speed
        ):
            return
        for perch, onward in zip(perches, [*perches[1:], None], strict=True):
            if onward and target.is_trigger and _passes_through(perch, onward, target):
                yield self._ride(perch)
            elif self.could_reach(perch, target, piece.line_speed, physics.jump + piece.line_speed):
                yield from self.flown(perch, target, partial(self._leaps, perch), LEAP_SECONDS)
        if self.could_reach(perches[-1], target, physics.speed, physics.jump):
            for link in self.flown(perches[-1], target, partial(self._drops, piece), 0.0):
                yield link._replace(jump=False)

    def held_places(self, index: int, state: State) -> Sequence[Place]:
        perches = self.perches(index)
        return [next((each for each in perches if each.metres >= state.body.grip_metres), perches[-1])]

    def _perches(self, index: int) -> list[Perch]:
        piece = self.survey.piece(index)
        whole = line_length(piece.line_at(0))
        spans = min(ceil(whole / SPACING_METRES), MOST_SPANS)
        stops = [(whole - LAST_CATCH_METRES) * number / spans for number in range(spans + 1)]
        return [self.survey.perch(index, partial(_catch, piece, metres / whole), metres) for metres in stops]

    def _ride(self, perch: Perch) -> WayLink:
        """The link along one span."""
        seconds = self.perches(perch.index)[1].metres / perch.piece.line_speed
        return WayLink(perch, (0.0, 0.0), seconds, 0.0, self.survey.plain_kit, jump=False)

    def _is_clear(self, perch: Place, onward: Place) -> bool:
        """Whether nothing stands on a span. The feet may drag."""
        start, end = (above(each.rest[:3], STRETCH_METRES + CHEST_METRES) for each in (perch, onward))
        return perch.moves or not passage(
            self.survey.obstacles_near(start, end, headroom=0.0), start, end, 0.0
        )

    def _leaps(self, perch: Perch, tick: float, _: Vec2) -> list[FlightStart]:
        velocity = velocity_along(perch.piece.line_at(tick), perch.piece.line_speed)
        return [leap(above(perch.locate(tick), STRETCH_METRES), velocity, self.survey.physics)]

    def _drops(self, piece: Fixture, tick: float, _: Vec2) -> list[FlightStart]:
        physics = self.survey.physics
        velocity = velocity_along(piece.line_at(tick), min(piece.line_speed, physics.speed / 2))
        return [FlightStart(above(piece.line_at(tick)[1], -HANDS_METRES), velocity, coasting(physics))]


def _catch(piece: Fixture, share: float, tick: float) -> Vec3:
    """Where the feet are, to catch a line at some share of its length."""
    return above(mix(*piece.line_at(tick), share), -HANDS_METRES - STRETCH_METRES)


def _passes_through(perch: Perch, onward: Perch, trigger: Place) -> bool:
    """Whether a body that rides one span touches a trigger."""
    tick = perch.since
    start, end = perch.locate(tick), onward.locate(tick)
    return any(
        trigger.at(tick).crosses(above(start, height), above(end, height), BODY_RADIUS)
        for height in (STRETCH_METRES + BODY_RADIUS, STRETCH_METRES + CHEST_METRES + BODY_RADIUS)
    )
