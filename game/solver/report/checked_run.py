"""Plays a run again from the start, trusting nothing that the search believed, and measures its jumps."""

from typing import NamedTuple

from game.sim.command import Command
from game.sim.state import EventKind, State
from game.solver.graph.goals import NavCache
from game.solver.graph.jumps import active_boost, apex, measure, reach
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.places import Place
from game.solver.report.records import Jump, Slack
from game.solver.report.slack import JUMP_ENDS, MOST_SLACK_TICKS, PlayedJump
from game.solver.search.moves import FOOTHOLDS, replay
from game.solver.search.node import Node
from game.solver.work import Work


class CheckedRun(NamedTuple):
    """What a run's commands really do."""

    commands: tuple[Command, ...]
    end: State
    route: tuple[int, ...]  # pieces, numbered from 1
    hardest_jump: Jump | None
    tightest_move: Slack | None


def check_run(nav: NavCache, end: Node, with_slack: bool = False) -> Work[CheckedRun]:
    """Play the run that leads to a node, and measure it."""
    commands = tuple(end.run())
    states = [nav.start]
    jumps = list[Jump]()
    tightest = None
    last = nav.start.body.ground
    route = [last]
    boost = 1.0
    began = 0  # the number of the state at which the present run-up began
    takeoff = None  # and of the command that jumped, counted from there
    for number, (state, events) in enumerate(replay(nav.course, nav.start, commands), 1):
        before = states[-1]
        states.append(state)
        for kind, _, piece in events:
            if kind is EventKind.JUMP:
                takeoff = number - began - 1
            if piece is None or kind not in JUMP_ENDS:
                continue
            target = piece
            flew = takeoff is not None or not before.supported
            if last is not None and flew and kind is not EventKind.TELEPORT:
                jumps.append((yield from _jump(nav.graph(before), last, piece, boost)))
                target = jumps[-1].to_piece - 1
            if with_slack and last is not None and takeoff is not None:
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
            if last != route[-1]:
                route.append(last)
        if state.body.ground is not None and not state.body.boost_ticks:
            boost = 1.0
        if state.tick % 64 == 0:
            yield
    hardest = max(filter(difficulty, jumps), key=difficulty, default=None)
    return CheckedRun(commands, states[-1], tuple(i + 1 for i in route if i is not None), hardest, tightest)


def _jump(graph: NavGraph, source: int, target: int, boost: float) -> Work[Jump]:
    """The jump between two pieces. If the second is a trigger in mid-air, it is to the ground beneath."""
    start = graph.place(source)
    end = graph.place(target)
    beneath = (yield from graph.supports(end)) if end.is_trigger else []
    ends = [each for each in beneath if graph.crossing(start, each)] or [end]
    return min((jump_between(start, each, boost) for each in ends), key=difficulty)


def difficulty(jump: Jump | None) -> float:
    """The share of reach that a jump uses, rounded so that like jumps tie."""
    return round(jump.share or 0.0, 6) if jump else 0.0


def jump_between(source: Place, target: Place, boost: float) -> Jump:
    """The measurements of the easiest jump between two places."""
    physics = source.physics
    crossing = measure(physics, source, target)
    length = reach(physics, crossing, boost)
    share = crossing.gap / length if length else None
    height = apex(physics, source.launch)
    return Jump(source.index + 1, target.index + 1, crossing.gap, length, share, crossing.rise, height)
