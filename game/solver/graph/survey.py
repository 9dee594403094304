"""What a course holds, as the solver sees it: places to stand, goals, and obstacles that never move."""

from collections.abc import Generator, Iterator
from functools import cache, cached_property
from math import hypot
from typing import TypeVar

from engine.geometry import Bounds, Vec3, grown
from game.courses.course import Course
from game.sim.fixture import Fixture
from game.sim.movement_mode import MovementMode
from game.sim.movement_modes import mode_started_by
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TICK_SECONDS
from game.sim.state import Body, EventKind, State
from game.sim.teleport import teleported
from game.solver.graph.footprints import apart
from game.solver.graph.jumps import Crossing, air_seconds, apex, leeway, measure, reach
from game.solver.graph.obstacles import Obstacle
from game.solver.graph.places import Place, can_support

T = TypeVar("T")
Work = Generator[None, None, T]  # a job that yields every so often, so that its caller can pause it

TIMING_METRES = 20.0  # something further away than this is not worth waiting for
EXIT_TRIES = 12  # moments at which a teleporter is tried


class Stock:
    """The pieces of a whole course, sorted by what they do. Run `scan` first."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.solids: list[int] = []  # and whatever else the body can hang from
        self.modes: list[MovementMode] = []  # that its pieces start
        self.triggers: dict[EventKind, list[int]] = {kind: [] for kind in EventKind}  # by what they report
        self.winds: list[int] = []
        self.deadly: set[int] = set()
        # The best launch, the best boost and the highest top that the course offers.
        self.launch = course.physics.jump
        self.boost = 1.0
        self.top = course.spawn[1]
        self.speed = course.physics.speed  # and the most that a boost or a belt gives

    def scan(self) -> Work[None]:
        course = self.course
        physics = self.course.physics
        probe = State(0, Body(self.course.spawn))
        for index, piece in course.loaded(course.spawn):
            if index % 32 == 0:
                yield
            if kind := piece.touch(course, probe, index)[1]:
                self.triggers[kind].append(index)
            if kind in (EventKind.HURT, EventKind.FINISH):  # finishing too soon spoils a run as well
                self.deadly.add(index)
            if piece.wind(0):
                self.winds.append(index)
            mode = mode_started_by(piece)
            if mode not in self.modes:
                self.modes.append(mode)
            if can_support(piece):
                self.solids.append(index)
                stood = piece.underfoot(probe.body, physics)
                self.launch = max(self.launch, stood.velocity[1])
                self.boost, self.top = max(self.boost, stood.boost), max(self.top, piece.bounds[4])
                self.speed = max(self.speed, physics.speed * stood.boost, hypot(*piece.belt(0)))


class Survey:
    """A course as one state's signals leave it. Everything is worked out when it is first asked for."""

    def __init__(self, stock: Stock, state: State) -> None:
        self.stock = stock
        self.state = state
        self.course = stock.course.under(state)
        self.physics = stock.course.physics
        self.surface = cache(self._surface)
        self.trigger = cache(self._trigger)
        self.obstacles_on = cache(self._obstacles_on)
        self.pad_near = cache(self._pad_near)
        self.cycles = cache(self._cycles)
        self.longest_cycle = cache(self._longest_cycle)
        self._fixed_parts = cache(self._find_fixed_parts)

    def place(self, index: int) -> Place:
        return self.surface(index) or self.trigger(index)

    def present(self, kind: EventKind) -> list[Place]:
        return [self.trigger(index) for index in self.stock.triggers[kind] if self.course.is_there(index)]

    @cached_property
    def portals(self) -> dict[int | None, list[tuple[Place, Vec3]]]:
        """For each piece, the triggers that put the player on it, and where."""
        found: dict[int | None, list[tuple[Place, Vec3]]] = {}
        for portal in self.present(EventKind.TELEPORT):
            # Its exit may be blocked or away for now.
            exit_ = self.course.names.ids.get(portal.piece.leads_to)
            wait = self.longest_cycle(exit_)
            ticks = sorted({self.state.tick + wait * n // EXIT_TRIES for n in range(EXIT_TRIES + 1)})
            tries = (teleported(self.course, self.state._replace(tick=tick), portal.index) for tick in ticks)
            if there := next(filter(None, tries), None):
                found.setdefault(there.body.ground, []).append((portal, there.body.position))
        return found

    def surfaces_in(self, bounds: Bounds) -> Iterator[Place]:
        return (place for index, _ in self.course.within(bounds) if (place := self.surface(index)))

    def obstacles_in(self, bounds: Bounds) -> list[Obstacle]:
        return [part for index, _ in self.course.within(bounds) for part in self._fixed_parts(index)]

    def catchment(self, target: Bounds) -> Bounds:
        """A box around everywhere from which the course's best launch and boost could reach a target."""
        physics = self.physics
        stock = self.stock
        seconds = air_seconds(physics, stock.launch, min(target[1] - BODY_HEIGHT - stock.top, 0.0))
        below = apex(physics, stock.launch) + BODY_HEIGHT
        above = max(stock.top - target[4], 0.0)
        return grown(target, stock.speed * (seconds + 1.0), below + 1.0, above)

    def crossing(self, source: Place, target: Place) -> Crossing | None:
        """The jump between two places, unless even perfect play would fall short."""
        physics = self.physics
        a = source.piece.bounds
        b = target.piece.bounds
        seconds = air_seconds(physics, source.launch, b[1] - target.hang - a[4])
        furthest = self.stock.speed * seconds + leeway(physics, source.drift, self.stock.boost)
        if not seconds or apart(a, b) > furthest:
            return None
        pad = self.pad_near(source)
        crossing = measure(physics, source, target)
        boost = pad.boost if pad else 1.0
        length = reach(physics, crossing, boost)
        return crossing if length and crossing.gap <= length + leeway(physics, source.drift, boost) else None

    def _surface(self, index: int) -> Place | None:
        piece = self.course.piece(index)
        return Place(index, piece, self.physics, self.state.tick) if can_support(piece) else None

    def _trigger(self, index: int) -> Place:
        return Place(index, self.course.piece(index), self.physics, self.state.tick, is_trigger=True)

    def _find_fixed_parts(self, index: int) -> list[Obstacle]:
        piece = self.course.piece(index)
        surface = self.surface(index)
        parts = []
        if surface and piece.can_be_solid() and not (surface.moves or surface.blinks):
            parts.append(Obstacle(index, surface.rest, piece.bounds, False))
        if index in self.stock.deadly and not ((danger := self.trigger(index)).moves or danger.blinks):
            parts.append(Obstacle(index, danger.rest, piece.bounds, True))
        return parts

    def _obstacles_on(self, place: Place) -> list[Obstacle]:
        """What stands on a place or hangs within a jump of it. Those of a moving place come and go."""
        if place.moves or place.is_trigger:
            return []
        rest = place.rest
        above = BODY_HEIGHT + apex(self.physics, place.launch)
        floor = rest.y - rest.half_y if rest.wedge else rest.y + rest.half_y
        nearby = self.obstacles_in(grown(place.piece.bounds, BODY_RADIUS, 0.0, above))
        return [o for o in nearby if o.piece != place.index and o.bounds[4] > floor + 0.001]

    def _pad_near(self, place: Place) -> Place | None:
        """The best place that gives a boost which could last until this one."""
        if self.stock.boost == 1.0:
            return None
        speed = self.physics.speed
        bounds = place.piece.bounds
        pads = [
            pad
            for pad in self.surfaces_in(grown(bounds, 5 * speed, 2 * speed, 2 * speed))
            if pad.boost_ticks
            and apart(pad.piece.bounds, bounds) <= speed * pad.boost * pad.boost_ticks * TICK_SECONDS
        ]
        return max(pads, key=lambda pad: pad.boost, default=None)

    def _cycles(self, index: int | None) -> list[int]:
        """The ticks that the things round a piece take to come round again by themselves."""
        return sorted({piece.cycle_ticks for piece in self._round(index)} - {0})

    def _longest_cycle(self, index: int | None) -> int:
        """The longest that it could be worth waiting on a piece."""
        return max((max(piece.cycle_ticks, piece.timer_ticks) for piece in self._round(index)), default=0)

    def _round(self, index: int | None) -> Iterator[Fixture]:
        if index is not None:
            bounds = grown(self.course.piece(index).bounds, *[TIMING_METRES] * 3)
            yield from (piece for _, piece in self.course.within(bounds))
