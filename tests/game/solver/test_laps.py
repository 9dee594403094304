"""Laps and shut finishes, as `check` solves and reports them."""

import pytest

from game.replay.recorder import record
from game.sim.step import start
from game.solver.check import Check
from game.solver.graph.goals import NavCache
from game.solver.graph.survey import Inventory
from game.solver.search.route_finder import finders_to_finish
from game.solver.solve import solve
from game.solver.work import run_to_end
from tests.game.sim.moves import piece
from tests.game.solver.circuits import SHUT, detour, ring, terraces
from tests.game.solver.layouts import START, coin, course, flag, island, pad, slab, wall
from tests.game.solver.test_answers import stopped


def wins(world, report):
    end = record(world, report.commands).end
    return end.finished and not end.progress.respawns


@pytest.mark.slow
@pytest.mark.parametrize("ordered", [True, False])
def test_a_ring_is_run_as_many_times_as_it_has_laps_with_its_coin(ordered):
    world = ring(coin(7, 1, 0), ordered=ordered)
    report = solve(world)
    assert wins(world, report) and report.message.endswith(" s over 3 laps, with 1 of 1 coin.")
    assert report.route.count(3) == 3 and "Route of the first lap: pieces 1 to 8." in report.details


@pytest.mark.slow
def test_later_laps_cost_less_than_the_first():
    two, ten = (sum(1 for _ in Check(ring(laps=laps)).search(fast=False)) for laps in (2, 10))
    assert ten < 2 * two


@pytest.mark.parametrize("ordered", [True, False])
def test_a_shut_finish_is_no_obstacle_on_the_way_to_its_checkpoint(ordered):
    world = detour(ordered=ordered)
    assert wins(world, solve(world))


@pytest.mark.slow
def test_where_order_is_free_the_stages_are_taken_in_one_that_works():
    world = terraces(4, 3, 2)
    assert wins(world, solve(world))


@pytest.mark.slow
def test_a_checkpoint_out_of_reach_fails_a_shut_finish_but_not_one_that_needs_nothing():
    pieces = START, slab(40, 0, 0), pad(40, 0, 0), piece("finish", 0, 1.5, -1, size=(1, 3, 1), **SHUT)
    assert "to checkpoint 2 (piece 3)" in solve(course(*pieces, ordered=False)).message
    assert solve(course(*pieces, *island(0, 0, 7), ordered=False)).furthest_piece == 6


@pytest.mark.slow
def test_a_lap_with_no_way_back_to_its_start_is_named():
    report = stopped(course(START, slab(0, -5, -7), pad(0, -5, -7), *island(0, -10, -14), laps=2))
    assert report.message.startswith("No route was found to checkpoint 2 (piece 3) on lap 2.")


@pytest.mark.slow
def test_a_stage_that_took_exploring_is_explored_on_one_lap_only():
    corner = slab(0, 0, -6, 4, 4), wall(0, -3, 4, 1, 9), pad(0, 0, -6)
    world = course(START, *corner, flag(0, 0, 1), laps=4)
    nav = NavCache(Inventory(world), start(world))
    run_to_end(nav.inventory.scan())
    finder = finders_to_finish(nav)[0]
    assert run_to_end(finder.run())
    assert {node.parent.state.progress.lap for node in finder.best.lineage() if node.explored} == {1}
