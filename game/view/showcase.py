"""The menus' pictures: the character's island, the podium, things to wear, and a view of any course."""

from math import atan, degrees, sin
from typing import Any

from engine.camera import Camera
from engine.geometry import Vec3
from engine.scene import Instance, Scene, Scenery
from game.courses.course import Course
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan, Sky
from game.palette import Color, rgb
from game.pieces.bounce import Bounce
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.pieces.shapes import ORIGIN
from game.pieces.sweeper import Sweeper
from game.pieces.turntable import Turntable
from game.sim.piece_movement import Motion
from game.sim.state import Body, EventKind
from game.sim.step import start
from game.view.avatar import figure
from game.view.characters import CHARACTERS, Costume
from game.view.course_view import CourseView
from game.view.outfits import TRAIL_TICKS, trail_burst, with_hat
from game.view.particles import Particles
from game.view.pose import Pose
from game.view.sky import atmosphere
from game.view.yaw_frame import shifted

ASIDE = 0.7  # how far from the picture's middle to its left edge the character stands


def block(position: Vec3, size: Vec3, color: Color, **fields: Any) -> Platform:
    """A platform of a menu's stage."""
    return Platform(position=position, size=size, color=color, **fields)


ISLAND = (
    block((0, -0.7, -0.6), (5.2, 1.4, 4), "green", yaw=16, surface="grass"),
    Prop(position=(-1.9, 1.2, -1.3), size=(1.4, 2.4, 1.4), yaw=16),
    Prop(position=(1.7, 0.25, -0.4), size=(0.36, 0.5, 0.36), model="flower", color="pink"),
    Prop(position=(-1.2, 0.25, 0.8), size=(0.36, 0.5, 0.36), model="flower", color="white"),
    block((2.6, 1.0, -7), (2.4, 0.7, 2.4), "yellow", yaw=16),
    Coin(position=(2.6, 2.2, -7)),
    block((6.2, 1.9, -10), (2.4, 0.7, 2.4), "pink", yaw=16, motion=Motion((0, 0.3, 0), 5)),
    block((11.5, 1.5, -11), (4.4, 0.8, 4.4), "indigo", yaw=16),
    Sweeper(position=(11.5, 2.5, -11), size=(3.8, 0.32, 0.32), spin=50),
    Turntable(position=(17.5, 1.7, -12), size=(3.6, 0.7, 3.6), color="cyan"),
    Coin(position=(17.5, 2.9, -12)),
    block((18, 2.0, -30), (5, 1, 5), "orange", yaw=16),
    Checkpoint(position=(18, 2.55, -30), marker="flag"),
    Bounce(position=(-1, 2.4, -19)),
)


def camera_behind(point: Vec3, distance: float, yaw: float, pitch: float, fov: float) -> Camera:
    """A camera that faces a yaw, level with a point and this far behind it."""
    return Camera(shifted(point, yaw, (0, 0, distance)), yaw, pitch, fov)


def still_picture(course: Course, camera: Camera, focus: Vec3 | None = None) -> Scene:
    """A course as a card shows it. It is drawn as if the player stood at `focus`, or else at the start."""
    state = start(course)
    if focus:
        state = state._replace(body=Body(focus))
    return CourseView(course, is_backdrop=True).scene(camera, 2.0, state, 40, {})


def podium_course(steps: list[Platform], spawn: Vec3, floor_at: Vec3, width: float) -> Course:
    """A podium's steps on a round floor of this width, at sunset."""
    floor = block(floor_at, (width, 1, width), "purple", shape="round", surface="chequers")
    sky = Sky(color="#4a5fe0", horizon="#ffc48a", below="#f08fb0", sun=True)
    return FixedCourse(Plan(pieces=(*steps, floor), spawn=spawn, sky=sky))


def island() -> Course:
    """The island on which the character stands behind the menus."""
    return FixedCourse(Plan(pieces=ISLAND, sky=Sky(color="#1f7ff0", horizon="#8fd0ff")))


def island_camera(tick: float, aspect: float, wide: bool) -> Camera:
    """A swaying camera that keeps the character in the part of the window that the cards leave free."""
    camera = camera_behind((0, 4.6, 0), 13, 2.5 * sin(tick / 240), 14.5, 34)
    if not wide:
        return camera._replace(pitch=28, fov=30)
    return camera._replace(yaw=camera.yaw - degrees(atan(ASIDE * min(camera.spread(aspect)[0], 0.7))))


def podium() -> Course:
    """The podium of the campaign's ending, which has one step."""
    step = block((0, -0.5, 1), (2.6, 1, 2.6), "gold", shape="round")
    return podium_course([step], (0, 0, 1), (0, -1.5, 0), 15)


def podium_camera(tick: float, aspect: float) -> Camera:
    return camera_behind((0, 2.2, 0), 11 if aspect > 1 else 14, 7 * sin(tick / 200), 10, 46)


def crowd(winner: str | Costume, tick: float) -> list[Instance]:
    """Every other character, cheering round the podium."""
    parts = []
    for number, name in enumerate(name for name in CHARACTERS if name != winner):
        x = (2.1 + number // 2 * 1.25) * (1 if number % 2 else -1)
        pose = Pose(180 - 6 * x, cheering=1.0, ticks=tick + 11 * number)
        parts += figure(CHARACTERS[name], (x, -1.0, 1.6 - 0.1 * x * x), pose)
    return parts


def item_thumbnail(slot: str, name: str) -> Scene:
    """The wardrobe's picture of one item. `slot` is "character", "hat" or "trail"."""
    air = atmosphere(Plan(sky=Sky(color="#7fcaff", horizon="#cfeeff", below="#a5dcff")))
    character = with_hat(CHARACTERS[name if slot == "character" else "yellow"], name if slot == "hat" else "")
    if slot != "trail":
        camera = Camera((0.0, 2.2 if slot == "hat" else 1.75, 3.0), 0, 4 if slot == "hat" else 6, 34)
        return Scene(camera, air, Scenery({}), figure(character, ORIGIN, Pose(205)))
    particles = Particles()
    for tick in range(0, 25, TRAIL_TICKS):
        particles.emit(trail_burst(name, tick), (tick / 10 - 1.7, 0.0, 0.0), tick)
    parts = [*figure(character, (1.0, 0.0, 0.0), Pose(-110, 0.4, 1.0)), *particles.draw(25)]
    dusk = air._replace(zenith=rgb("indigo"), horizon=rgb("#3c4a9c"), nadir=rgb("#3c4a9c"))
    return Scene(Camera((0.0, 1.3, 4.4), 0, 4, 34), dusk, Scenery({}), parts)


def tower_thumbnail(course: Course) -> Scene:
    """The picker's picture of the Tower: a view across its inside, where three of its colours show."""
    return still_picture(course, Camera((0.0, 40.0, 17.0), 0, 14, 56), (0.0, 30.0, -8.0))


def course_thumbnail(course: Course) -> Scene:
    """The picker's picture of a course: a view along it from beside its first danger, or else its start."""
    state = start(course)
    dangers = (
        piece.position
        for index, piece in course.loaded(course.spawn)[:400]
        if piece.trigger_at(0) and piece.touch(course, state, index)[1] is EventKind.HURT
    )
    focus = next(dangers, shifted(course.spawn, course.forward, (0, 0, -9)))
    yaw = course.forward + 28
    return still_picture(course, Camera(shifted(focus, yaw, (0, 7.5, 12)), yaw, 24, 50), focus)
