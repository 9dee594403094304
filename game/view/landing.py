"""What shows where the player will come down: a round shadow, and after a bounce a plumb line and a ring."""

from engine import meshes
from engine.geometry import Vec3, add, around, grown
from engine.scene import BlobShadow, Instance, Layer
from game.courses.course import Course
from game.palette import rgb
from game.pieces.patterns import hoop
from game.sim.collision import floor_under
from game.sim.physics import BODY_RADIUS
from game.sim.state import State

DEPTH_METRES = 60.0
BEAD_METRES = 0.6  # between the beads of the plumb line
MOST_BEADS = 30


RING = Instance(meshes.round_card, (0, 0, 0), (1, 1, 1), rgb("white"), top=hoop, layer=Layer.LIGHT)


def floor_below(course: Course, state: State, feet: Vec3) -> float | None:
    if state.body.ground is not None:
        return feet[1]
    floor = floor_under(course.under(state).within(grown(around(feet), 1.0, DEPTH_METRES, 0.0)), feet, state)
    return floor and floor[0]


def blob_shadow(feet: Vec3, floor: float | None) -> BlobShadow:
    lowest = feet[1] - DEPTH_METRES if floor is None else floor
    return BlobShadow(add(feet, (0.0, 0.2, 0.0)), BODY_RADIUS * 1.4, lowest - 0.6)


def plumb_line(feet: Vec3, floor: float | None) -> list[Instance]:
    """Beads from the floor up to the feet, and a ring that closes as they near. Over nothing, red beads."""
    x, y, z = feet
    foot = y - 8 * BEAD_METRES if floor is None else floor
    count = int((y - foot) / BEAD_METRES)
    color = rgb("red" if floor is None else "white")
    parts = [
        Instance(meshes.ball, (x, foot + n * BEAD_METRES, z), (0.16, 0.16, 0.16), color, glow=1.0).faded(0.9)
        for n in range(max(1, count - MOST_BEADS), count + 1)
    ]
    if floor is not None:
        width = 1.3 + 0.2 * min(y - floor, 8.0)
        parts += [
            RING._replace(
                position=(x, floor + 0.05, z), size=(width * 1.2, 1, width * 1.2), color=rgb("dark")
            ),
            RING._replace(position=(x, floor + 0.06, z), size=(width, 1, width)),
        ]
    return parts
