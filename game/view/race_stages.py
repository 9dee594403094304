"""Where racers stand between rounds: in rows for the lobby, and on and round a podium of three steps."""

from collections.abc import Sequence
from itertools import product

from engine.camera import Camera
from engine.geometry import Vec3
from game.courses.course import Course
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan, Sky
from game.pieces.prop import Prop
from game.view.showcase import block, camera_behind, podium_course

STEPS = ("gold", 1.5), ("#c9d3e6", 1.0), ("#e08c4a", 0.6)  # the colour and height for each place
STEP_XS = 0.0, -2.3, 2.3
CHEQUERS = "white", "dark"
ROW = 8  # racers
RACER_SPACING_METRES = 1.9
FOV_DEGREES = 36.0


def lobby_course() -> Course:
    """The lobby's course: a lawn with a chequered starting line and a step behind it."""
    pieces = (
        block((0, -0.7, -1), (19, 1.4, 8), "green", surface="grass"),
        block((0, 0.6, -2.4), (15.4, 1.2, 2), "#d99a55", surface="planks"),
        *(
            block((x * 0.7, -0.03, 1.3 + z * 0.7), (0.7, 0.1, 0.7), CHEQUERS[(x + z) % 2])
            for x, z in product(range(-13, 14), range(2))
        ),
        *(Prop(position=(x, 1.7, -3.9), size=(1.9, 3.4, 1.9)) for x in (-8.6, 8.6)),
    )
    return FixedCourse(
        Plan(pieces=pieces, sky=Sky(color="#2f8cf5", horizon="#cfeaff", below="#7cc96a", place="meadow"))
    )


def lobby_position(number: int, count: int) -> Vec3:
    """Where one of `count` racers stands in the lobby. Those who do not fit in front stand on the step."""
    row, column = divmod(number, ROW)
    in_row = min(count - row * ROW, ROW)
    return (column - (in_row - 1) / 2) * RACER_SPACING_METRES, 1.2 * row, -2.4 * row


def podium(places: Sequence[int]) -> Course:
    """The podium for racers who finished in these places, best first. Those who tie get equal steps."""
    steps = []
    for number, x in enumerate(STEP_XS):
        color, height = _step(number, places[number]) if number < len(places) else STEPS[number]
        steps.append(block((x, height / 2, 0), (2.3, height, 2.3), color))
    return podium_course(steps, (0, 1.5, 0), (0, -0.5, -1), 17)


def _step(number: int, place: int) -> tuple[str, float]:
    return STEPS[min(place - 1, number)]


def podium_position(number: int, place: int) -> Vec3:
    """Where a racer stands, on the podium or beside it. `number` counts from 0, and `place` from 1."""
    if number < len(STEPS):
        return STEP_XS[number], _step(number, place)[1], 0.0
    rank, side = divmod(number - len(STEPS), 2)
    return (4.4 + rank % 2 * 1.2 - rank // 2 * 0.25) * (2 * side - 1), 0.0, 0.4 - rank * 0.9


def framing_camera(width: float, yaw: float, aspect: float, at: tuple[float, float]) -> Camera:
    """A camera that fits `width` metres into the picture, with their middle at the picture's point `at`."""
    x, y = at
    wide, high = Camera((0, 0, 0), 0, 0, FOV_DEGREES).spread(aspect)
    distance = max(width / 2 / wide / (1 - 2 * abs(x - 0.5)), 13.0)
    aside = (0.5 - x) * 2 * wide * distance
    up = (y - 0.5) * 2 * high * distance
    return camera_behind((aside, 1.5 + up + distance * 0.287, 0), distance, yaw, 16, FOV_DEGREES)
