"""A bot that plays Endless. The benchmark and the tests use it."""

from engine.geometry import clamp
from game.courses.course import Course
from game.sim.command import Command, steer
from game.sim.physics import TICK_SECONDS
from game.sim.rules import LATEST
from game.sim.state import State
from game.solver.graph.jumps import air_seconds


def endless_command(course: Course, state: State) -> Command:
    """Run for the next platform and jump from just short of the edge: no coyote time, no toeholds."""
    x, y, z = state.body.position
    ground = state.body.ground
    physics = course.physics
    last = state.furthest if ground is None else ground
    here = course.piece(last).shape_at(0)
    ahead = course.within((x, y, here.z, x, y, here.z + 24))
    there = next(piece for index, piece in ahead if index > last).shape_at(0)
    goal_x = clamp(x, there.x - there.half_x + 0.6, there.x + there.half_x - 0.6)
    if ground is not None:
        goal_x = clamp(goal_x, here.x - here.half_x + 0.2, here.x + here.half_x - 0.2)
        to_edge = here.z + here.half_z - z
        return steer(goal_x - x, max(to_edge, 0.5), jump=to_edge < 0.3)

    # In the air, hold the speed that comes down on the goal.
    seconds = air_seconds(physics, state.body.velocity[1], there.top(x, z) - y)
    reach = physics.speed * max(seconds, LATEST.speed_up_ticks * TICK_SECONDS)
    goal_z = max(z, there.z - there.half_z + min(there.half_z, 1.5))
    return steer((goal_x - x) / reach, (goal_z - z) / reach)
