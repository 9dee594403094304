"""Where racers stand between rounds: in rows for the lobby, and on and round a podium of three steps."""

from collections.abc import Sequence
from itertools import product

from engine.camera import Camera
from engine.geometry import Vec3, facing
from game.courses.course import Course
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan, Sky
from game.pieces.platform import Platform
from game.pieces.prop import Prop

STEPS = ("gold", 1.5), ("#c9d3e6", 1.0), ("#e08c4a", 0.6)  # the colour and height for each place
STEP_XS = 0.0, -2.3, 2.3
CHEQUERS = "white", "dark"
ROW = 8
APART_METRES = 1.9


def green() -> Course:
    pieces = (
        Platform(position=(0, -0.7, -1), size=(19, 1.4, 8), color="green", surface="grass"),
        Platform(position=(0, 0.6, -2.4), size=(15.4, 1.2, 2), color="#d99a55", surface="planks"),
        *(
            Platform(
                position=(x * 0.7, -0.03, 1.3 + z * 0.7), size=(0.7, 0.1, 0.7), color=CHEQUERS[(x + z) % 2]
            )
            for x, z in product(range(-13, 14), range(2))
        ),
        *(Prop(position=(x, 1.7, -3.9), size=(1.9, 3.4, 1.9)) for x in (-8.6, 8.6)),
    )
    return FixedCourse(
        Plan(pieces=pieces, sky=Sky(color="#2f8cf5", horizon="#cfeaff", below="#7cc96a", place="meadow"))
    )


def spot_in_line(number: int, count: int) -> Vec3:
    """Those who do not fit in the front row stand on the step behind."""
    row = number // ROW
    in_row = min(count - number // ROW * ROW, ROW)
    return (number % ROW - (in_row - 1) / 2) * APART_METRES, 1.2 * row, -2.4 * row


def podium(places: Sequence[int]) -> Course:
    """`places` are the racers', in order. Those who are level get steps alike."""
    steps = []
    for number, x in enumerate(STEP_XS):
        color, height = _step(number, places[number]) if number < len(places) else STEPS[number]
        steps.append(Platform(position=(x, height / 2, 0), size=(2.3, height, 2.3), color=color))
    floor = Platform(
        position=(0, -0.5, -1), size=(17, 1, 17), shape="round", color="purple", surface="chequers"
    )
    sky = Sky(color="#4a5fe0", horizon="#ffc48a", below="#f08fb0", sun=True)
    return FixedCourse(Plan(pieces=(*steps, floor), spawn=(0, 1.5, 0), sky=sky))


def _step(number: int, place: int) -> tuple[str, float]:
    return STEPS[min(place - 1, number)]


def spot_at_podium(number: int, place: int) -> Vec3:
    """`number` counts the racers from 0, and `place` from 1."""
    if number < len(STEPS):
        return STEP_XS[number], _step(number, place)[1], 0.0
    rank, side = divmod(number - len(STEPS), 2)
    return (4.4 + rank % 2 * 1.2 - rank // 2 * 0.25) * (2 * side - 1), 0.0, 0.4 - rank * 0.9


def camera_on(width: float, sway: float, aspect: float, at: tuple[float, float]) -> Camera:
    """It fits so many metres into the picture, and puts their middle at a point of it."""
    fov = 36.0
    yaw = sway
    wide, high = Camera((0, 0, 0), 0, 0, fov).spread(aspect)
    distance = max(width / 2 / wide / (1 - 2 * abs(at[0] - 0.5)), 13.0)
    x, z = facing(yaw)
    aside = (0.5 - at[0]) * 2 * wide * distance
    up = (at[1] - 0.5) * 2 * high * distance
    return Camera((aside - x * distance, 1.5 + up + distance * 0.287, -z * distance), yaw, 16, fov)
