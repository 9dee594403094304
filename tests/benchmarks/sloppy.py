"""A bot with a person's hands. It knows the way, but arrives late, off the line, and mistimes its jumps.

Each move of a winning run is played again through the real simulation from where that run began it.
A move that fails is a fall, and the stage begins again.
"""

from functools import cache
from random import Random

from game.sim.physics import TICK_SECONDS
from game.sim.state import EventKind
from game.sim.step import start, step
from game.solver.report.slack import JUMP_ENDS, PlayedJump
from game.solver.search.moves import is_fatal, play, retrace
from game.solver.work import run_to_end

PRESS_SPREAD_TICKS = 6  # the standard deviation of a press, about the best moment
GRAIN_TICKS, WIDEST_TICKS = 2, 24
ARRIVALS = ((0, 0.0), (4, 0.15), (8, -0.15))  # ticks late, and metres aside
PLAYS, MOST_FALLS = 400, 50  # of each stage


def moves_of(course, commands):
    """A run cut at each landing. A move with no jump has no `takeoff`."""
    states, first, takeoff = [start(course)], 0, None
    source = states[0].body.ground
    for command in commands:
        state, events = step(course, states[-1], command)
        states.append(state)
        if any(event.kind is EventKind.JUMP for event in events):
            takeoff = state.tick - 1 - first
        for target in [event.piece for event in events if event.kind in JUMP_ENDS][:1]:
            yield PlayedJump(course, states[first:], commands[first : state.tick], takeoff, source, target)
            first, takeoff, source = state.tick, None, target


def sloppy_move(course, move):
    """A function that tries the move once, and says whether it came off."""

    def arriving(state, arrival):
        (late, aside), (x, y, z), (vx, _, vz) = arrival, state.body.position, state.body.velocity
        if state.body.ground is None or course.piece(state.body.ground).pace:
            return state  # what carries the bot keeps it in step
        share = aside / course.physics.speed
        body = state.body._replace(position=(x - vz * share, y, z + vx * share))
        return state._replace(tick=state.tick + late, body=body)

    @cache
    def survives_the_run_up(arrival):
        ticks = slice(0, move.takeoff)
        if not move.commands[ticks]:
            return True
        way = retrace(move.states[ticks], move.commands[ticks], course.physics.speed)
        begin = arriving(move.states[0], (arrival[0], 0.0))
        end = begin.tick + len(move.commands[ticks])
        return not any(is_fatal(events) for _, state, events in play(course, begin, way) if state.tick <= end)

    # Someone who is late waits for the next chance, and only now and then misjudges that.
    def runs_up(rng):
        return rng.random() < 0.75 or survives_the_run_up(rng.choice(ARRIVALS))

    if move.takeoff is None:
        return runs_up
    later = run_to_end(move.late_takeoffs(2 * WIDEST_TICKS))
    if later[-1].finished or later[-1].body.ground == move.target != move.source:
        return runs_up

    @cache
    def jumps(offset, arrival):
        if offset >= len(later):
            return False
        state = later[offset] if offset >= 0 else move.states[max(move.takeoff + offset, 0)]
        return run_to_end(move.lands_from(arriving(state, arrival)))

    def edge(way):
        offsets = range(way * 2 * GRAIN_TICKS, way * (WIDEST_TICKS + 1), way * 2 * GRAIN_TICKS)
        return next((offset for offset in offsets if not jumps(offset, ARRIVALS[0])), way * 2 * WIDEST_TICKS)

    best = (edge(-1) + edge(1)) / 2

    def attempt(rng):
        offset = GRAIN_TICKS * round(rng.gauss(best, PRESS_SPREAD_TICKS) / GRAIN_TICKS)
        return runs_up(rng) and jumps(offset, rng.choice(ARRIVALS))

    return attempt


def falls_by_stage(course, commands):
    """The mean of many plays."""
    stages, rng = {}, Random(1)
    for move in moves_of(course, commands):
        stages.setdefault(move.states[0].progress.checkpoint, []).append(sloppy_move(course, move))

    def falls(tries):
        return next((n for n in range(MOST_FALLS) if all(each(rng) for each in tries)), MOST_FALLS)

    return [sum(falls(tries) for _ in range(PLAYS)) / PLAYS for tries in stages.values()]


def sloppy_seconds(course, commands):
    """The bot's time, if a fall costs 0.6 of its stage and a second more."""
    falls, seconds = falls_by_stage(course, commands), len(commands) * TICK_SECONDS
    return seconds + sum(falls) * (0.6 * seconds / len(falls) + 1)
