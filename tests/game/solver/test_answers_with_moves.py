"""What a report says about a course with abilities, power-ups, lines, launchers or delays."""

import pytest

from game.pieces.hazard import Hazard
from game.sim.state import EventKind
from game.sim.step import start
from game.solver.search.moves import replay
from game.solver.solve import solve
from tests.game.sim.moves import AHEAD, Play, piece
from tests.game.solver.layouts import START, button, course, flag, gate, island, slab, wall
from tests.game.solver.test_answers import stopped

CHIMNEY = START, wall(0, -3, 4, 2, 14), wall(0, 3, 4, 2, 14), flag(0, 14, -3)


def gap(metres, *pieces, **plan):
    return course(START, *island(0, 0, -4 - metres), *pieces, **plan)


def test_the_reach_with_a_double_jump_is_that_of_the_best_second_press():
    world = course(slab(0, 0, 0, 1, 12), slab(0, -9, -20, 4, 40), abilities=("double_jump",))

    def metres(ticks):
        play = Play(world).hold(AHEAD, 40).jump().hold(AHEAD, ticks).jump().rise()
        return (
            play.states[40].body.position[2] - play.until(AHEAD, lambda s: s.body.position[1] < 0).position[2]
        )

    report = solve(gap(9, abilities=("double_jump",)))
    assert report.hardest_jump.reach == pytest.approx(max(map(metres, (45, 52, 58))), abs=0.2)
    assert "the gap is 9.0 m, the jump reaches 11.5 m with a double jump)" in report.details[1]


@pytest.mark.parametrize("ability", ["double_jump", "dive"])
def test_slack_keeps_the_press_that_is_made_in_the_air(ability):
    assert solve(gap(8.5, abilities=(ability,))).tightest_move.slack_ticks > 18


def test_a_throw_is_no_jump_and_a_chimney_is_not_tight():
    assert (
        solve(gap(15, piece("launcher", 0, 0, -1.4, size=(1, 0.3, 1), target=(0, 0, -17)))).hardest_jump
        is None
    )
    assert solve(course(*CHIMNEY, abilities=("wall_jump",))).tightest_move.slack_ticks > 18


@pytest.mark.slow
def test_the_last_try_at_a_gap_too_wide_uses_the_abilities():
    world = gap(30, abilities=("double_jump", "dive"))
    report = solve(world)
    assert "the jump reaches 16.6 m with a double jump and a dive. No run can bridge that." in report.message
    kinds = [event.kind for _, events in replay(world, start(world), report.attempt) for event in events]
    assert kinds[-2:] == [EventKind.DOUBLE_JUMP, EventKind.DIVE]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ride", "words"),
    [
        (piece("launcher", 0, 0, -3.2), "the gap is 57.5 m, the throw reaches 14.7 m"),
        (piece("zipline", 0, 3.2, -2.5), " m, a jump from the line reaches "),
        (piece("rope", 0, 5, -6), "the gap is 56.0 m, a full swing reaches 16.2 m"),
    ],
    ids=["launcher", "zip line", "rope"],
)
def test_a_gap_after_a_ride_is_measured_from_the_ride(ride, words):
    assert words in stopped(gap(60, ride), 1500).message


@pytest.mark.slow
def test_a_power_up_beyond_the_gap_that_needs_it_is_no_help():
    report = solve(gap(10, piece("powerup", 0, 1, -14)))
    assert report.message.endswith("the jump reaches 6.0 m. No run can bridge that.")
    assert "A double jump is lent for 10.0 s by piece 4 (powerup), which was never taken." in report.details


@pytest.mark.slow
def test_a_power_up_that_runs_out_too_soon_is_named():
    report = stopped(
        course(slab(0, 0, -10, 3, 24), piece("powerup", 0, 1, -1, lasts=0.5), *island(0, 0, -33))
    )
    assert "the gap is 9.0 m, the jump reaches 6.0 m." in report.message
    assert "A double jump is lent for 0.5 s by piece 2 (powerup), which was taken." in report.details


@pytest.mark.slow
def test_what_stops_a_climb_between_two_walls_is_named():
    report = stopped(course(*CHIMNEY, slab(0, 9, 0, 30, 30, Hazard), abilities=("wall_jump",)))
    assert report.nearest_miss.blocked_by == (5,)


@pytest.mark.slow
def test_a_buttons_delay_is_told_apart_from_how_long_it_lasts():
    key = button(0, 0, -2, lasts=1, delay=0.5)
    report = stopped(course(slab(0, 0, -14, 3, 32), key, gate(-22), flag(0, 0, -28)), 6000)
    assert report.details[1].endswith("which was pressed, waits 0.5 s, and lasts 1.0 s.")
