"""What a zip line and a rope share: the hands catch a line, hang from it, and let go."""

from engine.geometry import Vec3, above, add, bounds_of, clamp, dot, mix, scaled, subtract
from engine.tilted import norm
from game.sim.collision import floor_under, line_is_clear, within_reach
from game.sim.command import Command
from game.sim.controller import control_on_foot
from game.sim.fixture import Fixture, Line
from game.sim.momentum import coasting, launched
from game.sim.movement_mode import FinishedMove, MoveIntent, MovementMode
from game.sim.physics import CHEST_METRES, SKIN_METRES, TICK_SECONDS, Physics
from game.sim.state import Body, EventKind, Release, State
from game.sim.world import World

HANDS_METRES = 1.9  # above the feet, with the arms up
CATCH_METRES = 0.8  # from the body's axis
REACH = CATCH_METRES, CATCH_METRES, 0.0  # a move that covers every catch, for `within_reach`
REEL_METRES = 0.12  # the most that the hands are drawn towards their place in a tick
LOST_METRES = 2.0  # a body that something holds this far from its place lets go
RELEASE_TICKS = 30  # a line that was let go is not caught for this long, nor until the body is clear of it
GRIP_TICKS = 6  # a press this soon after a catch was meant for reaching the line, and does not let go
LEAP = 0.8  # what a jump from a line adds upwards, as a share of the jump's speed


class Hanging(MovementMode):
    """Hanging by the hands from a piece's `line_at`. A subclass says where it grips, and how it moves."""

    lowest_metres: float  # above the feet: a line that passes any lower is not caught

    def grip_metres(self, line: Line, body: Body) -> float | None:
        """How far along a line the hands take hold, or None if they cannot."""
        raise NotImplementedError

    def hang(self, world: World, state: State, command: Command, piece: Fixture) -> MoveIntent | None:
        """One tick on the piece that is held, or None to drop off it."""
        raise NotImplementedError

    def can_catch_again(self, body: Body) -> bool:
        """Whether the body may come back to a line that it jumped from, now that it is clear of it."""
        return True

    def control(self, world: World, state: State, command: Command) -> MoveIntent | None:
        index = state.held
        if index is None or not self.is_active(world, state) or not world.is_there(index):
            return None
        body = state.body
        if command.jump and not body.jump_held and state.mode_ticks >= GRIP_TICKS:
            return leap(world, state, command, world.piece(index))
        intent = self.hang(world, state, command, world.piece(index))
        if intent is None:
            return None
        body = intent.body._replace(
            ground=None,
            coyote_ticks=state.rules.coyote_ticks,
            buffer_ticks=0,
            jump_held=command.jump,
            boost_ticks=max(body.boost_ticks - 1, 0),
            carrier=None,
            gusts=(),
        )
        return MoveIntent(body, intent.move, None, self, index)

    def after_move(self, world: World, state: State, move: FinishedMove) -> State:
        """Catch a line that is in reach, unless it is the one that was just let go."""
        if state.held is not None:
            return state.with_body(released=None) if state.body.released else state
        tick = state.tick + 1
        was_held = move.before.held
        if was_held is not None and self.can_hold(world.piece(was_held)):
            state = state.with_body(released=Release(was_held, tick, move.intent.event is not None))
        body = state.body
        in_reach = [
            (index, piece.line_at(tick))
            for index, piece in within_reach(world.near(body.position), body.position, REACH)
            if self.can_hold(piece) and self._touches(piece.line_at(tick), body.position)
        ]
        released = body.released
        if released and self.can_hold(world.piece(released.piece)):
            others = [entry for entry in in_reach if entry[0] != released.piece]
            is_clear = len(others) == len(in_reach) and tick - released.tick >= RELEASE_TICKS
            if is_clear and (not released.by_jump or self.can_catch_again(body)):
                state = state.with_body(released=None)
            # After a jump the lines beside it wait too, or a bunch of them could never be left.
            in_reach = [] if len(others) < len(in_reach) and released.by_jump else others
        for index, line in in_reach:
            metres = self.grip_metres(line, body)
            if metres is not None and _is_uncovered(world, state, line):
                return state.with_body(grip_metres=metres).holding(index).in_mode(self.number)
        return state

    def is_active(self, world: World, state: State) -> bool:
        held = state.held
        return super().is_active(world, state) and held is not None and self.can_hold(world.piece(held))

    def _touches(self, line: Line, feet: Vec3) -> bool:
        x, y, z = feet
        point = nearest_point(line, above(feet, HANDS_METRES))
        axis = x, clamp(point[1], y + self.lowest_metres, y + HANDS_METRES), z
        return norm(subtract(nearest_point(line, axis), axis)) < CATCH_METRES


def share_along(line: Line, point: Vec3) -> float:
    """How far along a line its nearest spot to a point is, from 0 to 1."""
    span = subtract(line[1], line[0])
    return clamp(dot(subtract(point, line[0]), span) / dot(span, span), 0.0, 1.0)


def nearest_point(line: Line, point: Vec3) -> Vec3:
    return mix(*line, share_along(line, point))


def line_length(line: Line) -> float:
    return norm(subtract(line[1], line[0]))


def _is_uncovered(world: World, state: State, line: Line) -> bool:
    """Whether no wall or floor is between the body and a line. A one-way floor counts from above."""
    chest = above(state.body.position, CHEST_METRES)
    point = nearest_point(line, above(state.body.position, HANDS_METRES))
    between = world.solids.within(bounds_of(chest, point))
    floor = floor_under(between, above(state.body.position, SKIN_METRES), state)
    return line_is_clear(chest, point, between, state) and (
        floor is None or floor[0] <= point[1] - SKIN_METRES
    )


def velocity_along(line: Line, speed: float) -> Vec3:
    return scaled(subtract(line[1], line[0]), speed / line_length(line))


def leap_velocity(velocity: Vec3, physics: Physics) -> Vec3:
    """The velocity of a jump from a line, for a body that has this one on it."""
    vx, vy, vz = velocity
    return vx, max(vy, 0.0) + physics.jump * LEAP, vz


def leap(world: World, state: State, command: Command, piece: Fixture) -> MoveIntent:
    """A jump from a line, which keeps the speed of the ride and of whatever carries the line."""
    body = state.body
    lift = (piece.line_at(state.tick + 1)[0][1] - piece.line_at(state.tick)[0][1]) / TICK_SECONDS
    velocity = leap_velocity(add(body.velocity, (body.drift[0], lift, body.drift[1])), world.physics)
    body = launched(body, velocity, coasting(world.physics), command)._replace(drift=(0.0, 0.0))
    return control_on_foot(world, state._replace(body=body), command)._replace(event=EventKind.JUMP)
