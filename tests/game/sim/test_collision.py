"""The body among solids that stand still."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.geometry import cos_sin, facing
from game.pieces.platform import Platform
from game.pieces.ramp import Ramp
from game.pieces.speed import SpeedPad
from game.pieces.turntable import Turntable
from game.sim.command import IDLE, steer
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, TOP_FALL_SPEED, Physics
from game.sim.state import Body, EventKind
from tests.bots import EAST, FLOOR, JUMP, NORTH, SOUTH, WEST, Trace

FASTEST = Physics(speed=30, jump=40, gravity=-100)
BOOSTER = SpeedPad(position=FLOOR.position, size=FLOOR.size, boost=3)
FOIL = 0.001  # the thinnest piece allowed


@pytest.mark.parametrize("yaw", [0, 90, 180, 270, 33])
def test_every_side_of_a_block_is_solid(yaw):
    x, z = facing(yaw)
    block = Platform(position=(4 * x, 1, 4 * z), size=(4, 2, 2), yaw=yaw)
    run = Trace.among(FLOOR, block).play(steer(x, z), 60)
    assert run.position[0] * x + run.position[2] * z == approx(3 - BODY_RADIUS)
    assert run.speed < 0.1


def test_a_ceiling_ends_a_jump_at_once():
    run = Trace.among(FLOOR, Platform(position=(0, 3.5, 0))).play(JUMP).until_event(EventKind.LAND)
    assert run.peak == approx(3 - BODY_HEIGHT)
    assert run.state.tick < 30


@pytest.mark.parametrize(("headroom", "passes"), [(1.8, True), (1.7, False)])
def test_a_doorway_must_be_as_tall_as_the_body(headroom, passes):
    run = Trace.among(FLOOR, Platform(position=(4, headroom + 0.5, 0))).play(EAST, 70)
    assert (run.position[0] > 6) == passes


@pytest.mark.parametrize(("width", "passes"), [(0.82, True), (0.78, False)])
def test_a_doorway_must_be_as_wide_as_the_body(width, passes):
    posts = [Platform(position=(4, 1, side * (2 + width / 2)), size=(1, 2, 4)) for side in (-1, 1)]
    run = Trace.among(FLOOR, *posts, spawn=(0, 0, 0.1)).play(EAST, 70)
    assert (run.position[0] > 5) == passes
    assert run.state.progress.respawns == 0


@pytest.mark.parametrize(("height", "climbs"), [(0.34, True), (0.4, False)])
def test_a_kerb_is_walked_over_but_a_step_is_not(height, climbs):
    run = Trace.among(FLOOR, Platform(position=(4, height - 0.5, 0))).play(EAST, 35)
    assert run.position[1] == approx(height if climbs else 0)


@pytest.mark.parametrize(("height", "lands"), [(2.3, True), (2.35, False)])
def test_a_jump_that_falls_just_short_of_a_ledge_lands_on_it(height, lands):
    run = Trace.among(FLOOR, Platform(position=(3, height / 2, 0), size=(4, height, 4)))
    run.play(JUMP).until_event(EventKind.LAND, EAST)
    assert run.body.ground == (1 if lands else 0)


@given(st.floats(20, 22), st.floats(0, 90))
def test_the_fastest_runner_does_not_pass_through_the_thinnest_wall(distance, yaw):
    x, z = facing(yaw)
    wall = Platform(position=(distance * x, 2, distance * z), size=(40, 4, FOIL), yaw=yaw)
    run = Trace.among(BOOSTER, wall, physics=FASTEST).play(steer(x, z), 10)
    assert run.speed == approx(90, rel=0.01)
    run.play(steer(x, z), 20)
    assert run.position[0] * x + run.position[2] * z == approx(distance - BODY_RADIUS, abs=0.001)


@given(st.floats(0, 1))
def test_the_fastest_fall_and_jump_do_not_pass_through_the_thinnest_floor(offset):
    floor, roof = (Platform(position=(0, y, 0), size=(4, FOIL, 4)) for y in (0, 3 + offset))
    fall = Trace.among(floor, body=Body((0, 30 + offset, 0)), physics=FASTEST).until_event(EventKind.LAND)
    assert fall.states[-2].body.velocity[1] == -TOP_FALL_SPEED
    assert fall.position[1] == approx(0, abs=FOIL)
    jump = Trace.among(floor, roof, physics=FASTEST).play(JUMP, 20)
    assert jump.peak == approx(3 + offset - BODY_HEIGHT, abs=FOIL)


@pytest.mark.parametrize("command", [EAST, steer(1, 1), steer(1, 0.3, jump=True)])
def test_a_tiled_floor_is_as_smooth_as_one_slab(command):
    tiles = [
        Platform(position=(x * 1.1, -height / 2, z * 1.1), size=(1.1, height, 1.1))
        for x in range(14)
        for z in range(14)
        for height in [0.1 + 0.3 * ((x + z) % 4)]
    ]
    tiled, slab = Trace.among(*tiles).play(command, 110), Trace.among(FLOOR).play(command, 110)
    assert tiled.position == approx(slab.position)
    assert tiled.count(EventKind.LAND) == slab.count(EventKind.LAND)


@pytest.mark.parametrize("yaw", [0, 25, 90])
@pytest.mark.parametrize("jump", [False, True])
def test_a_wall_of_bricks_is_as_smooth_as_one_slab(yaw, jump):
    cos, sin = cos_sin(yaw)

    def brick(along, y, size):
        return Platform(position=(along * cos - sin, y, -along * sin - cos), size=size, yaw=yaw)

    bricks = [brick(x + y % 2 / 2, y + 0.5, (1, 1, 1)) for x in range(-1, 12) for y in range(5)]
    command = steer(cos - sin, -sin - cos, jump)  # along the wall and into it
    bricked = Trace.among(FLOOR, *bricks).play(command, 110)
    slab = Trace.among(FLOOR, brick(5, 2.5, (14, 5, 1))).play(command, 110)
    assert bricked.position == approx(slab.position)
    assert bricked.position[0] * cos - bricked.position[2] * sin > 7


@pytest.mark.parametrize("angle", [10, 30, 60, 90, 140])
def test_a_corner_holds_the_body_still_and_lets_it_leave(angle):
    walls = [Platform(position=(0, 2, -8), size=(0.1, 4, 30), yaw=side * angle / 2) for side in (-1, 1)]
    run = Trace.among(FLOOR, *walls, spawn=(0.1, 0, 0)).play(NORTH, 120)
    held = run.position
    assert run.play(NORTH, 10).position == approx(held, abs=1e-5)
    assert run.play(SOUTH, 20).position[2] > held[2] + 1.9
    assert run.state.progress.respawns == 0


def test_the_body_slides_round_a_pillar():
    run = Trace.among(FLOOR, Turntable(position=(3, 2, 0.4), size=(2, 4, 2), spin=0)).play(EAST, 90)
    assert run.position[0] > 5
    assert run.position[2] < -0.9


@pytest.mark.parametrize("physics", [Physics(), FASTEST])
@pytest.mark.parametrize("height", [1, 4, 9])
def test_a_ramp_is_walked_up_and_down_without_leaving_the_ground(physics, height):
    ramp = Ramp(position=(0, height / 2, -5), size=(4, height, 6))
    landing = Platform(position=(0, height - 0.5, -18), size=(4, 1, 20))
    run = Trace.among(FLOOR, ramp, landing, physics=physics).until(lambda run: run.position[2] < -9, NORTH)
    assert run.position[1] == approx(height)
    down = Trace.among(FLOOR, ramp, physics=physics, spawn=(0, height, -7.7))
    assert down.until(lambda run: run.position[2] > 0, SOUTH).position[1] == 0
    assert all(state.body.ground is not None for state in run.states + down.states)


def test_nobody_slips_down_a_ramp_and_its_high_side_is_a_wall():
    ramp = Ramp(position=(0, 2, 0), size=(4, 4, 4))
    run = Trace.among(FLOOR, ramp, spawn=(0, 3, 0))
    assert run.play(IDLE, 30).body[:3] == run.states[0].body[:3]
    assert run.play(EAST, 60).play(WEST, 90).position == approx((2 + BODY_RADIUS, 0, 0))


@given(st.floats(0, 1.5))
def test_the_fastest_runner_on_the_steepest_ramp_stops_at_a_ceiling(offset):
    ramp, roof = (
        Ramp(position=(0, 15, -20), size=(4, 30, 20)),
        Platform(position=(0, 20, -20), size=(9, FOIL, 40)),
    )
    run = Trace.among(BOOSTER, ramp, roof, physics=FASTEST, spawn=(0, 0, offset)).play(NORTH, 30)
    assert 17.5 < run.peak <= 20 - BODY_HEIGHT
