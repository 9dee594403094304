"""The picker's pictures: the island on which the chosen character waits, and a view of any course."""

from math import sin

from engine.camera import Camera
from engine.geometry import facing
from engine.scene import Scene
from game.courses.course import Course
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan, Sky
from game.pieces.bounce import Bounce
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.pieces.sweeper import Sweeper
from game.pieces.turntable import Turntable
from game.sim.movement import Motion
from game.sim.state import EventKind
from game.sim.step import start
from game.view.course_view import CourseView

ISLAND = (
    Platform(position=(0, -0.7, -0.6), size=(5.2, 1.4, 4), yaw=16, color="green", surface="grass"),
    Prop(position=(-1.9, 1.2, -1.3), size=(1.4, 2.4, 1.4), yaw=16),
    Prop(position=(1.7, 0.25, -0.4), size=(0.36, 0.5, 0.36), model="flower", color="pink"),
    Prop(position=(-1.2, 0.25, 0.8), size=(0.36, 0.5, 0.36), model="flower", color="white"),
    Platform(position=(5.6, -1.3, -4.5), size=(2.8, 0.9, 2.8), yaw=16, color="yellow"),
    Coin(position=(5.6, 0.1, -4.5)),
    Platform(
        position=(12, -1.2, -10), size=(2.8, 0.9, 2.8), yaw=16, color="pink", motion=Motion((0, 0.4, 0), 5)
    ),
    Platform(position=(13, -0.2, -19), size=(3.5, 0.9, 3.5), yaw=16, color="purple"),
    Platform(position=(8.5, 0.2, -28), size=(5, 1, 5), yaw=16, color="orange"),
    Checkpoint(position=(8.5, 0.75, -28), color="green", marker="flag"),
    Platform(position=(-8.6, -2.4, -7.5), size=(5.2, 1, 5.2), yaw=16, color="indigo"),
    Sweeper(position=(-8.6, -1.3, -7.5), size=(4.4, 0.36, 0.36), spin=50),
    Turntable(position=(-13, -1.8, -21), size=(5, 0.8, 5), color="cyan"),
    Coin(position=(-13, -0.4, -21)),
    Bounce(position=(-22, -1.4, -25)),
)


def island() -> Course:
    return FixedCourse(Plan(pieces=ISLAND, sky=Sky(color="#1f7ff0", horizon="#8fd0ff")))


def island_camera(tick: float, wide: bool) -> Camera:
    """It sways a little, and keeps the character in the part of the window that the cards leave free."""
    yaw, distance = 4 * sin(tick / 240), 8.2
    x, z = facing(yaw)
    return Camera((-x * distance, 2.7, -z * distance), yaw, 16 if wide else 21, 46)


def postcard(course: Course) -> Scene:
    """A look along a course from beside its first danger, or else its start."""
    state = start(course)
    pieces: list[tuple[int, Piece]] = list(course.loaded(course.spawn)[:400])
    dangers = (p for i, p in pieces if p.trigger_at(0) and p.touch(course, state, i)[1] is EventKind.HURT)
    ahead_x, ahead_z = facing(course.forward)
    spawn_x, spawn_y, spawn_z = course.spawn
    x, y, z = next(
        (piece.position for piece in dangers), (spawn_x + ahead_x * 9, spawn_y, spawn_z + ahead_z * 9)
    )
    yaw = course.forward + 28
    back_x, back_z = facing(yaw)
    camera = Camera((x - back_x * 12, y + 7.5, z - back_z * 12), yaw, 24, 50)
    state = state._replace(body=state.body._replace(position=(x, y, z)))
    return CourseView(course).scene(camera, 2.0, state, 40, {})
