"""Plays a run again from the start, trusting nothing that the search believed."""

from collections.abc import Sequence
from typing import NamedTuple

from game.sim.command import Command
from game.sim.state import EventKind, State
from game.sim.step import start, step
from game.solver.jumps import apex, measure, reach
from game.solver.network import Network
from game.solver.node import Node
from game.solver.places import Place
from game.solver.report import Jump
from game.solver.survey import Survey, Work


class Proof(NamedTuple):
    commands: tuple[Command, ...]
    end: State
    finish: int  # the index of the piece that ended it
    hardest_jump: Jump | None


def prove(network: Network, commands: Sequence[Command]) -> Work[Proof | None]:
    """None unless the commands finish the course, past its last checkpoint and with no respawn."""
    survey, course = network.survey, network.survey.course
    state, jumps = start(course), []
    last, boost = Node.root(survey, state).place, 1.0
    for command in commands:
        state, events = step(course, state, command)
        for kind, _, piece in events:
            if piece is None:
                continue
            if kind is EventKind.LAND and last and (target := survey.surface(piece)):
                jumps.append(describe(survey, last, target, boost))
            elif kind is EventKind.FINISH and last and state.body.ground is None:
                # The run ended in mid-air, but the jump to measure is the one to the ground beneath.
                goal = survey.trigger(piece)
                ends = [end for end in (yield from network.supports(goal)) if survey.crossing(last, end)]
                jumps.append(
                    min((describe(survey, last, end, boost) for end in ends or [goal]), key=difficulty)
                )
            elif kind is EventKind.STEP_ON:
                last, boost = survey.surface(piece), state.body.boost if state.body.boost_ticks else 1.0
        if state.body.ground is not None and not state.body.boost_ticks:
            boost = 1.0
        if state.tick % 64 == 0:
            yield
    if not state.finished or state.progress.respawns or state.progress.checkpoint != len(course.checkpoints):
        return None
    finish = next(index for index in state.touching if index in survey.finishes)
    return Proof(tuple(commands), state, finish, max(filter(difficulty, jumps), key=difficulty, default=None))


def difficulty(jump: Jump | None) -> float:
    return round(jump.share or 0.0, 6) if jump else 0.0


def describe(survey: Survey, source: Place, target: Place, boost: float) -> Jump:
    crossing = measure(survey.physics, source, target)
    length, height = reach(survey.physics, crossing, boost), apex(survey.physics, source.launch)
    share = crossing.gap / length if length else None
    return Jump(source.index + 1, target.index + 1, crossing.gap, length, share, crossing.rise, height)
