"""Fades whatever hides the player, the way ahead or their next landing from the camera."""

from functools import cache, partial

from engine.geometry import Shape, Vec3, add, around, clamp, dot, facing, grown, length
from game.courses.course import Course
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece
from game.sim.physics import BODY_RADIUS, STEP_METRES
from game.sim.state import State
from game.view.clearance import axes, shifted
from game.view.walls import FACING, Walls

FAINTEST = 0.16  # for what hides the player
FAINT = 0.4  # for what hides only a part of them, or their landing
FADE_A_TICK = 0.14
LENS_METRES = 0.25  # anything this near the camera would be cut open by its near plane
SHOULDER_METRES = 0.3
FEET = (0.0, 0.2, 0.0)
CHEST = (0.0, 1.0, 0.0)
HEAD = (0.0, 1.65, 0.0)
BODY_METRES = CHEST[1] - FEET[1] + SHOULDER_METRES  # round the chest, it holds them all and their margins
HOUSE_METRES = 8.0  # a longer piece fades only for its own sake
MOST_PARTS = 4  # faded pieces, round which others are looked for
WINDOW = [(aside, up) for aside in (-2.4, -1.2, 0.0, 1.2, 2.4) for up in (-0.8, 0.4, 1.6)]  # from the chest
WINDOW_BEHIND_METRES = 0.3  # so that what the player faces is no part of it


class Sightline:
    def __init__(self, course: Course, walls: Walls) -> None:
        self.faded: dict[int, float] = {}  # the opacity of each piece that is not fully shown
        self._course = course
        self._walls = walls
        self._hiding: dict[int, float] = {}
        self._close: dict[int, Shape] = {}  # to the line from the eye to the player

    def update(self, state: State, eye: Vec3, yaw: float, at_once: bool = False) -> None:
        """Move on by one tick. A fade takes six, so looking on every other one is enough."""
        if at_once or state.tick % 2:
            self._look(state, eye, yaw)
        most = 1.0 if at_once else FADE_A_TICK
        faded = {
            index: clamp(goal, (now := self.faded.get(index, 1.0)) - most, now + most / 2)
            for index, goal in (dict.fromkeys(self.faded, 1.0) | self._hiding).items()
            if not (at_once and goal == 1.0)
        }
        self.faded = {i: alpha for i, alpha in faded.items() if alpha < 1.0}
        self.faded |= {
            i: FAINTEST for i, shape in self._close.items() if shape.crosses(eye, eye, LENS_METRES)
        }

    def _look(self, state: State, eye: Vec3, yaw: float) -> None:
        course = self._course.under(state)
        feet, chest, head = (add(state.body.position, height) for height in (FEET, CHEST, HEAD))
        (ahead_x, ahead_z) = facing(yaw)
        reach = self._course.physics.reach(0.0)
        shoulders = [shifted(chest, yaw, (side * SHOULDER_METRES, 0.0, 0.0)) for side in (-1, 1)]
        find_landing = cache(partial(next_landing, course, state, yaw))  # seldom needed
        wanted = {}
        self._close = {}
        ahead = add(feet, (ahead_x * reach, 0.0, ahead_z * reach))
        view = around(feet, head, eye, ahead)
        for index, piece in course.within(grown(view, 2.5, 4.5, 0.5)):  # a flag stands above its piece
            shape = piece.obstruction(state.tick)
            if (
                not shape
                or index == state.body.ground
                or shape.y + shape.half_y < min(feet[1], eye[1] - LENS_METRES)
            ):
                continue
            if close := shape.crosses(chest, eye, BODY_METRES):  # one test that spares most pieces six
                self._close[index] = shape
            if piece.trigger_at(state.tick):
                # A danger stays in sight unless it hides the chest, and a beam is seen from within.
                parts, margin = (
                    ([chest], 0.0) if isinstance(piece, Lethal) else ([feet, chest, head], SHOULDER_METRES)
                )
                hides = close and any(shape.crosses(part, eye, margin) for part in parts)
                if hides and not shape.crosses(chest, chest, margin):
                    wanted[index] = FAINTEST
            elif close and (shape.crosses(chest, eye) or shape.crosses(head, eye)):
                wanted[index] = FAINTEST
            elif close and any(
                shape.crosses(part, eye) and not shape.crosses(part, part) for part in (feet, *shoulders)
            ):
                wanted[index] = FAINT
            elif (
                (shape.x - feet[0]) * ahead_x + (shape.z - feet[2]) * ahead_z < 0.0
                and shape.crosses(ahead, eye)
                and not self._walls.is_wall(index)
            ):
                wanted[index] = FAINTEST  # behind the player, it is near enough to cover much of the picture
            elif (landing := find_landing()) and index != landing[0] and shape.crosses(landing[1], eye):
                # What is round the corner of a wall is not the player's to see yet.
                round_corner = self._walls.is_wall(index) and shape.crosses(head, landing[1])
                wanted[index] = 1.0 if round_corner else FAINT
        if any(self._walls.is_wall(index) for index, opacity in wanted.items() if opacity == FAINTEST):
            wanted |= dict.fromkeys(self._window(course, chest, eye, yaw), FAINTEST)
        faded = [index for index, opacity in wanted.items() if opacity == FAINTEST]
        wanted |= dict.fromkeys(self._attached(course, faded, state, yaw), FAINTEST)
        self._hiding = wanted

    def _attached(self, course: Course, faded: list[int], state: State, yaw: float) -> list[int]:
        """What touches these pieces behind the player, such as a roof, which alone would hang in the air."""
        x, y, z = state.body.position
        ahead_x, ahead_z = facing(yaw)

        def is_part(index: int, piece: Piece) -> bool:
            lead = (piece.position[0] - x) * ahead_x + (piece.position[2] - z) * ahead_z
            is_clear_of_feet = piece.bounds[4] > y + STEP_METRES and index != state.body.ground
            is_fixed = piece.can_be_solid() and not piece.pace and not piece.has_trigger
            is_small = max(piece.size) <= HOUSE_METRES
            return lead < 0.0 and is_clear_of_feet and is_fixed and is_small

        boxes = [course.piece(index).bounds for index in faded if is_part(index, course.piece(index))]
        touching = (entry for box in boxes[:MOST_PARTS] for entry in course.within(box))
        return [
            index for index, piece in touching if is_part(index, piece) and not self._walls.is_wall(index)
        ]

    def _window(self, course: Course, chest: Vec3, eye: Vec3, yaw: float) -> list[int]:
        """The pieces of a wall, between the eye and the player, that hide what is round the player."""
        points = [shifted(chest, yaw, (aside, up, WINDOW_BEHIND_METRES)) for aside, up in WINDOW]
        right, _ = axes(yaw)
        found = []
        for index, piece in course.within(around(eye, *points)):
            shape = piece.solid_at(0, None)
            if not shape or shape.y + shape.half_y < chest[1] or not self._walls.is_wall(index):
                continue
            faces = (hit[1] for point in points if (hit := shape.hit(eye, point)))
            if any(
                abs(dot(out, right)) < FACING and out[1] > -FACING for out in faces
            ):  # no side wall or roof
                found.append(index)
        return found


def next_landing(course: Course, state: State, yaw: float) -> tuple[int, Vec3] | None:
    """The nearest top ahead that a jump could reach, and a spot just above it."""
    (x, y, z) = state.body.position
    (ahead_x, ahead_z) = facing(yaw)
    physics = course.physics
    found = []
    for index, piece in course.within(grown(around((x, y, z)), physics.reach(0.0), 3.0, physics.jump_height)):
        if index != state.body.ground and (solid := piece.solid_at(state.tick, state.timer(index))):
            spot_x, spot_z = solid.nearest(x, z, 2 * BODY_RADIUS)
            metres = length(spot_x - x, spot_z - z)
            top = solid.top(spot_x, spot_z)
            is_ahead = (spot_x - x) * ahead_x + (spot_z - z) * ahead_z > metres / 2
            reach = physics.reach(top - y)
            if is_ahead and top > y - 3.0 and reach and metres < reach + 1.0:
                found.append((metres, index, (spot_x, top + STEP_METRES / 2, spot_z)))
    return min(found)[1:] if found else None
