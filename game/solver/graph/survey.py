"""What a course holds, as the solver sees it: places to stand, goals, and obstacles that never move."""

from collections.abc import Callable, Sequence
from functools import cache, cached_property
from math import hypot
from typing import NamedTuple

from engine.geometry import Bounds, Vec3, bounds_of, grown
from game.courses.course import Course
from game.sim.fixture import Fixture
from game.sim.movement_mode import MovementMode
from game.sim.movement_modes import mode_started_by
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TICK_SECONDS
from game.sim.signals import with_pressed
from game.sim.state import Body, EventKind, State
from game.sim.teleport import teleported
from game.sim.thrown import Thrown
from game.solver.graph.footprints import box_gap
from game.solver.graph.jumps import Crossing, air_speed, apex, leeway, measure
from game.solver.graph.kits import Kit, kits_within
from game.solver.graph.lending import Lending
from game.solver.graph.obstacles import Obstacle
from game.solver.graph.places import Perch, Place, can_support
from game.solver.work import Work

TIMING_METRES = 20.0  # something further away than this is not worth waiting for
CELL_METRES = 4.0
EXIT_TRIES = 12  # ticks at which a teleporter is tried


class Inventory:
    """The pieces of a whole course, sorted by what they do. Run `scan` first."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.solids: list[int] = []  # and whatever else the body can hang from
        self.modes: list[MovementMode] = []  # that its pieces start
        self.triggers: dict[EventKind, list[int]] = {kind: [] for kind in EventKind}  # by what they report
        self.winds: list[int] = []
        self.deadly: set[int] = set()
        self.goes_once = False  # whether any piece does
        self.sets: set[tuple[str, ...]] = set()  # of signals, all of which some piece waits for
        # The best launch, the best boost and the highest top that the course offers.
        self.launch = course.physics.jump
        self.boost = 1.0
        self.top = course.spawn[1]
        self.speed = course.physics.speed  # and the most that a boost or a belt gives

    def scan(self) -> Work[None]:
        """Fill the inventory, by touching and standing on each piece."""
        course = self.course
        probe = State(0, Body(course.spawn))
        for index, piece in course.loaded(course.spawn):
            if index % 32 == 0:
                yield
            if kind := EventKind.FINISH if piece.wins else piece.touch(course, probe, index)[1]:
                self.triggers[kind].append(index)
            # Finishing too soon spoils a run as well. A finish that is shut until it is due does not.
            if kind is EventKind.HURT or (piece.wins and course.laps == 1 and not piece.needs_checkpoints):
                self.deadly.add(index)
            if isinstance(piece.when, tuple):
                self.sets.add(piece.when)
            self.goes_once |= piece.goes_once
            if piece.wind(0):
                self.winds.append(index)
            mode = mode_started_by(piece)
            if mode not in self.modes:
                self.modes.append(mode)
            if can_support(piece):
                self.solids.append(index)
                stood = piece.underfoot(probe.body, course.physics)
                self.launch = max(self.launch, stood.velocity[1])
                self.boost = max(self.boost, stood.boost)
                self.top = max(self.top, piece.bounds[4])
                self.speed = max(self.speed, course.physics.speed * stood.boost, hypot(*piece.belt(0)))

    @cached_property
    def lending(self) -> Lending:
        return Lending(self.course, self.triggers[EventKind.POWER_UP], self.speed)


class PadBoost(NamedTuple):
    """What a speed pad gives. The default is no boost."""

    factor: float = 1.0
    ticks: int = 0


class Survey:
    """A course as one state's signals leave it. Everything is worked out when it is first asked for.

    While delays run, it has each piece that they will bring, and none that they will remove is an obstacle.
    """

    def __init__(self, inventory: Inventory, state: State) -> None:
        self.inventory = inventory
        self.state = state
        self.course = inventory.course.under(state)
        self.physics = inventory.course.physics
        self.best_kit = kits_within(self.physics, self.course.powers)[-1]
        self.plain_kit = kits_within(self.physics, frozenset())[0]
        ends = sorted({since + self.course.piece(i).delay_ticks + 1 for i, since in state.progress.delays})
        self._outlook = [self.course, *(self._course_at(state, tick) for tick in ends)]
        self.surface = cache(self._surface)
        self.trigger = cache(self._trigger)
        self.obstacles_on = cache(self._obstacles_on)
        self.boost_near = cache(self._boost_near)
        self.loans_at = cache(self._loans_at)
        self.kits_at = cache(self._kits_at)
        self._obstacles_in = cache(self.obstacles_near)
        self.cycles = cache(self._cycles)
        self.longest_cycle = cache(self._longest_cycle)
        self._fixed_parts = cache(self._find_fixed_parts)

    def piece(self, index: int) -> Fixture:
        return self._outlook[-1].piece(index)

    def is_there(self, index: int) -> bool:
        """Whether a piece is there now, or will be when some delay ends."""
        return any(course.is_there(index) for course in self._outlook)

    def is_always_there(self, index: int) -> bool:
        return all(course.is_there(index) for course in self._outlook)

    def is_due(self, place: Place, state: State, tick: float) -> bool:
        """Whether the delays that are running in a state will have left a place there at a tick."""
        is_waiting = place.piece.switched and state.progress.delays
        return not is_waiting or self._course_at(state, tick).is_there(place.index)

    def within(self, box: Bounds) -> Sequence[tuple[int, Fixture]]:
        """At least every piece that is there, or will be, and ever enters a box."""
        if len(self._outlook) == 1:
            return self.course.within(box)
        return list({index: piece for course in self._outlook for index, piece in course.within(box)}.items())

    def perch(self, index: int, locate: Callable[[float], Vec3], metres: float) -> Perch:
        return Perch(index, self.piece(index), self.physics, self.state.tick, locate=locate, metres=metres)

    def outdoes(self, kit: Kit, other: Kit) -> bool:
        """Whether a kit is as cheap as another, and borrows no power that the other does not."""
        return kit.seconds <= other.seconds and kit.powers.difference(self.course.abilities) <= other.powers

    def place(self, index: int) -> Place:
        """A piece's surface if it has one, or else its trigger."""
        return self.surface(index) or self.trigger(index)

    def present(self, kind: EventKind) -> list[Place]:
        """The triggers of one kind that are not switched off."""
        return [self.trigger(index) for index in self.inventory.triggers[kind] if self.is_there(index)]

    @cached_property
    def teleporters_to(self) -> dict[int | None, list[tuple[Place, Vec3]]]:
        """For each piece, the teleporters that put the player on it, and where."""
        found: dict[int | None, list[tuple[Place, Vec3]]] = {}
        for entrance in self.present(EventKind.TELEPORT):
            # Its exit may be blocked or away for now.
            wait = self.longest_cycle(self.course.names.ids.get(entrance.piece.leads_to))
            for tick in sorted({self.state.tick + wait * n // EXIT_TRIES for n in range(EXIT_TRIES + 1)}):
                if there := teleported(self.course, self.state._replace(tick=tick), entrance.index):
                    found.setdefault(there.body.ground, []).append((entrance, there.body.position))
                    break
        return found

    def buttons_to_press(self) -> list[Place]:
        """The buttons whose signals are neither on nor on their way."""
        return [each for each in self.present(EventKind.PRESS) if each.piece.turns_on not in self._pressed]

    @cached_property
    def rest_of_set(self) -> tuple[int, ...]:
        """Those of them that some piece still waits for, having had another of its signals."""
        sets = (names for names in self.inventory.sets if not self._pressed.isdisjoint(names))
        wanted = {name for names in sets for name in names}
        return (
            tuple(each.index for each in self.buttons_to_press() if each.piece.turns_on in wanted)
            if wanted
            else ()
        )

    @cached_property
    def _pressed(self) -> set[str]:
        return {self.piece(index).turns_on for index in self.state.progress.pressed}

    def surfaces_in(self, box: Bounds, sideways: float, down: float, up: float) -> list[Place]:
        """The surfaces in a box that is grown by these margins."""
        pieces = self.within(grown(box, sideways, down, up))
        return [place for index, _ in pieces if (place := self.surface(index))]

    def obstacles_near(self, *points: Vec3, headroom: float = BODY_HEIGHT) -> list[Obstacle]:
        """The obstacles that a body could touch with its feet in the box round these points."""
        pieces = self.course.within(grown(bounds_of(*points), BODY_RADIUS, 0.0, headroom))
        return [part for index, _ in pieces for part in self._fixed_parts(index)]

    def obstacles_about(self, *points: Vec3) -> list[Obstacle]:
        """Those and some more, found more quickly when many questions are alike."""
        low_x, low_y, low_z, high_x, high_y, high_z = (
            part // CELL_METRES * CELL_METRES for part in bounds_of(*points)
        )
        high = high_x + CELL_METRES, high_y + CELL_METRES, high_z + CELL_METRES
        return self._obstacles_in((low_x, low_y, low_z), high)

    def crossing(self, source: Place, target: Place) -> Crossing | None:
        """The jump between two places, or None if even perfect play would fall short."""
        physics = self.physics
        kit = self.kits_at(source)[-1]
        rise = target.bounds[1] - target.hang - source.bounds[4]
        _, seconds = kit.flight(source.launch, rise, physics.speed)
        furthest = self.inventory.speed * seconds + leeway(physics, source.drift, self.inventory.boost)
        if not seconds or box_gap(source.bounds, target.bounds) > furthest:
            return None
        crossing = measure(physics, source, target)
        return crossing if self.might_make(crossing, kit) else None

    def might_make(self, crossing: Crossing, kit: Kit) -> bool:
        """Whether perfect play with a kit, and any boost that can be had, would get across."""
        source = crossing.source
        boost = self.boost_near(source).factor
        speed = air_speed(self.physics, crossing, boost)
        length = speed * kit.flight(source.launch, crossing.rise, speed)[1]
        return bool(length) and crossing.gap <= length + leeway(self.physics, source.drift, boost)

    def _course_at(self, state: State, tick: float) -> Course:
        """The course at a later tick, if no more buttons are pressed."""
        course = self.course
        progress = state.progress
        delays = tuple(
            (i, since) for i, since in progress.delays if tick <= since + course.piece(i).delay_ticks
        )
        ended = {i for i, since in progress.timers if tick >= since + course.piece(i).timer_ticks}
        later = state._replace(tick=int(tick)).with_progress(delays=delays)
        return course.under(with_pressed(course, later, progress.pressed - ended))

    def _surface(self, index: int) -> Place | None:
        piece = self.piece(index)
        return Place(index, piece, self.physics, self.state.tick) if can_support(piece) else None

    def _trigger(self, index: int) -> Place:
        return Place(index, self.piece(index), self.physics, self.state.tick, is_trigger=True)

    def _find_fixed_parts(self, index: int) -> list[Obstacle]:
        """A piece's solid and its deadly trigger, so far as it has them and they stay put."""
        piece = self.piece(index)
        if piece.is_one_way or not self.is_always_there(index):
            return []
        solid = piece.can_be_solid() and self.surface(index)
        danger = index in self.inventory.deadly and self.trigger(index)
        parts = (part for part in (solid, danger) if part and not (part.moves or part.blinks))
        throws = piece.starts_mode == Thrown.name  # so it cannot be walked over either
        return [Obstacle(index, part.rest, part.bounds, part.is_trigger or throws) for part in parts]

    def _obstacles_on(self, place: Place) -> list[Obstacle]:
        """What stands on a place or hangs within a jump of it. Those of a moving place come and go."""
        if place.moves or place.is_trigger or place.own_piece is None:
            return []
        rest = place.rest
        headroom = BODY_HEIGHT + apex(self.physics, place.launch)
        floor = rest.y - rest.half_y if rest.wedge else rest.y + rest.half_y
        nearby = self.obstacles_near(place.bounds[:3], place.bounds[3:], headroom=headroom)
        return [each for each in nearby if each.piece != place.index and each.bounds[4] > floor + 0.001]

    def _boost_near(self, place: Place) -> PadBoost:
        """The best boost that could last from a speed pad until this place."""
        if self.inventory.boost == 1.0:
            return PadBoost()
        speed = self.physics.speed
        boosts = [
            PadBoost(pad.boost, pad.boost_ticks)
            for pad in self.surfaces_in(place.bounds, 5 * speed, 2 * speed, 2 * speed)
            if pad.boost_ticks
            and box_gap(pad.bounds, place.bounds) <= speed * pad.boost * pad.boost_ticks * TICK_SECONDS
        ]
        return max(boosts, key=lambda boost: boost.factor, default=PadBoost())

    def _loans_at(self, place: Place) -> dict[str, float]:
        """The most time that could be left on each borrowed power, at a place."""
        return self.inventory.lending.seconds_left(place.bounds)

    def _kits_at(self, place: Place) -> tuple[Kit, ...]:
        """The kits that a flight from a place might use, the best last."""
        return kits_within(self.physics, frozenset([*self.course.abilities, *self.loans_at(place)]))

    def _cycles(self, index: int | None) -> list[int]:
        """The ticks that the pieces near one take to come round again by themselves."""
        return sorted({piece.cycle_ticks for piece in self._neighbours(index)} - {0})

    def _longest_cycle(self, index: int | None) -> int:
        """The most ticks that it could be worth waiting on a piece."""
        pieces = (piece for piece in self._neighbours(index) if not piece.lends)
        return max((max(each.cycle_ticks, each.timer_ticks, each.delay_ticks) for each in pieces), default=0)

    def _neighbours(self, index: int | None) -> list[Fixture]:
        if index is None:
            return []
        box = grown(self.course.piece(index).bounds, TIMING_METRES, TIMING_METRES, TIMING_METRES)
        return [piece for _, piece in self.within(box)]
