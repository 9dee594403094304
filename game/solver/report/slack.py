"""How much early or late a jump can be, found by playing it so."""

from collections.abc import Iterator, Sequence
from math import dist, hypot, sqrt
from typing import NamedTuple

from game.courses.course import Course
from game.sim.command import IDLE, Command, steer
from game.sim.physics import STEP_METRES, TICK_SECONDS
from game.sim.rules import LATEST
from game.sim.state import EventKind, State
from game.solver.graph.survey import Work
from game.solver.search.moves import BRAKING_TICKS, FOOTHOLDS, Dash, Move, is_fatal, play, retrace, riding

MOST_SLACK_TICKS = 60  # more than a second is no longer a matter of timing
ENDS = *FOOTHOLDS, EventKind.FINISH, EventKind.TELEPORT


class Played(NamedTuple):
    """A run-up and its jump."""

    states: Sequence[State]  # before each command, and after the last
    commands: Sequence[Command]
    takeoff: int  # the number of the command that jumped
    source: int
    target: int


def slack_ticks(course: Course, jump: Played, limit: int) -> Work[int]:
    """How many take-off ticks in a row still land, or `limit` if there are at least so many."""
    limit = min(limit, _ticks_above_ledge(course, jump))
    late = yield from run_on(course, jump, limit - 1)
    if late[-1].finished or (late[-1].body.ground == jump.target != jump.source):
        return limit  # there was no need to jump
    late_ticks = yield from _furthest(course, jump, late)
    early = jump.states[: jump.takeoff + 1][::-1][: limit - late_ticks]
    return 1 + late_ticks + (yield from _furthest(course, jump, early))


def _ticks_above_ledge(course: Course, jump: Played) -> int:
    """A player can lean on a high ledge and jump at leisure, but has only this long to get over its lip."""
    start = jump.states[jump.takeoff]
    end = jump.states[-1]
    physics = course.physics
    rise = end.body.position[1] - start.body.position[1]
    spare = physics.jump_height - rise
    if end.body.ground is None or rise <= STEP_METRES or spare <= -LATEST.ledge_metres:
        return MOST_SLACK_TICKS
    if (
        course.piece(jump.source).lift
        or course.piece(jump.target).lift
        or any(s.touching for s in jump.states[jump.takeoff :])
    ):
        return MOST_SLACK_TICKS
    up, down = (
        sqrt(2 * max(metres, 0.0) / -physics.gravity) for metres in (spare, spare + LATEST.ledge_metres)
    )
    return max(round((up + down) / TICK_SECONDS), 1)


def run_on(course: Course, jump: Played, ticks: int) -> Work[list[State]]:
    """The states from which someone who is late could still jump. One who stood waiting waits on."""
    states = [_hands_off(jump.states[jump.takeoff])]
    (x, z, *_) = jump.commands[jump.takeoff]
    command = steer(x, z) if hypot(*states[0].body.velocity[::2]) > course.physics.speed / 5 else IDLE
    for _, state, events in play(course, states[0], lambda _: command if len(states) <= ticks else None):
        if is_fatal(events) or not (state.supported or state.body.coyote_ticks):
            break
        states.append(state)
        if state.finished:
            break
        yield
    return states


def _furthest(course: Course, jump: Played, states: Sequence[State]) -> Work[int]:
    """How far along the states a jump still lands, given that it does from the first. Most often, all do."""
    good = 0
    bad = len(states)
    guess = len(states) - 1
    while bad - good > 1:
        good, bad = (guess, bad) if (yield from lands(course, jump, states[guess])) else (good, guess)
        guess = (good + bad) // 2
    return good


def lands(course: Course, jump: Played, start: State) -> Work[bool]:
    """Whether a jump from another tick arrives, steered in any of the ways that a player might."""
    line = [state.body.position for state in jump.states[jump.takeoff :]]
    start = _hands_off(start)
    lowest = min(y for _, y, _ in line) - 1.0
    for steering in _steerings(course, jump, start):
        for _, state, events in play(course, start, _jumping(steering, start.tick, len(line) + 40)):
            if state.tick % 16 == 0:
                yield
            if state.body.position[1] < lowest or (events and is_fatal(events)):
                break
            if events and (ends := [event.piece for event in events if event.kind in ENDS]):
                here = state.body.position
                elsewhere = jump.source not in ends
                onward = elsewhere or dist(here, line[-1]) <= dist(here, line[0]) + 1.0
                level = elsewhere and abs(here[1] - line[-1][1]) < STEP_METRES
                if state.finished or (onward and (level or jump.target in ends)):
                    return True
                break
    return False


def _steerings(course: Course, jump: Played, start: State) -> Iterator[Move]:
    """Along the line of the jump that landed, with its commands, with only the press moved, or straight."""
    flight = jump.states[jump.takeoff :]
    end = jump.states[-1]
    speed = course.physics.speed
    mark = riding(course, end)
    shift = start.tick - flight[0].tick
    (x, z) = mark(end.tick)
    (later_x, later_z) = mark(end.tick + shift)
    stride = speed * TICK_SECONDS * BRAKING_TICKS

    def along_the_line(state: State) -> Command:
        age = state.tick - start.tick
        (now_x, _, now_z) = state.body.position
        # After a late start the first part of the line is behind the player.
        ahead = min(age + BRAKING_TICKS + max(min(shift, len(flight) // 2 - age), 0), len(flight) - 1)
        to_x, _, to_z = flight[ahead].body.position
        return steer((to_x + later_x - x - now_x) / stride, (to_z + later_z - z - now_z) / stride)

    yield along_the_line
    yield lambda state: jump.commands[min(jump.takeoff + state.tick - start.tick, len(jump.commands) - 1)]
    yield retrace(jump.states[jump.takeoff + shift :], jump.commands[jump.takeoff + shift :] or [IDLE], speed)
    yield Dash(mark, speed, end.tick + 100, stops=True)


def _jumping(steering: Move, tick: int, ticks: int) -> Move:
    def move(state: State) -> Command | None:
        command = steering(state) if state.tick < tick + ticks else None
        return command and command._replace(jump=state.tick == tick)

    return move


def _hands_off(state: State) -> State:
    """Without the press that was made just before landing, which would jump by itself."""
    return state._replace(body=state.body._replace(buffer_ticks=0, jump_held=False))
