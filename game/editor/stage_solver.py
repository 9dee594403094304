"""Solving a course as it is edited. Each stage's run is kept, and searched for again only once it fails."""

import pickle
from collections.abc import Generator, Iterator, Sequence
from itertools import chain
from math import inf
from time import monotonic
from typing import Literal, NamedTuple

from engine.geometry import Vec3
from game.courses.checks import check_spawn_points
from game.courses.course import Course
from game.courses.fixed import FixedCourse
from game.courses.lap_checks import check_laps
from game.courses.link_checks import check_links
from game.courses.plan import Plan
from game.courses.problems import CourseError, PieceRef, Problem
from game.courses.warnings import find_warnings
from game.editor.problems import miss_problems, win_problems
from game.editor.words import with_label
from game.i18n import N_, tr, tr_in
from game.sim.command import IDLE, Command
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.step import start, step
from game.sim.world import current_pad
from game.solver.check import Check
from game.solver.graph.goals import Goal, GoalKind, NavCache, required_goals
from game.solver.graph.survey import Inventory
from game.solver.report.miss import explain
from game.solver.report.records import Miss, Report
from game.solver.report.text import ease
from game.solver.search.moves import is_fatal, replay
from game.solver.search.route_finder import STAGE_PATIENCE_TICKS, RouteFinder, first_win
from game.solver.solve import DEFAULT_BUDGET_SECONDS
from game.solver.work import T, Work

RESPAWN = Command(respawn=True)
FINISH = Goal(GoalKind.FINISH, ())
ROUTE_TICKS = 4  # between the points of a route
MOST_PROBLEMS = 30
QUIET_SECONDS = 1.0  # stages are mostly joined sooner, so saying that they are not yet would only flicker
SHORTER_SHARE = 0.8  # a run this much shorter takes the place of the route that is drawn


class Verdict(NamedTuple):
    """What the solver has found so far about one plan."""

    outcome: Literal["looking", "beatable", "respawns", "stuck", "unfinished", "broken"]
    headline: str  # an English message, since the solver's process knows no language
    problems: tuple[Problem, ...] = ()
    route: tuple[Vec3, ...] = ()
    miss: Miss | None = None
    run: bytes = b""  # an unbroken win, left pickled until it is wanted, since unpickling takes a frame
    dead_end: int | None = None  # the checkpoint from which there is no way on
    seconds: int = 0  # that the winning run takes, once it has been measured
    ease: str = ""  # of its tightest move

    @property
    def text(self) -> str:
        """The headline, in the player's language."""
        text = tr(self.headline, seconds=self.seconds)
        return with_label(text, tr_in("ease", self.ease)) if self.ease else text

    @property
    def commands(self) -> list[Command]:
        """The commands of the unbroken win, if there is one."""
        return pickle.loads(self.run) if self.run else []


# Translators: what the solver is doing: it looks for a way to win the course.
LOOKING = Verdict("looking", N_("Looking for a way"))
JOINING = N_("Each stage works. Trying it in one run")

Solving = Generator[Verdict | None, None, T]  # None is a pause, at which a newer draft may end it


class StageSolver:
    """Solves each stage from a respawn, so that a change to one does not shift the start of the next.

    That finds a fault quickly, but proves nothing. Only a run with no respawn makes a course beatable.
    """

    def __init__(self) -> None:
        # By where each stage begins: a run that once got through it, and the tick at which that started.
        self._stage_runs: dict[Vec3, tuple[list[Command], int]] = {}
        self._unbroken_win: list[Command] = []  # the last win that was found in one go

    def verdicts(self, plan: Plan) -> Iterator[Verdict | None]:
        """Verdicts on a plan, each better informed than the one before. None is a pause.

        A later call replaces this one, whose iterator must then be dropped.
        """
        try:
            self._course = checked_course(plan)
        except CourseError as error:
            yield Verdict("broken", N_("It cannot be played yet"), (error.problem,))
            return
        self._warnings = tuple(find_warnings(self._course))
        if not self._course.has_finish:
            yield Verdict("unfinished", N_("No finish yet"), (Problem("no_finish"), *self._warnings))
            return
        verdict = yield from self._by_stages()
        # A win with respawns is not final, but its route can be drawn.
        yield _looking(verdict, LOOKING.headline) if verdict.outcome == "respawns" else verdict
        yield from self._in_one_go(verdict)

    def _by_stages(self) -> Solving[Verdict]:
        """Get through each stage in turn, by its kept run or else by a search."""
        course = self._course
        inventory = Inventory(course)
        yield from inventory.scan()
        states = [start(course)]
        commands = list[Command]()
        for goal in required_goals(inventory, states[0]):
            # A later lap has the same stages, and after a respawn the same starts.
            if states[-1].finished or goal.lap > 1 or goal.met(states[-1]):
                continue
            if commands:
                states.append(step(course, states[-1], RESPAWN)[0])
                commands.append(RESPAWN)
            if (yield from self._replay_stage(goal, states, commands)):
                continue
            state = states[-1]
            finder = RouteFinder(NavCache(inventory, state), [goal], 0)
            run = yield from first_win([finder])
            if run is None:
                stuck = yield from self._stuck(finder, states)
                if course.ordered and (yield from finder.nav.rules_out(goal, state)):
                    return stuck._replace(dead_end=current_pad(course, state))
                if whole := (yield from self._replayed_win(self._unbroken_win)):
                    return self._won(whole, self._unbroken_win)
                looking = _looking(stuck, N_("Still looking for a way"))
                yield looking
                finder.patience_ticks = STAGE_PATIENCE_TICKS
                run = yield from first_win([finder])
                if run is None:
                    return looking
            self._stage_runs[state.body.position] = run, state.tick
            got_through = yield from self._replay_stage(goal, states, commands)
            assert got_through, "the simulation is not deterministic"
        if states[-1].finished and not states[-1].progress.respawns:
            return self._won(states, commands)
        if whole := (yield from self._replayed_win(self._unbroken_win)):
            return self._won(states, self._unbroken_win[: len(whole)])
        return Verdict("respawns", N_("Won only with respawns"), self._warnings, _route(states))

    def _replay_stage(self, goal: Goal, states: list[State], commands: list[Command]) -> Work[bool]:
        """Add the next stage's kept run to `states` and `commands`. Returns False if it no longer works.

        It is tried at once, and then after waiting for the moving pieces to be as it met them.
        """
        state = states[-1]
        run, tick = self._stage_runs.get(state.body.position, ([], 0))
        for wait in dict.fromkeys((0, max(tick - state.tick, 0))):
            delayed = [IDLE] * wait + run
            if played := (yield from _replayed(self._course, state, delayed, goal)):
                states += played
                commands += delayed[: len(played)]
                return True
        return False

    def _in_one_go(self, so_far: Verdict) -> Solving[None]:
        """Solve the whole course as `check` does: for an unbroken run, its coins and its tightest move."""
        check = Check(self._course)
        end = monotonic() + DEFAULT_BUDGET_SECONDS
        quiet_until = monotonic() + QUIET_SECONDS
        for _ in chain(check.search(fast=False), [None]):
            if check.win and so_far.outcome != "beatable":
                run = self._unbroken_win = check.win.run()
                traps = (
                    [] if so_far.dead_end is None else [Problem("dead_end", piece=PieceRef(so_far.dead_end))]
                )
                won = self._won((yield from self._replayed_win(run)), run, *traps)
                # The stages' route stays, or the line would jump twice after each edit.
                so_far = won._replace(route=so_far.route) if so_far.outcome == "respawns" else won
                yield so_far
            if so_far.outcome == "respawns" and monotonic() > quiet_until:
                quiet_until = inf
                yield _looking(so_far, JOINING)
            out_of_time = monotonic() > end
            if out_of_time:
                break
            yield None
        if check.win:
            report = yield from check.report((), False, out_of_time)
            yield (yield from self._with_report(so_far, report))
        elif so_far.outcome == "respawns":
            yield so_far._replace(problems=(Problem("needs_respawns"), *self._warnings))
        elif so_far.outcome == "looking" and check.finder:
            yield (yield from self._stuck(check.finder, [check.nav.start]))

    def _replayed_win(self, commands: Sequence[Command]) -> Work[list[State]]:
        """The states from the start to the finish, or none if the commands no longer win."""
        return _replayed(self._course, start(self._course), commands, FINISH)

    def _won(self, states: list[State], commands: list[Command], *problems: Problem) -> Verdict:
        """The verdict on a win. `states` are those of the route to draw."""
        return Verdict(
            "beatable",
            # Translators: the course can be won.
            N_("Beatable"),
            problems + self._warnings,
            _route(states),
            run=pickle.dumps(commands),
        )

    def _with_report(self, verdict: Verdict, report: Report) -> Work[Verdict]:
        """A winning verdict, with the time, the ease and the findings of a full report."""
        headline = N_("Beatable in {seconds} s")
        if self._course.coins > len(report.missed_coins):
            headline = N_("Beatable in {seconds} s with coins")
        route = verdict.route
        if report.ticks < SHORTER_SHARE * len(verdict.commands):
            route = _route((yield from self._replayed_win(report.commands)))
        found = (*verdict.problems, *win_problems(report))[:MOST_PROBLEMS]
        return Verdict(
            "beatable",
            headline,
            found,
            route,
            run=pickle.dumps(list(report.commands)),
            seconds=round(report.ticks * TICK_SECONDS),
            ease=ease(report.tightest_move.slack_ticks) if report.tightest_move else "",
        )

    def _stuck(self, finder: RouteFinder, states: list[State]) -> Work[Verdict]:
        """The verdict on a search that failed. `states` lead up to where it began."""
        best, miss, _ = yield from explain(finder)
        goal = finder.goals[best.leg]
        onward = [state for state, _ in replay(self._course, states[-1], best.run())]
        headline = (
            N_("No way found to a checkpoint")
            if goal.kind is GoalKind.CHECKPOINT
            else N_("No way found to the finish")
        )
        found = *miss_problems(self._course, goal, miss), *self._warnings
        return Verdict("stuck", headline, found, _route(states + onward), miss)


def checked_course(plan: Plan) -> FixedCourse:
    """The plan as a course that can be played, though it may have no finish. Raises CourseError."""
    check_links(plan.pieces)
    check_laps(plan)
    course = FixedCourse(plan)
    check_spawn_points(course)
    return course


def _looking(verdict: Verdict, headline: str) -> Verdict:
    """The verdict, shown as one that may yet change."""
    return verdict._replace(outcome="looking", headline=headline)


def _replayed(course: Course, begin: State, commands: Sequence[Command], goal: Goal) -> Work[list[State]]:
    """The states up to the goal, or none if the commands no longer get there."""
    states = []
    for state, events in replay(course, begin, commands):
        states.append(state)
        if is_fatal(events):
            break
        if goal.met(state):
            return states
        if state.tick % 64 == 0:
            yield
    return []


def _route(states: Sequence[State]) -> tuple[Vec3, ...]:
    """The points of the line that shows a run."""
    return tuple(dict.fromkeys(state.body.position for state in (*states[::ROUTE_TICKS], *states[-1:])))
