"""The double jump, the wall jump and the dive, and the power-ups that lend them."""

import pytest
from pytest import approx

from game.sim.abilities import has_power, loans
from game.sim.command import IDLE, Command, steer
from game.sim.movement_modes import current_mode
from game.sim.piece_movement import Path
from game.sim.state import JUMPS, EventKind
from tests.game.sim.moves import AHEAD, ALL, Play, course, piece

RIGHT = steer(1, 0)
LEFT = steer(-1, 0)


def running(*pieces, abilities=ALL, **fields):
    return Play(course(*pieces, abilities=abilities, **fields)).hold(AHEAD, 10)


def jumps(run):
    return [kind for kind in run.kinds if kind in JUMPS]


def movement(run):
    return current_mode(run.course, run.state).movement


def wall(x, height=40, kind="platform", **fields):
    """A long wall whose face is `x` metres to the right."""
    return piece(kind, x + (0.5 if x > 0 else -0.5), height / 2, 0, size=(1, height, 30), **fields)


def sliding(*walls, abilities=("wall_jump",)):
    """A run that has jumped at a wall on its right, and has begun to fall."""
    return Play(course(*walls, abilities=abilities)).jump(RIGHT).rise(RIGHT).hold(RIGHT, 2)


def test_with_no_abilities_the_same_presses_do_just_what_they_did():
    def presses(dives):
        return lambda state: steer(1, -0.2, state.tick % 9 == 0, dive=dives and state.tick % 7 == 0)

    plain, diving = (Play(course(wall(2))).hold(presses(dives), 200) for dives in (False, True))
    assert plain.states == diving.states
    assert set(jumps(plain)) == {EventKind.JUMP}
    assert Play(course()).dive(IDLE).state.progress.start_tick is None


@pytest.mark.parametrize(
    ("moves", "height", "metres"),
    [
        ("j", 2.2, 6.1),
        ("jj", 4.0, 10.0),
        ("jjj", 4.0, 10.0),
        ("d", 0.3, 3.8),
        ("jd", 2.5, 10.2),
        ("jjd", 4.3, 14.5),
    ],
)
def test_how_high_and_far_each_chain_goes(moves, height, metres):
    run = running()
    began = run.position[2]
    for move in moves:
        (run.jump if move == "j" else run.dive)().rise()
    run.land()
    assert (run.peak, began - run.position[2]) == approx((height, metres), abs=0.06)


def test_holding_jump_spends_no_double_jump():
    assert set(jumps(running().hold(AHEAD._replace(jump=True), 150))) == {EventKind.JUMP}


def test_a_late_jump_off_an_edge_keeps_the_double_jump_and_a_later_one_is_it():
    def off_the_edge(ticks):
        run = running(floor=4, fall_height=-99).until(AHEAD, lambda state: state.body.ground is None)
        return jumps(run.hold(AHEAD, ticks).jump().hold(AHEAD, 9).jump())

    assert off_the_edge(3) == [EventKind.JUMP, EventKind.DOUBLE_JUMP]
    assert off_the_edge(12) == [EventKind.DOUBLE_JUMP]


def test_a_press_just_before_landing_is_a_jump_from_the_ground():
    run = running().jump().hold(AHEAD, 47).jump().hold(AHEAD, 6)
    assert jumps(run) == [EventKind.JUMP, EventKind.JUMP]


def test_a_bounce_gives_the_double_jump_back():
    run = Play(course(piece("bounce", 0, -0.29, 0), abilities=ALL)).hold(IDLE, 3)
    for _ in range(2):
        run.rise(IDLE).jump(IDLE).until(IDLE, lambda state: state.body.velocity[1] > 15)
    assert jumps(run) == [EventKind.DOUBLE_JUMP] * 2


@pytest.mark.parametrize(
    "fields", [{}, {"roll": 3}, {"yaw": 20}, {"path": Path(((0, 0, -9), (9, 0, -9)), 1)}]
)
def test_a_wall_is_slid_down_slowly_even_with_the_stick_let_go(fields):
    run = sliding(wall(2, 8, **fields)).hold(IDLE, 30)
    assert movement(run) == "wall"
    assert run.state.body.velocity[1] == approx(-2.7, abs=0.1)
    assert movement(run.hold(LEFT, 6)) == "foot"


@pytest.mark.parametrize("other", [wall(2, kind="ice"), wall(2, one_way=True)])
def test_ice_and_one_way_platforms_are_no_walls(other):
    assert jumps(sliding(other).jump(RIGHT)) == [EventKind.JUMP]


@pytest.mark.parametrize(("late", "kicks"), [(0, True), (7, True), (14, False)])
def test_a_kick_still_works_just_after_steering_away(late, kicks):
    run = sliding(wall(2)).hold(LEFT, late).jump(LEFT)
    assert (EventKind.WALL_JUMP in run.kinds) == kicks


def test_a_press_just_before_the_wall_kicks_off_it_and_keeps_the_double_jump():
    run = Play(course(wall(4), abilities=ALL)).jump(RIGHT)
    run.until(RIGHT, lambda state: state.body.position[0] > 2.95).jump(RIGHT).hold(RIGHT, 6)
    assert jumps(run) == [EventKind.JUMP, EventKind.WALL_JUMP]


def test_a_kick_carries_clear_of_the_wall_though_the_stick_is_still_held_at_it():
    run = sliding(wall(2)).jump(RIGHT).hold(RIGHT, 16)
    assert run.position[0] < 0.0


@pytest.mark.parametrize("width", [1.5, 3, 5])
def test_a_chimney_is_climbed_by_pressing_jump_alone(width):
    run = sliding(wall(1), wall(1 - width)).hold(lambda state: Command(jump=state.tick % 8 == 0), 240)
    assert run.peak > 15


def test_reaching_for_a_ledge_or_running_along_a_wall_is_a_double_jump_and_no_kick():
    block = piece("platform", 6, 1.75, 0, size=(8, 3.5, 8))
    run = sliding(block, abilities=ALL).jump(RIGHT).land(RIGHT)
    assert run.position[1] == 3.5
    assert jumps(running(wall(0.45)).jump().rise().jump()) == [EventKind.JUMP, EventKind.DOUBLE_JUMP]


def test_a_dive_ends_in_a_roll_that_stops_as_soon_as_a_run_does():
    run = running().jump().rise().dive().land()
    landed = run.position[2]
    assert movement(run.hold(IDLE, 10)) == "dive"
    assert EventKind.ROLL in run.kinds
    assert movement(run.hold(IDLE, 20)) == "foot"
    assert landed - run.position[2] < 0.6


def test_a_dive_cuts_a_jump_short_and_there_is_one_to_a_flight():
    run = running().jump().hold(AHEAD, 3).dive().hold(AHEAD, 3).dive().hold(AHEAD, 3).jump().land()
    assert run.peak < 1.0
    assert run.kinds.count(EventKind.DIVE) == 1


def test_a_dive_that_is_pressed_a_little_early_is_kept():
    assert running().dive().land().hold(AHEAD, 19).dive().hold(AHEAD, 5).kinds.count(EventKind.DIVE) == 2


def test_with_no_stick_a_dive_goes_the_way_that_the_player_faces():
    x, _, z = Play(course(abilities=ALL)).hold(LEFT, 3).hold(IDLE, 20).dive(IDLE).land(IDLE).position
    assert (x < -3, z) == (True, 0)
    assert Play(course(abilities=ALL)).dive(IDLE).land(IDLE).position[2] < -3


def test_a_dive_into_a_wall_slides_and_a_kick_gives_another():
    run = Play(course(wall(5), abilities=ALL)).jump(RIGHT).hold(RIGHT, 18).dive(RIGHT)
    run.until(IDLE, lambda state: movement(run) == "wall").jump(IDLE).rise(IDLE).dive(LEFT)
    assert run.kinds.count(EventKind.DIVE) == 2


def test_a_power_up_lends_for_its_time_can_be_taken_again_and_is_lost_at_a_respawn():
    run = Play(course(piece("powerup", 0, 1, -3, lasts=2)))
    run.until(AHEAD, lambda state: loans(run.course, state))
    assert loans(run.course, run.state) == [(120, 120, "double_jump", 1)]
    assert has_power(run.course, run.hold(AHEAD, 119).state, "double_jump")
    assert run.hold(AHEAD).kinds[-1] is EventKind.POWER_DOWN
    assert jumps(run.jump().rise().jump().land()) == [EventKind.JUMP]
    run.until(steer(0, 1), lambda state: loans(run.course, state)).jump().rise().jump()
    assert jumps(run)[-1] is EventKind.DOUBLE_JUMP
    assert not loans(run.course, run.hold(Command(respawn=True)).state)


def test_a_power_up_never_runs_out_for_someone_who_stands_in_it():
    run = Play(course(piece("powerup", 0, 1, 0, lasts=0.2))).hold(IDLE, 50)
    assert all(has_power(run.course, state, "double_jump") for state in run.states[1:])


def test_low_gravity_more_than_doubles_a_jump():
    run = Play(course(piece("powerup", 0, 1, 0, gives="low_gravity"))).hold(IDLE).jump().land()
    assert run.peak == approx(4.9, abs=0.01)


def test_a_press_just_above_lava_that_lies_on_a_floor_is_a_double_jump():
    run = running(piece("hazard", 0, 0.05, -8, size=(9, 0.1, 9))).jump().hold(AHEAD, 46).jump().hold(AHEAD, 9)
    assert run.kinds == [EventKind.JUMP, EventKind.DOUBLE_JUMP]


def test_a_thin_facing_of_ice_stops_a_kick():
    ice = piece("ice", 1.95, 4, 0, size=(0.1, 8, 30))
    assert jumps(sliding(wall(2), ice).jump(RIGHT)) == [EventKind.JUMP]


@pytest.mark.parametrize(("kind", "fields"), [("hazard", {}), ("teleporter", {"to": "exit"})])
def test_a_dive_key_that_is_still_held_after_a_respawn_or_a_teleport_starts_no_dive(kind, fields):
    ahead = piece(kind, 0, 0.5, -4, size=(2, 1, 2), **fields)
    run = running(ahead, piece("platform", 20, 0, 0, id="exit")).hold(Command(dive=True), 40)
    assert run.kinds.count(EventKind.DIVE) == 1
    assert {EventKind.RESPAWN, EventKind.TELEPORT}.intersection(run.kinds)
