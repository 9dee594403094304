"""One death is one fall: the player comes back clear of everything, with time to act."""

from contextlib import suppress
from math import dist
from random import Random

import pytest
from pytest import approx

from game.courses.checks import check_course
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.problems import CourseError
from game.courses.warnings import warnings
from game.courses.writer import plan_text
from game.pieces import KINDS
from game.pieces.blinker import Blinker
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.conveyor import Conveyor
from game.pieces.crumble import Crumble
from game.pieces.finish import Finish
from game.pieces.hazard import Hazard
from game.pieces.platform import Platform
from game.pieces.ramp import Ramp
from game.pieces.sweeper import Sweeper
from game.pieces.turntable import Turntable
from game.sim import safe_respawn
from game.sim.attempt import attempt
from game.sim.command import IDLE, steer
from game.sim.piece_movement import Motion
from game.sim.respawn import missing_floor
from game.sim.safe_respawn import GRACE_TICKS
from game.sim.state import EventKind
from game.sim.step import start, step
from tests.bots import FLOOR, JUMP, NORTH, RESPAWN, SOUTH, Trace
from tests.driver import Driver
from tests.playground import MOVERS

HOME = Platform(position=(0, -0.5, 0), size=(4, 1, 4))
PAD = Checkpoint(position=(0, 0.05, -7))
TRAPS = {
    "press": (FLOOR, Platform(position=(0, 4, -7), size=(4, 3, 4), motion=Motion((0, 2.5, 0), 6))),
    "gate": (FLOOR, *(Platform(position=(x, 1.5, -7), size=(0.5, 3, 0.5)) for x in (-0.6, 0.6))),
    "sweeper": (FLOOR, Sweeper(position=(2, 0.6, -7), spin=200)),
    "lava": (FLOOR, Hazard(position=(0, 0.5, -7), size=(1, 1, 2), motion=Motion((3, 0, 0), 1.5))),
    "blinker": (HOME, Blinker(position=(0, -0.5, -7))),
    "blinker over a floor": (HOME, Blinker(position=(0, -0.5, -7)), Platform(position=(0, -4, -7))),
    "ferry": (HOME, Platform(position=(0, -0.5, -7), motion=Motion((8, 0, 0), 6))),
    "belt": (HOME, Conveyor(position=(0, -0.5, -7), speed=9)),
    "brittle": (HOME, Crumble(position=(0, -0.5, -7), holds=0.1)),
}


def respawn_at(tick, *pieces, checkpoint=2):
    course = FixedCourse(Plan(pieces=pieces))
    return Trace(course, start(course)._replace(tick=tick).with_progress(checkpoint=checkpoint)).play(RESPAWN)


@pytest.mark.slow
@pytest.mark.parametrize("trap", TRAPS)
def test_at_any_moment_the_player_comes_back_near_the_pad_on_ground_that_stays_safe(trap):
    for tick in range(0, 360, 17):
        run = respawn_at(tick, *TRAPS[trap], PAD)
        assert run.body.ground is not None and run.body.velocity == (0, 0, 0)
        assert dist(run.position, PAD.position) < (6 if HOME in TRAPS[trap] else 3.6)
        assert run.play(IDLE, GRACE_TICKS).count(EventKind.RESPAWN) == 1
        assert run.position[1] >= 0


def test_a_pad_that_is_safe_is_used_to_the_millimetre():
    for pieces in (TRAPS["blinker"], TRAPS["press"], (HOME, Crumble(position=(0, -0.5, -7)))):
        assert respawn_at(10, *pieces, PAD).position == (0, 0, -7)


def test_dying_is_no_way_forward_and_wins_nothing():
    beyond = Platform(position=(0, -0.5, -13), size=(4, 1, 4))
    assert respawn_at(160, *TRAPS["blinker"], beyond, PAD).position[2] > -2
    beside, finish = Platform(position=(4, -0.5, -7), size=(2, 1, 2)), Finish(position=(4, 1.5, -7))
    assert not respawn_at(160, *TRAPS["blinker"], beside, finish, PAD).play(IDLE, 5).state.finished


@pytest.mark.parametrize(
    "refuge",
    [
        [Platform(position=(0, -0.5, -5))],
        [Platform(position=(5, 4, 0))],
        [Platform(position=(0, -4.5, 0))],
        [Platform(position=(6, -0.5, 0)), Platform(position=(3, 10, 0), size=(0.5, 30, 40))],
        [Platform(position=(5, -0.5, 0), size=(1, 1, 1)), Coin(position=(5, 1, 0))],
        [Sweeper(position=(5, 0.6, 0), size=(3, 0.4, 0.4))],
    ],
    ids=["further on", "out of reach above", "in a pit", "behind a wall", "under a coin", "on a post"],
)
@pytest.mark.parametrize("floor", [Blinker(position=(0, -0.5, 0)), Conveyor(position=(0, -0.5, 0), speed=9)])
def test_the_player_waits_rather_than_come_back_where_they_could_not_go_or_could_not_leave(refuge, floor):
    run = respawn_at(160, floor, *refuge, checkpoint=1)
    assert run.body.waited_ticks and run.position == (0, 0, 0)


def test_the_nearest_spot_is_not_through_a_wall():
    wall = Platform(position=(0, 4, -6.3), size=(30, 8, 0.1))
    assert respawn_at(260, *TRAPS["press"], wall, PAD).position[2] < -6.3


@pytest.mark.parametrize("gap", [0.15, 0.5, 0.75])
@pytest.mark.parametrize("yaw", [0, 90, 180])
def test_a_spawn_that_is_wedged_between_ramps_starts_beside_them(gap, yaw):
    ramps = [
        Ramp(position=(0, 1.5, side * (1 + gap / 2)), size=(2, 3, 2), yaw=yaw + 90 - 90 * side)
        for side in (-1, 1)
    ]
    run = Trace.among(FLOOR, *ramps).play(IDLE, 30).play(JUMP, 30).play(RESPAWN).play(IDLE, 30)
    assert run.count(EventKind.RESPAWN) == 1 and dist(run.position, (0, 0, 0)) < 3


def test_with_nowhere_else_the_player_waits_unharmed_for_the_blinker():
    run = respawn_at(160, Blinker(position=(0, -0.5, 0)), checkpoint=1)
    run.until(lambda run: run.body.ground is not None, NORTH)
    assert (run.state.tick, run.position, run.count(EventKind.RESPAWN)) == (240, approx((0, 0, 0)), 1)


def test_a_floor_that_is_never_safe_for_long_is_given_to_a_player_who_asks():
    run = respawn_at(0, Blinker(position=(0, -0.5, 0), on=0.5, off=0.5), checkpoint=1).play(IDLE, 300)
    assert run.body.waited_ticks and run.count(EventKind.RESPAWN) == 1
    assert run.until(lambda run: run.body.ground is not None, SOUTH, 60)


def test_a_piece_that_never_comes_under_the_spawn_is_not_waited_for():
    belt, table = Conveyor(position=(0, -1.5, 0), size=(3, 1, 3)), Turntable(position=(3.2, -0.7, 3.2))
    run = Trace.among(belt, table)
    assert missing_floor(run.course, run.state) is None


def test_a_heap_of_blinkers_is_not_searched_to_the_end(monkeypatch):
    tries = []
    monkeypatch.setattr(safe_respawn, "attempt", lambda *arguments: tries.append(1) or attempt(*arguments))
    heap = [Blinker(position=(n / 100, -0.5, 0), on=0.4, off=0.1) for n in range(200)]
    assert respawn_at(0, *heap, checkpoint=1).body.waited_ticks and len(tries) < 3 * GRACE_TICKS


def crowded_plan(rng, without=MOVERS):
    """A legal course whose spawn and pad are hemmed in by anything at all, but for some kinds."""
    kinds = sorted(KINDS.keys() - {"checkpoint", "finish", "prop", "zone", "coin", *without})
    while True:
        pieces = []
        for z in (0, -7):
            floor = rng.choice(("platform", "platform", "blinker", "crumble", "conveyor", "turntable", "ice"))
            pieces.append(KINDS[floor](position=(0, -0.5, z), size=(rng.uniform(1, 8), 1, 5)))
            for _ in range(rng.randrange(5)):
                swing = Motion(tuple(rng.choice([0, rng.uniform(-4, 4)]) for _ in "xyz"), rng.uniform(0.5, 5))
                piece = KINDS[rng.choice(kinds)](
                    position=(rng.uniform(-2, 2), rng.uniform(0, 3), z + rng.uniform(-2, 2)),
                    size=tuple(rng.uniform(0.3, 4) for _ in "xyz"),
                    yaw=rng.uniform(0, 360),
                    motion=rng.choice([None, swing]),
                )
                pieces += [] if piece.problem() else [piece]
        plan = Plan(pieces=(*pieces, PAD, Finish(position=(0, 30, 0))))
        with suppress(CourseError):
            check_course(plan)
            return plan


BURIED = 31  # the seed of a course whose checkpoint has no room, nor any near it
ROOM_COMES_LATER = 564  # and of one where there is room nearby, though not at the moment of the respawn


def test_a_buried_checkpoint_is_warned_of_and_going_back_frees_whoever_waits_there(tmp_path):
    plan = crowded_plan(Random(BURIED))
    assert any("(checkpoint)" in each and "inside" in each for each in warnings(FixedCourse(plan), None))
    path = tmp_path / "buried.toml"
    path.write_text(plan_text(plan), "utf-8")
    with Driver(path) as game:
        for button, waits in ("Skip stage", True), ("Previous checkpoint", False):
            game.send(keys=["escape"])
            game.send(click=button, keys=["space"], ticks=2 * GRACE_TICKS)
            assert bool(game.app.screen.state.body.waited_ticks) == waits


@pytest.mark.slow
@pytest.mark.parametrize("seed", [*(seed for seed in range(60) if seed != BURIED), ROOM_COMES_LATER])
def test_no_input_on_any_legal_course_respawns_twice_with_no_chance_to_act(seed):
    rng = Random(seed)
    course = FixedCourse(crowded_plan(rng, () if seed % 2 else MOVERS))
    state = start(course).with_progress(checkpoint=rng.choice((1, 2)))
    for _ in range(12):
        held = rng.choice([RESPAWN, IDLE, steer(rng.uniform(-1, 1), rng.uniform(-1, 1), rng.random() < 0.5)])
        for _ in range(1 if held.respawn else 25):
            state, events = step(course, state, held)
            if events and events[-1].kind is EventKind.RESPAWN:
                left_alone = state
                for _ in range(GRACE_TICKS // 2):
                    left_alone, _ = step(course, left_alone, IDLE)
                assert left_alone.progress.respawns == state.progress.respawns
                for _ in range(600):
                    if not left_alone.body.waited_ticks:
                        break
                    left_alone, _ = step(course, left_alone, JUMP)
                assert not left_alone.body.waited_ticks, "the player never got to play"
