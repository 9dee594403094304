"""Floors that act on whoever stands on them."""

import pytest
from pytest import approx

from engine.geometry import facing, length
from game.pieces.bounce import Bounce
from game.pieces.conveyor import Conveyor
from game.pieces.ice import Ice
from game.pieces.platform import Platform
from game.pieces.speed import SpeedPad
from game.pieces.turntable import Turntable
from game.sim.command import IDLE
from game.sim.physics import BODY_RADIUS, Physics
from game.sim.state import Body, EventKind
from tests.bots import EAST, FLOOR, JUMP, NORTH, RESPAWN, SOUTH, Trace

EVERYWHERE = {"position": FLOOR.position, "size": FLOOR.size}


@pytest.mark.parametrize("gravity", [-25, -10])
@pytest.mark.parametrize("command", [IDLE, JUMP])
@pytest.mark.parametrize("drop", [0.1, 4])
def test_a_bounce_pad_throws_to_its_height_whatever_the_fall_or_the_button(gravity, command, drop):
    pad = Bounce(position=(0, -0.3, 0), height=6)
    run = Trace.among(pad, body=Body((0, drop, 0)), physics=Physics(gravity=gravity))
    for _ in range(3):
        run.until_event(EventKind.LAND, command)
    assert run.peak == approx(6, abs=0.001)
    assert run.count(EventKind.JUMP) == 0


def test_walking_on_to_a_low_bounce_pad_keeps_the_running_speed():
    run = Trace.among(FLOOR, Bounce(position=(4, 0, 0))).until(lambda run: run.position[1] > 4, EAST)
    assert run.speed == approx(7.2)


@pytest.mark.parametrize("yaw", [0, 90, 200])
def test_a_conveyor_carries_the_way_it_faces(yaw):
    x, z = facing(yaw)
    assert Trace.among(Conveyor(**EVERYWHERE, yaw=yaw, speed=3)).play(IDLE, 60).position == approx(
        (3 * x, 0, 3 * z)
    )


@pytest.mark.parametrize("command", [NORTH, SOUTH])
def test_a_conveyor_adds_its_speed_to_the_runners(command):
    carried, walked = (
        Trace.among(floor).play(command, 60) for floor in (Conveyor(**EVERYWHERE, speed=3), FLOOR)
    )
    assert carried.position[2] == approx(walked.position[2] - 3)


def test_a_conveyor_lets_go_at_its_end_and_cannot_crush_against_a_wall():
    belt = Conveyor(position=(0, -0.4, 0), speed=20)
    delivered = Trace.among(FLOOR, belt, spawn=(0, 0.1, 0)).play(IDLE, 60)
    assert -3 < delivered.position[2] < -2
    blocked = Trace.among(belt, Platform(position=(0, 1, -3.5)), spawn=(0, 0.1, 0)).play(IDLE, 60)
    assert blocked.position == approx((0, 0.1, -1.5 + BODY_RADIUS))


def test_a_speed_pad_boosts_until_its_time_has_run_from_leaving_it():
    pad = SpeedPad(position=(0, -0.4, 0), boost=1.5, lasts=1)
    run = (
        Trace.among(FLOOR, pad, spawn=(0, 0.1, 0))
        .play(IDLE, 120)
        .until(lambda run: run.body.ground == 0, EAST)
    )
    assert run.play(EAST, 59).speed == approx(7.2 * 1.5)
    assert run.play(EAST, 4).speed == approx(7.2)


def test_a_boost_lengthens_a_jump_but_does_not_raise_it():
    run = Trace.among(SpeedPad(**EVERYWHERE, boost=1.5)).play(EAST, 10)
    take_off = run.position[0]
    run.play(EAST._replace(jump=True)).until_event(EventKind.LAND, EAST)
    assert run.position[0] - take_off == approx(6.05 * 1.5, abs=0.18)
    assert run.peak == approx(2.205, abs=0.001)


def test_a_respawn_ends_a_boost():
    run = Trace.among(FLOOR, SpeedPad(position=(0, -0.4, -4))).play(NORTH, 40)
    assert run.speed > 10
    assert run.play(RESPAWN).play(EAST, 20).speed == approx(7.2)


def test_ice_is_slow_to_start_and_slow_to_stop():
    run = Trace.among(Ice(**EVERYWHERE))
    assert run.play(EAST, 6).speed < 1
    assert run.play(EAST, 60).speed == approx(7.2)
    let_go = run.position[0]
    assert 3 < run.until(lambda run: run.speed == 0).position[0] - let_go < 3.5


@pytest.mark.parametrize("spin", [45, -45, 765])
def test_a_turntable_carries_the_player_round_without_flinging_them(spin):
    run = Trace.among(Turntable(position=(0, -0.4, 0), spin=spin), spawn=(3, 0, 0)).play(IDLE, 120)
    assert run.position == approx((0, 0, -3 if spin > 0 else 3), abs=1e-5)  # anticlockwise from above
    assert length(*run.play(IDLE, 600).position[::2]) == approx(3, abs=1e-4)


def test_a_turntable_is_round():
    table = Turntable(position=(0, -0.4, 0), spin=0)
    assert Trace.among(table, body=Body((3.2, 0.1, 0))).play(IDLE, 20).body.ground == 0
    assert Trace.among(table, body=Body((3.2, 0.1, 3.2))).play(IDLE, 20).body.ground is None
