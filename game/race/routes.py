"""The solver's route as a rival uses it: cut at its resting points, and followed from a little way off."""

from collections.abc import Iterator
from functools import partial
from math import dist, hypot
from typing import NamedTuple

from game.courses.course import Course
from game.sim.abilities import has_power, loans
from game.sim.command import IDLE, Command
from game.sim.laps import stage_of_run
from game.sim.state import State
from game.solver.graph.goals import NavCache, signals_on
from game.solver.graph.survey import Inventory
from game.solver.search.moves import Move, replay, retrace
from game.solver.search.repeat import common_cycle, joining
from game.solver.search.route_finder import finders_to_finish, first_win
from game.solver.work import Work

RUN_UP_TICKS = 8  # of plain running after a resting point: enough to stop in and get going again
SHORTEST_LEG_TICKS = 45
NEAR_METRES = 0.5
SLOWEST_PACE = 3  # no rival takes this many times as long as the route


class RivalRoute(NamedTuple):
    """A winning run. A point on it is an index into `states`."""

    course: Course
    states: list[State]  # before each command, and after the last
    commands: list[Command]
    rests: list[int]  # the points where one could stop, and lastly the end

    def metres_to(self, point: int, state: State) -> float:
        """The distance from a state to a point."""
        return dist(self.states[point].body.position, state.body.position)

    def is_at(self, point: int, state: State, metres: float = NEAR_METRES) -> bool:
        """Whether a state is standing at this point, having done all that the route had done by then."""
        there = self.states[point]
        return (
            not there.finished
            and state.body.ground is not None
            and self.metres_to(point, state) < metres
            and stage_of_run(self.course, state) == stage_of_run(self.course, there)
            and all(has_power(self.course, state, loan.power) for loan in loans(self.course, there))
            and state.body.boost_ticks >= there.body.boost_ticks - RUN_UP_TICKS
            and signals_on(state) == signals_on(there)
        )

    def moves(self, start: State, first: int, end: int, wait: int) -> list[Move]:
        """The ways to take a leg after a wait. One with kicks, swings or the like may need an exact line."""
        following = self.following(first, end, wait)
        states = self.states[first:end]
        moving = [state.body.position for state in states if state.progress.mode]
        if not moving:
            return [following]
        near = (piece for position in moving[::RUN_UP_TICKS] for _, piece in self.course.near(position))
        cycle = common_cycle({piece.cycle_ticks for piece in near} - {0})
        exact = partial(
            joining, start, states, self.commands[first:end], self.course.physics.speed, wait=wait
        )
        # Someone who waits anyway has time to line up. The last resort is to wait for a whole cycle too.
        moves = [exact(1), following] if wait else [following, exact(1)]
        return [*moves, exact(cycle)] if cycle > 1 else moves

    def following(self, first: int, end: int, wait: int) -> Move:
        """A move that stands for `wait` ticks, and then goes from `first` to `end` at the route's pace."""
        state: State

        def script(first: int) -> Iterator[Command]:
            """The move's commands. It reads `state`, which `move` keeps up to date."""
            velocity = self.states[first].body.velocity
            yield from [IDLE] * wait
            if wait or hypot(*state.body.velocity[::2]) + 1 < hypot(*velocity[::2]):
                # Getting going loses about as much ground as stopping overshot by.
                if any(velocity):
                    yield from [self.commands[first]] * (RUN_UP_TICKS - 2)
                first = min(range(first, end)[: RUN_UP_TICKS + 1], key=lambda n: self.metres_to(n, state))
            retracing = retrace(self.states[first:end], self.commands[first:end], self.course.physics.speed)
            for _ in range(end - first + (RUN_UP_TICKS if end == len(self.commands) else 0)):
                yield retracing(state) or IDLE

        def move(now: State) -> Command | None:
            nonlocal state
            state = now
            return next(commands, None)

        commands = script(first)
        return move


def find_route(course: Course, start: State) -> Work[RivalRoute | None]:
    """Solve from a state to the finish, with no detour for coins, and mark where a rival could rest."""
    inventory = Inventory(course)
    yield from inventory.scan()
    commands = yield from first_win(finders_to_finish(NavCache(inventory, start)))
    if commands is None:
        return None
    states = [start, *(state for state, _ in replay(course, start, commands))]
    rests = [0]
    stoppable_ticks = 0
    for number, command in enumerate(commands):
        can_stop = _can_stop(course, states[number], len(commands) - number)
        stoppable_ticks = stoppable_ticks + 1 if can_stop and not (command.jump or command.dive) else 0
        point = number + 1 - RUN_UP_TICKS
        if stoppable_ticks >= RUN_UP_TICKS and point >= rests[-1] + SHORTEST_LEG_TICKS:
            rests.append(point)
    return RivalRoute(course, states, commands, [*rests, len(commands)])


def _can_stop(course: Course, state: State, ticks_left: int) -> bool:
    """Whether someone could stop here, with no floor, button or power-up to hurry them."""
    if state.body.ground is None or any(state.body.drift) or state.progress.mode or state.progress.delays:
        return False
    if any(loan.ticks < SLOWEST_PACE * ticks_left for loan in loans(course, state)):
        return False
    floor = course.piece(state.body.ground)
    is_timed = any(piece in state.progress.pressed for piece, _ in state.progress.timers)
    return not (floor.pace or floor.cycle_ticks or floor.timer_ticks or floor.grip < 1 or is_timed)
