"""Skips, steps back and "Show me", where there are laps, a shut finish, power-ups or delays."""

import pytest

from game.courses.writer import plan_text
from game.play.games import Game
from game.play.show_me import demo_run
from game.play.stages import stages_of
from game.sim.abilities import loans
from game.sim.command import IDLE
from game.sim.laps import stage_of_run, stages_left
from game.sim.step import start
from game.solver.work import run_to_end
from tests.driver import Driver
from tests.game.play.test_assists import choose
from tests.game.sim.moves import AHEAD, Play, piece
from tests.game.solver.circuits import borrowed, ring, terraces
from tests.game.solver.layouts import START, button, course, flag, pad, slab
from tests.short_course import write_course


def skipped(world, state):
    return run_to_end(stages_of(Game(world), state).skipped(state))


def last_ghost(world, state):
    *_, last = demo_run(world, state, pytest.fail)
    return last


def test_skips_go_round_each_lap_to_the_finish_and_a_step_back_crosses_the_line(tmp_path):
    with Driver(write_course(tmp_path, plan_text(ring(laps=2).plan))) as game:
        replies = [choose(game, label) for label in (*["Skip stage"] * 3, "Previous checkpoint")]
        assert [(each["lap"], each["checkpoint"]) for each in replies] == [(1, 2), (1, 3), (2, 1), (1, 3)]
        assert not choose(game, *["Skip stage"] * 3)["finished"]
        assert choose(game, "Skip stage")["finished"]


def test_a_skip_over_the_line_lets_the_buttons_up_as_a_real_lap_does():
    world = ring(button(0, 0, -7), slab(-9, 0, 0, when="gate"))
    state = start(world).with_progress(checkpoint=3, kept=frozenset({11}))
    assert not skipped(world, state).progress.pressed


def test_a_run_that_was_continued_on_a_later_lap_can_step_back_to_the_one_before():
    world = ring()
    state = start(world).with_progress(lap=3)
    back = run_to_end(stages_of(Game(world), state).gone_back(state))
    assert (back.progress.lap, back.progress.checkpoint, back.body.ground) == (2, 3, 5)


def test_skips_go_back_for_a_stage_that_a_shut_finish_still_needs():
    world = terraces(2, 3, 4)
    state = start(world).with_progress(checkpoint=3, missed=frozenset({2}))
    fourth = skipped(world, state)
    second = skipped(world, fourth)
    assert (fourth.body.ground, second.body.ground, stages_left(world, second)) == (3, 1, 0)
    assert skipped(world, second).finished


@pytest.mark.parametrize(("lasts", "powers"), [(20, ["double_jump"]), (0.5, [])])
def test_a_skip_brings_a_power_up_that_could_have_lasted_until_there(lasts, powers):
    world = borrowed(lasts)
    assert [loan.power for loan in loans(world, skipped(world, start(world)))] == powers


def test_a_skip_leaves_a_delay_to_run_as_a_real_run_does():
    bridge = slab(0, 0, -22, 3, 20, when="gate")
    pieces = slab(0, 0, -5, 3, 14), button(0, 0, -4, delay=3), pad(0, 0, -8), bridge, flag(0, 0, -30)
    play = Play(course(*pieces))
    play.states.append(skipped(play.course, play.state))
    assert not play.state.progress.signals
    assert play.hold(IDLE, 190).hold(AHEAD, 200).state.finished


@pytest.mark.parametrize(("lap", "checkpoint"), [(1, 3), (2, 1), (3, 3)])
def test_the_ghost_runs_one_stage_of_any_lap(lap, checkpoint):
    world = ring()
    state = start(world).with_progress(lap=lap, checkpoint=checkpoint)
    last = last_ghost(world, state)
    assert last.finished if lap == 3 else stage_of_run(world, last) == stage_of_run(world, state) + 1


def test_the_ghost_goes_back_for_a_stage_that_was_missed():
    world = ring(ordered=False)
    assert not last_ghost(
        world, start(world).with_progress(checkpoint=3, missed=frozenset({2}))
    ).progress.missed


def test_the_ghost_sets_off_from_the_checkpoint_while_the_player_hangs_from_a_rope():
    world = course(START, slab(0, 0, -9, 4, 14), piece("rope", 0, 4, -3), flag(0, 0, -14))
    play = Play(world).until(AHEAD, lambda state: state.held is not None)
    ghosts = list(filter(None, demo_run(world, play.state, pytest.fail)))
    assert ghosts[0].held is None and ghosts[-1].finished


@pytest.mark.slow
def test_the_ghost_borrows_the_players_power_up_if_there_is_no_way_without():
    world = borrowed()
    assert last_ghost(world, skipped(world, start(world))).finished
    said = []
    assert not any(demo_run(world, start(world).with_progress(checkpoint=2), said.append)) and said
