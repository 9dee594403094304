"""Ladders and trusses, through the real `step`."""

from dataclasses import replace

import pytest

from engine.geometry import facing
from game.pieces.ladder import Ladder
from game.pieces.platform import Platform
from game.sim.command import IDLE, steer
from game.sim.movement_modes import current_mode, mode_started_by
from game.sim.physics import Physics
from game.sim.piece_movement import Motion, Path, Turn
from game.sim.state import Body, EventKind
from tests.bots import EAST, FLOOR, JUMP, NORTH, RESPAWN, SOUTH, Trace

LADDER = Ladder(position=(0, 4, -2), size=(1.4, 8, 0.3))
TRUSS = Ladder(position=(0, 4, -2), size=(0.67, 8, 0.67))
WALL = Platform(position=(0, 4, -12.15), size=(8, 8, 20))  # its top is level with the ladder's


def climbing(run):
    return current_mode(run.course, run.state).name == "ladder"


def part_way_up(*pieces):
    return Trace.among(FLOOR, *pieces or [LADDER]).until(lambda run: run.position[1] > 4, NORTH)


@pytest.mark.parametrize("physics", [Physics(), Physics(2, 3, -5), Physics(30, 40, -100)])
@pytest.mark.parametrize("ledge", [-0.3, 0, 0.2])
def test_pushing_climbs_steadily_and_steps_over_the_top(physics, ledge):
    wall = replace(WALL, position=(0, 4 + ledge, -12.15))
    run = Trace.among(FLOOR, LADDER, wall, physics=physics).until(climbing, NORTH)
    began = run.state.tick
    run.until(lambda run: run.body.ground == 2 and run.position[2] < -3, NORTH)
    assert run.state.tick - began < 60 * (8 / (0.7 * physics.speed) + 1.5 / physics.speed + 0.5)
    assert run.peak == pytest.approx(8 + max(ledge, 0)) and run.count(EventKind.GRAB) == 1


@pytest.mark.parametrize("side", [0, 90, 180, 270])
@pytest.mark.parametrize("askew", [-30, 0, 30])
def test_every_side_of_a_truss_is_climbed_with_the_camera_askew(side, askew):
    (x, z), push = facing(side + 20), steer(*facing(side + 20 + askew))
    run = Trace.among(FLOOR, replace(TRUSS, yaw=20), body=Body((-x * 0.8, 0, -2 - z * 0.8), ground=0))
    run.until(lambda run: run.body.ground == 1, push, 130).play(IDLE, 60)
    assert (run.position[1], run.body.ground) == (8, 1)


def test_left_alone_the_body_hangs_and_pulling_away_climbs_down_and_walks_off():
    run = part_way_up()
    there = run.position
    assert run.play(IDLE, 90).position == pytest.approx(there)
    assert run.play(SOUTH, 20).position == pytest.approx((0, there[1] - 1.68, there[2]))
    run.play(SOUTH, 60)
    assert not climbing(run) and run.position[1] == 0 and run.position[2] > 0


def test_it_is_grabbed_in_a_fall_but_only_by_pushing():
    falling = Body((0, 7, -1.4), (0, -15, 0))
    assert Trace.among(FLOOR, LADDER, body=falling).play(IDLE, 40).position[1] == 0
    assert Trace.among(FLOOR, LADDER, body=falling).play(NORTH).play(IDLE, 40).position[1] > 6.9


def test_a_hanging_ladder_is_reached_by_a_jump_and_dropped_from():
    run = Trace.among(FLOOR, replace(LADDER, position=(0, 7.6, -2)), spawn=(0, 0, -1.4))
    run.play(JUMP, 22).until(climbing, NORTH, 30).play(NORTH, 20).play(SOUTH, 60).play(IDLE, 30)
    assert run.position[1] == 0 and run.peak > 3.5


def test_running_past_one_does_not_grab_it():
    assert Trace.among(FLOOR, LADDER, spawn=(-3, 0, -1.45)).play(EAST, 60).count(EventKind.GRAB) == 0


def test_sideways_crosses_to_the_next_ladder_and_then_lets_go():
    run = part_way_up(LADDER, replace(LADDER, position=(1.4, 4, -2)))
    height = run.position[1]
    run.play(EAST, 30)
    assert run.state.held == 2 and run.position[1] == height
    run.until(lambda run: not climbing(run), EAST, 30)
    assert run.position[0] == pytest.approx(2.4, abs=0.2)


def test_climbing_on_a_slant_stops_at_the_edge():
    run = part_way_up().play(steer(1, -1), 40)
    assert climbing(run) and 0.7 < run.position[0] < 0.81 and run.position[1] > 7


def test_ladders_end_to_end_are_one():
    run = Trace.among(FLOOR, LADDER, replace(LADDER, position=(0, 12, -2)))
    run.until(lambda run: run.body.ground == 2, NORTH, 210)
    assert run.count(EventKind.GRAB) == 1


def test_a_jump_kicks_off_but_one_that_was_held_does_not():
    run = part_way_up()
    height = run.position[1]
    run.play(JUMP).until_event(EventKind.LAND)
    assert run.peak == pytest.approx(height + 2.2, abs=0.2) and run.position[2] > 2
    held = Trace.among(FLOOR, LADDER).play(steer(0, -1, True), 80)
    assert climbing(held) and held.count(EventKind.JUMP) == 1


@pytest.mark.parametrize(
    "moving",
    [
        {"path": Path(((6, 3, 2),), 3.0)},
        {"motion": Motion((3, 2, 3))},
        {"spin": 90.0},
        {"turn": Turn((0, 1, 0), 60.0), "pivot": (4, 0, 0)},
        {"turn": Turn((1, 0, 0.5), swing=20.0), "pivot": (0, 6, 0)},
    ],
    ids=lambda moving: "-".join(moving),
)
def test_a_moving_ladder_carries_whoever_holds_it(moving):
    ladder = replace(LADDER, **moving)
    run = Trace.among(ladder, body=Body((0, 4, -1.44))).play(NORTH).play(IDLE, 480)
    assert climbing(run)
    assert ladder.frame(run.state.tick).local_point(run.position) == pytest.approx((0, 0.1, 0.55), abs=0.45)


@pytest.mark.parametrize("pitch", [-40, -15, 10])
def test_a_leaning_ladder_is_climbed_to_its_top(pitch):
    ladder = replace(LADDER, position=(0, 3, -5), pitch=pitch)
    run = Trace.among(FLOOR, ladder).until(climbing, NORTH).until(lambda run: not climbing(run), NORTH)
    assert run.body.ground == 1 and run.position[1] > ladder.bounds[4] - 0.2


@pytest.mark.parametrize(("field", "degrees"), [("pitch", 39), ("roll", 10), ("roll", -35)])
def test_an_overhanging_ladder_and_one_that_leans_sideways_are_followed_up(field, degrees):
    ladder = replace(LADDER, position=(0, 3, -5), **{field: degrees})
    run = Trace.among(FLOOR, ladder, spawn=(ladder.frame(0).point((0, -3, 0))[0], 0, 0)).play(NORTH, 200)
    assert run.peak > ladder.bounds[4] - 0.9


@pytest.mark.parametrize("ladder", [LADDER, TRUSS])
def test_walking_off_the_top_climbs_down_and_jumping_off_does_not(ladder):
    def on_top():
        return Trace.among(FLOOR, ladder, WALL, spawn=(0, 8, -5))

    run = on_top().until(climbing, SOUTH).play(SOUTH, 10).play(IDLE, 60)
    assert climbing(run) and 6.9 < run.position[1] < 7.4
    assert run.play(SOUTH, 100).position[1] == 0 and run.count(EventKind.GRAB) == 1
    run = on_top().until(lambda run: run.position[2] > -2, SOUTH).play(steer(0, 1, True)).play(SOUTH, 90)
    assert run.count(EventKind.GRAB) == 0


@pytest.mark.parametrize("pitch", [-30, -10, 10, 30])
@pytest.mark.parametrize("way", [NORTH, SOUTH])
def test_walking_off_the_top_of_a_leaning_ladder_climbs_down_it(pitch, way):
    ladder = replace(LADDER, position=(0, 2.2, -3), size=(1.4, 6, 0.3), pitch=pitch)
    x, y, z = ladder.frame(0).point((0, 3, 0))
    run = Trace.among(FLOOR, ladder, spawn=(x, y + 0.3, z)).play(IDLE, 15).play(way, 110)
    assert run.count(EventKind.GRAB) <= 2 and run.position[1] == 0
    assert sum(state.held is not None for state in run.states) > 40


def test_walking_off_the_end_of_one_that_lies_flat_is_a_fall():
    run = Trace.among(FLOOR, replace(LADDER, pitch=90), spawn=(0, 4.15, -2)).play(SOUTH, 90)
    assert run.count(EventKind.GRAB) == 0 and run.position[1] == 0


@pytest.mark.parametrize(("cover", "climbed"), [(0.001, True), (0.1, False)])
def test_it_is_held_flush_with_a_wall_but_not_through_one(cover, climbed):
    wall = Platform(position=(0, 4, -2.85 + cover), size=(8, 8, 2))
    assert (Trace.among(FLOOR, LADDER, wall).play(NORTH, 60).position[1] > 2) == climbed


def test_a_ceiling_stops_the_climb_and_a_respawn_ends_it():
    run = part_way_up(LADDER, Platform(position=(0, 7.5, 0))).play(NORTH, 90)
    assert climbing(run) and run.position[1] == pytest.approx(5.2)
    assert not climbing(run.play(RESPAWN))


@pytest.mark.parametrize(("height", "climbed"), [(2.3, True), (2.34, False)])
def test_the_highest_ledge_is_a_little_above_the_top_of_a_jump(height, climbed):
    run = Trace.among(FLOOR, Platform(position=(0, height / 2, -21), size=(8, height, 40)))
    assert any(state.body.ground == 1 for state in run.play(steer(0, -1, True), 90).states) == climbed


def test_tapping_jump_up_a_ladder_is_quicker_than_climbing():
    def ticks_to_top(player):
        run = Trace.among(FLOOR, LADDER, WALL)
        return run.until(lambda run: run.position[1] >= 8 and run.body.ground is not None, player).state.tick

    def tapping(state):
        return NORTH._replace(jump=state.held is not None and state.body.position[1] < 6.5)

    assert ticks_to_top(tapping) < ticks_to_top(NORTH)


def test_the_movement_mode_gives_its_pose_and_facing_only_while_it_lasts():
    run = part_way_up()
    mode = current_mode(run.course, run.state)
    assert mode.stance and mode.facing(run.course, run.state) == (0, -1) and run.state.support == 1
    assert mode is mode_started_by(LADDER)
    run.play(JUMP)
    mode = current_mode(run.course, run.state)
    assert (mode.name, mode.stance, mode.facing(run.course, run.state)) == ("foot", None, None)
    assert mode is mode_started_by(WALL) and run.state.support is None
