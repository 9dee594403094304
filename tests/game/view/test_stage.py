"""The camera, the character's animation, particles and the ghost, following the real simulation."""

from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.scene import Layer
from game.app.endless_bot import endless_command
from game.courses.course import Course
from game.courses.endless import EndlessCourse
from game.courses.plan import Plan, View
from game.pieces.bounce import Bounce
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.hazard import Hazard
from game.pieces.platform import Platform
from game.sim.command import IDLE
from game.sim.fixture import Motion
from game.sim.physics import Physics
from game.sim.step import start, step
from game.view.course_view import CourseView
from game.view.sightline import FAINTEST
from game.view.stage import Stage
from tests.bots import EAST, FLOOR, JUMP, NORTH, RESPAWN
from tests.pictures import pixel_of


def stage_among(*pieces, **plan):
    course = Course(Plan(pieces=pieces, **plan))
    return Stage(CourseView(course), "yellow", start(course))


def play(stage, command=IDLE, ticks=1):
    """The camera after each tick."""
    cameras = []
    for _ in range(ticks):
        stage.follow(*step(stage.course, stage.player.state, command))
        cameras.append(stage.rig.camera(1.0, 60))
    return cameras


def test_the_camera_does_not_bob_with_a_jump():
    assert len({camera.eye for camera in play(stage_among(FLOOR), JUMP, 150)}) == 1


def test_the_camera_does_not_lag_on_a_moving_platform():
    stage = stage_among(Platform(position=(0, -0.5, 0), motion=Motion((6, 3, 2), 3)))
    offsets = []
    for _ in range(200):
        eye, feet = play(stage)[0].eye, stage.player.state.body.position
        offsets.append([a - b for a, b in zip(eye, feet, strict=True)])
    assert max(dist(offset, offsets[0]) for offset in offsets) < 1e-6


@pytest.mark.parametrize("seed", range(3))
def test_the_next_two_platforms_are_in_view_whenever_the_player_stands(seed):
    course = EndlessCourse(seed)
    stage = Stage(CourseView(course), "yellow", start(course))
    for _ in range(2000):
        (camera,), state = play(stage, endless_command(course, stage.player.state)), stage.player.state
        if state.body.ground is not None and state.tick % 5 == 0:
            for piece in [piece for i, piece in course.loaded(state.body.position) if i > state.furthest][:2]:
                column, row = pixel_of(camera, piece.position, (1280, 720))
                assert 100 < column < 1180 and 60 < row < 600


def test_the_camera_turns_with_the_route_unless_the_player_has_just_turned_it():
    view = View(route=((0, 0, 5), (0, 0, -10), (40, 0, -10)))
    stage = stage_among(FLOOR, camera=view)
    assert play(stage, ticks=60)[-1].yaw == pytest.approx(0, abs=0.01)
    play(stage, NORTH, 85)
    assert play(stage, EAST, 200)[-1].yaw == pytest.approx(-90, abs=2)
    stage.rig.look(40, 0)
    assert play(stage, ticks=100)[-1].yaw == pytest.approx(-130, abs=3)


def test_a_respawn_faces_along_the_route_at_once():
    stage = stage_among(FLOOR, forward=90.0)
    first = stage.rig.camera(0.0, 60)
    stage.rig.look(70, 10)
    play(stage, EAST, 60)
    play(stage, RESPAWN)
    assert stage.rig.camera(0.0, 60) == first
    assert stage.player.pose.yaw == 90


@given(st.floats(-180, 180), st.floats(-30, 60), st.floats(-10, 10))
def test_a_block_that_holds_the_camera_is_faded_from_the_first_tick(right, down, notches):
    walls = [Platform(position=(x, 10, z), size=(19, 20, 19)) for x in (-11, 11) for z in (-11, 11)]
    stage = stage_among(FLOOR, *walls)
    stage.rig.look(right, down)
    stage.rig.zoom(notches)
    for _ in range(5):
        eye = play(stage)[0].eye
        scene = stage.scene(1.0, 1.5, 60)
        for index, wall in enumerate(walls, 1):
            if wall.shape(0).crosses(eye, eye, 0.3):
                assert index in scene.hidden
                assert [part.alpha for part in scene.instances if part.position == wall.position] == [
                    FAINTEST
                ]


def test_the_character_swings_lifts_its_arms_squashes_and_turns_smoothly():
    stage = stage_among(FLOOR)
    play(stage, EAST, 2)
    assert -80 < stage.player.pose.yaw < -10
    play(stage, EAST, 40)
    assert stage.player.pose.yaw == pytest.approx(-90, abs=1)
    assert stage.player.pose.running > 0.95 and stage.player.pose.steps > 2
    play(stage, JUMP, 20)
    assert stage.player.pose.flying > 0.95
    while stage.player.state.body.ground is None:
        play(stage)
    assert stage.player.pose.squash > 0.5
    play(stage, ticks=30)
    assert stage.player.pose.squash < 0.01


def test_a_coin_bursts_into_particles_that_end_and_reduced_motion_leaves_out():
    stage = stage_among(FLOOR, Coin(position=(0, 1, 0)))

    def particles(calm=False):
        return sum(part.glow == 0.8 for part in stage.scene(1.0, 1.5, 60, calm).instances)

    play(stage, ticks=5)
    assert (particles(), particles(calm=True)) == (12, 0)
    play(stage, ticks=40)
    assert particles() == 0


def test_a_ghost_is_translucent_and_fades_when_close():
    def opacity(metres):
        stage = stage_among(FLOOR)
        state = stage.player.state
        stage.haunt("ninja", state._replace(body=state.body._replace(position=(metres, 0, 0))))
        return max(
            (p.alpha for p in stage.scene(1.0, 1.5, 60).instances if p.layer is Layer.GLASS), default=0
        )

    assert opacity(0) == 0 < opacity(1.5) < opacity(6) < 0.7


@pytest.mark.parametrize("notches", [0, 5, 12])
@pytest.mark.parametrize("physics", [Physics(), Physics(9.5, 13.5)])
def test_a_jump_keeps_the_whole_character_in_the_picture_at_any_zoom(notches, physics):
    stage = stage_among(FLOOR, physics=physics)
    stage.rig.zoom(notches)
    play(stage, ticks=90)
    for _ in range(130):
        (camera,), (x, y, z) = play(stage, JUMP), stage.player.state.body.position
        assert pixel_of(camera, (x, y + 1.8, z), (1280, 720))[1] > 0
        assert pixel_of(camera, (x, y, z), (1280, 720))[1] < 720


def test_a_bounce_pad_stays_in_sight_above_the_hint_card():
    stage = stage_among(Bounce(position=(0, -0.3, 0)))
    rows = [pixel_of(camera, (0, 0, 0), (1280, 720))[1] for camera in play(stage, ticks=300)]
    assert max(rows) < 640


def test_a_hazard_leaves_the_character_red_for_a_moment():
    stage = stage_among(FLOOR, Hazard(position=(0, 0.5, -3.5)))

    def colors():
        return [part.color for part in stage.scene(1.0, 1.5, 60).instances[:5]]

    usual = colors()
    while not stage.player.state.respawns:
        play(stage, NORTH)
    assert all(red > 0.7 and green < 0.35 for red, green, _ in colors())
    play(stage, ticks=40)
    assert colors() == usual


def test_a_flag_fades_when_it_is_in_the_way():
    stage = stage_among(FLOOR, Checkpoint(position=(-2, 0.05, 3.5), marker="flag"))
    play(stage, ticks=10)
    assert stage.scene(1.0, 1.5, 60).hidden == {1}
    parts = [part for part in stage.scene(1.0, 1.5, 60).instances if part.position[2] > 1.5]
    assert {part.position[1] > 0.1 for part in parts if part.layer is Layer.GLASS} == {True}
    stage.rig.look(180, 0)
    play(stage, ticks=20)
    assert not stage.scene(1.0, 1.5, 60).hidden
