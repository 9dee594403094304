"""Measures how early or late a jump can be, by playing it so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import dist, hypot, inf, sqrt

from game.courses.course import Course
from game.sim.abilities import physics_of
from game.sim.air_press import wall_to_kick
from game.sim.command import IDLE, Command, steer
from game.sim.physics import STEP_METRES, TICK_SECONDS
from game.sim.rules import LATEST
from game.sim.state import EventKind, ModeId, State
from game.solver.search.moves import BRAKING_TICKS, FOOTHOLDS, Dash, Move, is_fatal, play, retrace, riding
from game.solver.work import Work

MOST_SLACK_TICKS = 60  # more than a second is no longer a matter of timing
JUMP_ENDS = *FOOTHOLDS, EventKind.FINISH, EventKind.TELEPORT  # the events that end a jump
AIR_MOVES = ModeId.DOUBLE_JUMP, ModeId.WALL_KICK, ModeId.DIVE
LOW_KICK_METRES = 1.0  # a kick that is this much lower than the run's is as good
LINES = ModeId.ZIPLINE, ModeId.ROPE


@dataclass
class PlayedJump:
    """A run-up and a jump that landed."""

    course: Course
    states: Sequence[State]  # before each command, and after the last
    commands: Sequence[Command]
    takeoff: int  # the number of the command that jumped, or dived
    source: int
    target: int

    @property
    def flight(self) -> Sequence[State]:
        """The states from the take-off to the landing."""
        return self.states[self.takeoff :]

    @cached_property
    def presses(self) -> dict[int, int]:
        """The mode that the take-off and each move in the air began, by its tick of the flight."""
        return {
            age: state.progress.mode
            for age, state in enumerate(self.flight[1:])
            if not age or (state.progress.mode in AIR_MOVES and not state.mode_ticks)
        }

    @cached_property
    def kick_height(self) -> float:
        """The least height at which a wall will do for the flight's first kick; infinite if it has none."""
        kicks = (self.flight[age] for age, mode in self.presses.items() if mode == ModeId.WALL_KICK)
        return next((state.body.position[1] - LOW_KICK_METRES for state in kicks), inf)

    def slack_ticks(self, limit: int) -> Work[int]:
        """How many take-off ticks in a row still land, or `limit` if there are at least so many."""
        limit = min(limit, self._ticks_above_ledge())
        late = yield from self.late_takeoffs(limit - 1)
        if late[-1].finished or (late[-1].body.ground == self.target != self.source):
            return limit  # there was no need to jump
        late_ticks = yield from self._last_to_land(late)
        early = self.states[self.takeoff :: -1][: limit - late_ticks]
        return 1 + late_ticks + (yield from self._last_to_land(early))

    def late_takeoffs(self, ticks: int) -> Work[list[State]]:
        """The states from which someone up to `ticks` late could jump. One who stood waiting waits on."""
        start = _without_press(self.flight[0])
        states = [start]
        x, z, *_ = self.commands[self.takeoff]
        command = steer(x, z) if hypot(*start.body.velocity[::2]) > self.course.physics.speed / 5 else IDLE
        for _, state, events in play(self.course, start, lambda _: command if len(states) <= ticks else None):
            if is_fatal(events) or not (state.supported or state.body.coyote_ticks):
                break
            states.append(state)
            if state.finished:
                break
            yield
        return states

    def lands_from(self, start: State) -> Work[bool]:
        """Whether a jump from another tick arrives, steered in any of the ways that a player might.

        Moves in the air keep their places after the take-off. One that leads to a kick need only meet a wall.
        """
        line = [state.body.position for state in self.flight]
        start = _without_press(start)
        lowest = min(y for _, y, _ in line) - 1.0

        def jumping(state: State) -> Command | None:
            age = state.tick - start.tick
            command = steering(state) if age < len(line) + 40 else None
            mode = self.presses.get(age)
            return command and command._replace(
                jump=mode not in (None, ModeId.DIVE), dive=mode == ModeId.DIVE
            )

        for steering in self._steerings(start):  # noqa: B007 (`jumping` reads it)
            for command, state, events in play(self.course, start, jumping):
                if state.tick % 16 == 0:
                    yield
                here = state.body.position
                if here[1] < lowest or is_fatal(events):
                    break
                if here[1] >= self.kick_height and wall_to_kick(self.course.under(state), state, command):
                    return True
                reached = [piece for kind, _, piece in events if kind in JUMP_ENDS]
                if reached:
                    elsewhere = self.source not in reached
                    onward = elsewhere or dist(here, line[-1]) <= dist(here, line[0]) + 1.0
                    level = elsewhere and abs(here[1] - line[-1][1]) < STEP_METRES
                    if state.finished or (onward and (level or self.target in reached)):
                        return True
                    break
        return False

    def _ticks_above_ledge(self) -> int:
        """The time to get over a high ledge's lip. That is the slack, since a player can lean on the wall."""
        start, *_, end = self.flight
        if len(self.presses) > 1 or self.presses[0] == ModeId.DIVE or start.progress.mode in LINES:
            return MOST_SLACK_TICKS  # it is no plain jump
        physics = physics_of(self.course, start)
        rise = end.body.position[1] - start.body.position[1]
        spare = physics.jump_height - rise
        is_lifted = any(self.course.piece(index).lift for index in (self.source, self.target))
        is_ledge = end.body.ground is not None and rise > STEP_METRES and spare > -LATEST.ledge_metres
        if not is_ledge or is_lifted or any(state.touching for state in self.flight):
            return MOST_SLACK_TICKS
        up = sqrt(2 * max(spare, 0.0) / -physics.gravity)
        down = sqrt(2 * (spare + LATEST.ledge_metres) / -physics.gravity)
        return max(round((up + down) / TICK_SECONDS), 1)

    def _last_to_land(self, states: Sequence[State]) -> Work[int]:
        """The index of the last state from which the jump lands, given that it does from the first."""
        good = 0
        bad = len(states)
        guess = bad - 1  # most often they all do
        while bad - good > 1:
            if (yield from self.lands_from(states[guess])):
                good = guess
            else:
                bad = guess
            guess = (good + bad) // 2
        return good

    def _steerings(self, start: State) -> Iterator[Move]:
        """Moves along the jump's line, with its commands, with only the press moved, and straight."""
        flight = self.flight
        end = flight[-1]
        speed = self.course.physics.speed
        landing = riding(self.course, end)
        shift = start.tick - flight[0].tick
        x, z = landing(end.tick)
        later_x, later_z = landing(end.tick + shift)
        stride = speed * TICK_SECONDS * BRAKING_TICKS

        def along_the_line(state: State) -> Command:
            age = state.tick - start.tick
            now_x, _, now_z = state.body.position
            # After a late start the first part of the line is behind the player.
            ahead = min(age + BRAKING_TICKS + max(min(shift, len(flight) // 2 - age), 0), len(flight) - 1)
            to_x, _, to_z = flight[ahead].body.position
            return steer((to_x + later_x - x - now_x) / stride, (to_z + later_z - z - now_z) / stride)

        yield along_the_line
        yield lambda state: self.commands[min(self.takeoff + state.tick - start.tick, len(self.commands) - 1)]
        yield retrace(
            self.states[self.takeoff + shift :], self.commands[self.takeoff + shift :] or [IDLE], speed
        )
        yield Dash(landing, speed, end.tick + 100)


def _without_press(state: State) -> State:
    """The state without a press that was made just before landing, which would jump by itself."""
    return state.with_body(buffer_ticks=0, jump_held=False, dive_buffer_ticks=0, dive_held=False)
