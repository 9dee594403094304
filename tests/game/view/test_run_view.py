"""The camera, the character's animation, particles and the ghost, following the real simulation."""

from math import dist

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.scene import Layer
from game.courses.endless import EndlessCourse
from game.courses.fixed import FixedCourse
from game.courses.plan import CameraPlan, Plan
from game.pieces.bounce import Bounce
from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.play.endless_bot import endless_command
from game.sim.command import IDLE
from game.sim.physics import Physics
from game.sim.piece_movement import Motion
from game.sim.step import start, step
from game.view.course_view import CourseView
from game.view.landing import hoop
from game.view.run_view import RunView
from game.view.sightline import FAINTEST
from tests.bots import EAST, FLOOR, JUMP, NORTH, RESPAWN, Trace
from tests.pictures import pixel_of


def view_among(*pieces, **plan):
    course = FixedCourse(Plan(pieces=pieces, **plan))
    return RunView(CourseView(course), "yellow", start(course))


def play(view, command=IDLE, ticks=1):
    """The camera after each tick."""
    cameras = []
    for _ in range(ticks):
        view.follow(*step(view.course, view.actor.state, command))
        cameras.append(view.rig.camera(1.0, 60))
    return cameras


def test_the_camera_does_not_bob_with_a_jump():
    assert len({camera.eye for camera in play(view_among(FLOOR), JUMP, 150)}) == 1


def test_the_camera_does_not_lag_on_a_moving_platform():
    view = view_among(Platform(position=(0, -0.5, 0), motion=Motion((6, 3, 2), 3)))
    offsets = []
    for _ in range(200):
        eye, feet = play(view)[0].eye, view.actor.state.body.position
        offsets.append([a - b for a, b in zip(eye, feet, strict=True)])
    assert max(dist(offset, offsets[0]) for offset in offsets) < 1e-6


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_the_next_two_platforms_are_in_view_whenever_the_player_stands(seed):
    course = EndlessCourse(seed)
    view = RunView(CourseView(course), "yellow", start(course))
    for _ in range(2000):
        (camera,), state = play(view, endless_command(course, view.actor.state)), view.actor.state
        if state.body.ground is not None and state.tick % 5 == 0:
            for piece in [piece for i, piece in course.loaded(state.body.position) if i > state.furthest][:2]:
                column, row = pixel_of(camera, piece.position, (1280, 720))
                assert 100 < column < 1180 and 60 < row < 600


def test_the_camera_turns_with_the_route_unless_the_player_has_just_turned_it():
    camera = CameraPlan(route=((0, 0, 5), (0, 0, -10), (40, 0, -10)))
    view = view_among(FLOOR, camera=camera)
    assert play(view, ticks=60)[-1].yaw == pytest.approx(0, abs=0.01)
    play(view, NORTH, 85)
    assert play(view, EAST, 200)[-1].yaw == pytest.approx(-90, abs=2)
    view.rig.look(40, 0)
    assert play(view, ticks=100)[-1].yaw == pytest.approx(-130, abs=3)


def test_a_respawn_faces_along_the_route_at_once():
    view = view_among(FLOOR, forward=90.0)
    first = view.rig.camera(0.0, 60)
    view.rig.look(70, 0)
    play(view, EAST, 60)
    play(view, RESPAWN)
    assert view.rig.camera(0.0, 60) == first
    assert view.actor.pose.yaw == 90


@given(st.floats(-180, 180), st.floats(-30, 60), st.floats(-10, 10))
def test_a_block_that_holds_the_camera_is_faded_from_the_first_tick(right, down, notches):
    sway = Motion((0, 0.001, 0))  # what moves is no wall, so the camera goes into it
    blocks = [
        Platform(position=(x, 10, z), size=(19, 20, 19), motion=sway) for x in (-11, 11) for z in (-11, 11)
    ]
    view = view_among(FLOOR, *blocks)
    view.rig.look(right, down)
    view.rig.steer(0, 0, notches)
    for _ in range(5):
        eye = play(view)[0].eye
        alphas = {part.position[::2]: part.alpha for part in view.scene(1.0, 1.5, 60).instances}
        for block in blocks:
            if block.shape_at(0).crosses(eye, eye, 0.2):
                assert alphas[block.position[::2]] == FAINTEST


def test_the_character_swings_lifts_its_arms_squashes_and_turns_smoothly():
    view = view_among(FLOOR)
    play(view, EAST, 2)
    assert -80 < view.actor.pose.yaw < -10
    play(view, EAST, 40)
    assert view.actor.pose.yaw == pytest.approx(-90, abs=1)
    assert view.actor.pose.running > 0.95 and view.actor.pose.steps > 2
    play(view, JUMP, 20)
    assert view.actor.pose.flying > 0.95
    while view.actor.state.body.ground is None:
        play(view)
    assert view.actor.pose.squash > 0.5
    play(view, ticks=30)
    assert view.actor.pose.squash < 0.01


def test_a_coin_bursts_into_particles_that_end_and_reduced_motion_leaves_out():
    view = view_among(FLOOR, Coin(position=(0, 1, 0)))

    def particles(reduced_motion=False):
        return sum(part.glow == 0.8 for part in view.scene(1.0, 1.5, 60, reduced_motion).instances)

    play(view, ticks=5)
    assert (particles(), particles(reduced_motion=True)) == (12, 0)
    play(view, ticks=40)
    assert particles() == 0


def test_a_ghost_is_translucent_and_fades_when_close():
    def opacity(metres):
        view = view_among(FLOOR)
        state = view.actor.state
        view.follow_ghost("Rival", "ninja", view.course, state.with_body(position=(metres, 0, 0)))
        return max(
            (
                p.alpha
                for p in view.scene(1.0, 1.5, 60).instances
                if p.layer is Layer.FIGURE and p.size[0] > 0
            ),
            default=0,
        )

    assert opacity(0) == 0 < opacity(1.5) < opacity(6) < 0.7


@pytest.mark.parametrize("notches", [0, 5, 12])
@pytest.mark.parametrize("physics", [Physics(), Physics(9.5, 13.5)])
def test_a_jump_keeps_the_whole_character_in_the_picture_at_any_zoom(notches, physics):
    view = view_among(FLOOR, physics=physics)
    view.rig.steer(0, 0, notches)
    play(view, ticks=90)
    for _ in range(130):
        (camera,), (x, y, z) = play(view, JUMP), view.actor.state.body.position
        assert pixel_of(camera, (x, y + 1.8, z), (1280, 720))[1] > 0
        assert pixel_of(camera, (x, y, z), (1280, 720))[1] < 720


def test_a_bounce_pad_stays_in_sight_above_the_hint_card():
    view = view_among(Bounce(position=(0, -0.3, 0)))
    rows = [pixel_of(camera, (0, 0, 0), (1280, 720))[1] for camera in play(view, ticks=300)]
    assert max(rows) < 640


def test_a_bounce_shows_its_height_and_its_landing_and_a_jump_does_not():
    def cues(view):
        parts = view.scene(1.0, 1.5, 60).instances
        beads = [part for part in parts if part.size == (0.16, 0.16, 0.16)]
        return len(beads), [part.position[1] for part in parts if part.top is hoop]

    bouncing, jumping = view_among(Bounce(position=(0, -0.3, 0))), view_among(FLOOR)
    play(jumping, JUMP, 25)
    play(bouncing, ticks=10)
    low, _ = cues(bouncing)
    play(bouncing, ticks=30)
    high, rings = cues(bouncing)
    assert 0 < low < high and rings == pytest.approx([0, 0], abs=0.1)
    assert cues(jumping) == (0, [])


@pytest.mark.parametrize(
    "mat",
    [Prop(position=(0, 0.06, -3), size=(2, 0.12, 2), model="arrow"), Checkpoint(position=(0, 0.05, -3))],
)
def test_the_feet_are_drawn_on_top_of_an_arrow_or_a_pad(mat):
    view = view_among(FLOOR, mat)
    play(view, NORTH, 25)
    play(view, ticks=40)
    soles = min(part.position[1] - part.size[1] / 2 for part in view.actor.draw(1.0))
    assert soles == pytest.approx(mat.size[1], abs=0.015) and view.actor.state.body.position[1] == 0


def test_a_flag_fades_when_it_is_in_the_way():
    view = view_among(FLOOR, Checkpoint(position=(-2, 0.05, 3.5), marker="flag"))
    play(view, ticks=10)
    assert view.scene(1.0, 1.5, 60).hidden == {1}
    parts = [part for part in view.scene(1.0, 1.5, 60).instances if part.position[2] > 1.5]
    assert {part.position[1] > 0.1 for part in parts if part.layer is Layer.GLASS} == {True}
    view.rig.look(180, 0)
    play(view, ticks=20)
    assert not view.scene(1.0, 1.5, 60).hidden


def test_whoever_is_crushed_by_a_door_sees_it_shut():
    button = SignalButton(position=(0, 0.1, 0), signal="open", lasts=0.6)
    door = Platform(position=(0, 2, -6), size=(20, 4, 9), unless="open")
    run = Trace.among(FLOOR, button, door)
    view = RunView(CourseView(run.course), "yellow", run.state)
    while not view.death:
        before = len(run.events)
        view.follow(run.play(NORTH).state, run.events[before:])
    assert run.course.under(view.death.state).is_there(2)
