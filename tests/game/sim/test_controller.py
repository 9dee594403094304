"""How the player runs and jumps."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.pieces.platform import Platform
from game.sim.command import FULL_TILT, IDLE, Command, steer
from game.sim.physics import Physics
from game.sim.state import Body, EventKind
from tests.bots import EAST, FLOOR, JUMP, WEST, Trace

LEAP = EAST._replace(jump=True)
LEDGE = Platform(position=(0, -0.5, 0), size=(4, 1, 4))


@pytest.mark.parametrize(
    ("physics", "height", "reach"), [(Physics(), 2.205, 6.05), (Physics(9.5, 13.5, -25), 3.645, 10.26)]
)
def test_a_running_jump_has_the_promised_height_and_reach(physics, height, reach):
    run = Trace.among(FLOOR, physics=physics).play(EAST, 10)
    take_off = run.position[0]
    run.play(LEAP).until_event(EventKind.LAND, EAST)
    assert (physics.jump_height, physics.reach(0)) == approx((height, reach), abs=0.005)
    assert run.peak == approx(height, abs=0.001)
    # The landing is within the last tick.
    assert run.states[-2].body.position[0] < take_off + reach <= run.position[0]


def test_reach_shrinks_with_the_rise_and_ends_at_the_peak():
    physics = Physics()
    assert physics.reach(-1) > physics.reach(0) > physics.reach(2.2) > physics.reach(2.21) == 0


def test_a_tap_is_a_full_jump():
    tapped, held = Trace.among(FLOOR).play(JUMP).play(IDLE, 45), Trace.among(FLOOR).play(JUMP, 46)
    assert [state.body.position for state in tapped.states] == [state.body.position for state in held.states]


def test_holding_jump_jumps_again_on_each_landing():
    run = Trace.among(FLOOR).until_event(EventKind.LAND, JUMP)
    assert run.count(EventKind.JUMP) == 1
    assert run.play(JUMP).count(EventKind.JUMP) == 2


def test_there_is_no_second_jump_in_the_air():
    run = Trace.among(FLOOR).play(lambda state: Command(jump=state.tick % 2 == 0), 45)
    assert run.count(EventKind.JUMP) == 1
    assert run.peak == approx(2.205, abs=0.001)


@pytest.mark.parametrize(("late_ticks", "jumps"), [(1, 1), (7, 1), (8, 0)])
def test_coyote_time_lasts_012_seconds(late_ticks, jumps):
    run = Trace.among(LEDGE).until(lambda run: run.body.ground is None, EAST)
    assert run.play(EAST, late_ticks - 1).play(LEAP).count(EventKind.JUMP) == jumps


@pytest.mark.parametrize(("early_ticks", "jumps"), [(1, 1), (6, 1), (7, 0)])
def test_a_jump_pressed_up_to_010_seconds_early_is_kept(early_ticks, jumps):
    falling = Body((0, 3, 0))
    landing = Trace.among(FLOOR, body=falling).until_event(EventKind.LAND).state.tick
    run = Trace.among(FLOOR, body=falling).play(IDLE, landing - early_ticks).play(JUMP).play(IDLE, 90)
    assert run.count(EventKind.JUMP) == jumps


def test_top_speed_and_a_full_stop_each_take_a_tenth_of_a_second():
    run = Trace.among(FLOOR)
    assert run.play(EAST, 5).speed < 7.1
    assert run.play(EAST).speed == approx(7.2)
    assert run.play(IDLE, 5).speed > 0.1
    assert run.play(IDLE).speed == 0


@given(st.integers(-FULL_TILT, FULL_TILT), st.integers(-FULL_TILT, FULL_TILT))
def test_speed_follows_the_tilt_and_diagonals_are_no_faster(x, z):
    run = Trace.among(FLOOR).play(Command(x, z), 8)
    assert run.speed == approx(7.2 * min(1, (x * x + z * z) ** 0.5 / FULL_TILT))
    assert run.body.velocity[0] * z == approx(run.body.velocity[2] * x)


def test_control_in_the_air_is_as_good_as_on_the_ground():
    walking = Trace.among(FLOOR).play(EAST, 11).play(WEST, 20)
    jumping = Trace.among(FLOOR).play(LEAP).play(EAST, 10).play(WEST, 20)
    assert jumping.body.ground is None
    assert jumping.position[0] == walking.position[0]


def test_steer_keeps_a_gentle_tilt_and_caps_a_long_one():
    assert steer(0.25, 0) == Command(32, 0)
    assert steer(30, -40, jump=True) == Command(76, -102, True)
