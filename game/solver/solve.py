"""The solver's two jobs: a whole winning run for `check`, and one stage of one for "Show me"."""

from collections.abc import Callable
from time import monotonic

import numpy as np

from game.courses.course import Course
from game.sim.command import Command
from game.sim.state import State
from game.sim.step import start
from game.solver.breaks import first_break
from game.solver.goals import Aim, Goal, Itinerary, required
from game.solver.guide import Guide
from game.solver.places import Place
from game.solver.proof import Proof, describe, prove
from game.solver.pursuit import Pursuit
from game.solver.report import Jump, Progress, Report, lost_message, won_message
from game.solver.search import Node
from game.solver.survey import Survey, Work

__all__ = ["DEFAULT_BUDGET_SECONDS", "Jump", "Progress", "Report", "show_me", "solve"]

DEFAULT_BUDGET_SECONDS = 60.0
PATIENCE_TICKS = 90_000  # simulated at one sticking point before giving up; a larger budget adds more
SHOW_ME_PATIENCE_TICKS = 40_000
SHOW_ME_SLICES = 200_000
PROGRESS_SECONDS = 0.1


def solve(
    course: Course,
    budget_seconds: float = DEFAULT_BUDGET_SECONDS,
    progress: Callable[[Progress], None] | None = None,
) -> Report:
    """Search for a run through every checkpoint to the finish, then for one that takes the coins too."""
    generosity = min(max(budget_seconds / DEFAULT_BUDGET_SECONDS, 1.0), 1e6)
    check = _Check(course, round(PATIENCE_TICKS * generosity))
    began, shown, share = monotonic(), -PROGRESS_SECONDS, 0.0
    out_of_time = False
    for _ in check.run():
        elapsed = monotonic() - began
        if elapsed >= budget_seconds:
            out_of_time = True
            break
        if progress and elapsed >= shown + PROGRESS_SECONDS:
            now = check.progress()
            shown, share = elapsed, max(share, now.share)
            progress(Progress(share, now.text))
    if progress:
        progress(Progress(1.0, "Done"))
    return check.report(out_of_time)


def show_me(course: Course, state: State) -> Work[list[Command] | None]:
    """The commands from a state to the next checkpoint or the finish, found a short slice at a time."""
    survey = Survey(course)
    yield from survey.scan()
    goal = required(survey, state.checkpoint, 1)[0]
    if state.finished or not goal.places:
        return None
    pursuit = Pursuit(Itinerary(survey, [goal], {}), _root(survey, state), SHOW_ME_PATIENCE_TICKS)
    for _ in zip(pursuit.run(), range(SHOW_ME_SLICES), strict=False):
        yield
    return pursuit.best.run() if pursuit.best.leg else None


class _Check:
    """One check of a course. It can be stopped at any yield, and still report what it has."""

    def __init__(self, course: Course, patience_ticks: int) -> None:
        self.survey, self.patience_ticks = Survey(course), patience_ticks
        self.guides: dict[Goal, Guide] = {}
        self.pursuit: Pursuit | None = None
        self.proof: Proof | None = None
        self.goal = "the finish"
        self.furthest: Node | None = None
        self.miss: Jump | None = None

    def run(self) -> Work[None]:
        survey = self.survey
        yield from survey.scan()
        if not survey.finishes:
            return
        goals = required(survey, 1, len(survey.course.checkpoints))
        end = yield from self._pursue(goals, _root(survey, start(survey.course)))
        if end.leg < len(goals):
            yield from self._explain(end, goals[end.leg])
            return
        self.proof = prove(survey, end.run())
        if len(end.state.coins) < len(survey.coins):
            goals = yield from _with_coins(survey, goals, end.lineage())
            richer = yield from self._pursue(goals, _root(survey, start(survey.course)))
            if richer.leg == len(goals) and len(richer.state.coins) > len(end.state.coins):
                self.proof = prove(survey, richer.run()) or self.proof

    def _pursue(self, goals: list[Goal], root: Node) -> Work[Node]:
        patience = self.patience_ticks // (3 if self.proof else 1)
        self.pursuit = Pursuit(Itinerary(self.survey, goals, self.guides), root, patience)
        return self.pursuit.run()

    def _explain(self, stuck: Node, goal: Goal) -> Work[None]:
        """Find the furthest that can really be reached on the way to a goal, and the jump that is missed."""
        self.furthest, target = stuck, None
        if goal.aim is Aim.CHECKPOINT:
            self.goal = f"checkpoint {goal.checkpoint} (piece {goal.places[0].index + 1})"
        if stuck.bearing is None and stuck.place:
            brink, target = yield from first_break(self.survey, stuck.place, goal.places)
            root = Node(stuck.state, stuck.place)
            stuck = self.furthest = yield from self._pursue([Goal(Aim.STAND, (brink,))], root)
        if stuck.place and (target := _next_place(stuck) or target):
            pad = self.survey.pad_near(stuck.place)
            self.miss = describe(self.survey, stuck.place, target, pad.boost if pad else 1.0)

    def progress(self) -> Progress:
        if self.pursuit is None:
            return Progress(0.0, "Reading the course")
        best, legs = self.pursuit.best, len(self.pursuit.itinerary.goals)
        whole = self.pursuit.itinerary.guide(min(best.leg, legs - 1)).known_seconds
        left = best.bearing.seconds / whole if best.bearing and 0 < whole < float("inf") else 1.0
        share = min((best.leg + max(1 - left, 0.0)) / legs, 1.0)
        if self.proof:
            return Progress(
                0.5 + share / 2, f"Collecting coins: {len(best.state.coins)} of {len(self.survey.coins)}"
            )
        where = f": at piece {best.place.index + 1}" if best.place else ""
        return Progress(share / 2 if self.survey.coins else share, f"Looking for a route{where}")

    def report(self, out_of_time: bool) -> Report:
        if proof := self.proof:
            coins, taken = self.survey.coins, proof.end.coins
            return Report(
                beatable=True,
                message=won_message(len(proof.commands), len(taken), len(coins), out_of_time),
                commands=proof.commands,
                furthest_piece=None if proof.last_piece is None else proof.last_piece + 1,
                hardest_jump=proof.hardest_jump,
                missed_coins=tuple(index + 1 for index in coins if index not in taken),
                out_of_time=out_of_time,
            )
        if not (self.survey.finishes or out_of_time):
            return Report(beatable=False, message='No route was found: add a piece with kind = "finish".')
        node = self.furthest or (self.pursuit.best if self.pursuit else None)
        furthest = node.place.index + 1 if node and node.place else None
        return Report(
            beatable=False,
            message=lost_message(self.goal, furthest, self.miss, out_of_time),
            furthest_piece=furthest,
            nearest_miss=self.miss,
            out_of_time=out_of_time,
        )


def _root(survey: Survey, state: State) -> Node:
    ground = state.body.ground
    return Node(state, None if ground is None else survey.surface(ground))


def _next_place(node: Node) -> Place | None:
    """Where a node's signs lead after the place that it is on."""
    sign = node.bearing.sign if node.bearing else None
    while sign and sign.spot.place is node.place:
        sign = sign.next
    return sign.spot.place if sign else None


def _with_coins(survey: Survey, goals: list[Goal], route: list[Node]) -> Work[list[Goal]]:
    """The goals with each coin put in where a winning route passes closest to it."""
    points, stops = np.array([node.state.body.position for node in route[:-1]]), []
    for index in survey.coins:
        coin = survey.trigger(index)
        closest = int(np.argmin(np.square(points - coin.piece.position).sum(axis=1)))
        stops.append((route[closest].leg, closest, Goal(Aim.COIN, (coin,))))
        yield
    stops += [(leg, len(route), goal) for leg, goal in enumerate(goals)]
    return [goal for _, _, goal in sorted(stops, key=lambda stop: stop[:2])]
