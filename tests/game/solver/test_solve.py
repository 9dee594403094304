"""The solver's runs are replayed here with nothing but `step`, so none is taken on trust."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.fixed import FixedCourse
from game.courses.reader import built_in
from game.pieces.conveyor import Conveyor
from game.pieces.piece import Block
from game.replay.recorder import record
from game.replay.verify import verify
from game.sim.physics import Physics
from game.sim.piece_movement import Path, Turn
from game.sim.state import EventKind
from game.sim.step import start, step
from game.solver.graph.places import Place
from game.solver.solve import solve
from tests.game.solver.awkward import awkward
from tests.game.solver.heaps import heap
from tests.game.solver.layouts import (
    BEATABLE,
    BEYOND_JUMPS,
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
from tests.game.solver.new_moves import NEW_MOVES
from tests.winning_runs import rough_run

# Only the search is tested on these. The runs of all the others are smoothed and measured too.
LONG_RUNS = (
    "a ride through gaps in walls",
    "three wraparounds",
    "a run for shelter",
    "standing still on a turning beam",
    "a long fall through holes in lava",
    "a wraparound at the limit",
)


def assert_wins(world, report):
    assert report.beatable, report.message
    state = assert_run_wins(world, report.commands)
    assert state.tick == report.ticks
    return state


def assert_run_wins(world, commands):
    state, checkpoints = start(world), [1]
    for command in commands:
        assert not state.finished and not command.respawn
        state, events = step(world, state, command)
        checkpoints += [state.progress.checkpoint for event in events if event.kind is EventKind.CHECKPOINT]
    assert state.finished and state.progress.respawns == 0
    assert not world.ordered or checkpoints == list(range(1, len(world.checkpoints) + 1))
    return state


@pytest.mark.slow
@pytest.mark.parametrize("name", BEATABLE)
def test_it_copes_with(name):
    world = BEATABLE[name]()
    report = solve(world)
    assert_wins(world, report)
    assert report.missed_coins == ()


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in BEYOND_JUMPS if name not in LONG_RUNS])
def test_it_finds_what_the_map_does_not_show(name):
    world = BEYOND_JUMPS[name]()
    assert_wins(world, report := solve(world))
    if name.startswith("a bounce"):
        assert report.ticks < 240, "the run keeps bounces that led nowhere"


@pytest.mark.slow
@pytest.mark.parametrize("name", LONG_RUNS)
def test_it_finds_a_long_way_that_the_map_does_not_show(name):
    world = BEYOND_JUMPS[name]()
    assert_run_wins(world, rough_run(world))


@pytest.mark.slow
@pytest.mark.parametrize("name", NEW_MOVES)
def test_it_knows_how_to_use(name):
    world = NEW_MOVES[name]()
    assert_run_wins(world, rough_run(world))


def test_on_a_ship_under_way_it_neither_waits_for_port_nor_seeks_a_coin_where_it_began():
    ship = slab(0, 0, 0, id="ship", path=Path(((0, 0, -120),), speed=2, repeat="once"))
    decks = [slab(0, 0, -7.4 * number, parent="ship") for number in range(1, 5)]
    pads = [replace(pad(0, 0, -7.4 * number), parent="ship") for number in (1, 2, 3)]
    world = course(
        ship, *decks, *pads, coin(1.5, 1, -22, parent="ship"), replace(flag(0, 0, -30), parent="ship")
    )
    report = solve(world)
    assert_wins(world, report)
    assert report.ticks < 600 and report.missed_coins == () and report.route == (1, 2, 3, 4, 5)


@pytest.mark.parametrize(("axis", "moves"), [((0.26, 0, 0.97), False), ((0.97, 0, -0.26), True)])
def test_a_log_that_only_rolls_is_mapped_as_standing_still(axis, moves):
    log = slab(0, 0, -9, 3, 3, thick=12, shape="round", yaw=15, pitch=90, turn=Turn(axis, speed=40))
    assert Place(1, course(START, log).piece(1), Physics(), 0).moves == moves


@pytest.mark.slow
@pytest.mark.parametrize("seed", [2, 3])
def test_it_wins_an_awkward_course_that_random_play_won(seed):
    world, commands = awkward(seed)
    assert verify(record(world, commands)).finished
    assert_run_wins(world, rough_run(world))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [3, 4])
def test_it_wins_a_heap_that_was_built_round_a_run(seed):
    world, commands, _ = heap(seed)
    assert verify(record(world, commands)).finished
    assert verify(record(world, rough_run(world))).finished


@pytest.mark.slow
@pytest.mark.parametrize("name", ["a wall with a door", "ramps", "a turning bridge", "conveyors", "hurdles"])
def test_neither_the_axes_nor_the_order_of_pieces_matter(name):
    world = turned(BEATABLE[name](), 127)
    assert_wins(world, solve(world))


@pytest.mark.slow
@pytest.mark.parametrize(("name", "coins"), [("spinner", 0), ("lava", 6)])
def test_a_built_in_course_is_won_with_every_coin_and_no_jump_over_four_fifths_of_reach(name, coins):
    world = FixedCourse(built_in(name))
    report = solve(world)
    assert len(assert_wins(world, report).progress.coins) == coins
    assert 0.4 < report.hardest_jump.share <= 0.8


@pytest.mark.slow
@settings(max_examples=25, deadline=None, derandomize=True)
@given(share=st.floats(0.3, 1.0), rise=st.floats(-6, 2.2))
def test_any_jump_within_reach_is_made_and_measured(share, rise):
    reach = Physics().reach(rise)
    world = one_jump(share * reach, rise)
    report = solve(world)
    assert_wins(world, report)
    assert report.hardest_jump[:5] == pytest.approx((1, 2, share * reach, reach, share))


@pytest.mark.slow
@settings(max_examples=6, deadline=None, derandomize=True)
@given(wide=st.floats(1, 9), thick=st.floats(0.2, 2), degrees=st.integers(0, 359), gap=st.booleans())
def test_it_jumps_out_round_a_wall_that_is_as_wide_as_the_path(wide, thick, degrees, gap):
    near, far = slab(0, 0, -2, wide, 8 - thick), slab(0, 0, -10, wide, 8 - thick)
    path = (near, far) if gap else (slab(0, 0, -6, wide, 16),)
    world = turned(course(*path, wall(0, -6, wide, thick), flag(0, 0, -12)), degrees)
    assert_run_wins(world, rough_run(world))


@pytest.mark.slow
@pytest.mark.parametrize(("gap", "beatable"), [(7, True), (11, True), (20, False)])
def test_a_fast_belt_throws_the_player_and_counts_in_the_reach(gap, beatable):
    world = course(START, slab(0, 0, -7, 4, 10, Conveyor, speed=15), *island(0, 0, -14 - gap))
    report = solve(world)
    jump = report.hardest_jump or report.nearest_miss.jump
    assert report.beatable == beatable and jump[:4] == pytest.approx((2, 3, gap, REACH * 15 / 7.2))


def test_an_unordered_course_is_won_though_its_checkpoints_are_met_in_another_order():
    world = course(slab(0, 0, -14, 2, 32), pad(0, 0, -20), pad(0, 0, -10), flag(0, 0, -28), ordered=False)
    assert solve(world).beatable


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 6, 8, 10, 13])
def test_in_a_jumble_of_every_kind_a_claimed_win_is_real(seed):
    world = jumble(seed)
    report = solve(world, 0.5)
    if report.beatable:
        assert_wins(world, report)
    else:
        assert report.message.startswith("No route was found") and report.commands == ()


def test_a_new_kind_of_piece_needs_no_change_to_the_solver():
    class Geyser(Block):
        kind = "geyser"

        def underfoot(self, body, physics):
            return body._replace(velocity=(0.0, 25.0, 0.0), ground=None, coyote_ticks=0)

    world = course(START, slab(0, 0, -7, kind=Geyser), *island(0, 11, -15))
    assert_wins(world, solve(world))


@pytest.mark.slow
@pytest.mark.parametrize("make", [BEATABLE["crumbling blocks before a ferry"], BEYOND_JUMPS["a wraparound"]])
def test_the_same_course_gets_the_same_run(make):
    first, second = (solve(make()) for _ in range(2))
    assert first == second and first.beatable


def test_it_takes_two_easy_jumps_rather_than_one_hard_one():
    report = solve(course(START, slab(3, 0, -4.9, 2, 2), *island(0, 0, -9.8)))
    assert report.hardest_jump.share < 0.4


def test_a_jump_that_only_a_coin_asks_for_is_not_the_hardest():
    report = solve(course(START, slab(9.5, 0, 0), coin(10, 1, 0), *island(0, 0, -7)))
    assert report.missed_coins == () and report.hardest_jump[:3] == pytest.approx((1, 4, 3.0))


@pytest.mark.slow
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
    assert report.details[-1] == "Coins it could not get: pieces 2 to 4."


def test_a_coin_is_fetched_before_the_drop_that_would_cut_it_off():
    ledge = slab(0, 0, -7), slab(0, 0, -14), coin(0, 1, -14)
    below = slab(7, -4, 0), pad(7, -4, 0), slab(7, -4, -7), slab(4, -4, -14), *island(4, -4, -22)
    assert solve(course(START, *ledge, *below)).missed_coins == ()


def test_it_stops_at_its_budget_and_says_how_to_raise_it():
    report = solve(winding(3000), budget_seconds=0.05)
    assert report.out_of_time and not report.beatable
    assert "time ran out" in report.message and "--budget SECONDS" in report.message


@pytest.mark.slow
def test_progress_only_goes_up_and_ends_complete():
    seen = []
    solve(winding(60), progress=seen.append)
    shares = [progress.share for progress in seen]
    assert shares == sorted(shares) and shares[0] < 1 and shares[-1] == 1
    assert all(progress.text for progress in seen)


@pytest.mark.slow
def test_a_fast_run_is_quicker_than_a_safe_one_and_leaves_the_coin():
    pieces = START, slab(4, 0, -4.9, 2, 2), slab(0, 0, -12.8, 4, 10), flag(0, 0, -16)
    safe, fast = solve(course(*pieces)), solve(world := course(*pieces, coin(0, 1, 1.5)), fast=True)
    assert_wins(world, fast)
    assert fast.ticks < 0.9 * safe.ticks and not fast.out_of_time
    assert (safe.route, fast.route) == ((1, 2, 3), (1, 3))
    assert fast.details[-1] == "Coins that it leaves: piece 5."
