"""The editor's proof, where there are laps, a shut finish, abilities or power-ups."""

from dataclasses import replace

import pytest

from game.courses.fixed import FixedCourse
from game.editor.stage_solver import StageSolver
from game.editor.validation import Win
from game.replay.recorder import record
from tests.game.sim.moves import AHEAD, piece
from tests.game.solver.circuits import borrowed, detour, ring
from tests.game.solver.layouts import START, course, flag, island, slab


def last_verdict(judge, plan):
    *_, verdict = filter(None, judge.verdicts(plan))
    return verdict


def wins(plan, verdict):
    end = record(FixedCourse(plan), verdict.commands).end
    return verdict.outcome == "beatable" and end.finished and not end.progress.respawns


@pytest.mark.slow
def test_the_proof_runs_every_lap_and_follows_a_change_in_their_number():
    judge = StageSolver()
    for plan in ring(laps=2).plan, ring(laps=3).plan, detour().plan:
        assert all(wins(plan, each) for each in judge.verdicts(plan) if each and each.outcome != "looking")


@pytest.mark.slow
def test_taking_an_ability_away_undoes_the_solvers_proof():
    judge = StageSolver()
    plan = course(START, *island(0, 0, -13), abilities=("double_jump",)).plan
    assert wins(plan, last_verdict(judge, plan))
    assert next(filter(None, judge.verdicts(replace(plan, abilities=())))).outcome == "stuck"


@pytest.mark.slow
def test_a_checkpoint_that_needs_a_power_up_from_before_it_is_a_dead_end():
    plan = borrowed().plan
    verdict = last_verdict(StageSolver(), plan)
    assert wins(plan, verdict) and "dead_end" in [problem.code for problem in verdict.problems]


def test_laps_with_no_checkpoint_cannot_be_played():
    assert last_verdict(StageSolver(), course(START, flag(0, 0, -2), laps=2).plan).outcome == "broken"


def test_the_makers_win_ends_with_a_change_to_abilities_laps_or_a_line():
    floor = slab(0, 0, -4, 6, 14), flag(0, 0, -8)
    plan = course(*floor, piece("zipline", 9, 3, 0), piece("rope", -9, 3, 0)).plan
    run = record(FixedCourse(plan), [AHEAD] * 90)
    edits = (
        {"abilities": ("dive",)},
        {"laps": 2},
        {"pieces": plan.pieces[:3]},
        {"pieces": (*floor, plan.pieces[3])},
    )
    assert not any(Win(run, plan).holds_for(replace(plan, **edit)) for edit in edits)
    assert Win(run, plan).holds_for(replace(plan, name="Other"))
