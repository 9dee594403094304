"""Movement does what the picture promises: on lifts and turntables, over joins, under roofs and on pads."""

from itertools import pairwise, permutations
from math import dist

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from pytest import approx

from engine.geometry import facing
from game.pieces import KINDS
from game.pieces.bounce import Bounce
from game.pieces.checkpoint import Checkpoint
from game.pieces.conveyor import Conveyor
from game.pieces.ice import Ice
from game.pieces.platform import Platform
from game.pieces.ramp import STEEPEST, Ramp
from game.pieces.speed import SpeedPad
from game.pieces.turntable import Turntable
from game.sim.command import IDLE, steer
from game.sim.physics import Physics
from game.sim.piece_movement import Motion
from game.sim.state import EventKind
from tests.bots import EAST, FLOOR, JUMP, NORTH, Trace

YAWS = st.floats(0, 360)
SPEEDS = st.sampled_from([2.0, 7.2, 9.5, 30.0])


def along(yaw, ahead, y, right=0.0):
    x, z = facing(yaw)
    return x * ahead - z * right, y, z * ahead + x * right


def heights_above(run, piece):
    return [state.body.position[1] - piece.shape_at(state.tick).top(0, 0) for state in run.states]


@given(st.floats(0.2, 20), st.floats(1, 8), st.floats(0, 1))
@example(4, 4, 0)
def test_a_jump_rises_its_usual_height_both_from_a_lift_and_from_where_it_began(swing, period, phase):
    lift = Platform(position=(0, -0.5, 0), motion=Motion((0, swing, 0), period, phase))
    run = Trace.among(lift, spawn=(0, lift.shape_at(0).top(0, 0), 0)).play(JUMP).play(IDLE, 27)
    assert max(heights_above(run, lift)) > 2.18
    assert run.peak - run.states[0].body.position[1] > 2.2


def test_a_pad_on_a_rising_lift_throws_its_full_height_above_itself():
    pad = Bounce(position=(0, -0.3, 0), motion=Motion((0, 6, 0), 8))
    assert max(heights_above(Trace.among(pad).play(IDLE, 50), pad)) > 5.95


@pytest.mark.parametrize(
    "floor",
    [
        *(Turntable(position=(2, -0.4, 0), spin=spin) for spin in (40, -120, 360)),
        Platform(position=(1.5, -0.5, 0), spin=70),
        Platform(position=(0, -0.5, 0), size=(1, 1, 1), motion=Motion((5, 1, 2), 3)),
        Bounce(position=(0, -0.3, 0), size=(1, 0.6, 1), motion=Motion((5, 0, 0), 3)),
    ],
    ids=lambda piece: piece.kind,
)
def test_hopping_in_place_lands_where_it_left(floor):
    run = Trace.among(floor).play(JUMP, 600)
    x, _, z = run.position
    assert run.count(EventKind.LAND) > 5 and not run.count(EventKind.RESPAWN)
    assert dist(floor.shape_at(600).to_local(x, z), floor.shape_at(0).to_local(0, 0)) < 0.15


def test_a_hop_that_is_steered_is_free_of_the_turntable():
    run = Trace.among(Turntable(position=(0, -0.4, 0), size=(30, 0.8, 30)), spawn=(5, 0, 0))
    steered = run.play(JUMP).play(EAST, 15).play(IDLE, 8).position
    assert run.play(IDLE, 15).position[::2] == steered[::2]


@pytest.mark.parametrize("kind", ["bounce", "conveyor", "speed", "ice", "turntable", "crumble"])
@pytest.mark.parametrize("sunk", [0, 0.001])
@pytest.mark.parametrize("first", [True, False])
def test_a_pad_that_is_level_with_the_floor_round_it_acts(kind, sunk, first):
    pad = KINDS[kind](position=(0, -0.25 - sunk, -4), size=(3, 0.5, 3))
    run = Trace.among(*((pad, FLOOR) if first else (FLOOR, pad))).play(NORTH, 30)
    steps = [event for event in run.events if event.kind is EventKind.STEP_ON]
    assert [run.course.piece(event.piece) for event in steps] == [pad]
    assert steps[0].position[2] == approx(-2.5, abs=0.15)


def test_of_pads_that_overlap_the_smaller_acts_in_any_order():
    rink, belt = Ice(position=(0, -0.5, 0), size=(20, 1, 20)), Conveyor(position=(0, -0.5, 0), size=(6, 1, 6))
    for pieces in permutations((FLOOR, rink, belt, SpeedPad(position=(0, -0.5, 0), size=(2, 1, 2)))):
        run = Trace.among(*pieces).play()
        assert run.course.piece(run.body.ground).kind == "speed"


def upper_storey(yaw, thickness, gap):
    pad = Checkpoint(position=along(yaw, 6, 0.05 - thickness - gap), yaw=yaw)
    storey = Platform(position=(0, -thickness / 2, 0), size=(30, thickness, 30), yaw=yaw)
    return storey, Platform(position=(0, -thickness - gap - 0.5, 0), size=(30, 1, 30)), pad


@given(YAWS, st.floats(0.01, 1.5), st.floats(1.9, 2.4), st.booleans())
def test_a_checkpoint_does_not_count_from_the_storey_above(yaw, thickness, gap, jump):
    run = Trace.among(*upper_storey(yaw, thickness, gap)).play(steer(*facing(yaw), jump), 90)
    assert run.state.progress.checkpoint == 1


@pytest.mark.parametrize(("ceiling", "thickness"), [(3, 0.3), (3, 1), (2.4, 0.3)])
def test_nor_does_one_that_is_as_tall_as_a_gate(ceiling, thickness):
    storey = Platform(position=(0, ceiling + thickness / 2, 0), size=(30, thickness, 30))
    for spawn_y, counts in ((ceiling + thickness, False), (0, True)):
        run = Trace.among(
            FLOOR, storey, Checkpoint(position=(0, 1.5, -4), size=(3, 3, 1)), spawn=(0, spawn_y, 0)
        )
        assert (run.play(NORTH, 50).state.progress.checkpoint == 2) == counts


def test_it_counts_on_dropping_through_a_hole_without_leaving_its_column():
    pad, lid = Checkpoint(position=(0, 0.05, -4), size=(8, 0.1, 8)), Platform(position=(0, 2.5, 0))
    run = Trace.among(FLOOR, pad, lid, spawn=(0, 3, 1.5))
    assert run.play(NORTH, 25).state.progress.checkpoint == 1
    assert run.until_event(EventKind.LAND, NORTH).state.progress.checkpoint == 2


@pytest.mark.parametrize(("wall_x", "counts"), [(-8, False), (-30, True)])
def test_a_checkpoints_span_stops_at_a_wall(wall_x, counts):
    wall = Platform(position=(wall_x, 3, 0), size=(0.2, 6, 40))
    run = Trace.among(FLOOR, wall, Checkpoint(position=(-20, 0.05, -5), span=50)).play(NORTH, 70)
    assert (run.state.progress.checkpoint == 2) == counts


@pytest.mark.parametrize("y", [0.05, -0.3])
def test_jumping_over_a_checkpoint_in_the_open_counts_even_if_it_is_sunk(y):
    run = Trace.among(FLOOR, Checkpoint(position=(0, y, -3), size=(1, 0.1, 1))).play(steer(0, -1, True), 45)
    assert run.state.progress.checkpoint == 2 and not run.count(EventKind.LAND)


SURFACES = st.lists(
    st.tuples(
        st.floats(0.5, 5),  # its length
        st.sampled_from([0.0, STEEPEST, -STEEPEST]) | st.floats(-STEEPEST, STEEPEST),  # its slope
        st.sampled_from([0.0, 0.0, 0.3, -0.3]),  # the kerb before it, between two flat ones
    ),
    min_size=2,
    max_size=6,
)


def joined(surfaces, yaw):
    """A road of flats and ramps, each beginning where the last ends, and its length."""
    pieces, far, y, flat = [Platform(position=(0, -0.5, 0), size=(40, 1, 8), yaw=yaw)], 4.0, 0.0, True
    for metres, slope, kerb in (*surfaces, (80, 0.0, 0.0)):
        rise = slope * metres if abs(slope) > 0.01 else 0.0
        y += kerb if flat and not rise else 0.0
        if rise:
            middle, size = along(yaw, far + metres / 2, y + rise / 2), (40, abs(rise), metres)
            pieces.append(Ramp(position=middle, size=size, yaw=yaw + 180 * (rise < 0)))
        under = along(yaw, far + metres / 2, min(y, y + rise) - 5)
        pieces.append(Platform(position=under, size=(40, 10, metres), yaw=yaw))
        far, y, flat = far + metres, y + rise, not rise
    return pieces, far - 80


@pytest.mark.slow
@settings(max_examples=150)
@given(SURFACES, YAWS, st.floats(-20, 20), SPEEDS, st.none() | st.integers(0, 50))
@example([(4, 1.0, 0.0), (4, 0.0, 0.0)], 0, 0, 7.2, 0)
def test_running_over_joined_surfaces_never_loses_speed(surfaces, yaw, slant, speed, first_hop):
    pieces, far = joined(surfaces, yaw)
    run, (x, z) = Trace.among(*pieces, physics=Physics(speed=speed)), facing(yaw)

    def player(state):
        return steer(*facing(yaw + slant), jump=first_hop is not None and state.tick >= first_hop)

    run.until(lambda run: run.position[0] * x + run.position[2] * z > far + 1, player, 1500)
    strides = [dist(a.body.position[::2], b.body.position[::2]) for a, b in pairwise(run.states[6:])]
    assert min(strides) > 0.99 * speed / 60


@pytest.mark.slow
@given(YAWS, st.floats(0.2, STEEPEST), SPEEDS, st.sampled_from([-1, 1]))
def test_the_body_slides_where_a_ramp_meets_a_ceiling_as_it_does_along_a_wall(yaw, slope, speed, side):
    def sideways(*pieces):
        run = Trace.among(FLOOR, *pieces, physics=Physics(speed=speed))
        x, _, z = run.play(steer(*facing(yaw)), round(600 / speed)).position
        ahead_x, ahead_z = facing(yaw)
        end_x, _, end_z = run.play(steer(*facing(yaw - 45 * side)), 60).position
        return ((end_z - z) * ahead_x - (end_x - x) * ahead_z) * side

    ramp = Ramp(position=along(yaw, 6, 4 * slope), size=(90, 8 * slope, 8), yaw=yaw)
    roof = Platform(position=(0, 3.3, 0), size=(90, 1, 90), yaw=yaw)
    wall = Platform(position=along(yaw, 6, 2), size=(90, 4, 1), yaw=yaw)
    assert sideways(ramp, roof) == approx(sideways(wall), rel=0.05)


def test_the_body_slides_along_a_kerb_that_a_ceiling_leaves_no_room_on():
    kerb, roof = (
        Platform(position=(0, -0.2, -4), size=(40, 1, 4)),
        Platform(position=(0, 2.5, 0), size=(40, 1, 40)),
    )
    x, y, z = Trace.among(FLOOR, kerb, roof).play(steer(1, -1), 60).position
    assert x > 4.5 and y == 0 and z > -1.61
