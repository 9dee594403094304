"""What a report tells a maker: how tight a course is, which way the run went, or what stopped it."""

import json
from itertools import islice

import pytest

from game.pieces.blinker import Blinker
from game.pieces.bounce import Bounce
from game.pieces.hazard import Hazard
from game.replay.recorder import record
from game.replay.verify import verify
from game.sim.command import Command
from game.sim.physics import Physics
from game.sim.piece_movement import Motion
from game.sim.state import EventKind
from game.sim.step import start, step
from game.solver.check import Check
from game.solver.search import route_finder
from game.solver.solve import solve
from game.solver.work import run_to_end
from tests.game.solver.layouts import (
    BEATABLE,
    BEYOND_JUMPS,
    FAR,
    FERRY,
    HALL,
    REACH,
    START,
    button,
    course,
    flag,
    gate,
    island,
    one_jump,
    pad,
    slab,
    wall,
    winding,
)


def stopped(world, slices=3000):
    """The report of a search that is cut short after a fixed amount of work, on any machine."""
    check = Check(world)
    assert sum(1 for _ in islice(check.search(fast=False), slices)) == slices
    return run_to_end(check.report((), fast=False, out_of_time=True))


def flash(z, phase, on=0.3):
    return slab(0, 0, z, 2, 2, Blinker, on=on, off=3 - on, phase=phase)


@pytest.mark.slow
def test_a_gap_too_wide_is_named():
    report = solve(winding(20, broken_after=7))
    assert not report.beatable and not report.out_of_time and report.ticks == 0
    assert report.furthest_piece == 7 and report.nearest_miss.blocked_by == ()
    assert report.message == (
        "No route was found to the finish. The furthest reached is piece 7; the nearest miss is "
        "piece 7 to piece 8: the gap is 10.0 m, the jump reaches 6.2 m. No run can bridge that."
    )
    assert report.details == (
        "Stopped between piece 7 (platform) and piece 8 (platform).",
        "Route so far: pieces 1 to 7.",
    )


@pytest.mark.slow
def test_the_best_try_gets_to_the_gap_and_falls_short():
    world = winding(20, broken_after=7)
    commands, state, stood_on = solve(world).attempt, start(world), []
    for command in commands:
        state, _ = step(world, state, command)
        stood_on += [state.body.ground] * (state.body.ground is not None)
    assert stood_on[-1] == 6 and state.body.position[1] < world.piece(6).position[1]
    assert not verify(record(world, commands)).finished


@pytest.mark.slow
def test_the_miss_is_the_first_on_the_way_and_not_a_nearer_one_that_leads_nowhere():
    decoy = slab(12, 0, 0)
    report = solve(course(START, decoy, slab(0, 0, -7), pad(0, 0, -6), slab(0, 0, -20), *island(0, 0, -36)))
    assert report.nearest_miss.jump[:4] == pytest.approx((3, 5, 9.0, REACH))


def test_a_ledge_too_high_is_named():
    report = solve(one_jump(2, rise=3))
    assert "piece 1 to piece 2: it is too high, 3.0 m up, and the jump rises 2.2 m" in report.message


def test_a_bounce_too_low_is_measured_from_the_pad():
    report = solve(course(START, slab(0, 0, -6, 2, 2, Bounce), *island(0, 14, -12)))
    assert "piece 2 to piece 3: it is too high, 14.0 m up, and the jump rises 6.0 m" in report.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("barrier", "words"),
    [
        (wall(0, -10, 30, 1, 9, id="keep"), 'piece 2 (platform, id "keep").'),
        (wall(0, -15, 30, 14, 0.2, Hazard), "piece 2 (hazard)."),
        (gate(-20), 'piece 2 (platform, there unless "gate" is on).'),
        (
            wall(0, -15, 30, 14, 9, Hazard, motion=Motion((0.5, 0, 0))),
            "piece 2 (hazard), and the timing never lines up.",
        ),
    ],
    ids=["wall", "lava", "door", "moving lava"],
)
def test_what_blocks_the_way_is_named(barrier, words):
    report = stopped(course(HALL, barrier, *island(0, 0, -47), button(90, 0, 0)))
    assert report.nearest_miss.blocked_by == (2,)
    assert f"piece 1 to piece 3: the way is blocked by {words} The search gave up" in report.message


@pytest.mark.slow
def test_a_hazard_that_meets_a_ferry_is_named():
    report = stopped(course(START, slab(0, 0, -20, motion=FERRY), wall(0, -20, 30, 1, 9, Hazard), *FAR))
    assert report.nearest_miss.blocked_by == (3,) and report.route == (1, 2)


@pytest.mark.slow
def test_a_low_ceiling_is_named_and_a_search_of_a_small_place_comes_to_an_end(monkeypatch):
    monkeypatch.setattr(route_finder, "EXHAUSTED_TICKS", route_finder.EXHAUSTED_TICKS // 10)
    report = solve(course(slab(0, 0, 0, 1, 1), slab(0, 2.9, -4, 30, 30), *island(0, 0, -8)))
    assert report.nearest_miss.blocked_by == (2,) and not report.out_of_time
    assert report.message.endswith("The search went on until nothing new could be reached.")


@pytest.mark.slow
def test_blinkers_that_are_never_there_in_turn_are_a_matter_of_timing():
    report = stopped(course(START, flash(-8, 0), flash(-15, 0.3), *island(0, 0, -23)), 6000)
    assert "piece 2 to piece 3: the timing never lines up" in report.message
    assert report.nearest_miss.blocked_by == ()


@pytest.mark.slow
def test_a_bridge_that_is_switched_off_is_named():
    report = stopped(course(START, slab(0, 0, -12, 2, 20, when="gate"), button(60, 0, 0), *island(0, 0, -24)))
    assert 'piece 2 (platform, there only when "gate" is on) is switched off' in report.message


@pytest.mark.slow
def test_a_bridge_that_goes_before_it_can_be_crossed_is_a_matter_of_timing():
    bridge = slab(0, 0, -17, 2, 30, when="gate")
    report = stopped(course(START, bridge, button(0, 0, -1, lasts=1), *island(0, 0, -34)), 6000)
    assert "the nearest miss is piece 2 to piece" in report.message
    assert ": the timing never lines up." in report.message


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "fate"),
    [
        (button(90, 0, 0), "was never reached"),
        (button(0, 0, -25), "was never reached"),
        (button(0, 0, -2, lasts=1), "was pressed, and lasts 1.0 s"),
    ],
    ids=["far off", "behind it", "brief"],
)
def test_a_shut_door_is_traced_to_its_button(key, fate):
    report = stopped(course(slab(0, 0, -14, 3, 32), key, gate(-22), flag(0, 0, -28)), 6000)
    assert f'The signal "gate" comes from piece 2 (button), which {fate}.' in report.details


def test_a_lid_is_named_though_it_is_also_where_the_jump_would_land():
    report = stopped(
        course(START, slab(0, 0, -5, 2, 2, Bounce, height=10), slab(0, 6.5, -5, 40, 40), flag(0, 6.5, -5))
    )
    assert report.nearest_miss.blocked_by == (3,)


def test_a_checkpoint_out_of_reach_fails_the_course_though_the_finish_is_close():
    report = solve(course(START, slab(40, 0, 0), pad(40, 0, 0), *island(0, 0, -8)))
    assert not report.beatable
    assert "to checkpoint 2 (piece 3)" in report.message


@pytest.mark.slow
@pytest.mark.parametrize("name", [*BEATABLE, *BEYOND_JUMPS])
def test_no_course_that_can_be_won_is_ruled_out(name):
    check = Check(world := (BEATABLE | BEYOND_JUMPS)[name]())
    run_to_end(check.nav.inventory.scan())
    bound = check.nav.bound(tuple(check.nav.inventory.triggers[EventKind.FINISH]))
    assert not run_to_end(bound.rules_out(start(world)))


def test_no_jump_is_blamed_when_time_runs_out_on_a_clear_way():
    report = stopped(winding(60), 3600)
    assert len(report.route) > 1 and report.nearest_miss is None
    assert "gave up when time ran out" in report.message


def test_a_win_that_there_was_no_time_to_measure_says_so():
    check = Check(winding(10))
    next(None for _ in check.search(fast=False) if check.win)
    report = run_to_end(check.report((), fast=False, out_of_time=True))
    assert report.beatable and report.out_of_time and report.tightest_move is None
    assert report.details[0].startswith("Tightest move: time ran out")


def test_a_course_with_no_finish_or_no_floor_says_so():
    assert 'kind = "finish"' in solve(course(START)).message
    assert 'kind = "finish"' in solve(course()).message
    assert "nowhere safe to land" in solve(course(*island(0, 0, -90))).message


@pytest.mark.slow
@pytest.mark.parametrize("gap", [5, 6, 6.8, REACH + 1.3])
def test_the_slack_of_a_plain_jump_is_the_number_of_ticks_at_which_a_runner_may_press(gap):
    world = course(slab(0, 0, -4, 4, 12), slab(0, 0, -15 - gap, 4, 10), flag(0, 0, -19 - gap))

    def lands(press):
        state = start(world)
        for tick in range(press + 90):
            state, _ = step(world, state, Command(0, -127, jump=tick == press))
            if state.body.ground == 1:
                return True
        return False

    move = solve(world).tightest_move
    assert move[:2] == (1, 2) and move.slack_ticks == pytest.approx(sum(map(lands, range(50, 110))), abs=2)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("world", "verdict"),
    [
        (one_jump(1.5), "easy"),
        (one_jump(REACH + 1.3), "very tight"),
        (one_jump(0, Physics().jump_height + 0.03), "very tight"),
        (course(START, flash(-6, 0, 0.15), flash(-11, 0.72, 0.15), *island(0, 0, -17)), "very tight"),
    ],
    ids=["a short hop", "the widest gap", "the highest ledge", "brief platforms"],
)
def test_the_verdict_goes_by_slack(world, verdict):
    assert solve(world).details[0].startswith(f"Tightest move: {verdict}, with ")


def test_the_tightest_move_need_not_be_the_longest_jump():
    report = solve(course(START, slab(0, 0, -8.5), slab(0, 2.25, -13), flag(0, 2.25, -13)))
    assert (report.hardest_jump[:2], report.tightest_move[:2]) == ((1, 2), (2, 3))


def test_a_stroll_has_no_tightest_move():
    assert solve(course(HALL, flag(0, 0, -20))).tightest_move is None


def test_the_route_shows_a_short_cut():
    long_way = [slab(x, 0, z) for x, z in ((8, 0), (15, -4), (8, -8))]
    report = solve(course(START, *long_way, slab(0, 0, -12, 4, 12), flag(0, 0, -17)))
    assert report.route == (1, 5) and "Route: pieces 1, 5." in report.details


def test_the_route_has_what_was_climbed():
    assert solve(BEYOND_JUMPS["a ladder"]()).route[:2] == (1, 3)


def test_the_json_fields():
    won, lost = (json.loads(json.dumps(solve(one_jump(gap)).as_json(), allow_nan=False)) for gap in (3, 9))
    jump = {"from_piece": 1, "to_piece": 2, "gap": 3.0, "rise": 0.0, "reach": 6.05, "share": 0.496}
    assert won.pop("ticks") > 0 and won.pop("message").startswith("Beatable")
    assert won["tightest_move"].pop("slack_ticks") > 20 and won.pop("route")[0] == 1
    assert won == {
        "beatable": True,
        "furthest_piece": 3,
        "nearest_miss": None,
        "hardest_jump": jump,
        "tightest_move": {"from_piece": 1, "to_piece": 2},
        "missed_coins": [],
        "out_of_time": False,
    }
    assert (lost["beatable"], lost["ticks"], lost["route"]) == (False, 0, [1])
    assert lost["hardest_jump"] is lost["tightest_move"] is None
    assert lost["nearest_miss"] == jump | {"gap": 9.0, "share": 1.488, "blocked_by": []}
