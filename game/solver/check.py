"""One check of a whole course: the finish, then the coins or a quicker run, or else the reason why not."""

from collections.abc import Sequence
from math import inf

from game.courses.course import Course
from game.courses.rng import Rng
from game.sim.physics import TICK_SECONDS
from game.sim.state import EventKind
from game.sim.step import start
from game.solver.graph.goals import Atlas, Itinerary, required
from game.solver.graph.survey import Stock, Work
from game.solver.report import text as words
from game.solver.report.checked_run import CheckedRun, difficulty, prove
from game.solver.report.miss import explain
from game.solver.report.records import Report, SearchStatus
from game.solver.search.coins import with_coins
from game.solver.search.node import Node
from game.solver.search.pursuit import Pursuit
from game.solver.search.shorten import Shortening

STAGE_PATIENCE_TICKS = 15_000  # for a checkpoint that may be left out, or one that has been reached before
SMOOTHING_TRIES = 5, 8
FAST_TRIES = 4, 8, 16, 16, 32, 32  # at each waypoint, pass by pass; the last is repeated while it gains
IDLE_PASSES = 4


class Check:
    """`search` can be stopped at any yield, and `report` still says what was found."""

    def __init__(self, course: Course) -> None:
        self.course = course
        self.stock = Stock(course)
        self.atlas = Atlas(self.stock, start(course))
        self.pursuit: Pursuit | None = None
        self.win: Node | None = None
        self.plain: CheckedRun | None = None  # of the first win
        self.rich: CheckedRun | None = None  # of the one with the coins, if its slack was measured too
        self.doing = "Reading the course"

    def search(self, fast: bool) -> Work[None]:
        atlas = self.atlas
        coins = self.stock.triggers[EventKind.COIN]
        yield from self.stock.scan()
        goals = required(self.stock, 1)
        self.doing = "Looking for a route"
        if not goals[-1].pieces:
            return
        # Where any checkpoint may be skipped, a run that passes them all is welcome but not needed.
        self.pursuit = Pursuit(
            Itinerary(atlas, goals), inf if self.course.ordered or not goals[1:] else STAGE_PATIENCE_TICKS
        )
        if not (yield from self.pursuit.run()) and self.pursuit.patience_ticks < inf:
            self.pursuit = Pursuit(Itinerary(atlas, goals := goals[-1:]))
            yield from self.pursuit.run()
        if not self.pursuit.search.won:
            return
        found = self.win = self.pursuit.best
        self.doing = "Measuring the run"
        self.win = yield from smoothed(atlas, found)
        self.plain = yield from prove(atlas, self.win.run(), with_slack=True)
        if fast:
            yield from self._hurry(self.win)
        elif len(self.win.state.progress.coins) < len(coins):
            self.doing, patience = "Collecting coins", STAGE_PATIENCE_TICKS + 5 * self.pursuit.longest_ticks
            goals = yield from with_coins(atlas, goals, found.lineage())
            self.pursuit = Pursuit(Itinerary(atlas, goals), patience)
            taken = len(self.win.state.progress.coins)
            if (yield from self.pursuit.run()) and len(self.pursuit.best.state.progress.coins) > taken:
                self.win = self.pursuit.best
                self.win = yield from smoothed(atlas, self.win)
                # The first run may have met a moving piece at a bad moment, which this one avoids.
                if (tightest := self.plain.tightest_move) and tightest.slack_ticks < words.FAIR_TICKS:
                    self.rich = yield from prove(atlas, self.win.run(), with_slack=True)

    def _hurry(self, win: Node) -> Work[None]:
        rng = Rng("fast")
        tries = iter(FAST_TRIES)
        idle = 0
        while idle < IDLE_PASSES:
            self.doing = f"Shortening a run of {win.state.tick * TICK_SECONDS:.2f} s"
            quicker = yield from Shortening(self.atlas, rng, next(tries, FAST_TRIES[-1]), True).run(win)
            idle = 0 if quicker.state.tick < win.state.tick else idle + 1
            win = self.win = quicker

    def progress(self) -> SearchStatus:
        if self.pursuit is None or (self.win and self.pursuit.search.won):
            return SearchStatus(0.5 if self.win else 0.0, self.doing)
        best = self.pursuit.best
        legs = len(self.pursuit.itinerary.goals)
        where = "" if best.piece is None else f": at piece {best.piece + 1}"
        return SearchStatus((bool(self.win) + best.leg / legs) / 2, self.doing + where)

    def report(self, lines: Sequence[int], fast: bool, out_of_time: bool) -> Work[Report]:
        say = words.ReportText(self.course, lines)
        if self.win:
            return (yield from self._won(self.win, say, fast, out_of_time))
        if self.pursuit is None or not self.pursuit.search.archive.cells:
            why = f"time ran out; {words.RAISE_BUDGET}" if out_of_time else 'add a piece with kind = "finish"'
            return Report(beatable=False, message=f"No route was found: {why}.", out_of_time=out_of_time)
        best, miss, last_try = yield from explain(self.pursuit.search)
        run = yield from prove(self.atlas, best.run())
        miss = None if out_of_time and self.pursuit.is_under_way else miss
        culprits = say.culprits(miss, self.stock.triggers[EventKind.PRESS]) if miss else []
        return Report(
            beatable=False,
            message=say.lost(self.pursuit.itinerary.goals[best.leg], miss, self.pursuit.ending),
            details=(*culprits, *words.listed("Route so far", run.route)),
            attempt=(*run.commands, *last_try),
            route=run.route,
            furthest_piece=None if best.piece is None else best.piece + 1,
            nearest_miss=miss,
            out_of_time=out_of_time,
        )

    def _won(self, win: Node, say: words.ReportText, fast: bool, out_of_time: bool) -> Work[Report]:
        commands = tuple(win.run())
        proof = self.rich or self.plain
        if proof is None or proof.commands != commands:
            proof = yield from prove(self.atlas, commands)
        plain = self.plain or proof
        end = proof.end
        coins = self.stock.triggers[EventKind.COIN]
        assert end.finished and not end.progress.respawns, "the simulation is not deterministic"
        # Both runs reach the finish, so the course asks no more than the easier one does.
        hardest = plain.hardest_jump if fast else min(proof.hardest_jump, plain.hardest_jump, key=difficulty)
        moves = [each.tightest_move for each in (self.plain, self.rich) if each and each.tightest_move]
        tightest = max(moves, key=lambda move: move.slack_ticks, default=None)
        missed = tuple(index + 1 for index in coins if index not in end.progress.coins)
        details = [
            *([say.tightest(tightest)] if tightest else []),
            *[words.NOT_MEASURED] * (self.plain is None),
            *([words.longest(hardest)] if hardest else []),
            *words.listed("Route", proof.route),
            *words.listed(
                "Route without the coins", () if fast or plain.route == proof.route else plain.route
            ),
            *words.listed("Coins that it leaves" if fast else "Coins it could not get", missed),
        ]
        return Report(
            beatable=True,
            message=words.won(
                len(commands), len(coins) - len(missed), len(coins), out_of_time and bool(missed) and not fast
            ),
            details=tuple(details),
            commands=commands,
            route=proof.route,
            furthest_piece=next(i for i in end.touching if i in self.stock.triggers[EventKind.FINISH]) + 1,
            hardest_jump=hardest,
            tightest_move=tightest,
            missed_coins=missed,
            out_of_time=out_of_time,
        )


def smoothed(atlas: Atlas, end: Node) -> Work[Node]:
    """A run without the explorer's wandering."""
    rng = Rng("smooth")
    for tries in SMOOTHING_TRIES if any(node.explored for node in end.lineage()) else ():
        end = yield from Shortening(atlas, rng, tries, False).run(end)
    return end
