"""Where the player will land, and its marks: a round shadow, and after a bounce a plumb line and a ring."""

from collections.abc import Iterator
from math import hypot

from engine import meshes
from engine.geometry import Shape, Vec3, above, bounds_of, facing, grown, length
from engine.scene import BlobShadow, Instance, Layer
from game.courses.course import Course
from game.palette import rgb
from game.pieces.patterns import hoop
from game.sim.abilities import has_power, physics_of
from game.sim.air_press import DOUBLE_JUMP
from game.sim.collision import floor_under
from game.sim.diving import DIVE_SPEED
from game.sim.physics import BODY_RADIUS, STEP_METRES, Physics
from game.sim.state import State
from game.view.motion_guides import bead

DEPTH_METRES = 60.0
BEAD_METRES = 0.6  # between the beads of the plumb line
MOST_BEADS = 30
RING = Instance(meshes.round_card, (0, 0, 0), (1, 1, 1), rgb("white"), top=hoop, layer=Layer.LIGHT)


def leap_of(course: Course, state: State) -> Physics:
    """The physics of one plain jump that goes about as far and as high as the player's abilities can."""
    if not (course.powers or state.body.momentum):
        return course.physics
    physics = physics_of(course, state)
    speed = physics.speed
    jump = physics.jump
    body = state.body
    if has_power(course, state, "double_jump") and not body.air.double_jumped:
        jump *= hypot(1.0, DOUBLE_JUMP)
        speed *= (1.0 + DOUBLE_JUMP) / hypot(1.0, DOUBLE_JUMP)
    if has_power(course, state, "dive") and not body.air.dived:
        speed *= DIVE_SPEED
    if body.momentum:
        speed = max(speed, hypot(body.velocity[0], body.velocity[2]))
    return Physics(speed, jump, physics.gravity)


def solids_in_reach(course: Course, state: State, down: float, up: float) -> Iterator[tuple[int, Shape]]:
    """The index and shape of each solid within a leap's length of the player, except the one underfoot."""
    reach = leap_of(course, state).reach(0.0)
    for index, piece in course.within(grown(bounds_of(state.body.position), reach, down, up)):
        solid = piece.solid_at(state.tick, state.timer(index))
        if solid and index != state.body.ground:
            yield index, solid


def next_landing(course: Course, state: State, yaw: float) -> tuple[int, Vec3] | None:
    """The index of the nearest piece ahead that a leap could land on, and a point just above its top."""
    x, y, z = state.body.position
    ahead_x, ahead_z = facing(yaw)
    leap = leap_of(course, state)
    found = []
    for index, solid in solids_in_reach(course, state, 3.0, leap.jump_height):
        spot_x, spot_z = solid.nearest(x, z, 2 * BODY_RADIUS)
        metres = length(spot_x - x, spot_z - z)
        top = solid.top(spot_x, spot_z)
        is_ahead = (spot_x - x) * ahead_x + (spot_z - z) * ahead_z > metres / 2
        reach = leap.reach(top - y)
        if is_ahead and top > y - 3.0 and reach and metres < reach + 1.0:
            found.append((metres, index, (spot_x, top + STEP_METRES / 2, spot_z)))
    return min(found)[1:] if found else None


def floor_below(course: Course, state: State, feet: Vec3) -> float | None:
    """The height of the floor under the feet, or None if there is none within DEPTH_METRES."""
    if state.body.ground is not None:
        return feet[1]
    floor = floor_under(
        course.under(state).within(grown(bounds_of(feet), 1.0, DEPTH_METRES, 0.0)), feet, state
    )
    return floor and floor[0]


def blob_shadow(feet: Vec3, floor: float | None) -> BlobShadow:
    """The round shadow straight under the feet, which reaches down to the floor."""
    lowest = feet[1] - DEPTH_METRES if floor is None else floor
    return BlobShadow(above(feet, 0.2), BODY_RADIUS * 1.4, lowest - 0.6)


def plumb_line(feet: Vec3, floor: float | None) -> list[Instance]:
    """Beads from the floor up to the feet, and a ring that shrinks with the gap. With no floor, red beads."""
    x, y, z = feet
    bottom = y - 8 * BEAD_METRES if floor is None else floor
    count = int((y - bottom) / BEAD_METRES)
    color = rgb("red" if floor is None else "white")
    parts = [
        bead((x, bottom + n * BEAD_METRES, z), 0.16, color)
        for n in range(max(1, count - MOST_BEADS), count + 1)
    ]
    return parts if floor is None else parts + landing_ring((x, floor, z), y - floor)


def landing_ring(spot: Vec3, metres_to_go: float) -> list[Instance]:
    """A ring on the floor, which shrinks as the player nears it."""
    width = 1.3 + 0.2 * min(metres_to_go, 8.0)
    return [
        RING._replace(position=above(spot, lift), size=(across, 1, across), color=rgb(paint))
        for lift, across, paint in ((0.05, width * 1.2, "dark"), (0.06, width, "white"))
    ]
