"""A power-up is somewhere to pass through, on a floor or in mid-air. The cost field knows what it lends."""

from collections.abc import Iterator
from functools import partial

from engine.geometry import Vec2
from game.sim.fixture import Fixture
from game.sim.momentum import coasting
from game.solver.graph.flights import FlightStart
from game.solver.graph.places import Place
from game.solver.graph.ways.way import Way, WayLink


class PowerUps(Way):
    """Links by a fall from the middle of the power-up."""

    lends = True
    restores = False

    @staticmethod
    def suits(piece: Fixture) -> bool:
        return bool(piece.lends)

    def links(self, index: int, target: Place) -> Iterator[WayLink]:
        source = self.survey.trigger(index)
        if source is not target and self.could_reach(source, target, 0.0, 0.0):
            for link in self.flown(source, target, partial(self._falls, source), 0.0):
                yield link._replace(jump=False)

    def _falls(self, source: Place, tick: float, _: Vec2) -> list[FlightStart]:
        return [FlightStart(source.at(tick)[:3], (0.0, 0.0, 0.0), coasting(self.survey.physics))]
