"""Plays a run again from the start, trusting nothing that the search believed."""

from collections.abc import Sequence
from typing import NamedTuple

from game.sim.command import Command
from game.sim.state import Happened, State
from game.sim.step import start, step
from game.solver.jumps import apex, measure, reach
from game.solver.places import Place
from game.solver.report import Jump
from game.solver.survey import Survey


class Proof(NamedTuple):
    commands: tuple[Command, ...]
    end: State
    last_piece: int | None  # the index of the last one stood on
    hardest_jump: Jump | None


def prove(survey: Survey, commands: Sequence[Command]) -> Proof | None:
    """None unless the commands finish the course, through every checkpoint and with no respawn."""
    course, state = survey.course, start(survey.course)
    checkpoints, last, boost = 1, state.body.ground, 1.0
    leaps: dict[tuple[int, Place], float] = {}
    for command in commands:
        before = state.body
        if before.ground is not None:
            boost = before.boost if before.boost_ticks else 1.0
        state, events = step(course, state, command)
        for what, _, piece in events:
            checkpoints += what is Happened.CHECKPOINT
            if piece is None:
                continue
            target = survey.surface(piece) if what is Happened.LAND else None
            if what is Happened.FINISH and state.body.ground is None:
                target = survey.trigger(piece)
            if target and last is not None and last != piece:
                leaps[last, target] = boost
            if what is Happened.STEP_ON:
                last, boost = piece, state.body.boost if state.body.boost_ticks else 1.0
    if not state.finished or state.respawns or checkpoints != len(course.checkpoints):
        return None
    jumps = [
        describe(survey, source, target, boost)
        for (index, target), boost in leaps.items()
        if (source := survey.surface(index))
    ]
    hardest = max((jump for jump in jumps if jump.share), key=lambda jump: jump.share or 0.0, default=None)
    return Proof(tuple(commands), state, last, hardest)


def describe(survey: Survey, source: Place, target: Place, boost: float) -> Jump:
    crossing = measure(survey.physics, source, target)
    length, height = reach(survey.physics, crossing, boost), apex(survey.physics, source.launch)
    share = crossing.gap / length if length else None
    return Jump(source.index + 1, target.index + 1, crossing.gap, length, share, crossing.rise, height)
