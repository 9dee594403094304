"""Fades whatever hides the player, the way ahead or their next landing from the camera."""

from functools import cache, partial

from engine.geometry import Shape, Vec3, above, add, bounds_of, clamp, dot, grown, subtract
from game.courses.course import Course
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece
from game.sim.physics import STEP_METRES
from game.sim.state import State
from game.view.landing import leap_of, next_landing
from game.view.outlook import Outlook
from game.view.walls import FACING, Walls
from game.view.yaw_frame import axes, shifted

FAINTEST = 0.16  # for what hides the player
FAINT = 0.4  # for what hides only a part of them, or their landing
FADE_A_TICK = 0.14
LENS_METRES = 0.25  # anything this near the camera would be cut open by its near plane
SHOULDER_METRES = 0.3
FEET = (0.0, 0.2, 0.0)
CHEST = (0.0, 1.0, 0.0)
HEAD = (0.0, 1.65, 0.0)
BODY_METRES = CHEST[1] - FEET[1] + SHOULDER_METRES  # this radius round the chest holds all three
LONGEST_ATTACHED_METRES = 8.0  # a longer piece does not fade along with those that it touches
MOST_PARTS = 4  # faded pieces, round which others are looked for
# The points round the chest, to the right and up, that a faded wall must not hide.
OPENING = [(aside, up) for aside in (-2.4, -1.2, 0.0, 1.2, 2.4) for up in (-0.8, 0.4, 1.6)]
OPENING_BEHIND_METRES = 0.3  # so that what the player faces is no part of it


class Sightline:
    """The pieces that are in the camera's way, and how far each has faded."""

    def __init__(self, course: Course, walls: Walls) -> None:
        self.faded: dict[int, float] = {}  # the opacity of each piece that is not fully shown
        self._course = course
        self._walls = walls
        self._goals: dict[int, float] = {}  # the opacity that each piece in the way is fading to
        self._close: dict[int, Shape] = {}  # to the line from the eye to the player

    def update(self, state: State, eye: Vec3, yaw: float, outlook: Outlook, at_once: bool = False) -> None:
        """Advance by one tick. A fade takes six, so it is enough to search on every other one."""
        if at_once or state.tick % 2:
            self._find_occluders(state, eye, yaw, outlook)
        opacities = dict.fromkeys(self.faded, 1.0) | self._goals
        if not at_once:
            for index, goal in opacities.items():
                now = self.faded.get(index, 1.0)
                opacities[index] = clamp(goal, now - FADE_A_TICK, now + FADE_A_TICK / 2)
        self.faded = {index: opacity for index, opacity in opacities.items() if opacity < 1.0}
        self.faded |= {
            i: FAINTEST for i, shape in self._close.items() if shape.crosses(eye, eye, LENS_METRES)
        }

    def _find_occluders(self, state: State, eye: Vec3, yaw: float, outlook: Outlook) -> None:
        course = self._course.under(state)
        feet, chest, head = (add(state.body.position, height) for height in (FEET, CHEST, HEAD))
        _, back = axes(yaw)
        shoulders = [shifted(chest, yaw, (side * SHOULDER_METRES, 0.0, 0.0)) for side in (-1, 1)]
        find_landing = cache(partial(_landing, course, state, yaw, outlook))  # seldom needed
        goals = {}
        self._close = {}
        ahead = shifted(feet, yaw, (0.0, 0.0, -leap_of(course, state).reach(0.0)))
        # A wall that would hide the player at one side of a chimney stays faded, or it would blink.
        sides = outlook.chimney.sides(chest) if outlook.chimney else []
        view = bounds_of(feet, head, eye, ahead, *sides, outlook.goal or feet)
        for index, piece in course.within(grown(view, 2.5, 4.5, 0.5)):  # a flag stands above its piece
            shape = piece.obstruction(state.tick)
            if (
                not shape
                or index == state.body.ground
                or shape.y + shape.half_y < min(feet[1], eye[1] - LENS_METRES)
            ):
                continue
            close = shape.crosses(chest, eye, BODY_METRES)  # one test that spares most pieces six
            if close:
                self._close[index] = shape
            if piece.trigger_at(state.tick):
                # A danger stays in sight unless it hides the chest, and a beam is seen from within.
                is_danger = isinstance(piece, Lethal)
                parts = [chest] if is_danger else [feet, chest, head]
                margin = 0.0 if is_danger else SHOULDER_METRES
                hides = close and any(shape.crosses(part, eye, margin) for part in parts)
                if hides and not shape.crosses(chest, chest, margin):
                    goals[index] = FAINTEST
            elif (close and (shape.crosses(chest, eye) or shape.crosses(head, eye))) or any(
                shape.crosses(side, eye, SHOULDER_METRES * (index in self.faded)) for side in sides
            ):
                goals[index] = FAINT if piece.is_one_way else FAINTEST  # that one may be the next landing
            elif close and any(
                shape.crosses(part, eye) and not shape.crosses(part, part) for part in (feet, *shoulders)
            ):
                goals[index] = FAINT
            elif (
                dot(subtract(shape[:3], feet), back) > 0.0
                and shape.crosses(ahead, eye)
                and not (self._walls.is_wall(index) or piece.is_one_way)
            ):
                goals[index] = FAINTEST  # behind the player, it is near enough to cover much of the picture
            elif not _is_door(piece, shape, head) and (landing := find_landing()):
                landing_index, spot = landing
                if index != landing_index and shape.crosses(spot, eye):
                    # What is round the corner of a wall is not the player's to see yet.
                    round_corner = self._walls.is_wall(index) and shape.crosses(head, spot)
                    goals[index] = 1.0 if round_corner else FAINT
        if any(map(self._walls.is_wall, _faintest(goals))):
            middle = outlook.chimney.centred(chest) if outlook.chimney else chest
            goals |= dict.fromkeys(self._wall_opening(course, middle, eye, yaw), FAINTEST)
        self._goals = goals | dict.fromkeys(self._attached(course, _faintest(goals), state, back), FAINTEST)

    def _attached(self, course: Course, faded: list[int], state: State, back: Vec3) -> list[int]:
        """The pieces behind the player that touch faded ones, such as a roof, which would hang in the air."""
        feet = state.body.position

        def is_part(index: int) -> bool:
            piece = course.piece(index)
            is_behind = dot(subtract(piece.position, feet), back) > 0.0
            is_clear_of_feet = piece.bounds[4] > feet[1] + STEP_METRES and index != state.body.ground
            is_fixed = piece.can_be_solid() and not piece.pace and not piece.has_trigger
            is_short = max(piece.size) <= LONGEST_ATTACHED_METRES
            return is_behind and is_clear_of_feet and is_fixed and is_short and not piece.is_one_way

        boxes = [course.piece(index).bounds for index in faded if is_part(index)]
        touching = (index for box in boxes[:MOST_PARTS] for index, _ in course.within(box))
        return [index for index in touching if is_part(index) and not self._walls.is_wall(index)]

    def _wall_opening(self, course: Course, chest: Vec3, eye: Vec3, yaw: float) -> list[int]:
        """The pieces of a wall, between the eye and the player, that hide what is round the player."""
        points = [shifted(chest, yaw, (aside, up, OPENING_BEHIND_METRES)) for aside, up in OPENING]
        right, _ = axes(yaw)
        found = []
        for index, piece in course.within(bounds_of(eye, *points)):
            shape = piece.solid_at(0, None)
            if not shape or shape.y + shape.half_y < chest[1] or not self._walls.is_wall(index):
                continue
            hits = filter(None, (shape.hit(eye, point) for point in points))
            # A side wall or a roof does not count.
            if any(abs(dot(normal, right)) < FACING and normal[1] > -FACING for _, normal in hits):
                found.append(index)
        return found


def _is_door(piece: Piece, shape: Shape, head: Vec3) -> bool:
    """Whether a solid that can move or vanish stands in the way. If it faded, it would seem to have gone."""
    can_open = piece.switched or piece.movement
    return bool(can_open) and piece.can_be_solid() and abs(head[1] - shape.y) < shape.half_y


def _landing(course: Course, state: State, yaw: float, outlook: Outlook) -> tuple[int, Vec3] | None:
    """The floor that a flight is heading for, or else the next one in reach, and a point just above it."""
    if landing := outlook.landing:
        return landing.piece, above(landing.spot, STEP_METRES / 2)
    return next_landing(course, state, yaw)


def _faintest(opacities: dict[int, float]) -> list[int]:
    return [index for index, opacity in opacities.items() if opacity == FAINTEST]
