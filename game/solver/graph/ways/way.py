"""What each such way gives to the graph, and the flights that they all end in."""

from collections.abc import Callable, Iterator, Sequence
from itertools import product
from math import dist
from typing import NamedTuple

from engine.geometry import Shape, Vec2, Vec3
from game.sim.fixture import Fixture
from game.sim.state import State
from game.solver.graph.flights import EASY_SHARE, Flight, FlightStart, flight_to
from game.solver.graph.footprints import box_gap
from game.solver.graph.jumps import air_seconds, risk_seconds
from game.solver.graph.kits import Kit
from game.solver.graph.obstacles import Passage, passage
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey

MOST_SHARE = 1.1  # of reach: the measure is rough, and a try will tell
INSETS_METRES = 0.4, 0.8  # of the nearest landing, and of the one to which a flight is going anyway
TIMES = 8  # at which each of two moving pieces is looked at

Launches = Callable[[float, Vec2], Sequence[FlightStart]]  # from a place at a tick, towards a point


class WayLink(NamedTuple):
    """A way from a place to a point on another."""

    source: Place
    landing: Vec2  # in the frame of the other
    seconds: float  # that it takes
    cost: float  # that is added, for its risk and trouble
    kit: Kit
    jump: bool = True
    hurdle: bool = False


class Way:
    """A kind of piece, or a use of one, from which the body can go on without a floor."""

    power = ""  # that the player needs for it
    lends = False  # whether it serves only to get a power
    restores = True  # the moves in the air, as a floor does
    detour_seconds = 0.0  # worth making to do without it. Its links are not worked out until then.
    replaces_jumps = True  # so that none begins on the piece

    def __init__(self, survey: Survey) -> None:
        self.survey = survey

    @staticmethod
    def suits(piece: Fixture) -> bool:
        """Whether a piece offers this way."""
        raise NotImplementedError

    def links(self, index: int, target: Place) -> Iterator[WayLink]:
        """The links from a piece into a place."""
        raise NotImplementedError

    def held_places(self, index: int, state: State) -> Sequence[Place]:
        """The places from which a body that holds the piece can go on."""
        return ()

    def could_reach(self, source: Place, target: Place, speed: float, launch: float) -> bool:
        """A quick test of whether a flight with these speeds at the most might get to a place."""
        speed = max(speed, self.survey.physics.speed)
        _, carry = self.survey.kits_at(source)[-1].flight(
            launch, target.bounds[1] - target.hang - source.bounds[4], speed
        )
        return bool(carry) and box_gap(source.bounds, target.bounds) <= speed * carry + 2.0

    def flown(self, source: Place, target: Place, launches: Launches, cost: float) -> Iterator[WayLink]:
        """A link for each kit that makes the flight from a place possible, or much easier."""
        survey = self.survey
        tries = [
            (launch, shape, end)
            for tick, shape in self.moments(source, target)
            for launch in launches(tick, (shape.x, shape.z))
            for end in _landings(launch, target, shape, survey.plain_kit)
        ]
        easy = list[Kit]()
        for kit in survey.kits_at(source):
            if any(survey.outdoes(each, kit) for each in easy):
                continue
            flights = [
                (flight_to(end, launch, kit, target.is_floor), shape, end) for launch, shape, end in tries
            ]
            for flight, shape, end in sorted(flights, key=lambda entry: entry[0].share)[:4]:
                if flight.share > MOST_SHARE:
                    break
                if link := self.link(
                    source, target, shape, end, flight, cost + risk_seconds(flight.share) / 2
                ):
                    easy += [kit] * (flight.share < EASY_SHARE and not link.hurdle)
                    yield link
                    break

    def link(
        self, source: Place, target: Place, shape: Shape, end: Vec3, flight: Flight, cost: float
    ) -> WayLink | None:
        """The link for a flight, unless it looks blocked."""
        obstacles = self.survey.obstacles_about(flight.start, end)
        found = passage(obstacles, flight.start, end, flight.height, source.own_piece, target.own_piece)
        if found is Passage.BLOCKED:
            return None
        _, climb = target.entry(shape, end[::2], end)
        cost += flight.kit.seconds + climb + found
        return WayLink(
            source, shape.to_local(*end[::2]), flight.seconds, cost, flight.kit, hurdle=bool(found)
        )

    @staticmethod
    def moments(source: Place, target: Place) -> list[tuple[float, Shape]]:
        """The few ticks at which to leave a place, each with a pose of the target, that look best."""
        if not (source.moves or target.moves):
            return [(source.since, target.rest)]
        ticks, later = (place.ticks[:: max(len(place.ticks) // TIMES, 1)] for place in (source, target))
        if source.piece.cycle_ticks == target.piece.cycle_ticks:
            pairs = [(tick, target.at(tick)) for tick in ticks]
        else:
            pairs = list(product(ticks if source.moves else ticks[:1], dict.fromkeys(map(target.at, later))))
        pairs.sort(key=lambda pair: dist(source.at(pair[0])[:3:2], pair[1][:3:2]) + pair[1].y)
        return list(dict.fromkeys((pairs[0], pairs[len(pairs) // 2], pairs[-1])))


def _landings(launch: FlightStart, target: Place, shape: Shape, kit: Kit) -> set[Vec3]:
    """The nearest point of a place, and the one nearest to where a flight comes down by itself."""
    (x, y, z), (vx, vy, vz), _ = launch
    near, inset = INSETS_METRES
    points = [shape.nearest(x, z, near)]
    if target.is_floor:
        seconds = air_seconds(kit.physics, vy, target.rise(shape, points[0], y))
        points.append(shape.nearest(x + vx * seconds, z + vz * seconds, inset))
    return {(point[0], target.level(shape, point, y), point[1]) for point in points}
