"""Live editing: noticing that a course file was saved, and carrying a player into the new course."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from math import dist, inf
from pathlib import Path

from engine.geometry import Vec3, bounds_of, grown
from game.courses.checks import CORE_METRES
from game.courses.course import Course
from game.courses.files import Stamp, stamp
from game.errors import InputError
from game.play.games import Game, course_file
from game.sim.abilities import loans
from game.sim.collision import overlaps, standing_height
from game.sim.movement_modes import current_mode
from game.sim.physics import STEP_METRES
from game.sim.respawn import stand
from game.sim.signals import with_pressed
from game.sim.state import Body, State
from game.sim.teleport import disarm_teleporters
from game.sim.world import current_pad

RETRY_POLLS = 10


@dataclass
class WatchedFile:
    """A course file that is polled for changes."""

    path: Path
    last_stamp: Stamp  # of the file, as it was last read
    mistake: str = ""  # why the file, as last saved, is not a course
    _retry_polls: int = 0

    def saved_game(self) -> Game | None:
        """The file's game, if it has been saved since the last call and has no mistake."""
        self._retry_polls -= 1
        now = stamp(self.path)
        if now == self.last_stamp and self._retry_polls != 0:
            return None
        self.last_stamp = now
        self.mistake = ""
        try:
            return course_file(self.path)
        except InputError as error:
            self.mistake = str(error)
            # On Windows an editor or a virus scanner can hold a file for a moment after saving it.
            self._retry_polls = RETRY_POLLS if isinstance(error.__context__, OSError) else 0
            return None


def migrate_state(state: State, old: Course, new: Course) -> State:
    """The state with the same spot and progress in an edited course, where indices may have changed."""
    taken = {old.piece(index) for index in state.progress.coins}
    coins = frozenset(index for index, piece in enumerate(new.plan.pieces) if taken and piece in taken)
    checkpoint, pad = _matching_checkpoint(state, old, new)
    moved = _renumber_buttons(state, old, new)
    new = new.under(moved)
    position = _out_of_solids(new, state.body.position, state.tick)
    moved = moved._replace(body=Body(position, state.body.velocity), furthest=0, touching=())
    moved = moved.with_progress(checkpoint=checkpoint, pad=pad, coins=coins, zone=None, finish_tick=None)
    missed = frozenset(stage for stage in state.progress.missed if stage < checkpoint and new.counts_stages)
    timers = *moved.progress.timers, *_matching_loans(state, old, new)
    moved = moved.with_progress(lap=min(state.progress.lap, new.laps), missed=missed, timers=timers)
    mode = current_mode(old, state)
    moved = mode.leave(moved)
    if not mode.number:  # a ladder is held on to. The hands catch a line again by themselves.
        moved = moved.holding(next((i for i, piece in new.near(position) if mode.can_hold(piece)), None))
    standing = stand(new, position, moved)
    if state.body.ground is not None and abs(standing.position[1] - position[1]) <= STEP_METRES:
        moved = moved._replace(body=standing._replace(velocity=state.body.velocity))
    return disarm_teleporters(new, moved)


def _renumber_buttons(state: State, old: Course, new: Course) -> State:
    """The state with its buttons renumbered. The nth button of a signal stays the nth of that signal."""

    def buttons(course: Course) -> dict[tuple[str, int], int]:
        """Each button's index, by its signal and its number among that signal's."""
        counts = defaultdict[str, Iterator[int]](count)
        signals = enumerate(piece.turns_on for piece in course.plan.pieces)
        return {(signal, next(counts[signal])): index for index, signal in signals if signal}

    progress = state.progress
    now = buttons(new)
    moved = {index: now[name] for name, index in buttons(old).items() if name in now}
    pressed, kept, kept_delays = (
        frozenset(moved[i] for i in each if i in moved)
        for each in (progress.pressed, progress.kept, progress.kept_delays)
    )
    started = {moved[index]: tick for index, tick in progress.timers if index in moved}
    timers = tuple((i, started.get(i, state.tick)) for i in sorted(pressed) if new.piece(i).timer_ticks)
    signals = tuple((moved[index], tick) for index, tick in progress.signals if index in moved)
    delays = tuple((moved[index], tick) for index, tick in progress.delays if index in moved)
    state = state.with_progress(
        kept=kept, kept_delays=kept_delays, timers=timers, signals=signals, delays=delays
    )
    return with_pressed(new, state, pressed)


def _matching_loans(state: State, old: Course, new: Course) -> Iterator[tuple[int, int]]:
    """The timer of each power that is on loan, moved to the nearest power-up that still lends it."""
    for loan in loans(old, state):
        taken_at = old.piece(loan.piece).position
        lenders = [
            (dist(p.position, taken_at), i) for i, p in enumerate(new.plan.pieces) if p.lends == loan.power
        ]
        if lenders:
            yield min(lenders)[1], state.tick + loan.ticks - loan.total_ticks


def _out_of_solids(course: Course, position: Vec3, tick: int) -> Vec3:
    """The position, lifted on top of whatever the edit has put there. A graze is left to collision."""
    x, y, z = position
    column = course.within(grown(bounds_of(position), 1.0, 0.0, inf))
    solids = filter(None, (piece.solid_at(tick, None) for _, piece in column))
    for shape in sorted(solids, key=lambda shape: shape.y - shape.half_y):
        top = standing_height(shape, x, z)
        if top is not None and overlaps(shape, (x, y, z), CORE_METRES):
            y = top
    return x, y, z


def _matching_checkpoint(state: State, old: Course, new: Course) -> tuple[int, int | None]:
    """The stage and pad in the new course. A checkpoint that has not moved stays the player's."""
    reached = current_pad(old, state)
    if reached is not None:
        for index, stage in new.names.stages.items():
            if new.piece(index).position == old.piece(reached).position:
                return stage, None if index == new.checkpoints[stage - 1] else index
    return min(state.progress.checkpoint, len(new.checkpoints)), None
