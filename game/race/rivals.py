"""A computer rival's run: the solver's route, with hesitations and real falls, played through `step`.

Once a rival has waited, moving pieces are not where the route met them. So it takes a leg at a time, from
one resting place to the next, and tries longer waits until the leg comes off. Failing that it does its
waiting a place or two earlier, and failing that the solver finds it a new route from where it stands.
"""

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
    pace: float  # it aims to take this many times as long as the route
    falls: float  # a minute of the route


STRENGTHS = {"easy": Strength(2.2, 2.0), "normal": Strength(1.55, 1.2), "hard": Strength(1.15, 0.5)}
WAIT_TICKS = 15, 240  # the shortest and the longest hesitation
LONGER_WAITS = range(0, 480, 11)
LEG_EFFORT_TICKS = 12_000  # of trying those, so a long leg gets few
MOST_RETREATS = 3
LONGEST_FALL_TICKS = 180
DROP_METRES = 2.5
DAZED_TICKS = BEAT_TICKS + 15
SETBACK_TICKS = 1200  # the most of the route that a fall may cost, at a pace of 2
WAY_BACK_METRES = 8.0


class RestingPlace(NamedTuple):
    """A rival at a resting place."""

    place: int
    state: State
    commands: list[Command]  # since the start


class Rival:
    def __init__(self, stock: Stock, route: RivalRoute, strength: Strength, rng: Rng) -> None:
        self._stock = stock
        self._course = stock.course
        self._route = route
        self._dice = rng
        self._strength = strength._replace(pace=1 + (strength.pace - 1) * rng.between(0.8, 1.2))
        self._whole_ticks = len(route.commands)
        self.so_far: tuple[int, list[Command]] = 0, []  # how much of the route it has done, and how

    def run(self) -> Work[list[Command] | None]:
        """Commands that win for a `Racer`, unless it has got itself stuck."""
        stages = [RestingPlace(0, self._route.states[0], [])]
        strength = self._strength
        rng = self._dice
        slips, furthest = rng.between(0.2, 0.9), 0  # it falls when the first reaches 1
        while not (now := stages[-1]).state.finished:
            yield
            end = next(rest for rest in self._route.rests if rest > now.place)
            self.so_far = self._done(now.place), now.commands
            if end > furthest:
                slips = slips + strength.falls * (end - now.place) * TICK_SECONDS / 60
                furthest = end
                if slips >= 1 and (fallen := self._fall(now, end)):
                    stages = [fallen]
                    slips = rng.between(-0.4, 0.4)
                    continue
            for earlier in stages[::-1][:MOST_RETREATS]:
                if onward := (yield from self._leg(earlier, end)):
                    stages = [*stages[: stages.index(earlier) + 1], onward]
                    break
            else:
                if not (route := (yield from find_route(self._stock, now.state))):
                    return None
                # Its first leg is played as it was found, so that the rival is sure to get on.
                self._route = route
                furthest = route.rests[1]
                stages = [
                    RestingPlace(furthest, route.states[furthest], now.commands + route.commands[:furthest])
                ]
        return now.commands

    def _done(self, place: int) -> int:
        return self._whole_ticks - (len(self._route.commands) - place)

    def _hesitation(self, stage: RestingPlace, end: int) -> int:
        """It dawdles while it is ahead of its pace, so that a fall makes it hurry."""
        spare = self._done(end) * self._strength.pace - stage.state.tick - (end - stage.place)
        ticks = min(round(spare * self._dice.between(0.2, 1.3)), WAIT_TICKS[1])
        return max(ticks, WAIT_TICKS[0]) if ticks >= WAIT_TICKS[0] or not stage.commands else 0

    def _leg(self, stage: RestingPlace, end: int) -> Work[RestingPlace | None]:
        wait = self._hesitation(stage, end)
        waits = LONGER_WAITS[: 1 + LEG_EFFORT_TICKS // (end - stage.place)]
        for ticks in (*(wait + more for more in waits), 0):
            move = self._route.following(stage.state, stage.place, end, ticks, self._course.physics.speed)
            if onward := self._reach(stage, end, move):
                return onward
            yield
        return None

    def _reach(self, stage: RestingPlace, place: int, move: Move) -> RestingPlace | None:
        commands = []
        state = stage.state
        for command, state, events in play(self._course, stage.state, move):
            commands.append(command)
            if events and is_fatal(events):
                return None
            if state.finished:
                break
        arrived = state.finished or self._route.passes(place, state)
        return RestingPlace(place, state, stage.commands + commands) if arrived else None

    def _fall(self, stage: RestingPlace, end: int) -> RestingPlace | None:
        """Forget the leg's first jump, and walk back to the route from wherever that leads."""
        route = self._route
        state = stage.state
        commands = [*stage.commands]
        move = route.following(state, stage.place, end, 0, self._course.physics.speed)
        for command, after, events in play(self._course, state, move):
            if command.jump:
                break
            if after.finished or is_fatal(events):
                return None
            state = after
            commands.append(command)
        if not (fall := self._tumble(state, Command(command.x // 2, command.z // 2))):
            return None
        fallen = RestingPlace(stage.place, fall[0], commands + fall[1])
        earliest = stage.place - SETBACK_TICKS * self._strength.pace / 2
        places = [
            n
            for n in route.rests
            if earliest <= n <= stage.place and route.passes(n, fallen.state, WAY_BACK_METRES)
        ]
        places.sort(key=lambda n: dist(route.states[n].body.position, fallen.state.body.position))
        return next(
            filter(None, (self._reach(fallen, n, route.walking_to(n, fallen.state)) for n in places)), None
        )

    def _tumble(self, state: State, command: Command) -> tuple[State, list[Command]] | None:
        """Blunder on to a death or a much lower floor, and stand there dazed."""
        commands = []
        low = state.body.position[1] - DROP_METRES
        for _ in range(LONGEST_FALL_TICKS):
            state, events = step(self._course, state, command)
            commands.append(command)
            if is_fatal(events) or (state.supported and state.body.position[1] < low):
                break
            command = IDLE if state.body.position[1] < low else command
        else:
            return None
        for _ in range(DAZED_TICKS):
            state, events = step(self._course, state, IDLE)
            if is_fatal(events) or state.finished:
                return None
        return state, commands + [IDLE] * DAZED_TICKS
