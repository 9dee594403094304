"""Plays a run again from the start, trusting nothing that the search believed, and measures its jumps."""

from collections.abc import Sequence
from typing import NamedTuple

from game.sim.command import Command
from game.sim.state import EventKind, State
from game.sim.step import step
from game.solver.graph.goals import Atlas
from game.solver.graph.jumps import apex, measure, reach
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey, Work
from game.solver.report.records import Jump, Slack
from game.solver.report.slack import ENDS, MOST_SLACK_TICKS, Played, slack_ticks
from game.solver.search.moves import FOOTHOLDS


class CheckedRun(NamedTuple):
    commands: tuple[Command, ...]
    end: State
    route: tuple[int, ...]  # pieces, numbered from 1
    hardest_jump: Jump | None
    tightest_move: Slack | None


def prove(atlas: Atlas, commands: Sequence[Command], with_slack: bool = False) -> Work[CheckedRun]:
    """What the commands really do."""
    state = atlas.start
    jumps = list[Jump]()
    tightest = None
    last = state.body.ground
    boost = 1.0
    route = [last]
    states = [state]
    takeoff = None
    for number, command in enumerate(commands, 1):
        before = state
        (state, events) = step(atlas.course, state, command)
        states.append(state)
        for kind, _, piece in events:
            if kind is EventKind.JUMP:
                takeoff = len(states) - 2
            if piece is None or kind not in ENDS:
                continue
            target = piece
            flew = takeoff is not None or not before.supported
            if last is not None and flew and kind is not EventKind.TELEPORT:
                jumps.append((yield from _jump(atlas, before, last, piece, boost)))
                target = jumps[-1].to_piece - 1
            if with_slack and last is not None and takeoff is not None:
                played = Played(states, commands[number - len(states) + 1 : number], takeoff, last, target)
                limit = tightest.slack_ticks if tightest else MOST_SLACK_TICKS
                if (ticks := (yield from slack_ticks(atlas.course, played, limit))) < limit or not tightest:
                    tightest = Slack(last + 1, target + 1, ticks)
            if flew or kind is EventKind.TELEPORT:
                states = [state]
                takeoff = None
            last = piece if kind in FOOTHOLDS else state.body.ground
            boost = state.body.boost if state.body.boost_ticks else 1.0
            route += [last] * (last != route[-1])
        if state.body.ground is not None and not state.body.boost_ticks:
            boost = 1.0
        if state.tick % 64 == 0:
            yield
    hardest = max(filter(difficulty, jumps), key=difficulty, default=None)
    return CheckedRun(tuple(commands), state, tuple(i + 1 for i in route if i is not None), hardest, tightest)


def _jump(atlas: Atlas, state: State, source: int, target: int, boost: float) -> Work[Jump]:
    """Where a run ends in mid-air, the jump to measure is the one to the ground beneath."""
    network = atlas.network(state)
    survey = network.survey
    start = network.survey.place(source)
    ends = [survey.place(target)]
    if ends[0].is_trigger:
        ends = [end for end in (yield from network.supports(ends[0])) if survey.crossing(start, end)] or ends
    return min((describe(survey, start, end, boost) for end in ends), key=difficulty)


def difficulty(jump: Jump | None) -> float:
    return round(jump.share or 0.0, 6) if jump else 0.0


def describe(survey: Survey, source: Place, target: Place, boost: float) -> Jump:
    crossing = measure(survey.physics, source, target)
    length = reach(survey.physics, crossing, boost)
    height = apex(survey.physics, source.launch)
    share = crossing.gap / length if length else None
    return Jump(source.index + 1, target.index + 1, crossing.gap, length, share, crossing.rise, height)
