"""Paths, turns, parents, slopes and fans."""

from dataclasses import replace
from math import cos, dist, radians, sin, tan

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.geometry import scaled, subtract
from engine.rotation import place, turn
from game.pieces.coin import Coin
from game.pieces.conveyor import Conveyor
from game.pieces.fan import Fan
from game.pieces.hazard import Hazard
from game.pieces.piece import DrawState
from game.pieces.platform import Platform
from game.pieces.turntable import Turntable
from game.sim.command import IDLE, steer
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Path, Turn, corners
from game.sim.state import Body, EventKind
from tests.bots import EAST, FLOOR, JUMP, NORTH, SOUTH, Trace
from tests.playground import heap

CORNER = (0, 0, -6), (3, 0, -6)
DECK = Platform(position=(0, -0.5, 0), id="deck")


@pytest.mark.parametrize(
    ("path", "places"),
    [
        (Path(CORNER), {1: (0, 0, -3), 2.5: (1.5, 0, -6), 3.5: (1.5, 0, -6), 5: (0, 0, -3), 7: (0, 0, -3)}),
        (
            Path(CORNER, pause=1),
            {2.5: CORNER[0], 4.9: CORNER[1], 6.5: CORNER[0], 9.5: (0, 0, 0), 11: (0, 0, -3)},
        ),
        (Path(((4, 0, 0), (4, 3, 0)), 1, repeat="loop"), {9.5: (2, 1.5, 0), 13: (1, 0, 0)}),
        (Path(((4, 0, 0), (0, 0, 0)), 2, 1, "loop"), {5.5: (0, 0, 0), 7: (2, 0, 0)}),
        (Path(CORNER, repeat="once"), {1: (0, 0, -3), 3: CORNER[1], 999: CORNER[1]}),
        (Path(CORNER, phase=0.5), {0: CORNER[1], 3: (0, 0, 0)}),
    ],
)
def test_where_a_path_is_at_each_second(path, places):
    for seconds, offset in places.items():
        assert Platform(position=(0, 0, 0), path=path).centre(seconds * 60) == pytest.approx(offset)


@given(st.tuples(*[st.floats(-360, 360)] * 3))
def test_orientation_is_yaw_of_pitch_of_roll_and_is_drawn_so(angles):
    piece = Platform(position=(0, 0, 0), **dict(zip(("yaw", "pitch", "roll"), angles, strict=True)))
    wanted = place((0, 0, 0), turn(*angles), (1, 2, 3))
    assert piece.frame(0).point((1, 2, 3)) == pytest.approx(wanted, abs=1e-6)
    assert place((0, 0, 0), piece.part(DrawState()).rotation, (1, 2, 3)) == pytest.approx(wanted, abs=1e-6)


def test_turns_are_right_handed_about_the_pivot_and_come_before_spin_and_motion():
    bob = Platform(position=(0, 0, 0), yaw=70, turn=Turn((0, 0, 5), 90.0), pivot=(0, 4, 0))
    assert bob.centre(60) == pytest.approx((4, 4, 0))
    assert replace(bob, turn=Turn((0, 0, 1), -90.0, phase=0.25)).centre(0) == pytest.approx((-4, 4, 0))
    assert replace(bob, spin=90.0, motion=Motion((1, 0, 0))).centre(60) == pytest.approx((1, 4, -4))
    pendulum = replace(bob, turn=Turn((0, 0, 1), swing=30.0, period=2.0))
    assert [pendulum.centre(tick)[0] for tick in (0, 30, 60, 90)] == pytest.approx([0, 2, 0, -2])


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_bounds_and_pace_hold_every_corner_at_every_tick(seed):
    course = heap(seed, 3)
    for _, piece in course.loaded(course.spawn):
        half = (
            np.array(piece.size) / 2
            if not piece.is_round
            else np.array(piece.size)[[0, 1, 0]] / (2.83, 2, 2.83)
        )
        for tick in range(0, 600, 37):
            for corner in corners((*-half, *half)):
                here, there = (np.array(piece.frame(at).point(corner)) for at in (tick, tick + 1))
                assert (here > np.subtract(piece.bounds[:3], 1e-6)).all() and (
                    here < np.add(piece.bounds[3:], 1e-6)
                ).all()
                assert dist(here, there) <= piece.pace + 1e-6 and abs(here[1] - there[1]) <= piece.lift + 1e-6


def test_a_coin_rides_a_turntable_that_rides_a_ferry():
    ferry = replace(DECK, position=(0, -3, 0), yaw=40, path=Path(CORNER))
    table = Turntable(position=(0, -0.4, 0), spin=90.0, id="table", parent="deck")
    run = Trace.among(Coin(position=(2, 1, 0), parent="table"), table, ferry, spawn=(-2, 0, 0)).play(IDLE, 60)
    assert run.course.piece(0).centre(60) == pytest.approx((0, 1, -5))
    assert run.position == pytest.approx((0, 0, -1), abs=1e-6)


@pytest.mark.slow
@pytest.mark.parametrize("speed", [2.0, 12.0, 60.0])
def test_a_lift_and_ferry_carries_the_player_round_every_corner(speed):
    deck = replace(DECK, path=Path(((0, 9, 0), (8, 9, 0), (8, -3, 8)), speed, 0.2, "loop"))
    for state in Trace.among(deck).play(IDLE, 900).states:
        assert state.body.ground == 0
        assert deck.frame(state.tick).local_point(state.body.position) == pytest.approx((0, 0.5, 0), abs=1e-6)


def test_a_rocking_ship_keeps_its_passenger_in_one_place():
    hull = replace(DECK, size=(6, 1, 14), turn=Turn((0.3, 0, 1), swing=12.0), path=Path(((0, 0, -30),)))
    cabin = Platform(position=(0, 1, 3), size=(3, 2, 3), parent="deck")
    run = Trace.among(hull, cabin, spawn=(0.5, 2, 3)).play(IDLE, 1200)
    assert all(state.body.ground == 1 for state in run.states)
    assert run.course.piece(1).frame(1200).local_point(run.position) == pytest.approx((0.5, 1, 0), abs=0.15)


def slope(degrees, **more):
    """A plank whose top rises northwards through (0, 0, -2)."""
    angle = radians(degrees)
    middle = 0, 5 * sin(angle) - 0.5 * cos(angle), -2 - 5 * cos(angle) - 0.5 * sin(angle)
    return Platform(position=middle, size=(6, 1, 16), pitch=degrees, **more)


@pytest.mark.parametrize("degrees", [3, 20, 45, 49])
def test_a_gentle_slope_is_walked_up_stood_on_and_walked_down(degrees):
    run = Trace.among(FLOOR, slope(degrees)).play(NORTH, 60)
    assert run.speed == pytest.approx(7.2)
    there = run.play(IDLE, 10).position
    assert run.play(IDLE, 60).position == there
    assert there[1] == pytest.approx((-2 - there[2] + 0.4) * tan(radians(degrees)))
    assert all(state.body.ground is not None for state in run.play(SOUTH, 70).states) and run.position[1] == 0


@pytest.mark.parametrize("degrees", [52, 65, 85])
def test_a_steep_slope_cannot_be_climbed_and_sheds_whoever_lands_on_it(degrees):
    assert Trace.among(FLOOR, slope(degrees)).play(steer(0, -1, True), 300).peak < 2.3
    dropped = Trace.among(FLOOR, slope(degrees), body=Body((0, 7, -1.6 - 6 / tan(radians(degrees)))))
    assert dropped.until_event(EventKind.LAND, NORTH, 60).body.ground == 0


def test_a_steep_groove_holds_the_player_who_can_walk_along_it_and_jump():
    sides = [Platform(position=(x * 2, 3, 0), size=(10, 0.5, 30), roll=x * 62) for x in (-1, 1)]
    run = Trace.among(*sides, body=Body((0.3, 6, 0))).play(IDLE, 90).play(NORTH, 30)
    assert run.body.ground is not None and run.position[2] < -3
    assert run.play(JUMP, 20).position[1] > run.states[110].body.position[1] + 2
    assert run.count(EventKind.HURT) == 0


def test_the_low_end_of_a_leaning_beam_is_a_kerb_and_its_underside_a_wall():
    beam = Platform(position=(0, 1.4, -7), size=(2, 0.3, 10), pitch=15)
    assert Trace.among(FLOOR, beam).play(NORTH, 80).position[1] > 2
    under = Trace.among(FLOOR, beam, spawn=(0, 0, -14)).play(SOUTH, 90)
    assert under.position[1] == 0 and -10.5 < under.position[2] < -9


def test_a_log_is_walked_along_and_rolls_off_whoever_stands_still():
    log = Platform(position=(0, -1, -8), size=(2, 20, 2), shape="round", pitch=90)
    assert Trace.among(log).play(NORTH, 100).position == pytest.approx((0, 0, -11.7), abs=0.1)
    rolling = Trace.among(replace(log, turn=Turn((0, 0, 1), 60.0))).play(IDLE, 15)
    assert rolling.position[0] == pytest.approx(-0.26, abs=0.02)
    assert rolling.until_event(EventKind.FALL, most_ticks=240).count(EventKind.HURT) == 0


@pytest.mark.parametrize("period", [4.0, 1.0, 0.5])
def test_a_thin_hammer_shoves_and_does_not_crush(period):
    swing = Turn((0, 0, 1), swing=60.0, period=period, phase=0.75)
    run = Trace.among(FLOOR, Platform(position=(0, 1.3, 0), size=(0.05, 2, 3), turn=swing, pivot=(0, 8, 0)))
    assert run.play(IDLE, round(period * 30)).position[0] > 3 and run.count(EventKind.HURT) == 0


def test_a_pusher_punches_and_rests():
    pusher = Platform(position=(-3, 1, 0), size=(2, 2, 2), path=Path(((4, 0, 0),), 30.0, 1.0))
    assert Trace.among(FLOOR, pusher).play(IDLE, 40).position == pytest.approx((2.4, 0, 0))


def test_a_tilted_hazard_kills_where_it_is_drawn_and_not_in_the_box_round_it():
    bar = Hazard(position=(0, 3, -4), size=(12, 0.3, 0.3), roll=45)
    assert Trace.among(FLOOR, bar).play(NORTH, 60).count(EventKind.HURT) == 0
    assert Trace.among(FLOOR, bar, spawn=(-1.2, 0, 0)).play(NORTH, 60).count(EventKind.HURT) == 1


def test_round_pieces_have_no_corners_and_what_is_not_solid_is_passed_through():
    disc = Hazard(position=(0, 0.5, 0), size=(6, 1, 6), shape="round")
    assert Trace.among(FLOOR, disc, spawn=(2.6, 0, 2.6)).play(IDLE, 5).count(EventKind.HURT) == 0
    assert Trace.among(FLOOR, Platform(position=(0, 1, -3), solid=False)).play(NORTH, 60).position[2] < -6


def test_a_tilted_conveyor_carries_uphill():
    run = Trace.among(Conveyor(position=(0, -0.5, 0), size=(4, 1, 20), pitch=20)).play(IDLE, 30)
    assert (
        dist(run.position, run.play(IDLE, 60).position) == pytest.approx(3, abs=0.01) and run.position[1] > 1
    )


def test_a_fan_carries_at_the_speed_of_its_air_and_holds_the_player_near_its_top():
    run = Trace.among(FLOOR, Fan(position=(0, 5, 0), size=(3, 10, 3), push=(0, 6, 0))).play(IDLE, 40)
    assert run.body.velocity[1] == 6
    assert all(9.5 < state.body.position[1] < 11 for state in run.play(IDLE, 400).states[200:])
    assert run.play(EAST, 100).position[1] == 0


def test_a_side_wind_adds_to_walking_and_two_fans_blow_no_harder_than_one():
    fan = Fan(position=(0, 2, 0), size=(40, 4, 40), push=(3, 0, 0))
    run = Trace.among(FLOOR, fan, fan).play(IDLE, 61)
    assert run.position == pytest.approx((3, 0, 0))
    assert run.play(steer(0, -1, True), 60).position[0] == pytest.approx(6)


@pytest.mark.slow
@pytest.mark.parametrize("pitch", [1, 15])
def test_a_spinning_floor_that_leans_holds_the_player_to_their_spot(pitch):
    deck = replace(DECK, size=(8, 1, 8), pitch=pitch, spin=60.0)
    run = Trace.among(deck, body=Body((2, 1, 0))).play(IDLE, 60)
    spot = deck.frame(60).local_point(run.position)
    assert deck.frame(660).local_point(run.play(IDLE, 600).position) == pytest.approx(spot, abs=0.01)


@pytest.mark.parametrize(("swing", "held_up"), [(8.0, False), (80.0, True)])
def test_a_side_wind_holds_nobody_up_until_its_fan_is_well_tipped(swing, held_up):
    rocking = Turn((1, 0, 0), swing=swing, period=60.0, phase=0.25)
    fan = Fan(position=(0, 9, 0), size=(40, 40, 40), push=(0, 0, -3), turn=rocking)
    assert (Trace.among(FLOOR, fan).play(IDLE, 60).position[1] > 0) == held_up


def test_a_hop_on_a_ferry_in_a_breeze_lands_on_the_ferry():
    ferry = replace(DECK, path=Path(((0, 0, -60),), 6.0))
    fan = Fan(position=(0, 2, -30), size=(9, 9, 80), push=(0.5, 0, 0))
    run = Trace.among(ferry, fan).play(IDLE, 10).play(JUMP).until_event(EventKind.LAND)
    assert run.position == pytest.approx((0.5, 0, ferry.centre(run.state.tick)[2]), abs=0.05)


def belt_hop(*fans):
    """Where a hop from a belt lands, with the stick left alone."""
    belt = Conveyor(position=(0, -0.5, 4), size=(4, 1, 9), speed=10)
    ground = Platform(position=(0, -0.5, -20.5), size=(40, 1, 40))
    return Trace.among(belt, ground, *fans).play(JUMP).until_event(EventKind.LAND).position


@pytest.mark.parametrize("push", [(0, 0, -0.5), (0, 0, 0.5), (2, 0, 0), (-3, 0, -12)])
def test_a_wind_adds_to_the_speed_that_a_hop_carries(push):
    fan = Fan(position=(0, 2, -22.4), size=(40, 9, 40), push=push)  # met a quarter of a second in
    gained = subtract(belt_hop(fan), belt_hop())
    assert gained == pytest.approx(scaled(push, 0.63), rel=0.03)


@pytest.mark.parametrize(("breeze", "speed"), [(-0.5, -10), (0.5, -9.5), (-12, -12)])
def test_a_breeze_does_not_take_away_what_a_gale_gave_and_no_fan_counts_twice(breeze, speed):
    gale = Fan(position=(0, 2, 0), size=(9, 9, 2), push=(0, 0, -10))
    breezes = [Fan(position=(0, 2, z), size=(9, 9, 0.1), push=(0, 0, breeze)) for z in (-3, -5)]
    run = Trace.among(FLOOR, gale, *breezes).play(IDLE, 2).play(JUMP).play(IDLE, 45)
    assert run.body.drift == (0, speed)
    assert run.play(IDLE, 30).body.drift == (0, 0)


def test_steering_sheds_a_wind_that_has_been_left():
    gale = Fan(position=(0, 2, 0), size=(9, 9, 2), push=(0, 0, -10))
    run = Trace.among(FLOOR, gale).play(IDLE, 2).play(JUMP).play(EAST, 35)
    assert (run.body.ground, run.body.drift, run.body.gusts) == (None, (0, 0), ())


def test_a_downdraught_takes_only_its_own_speed_from_a_jump():
    fan = Fan(position=(0, 4, 0), size=(9, 9, 9), push=(0, -0.5, 0))
    run = Trace.among(FLOOR, fan).play(IDLE, 2).play(JUMP).until_event(EventKind.LAND)
    assert run.peak == pytest.approx(Physics(jump=10).jump_height, abs=0.01)
