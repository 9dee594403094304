"""The solver's findings as problems, and how the editor words and shows any problem."""

from typing import NamedTuple

from game.courses.course import Course
from game.courses.messages import place, sentence
from game.courses.problems import PieceRef, Problem
from game.sim.physics import TICK_SECONDS
from game.solver.graph.goals import Goal, GoalKind
from game.solver.report.records import Miss, Report
from game.solver.report.text import FAIR_TICKS, ReportText, ease

# A key is a problem's code, or its code and its detail's. Any other problem is worded as it is for a file.
EDITOR_MESSAGES = {
    # The words for a file say what to type, so these say what to click.
    "no_finish": "Add a finish from the palette.",
    "unknown_exit": "{piece} leads nowhere yet. Place another, or use “Link to an exit”.",
    "idle_button": "{piece} opens nothing yet. Use “Add a door” or “Link to a door”.",
    ("unsafe_checkpoint", "over_nothing"): "{piece} needs a platform under it.",
    ("unsafe_spawn", "over_nothing"): "The character would start over nothing. Drag it onto a platform.",
    "empty_prefab": "A prefab needs a piece. To be rid of it, close it and delete its copies.",
    "prefab_loop": "A prefab cannot hold a copy of itself. Close it first.",
    "too_many_copies": "A course can have {most:,} pieces, and this would make {count:,}.",
    "once_copied": "That would take a piece of a copy past a limit: {detail}.",
    "unknown_color": "{value:quoted} is not a colour; {detail}",
    "prefab_has_own": "A piece of that prefab has a {name} of its own, so a copy cannot have one.",
    # The solver's findings.
    "needs_respawns": "Each stage can be won from its checkpoint, where timers start afresh, "
    "but no unbroken run was found. Win it yourself (F5), or make it easier.",
    "dead_end": "Whoever respawns at this checkpoint cannot go on.",
    "missed_coin": "No way was found to {piece}.",
    "tight_jump": "The jump from piece {start} to {end} is {ease}: {seconds:.2f} s to time it.",
    "tight_move": "Getting across piece {end} is {ease}: {seconds:.2f} s to time it.",
    "no_landing": "There is nowhere safe to land from the start.",
    "missed_jump": "From {start} to {end}: {cause}.",
    "next_checkpoint": "Checkpoints count in order, so the solver must reach {piece} next.",
}


class ProblemFocus(NamedTuple):
    """What a click on a problem selects and brings into view."""

    pieces: tuple[int, ...]
    beside: tuple[int, ...]  # other pieces that must be in sight to make sense of it
    at_spawn: bool


def problem_focus(problem: Problem) -> ProblemFocus:
    """The pieces that a problem is about."""
    pieces = (problem.piece.index,) if problem.piece else ()
    return ProblemFocus(pieces, problem.values.get("beside", ()), problem.field == ("spawn",))


def editor_text(problem: Problem) -> str:
    """A problem in words for someone who has never seen the course's file."""
    detail = problem.values.get("detail", problem)
    if template := EDITOR_MESSAGES.get((problem.code, detail.code), EDITOR_MESSAGES.get(problem.code)):
        text = sentence(problem, template)
    else:
        steps = (step for step in place(problem) if step != "position")
        text = f"{', '.join(steps)}: {sentence(problem)}."
    return text[0].upper() + text[1:]


def win_problems(report: Report) -> list[Problem]:
    """A winning run's tightest move, if it is unfair, and the coins that it missed."""
    found = [Problem("missed_coin", piece=PieceRef(number - 1, "coin")) for number in report.missed_coins]
    if report.tightest_move and report.tightest_move.slack_ticks < FAIR_TICKS:
        start, end, ticks = report.tightest_move
        tight = Problem(
            "tight_move" if start == end else "tight_jump",
            piece=PieceRef(end - 1),
            beside=(start - 1,),
            start=start,
            end=end,
            ease=ease(ticks),
            seconds=ticks * TICK_SECONDS,
        )
        found.insert(0, tight)
    return found


def miss_problems(course: Course, goal: Goal, miss: Miss | None) -> list[Problem]:
    """Why a search did not reach its goal."""
    if miss is None:
        return [Problem("no_landing", "spawn")]
    words = ReportText(course, ())
    start, end = miss.jump[:2]
    blamed = miss.blocked_by[0] if miss.blocked_by else end
    missed = Problem(
        "missed_jump",
        piece=PieceRef(blamed - 1),
        beside=(start - 1, end - 1),
        start=words.label(start),
        end=words.label(end),
        cause=words.cause(miss),
    )
    if goal.kind is GoalKind.CHECKPOINT:
        return [missed, Problem("next_checkpoint", piece=PieceRef(goal.pieces[0]))]
    return [missed]
