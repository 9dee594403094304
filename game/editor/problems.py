"""The solver's findings as problems, and what a click on any problem shows."""

from typing import Any, NamedTuple

from game.courses.course import Course
from game.courses.problems import PieceRef, Problem
from game.sim.physics import TICK_SECONDS
from game.solver.graph.goals import Goal, GoalKind
from game.solver.report.records import Cause, Miss, Report
from game.solver.report.text import FAIR_TICKS, MOST_BLAMED, TIGHT_TICKS


class ProblemFocus(NamedTuple):
    """What a click on a problem selects and brings into view."""

    pieces: tuple[int, ...]
    beside: tuple[int, ...]  # other pieces that must be in sight to make sense of it
    at_spawn: bool


def problem_focus(problem: Problem) -> ProblemFocus:
    """The pieces that a problem is about."""
    pieces = (problem.piece.index,) if problem.piece else ()
    return ProblemFocus(pieces, problem.values.get("beside", ()), problem.field == ("spawn",))


def win_problems(report: Report) -> list[Problem]:
    """A winning run's tightest move, if it is unfair, and the coins that it missed."""
    found = [Problem("missed_coin", piece=PieceRef(number - 1, "coin")) for number in report.missed_coins]
    if report.tightest_move and report.tightest_move.slack_ticks < FAIR_TICKS:
        start, end, ticks = report.tightest_move
        code = "tight_move" if start == end else "tight_jump"
        tight = Problem(
            f"very_{code}" if ticks < TIGHT_TICKS else code,
            piece=PieceRef(end - 1),
            beside=(start - 1,),
            start=start,
            seconds=f"{ticks * TICK_SECONDS:.2f}",
        )
        found.insert(0, tight)
    return found


def miss_problems(course: Course, goal: Goal, miss: Miss | None) -> list[Problem]:
    """Why a search did not reach its goal."""
    if miss is None:
        return [Problem("no_landing", "spawn")]
    jump = miss.jump
    start, end, *blamed = (
        PieceRef(number - 1, course.piece(number - 1).kind)
        for number in (*jump[:2], *miss.blocked_by[:MOST_BLAMED])
    )
    metres: dict[str, Any] = {
        name: f"{getattr(jump, name):.1f}" for name in ("gap", "reach", "rise", "height")
    }
    missed = Problem(
        _miss_code(course, miss),
        piece=blamed[0] if blamed else end,
        beside=(start.index, end.index),
        ends=(start, end),
        blockers=blamed,
        **metres,
    )
    if goal.kind is GoalKind.CHECKPOINT:
        return [missed, Problem("next_checkpoint", piece=PieceRef(goal.pieces[0]))]
    return [missed]


def _miss_code(course: Course, miss: Miss) -> str:
    """The code of the problem that says why a move failed."""
    is_too_high = miss.jump.share is None
    is_moving = all(course.piece(number - 1).cycle_ticks for number in miss.blocked_by)
    return {
        Cause.REACH: "too_high" if is_too_high else "too_far",
        Cause.PIECES: "blocked_in_time" if is_moving else "blocked",
        Cause.SWITCHED_OFF: "switched_off",
        Cause.TIMING: "bad_timing",
        Cause.UNKNOWN: "too_high" if is_too_high else "never_landed",
    }[miss.cause]
