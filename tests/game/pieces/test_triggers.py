"""Pieces that act when they are touched."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.geometry import facing
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.finish import Finish
from game.pieces.hazard import Hazard
from game.pieces.speed import SpeedPad
from game.pieces.sweeper import POST_RADIUS, Sweeper
from game.pieces.zone import Zone
from game.sim.command import IDLE
from game.sim.physics import BODY_RADIUS, Physics
from game.sim.piece_movement import Motion
from game.sim.state import Body, EventKind
from tests.bots import EAST, FLOOR, JUMP, RESPAWN, WEST, Trace

LEAP = EAST._replace(jump=True)
FOIL = 0.001


def pad(x):
    return Checkpoint(position=(x, 0.05, 0), size=(2, 0.1, 2))


def run_to(run, x):
    east = x > run.position[0]
    return run.until(lambda run: (run.position[0] > x) == east, EAST if east else WEST)


def test_a_hazard_sends_the_player_back_at_rest_and_can_be_jumped():
    strip = Hazard(position=(3, 0.1, 0), size=(1, 0.2, 9))
    run = Trace.among(FLOOR, strip).until_event(EventKind.HURT, EAST)
    assert run.events[0].position[0] == approx(2.5 - BODY_RADIUS, abs=0.13)
    assert (run.body, run.state.progress.respawns) == (Body((0, 0, 0), ground=0), 1)
    assert run.play(LEAP, 50).position[0] > 5


@given(st.floats(20, 22))
def test_the_fastest_runner_misses_no_hazard_or_coin_however_thin(x):
    booster = SpeedPad(position=FLOOR.position, size=FLOOR.size, boost=3)
    coin, hazard = (
        Coin(position=(x, 1, 0), size=(FOIL,) * 3),
        Hazard(position=(x + 9, 1, 0), size=(FOIL,) * 3),
    )
    run = Trace.among(booster, coin, hazard, physics=Physics(speed=30)).until_event(EventKind.HURT, EAST, 30)
    assert run.state.progress.coins == {1}


@pytest.mark.slow
@given(st.floats(0, 0.04))
def test_the_fastest_moving_hazard_does_not_pass_through_the_player(phase):
    blade = Hazard(position=(0, 1, 0), size=(FOIL, 1, 1), motion=Motion((38, 0, 0), 2, 0.3 + phase))
    assert blade.problem() is None
    assert Trace.among(FLOOR, blade).until_event(EventKind.HURT, IDLE, 30).state.progress.respawns == 1


@pytest.mark.slow
@given(st.floats(30, 150), st.floats(1, 4.7), st.sampled_from([1440, -1440, 300]))
def test_no_sweeper_passes_through_the_player_between_ticks(angle, radius, spin):
    sweeper = Sweeper(position=(0, 0.6, 0), size=(9.4, FOIL, FOIL), spin=spin)
    x, z = facing(angle - 90)  # `angle` is anticlockwise from the bar
    run = Trace.among(FLOOR, sweeper, spawn=(x * radius, 0, z * radius)).until_event(EventKind.HURT)
    degrees_to_reach = angle if spin > 0 else 180 - angle
    assert (run.state.tick - 1) * abs(spin) / 60 < degrees_to_reach


def test_a_sweeper_hurts_only_where_its_bar_is_and_can_be_jumped():
    sweeper = Sweeper(position=(0, 0.6, 0), spin=90)
    standing = Trace.among(FLOOR, sweeper, spawn=(0, 0, -3)).until_event(EventKind.HURT)
    assert standing.state.tick == approx(53, abs=1)
    jumping = Trace.among(FLOOR, sweeper, spawn=(0, 0, -3)).play(IDLE, 35).play(JUMP).play(IDLE, 80)
    beyond = Trace.among(FLOOR, sweeper, spawn=(0, 0, -4)).play(IDLE, 240)
    assert jumping.state.progress.respawns == beyond.state.progress.respawns == 0


def test_a_sweepers_post_is_solid():
    run = Trace.among(FLOOR, Sweeper(position=(3, 3, 0), post=3)).play(EAST, 60)
    assert run.position[0] == approx(3 - POST_RADIUS - BODY_RADIUS)


def test_a_pad_at_the_spawn_is_the_first_checkpoint():
    assert Trace.among(FLOOR, pad(0), pad(5)).course.checkpoints == (1, 2)
    assert Trace.among(FLOOR, pad(5)).course.checkpoints == (None, 1)


def test_checkpoints_count_only_in_order():
    run = run_to(Trace.among(FLOOR, pad(10), pad(5)), 7)
    assert (run.state.progress.checkpoint, run.count(EventKind.OUT_OF_ORDER)) == (1, 1)
    assert run_to(run, 10).state.progress.checkpoint == 2
    assert run_to(run, 5).state.progress.checkpoint == 3
    assert run_to(run, 10).state.progress.checkpoint == 3
    assert run.count(EventKind.CHECKPOINT) == 2
    assert run.play(RESPAWN).body == Body((5, 0, 0), ground=0)


def test_an_unordered_course_lets_checkpoints_be_skipped_but_not_lost():
    run = run_to(Trace.among(FLOOR, pad(10), pad(5), ordered=False), 12)
    assert (run.state.progress.checkpoint, run.count(EventKind.CHECKPOINT)) == (3, 1)


def test_jumping_over_a_pad_counts():
    run = Trace.among(FLOOR, pad(3)).play(LEAP, 30)
    assert (run.state.progress.checkpoint, run.body.ground) == (2, None)


def test_a_coin_is_taken_once_and_kept_through_a_respawn():
    run = run_to(Trace.among(FLOOR, Coin(position=(3, 1, 0)), Coin(position=(3, 4, 0))), 5)
    assert run.play(RESPAWN).state.progress.coins == {1}
    assert run_to(run, 5).count(EventKind.COIN) == 1


def test_a_zone_lasts_until_a_checkpoint_or_a_respawn():
    run = Trace.among(FLOOR, Zone(position=(4, 1, 0)), pad(12))
    assert run_to(run, 9).state.progress.zone == 1
    assert run.play(RESPAWN).state.progress.zone is None
    assert run_to(run, 12).state.progress.zone is None


@pytest.mark.parametrize("command", [LEAP, RESPAWN])
def test_the_finish_wins_past_a_missed_checkpoint_and_ends_the_run(command):
    run = (
        Trace.among(FLOOR, pad(-9), Finish(position=(5, 1, 0)))
        .play(IDLE, 30)
        .until_event(EventKind.FINISH, EAST)
    )
    assert run.state.race_ticks == run.state.tick - 30  # the clock waits for the first input
    won = run.state
    run.play(command, 60)
    assert (run.state.race_ticks, run.state.progress.respawns, run.count(EventKind.FINISH)) == (
        won.race_ticks,
        0,
        1,
    )
    assert run.position == approx(won.body.position, abs=0.4)


@pytest.mark.parametrize(
    "danger",
    [
        Hazard(position=(4, 0.5, 0), motion=Motion((4, 0, 0), 6)),
        Sweeper(position=(2, 0.5, 0), yaw=90, spin=30),
    ],
)
def test_a_hazard_that_crosses_the_checkpoint_hurts_and_then_leaves_time_to_react(danger):
    run = Trace.among(FLOOR, danger).until_event(EventKind.HURT)
    assert run.play(IDLE, 60).count(EventKind.HURT) == 1
