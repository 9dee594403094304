"""A teleporter sends whoever stands on it as soon as its exit has a floor and room, and no sooner."""

from dataclasses import replace

import pytest

from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces import KINDS
from game.sim.command import IDLE
from game.sim.piece_movement import Path
from game.sim.state import EventKind
from game.solver.solve import solve
from tests.bots import NORTH, Trace

START = KINDS["platform"](position=(0, -0.5, 0), size=(8, 1, 16))
ENTRANCE = KINDS["teleporter"](position=(0, 0.1, -3), to="exit")
THERE = 32, -0.5, 0
EXITS = {
    "the floor itself": None,
    "a teleporter": KINDS["teleporter"](position=(32, 0.1, 0), id="exit", to="exit"),
    "a checkpoint": KINDS["checkpoint"](position=(32, 0.05, 0), id="exit"),
    "a zone over it": KINDS["zone"](position=(32, 2, 0), size=(1, 1, 1), id="exit"),
}
BUTTON = KINDS["button"](position=(0, 0.1, -1), size=(1, 0.2, 0.2), signal="away", lasts=1.5)
FLOORS = {  # each is away from before the player gets to the teleporter until about two seconds in
    "blinker": KINDS["blinker"](position=THERE, on=0.2, off=40, phase=0.95),
    "trapdoor": KINDS["platform"](position=THERE, unless="away"),
    "ferry": KINDS["platform"](position=(32, -0.5, 22), path=Path(((0, 0, -22),), 10, 5)),
    "lift": KINDS["platform"](position=(32, -5.5, 0), path=Path(((0, 5, 0),), 2.5, 5)),
}
CASES = [(floor, exit_) for floor in FLOORS for exit_ in EXITS if EXITS[exit_] or not FLOORS[floor].path]


def standing_on_the_teleporter(*pieces):
    return Trace.among(START, ENTRANCE, BUTTON, *pieces).play(NORTH, 25).play(IDLE, 20)


@pytest.mark.slow
@pytest.mark.parametrize("has_cellar", [False, True])
@pytest.mark.parametrize(("floor", "exit_"), CASES)
def test_it_waits_for_a_floor_that_is_away(floor, exit_, has_cellar):
    pieces = [FLOORS[floor], EXITS[exit_]] if EXITS[exit_] else [replace(FLOORS[floor], id="exit")]
    cellar = [KINDS["platform"](position=(32, -4.5, 0))] * has_cellar
    run = standing_on_the_teleporter(*pieces, *cellar).until_event(EventKind.TELEPORT)
    assert 90 < run.state.tick < 135
    assert run.body.ground == 3
    assert run.position == pytest.approx((32, 0, 0), abs=0.36)


def test_it_waits_for_a_floor_that_has_crumbled():
    crumble = KINDS["crumble"](position=(0, -0.5, 10), id="exit")
    run = Trace.among(START, ENTRANCE, crumble, spawn=(0, 0, 9)).until(
        lambda run: run.position[2] < -2.5, NORTH
    )
    assert run.state.timer(2) is not None and not run.count(EventKind.TELEPORT)
    assert run.until_event(EventKind.TELEPORT).body.ground == 2


@pytest.mark.parametrize("floor", ["blinker", "trapdoor"])
def test_it_waits_over_the_joint_of_two_floors(floor):
    halves = [replace(FLOORS[floor], position=(x, -0.5, 0)) for x in (29.95, 34.05)]
    run = standing_on_the_teleporter(*halves, EXITS["a checkpoint"]).until_event(EventKind.TELEPORT)
    assert run.state.tick > 90 and run.body.ground is not None


@pytest.mark.parametrize(("height", "switch"), [(1.5, {"unless": "away"}), (0.6, {"when": "later"})])
def test_it_does_not_wait_for_what_will_not_come_when_there_is_a_floor_beneath(height, switch):
    crate = KINDS["platform"](position=(32, height / 2, 0), size=(2, height, 2), **switch)
    pieces = replace(BUTTON, lasts=None), KINDS["platform"](position=THERE), crate, EXITS["a zone over it"]
    assert Trace.among(START, ENTRANCE, *pieces).until_event(EventKind.TELEPORT, NORTH, 30).position == (
        32,
        0,
        0,
    )


def test_it_waits_for_room_and_sends_once():
    lid = KINDS["platform"](position=(32, 2, 0), size=(10, 4, 10), path=Path(((0, 9, 0),), 1, repeat="once"))
    run = standing_on_the_teleporter(KINDS["platform"](position=THERE), EXITS["a teleporter"], lid)
    assert not run.count(EventKind.TELEPORT)
    assert (run.play(IDLE, 120).position, run.count(EventKind.TELEPORT)) == ((32, 0, 0), 1)


def test_an_exit_that_never_has_a_floor_is_a_drop():
    beside = KINDS["blinker"](position=(36, -0.5, 0))
    run = Trace.among(START, ENTRANCE, EXITS["a zone over it"], beside).until_event(EventKind.TELEPORT, NORTH)
    assert (run.position, run.body.ground) == ((32, 1.5, 0), None)


@pytest.mark.slow
def test_the_solver_waits_on_a_teleporter():
    floor = KINDS["blinker"](position=THERE, on=2, off=6, phase=0.3, id="exit")
    beyond = KINDS["platform"](position=(32, -0.5, -7)), KINDS["finish"](position=(32, 1.5, -7))
    assert solve(FixedCourse(Plan(pieces=(START, ENTRANCE, floor, *beyond))), 20).beatable
