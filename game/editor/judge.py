"""Judging draft after draft. Each stage's run is kept, and searched for again only once it fails."""

import re
from collections.abc import Generator, Iterator, Sequence
from itertools import chain
from time import monotonic
from typing import Literal, NamedTuple, TypeVar

from engine.geometry import Vec3
from game.courses.checks import check_spots
from game.courses.course import Course
from game.courses.doubts import warnings
from game.courses.fixed import FixedCourse
from game.courses.link_checks import check_links
from game.courses.plan import Plan
from game.courses.schema import CourseError
from game.sim.command import IDLE, Command
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.step import start, step
from game.sim.world import current_pad
from game.solver.check import STAGE_PATIENCE_TICKS, Check, smoothed
from game.solver.goals import Aim, Atlas, Goal, Itinerary, required
from game.solver.miss import explain
from game.solver.moves import is_fatal
from game.solver.pursuit import Pursuit
from game.solver.report import Miss, Report
from game.solver.solve import DEFAULT_BUDGET_SECONDS
from game.solver.survey import Stock
from game.solver.words import FAIR_TICKS, Words, ease

T = TypeVar("T")

RESPAWN = Command(respawn=True)
FINISH = Goal(Aim.FINISH, ())
ROUTE_TICKS = 4  # between the points of a route
MOST_PROBLEMS = 30
TRAP = "Whoever respawns at this checkpoint cannot go on."
BROKEN_RUN = (
    "The only win that was found respawns at each checkpoint, which starts timers and one-way paths afresh."
)
PIECE = re.compile(r"\bpiece (\d+) \(")


class Problem(NamedTuple):
    text: str
    pieces: tuple[int, ...] = ()  # the culprits


class Verdict(NamedTuple):
    outcome: Literal["looking", "beatable", "stuck", "unfinished", "broken"]
    headline: str
    problems: tuple[Problem, ...] = ()
    route: tuple[Vec3, ...] = ()
    miss: Miss | None = None
    commands: tuple[Command, ...] = ()  # a winning run
    searched: int = 0  # how many stages needed a search
    dead_end: int | None = None  # the checkpoint from which there is no way on


Judging = Generator[Verdict | None, None, T]  # None is a pause, at which a newer draft may end it


class Stage(NamedTuple):
    tick: int  # at which it set off
    commands: Sequence[Command]


class Judge:
    """Stages are joined by a respawn, so that a change to one does not shift the start of the next."""

    def __init__(self) -> None:
        self._stages: dict[Vec3, Stage] = {}  # by where each begins
        self._whole: Sequence[Command] = ()  # the last win that was found in one go

    def verdicts(self, plan: Plan) -> Iterator[Verdict | None]:
        """Each is better informed than the one before."""
        try:
            check_links(plan.pieces)
            check_spots(course := FixedCourse(plan))
        except CourseError as error:
            yield Verdict("broken", "It cannot be played yet", (problem_in(error),))
            return
        doubts = tuple(_problem(text) for text in warnings(course))
        if not course.has_finish:
            yield Verdict("unfinished", "No finish yet", (Problem("Add a finish from the palette."), *doubts))
            return
        yield from (stock := Stock(course)).scan()
        yield (verdict := (yield from self._by_stages(stock, doubts)))
        yield from self._in_one_go(course, verdict, doubts)

    def _by_stages(self, stock: Stock, doubts: tuple[Problem, ...]) -> Judging[Verdict]:
        course, searched = stock.course, 0
        states, commands = [start(course)], list[Command]()
        for goal in required(stock, 1):
            if states[-1].finished or goal.met(states[-1]):
                continue
            if commands:
                states.append(step(course, states[-1], RESPAWN)[0])
                commands.append(RESPAWN)
            state = states[-1]
            if (played := (yield from self._again(course, state, goal))) is None:
                searched, pursuit = searched + 1, Pursuit(Itinerary(Atlas(stock, state), [goal]), 0)
                if not (yield from pursuit.run()):
                    stuck = yield from _stuck(pursuit, states, doubts)
                    sketch = pursuit.itinerary.atlas.sketch(goal.pieces)
                    if course.ordered and (yield from sketch.rules_out(state)):
                        return stuck._replace(searched=searched, dead_end=current_pad(course, state))
                    looking = stuck._replace(
                        outcome="looking", headline="Still looking for a way", searched=searched
                    )
                    if whole := (yield from _replayed(course, states[0], self._whole, FINISH)):
                        return _won(whole, self._whole, doubts, searched)
                    yield looking
                    pursuit.patience_ticks = STAGE_PATIENCE_TICKS
                    if not (yield from pursuit.run()):
                        return looking
                run = (yield from smoothed(pursuit.itinerary.atlas, pursuit.best)).run()
                self._stages[state.body.position] = Stage(state.tick, run)
                played = yield from self._again(course, state, goal)
                assert played, "the simulation is not deterministic"
            states += played[0]
            commands += played[1]
        return _won(states, commands, doubts, searched)

    def _again(
        self, course: Course, state: State, goal: Goal
    ) -> Judging[tuple[list[State], list[Command]] | None]:
        """The kept run, at once or after a wait that brings the moving pieces to where it met them."""
        if stage := self._stages.get(state.body.position):
            for wait in dict.fromkeys((0, max(stage.tick - state.tick, 0))):
                commands = [*[IDLE] * wait, *stage.commands]
                if states := (yield from _replayed(course, state, commands, goal)):
                    return states, commands[: len(states)]
        return None

    def _in_one_go(self, course: Course, so_far: Verdict, doubts: tuple[Problem, ...]) -> Judging[None]:
        """As `check` does it: for an unbroken run, the coins and the slack, or where stages alone fail."""
        check, end, out_of_time = Check(course), monotonic() + DEFAULT_BUDGET_SECONDS, False
        traps = [] if so_far.dead_end is None else [Problem(TRAP, (so_far.dead_end,))]
        for _ in chain(check.search(fast=False), [None]):
            if check.win and so_far.outcome != "beatable":
                self._whole = check.win.run()
                states = yield from _replayed(course, start(course), self._whole, FINISH)
                yield (so_far := _won(states, self._whole, (*traps, *doubts), so_far.searched))
            if out_of_time := monotonic() > end:
                break
            yield None
        if check.win:
            yield _measured(so_far, (yield from check.report((), False, out_of_time)), course)
        elif so_far.outcome == "beatable":
            yield so_far._replace(headline="Beatable, with respawns", problems=(Problem(BROKEN_RUN), *doubts))
        elif so_far.outcome == "looking" and check.pursuit:
            yield (yield from _stuck(check.pursuit, [start(course)], doubts))


def problem_in(error: CourseError) -> Problem:
    return _problem(f"{', '.join(error.where)}: {error.problem}")


def _problem(text: str) -> Problem:
    return Problem(
        f"{text[0].upper()}{text[1:]}.", tuple(int(number) - 1 for number in PIECE.findall(text)[:1])
    )


def _replayed(course: Course, state: State, commands: Sequence[Command], goal: Goal) -> Judging[list[State]]:
    """The states up to the goal, or none if the commands no longer get there."""
    states = []
    for command in commands:
        state, events = step(course, state, command)
        states.append(state)
        if events and is_fatal(events):
            break
        if goal.met(state):
            return states
        if state.tick % 64 == 0:
            yield None
    return []


def route_of(states: Sequence[State]) -> tuple[Vec3, ...]:
    return tuple(dict.fromkeys(state.body.position for state in (*states[::ROUTE_TICKS], *states[-1:])))


def _won(
    states: list[State], commands: Sequence[Command], doubts: tuple[Problem, ...], searched: int
) -> Verdict:
    return Verdict("beatable", "Beatable", doubts, route_of(states), None, tuple(commands), searched)


def _measured(verdict: Verdict, report: Report, course: Course) -> Verdict:
    headline, found = f"Beatable in {report.ticks * TICK_SECONDS:.0f} s", list(verdict.problems)
    if move := report.tightest_move:
        headline += f": {ease(move.slack_ticks)}"
        if move.slack_ticks < FAIR_TICKS:
            found.append(Problem(Words(course, ()).tightest(move), (move.from_piece - 1, move.to_piece - 1)))
    found += [Problem(f"No way was found to the coin, piece {n}.", (n - 1,)) for n in report.missed_coins]
    return verdict._replace(
        headline=headline, problems=tuple(found[:MOST_PROBLEMS]), commands=report.commands
    )


def _stuck(pursuit: Pursuit, states: list[State], doubts: tuple[Problem, ...]) -> Judging[Verdict]:
    course, state = pursuit.itinerary.atlas.course, states[-1]
    best, miss, _ = yield from explain(pursuit.search)
    later = [state := step(course, state, command)[0] for command in best.run()]
    if miss is None:
        problem = Problem("There is nowhere safe to land from the spawn.")
    else:
        say, (source, target) = Words(course, ()), miss.jump[:2]
        text = f"From {say.label(source)} to {say.label(target)}: {say.cause(miss)}."
        problem = Problem(text, tuple(number - 1 for number in miss.blocked_by[:1] or (target,)))
    return Verdict("stuck", "No way found", (problem, *doubts), route_of([*states, *later]), miss)
