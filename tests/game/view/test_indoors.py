"""The camera among walls and roofs: where it goes, and what fades."""

from itertools import pairwise
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.geometry import add, facing
from game.courses.plan import CameraPlan
from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.fan import Fan
from game.pieces.hazard import Hazard
from game.pieces.ladder import Ladder
from game.pieces.platform import Platform
from game.sim.command import IDLE, steer
from game.sim.piece_movement import Motion, Path
from tests.bots import FLOOR, JUMP, NORTH, SOUTH
from tests.game.view.test_run_view import play, view_among

LEDGE, NEXT = (Platform(position=(0, -0.5, z), size=(3, 1, 3)) for z in (0, -6))
ROOM = [
    *(
        Platform(position=(7 * facing(yaw)[0], 3, 7 * facing(yaw)[1]), size=(15, 6, 1), yaw=yaw)
        for yaw in (0, 90, 180, 270)
    ),
    Platform(position=(0, 6.5, 0), size=(15, 1, 15)),
]


def faded(view):
    return set(view.scene(1.0, 1.5, 60).hidden)


def in_picture(camera, point):
    place = camera.project(point, 16 / 9)
    return place is not None and 0 < place[0] < 1 and 0 < place[1] < 1


@pytest.mark.parametrize("turn", [0, -3, -15, -22])
def test_a_wall_that_the_player_hugs_stays_solid_with_the_camera_on_their_side(turn):
    view = view_among(FLOOR, Platform(position=(0.9, 6, 0), size=(1, 12, 60)))
    for _ in range(40):
        view.rig.look(turn / 40, 0)
        assert play(view, NORTH)[0].eye[0] < 0.2 and not faded(view)
    assert in_picture(play(view, ticks=30)[-1], view.actor.state.body.position)


def test_a_low_wall_that_hides_the_legs_fades_and_does_not_move_the_camera():
    view = view_among(LEDGE, NEXT, Platform(position=(0, -2.25, 2), size=(16, 7.5, 1)))
    assert play(view, ticks=30)[-1] == play(view_among(LEDGE, NEXT), ticks=30)[-1]
    assert faded(view) == {2}


@pytest.mark.parametrize("pole_x", [-1.6, -0.7, 0.2])
def test_a_flag_that_hides_only_a_leg_fades(pole_x):
    pad = Checkpoint(position=(pole_x - 1.35, -2.1, 2.6), marker="flag")
    view = view_among(Platform(position=(0, -0.5, 0), size=(1, 1, 1)), pad)
    assert not pad.obstruction(0).crosses((0, 1, 0), play(view, ticks=20)[-1].eye)
    assert faded(view) == {1}


@pytest.mark.parametrize(("place", "hidden"), [((0, 5.5, 5), {1}), ((0, 2.6, -1.5), set())])
def test_a_ledge_overhead_fades_if_it_is_behind_the_player_and_hides_the_way_ahead(place, hidden):
    view = view_among(LEDGE, Platform(position=place, size=(3, 1, 3)))
    eye, ledge = play(view, ticks=30)[-1].eye, view.course.piece(1).shape_at(0)
    assert ledge.crosses((0, 0.2, -6), eye) and not ledge.crosses((0, 1.65, 0), eye)
    assert faded(view) == hidden


def test_lava_that_hides_only_the_feet_stays_in_sight():
    view = view_among(FLOOR, Hazard(position=(0, 0.5, 1.2), size=(4, 1, 1)))
    play(view, ticks=20)
    assert not faded(view)


@pytest.mark.parametrize("tile", [1, 4, 20])
def test_under_a_roof_of_any_tiles_the_camera_ducks_and_sees_the_landing(tile):
    across = range(-10 + tile // 2, 10, tile)
    roof = [Platform(position=(x, 2.8, z), size=(tile, 0.4, tile)) for x in across for z in across]
    view = view_among(LEDGE, NEXT, *roof)
    for camera in (view.rig.camera(1.0, 60), *play(view, JUMP, 60)):
        assert 1.8 < camera.eye[1] < 2.4 and 3 < camera.eye[2] < 7 and in_picture(camera, (0, 0, -6))
    assert not faded(view)


def test_looking_straight_down_under_a_low_roof_keeps_the_camera_off_the_players_head():
    view = view_among(FLOOR, Platform(position=(0, 2.8, 0), size=(30, 0.4, 30)))
    view.rig.look(0, 90)
    camera = play(view, ticks=90)[-1]
    assert dist(camera.eye, (0, 1.5, 0)) > 4 and in_picture(camera, (0, 0, 0))


def test_a_block_that_hides_half_the_player_fades():
    view = view_among(FLOOR, Platform(position=(1.1, 1.5, 1), size=(2, 3, 1)))
    play(view, ticks=20)
    assert faded(view) == {1}


@pytest.mark.parametrize("motion", [None, Motion((0.5, 0, 0))])
def test_a_lone_block_or_a_moving_one_fades_and_the_camera_stays_put(motion):
    size = (12, 1, 12) if motion else (4, 1, 4)
    view = view_among(FLOOR, Platform(position=(0, 3.5, 4), size=size, motion=motion))
    assert play(view, ticks=30)[-1] == play(view_among(FLOOR), ticks=30)[-1]
    assert faded(view) == {1}


def test_a_block_fades_if_it_hides_the_next_landing_and_not_if_it_is_beside_it():
    for x, hidden in ((0, {2}), (2.5, set())):
        view = view_among(LEDGE, NEXT, Platform(position=(x, 3, -2), size=(2, 4, 0.5)))
        play(view, ticks=20)
        assert faded(view) == hidden


def test_it_goes_under_a_roof_and_comes_out_again_without_a_jolt():
    view = view_among(FLOOR, Platform(position=(0, 3, -20), size=(12, 0.4, 24)))
    usual, eyes = view.rig.camera(1.0, 60).eye, [camera.eye for camera in play(view, NORTH, 420)]
    assert min(eye[1] for eye in eyes) < 2.8 and eyes[-1][1] == pytest.approx(usual[1], abs=0.05)
    assert max(dist(*pair) for pair in pairwise(eyes)) < 0.65


@pytest.mark.slow
@settings(max_examples=15)
@given(
    st.lists(
        st.tuples(st.floats(0, 360), st.floats(-4, 4), st.floats(-1, 1), st.booleans()),
        min_size=3,
        max_size=5,
    )
)
def test_in_a_room_it_stays_inside_whatever_the_player_does_and_no_wall_fades(moves):
    view = view_among(FLOOR, *ROOM)
    for yaw, right, down, jump in moves:
        for _ in range(50):
            view.rig.look(right, down / 4)
            (camera,) = play(view, steer(*facing(yaw), jump))
            assert max(abs(camera.eye[0]), abs(camera.eye[2])) < 6.3 and 0.2 < camera.eye[1] < 5.8
            assert not view._sightline.faded


def test_backed_against_a_wall_it_shows_the_player_and_the_ground_ahead():
    view = view_among(FLOOR, *ROOM)
    play(view, SOUTH, 80)
    camera, feet = play(view, IDLE, 60)[-1], view.actor.state.body.position
    assert in_picture(camera, add(feet, (0, 1, 0))) and in_picture(camera, add(feet, (0, 0, -12)))


def test_the_player_can_look_up_and_the_camera_stays_above_the_floor():
    view = view_among(FLOOR)
    view.rig.look(0, -200)
    camera = play(view, ticks=30)[-1]
    assert camera.eye[1] > 0.5 and in_picture(camera, (0, 12, -4)) and in_picture(camera, (0, 1.5, 0))


def test_it_does_not_turn_by_itself_when_told_not_to():
    view = view_among(FLOOR, camera=CameraPlan(route=((0, 0, 0), (40, 0, 0))))
    view.rig.auto_turn = False
    assert play(view, ticks=200)[-1].yaw == 0


@pytest.mark.parametrize(
    ("way_up", "command"),
    [
        (Ladder(position=(0, 4, -0.95), size=(1.4, 8, 0.3)), NORTH),
        (Fan(position=(0, 4.5, 0), size=(2, 9, 2), push=(0, 5, 0)), IDLE),
        (Platform(position=(0, -0.2, 0), size=(2, 0.5, 2), path=Path(((0, 8, 0),), 4.0, 5.0)), IDLE),
    ],
    ids=["ladder", "fan", "lift"],
)
def test_the_camera_keeps_its_distance_through_a_hatch(way_up, command):
    slabs = [Platform(position=(0, 7.5, z), size=(22, 1, 10)) for z in (-6.1, 6.1)]
    slabs += [Platform(position=(x, 7.5, 0), size=(10, 1, 2.2)) for x in (-6.1, 6.1)]
    view = view_among(FLOOR, way_up, *slabs)
    for _ in range(130):
        camera = play(view, command)[0]
        x, y, z = view.actor.state.body.position
        assert dist(camera.eye, (x, y + 1.3, z)) > 5 and in_picture(camera, (x, y + 1, z))
    assert y > 7.9


@pytest.mark.parametrize("opens", [{"unless": "key"}, {"motion": Motion((0, 0.1, 0), 4)}])
def test_a_shut_door_does_not_fade_to_show_the_floor_behind_it(opens):
    near, beyond = (Platform(position=(0, -0.5, z), size=(8, 1, 8)) for z in (0, -8))
    door = Platform(position=(0, 2, -4.2), size=(4, 4, 0.6), **opens)
    view = view_among(near, beyond, door, SignalButton(position=(3, 0.1, 3), signal="key"))
    play(view, ticks=20)
    assert not faded(view)
