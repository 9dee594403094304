"""Zip lines, ropes, launchers, critters and one-way platforms, still and on a moving parent."""

from dataclasses import replace
from math import dist

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from engine.geometry import above
from game.sim.command import IDLE, Command, steer
from game.sim.hanging import HANDS_METRES, nearest_point
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Path, Turn
from game.sim.state import EventKind
from tests.game.sim.moves import AHEAD, ALL, Play, course, piece

ZIP = piece("zipline", 0, 3.4, -3, end=(0, -1, -20))
ROPE = piece("rope", 0, 5.5, -5)
DECKS = [
    {},
    {"path": Path(((30, 0, 0),), 4)},
    {"motion": Motion((0, 1, 0), 5)},
    {"turn": Turn((0, 1, 0), 6)},
]


def aboard(rider, **movement):
    """A course whose floor moves, and carries a piece."""
    deck = piece("platform", 0, 4.5, 0, size=(80, 1, 80), id="deck", **movement)
    return course(deck, replace(rider, position=above(rider.position, 5), parent="deck"), spawn=(0, 5, 0))


def catch(world):
    """A run that has jumped at a line, and holds it."""
    return Play(world).hold(AHEAD, 10).jump().until(AHEAD, lambda state: state.held)


def hands(run):
    return above(run.position, HANDS_METRES)


@pytest.mark.parametrize("movement", DECKS)
def test_a_zip_line_is_ridden_at_its_speed_and_drops_the_rider_under_its_end(movement):
    run = Play(aboard(replace(ZIP, position=(0, 3.4, 0.5)), **movement)).jump(IDLE).hold(IDLE, 50)
    line = run.course.piece(2)
    assert dist(hands(run), nearest_point(line.line_at(run.state.tick), hands(run))) < 0.01
    metres = run.state.body.grip_metres
    assert run.hold(AHEAD, 30).state.body.grip_metres - metres == approx(5.5)
    run.until(IDLE, lambda state: not state.held).land(IDLE)
    assert dist(hands(run), line.line_at(run.state.tick)[1]) < 0.8


def test_a_jump_from_a_zip_line_keeps_its_speed_and_does_not_catch_it_again():
    run = catch(course(ZIP)).hold(IDLE, 30).jump().hold(AHEAD, 25)
    assert (run.state.held, run.state.body.velocity[2]) == (None, approx(-11, abs=0.05))


def test_the_jump_that_reached_a_line_does_not_let_go_of_it_however_long_it_is_held():
    assert Play(course(ZIP)).hold(AHEAD, 10).hold(AHEAD._replace(jump=True), 90).state.held


def test_a_late_jump_works_at_the_end_of_a_zip_line():
    run = catch(course(replace(ZIP, end=(0, 4, -20)))).until(IDLE, lambda state: not state.held)
    assert run.hold(IDLE, 3).jump().kinds[-1] is EventKind.JUMP
    assert run.state.body.velocity[2] < -10


def test_a_jump_from_a_line_that_slopes_down_does_not_come_down_on_it_again():
    run = catch(course(replace(ZIP, end=(0, -9, -60)), floor=6, fall_height=-40)).hold(IDLE, 30).jump()
    assert run.hold(AHEAD, 80).kinds.count(EventKind.GRAB) == 1


def test_a_rope_is_not_caught_through_a_one_way_floor():
    floor = piece("platform", 0, 7.85, 0, size=(4, 0.3, 20), one_way=True)
    run = Play(course(floor, piece("rope", 0, 4.7, -3), spawn=(0, 8, 0)))
    assert EventKind.GRAB not in run.hold(AHEAD, 50).kinds


@pytest.mark.parametrize(("target", "held_ticks"), [((3, 20, 0), 15), ((0, 20, -3), 200), ((0, 20, 1.5), 15)])
def test_a_steep_throw_is_not_spoilt_by_the_stick_that_walked_on_to_it(target, held_ticks):
    x, y, z = target
    landing = piece("platform", x, y - 0.35, z - 5, one_way=True)
    run = Play(course(piece("launcher", 0, 0.15, -5, target=target, height=6), landing))
    run.until(AHEAD, lambda state: state.progress.mode)
    run.land(lambda state: AHEAD if state.mode_ticks < held_ticks else IDLE)
    assert dist(run.position, (x, y + 0.15, z - 5)) < 0.1


def test_a_low_launcher_that_throws_straight_up_can_be_steered_off():
    run = Play(course(piece("launcher", 0, 0.15, 0, target=(0, 0, 0), height=1))).hold(AHEAD, 240)
    assert run.state.body.ground == 0


def test_feet_that_drag_do_not_end_a_ride_but_a_wall_does():
    low = replace(ZIP, position=(0, 2, -3), end=(0, -0.5, -20))
    assert Play(course(low)).until(AHEAD, lambda state: state.held).hold(IDLE, 90).state.held
    run = catch(course(ZIP, piece("platform", 0, 3, -12, size=(9, 6, 1)))).hold(IDLE, 120)
    assert (run.state.held, run.state.body.ground) == (None, 0)


def test_one_zip_line_hands_over_to_the_next():
    second = piece("zipline", 0, 2.4, -23, end=(20, 0, 0))
    assert catch(course(ZIP, second)).hold(IDLE, 240).position[0] > 19


@pytest.mark.parametrize("line", [ZIP, ROPE])
def test_a_line_that_is_switched_off_drops_whoever_holds_it(line):
    button = piece("button", 0, 0.1, 0, signal="cut", delay=1)
    run = catch(course(replace(line, unless="cut"), button)).hold(IDLE, 60)
    assert run.state.held is None


def test_a_line_is_not_caught_through_a_wall():
    run = Play(course(replace(ROPE, position=(0, 3, -3.3)), piece("platform", 0, 3, -3.05, size=(9, 6, 0.1))))
    assert EventKind.GRAB not in run.hold(AHEAD, 60).kinds


@pytest.mark.parametrize("movement", DECKS)
def test_a_rope_is_pumped_by_steering_and_stays_its_length(movement):
    run = Play(aboard(replace(ROPE, position=(0, 5.5, 0)), **movement)).jump(IDLE).hold(IDLE, 20)
    metres = run.state.body.grip_metres
    run.hold(lambda state: steer(0, state.body.velocity[2] * 9 or -1), 400)
    top = run.course.piece(2).line_at(run.state.tick)[0]
    assert dist(hands(run), top) == approx(metres, abs=0.01)
    assert 9 < run.peak < 11.5


def test_a_leap_from_a_rope_keeps_the_swing_and_goes_further_than_a_jump():
    run = catch(course(ROPE)).hold(AHEAD, 22)
    speed = run.state.body.velocity[2]
    assert run.jump(IDLE).hold(IDLE, 20).state.body.velocity[2] == speed
    assert run.land().position[2] < -14


def test_walking_into_a_rope_that_hangs_to_the_floor_lifts_the_feet_off_it():
    run = Play(course(piece("rope", 0, 4, -5, size=(0.3, 8, 0.3)))).hold(AHEAD, 50).hold(IDLE, 200)
    assert run.state.held
    assert run.position[1] > 0.3


def test_a_kick_off_a_wall_reaches_a_rope_and_a_dive_leaves_it():
    wall = piece("platform", 0, 5, -3, size=(9, 10, 1))
    run = Play(course(wall, piece("rope", 0, 8.5, 1), abilities=ALL)).jump().rise().hold(AHEAD, 2).jump()
    run.until(IDLE, lambda state: state.held).dive(steer(1, 0)).land(IDLE)
    wanted = EventKind.WALL_JUMP, EventKind.GRAB, EventKind.DIVE, EventKind.ROLL
    assert tuple(kind for kind in run.kinds if kind in wanted) == wanted


@settings(max_examples=12)
@given(
    target=st.tuples(st.floats(-90, 90), st.floats(-30, 90), st.floats(-90, -12)),
    height=st.floats(0.5, 40),
    gravity=st.floats(-100, -10),
)
def test_a_launcher_rises_by_its_height_and_lands_on_its_target(target, height, gravity):
    x, y, z = target
    landing = piece("platform", x, y - 0.5, z, size=(4, 1, 4), one_way=True)
    launcher = piece("launcher", 0, 0, 0, target=target, height=height)
    run = Play(course(launcher, landing, floor=0.1, physics=Physics(gravity=gravity))).hold(IDLE).land(IDLE)
    assert dist(run.hold(IDLE, 9).position, target) < 1.0  # at 60 m/s, a tick's flight
    assert run.peak == approx(max(y, 0.15) + height, abs=0.02)


@pytest.mark.parametrize(("stick", "least", "most"), [((0, -1), 0, 0.3), ((0.5, -1), 0, 0.3), ((1, 0), 3, 9)])
def test_holding_on_does_not_spoil_a_throw_but_steering_bends_it(stick, least, most):
    run = Play(course(piece("launcher", 0, 0.15, -5, target=(0, -0.15, -20))))
    run.until(AHEAD, lambda state: state.progress.mode).land(steer(*stick))
    assert least <= dist(run.position, (0, 0, -25)) < most


def test_someone_who_is_thrown_sideways_has_time_to_let_go_of_the_stick():
    run = Play(course(piece("launcher", 0, 0.15, -5, target=(18, -0.15, 0))))
    run.until(AHEAD, lambda state: state.progress.mode).hold(AHEAD, 20).land(IDLE)
    assert dist(run.position, (18, 0, -5)) < 0.3


@pytest.mark.parametrize(("late", "holds"), [(0, True), (5, True), (6, False)])
def test_a_double_jump_that_comes_just_after_the_catch_does_not_let_go(late, holds):
    run = Play(course(piece("rope", 0, 5.5, -4), abilities=("double_jump",)))
    run.jump().until(AHEAD, lambda state: state.held is not None).hold(AHEAD, late).jump().hold(AHEAD, 10)
    assert (run.state.held is not None) == holds


@pytest.mark.parametrize("movement", DECKS)
def test_a_launcher_on_a_deck_lands_where_the_deck_has_taken_its_target(movement):
    run = (
        Play(aboard(piece("launcher", 0, 0.15, 0, target=(5, -0.15, -20)), **movement)).hold(IDLE).land(IDLE)
    )
    assert dist(run.position, run.course.piece(2).target_at(run.state.tick)) < 0.4


@pytest.mark.parametrize("movement", DECKS)
def test_a_critter_hurts_whoever_it_walks_into(movement):
    run = Play(aboard(piece("critter", 0, 0.55, -3, path=Path(((0, 0, 6),))), **movement))
    assert EventKind.HURT in run.hold(IDLE, 60).kinds


@pytest.mark.parametrize("aside", [0, 0.6, 1.1])
def test_a_critter_bounces_whoever_lands_on_any_of_its_top(aside):
    run = Play(course(piece("critter", 0, 0.55, -5))).hold(IDLE)
    run.states.append(run.state.with_body(position=(aside, 3, -5), ground=None))
    run.hold(IDLE, 70)
    assert EventKind.HURT not in run.kinds
    assert run.peak == approx(1.1 + 3.5, abs=0.01)


@pytest.mark.parametrize("movement", DECKS)
@pytest.mark.parametrize("fields", [{}, {"pitch": 15}, {"shape": "round"}])
def test_a_one_way_platform_is_jumped_up_through_and_stood_on(movement, fields):
    run = Play(aboard(piece("platform", 0, 1.3, 0, one_way=True, **fields), **movement))
    assert run.hold(IDLE, 5).state.body.ground == 1
    assert run.jump(IDLE).hold(IDLE, 90).state.body.ground == 2


def test_a_one_way_platform_is_walked_through_and_crushes_nobody():
    run = Play(course(piece("platform", 0, 1, -5, one_way=True))).hold(AHEAD, 90)
    assert run.position[1:] == approx((0, -10.5))
    lift = piece("platform", 0, -0.4, 0, one_way=True, path=Path(((0, 5, 0),)))
    run = Play(course(lift, piece("platform", 0, 4, 0))).hold(IDLE, 90)
    assert (EventKind.HURT in run.kinds, run.state.body.ground) == (False, 0)


def test_a_checkpoint_on_a_one_way_platform_is_respawned_on():
    ledge = piece("platform", 0, 1.5, 0, one_way=True)
    run = Play(course(ledge, piece("checkpoint", 0, 2.05, 0, size=(1, 0.1, 1), stage=2)))
    assert run.jump(IDLE).land(IDLE).hold(Command(respawn=True)).position == (0, 2, 0)
