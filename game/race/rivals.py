"""A computer rival's run: the solver's route, with hesitations and real falls, played through `step`.

Once a rival has waited, moving pieces are not where the route met them. So it takes a leg at a time, from
one resting point to the next, and tries longer waits until the leg comes off. Failing that it does its
waiting a point or two earlier, and failing that the solver finds it a new route from where it stands.
"""

from dataclasses import dataclass
from math import hypot
from typing import NamedTuple

from game.courses.rng import Rng
from game.race.racer import DEATH_TICKS
from game.race.routes import RivalRoute, find_route
from game.sim.command import IDLE, Command, steer
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.step import step
from game.solver.search.moves import Move, is_fatal, play, replay
from game.solver.work import Work


class Strength(NamedTuple):
    """How good a rival is."""

    pace: float  # it aims to take this many times as long as the route
    falls: float  # for each minute of the route


STRENGTHS = {"easy": Strength(2.2, 2.0), "normal": Strength(1.55, 1.2), "hard": Strength(1.15, 0.5)}
SHORTEST_WAIT_TICKS = 15
LONGEST_WAIT_TICKS = 240
LONGER_WAITS = range(0, 480, 11)
LEG_EFFORT_TICKS = 12_000  # spent on trying those waits, so a long leg gets few
MOST_RETREATS = 3
LONGEST_FALL_TICKS = 180
DROP_METRES = 2.5
DAZED_TICKS = DEATH_TICKS + 15
SETBACK_TICKS = 1200  # the most of the route that a fall may cost, at a pace of 2
WAY_BACK_METRES = 8.0
LONGEST_WALK_TICKS = 150


class Stop(NamedTuple):
    """A rival at one of the route's resting points, and how it got there."""

    point: int
    state: State
    commands: list[Command]  # since the start


@dataclass
class Rival:
    """Works out one rival's run."""

    route: RivalRoute  # it is replaced if the rival cannot keep to it
    strength: Strength
    rng: Rng

    def __post_init__(self) -> None:
        self.progress: tuple[int, list[Command]] = 0, []  # the ticks of the route that it has done, and how
        self._pace = 1 + (self.strength.pace - 1) * self.rng.between(0.8, 1.2)
        self._whole_ticks = len(self.route.commands)

    def run(self) -> Work[list[Command] | None]:
        """Commands that win for a `Racer`, or None if the rival has got itself stuck."""
        stops = [Stop(0, self.route.states[0], [])]
        fall_due = self.rng.between(0.2, 0.9)  # it falls when this reaches 1
        furthest = 0
        while not stops[-1].state.finished:
            yield
            now = stops[-1]
            end = next(rest for rest in self.route.rests if rest > now.point)
            self.progress = self._ticks_done(now.point), now.commands
            if end > furthest:
                fall_due += self.strength.falls * (end - now.point) * TICK_SECONDS / 60
                furthest = end
                recovered = self._fall(now, end) if fall_due >= 1 else None
                if recovered:
                    stops = [recovered]
                    fall_due = self.rng.between(-0.4, 0.4)
                    continue
            for _ in stops[-MOST_RETREATS:]:
                if onward := (yield from self._take_leg(stops[-1], end)):
                    stops.append(onward)
                    break
                stops.pop()
            else:
                route = yield from find_route(self.route.course, now.state)
                if not route:
                    return None
                # Its first leg is played as it was found, so that the rival is sure to get on.
                self.route = route
                furthest = route.rests[1]
                stops = [Stop(furthest, route.states[furthest], now.commands + route.commands[:furthest])]
        return stops[-1].commands

    def _ticks_done(self, point: int) -> int:
        """How much of the first route a point on the present one is worth."""
        return self._whole_ticks - len(self.route.commands) + point

    def _take_leg(self, stop: Stop, end: int) -> Work[Stop | None]:
        """Try a leg after longer and longer waits, and lastly after none."""
        # It dawdles while ahead of its pace, so a fall makes it hurry. It always hesitates at the start.
        length = end - stop.point
        spare = self._ticks_done(end) * self._pace - stop.state.tick - length
        wait = min(round(spare * self.rng.between(0.2, 1.3)), LONGEST_WAIT_TICKS)
        if wait < SHORTEST_WAIT_TICKS:
            wait = 0 if stop.commands else SHORTEST_WAIT_TICKS
        for ticks in (*(wait + more for more in LONGER_WAITS[: 1 + LEG_EFFORT_TICKS // length]), 0):
            for move in self.route.moves(stop.state, stop.point, end, ticks):
                if onward := self._reach(stop, end, move):
                    return onward
                yield
        return None

    def _reach(self, stop: Stop, point: int, move: Move) -> Stop | None:
        """Play a move. Returns None unless it ends alive at that point or the finish."""
        commands = []
        state = stop.state
        for command, state, events in play(self.route.course, stop.state, move):
            commands.append(command)
            if is_fatal(events):
                return None
            if state.finished:
                break
        arrived = state.finished or self.route.is_at(point, state)
        return Stop(point, state, stop.commands + commands) if arrived else None

    def _fall(self, stop: Stop, end: int) -> Stop | None:
        """Miss the leg's first jump or dive, and run on to a death or a much lower floor."""
        state = stop.state
        commands = [*stop.commands]
        for command, after, events in play(
            self.route.course, state, self.route.following(stop.point, end, 0)
        ):
            if command.jump or command.dive:
                break
            if after.finished or is_fatal(events):
                return None
            state = after
            commands.append(command)
        command = Command(command.x // 2, command.z // 2)
        low = state.body.position[1] - DROP_METRES
        for _ in range(LONGEST_FALL_TICKS):
            state, events = step(self.route.course, state, command)
            commands.append(command)
            is_low = state.body.position[1] < low
            if is_fatal(events) or (state.supported and is_low):
                return self._recover(Stop(stop.point, state, commands))
            if is_low:
                command = IDLE
        return None

    def _recover(self, fallen: Stop) -> Stop | None:
        """Stand dazed after a fall, and then walk straight back to the nearest point that will do."""
        route = self.route
        dazed = [IDLE] * DAZED_TICKS
        for state, events in replay(route.course, fallen.state, dazed):
            if is_fatal(events) or state.finished:
                return None

        def walk(now: State) -> Command | None:
            x, _, z = route.states[point].body.position
            dx, dz = x - now.body.position[0], z - now.body.position[2]
            is_over = hypot(dx, dz) < 0.1 or now.tick > state.tick + LONGEST_WALK_TICKS
            return None if is_over else steer(2 * dx, 2 * dz)

        stood = Stop(fallen.point, state, fallen.commands + dazed)
        earliest = fallen.point - SETBACK_TICKS * self._pace / 2
        for point in sorted(route.rests, key=lambda rest: route.metres_to(rest, state)):
            is_near = earliest <= point <= fallen.point and route.is_at(point, state, WAY_BACK_METRES)
            back = self._reach(stood, point, walk) if is_near else None
            if back:
                return back
        return None
