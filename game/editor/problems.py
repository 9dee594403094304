"""What is wrong with a course, in words for someone who has never seen its file."""

import re
from typing import NamedTuple

from game.courses.course import Course
from game.courses.schema import CourseError
from game.sim.physics import TICK_SECONDS
from game.solver.graph.goals import Aim, Goal
from game.solver.report.records import Miss, Report
from game.solver.report.text import FAIR_TICKS, ReportText, ease

PIECE = re.compile(r"piece (\d+) \(")
# Messages about a file say what to type. These say what to click instead.
REWORDED = (
    (r", to: no piece has the id.*", " leads nowhere yet. Place another, or use “Link to an exit”"),
    (r": it changes nothing.*", " opens nothing yet. Use “Add a door” or “Link to a door”"),
    (r", position: the player would respawn over nothing.*", " needs a platform under it"),
    (
        r"spawn: the player would start over nothing.*",
        "the character would start over nothing. Drag it onto a platform",
    ),
    (r", position:", ":"),
)


class Problem(NamedTuple):
    text: str
    pieces: tuple[int, ...] = ()  # the culprits
    beside: tuple[int, ...] = ()  # others that must be in sight to make sense of it
    at_spawn: bool = False


NO_FINISH = Problem("Add a finish from the palette.")
ONLY_WITH_RESPAWNS = Problem(
    "Each stage can be won from its checkpoint, where timers start afresh, but no unbroken run was found. "
    "Win it yourself (F5), or make it easier."
)


def from_error(error: CourseError) -> Problem:
    return from_warning(f"{', '.join(error.where)}: {error.problem}")


def from_warning(text: str) -> Problem:
    at_spawn = text.startswith("spawn")
    for pattern, words in REWORDED:
        text = re.sub(pattern, words, text, count=1)
    found = PIECE.match(text)
    return Problem(f"{text[0].upper()}{text[1:]}.", (int(found[1]) - 1,) if found else (), at_spawn=at_spawn)


def dead_end(pad: int) -> Problem:
    return Problem("Whoever respawns at this checkpoint cannot go on.", (pad,))


def of_a_win(report: Report) -> list[Problem]:
    found = [Problem(f"No way was found to piece {n} (coin).", (n - 1,)) for n in report.missed_coins]
    if (move := report.tightest_move) and move.slack_ticks < FAIR_TICKS:
        (source, target, ticks) = move
        seconds = move.slack_ticks * TICK_SECONDS
        text = f"The jump from piece {source} to {target} is {ease(ticks)}: {seconds:.2f} s to time it."
        found.insert(0, Problem(text, (target - 1,), (source - 1,)))
    return found


def of_a_miss(course: Course, goal: Goal, miss: Miss | None) -> list[Problem]:
    if miss is None:
        return [Problem("There is nowhere safe to land from the start.", at_spawn=True)]
    say = ReportText(course, ())
    (source, target) = miss.jump[:2]
    text = f"From {say.label(source)} to {say.label(target)}: {say.cause(miss)}."
    found = [Problem(text, ((*miss.blocked_by, target)[0] - 1,), (source - 1, target - 1))]
    if goal.aim is Aim.CHECKPOINT:
        found.append(
            Problem(
                f"Checkpoints count in order, so the solver must reach piece {goal.pieces[0] + 1} next.",
                goal.pieces[:1],
            )
        )
    return found
