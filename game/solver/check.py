"""One check of a whole course: the finish, then the coins or a quicker run, or else the reason why not."""

from collections.abc import Sequence

from game.courses.course import Course
from game.courses.rng import Rng
from game.sim.physics import TICK_SECONDS
from game.sim.state import EventKind
from game.sim.step import start
from game.solver.graph.goals import NavCache
from game.solver.graph.survey import Inventory
from game.solver.report import text
from game.solver.report.checked_run import CheckedRun, check_run, difficulty
from game.solver.report.miss import explain
from game.solver.report.records import Report, SearchStatus
from game.solver.search.coins import with_coins
from game.solver.search.node import Node
from game.solver.search.route_finder import STAGE_PATIENCE_TICKS, RouteFinder, finders_to_finish
from game.solver.search.shorten import Shortener, smoothed
from game.solver.work import Work

FAST_TRIES = 4, 8, 16, 16, 32, 32  # at each waypoint, pass by pass; the last is repeated while it gains
IDLE_PASSES = 4


class Check:
    """A check in progress. `search` can be stopped at any yield, and `report` still says what was found."""

    def __init__(self, course: Course) -> None:
        self.nav = NavCache(Inventory(course), start(course))
        self.triggers = self.nav.inventory.triggers
        self.finder: RouteFinder | None = None  # the latest
        self.win: Node | None = None  # the end of the best winning run so far
        self.first_run: CheckedRun | None = None  # the first win
        self.coin_run: CheckedRun | None = None  # the one with the coins, if its slack was measured too
        self.activity = "Reading the course"

    def search(self, fast: bool) -> Work[None]:
        """Find a win and measure it. Then add the coins, or make it `fast`."""
        nav = self.nav
        yield from nav.inventory.scan()
        self.activity = "Looking for a route"
        if not self.triggers[EventKind.FINISH]:
            return
        for finder in finders_to_finish(nav):
            self.finder = finder
            if (yield from finder.run()):
                break
        else:
            return
        self.win = finder.best
        self.activity = "Measuring the run"
        self.win = yield from smoothed(nav, self.win)
        self.first_run = yield from check_run(nav, self.win, with_slack=True)
        taken = len(self.first_run.end.progress.coins)
        if fast:
            yield from self._shorten(self.win)
        elif taken < len(self.triggers[EventKind.COIN]):
            self.activity = "Collecting coins"
            goals = yield from with_coins(nav, finder.goals, finder.best)
            finder = self.finder = RouteFinder(nav, goals, STAGE_PATIENCE_TICKS + 5 * finder.longest_ticks)
            if (yield from finder.run()) and len(finder.best.state.progress.coins) > taken:
                self.win = finder.best
                self.win = yield from smoothed(nav, self.win)
                # The first run may have met a moving piece at a bad moment, which this one avoids.
                if (
                    self.first_run.tightest_move
                    and self.first_run.tightest_move.slack_ticks < text.FAIR_TICKS
                ):
                    self.coin_run = yield from check_run(nav, self.win, with_slack=True)

    def _shorten(self, win: Node) -> Work[None]:
        """Make `win` quicker, pass after pass, until several in a row gain nothing."""
        rng = Rng("fast")
        tries = iter(FAST_TRIES)
        idle = 0
        while idle < IDLE_PASSES:
            self.activity = f"Shortening a run of {win.state.tick * TICK_SECONDS:.2f} s"
            self.win = yield from Shortener(self.nav, rng, next(tries, FAST_TRIES[-1]), fast=True).run(win)
            idle = 0 if self.win.state.tick < win.state.tick else idle + 1
            win = self.win

    def progress(self) -> SearchStatus:
        """How far the search has got. The first win is half way."""
        if self.finder is None or (self.win and self.finder.won):
            return SearchStatus(0.5 if self.win else 0.0, self.activity)
        best = self.finder.best
        where = "" if best.piece is None else f": at piece {best.piece + 1}"
        return SearchStatus((bool(self.win) + best.leg / len(self.finder.goals)) / 2, self.activity + where)

    def report(self, lines: Sequence[str], fast: bool, out_of_time: bool) -> Work[Report]:
        """What has been found. `lines` has the line of the file on which each piece begins."""
        wording = text.ReportText(self.nav.course, lines)
        finder = self.finder
        if self.win:
            return (yield from self._win_report(self.win, wording, fast, out_of_time))
        if finder is None or not finder.archive.cells:
            return Report(False, text.NO_TIME if out_of_time else text.NO_FINISH, out_of_time=out_of_time)
        best, miss, last_try = yield from explain(finder)
        run = yield from check_run(self.nav, best)
        if out_of_time and finder.looks_clear and not finder.explorer_ticks:
            miss = None  # the pilot was getting on, and had needed no help yet
        details = []
        if miss:
            details += wording.culprits(miss, self.triggers[EventKind.PRESS])
            details += wording.lenders(miss, self.triggers[EventKind.POWER_UP])
        if run.route:
            details.append(text.pieces_line("Route so far", run.route))
        return Report(
            beatable=False,
            message=wording.lost(finder.goals[best.leg], miss, finder.result),
            details=tuple(details),
            attempt=(*run.commands, *last_try),
            route=run.route,
            furthest_piece=None if best.piece is None else best.piece + 1,
            nearest_miss=miss,
            out_of_time=out_of_time,
        )

    def _win_report(self, win: Node, wording: text.ReportText, fast: bool, out_of_time: bool) -> Work[Report]:
        run = self.coin_run or self.first_run
        if run is None or run.commands != tuple(win.run()):
            run = yield from check_run(self.nav, win)
        first = self.first_run or run
        end = run.end
        assert end.finished and not end.progress.respawns, "the simulation is not deterministic"
        # Both runs reach the finish, so the course asks no more than the easier one does.
        hardest = first.hardest_jump if fast else min(run.hardest_jump, first.hardest_jump, key=difficulty)
        moves = filter(None, (first.tightest_move, run.tightest_move))
        tightest = max(moves, key=lambda move: move.slack_ticks, default=None)
        coins = self.triggers[EventKind.COIN]
        missed = tuple(index + 1 for index in coins if index not in end.progress.coins)
        route = "Route of the first lap" if self.nav.course.laps > 1 else "Route"
        is_alike = first.first_lap == run.first_lap
        details = (
            tightest and wording.tightest(tightest),
            "" if self.first_run else text.NOT_MEASURED,
            hardest and text.longest_jump_line(hardest),
            text.pieces_line(route, run.first_lap),
            "" if fast or is_alike else text.pieces_line(f"{route} without the coins", first.first_lap),
            text.pieces_line("Coins that it leaves" if fast else "Coins it could not get", missed),
        )
        coins_cut_short = out_of_time and bool(missed) and not fast
        return Report(
            beatable=True,
            message=text.win_message(
                len(run.commands), self.nav.course.laps, len(coins) - len(missed), len(coins), coins_cut_short
            ),
            details=tuple(filter(None, details)),
            commands=run.commands,
            route=run.route,
            furthest_piece=next(i for i in end.touching if i in self.triggers[EventKind.FINISH]) + 1,
            hardest_jump=hardest,
            tightest_move=tightest,
            missed_coins=missed,
            out_of_time=out_of_time,
        )
