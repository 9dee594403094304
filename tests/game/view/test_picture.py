"""What the player sees, checked in pixels."""

import numpy as np
import pytest

from engine.camera import Camera
from engine.quality import LOW
from game.courses.endless import EndlessCourse
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces import KINDS
from game.pieces.platform import Platform
from game.sim.state import Body
from game.sim.step import start
from game.view.characters import CHARACTERS
from game.view.course_view import CourseView
from game.view.run_view import RunView
from tests.bots import FLOOR
from tests.driver import Driver
from tests.pictures import color_at, live_gl_objects, pixel_of, render

SIZE = (320, 240)
HUES = {
    "yellow": lambda r, g, b: r > 200 and g > 150 and b < 80,
    "blue": lambda r, g, b: b > 170 and r < 80,
    "red": lambda r, g, b: r > 170 and g < 80 and b < 80,
    "gray": lambda r, g, b: 80 < r < 160 and abs(r - b) < 35,
    "pale": lambda r, g, b: min(r, g, b) > 145 and abs(r - b) < 45,
    "peach": lambda r, g, b: r > 210 and 150 < g < 215 and 110 < b < 180,
    "orange": lambda r, g, b: r > 210 and 100 < g < 170 and b < 80,
    "brown": lambda r, g, b: 130 > r > g > b,
    "dark": lambda r, g, b: max(r, g, b) < 60,
    "cyan": lambda r, g, b: r < 80 and min(g, b) > 200,
    "white": lambda r, g, b: min(r, g, b) > 230,
}
# On a figure that faces +Z: the shirt, pants, skin, hair and one eye.
SPOTS = (0, 1, 0.21), (0.18, 0.4, 0.17), (0.2, 1.42, 0.27), (0, 1.8, 0.3), (0.12, 1.56, 0.29)


def view_of(course, character="yellow"):
    return RunView(CourseView(course), character, start(course))


@pytest.mark.parametrize(
    ("avatar", "hues"),
    [
        ("yellow", "yellow blue peach brown dark"),
        ("robot", "red gray pale pale cyan"),
        ("ninja", "blue dark orange dark white"),
    ],
)
def test_each_avatar_has_its_colours(avatar, hues):
    view, camera = view_of(FixedCourse(Plan(pieces=(FLOOR,))), avatar), Camera((0, 1.3, 2.6), 0, 5)
    view.actor.face(180)
    pixels = render(view.scene_from(camera, 1.0, 4 / 3, reduced_motion=False), SIZE)
    for hue, spot in zip(hues.split(), SPOTS, strict=True):
        assert HUES[hue](*color_at(pixels, camera, spot)), f"{spot} is not {hue}"


@pytest.mark.parametrize("game", ["endless", "spinner", "lava"])
@pytest.mark.parametrize(("key", "side"), [("d", 1), ("a", -1)])
def test_d_moves_the_character_to_the_right_of_the_screen(game, key, side):
    def shirt_column(scene):
        red, green, blue = render(scene._replace(camera=camera), SIZE).astype(int).transpose(2, 0, 1)
        shirt = (red > 150) & (green < 70) & (blue < 70)
        return 110 + np.mean(np.nonzero(shirt[148:170, 110:210])[1])  # clear of the red flower

    with Driver(game, avatar="robot") as driver:
        driver.send(keys=["enter"])
        before, _ = driver.app.frame()
        camera = before.camera
        driver.send(keys=[key], ticks=12)
        assert shirt_column(before) == pytest.approx(160, abs=4)
        assert (shirt_column(driver.app.frame()[0]) - 160) * side > 15


@pytest.mark.slow
@pytest.mark.parametrize("kind", sorted(set(KINDS) - {"zone"}))
def test_every_kind_of_piece_is_seen_and_looks_like_no_other(kind):
    def picture(*pieces):
        course = FixedCourse(Plan(pieces=pieces))
        return render(
            CourseView(course).scene(Camera((0, 4, 6), 0, 30), 4 / 3, start(course), 5, {}), (80, 60), LOW
        )

    own = picture(KINDS[kind](position=(0, 0, 0), color="red"))
    for other in KINDS.keys() - {kind}:
        assert (own != picture(KINDS[other](position=(0, 0, 0), color="red"))).any(axis=2).sum() > 20


def test_the_player_shows_through_a_pillar_behind_them():
    wall = Platform(position=(0, 3, 4), size=(2.5, 6, 1), color="dark")
    view = view_of(FixedCourse(Plan(pieces=(FLOOR, wall))), "robot")
    scene = view.scene(1.0, 4 / 3, 60)
    assert scene.hidden == {1} and color_at(render(scene, SIZE), scene.camera, (0.28, 0.9, 0.21))[0] > 130


def test_a_frame_at_a_thousand_kilometres_is_as_steady_as_one_at_the_start():
    def changes(stretch):
        """How many pixels change as the player and camera creep forward by a millimetre at a time."""
        course = EndlessCourse(1)
        index = 1 + 16 * stretch
        shape, frames = course.piece(index).shape_at(0), []
        view = view_of(course)
        for millimetres in range(6):
            body = Body((shape.x, shape.y + shape.half_y, shape.z + millimetres / 1000), ground=index)
            view.cut(start(course)._replace(body=body))
            frames.append(render(view.scene(1.0, 4 / 3, 60), SIZE).astype(int))
        return (np.abs(np.diff(frames, axis=0)).max(axis=3) > 12).sum(axis=(1, 2)).max()

    assert changes(1_000_000 // 64) <= changes(0) + 30


def test_changing_games_leaves_no_gl_objects_behind():
    with Driver() as driver:

        def tour():
            for game in ("Endless", "Spinner Island", "Lava Climb"):
                driver.send(click=game)
                render(driver.app.frame()[0], (32, 32))
                driver.send(keys=["escape"])
                driver.send(click="Back to picker")
            return live_gl_objects()

        assert tour() == tour()


def test_every_character_is_about_as_tall_as_the_body():
    for name in CHARACTERS:
        parts = view_of(FixedCourse(Plan(pieces=(FLOOR,))), name).actor.draw(1.0)
        assert min(part.position[1] - part.size[1] / 2 for part in parts) == pytest.approx(0, abs=0.02)
        assert 1.75 < max(part.position[1] + part.size[1] / 2 for part in parts) < 2.2


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["bounce", "conveyor", "speed", "ice", "turntable", "platform"])
@pytest.mark.parametrize("metres", [8, 40])
def test_a_floor_that_is_set_level_in_another_is_drawn_whole_in_either_order(kind, metres):
    def picture(*pieces):
        course, camera = (
            FixedCourse(Plan(pieces=pieces)),
            Camera((0.3, metres / 2, metres), 0, 26.6, 200 / metres),
        )
        pixels = render(CourseView(course).scene(camera, 4 / 3, start(course), 5, {}), SIZE)
        return pixels[105:135, 130:190].astype(int)

    pad = KINDS[kind](position=(0, -0.25, 0), size=(4, 0.5, 4), color="red", yaw=20)
    assert (
        np.abs(picture(pad, FLOOR) - picture(pad)).max()
        < 3
        > np.abs(picture(FLOOR, pad) - picture(pad)).max()
    )


def test_a_ghost_shows_against_a_wall_of_its_own_colour():
    wall = Platform(position=(4, 4, -6), size=(8, 8, 1), color="#ff5cf0", surface="smooth")
    view = view_of(FixedCourse(Plan(pieces=(FLOOR, wall))))
    state = view.actor.state
    view.follow_ghost("Rival", "yellow", view.course, state._replace(body=Body((4, 3, -4))))
    scene = view.scene(1.0, 4 / 3, 60)
    column, row = pixel_of(scene.camera, (4, 4, -4), (640, 480))
    patch = render(scene, (640, 480))[row - 40 : row + 40, column - 40 : column + 40]
    assert (patch.max(axis=2) < 125).sum() > 150
