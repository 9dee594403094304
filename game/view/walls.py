"""Walls and roofs, and the room that they leave for a camera.

Only what is broad and stays put moves the camera. It would lurch at every passing block, so those fade.
"""

from dataclasses import dataclass, field, replace
from math import dist, hypot, inf

from engine.geometry import Shape, Vec2, Vec3, above, add, bounds_of, dot, grown, mix, scaled, subtract
from game.courses.course import Course, Pieces
from game.pieces.piece import Piece
from game.sim.movement_modes import mode_started_by
from game.sim.physics import STEP_METRES
from game.sim.state import State
from game.sim.wind import winds_on

WALL_METRES = 7.0, 3.0  # the least length and breadth of a wall, counting the pieces that continue it
MARGIN_METRES = 0.35  # between the camera and a wall: less than the body's radius, or hugging one would count
CLOSEST_METRES = 0.3  # any nearer, and the wall is in its way
ASIDE = 0.35  # the camera may slide sideways by this share of its distance back
ASIDE_METRES = 0.6  # and this much more
FACING = 0.7  # a face looks down, or aside, if its outward direction has this much of that
HEADROOM_METRES = 2.8  # above the chest: with less, a camera that is backed against a wall is on the head
TOWER_METRES = 10.0  # above the chest: lower walls with no roof are only a pit
ROOM_METRES = 50.0  # the furthest that the other walls of a room may be


@dataclass(eq=False)
class Walls:
    """The solids of a course that the camera keeps out of."""

    course: Course
    only_roofs: bool = False  # for a camera that passes through upright walls
    hatch_heights: Vec2 = inf, -inf  # the floors and roofs between these heights do not count
    _known: dict[int, bool] = field(default_factory=dict)  # `is_wall`'s answers, which copies share

    def without_hatches(self, state: State) -> "Walls":
        """A copy without the floors that a held piece, a lift or a fan is taking the player through.

        They fade instead: a camera that kept to the room in a hatch would end up inside the player.
        """
        course = self.course.under(state)
        feet = state.body.position[1]
        supports = (course.piece(i) for i in (state.held, state.body.ground) if i is not None)
        rides = [piece for piece in supports if _is_ride(piece)]
        rides += [course.piece(fan) for fan, wind in winds_on(course, state).items() if wind[1] > 0]
        if not rides:
            return self
        top = max(piece.bounds[4] for piece in rides)
        return replace(self, hatch_heights=(feet + STEP_METRES, top + STEP_METRES))

    def is_wall(self, index: int) -> bool:
        """Whether a piece is part of a wall, a roof or a broad floor."""
        if index not in self._known:
            shape = self._fixed_solid(index)
            _, breadth, length = sorted(self._span(shape, axis) if shape else 0.0 for axis in range(3))
            self._known[index] = length >= WALL_METRES[0] and breadth >= WALL_METRES[1]
        return self._known[index]

    def might_block(self, *points: Vec3) -> bool:
        """Whether any wall might lie between some points. In the open air, a tick asks no more than this."""
        return any(self.is_wall(index) for index, _ in self._near(MARGIN_METRES, *points))

    def hit(self, start: Vec3, end: Vec3, margin: float = MARGIN_METRES) -> tuple[float, Vec3] | None:
        """The first wall on the way from one point to another, as `Shape.hit` gives it."""
        hits = []
        for index, piece in self._near(margin, start, end):
            shape = piece.solid_at(0, None)
            hit = shape.hit(start, end, margin) if shape else None
            if shape and hit and self.is_wall(index) and not self._is_hatch(shape):
                hit = hit if hit[0] else shape.hit(start, end)  # it began within the margin
                if hit and hit[0] and self._blocks(shape, mix(start, end, hit[0]), hit[1]):
                    hits.append(hit)
        return min(hits, default=None)

    def is_eye_above(self, chest: Vec3, eye: Vec3) -> bool:
        """Whether the eye is above all that stands between them, as it is over a trench or a hedge."""
        overhead = chest[0], eye[1], chest[2]
        return eye[1] > chest[1] and not self.hit(overhead, eye) and not self.hit(chest, overhead)

    def enclose(self, chest: Vec3, eye: Vec3, near_metres: float) -> bool:
        """Whether the player is backed against the wall of a tall room or a tower, and the eye is outside."""
        overhead = above(chest, TOWER_METRES)
        if roof := self.hit(chest, overhead):
            overhead = mix(chest, overhead, 0.99 * roof[0])
            if overhead[1] < chest[1] + HEADROOM_METRES:
                return False
        outside = eye[0], overhead[1], eye[2]
        wall = self.hit(overhead, outside)
        if not wall or wall[0] * dist(overhead, outside) > near_metres:
            return False
        return self._surround(overhead, wall[1]) and not self._surround(outside, wall[1])

    def stop(self, start: Vec3, end: Vec3) -> Vec3:
        """Where a camera that moves from one point towards another ends up, if it passes through no wall."""
        for _ in range(3):
            hit = self.hit(start, end, CLOSEST_METRES)
            if not hit:
                return end
            share, out = hit
            end = add(end, scaled(out, 0.01 - dot(subtract(end, start), out) * (1 - share)))
        return start

    def fit_eye(self, chest: Vec3, eye: Vec3, right: Vec3, back: Vec3) -> Vec3:
        """The nearest place to `eye` where a camera fits. It slides along any roof or wall that it meets."""
        for _ in range(3):
            hit = self.hit(chest, eye)
            if not hit:
                return eye
            share, out = hit
            contact = mix(chest, eye, share)
            rest = subtract(eye, contact)
            into = -dot(rest, out)
            # A glancing blow costs it little distance, and a square one half of what is left.
            kept = 1 - min(1.25 * into / (hypot(*rest) or 1.0), 0.5)
            x, y, z = slide = scaled(add(rest, scaled(out, into)), kept)
            aside = abs(dot(slide, right)) - ASIDE * dot(slide, back)
            most = ASIDE * max(dot(subtract(contact, chest), back), 0.0) + ASIDE_METRES
            level = most / max(aside, most)
            eye = add(add(contact, scaled(out, 0.01)), (x * level, y, z * level))
        hit = self.hit(chest, eye)
        return mix(chest, eye, hit[0]) if hit else eye

    def _near(self, metres: float, *points: Vec3) -> Pieces:
        return self.course.within(grown(bounds_of(*points), metres, metres, metres))

    def _surround(self, point: Vec3, direction: Vec3) -> bool:
        """Whether there is a wall on each of four sides, one of which is in this direction."""
        x, _, z = scaled(direction, ROOM_METRES)
        sides = (-x, 0.0, -z), (x, 0.0, z), (z, 0.0, -x), (-z, 0.0, x)
        return all(self.hit(point, add(point, side)) for side in sides)

    def _blocks(self, shape: Shape, contact: Vec3, out: Vec3) -> bool:
        """Whether this face of a wall counts. The underside of a brick that rests on another is no roof."""
        if not self.only_roofs:
            return True
        x, z = shape.nearest(contact[0], contact[2], MARGIN_METRES)
        return out[1] < -FACING and not self._is_filled((x, contact[1], z))

    def _is_hatch(self, shape: Shape) -> bool:
        low, high = self.hatch_heights
        is_flat = shape.half_y <= min(shape.half_x, shape.half_z) + shape.radius
        return is_flat and shape.y + shape.half_y > low and shape.y - shape.half_y < high

    def _fixed_solid(self, index: int) -> Shape | None:
        """A piece's solid, or None if it moves, comes and goes, can be held or can be jumped through."""
        piece = self.course.piece(index)
        is_fixed = not (piece.cycle_ticks or piece.timer_ticks or piece.switched or piece.starts_mode)
        return piece.solid_at(0, None) if is_fixed and not piece.is_one_way else None

    def _span(self, shape: Shape, axis: int) -> float:
        """How far a shape and its neighbours go on without a gap, along one of its own axes."""
        size = 2 * (shape[3 + axis] + (axis != 1) * shape.radius)
        direction = ((shape.cos, 0.0, -shape.sin), (0.0, 1.0, 0.0), (shape.sin, 0.0, shape.cos))[axis]
        span = size
        for side in (-1, 1):
            metres = size / 2 + 0.25
            while span < WALL_METRES[0] and self._is_filled(add(shape[:3], scaled(direction, side * metres))):
                span += 0.5
                metres += 0.5
        return span

    def _is_filled(self, point: Vec3) -> bool:
        shapes = (self._fixed_solid(index) for index, _ in self._near(0.1, point))
        return any(shape and shape.crosses(point, point, 0.1) for shape in shapes)


def _is_ride(piece: Piece) -> bool:
    """Whether a piece takes whoever is on it up or down. A swing does not."""
    stance = mode_started_by(piece).stance if piece.starts_mode else None
    return bool(piece.lift or (stance and not stance.swings))
