"""A computer rival's run: the solver's route, with hesitations and real falls, played through `step`.

Once a rival has waited, moving pieces are not where the route met them. So it takes a leg at a time, from
one resting place to the next, and tries longer waits until the leg comes off. Failing that it does its
waiting a place or two earlier, and failing that the solver finds it a new route from where it stands.
"""

from dataclasses import dataclass
from math import dist
from typing import NamedTuple

from game.courses.rng import Rng
from game.race.racer import BEAT_TICKS
from game.race.routes import RivalRoute, find_route
from game.sim.command import IDLE, Command
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.step import step
from game.solver.graph.survey import Stock, Work
from game.solver.search.moves import Move, is_fatal, play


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
DAZED_TICKS = BEAT_TICKS + 15
SETBACK_TICKS = 1200  # the most of the route that a fall may cost, at a pace of 2
WAY_BACK_METRES = 8.0


class Stop(NamedTuple):
    """A rival at one of the route's resting places, and how it got there."""

    place: int
    state: State
    commands: list[Command]  # since the start


@dataclass
class Rival:
    """Works out one rival's run."""

    stock: Stock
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
            end = next(rest for rest in self.route.rests if rest > now.place)
            self.progress = self._ticks_done(now.place), now.commands
            if end > furthest:
                fall_due += self.strength.falls * (end - now.place) * TICK_SECONDS / 60
                furthest = end
                recovered = self._fall(now, end) if fall_due >= 1 else None
                if recovered:
                    stops = [recovered]
                    fall_due = self.rng.between(-0.4, 0.4)
                    continue
            for earlier in stops[::-1][:MOST_RETREATS]:
                if onward := (yield from self._take_leg(earlier, end)):
                    stops = [*stops[: stops.index(earlier) + 1], onward]
                    break
            else:
                route = yield from find_route(self.stock, now.state)
                if not route:
                    return None
                # Its first leg is played as it was found, so that the rival is sure to get on.
                self.route = route
                furthest = route.rests[1]
                stops = [Stop(furthest, route.states[furthest], now.commands + route.commands[:furthest])]
        return stops[-1].commands

    def _ticks_done(self, place: int) -> int:
        """How much of the first route a place on the present one is worth."""
        return self._whole_ticks - (len(self.route.commands) - place)

    def _hesitation(self, stop: Stop, end: int) -> int:
        """The ticks to wait before a leg. It dawdles while ahead of its pace, so a fall makes it hurry."""
        spare = self._ticks_done(end) * self._pace - stop.state.tick - (end - stop.place)
        ticks = min(round(spare * self.rng.between(0.2, 1.3)), LONGEST_WAIT_TICKS)
        if ticks >= SHORTEST_WAIT_TICKS:
            return ticks
        return 0 if stop.commands else SHORTEST_WAIT_TICKS

    def _take_leg(self, stop: Stop, end: int) -> Work[Stop | None]:
        """Try a leg after longer and longer waits, and lastly after none."""
        wait = self._hesitation(stop, end)
        waits = LONGER_WAITS[: 1 + LEG_EFFORT_TICKS // (end - stop.place)]
        for ticks in (*(wait + more for more in waits), 0):
            if onward := self._reach(stop, end, self.route.following(stop.state, stop.place, end, ticks)):
                return onward
            yield
        return None

    def _reach(self, stop: Stop, place: int, move: Move) -> Stop | None:
        """Play a move. Returns None unless it ends alive at that place or the finish."""
        commands = []
        state = stop.state
        for command, state, events in play(self.stock.course, stop.state, move):
            commands.append(command)
            if events and is_fatal(events):
                return None
            if state.finished:
                break
        arrived = state.finished or self.route.is_at(place, state)
        return Stop(place, state, stop.commands + commands) if arrived else None

    def _fall(self, stop: Stop, end: int) -> Stop | None:
        """Miss the leg's first jump, and walk back to the route from wherever that leads."""
        route = self.route
        state = stop.state
        commands = [*stop.commands]
        for command, after, events in play(
            self.stock.course, state, route.following(state, stop.place, end, 0)
        ):
            if command.jump:
                break
            if after.finished or is_fatal(events):
                return None
            state = after
            commands.append(command)
        landed = self._tumble(state, Command(command.x // 2, command.z // 2), commands)
        if not landed:
            return None
        earliest = stop.place - SETBACK_TICKS * self._pace / 2
        places = [
            n for n in route.rests if earliest <= n <= stop.place and route.is_at(n, landed, WAY_BACK_METRES)
        ]
        places.sort(key=lambda n: dist(route.states[n].body.position, landed.body.position))
        for place in places:
            if back := self._reach(Stop(place, landed, commands), place, route.walking_to(place, landed)):
                return back
        return None

    def _tumble(self, state: State, command: Command, commands: list[Command]) -> State | None:
        """Run on to a death or a much lower floor, and stand there dazed. What it plays joins `commands`."""
        low = state.body.position[1] - DROP_METRES
        for _ in range(LONGEST_FALL_TICKS):
            state, events = step(self.stock.course, state, command)
            commands.append(command)
            is_low = state.body.position[1] < low
            if is_fatal(events) or (state.supported and is_low):
                break
            if is_low:
                command = IDLE
        else:
            return None
        for _ in range(DAZED_TICKS):
            state, events = step(self.stock.course, state, IDLE)
            commands.append(IDLE)
            if is_fatal(events) or state.finished:
                return None
        return state
