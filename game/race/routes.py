"""The solver's route as a rival uses it: cut at its resting places, and followed from a little way off."""

from collections.abc import Iterator
from math import dist, hypot
from typing import NamedTuple

from game.courses.course import Course
from game.sim.command import IDLE, Command, steer
from game.sim.state import State
from game.sim.step import step
from game.solver.check import STAGE_PATIENCE_TICKS, smoothed
from game.solver.graph.goals import Atlas, Itinerary, required, signals_on
from game.solver.graph.survey import Stock, Work
from game.solver.search.moves import Move, retrace
from game.solver.search.pursuit import Pursuit

RUN_UP_TICKS = 8  # of plain running after a resting place: enough to stop in and get going again
SHORTEST_LEG_TICKS = 45
NEAR_METRES = 0.5
LONGEST_WALK_TICKS = 150


class RivalRoute(NamedTuple):
    """A winning run. A place on it is an index into `states`."""

    states: list[State]  # before each command, and after the last
    commands: list[Command]
    rests: list[int]  # the places where one could stop, and lastly the end
    speed: float  # the player's, on this course

    def is_at(self, place: int, state: State, metres: float = NEAR_METRES) -> bool:
        """Whether a state is standing at this place, having done all that the route had done by then."""
        there = self.states[place]
        return (
            not there.finished
            and state.body.ground is not None
            and dist(state.body.position, there.body.position) < metres
            and state.progress.checkpoint == there.progress.checkpoint
            and state.body.boost_ticks >= there.body.boost_ticks - RUN_UP_TICKS
            and signals_on(state) == signals_on(there)
        )

    def following(self, state: State, first: int, end: int, wait: int) -> Move:
        """A move that stands for `wait` ticks, and then goes from `first` to `end` at the route's pace."""

        def script(first: int) -> Iterator[Command]:
            """It reads `state`, which `move` keeps up to date."""
            yield from [IDLE] * wait
            if hypot(*state.body.velocity[::2]) + 1 < hypot(*self.states[first].body.velocity[::2]) or wait:
                # Getting going loses about as much ground as stopping overshot by.
                run_up = RUN_UP_TICKS - 2 if any(self.states[first].body.velocity) else 0
                yield from [self.commands[first]] * run_up
                ahead = range(first, min(first + RUN_UP_TICKS + 1, end))
                first = min(ahead, key=lambda n: dist(self.states[n].body.position, state.body.position))
            retracing = retrace(self.states[first:end], self.commands[first:end], self.speed)
            for _ in range(end - first + (RUN_UP_TICKS if end == len(self.commands) else 0)):
                yield retracing(state) or IDLE

        def move(now: State) -> Command | None:
            nonlocal state
            state = now
            return next(commands, None)

        commands = script(first)
        return move

    def walking_to(self, place: int, state: State) -> Move:
        """A move that walks straight to a place, and gives up after a while."""
        x, _, z = self.states[place].body.position

        def move(now: State) -> Command | None:
            dx, dz = x - now.body.position[0], z - now.body.position[2]
            is_over = hypot(dx, dz) < 0.1 or now.tick > state.tick + LONGEST_WALK_TICKS
            return None if is_over else steer(2 * dx, 2 * dz)

        return move


def find_route(stock: Stock, state: State) -> Work[RivalRoute | None]:
    """Solve from a state to the finish, with no detour for coins."""
    course = stock.course
    atlas = Atlas(stock, state)
    goals = required(stock, state.progress.checkpoint)
    pursuits = [Pursuit(Itinerary(atlas, goals))]
    if goals[1:] and not course.ordered:
        pursuits = [
            Pursuit(Itinerary(atlas, goals), STAGE_PATIENCE_TICKS),
            Pursuit(Itinerary(atlas, goals[-1:])),
        ]
    for pursuit in pursuits:
        if (yield from pursuit.run()):
            return _with_rests(course, state, (yield from smoothed(atlas, pursuit.best)).run())
    return None


def _with_rests(course: Course, state: State, commands: list[Command]) -> RivalRoute:
    """Play the commands, and mark the places where a rival could rest."""
    states = [state]
    rests = [0]
    stoppable_ticks = 0
    for number, command in enumerate(commands, 1):
        stoppable_ticks = stoppable_ticks + 1 if _can_stop(course, states[-1]) and not command.jump else 0
        states.append(step(course, states[-1], command)[0])
        if stoppable_ticks >= RUN_UP_TICKS and number - RUN_UP_TICKS >= rests[-1] + SHORTEST_LEG_TICKS:
            rests.append(number - RUN_UP_TICKS)
    return RivalRoute(states, commands, [*rests, len(commands)], course.physics.speed)


def _can_stop(course: Course, state: State) -> bool:
    """Whether someone could stop here, with no floor or timed button to hurry them."""
    body = state.body
    progress = state.progress
    if body.ground is None or any(body.drift):
        return False
    floor = course.piece(body.ground)
    is_timed = any(piece in progress.pressed for piece, _ in progress.timers)
    return not (floor.pace or floor.cycle_ticks or floor.timer_ticks or floor.grip < 1 or is_timed)
