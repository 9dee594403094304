"""Solving a course as it is edited. Each stage's run is kept, and searched for again only once it fails."""

from collections.abc import Generator, Iterator, Sequence
from itertools import chain
from math import inf
from struct import Struct
from time import monotonic
from typing import Literal, NamedTuple, TypeVar

from engine.geometry import Vec3
from game.courses.checks import check_spawn_points
from game.courses.course import Course
from game.courses.fixed import FixedCourse
from game.courses.link_checks import check_links
from game.courses.plan import Plan
from game.courses.problems import CourseError, PieceRef, Problem
from game.courses.warnings import find_warnings
from game.editor.problems import miss_problems, win_problems
from game.sim.command import IDLE, Command
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.step import start, step
from game.sim.world import current_pad
from game.solver.check import STAGE_PATIENCE_TICKS, Check, smoothed
from game.solver.graph.goals import Aim, Atlas, Goal, Itinerary, required
from game.solver.graph.survey import Stock
from game.solver.report.miss import explain
from game.solver.report.records import Miss, Report
from game.solver.report.text import ease
from game.solver.search.moves import is_fatal
from game.solver.search.pursuit import Pursuit
from game.solver.solve import DEFAULT_BUDGET_SECONDS

T = TypeVar("T")

COMMAND = Struct("bb??")
RESPAWN = Command(respawn=True)
FINISH = Goal(Aim.FINISH, ())
ROUTE_TICKS = 4  # between the points of a route
MOST_PROBLEMS = 30
QUIET_SECONDS = 1.0  # stages are mostly joined sooner, so saying that they are not yet would only flicker
SHORTER_SHARE = 0.8  # a run this much shorter takes the place of the route that is drawn


class Verdict(NamedTuple):
    """What the solver has found so far about one plan."""

    outcome: Literal["looking", "beatable", "respawns", "stuck", "unfinished", "broken"]
    headline: str
    problems: tuple[Problem, ...] = ()
    route: tuple[Vec3, ...] = ()
    miss: Miss | None = None
    run: bytes = b""  # an unbroken win, packed, since thousands of tuples would take a frame to unpickle
    dead_end: int | None = None  # the checkpoint from which there is no way on

    @property
    def commands(self) -> list[Command]:
        return [Command(*numbers) for numbers in COMMAND.iter_unpack(self.run)]


LOOKING = Verdict("looking", "Looking for a way")
JOINING = "Each stage works. Trying it in one run"

Solving = Generator[Verdict | None, None, T]  # None is a pause, at which a newer draft may end it
Problems = tuple[Problem, ...]


class StageRun(NamedTuple):
    """A run that once got through a stage."""

    tick: int  # at which it started
    commands: Sequence[Command]


class StageSolver:
    """Solves each stage from a respawn, so that a change to one does not shift the start of the next.

    That finds a fault quickly, but proves nothing. Only a run with no respawn makes a course beatable.
    """

    def __init__(self) -> None:
        self._stages: dict[Vec3, StageRun] = {}  # by where each begins
        self._unbroken_win: Sequence[Command] = ()  # the last win that was found in one go

    def verdicts(self, plan: Plan) -> Iterator[Verdict | None]:
        """Verdicts on a plan, each better informed than the one before. None is a pause."""
        try:
            course = checked_course(plan)
        except CourseError as error:
            yield Verdict("broken", "It cannot be played yet", (error.problem,))
            return
        warnings = tuple(find_warnings(course))
        if not course.has_finish:
            yield Verdict("unfinished", "No finish yet", (Problem("no_finish"), *warnings))
            return
        stock = Stock(course)
        yield from stock.scan()
        verdict = yield from self._by_stages(stock, warnings)
        if verdict.outcome == "respawns":  # this is not final, but its route can be drawn
            yield verdict._replace(outcome="looking", headline=LOOKING.headline)
        else:
            yield verdict
        yield from self._in_one_go(course, verdict, warnings)

    def _by_stages(self, stock: Stock, warnings: Problems) -> Solving[Verdict]:
        """Get through each stage in turn, by its kept run or else by a search."""
        course = stock.course
        states = [start(course)]
        commands = list[Command]()
        for goal in required(stock, 1):
            if states[-1].finished or goal.met(states[-1]):
                continue
            if commands:
                states.append(step(course, states[-1], RESPAWN)[0])
                commands.append(RESPAWN)
            state = states[-1]
            played = yield from self._replay_stage(course, state, goal)
            if played is None:
                pursuit = Pursuit(Itinerary(Atlas(stock, state), [goal]), 0)
                if not (yield from pursuit.run()):
                    stuck = yield from _stuck(pursuit, states, warnings)
                    sketch = pursuit.itinerary.atlas.sketch(goal.pieces)
                    if course.ordered and (yield from sketch.rules_out(state)):
                        return stuck._replace(dead_end=current_pad(course, state))
                    looking = stuck._replace(outcome="looking", headline="Still looking for a way")
                    whole = yield from _replayed(course, states[0], self._unbroken_win, FINISH)
                    if whole:
                        return _won(whole, self._unbroken_win, warnings)
                    yield looking
                    pursuit.patience_ticks = STAGE_PATIENCE_TICKS
                    if not (yield from pursuit.run()):
                        return looking
                run = (yield from smoothed(pursuit.itinerary.atlas, pursuit.best)).run()
                self._stages[state.body.position] = StageRun(state.tick, run)
                played = yield from self._replay_stage(course, state, goal)
                assert played, "the simulation is not deterministic"
            states += played[0]
            commands += played[1]
        if not states[-1].progress.respawns:
            return _won(states, commands, warnings)
        whole = yield from _replayed(course, states[0], self._unbroken_win, FINISH)
        if whole:
            return _won(states, self._unbroken_win[: len(whole)], warnings)
        return Verdict("respawns", "Won only with respawns", warnings, _route(states))

    def _replay_stage(
        self, course: Course, state: State, goal: Goal
    ) -> Solving[tuple[list[State], list[Command]] | None]:
        """Replay a stage's kept run: at once, or after waiting for the moving pieces to be as it met them."""
        if stage := self._stages.get(state.body.position):
            for wait in dict.fromkeys((0, max(stage.tick - state.tick, 0))):
                commands = [*[IDLE] * wait, *stage.commands]
                states = yield from _replayed(course, state, commands, goal)
                if states:
                    return states, commands[: len(states)]
        return None

    def _in_one_go(self, course: Course, so_far: Verdict, warnings: Problems) -> Solving[None]:
        """Solve the whole course as `check` does: for an unbroken run, its coins and its tightest move."""
        check = Check(course)
        end = monotonic() + DEFAULT_BUDGET_SECONDS
        out_of_time = False
        traps = [] if so_far.dead_end is None else [Problem("dead_end", piece=PieceRef(so_far.dead_end))]
        quiet_until = monotonic() + QUIET_SECONDS
        for _ in chain(check.search(fast=False), [None]):
            if check.win and so_far.outcome != "beatable":
                self._unbroken_win = check.win.run()
                states = yield from _replayed(course, start(course), self._unbroken_win, FINISH)
                won = _won(states, self._unbroken_win, (*traps, *warnings))
                # The stages' route stays, or the line would jump twice after each edit.
                so_far = won._replace(route=so_far.route) if so_far.outcome == "respawns" else won
                yield so_far
            if so_far.outcome == "respawns" and monotonic() > quiet_until:
                quiet_until = inf
                yield so_far._replace(outcome="looking", headline=JOINING)
            out_of_time = monotonic() > end
            if out_of_time:
                break
            yield None
        if check.win:
            report = yield from check.report((), False, out_of_time)
            yield (yield from _with_report(so_far, report, course))
        elif so_far.outcome == "respawns":
            yield so_far._replace(problems=(Problem("needs_respawns"), *warnings))
        elif so_far.outcome == "looking" and check.pursuit:
            yield (yield from _stuck(check.pursuit, [start(course)], warnings))


def checked_course(plan: Plan) -> FixedCourse:
    """The plan as a course that can be played, though it may have no finish. Raises CourseError."""
    check_links(plan.pieces)
    course = FixedCourse(plan)
    check_spawn_points(course)
    return course


def _replayed(course: Course, state: State, commands: Sequence[Command], goal: Goal) -> Solving[list[State]]:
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


def _packed(commands: Sequence[Command]) -> bytes:
    return b"".join(COMMAND.pack(*command) for command in commands)


def _route(states: Sequence[State]) -> tuple[Vec3, ...]:
    """The points of the line that shows a run."""
    return tuple(dict.fromkeys(state.body.position for state in (*states[::ROUTE_TICKS], *states[-1:])))


def _won(states: list[State], commands: Sequence[Command], warnings: Problems) -> Verdict:
    return Verdict("beatable", "Beatable", warnings, _route(states), None, _packed(commands))


def _with_report(verdict: Verdict, report: Report, course: Course) -> Solving[Verdict]:
    """A winning verdict, with the time, the ease and the findings of a full report."""
    headline = f"Beatable in {report.ticks * TICK_SECONDS:.0f} s"
    route = verdict.route
    headline += " with coins" * (course.coins > len(report.missed_coins))
    headline += f": {ease(report.tightest_move.slack_ticks)}" if report.tightest_move else ""
    if report.ticks < SHORTER_SHARE * len(verdict.commands):
        route = _route((yield from _replayed(course, start(course), report.commands, FINISH)))
    found = (*verdict.problems, *win_problems(report))[:MOST_PROBLEMS]
    return verdict._replace(headline=headline, problems=found, route=route, run=_packed(report.commands))


def _stuck(pursuit: Pursuit, states: list[State], warnings: Problems) -> Solving[Verdict]:
    """The verdict on a search that failed. `states` lead up to where it began."""
    course = pursuit.itinerary.atlas.course
    best, miss, _ = yield from explain(pursuit.search)
    goal = pursuit.itinerary.goals[best.leg]
    states = states.copy()
    for command in best.run():
        states.append(step(course, states[-1], command)[0])
    headline = f"No way found to {'the finish' if goal.aim is Aim.FINISH else 'a checkpoint'}"
    found = *miss_problems(course, goal, miss), *warnings
    return Verdict("stuck", headline, found, _route(states), miss)
