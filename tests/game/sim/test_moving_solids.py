"""Riding, jumping from, being pushed by, crushed by and respawning on what moves."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.pieces.checkpoint import Checkpoint
from game.pieces.platform import Platform
from game.sim.command import IDLE
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.sim.piece_movement import Motion
from game.sim.state import Body, EventKind
from tests.bots import EAST, FLOOR, JUMP, NORTH, RESPAWN, Trace


def ferry(offset, period=4.0):
    return Platform(position=(0, -0.5, 0), motion=Motion(offset, period))


def on_deck(run, piece):
    """Where the feet are, from the middle of the piece's top."""
    deck = piece.shape_at(run.state.tick)
    x, y, z = run.position
    return x - deck.x, y - deck.y - deck.half_y, z - deck.z


@pytest.mark.parametrize("offset", [(5, 0, 0), (0, 4, 0), (3, -2, 4), (0, 70, 0), (70, 0, 0)])
def test_a_rider_keeps_their_spot_and_their_footing(offset):
    piece = ferry(offset)
    run = Trace.among(piece, spawn=(1.5, 0, -1))
    for _ in range(240):
        assert on_deck(run.play(), piece) == approx((1.5, 0, -1), abs=1e-6)
        assert run.body.ground == 0


def test_walking_on_a_platform_is_relative_to_it():
    piece = ferry((5, 1, 2))
    riding, ashore = Trace.among(piece).play(EAST, 15), Trace.among(FLOOR).play(EAST, 15)
    assert on_deck(riding, piece) == approx(ashore.position)


def test_a_jump_keeps_the_platforms_speed_and_lands_on_the_same_spot():
    piece = ferry((20, 0, 0), period=20)
    run = Trace.among(piece).play(JUMP).until_event(EventKind.LAND)
    assert run.position[0] > 5
    assert on_deck(run, piece) == approx((0, 0, 0), abs=0.1)


def test_steering_in_the_air_sheds_the_platforms_speed():
    run = Trace.among(ferry((20, 0, 0), period=20)).play(JUMP).play(NORTH, 15)
    assert run.body.drift == (0, 0)


def test_a_sinking_lift_does_not_shorten_a_jump():
    run = Trace.among(ferry((0, -3, 0), period=6)).play(IDLE, 5)
    take_off = run.position[1]
    assert run.play(JUMP).play(IDLE, 26).peak == approx(take_off + 2.205, abs=0.001)
    assert run.until_event(EventKind.LAND).body.ground == 0


def test_a_toe_on_a_leaving_ferry_does_not_drag_the_player_off_the_quay():
    leaving = Platform(position=(2, -0.5, 0), motion=Motion((2, 0, 0), phase=0.0))
    quay = Platform(position=(-2, -0.5, 0))
    assert Trace.among(leaving, quay, spawn=(-0.2, 0, 0)).play(IDLE, 60).position == approx(
        (-0.2, 0, 0), abs=0.06
    )


@pytest.mark.parametrize("period", [4, 0.3])
def test_a_moving_wall_pushes_the_player_ahead_of_it(period):
    wall = Platform(position=(-1, 1, 0), size=(0.01, 2, 4), motion=Motion((5, 0, 0), period))
    run = Trace.among(FLOOR, wall).play(IDLE, round(period * 30))
    assert run.position == approx((4 + BODY_RADIUS, 0, 0), abs=0.02)
    assert run.state.progress.respawns == 0


def test_a_turning_wall_sweeps_the_player_along():
    gate = Platform(position=(0, 1, 0), size=(12, 2, 0.2), spin=60)
    run = Trace.among(FLOOR, gate, spawn=(2, 0, -1)).play(IDLE, 90)
    assert run.position[0] < 0
    assert run.state.progress.respawns == 0


@pytest.mark.parametrize("yaw", [30, 45, 60])
def test_a_push_against_a_slanting_wall_slides_the_player_along_it(yaw):
    pusher = Platform(position=(-1, 1, 0), size=(1, 2, 30), motion=Motion((4, 0, 0)))
    wall = Platform(position=(2, 1, 0), size=(0.2, 2, 30), yaw=yaw)
    run = Trace.among(FLOOR, pusher, wall).play(IDLE, 60)
    assert run.state.progress.respawns == 0
    assert run.position[0] == approx(3.5 + BODY_RADIUS)
    assert run.position[2] > 1


@given(st.floats(0.4, 4), st.floats(2, 4))
def test_a_push_into_a_wall_crushes_and_never_passes_through(period, distance):
    pusher = Platform(position=(-1, 1, 0), size=(1, 2, 4), motion=Motion((7, 0, 0), period))
    run = Trace.among(FLOOR, pusher, Platform(position=(distance, 1, 0), size=(0.01, 2, 4)), spawn=(0, 0, 5))
    run.states[0] = run.state._replace(body=Body((0, 0, 0), ground=0))
    run.until_event(EventKind.HURT)
    assert max(state.body.position[0] for state in run.states) < distance - BODY_RADIUS
    assert (run.position, run.state.progress.respawns) == ((0, 0, 5), 1)


@given(st.floats(0.4, 4), st.floats(3, 5))
def test_a_lift_crushes_against_a_ceiling_and_never_passes_through(period, height):
    roof = Platform(position=(0, height, 0), size=(4, 0.01, 4))
    run = Trace.among(ferry((0, 7, 0), period), roof, FLOOR, body=Body((0, 0, 0), ground=0), spawn=(9, 0, 0))
    assert run.until_event(EventKind.HURT).peak < height - BODY_HEIGHT


def test_a_press_crushes_only_when_it_leaves_no_room():
    def press(lowest):
        block = Platform(position=(0, lowest + 2.5, 0), motion=Motion((0, -2, 0)))
        return Trace.among(FLOOR, block, body=Body((0, 0, 0), ground=0), spawn=(9, 0, 0)).play(IDLE, 120)

    assert press(BODY_HEIGHT + 0.01).count(EventKind.HURT) == 0
    assert press(BODY_HEIGHT - 0.05).count(EventKind.HURT) == 1


@pytest.mark.parametrize("ticks", [20, 60, 170])
def test_a_spawn_rides_its_platform(ticks):
    piece = ferry((9, 3, 0))
    run = Trace.among(piece, spawn=(1, 0, 1)).play(IDLE, ticks).play(RESPAWN)
    assert on_deck(run, piece) == approx((1, 0, 1))
    assert on_deck(run.play(IDLE, 30), piece) == approx((1, 0, 1))


@pytest.mark.parametrize("ticks", [20, 60, 170])
def test_a_checkpoint_rides_its_platform(ticks):
    piece = ferry((9, 3, 0))
    pad = Checkpoint(position=(0, 0.05, -1), size=(1, 0.1, 1), motion=piece.motion)
    run = Trace.among(piece, pad, spawn=(0, 0, 1)).until_event(EventKind.CHECKPOINT, NORTH)
    run.play(IDLE, ticks).until_event(EventKind.FALL, NORTH)
    assert on_deck(run, piece) == approx((0, 0, -1))
    assert run.body.ground == 0
