"""Plays a run again from the start, trusting nothing that the search believed, and measures its jumps."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from game.courses.course import Course
from game.sim.abilities import has_power
from game.sim.command import Command
from game.sim.state import EventKind, ModeId, State
from game.solver.graph.goals import NavCache
from game.solver.graph.jumps import active_boost
from game.solver.graph.nav_graph import NavGraph
from game.solver.report.measures import jump_between
from game.solver.report.records import Jump, Slack
from game.solver.report.slack import JUMP_ENDS, MOST_SLACK_TICKS, PlayedJump
from game.solver.search.moves import FOOTHOLDS, replay
from game.solver.search.node import Node
from game.solver.work import Work

# After one of these, a flight has no set reach for its gap to be a share of.
FLINGING_MODES = ModeId.WALL, ModeId.WALL_KICK, ModeId.THROWN, ModeId.ZIPLINE, ModeId.ROPE


class CheckedRun(NamedTuple):
    """What a run's commands really do."""

    commands: tuple[Command, ...]
    end: State
    route: tuple[int, ...]  # pieces, numbered from 1
    first_lap: tuple[int, ...]  # the start of the route
    hardest_jump: Jump | None
    tightest_move: Slack | None


def check_run(nav: NavCache, end: Node, with_slack: bool = False) -> Work[CheckedRun]:
    """Play the run that leads to a node, and measure it. A later lap's jumps count only if they are new."""
    commands = tuple(end.run())
    states = [nav.start]
    jumps = list[Jump]()
    tightest = None
    last = nav.start.body.ground
    route = [(last, nav.start.progress.lap)]
    boost = 1.0
    began = 0  # the number of the state at which the present run-up began
    takeoff = None  # and of the command that jumped, counted from there
    laps = dict[tuple[int | None, int], int]()  # on which each move between two pieces was first made
    for number, (state, events) in enumerate(replay(nav.course, nav.start, commands), 1):
        before = states[-1]
        states.append(state)
        for kind, _, piece in events:
            is_grounded = before.supported or before.body.coyote_ticks
            if kind is EventKind.JUMP or (kind is EventKind.DIVE and is_grounded):
                takeoff = number - began - 1
            if piece is None or kind not in JUMP_ENDS:
                continue
            target = piece
            flew = takeoff is not None or not before.supported
            is_new = laps.setdefault((last, piece), before.progress.lap) == before.progress.lap
            if last is not None and is_new and flew and kind is not EventKind.TELEPORT:
                flight = list(takewhile(lambda each: not each.supported, reversed(states[began:-1])))
                flight.append(states[max(number - 1 - len(flight), 0)])
                jump = yield from _jump(nav.graph(before), last, piece, boost, powers_in(nav.course, flight))
                target = jump.to_piece - 1
                if not any(each.progress.mode in FLINGING_MODES for each in flight):
                    jumps.append(jump)
            if with_slack and last is not None and is_new and takeoff is not None:
                played = PlayedJump(nav.course, states[began:], commands[began:number], takeoff, last, target)
                limit = tightest.slack_ticks if tightest else MOST_SLACK_TICKS
                ticks = yield from played.slack_ticks(limit)
                if ticks < limit or not tightest:
                    tightest = Slack(last + 1, target + 1, ticks)
            if flew or kind is EventKind.TELEPORT:
                began = number
                takeoff = None
            last = piece if kind in FOOTHOLDS else state.body.ground
            boost = active_boost(state.body)
            if last != route[-1][0]:
                route.append((last, state.progress.lap))
        if state.body.ground is not None and not state.body.boost_ticks:
            boost = 1.0
        if state.tick % 64 == 0:
            yield
    hardest = max(filter(difficulty, jumps), key=difficulty, default=None)
    pieces = tuple(i + 1 for i, _ in route if i is not None)
    first_lap = tuple(i + 1 for i, lap in route if i is not None and lap == route[0][1])
    return CheckedRun(commands, states[-1], pieces, first_lap, hardest, tightest)


def _jump(graph: NavGraph, source: int, target: int, boost: float, powers: set[str]) -> Work[Jump]:
    """The jump between two pieces. If the second is a trigger in mid-air, it is to the ground beneath."""
    start = graph.place(source)
    end = graph.place(target)
    beneath = (yield from graph.supports(end)) if end.is_trigger else []
    ends = [each for each in beneath if graph.crossing(start, each)] or [end]
    return min((jump_between(start, each, boost, powers) for each in ends), key=difficulty)


def difficulty(jump: Jump | None) -> float:
    """The share of reach that a jump uses, rounded so that like jumps tie."""
    return round(jump.share or 0.0, 6) if jump else 0.0


def powers_in(course: Course, states: Sequence[State]) -> set[str]:
    """The powers that the player has in any of some states."""
    return {power for power in course.powers if any(has_power(course, state, power) for state in states)}
