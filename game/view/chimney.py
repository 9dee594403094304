"""Two walls that face each other, between which the player climbs by kicking."""

from typing import NamedTuple

from engine.geometry import Vec3, above, add, bounds_of, dot, scaled, subtract
from game.courses.course import Course
from game.sim.air_press import LATE_KICK_METRES
from game.sim.movement_modes import current_mode
from game.sim.physics import BODY_RADIUS, CHEST_METRES
from game.sim.state import State
from game.sim.walls import wall_beside
from game.view.walls import FACING

WIDEST_METRES = 8.0
SIGHT_METRES = 9.0  # above the feet: a top that is any higher need not be in the picture
SLIP_METRES = 3.0  # someone who is this far below the highest that they got is on their way down


class Chimney(NamedTuple):
    """The gap between two walls, as last measured."""

    middle: Vec3
    across: Vec3  # a level unit direction
    half_width: float
    top: float  # of the lower wall
    peak: float  # the highest that the feet have been in it

    def centred(self, point: Vec3) -> Vec3:
        """A point, moved across the gap to its middle."""
        return subtract(point, scaled(self.across, dot(subtract(point, self.middle), self.across)))

    def sides(self, point: Vec3) -> list[Vec3]:
        """The same point of a body that is against each wall."""
        room = self.half_width - BODY_RADIUS
        return [add(self.centred(point), scaled(self.across, side * room)) for side in (-1, 1)]

    def way_up(self, feet: Vec3) -> Vec3 | None:
        """The top, or the highest point worth seeing on the way to it. None for someone who slides down."""
        x, y, z = self.centred(feet)
        return (x, min(self.top, y + SIGHT_METRES), z) if y > self.peak - SLIP_METRES else None


def chimney_after(last: Chimney | None, course: Course, state: State) -> Chimney | None:
    """The chimney that the player is in, given that of the last tick. It is measured at each wall."""
    if state.supported or "wall_jump" not in course.powers:
        return None
    feet = state.body.position
    peak = max(feet[1], last.peak) if last else feet[1]
    if current_mode(course, state).ability == "wall_jump":
        wall = wall_beside(course, state, LATE_KICK_METRES)
        if wall:
            across = wall.out[0], 0.0, wall.out[1]
            face = subtract(above(feet, CHEST_METRES), scaled(across, wall.gap + BODY_RADIUS))
            if facing := _facing_wall(course, state, face, across):
                width, top = facing
                return Chimney(
                    add(face, scaled(across, width / 2)), across, width / 2, min(top, wall.top), peak
                )
    if last and abs(dot(subtract(feet, last.middle), last.across)) < last.half_width + BODY_RADIUS:
        is_flung = state.progress.mode and current_mode(course, state).ability not in (
            "wall_jump",
            "double_jump",
        )
        return None if is_flung else last._replace(peak=peak)
    return None


def _facing_wall(course: Course, state: State, face: Vec3, across: Vec3) -> tuple[float, float] | None:
    """The distance and the top of the nearest wall that faces a point on another."""
    end = add(face, scaled(across, WIDEST_METRES))
    found = []
    for index, piece in course.solids.within(bounds_of(face, end)):
        solid = piece.solid_at(state.tick, state.timer(index)) if piece.is_wall else None
        hit = solid.hit(face, end) if solid else None
        if solid and hit and dot(hit[1], across) < -FACING:
            found.append((hit[0] * WIDEST_METRES, solid.y + solid.half_y))
    return min(found, default=None)
