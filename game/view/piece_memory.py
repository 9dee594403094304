"""What pieces show of a run's recent past, which its state does not keep."""

from math import dist

from engine.geometry import Vec3, above, subtract
from engine.scene import Instance
from game.courses.course import Course
from game.pieces.line_looks import RETURN_TICKS
from game.pieces.piece import DrawState, Grip
from game.sim.hanging import HANDS_METRES, nearest_point
from game.sim.laps import stages_left
from game.sim.state import State

SPARE_OPACITY = 0.6
LENS_METRES = 1.5, 4.0  # from the camera: where a line is faintest, and where it is whole
FAINTEST = 0.2


class PieceMemory:
    """The lines that one run has just let go of, and the tick at which its finish opened."""

    def __init__(self) -> None:
        self.opened: int | None = None
        self._let_go: dict[int, Grip] = {}
        self._last: State | None = None

    def follow(self, course: Course, state: State) -> None:
        """Take the next state. After a jump in time, as when a replay is wound back, it starts afresh."""
        last = self._last
        self._last = state
        if not last or not 0 <= state.tick - last.tick <= RETURN_TICKS:
            self._let_go = {}
            self.opened = None
            return
        if self._let_go:
            self._let_go = {
                i: grip for i, grip in self._let_go.items() if state.tick - grip.since < RETURN_TICKS
            }
        if last.held is not None and last.held != state.held:
            for index, grip in held_line(course, last, last.body.position, last.tick).items():
                self._let_go[index] = grip._replace(since=last.tick, is_held=False)
        if course.counts_stages and stages_left(course, last) and not stages_left(course, state):
            self.opened = state.tick

    def grips(self, course: Course, state: State, feet: Vec3, tick: float) -> dict[int, Grip]:
        """By piece, each line that is away from its rest."""
        return self._let_go | held_line(course, state, feet, tick)


def held_line(course: Course, state: State, feet: Vec3, tick: float) -> dict[int, Grip]:
    """The grip on the zip line or rope that is held, by its index; or nothing."""
    if state.held is None:
        return {}
    piece = course.under(state).piece(state.held)
    if not piece.has_line:
        return {}
    hands = subtract(above(feet, HANDS_METRES), piece.line_at(tick)[0])
    return {state.held: Grip(hands, state.body.velocity, state.progress.mode_tick)}


def lines_near_lens(course: Course, state: State, eye: Vec3, tick: float) -> dict[int, float]:
    """The opacity of each line that the camera is about to pass through, but for one that is held."""
    gone, whole = LENS_METRES
    return {
        index: max((metres - gone) / (whole - gone), FAINTEST)
        for index, piece in course.near(eye)
        if piece.has_line and index != state.held
        if (metres := dist(eye, nearest_point(piece.line_at(tick), eye))) < whole
    }


def spare_line(course: Course, state: State, feet: Vec3, tick: float, opacity: float) -> list[Instance]:
    """A see-through handle or rope for a ghost or another racer. The real one is there for the player."""
    return [
        part.faded(opacity * SPARE_OPACITY)
        for index, grip in held_line(course, state, feet, tick).items()
        for part in course.under(state).piece(index).draw_held(DrawState(tick, grip=grip))
    ]
