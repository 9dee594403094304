from itertools import pairwise

import pytest

from game.courses.fixed import FixedCourse
from game.courses.reader import built_in
from game.sim.attempt import attempt
from game.sim.command import IDLE, Command
from game.sim.step import start, step
from game.solver.search import moves
from game.solver.solve import show_me
from game.solver.work import run_to_end
from tests.game.solver.layouts import BEATABLE, BEYOND_JUMPS, HALL, course, one_jump, winding


def play(world, state, commands):
    for command in commands:
        state, _ = step(world, state, command)
    return state


@pytest.mark.slow
@pytest.mark.parametrize("name", ["spinner", "lava"])
def test_it_leads_from_each_respawn_to_the_next_checkpoint_and_then_the_finish(name):
    world = FixedCourse(built_in(name))
    state = start(world)
    for due in range(2, len(world.checkpoints) + 2):
        before = play(world, state, [Command(respawn=True), *[IDLE] * 37])
        state = play(world, before, run_to_end(show_me(world, before)))
        assert state.progress.respawns == before.progress.respawns
        assert state.finished if due > len(world.checkpoints) else state.progress.checkpoint == due


def test_it_can_begin_in_mid_air():
    world = one_jump(3)
    state = play(world, start(world), [Command(0, -127, jump=True)] * 10)
    assert state.body.ground is None
    assert play(world, state, run_to_end(show_me(world, state))).finished


def test_the_ghost_runs_directly_with_one_jump_a_gap_and_no_jitter():
    world = winding(15)
    commands = run_to_end(show_me(world, start(world)))
    assert sum(command.jump for command in commands) == 14
    assert all(a.x * b.x + a.z * b.z > 0 for a, b in pairwise(commands))


def test_only_a_few_ticks_are_simulated_between_yields(monkeypatch):
    world, slices = BEATABLE["a ferry"](), [0]

    def counted(*arguments):
        slices[-1] += 1
        return attempt(*arguments)

    monkeypatch.setattr(moves, "attempt", counted)
    slices.extend(0 for _ in show_me(world, start(world)))
    assert sum(slices) > 500 and max(slices) <= 16


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a ladder round the back", "a door", "teleporters", "a wraparound"])
def test_the_ghost_does_more_than_jump_and_does_not_wander_as_the_explorer_did(name):
    world = BEYOND_JUMPS[name]()
    commands = run_to_end(show_me(world, start(world)))
    assert play(world, start(world), commands).finished
    assert sum(b.jump and not a.jump for a, b in pairwise([IDLE, *commands])) <= 3
    assert sum(a.x * b.x + a.z * b.z < 0 for a, b in pairwise(commands)) <= 3


@pytest.mark.slow
def test_where_the_next_checkpoint_is_on_another_branch_it_leads_on_to_the_finish():
    world = BEYOND_JUMPS["either of two checkpoints"]()
    state = play(world, start(world), run_to_end(show_me(world, start(world))))
    assert state.progress.checkpoint == 2
    state = play(world, state, [Command(respawn=True), *[IDLE] * 37])
    assert play(world, state, run_to_end(show_me(world, state))).finished


@pytest.mark.parametrize("world", [one_jump(12), course(HALL)])
def test_it_gives_up_where_there_is_no_way(world):
    assert run_to_end(show_me(world, start(world))) is None
