"""A launcher leads to its target, and to whatever its throw can be steered to."""

from collections.abc import Iterator
from functools import cache, partial
from math import hypot

from engine.geometry import Vec2
from game.sim.fixture import Fixture
from game.sim.thrown import Thrown, throw_from
from game.solver.graph.flights import FlightStart
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey
from game.solver.graph.ways.way import Way, WayLink


class Launchers(Way):
    """Links by a throw from the middle of the pad."""

    def __init__(self, survey: Survey) -> None:
        super().__init__(survey)
        self._throw = cache(self._find_throw)

    @staticmethod
    def suits(piece: Fixture) -> bool:
        return piece.starts_mode == Thrown.name

    def links(self, index: int, target: Place) -> Iterator[WayLink]:
        pad = self.survey.place(index)
        vx, vy, vz = self._throw(pad, pad.since).velocity
        if pad is not target and (pad.moves or self.could_reach(pad, target, hypot(vx, vz), vy)):
            yield from self.flown(pad, target, partial(self._throws, pad), 0.0)

    def _throws(self, pad: Place, tick: float, _: Vec2) -> list[FlightStart]:
        return [self._throw(pad, tick)]

    def _find_throw(self, pad: Place, tick: float) -> FlightStart:
        physics = self.survey.physics
        shape = pad.at(tick)
        throw = throw_from(pad.piece, (shape.x, shape.top(shape.x, shape.z), shape.z), tick, physics)
        return FlightStart(throw.start, throw.velocity, throw.momentum(physics))
