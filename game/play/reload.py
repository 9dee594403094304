"""Live editing: noticing that a course file was saved, and carrying a player into the new course."""

from math import inf
from pathlib import Path

from engine.geometry import Vec3, around, grown
from game.courses.checks import CORE_METRES
from game.courses.course import Course
from game.courses.files import Stamp, stamp
from game.errors import InputError
from game.play.games import Game, course_file
from game.sim.collision import FOOT_METRES, overlaps
from game.sim.physics import STEP_METRES
from game.sim.respawn import stand
from game.sim.state import Body, State

RETRY_POLLS = 10


class WatchedFile:
    def __init__(self, path: Path, stamp: Stamp) -> None:
        self._path, self._stamp = path, stamp
        self._retry_polls = 0
        self.mistake = ""  # why the file, as last saved, is not a course

    def saved_game(self) -> Game | None:
        """The file's game, if it has been saved since the last call and has no mistake."""
        self._retry_polls -= 1
        if (now := stamp(self._path)) == self._stamp and self._retry_polls != 0:
            return None
        self._stamp, self.mistake = now, ""
        try:
            return course_file(self._path)
        except InputError as error:
            self.mistake = str(error)
            # On Windows an editor or a virus scanner can hold a file for a moment after saving it.
            self._retry_polls = RETRY_POLLS if isinstance(error.__context__, OSError) else 0
            return None


def carried_over(state: State, old: Course, new: Course) -> State:
    """The same spot and progress in an edited course, where a piece's index may have changed."""
    taken = {old.piece(index) for index in state.progress.coins}
    coins = frozenset(index for index, piece in enumerate(new.plan.pieces) if taken and piece in taken)
    position = _out_of_solids(new, state.body.position, state.tick)
    checkpoint = _same_checkpoint(state.progress.checkpoint, old, new)
    moved = state._replace(body=Body(position, state.body.velocity), furthest=0, touching=())
    moved = moved.with_progress(checkpoint=checkpoint, coins=coins, timers=(), zone=None, finish_tick=None)
    standing = stand(new, position, moved)
    if state.body.ground is not None and abs(standing.position[1] - position[1]) <= STEP_METRES:
        return moved._replace(body=standing._replace(velocity=state.body.velocity))
    return moved


def _out_of_solids(course: Course, position: Vec3, tick: int) -> Vec3:
    """On top of whatever the edit has put where the player is. A mere graze is left to push them aside."""
    x, y, z = position
    column = course.within(grown(around(position), 1.0, 0.0, inf))
    solids = [shape for _, piece in column if (shape := piece.solid_at(tick, None))]
    for shape in sorted(solids, key=lambda shape: shape.y - shape.half_y):
        if overlaps(shape, (x, y, z), CORE_METRES):
            y = shape.top(x, z, FOOT_METRES)
    return x, y, z


def _same_checkpoint(number: int, old: Course, new: Course) -> int:
    """A pad that has not moved stays the player's, even if others were added or removed before it."""
    if (reached := old.checkpoints[number - 1]) is not None:
        for new_number, index in enumerate(new.checkpoints, 1):
            if index is not None and new.piece(index).position == old.piece(reached).position:
                return new_number
    return min(number, len(new.checkpoints))
