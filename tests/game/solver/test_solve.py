"""The solver's runs are replayed here with nothing but `step`, so none is taken on trust."""

import json
from dataclasses import dataclass

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.fixed import FixedCourse
from game.courses.reader import built_in
from game.pieces.conveyor import Conveyor
from game.pieces.hazard import Hazard
from game.pieces.piece import Block
from game.sim.physics import Physics
from game.sim.state import EventKind
from game.sim.step import start, step
from game.solver.solve import solve
from tests.game.solver.layouts import (
    BEATABLE,
    HALL,
    REACH,
    START,
    coin,
    course,
    flag,
    island,
    jumble,
    one_jump,
    pad,
    slab,
    turned,
    wall,
    winding,
)


def assert_wins(world, report):
    assert report.beatable, report.message
    state, checkpoints = start(world), [1]
    for command in report.commands:
        assert not state.finished and not command.respawn
        state, events = step(world, state, command)
        checkpoints += [state.progress.checkpoint for event in events if event.kind is EventKind.CHECKPOINT]
    assert state.finished and state.progress.respawns == 0
    assert state.tick == report.ticks
    assert checkpoints == list(range(1, len(world.checkpoints) + 1))
    return state


@pytest.mark.parametrize("name", BEATABLE)
def test_it_copes_with(name):
    world = BEATABLE[name]()
    report = solve(world)
    assert_wins(world, report)
    assert report.missed_coins == ()


@pytest.mark.parametrize("name", ["a wall with a door", "ramps", "a turning bridge", "conveyors", "hurdles"])
def test_neither_the_axes_nor_the_order_of_pieces_matter(name):
    world = turned(BEATABLE[name](), 127)
    assert_wins(world, solve(world))


@pytest.mark.parametrize(("name", "coins"), [("spinner", 0), ("lava", 6)])
def test_a_built_in_course_is_won_with_every_coin_and_no_jump_over_four_fifths_of_reach(name, coins):
    world = FixedCourse(built_in(name))
    report = solve(world)
    assert len(assert_wins(world, report).progress.coins) == coins
    assert 0.4 < report.hardest_jump.share <= 0.8


@settings(max_examples=25, deadline=None, derandomize=True)
@given(share=st.floats(0.3, 1.0), rise=st.floats(-6, 2.2))
def test_any_jump_within_reach_is_made_and_measured(share, rise):
    reach = Physics().reach(rise)
    world = one_jump(share * reach, rise)
    report = solve(world)
    assert_wins(world, report)
    assert report.hardest_jump[:5] == pytest.approx((1, 2, share * reach, reach, share))


@settings(max_examples=20, deadline=None, derandomize=True)
@given(wide=st.floats(1, 9), thick=st.floats(0.2, 2), degrees=st.integers(0, 359), gap=st.booleans())
def test_it_jumps_out_round_a_wall_that_is_as_wide_as_the_path(wide, thick, degrees, gap):
    near, far = slab(0, 0, -2, wide, 8 - thick), slab(0, 0, -10, wide, 8 - thick)
    path = (near, far) if gap else (slab(0, 0, -6, wide, 16),)
    world = turned(course(*path, wall(0, -6, wide, thick), flag(0, 0, -12)), degrees)
    assert_wins(world, solve(world))


@pytest.mark.parametrize(("gap", "beatable"), [(7, True), (11, True), (20, False)])
def test_a_fast_belt_throws_the_player_and_counts_in_the_reach(gap, beatable):
    world = course(START, slab(0, 0, -7, 4, 10, Conveyor, speed=15), *island(0, 0, -14 - gap))
    report = solve(world)
    jump = report.hardest_jump or report.nearest_miss
    assert report.beatable == beatable and jump[:4] == pytest.approx((2, 3, gap, REACH * 15 / 7.2))


def test_an_unordered_course_is_won_though_its_checkpoints_are_met_in_another_order():
    world = course(slab(0, 0, -14, 2, 32), pad(0, 0, -20), pad(0, 0, -10), flag(0, 0, -28), ordered=False)
    assert solve(world).beatable


@pytest.mark.parametrize("seed", [0, 6, 8, 10, 13])
def test_in_a_jumble_of_every_kind_a_claimed_win_is_real(seed):
    world = jumble(seed)
    report = solve(world, 0.5)
    if report.beatable:
        assert_wins(world, report)
    else:
        assert report.message.startswith("No route was found") and report.commands == ()


def test_a_new_kind_of_piece_needs_no_change_to_the_solver():
    @dataclass(frozen=True, kw_only=True)
    class Geyser(Block):
        def underfoot(self, body, physics):
            return body._replace(velocity=(0.0, 25.0, 0.0), ground=None, coyote_ticks=0)

    world = course(START, slab(0, 0, -7, kind=Geyser), *island(0, 11, -15))
    assert_wins(world, solve(world))


def test_the_same_course_gets_the_same_run():
    first, second = (solve(BEATABLE["crumbling blocks before a ferry"]()) for _ in range(2))
    assert first == second and first.beatable


def test_it_takes_two_easy_jumps_rather_than_one_hard_one():
    report = solve(course(START, slab(3, 0, -4.9, 2, 2), *island(0, 0, -9.8)))
    assert report.hardest_jump.share < 0.4


def test_a_jump_that_only_a_coin_asks_for_is_not_the_hardest():
    report = solve(course(START, slab(9.5, 0, 0), coin(10, 1, 0), *island(0, 0, -7)))
    assert report.missed_coins == () and report.hardest_jump[:3] == pytest.approx((1, 4, 3.0))


def test_a_gap_too_wide_is_named():
    report = solve(winding(20, broken_after=7))
    assert not report.beatable and not report.out_of_time and report.ticks == 0
    assert report.furthest_piece == 7
    assert report.nearest_miss[:3] == pytest.approx((7, 8, 10.0))
    assert report.message == (
        "No route was found to the finish. The furthest reached is piece 7; "
        "the nearest miss is piece 7 to piece 8: the gap is 10.0 m, the jump reaches 6.2 m."
    )


def test_the_miss_is_the_first_on_the_way_and_not_a_nearer_one_that_leads_nowhere():
    decoy = slab(12, 0, 0)
    report = solve(course(START, decoy, slab(0, 0, -7), pad(0, 0, -6), slab(0, 0, -20), *island(0, 0, -36)))
    assert report.nearest_miss[:4] == pytest.approx((3, 5, 9.0, REACH))


def test_a_ledge_too_high_is_named():
    report = solve(one_jump(2, rise=3))
    assert "piece 1 to piece 2: it is too high, 3.0 m up, and the jump rises 2.2 m" in report.message


@pytest.mark.parametrize("barrier", [wall(0, -10, 30, 1, 9), wall(0, -15, 30, 14, 0.2, Hazard)])
def test_a_blocked_way_is_named(barrier):
    report = solve(course(HALL, barrier, *island(0, 0, -47)))
    assert not report.beatable
    assert "piece 1 to piece 3: the way is blocked" in report.message


def test_a_checkpoint_out_of_reach_fails_the_course_though_the_finish_is_close():
    report = solve(course(START, slab(40, 0, 0), pad(40, 0, 0), *island(0, 0, -8)))
    assert not report.beatable
    assert "to checkpoint 2 (piece 3)" in report.message


def test_a_course_with_no_finish_or_no_floor_says_so():
    assert 'kind = "finish"' in solve(course(START)).message
    assert 'kind = "finish"' in solve(course()).message
    assert "nowhere safe to land" in solve(course(*island(0, 0, -90))).message


def test_coins_too_high_walled_in_or_down_a_pit_are_listed_and_the_rest_are_taken():
    high, walled_in, in_pit = coin(0, 9, -5), coin(1.5, 1, -9, size=(0.5, 0.5, 0.5)), coin(8, -5, -14)
    world = course(
        HALL,
        high,
        walled_in,
        in_pit,
        coin(-2, 1, -25),
        wall(1.5, -9, 2, 2),
        slab(8, -6, -14),
        flag(0, 0, -30),
    )
    report = solve(world)
    assert assert_wins(world, report).progress.coins == {4}
    assert report.missed_coins == (2, 3, 4)
    assert report.lines()[-1] == "Coins it could not get: piece 2, piece 3, piece 4."


def test_a_coin_is_fetched_before_the_drop_that_would_cut_it_off():
    ledge = slab(0, 0, -7), slab(0, 0, -14), coin(0, 1, -14)
    below = slab(7, -4, 0), pad(7, -4, 0), slab(7, -4, -7), slab(4, -4, -14), *island(4, -4, -22)
    assert solve(course(START, *ledge, *below)).missed_coins == ()


def test_it_stops_at_its_budget_and_says_how_to_raise_it():
    report = solve(winding(3000), budget_seconds=0.05)
    assert report.out_of_time and not report.beatable
    assert "time ran out" in report.message and "--budget SECONDS" in report.message


def test_progress_only_goes_up_and_ends_complete():
    seen = []
    solve(winding(60), progress=seen.append)
    shares = [progress.share for progress in seen]
    assert shares == sorted(shares) and shares[0] < 1 and shares[-1] == 1
    assert all(progress.text for progress in seen)


def test_the_json_fields():
    won, lost = (json.loads(json.dumps(solve(one_jump(gap)).as_json(), allow_nan=False)) for gap in (3, 9))
    jump = {"from_piece": 1, "to_piece": 2, "gap": 3.0, "rise": 0.0, "reach": 6.05, "share": 0.496}
    assert won.pop("ticks") > 0 and won.pop("message").startswith("Beatable")
    assert won == {
        "beatable": True,
        "furthest_piece": 3,
        "nearest_miss": None,
        "hardest_jump": jump,
        "missed_coins": [],
        "out_of_time": False,
    }
    assert (lost["beatable"], lost["ticks"], lost["hardest_jump"]) == (False, 0, None)
    assert lost["nearest_miss"] == jump | {"gap": 9.0, "share": 1.488}
