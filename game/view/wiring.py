"""Shows what a button will change: a frame in its colour round each piece, and a trail of beads to it."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import cos, dist, sin, tau

from engine import meshes
from engine.color import WHITE, Rgb
from engine.geometry import Vec3, add, around, grown, mix, mix_along_arc
from engine.rotation import combine, place, turn
from engine.scene import Instance, Layer
from game.courses.course import Course
from game.courses.grid import Grid
from game.courses.links import parents
from game.pieces.piece import DrawState, Piece
from game.sim.signals import Countdown
from game.sim.state import State
from game.view.motion_guides import bead

SWITCHED_OFF_OPACITY = 0.2
FRAME_METRES = 0.11
HOOP_BARS = 16
FRAME_SIGHT_METRES = 60.0
TRAIL_SIGHT_METRES = 16.0  # a button shows its trails from this near
BEAD_METRES = 0.9
MOST_BEADS = 40
MOST_BUTTONS = 3  # that show trails at once
MOST_TRAILS = 6  # from each
WARNING_TICKS = 60


class Wiring:
    """Draws the links between the buttons of a course and the pieces that their signals change."""

    def __init__(self, course: Course) -> None:
        self._course = course
        self._buttons = Grid([pair for pair in enumerate(course.plan.pieces) if pair[1].turns_on])
        self._trails: dict[int, list[int]] = {}  # by button, the pieces that its trails lead to
        self._listeners: dict[str, list[int]] = {}  # by signal
        # A piece shows its own signals, or else those that set its parents moving.
        self.signals: dict[int, list[str]] = {}
        for index, piece in enumerate(course.plan.pieces):
            signals = list(filter(None, (piece.when, piece.unless))) or _parent_signals(course, piece)
            if signals and piece.draw(DrawState()):
                self.signals[index] = signals
                for signal in signals:
                    self._listeners.setdefault(signal, []).append(index)

    def frames(
        self, index: int, state: State, tick: float, opacity: float, countdowns: Mapping[str, Countdown]
    ) -> list[Instance]:
        """A frame round a piece for each of its signals. That of a timed one shrinks and flashes."""
        course = self._course.under(state)
        frames = list[Instance]()
        piece = course.piece(index)
        if dist(piece.centre(tick), state.body.position) > FRAME_SIGHT_METRES + max(piece.size):
            return frames
        for number, signal in enumerate(self.signals[index]):
            button = self._course.names.signals.get(signal)
            if button is None:
                continue
            color = self._course.piece(button).tint()
            share = 1.0
            if countdown := countdowns.get(signal):
                ticks = countdown.ticks + state.tick - tick
                share = min(ticks / countdown.whole_ticks, 1.0)
                color = mix(color, WHITE, (0.5 - 0.5 * cos(tau * ticks / 20)) * (ticks < WARNING_TICKS))
            gap = number * 2 * FRAME_METRES
            size = add(piece.size, (gap, gap, gap))
            box = piece.part(DrawState(tick), meshes.box, None, size, color, glow=1.0, bevel=0.0)
            alpha = min(2 * opacity, 1.0) if course.is_there(index) else 0.85 if countdown else 0.5
            frames += _frame(box if alpha == 1.0 else box.faded(alpha), piece.is_round, share)
        return frames

    def trails(self, course: Course, state: State, tick: float, flowing: bool) -> list[Instance]:
        """The trails of beads from the nearest buttons that are not pressed."""
        if not self._listeners:
            return []
        feet = state.body.position
        beads = []
        near = sorted(
            (dist(course.piece(index).centre(tick), feet), index)
            for index, _ in self._buttons.within(grown(around(feet), *[TRAIL_SIGHT_METRES] * 3))
            if course.is_there(index) and index not in state.progress.pressed
        )
        for metres, index in near[:MOST_BUTTONS]:
            if metres >= TRAIL_SIGHT_METRES:
                break
            button = course.piece(index)
            start = button.centre(tick)
            size = 0.2 * min(1.0, (TRAIL_SIGHT_METRES - metres) / 4)
            for other in self._trail_ends(index):
                end = course.piece(other).centre(tick)
                beads += _trail(start, end, button.tint(), size, tick / 40 % 1 if flowing else 0.5)
        return beads

    def _trail_ends(self, button: int) -> list[int]:
        """The nearest few of the pieces that a button changes."""
        if button not in self._trails:
            pieces = self._course.plan.pieces
            listeners = self._listeners.get(pieces[button].turns_on, [])
            self._trails[button] = sorted(
                listeners, key=lambda i: dist(pieces[i].position, pieces[button].position)
            )[:MOST_TRAILS]
        return self._trails[button]


def switched_off_look(parts: list[Instance]) -> list[Instance]:
    """The parts of a piece that is switched off."""
    return [part.faded(SWITCHED_OFF_OPACITY) for part in parts if part.layer is not Layer.LIGHT]


def edges(box: Instance, thickness: float, share: float = 1.0) -> list[Instance]:
    """The twelve edges of a box, as bars in its style. Each is cut down to a share of its length."""
    bars = []
    for axis, signs in product(range(3), product((-0.5, 0.5), repeat=2)):
        sides = iter(signs)
        x, y, z = (0.0 if each == axis else next(sides) * box.size[each] for each in range(3))
        a, b, c = (thickness + box.size[axis] * share * (each == axis) for each in range(3))
        bars.append(Instance(box.mesh, place(box.position, box.rotation, (x, y, z)), (a, b, c), *box[3:]))
    return bars


def _parent_signals(course: Course, piece: Piece) -> list[str]:
    """The signal that the nearest waiting parent waits for, if there is one."""
    for parent in parents(piece, course.plan.pieces, course.names.ids):
        if parent.when and parent.one_way:
            return [parent.when]
    return []


@lru_cache(maxsize=64)
def _frame(box: Instance, is_round: bool, share: float) -> list[Instance]:
    """A box's edges, or the two rims of what is round, each cut down to a share of its length."""
    if not is_round:
        return edges(box, FRAME_METRES, share)
    radius = box.size[0] / 2
    half = box.size[1] / 2
    bars = []
    size = tau * radius / HOOP_BARS * share + FRAME_METRES / 4, FRAME_METRES, FRAME_METRES
    for step, y in product(range(HOOP_BARS), (-half, half)):
        angle = tau * step / HOOP_BARS
        along = combine(box.rotation, turn(360 * step / HOOP_BARS))
        middle = place(box.position, box.rotation, (radius * sin(angle), y, radius * cos(angle)))
        bars.append(Instance(box.mesh, middle, size, box.color, along, *box[5:]))
    return bars


def _trail(start: Vec3, end: Vec3, color: Rgb, size: float, flow: float) -> list[Instance]:
    metres = dist(start, end)
    count = min(int(metres / BEAD_METRES) + 2, MOST_BEADS)
    arch = min(0.6 + metres / 10, 3.0)
    shares = ((number + flow) / count for number in range(count))
    return [bead(mix_along_arc(start, end, arch, share), size, color) for share in shares]
