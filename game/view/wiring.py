"""Showing what a button will change: a frame in its colour round each piece, and a trail of beads to it."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import product
from math import cos, dist, sin, tau

from engine import meshes
from engine.color import WHITE, Rgb
from engine.geometry import Vec3, arched, around, grown, mix
from engine.rotation import combine, place, turn
from engine.scene import Instance, Layer
from engine.tilted import ZERO
from game.courses.course import Course
from game.courses.grid import Grid
from game.courses.links import parents
from game.pieces.piece import DrawState, Piece
from game.sim.signals import Countdown
from game.sim.state import State

ABSENT = 0.2  # the opacity of a piece that is switched off
FRAME_METRES = 0.11
HOOP_BARS = 16
FRAME_SIGHT_METRES = 60.0
TRAIL_SIGHT_METRES = 16.0  # a button shows its trails from this near
BEAD_METRES = 0.9
MOST_BEADS = 40
MOST_BUTTONS, MOST_TRAILS = 3, 6  # at once, and from each
WARNING_TICKS = 60


class Wiring:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._buttons = Grid([pair for pair in enumerate(course.plan.pieces) if pair[1].turns_on])
        self._trails: dict[int, list[int]] = {}
        self._heeding: dict[str, list[int]] = {}
        # A piece shows its own signals, or else those that set its parents moving.
        self.signals: dict[int, list[str]] = {}
        for index, piece in enumerate(course.plan.pieces):
            signals = list(filter(None, (piece.when, piece.unless))) or _starting(course, piece)
            if signals and piece.draw(DrawState()):
                self.signals[index] = signals
                for signal in signals:
                    self._heeding.setdefault(signal, []).append(index)

    def frames(
        self, index: int, state: State, tick: float, opacity: float, left: Mapping[str, Countdown]
    ) -> list[Instance]:
        """Round a piece, one for each of its signals. While a timed one runs out, they shrink and flash."""
        course = self._course.under(state)
        frames = list[Instance]()
        piece = course.piece(index)
        there = course.is_there(index)
        if dist(piece.centre(tick), state.body.position) > FRAME_SIGHT_METRES + max(piece.size):
            return frames
        for number, signal in enumerate(self.signals[index]):
            if (button := self._course.names.signals.get(signal)) is None:
                continue
            color = self._course.piece(button).tint()
            share = 1.0
            if countdown := left.get(signal):
                ticks = countdown.ticks + state.tick - tick
                share = min(ticks / countdown.whole_ticks, 1.0)
                color = mix(color, WHITE, (0.5 - 0.5 * cos(tau * ticks / 20)) * (ticks < WARNING_TICKS))
            gap = number * 2 * FRAME_METRES
            (width, height, depth) = piece.size
            size = width + gap, height + gap, depth + gap
            box = piece.part(DrawState(tick), meshes.box, None, size, color, glow=1.0, bevel=0.0)
            shown = min(2 * opacity, 1.0) if there else 0.85 if countdown else 0.5
            frames += _frame(box if shown == 1.0 else box.faded(shown), piece.is_round, share)
        return frames

    def trails(self, course: Course, state: State, tick: float, flowing: bool) -> list[Instance]:
        """From the nearest buttons that are still up."""
        if not self._heeding:
            return []
        feet = state.body.position
        beads = []
        near = [
            (metres, index)
            for index, _ in self._buttons.within(grown(around(feet), *[TRAIL_SIGHT_METRES] * 3))
            if course.is_there(index) and index not in state.progress.pressed
            if (metres := dist(course.piece(index).centre(tick), feet)) < TRAIL_SIGHT_METRES
        ]
        for metres, index in sorted(near)[:MOST_BUTTONS]:
            button = course.piece(index)
            start = button.centre(tick)
            size = 0.2 * min(1.0, (TRAIL_SIGHT_METRES - metres) / 4)
            for other in self._nearest(index):
                end = course.piece(other).centre(tick)
                beads += _trail(start, end, button.tint(), size, tick / 40 % 1 if flowing else 0.5)
        return beads

    def _nearest(self, button: int) -> list[int]:
        if button not in self._trails:
            pieces = self._course.plan.pieces
            heeding = self._heeding.get(pieces[button].turns_on, [])
            self._trails[button] = sorted(
                heeding, key=lambda i: dist(pieces[i].position, pieces[button].position)
            )[:MOST_TRAILS]
        return self._trails[button]


def faint(parts: list[Instance]) -> list[Instance]:
    """The parts of a piece that is switched off."""
    return [part.faded(ABSENT) for part in parts if part.layer is not Layer.LIGHT]


def edges(box: Instance, thickness: float, share: float = 1.0) -> list[Instance]:
    """A box's twelve, as bars in its style."""
    bars = []
    for axis, signs in product(range(3), product((-0.5, 0.5), repeat=2)):
        sides = iter(signs)
        x, y, z = (0.0 if each == axis else next(sides) * box.size[each] for each in range(3))
        a, b, c = (thickness + box.size[axis] * share * (each == axis) for each in range(3))
        bars.append(Instance(box.mesh, place(box.position, box.rotation, (x, y, z)), (a, b, c), *box[3:]))
    return bars


def _starting(course: Course, piece: Piece) -> list[str]:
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
    bead = Instance(meshes.ball, ZERO, (size, size, size), color, glow=1.0).faded(0.9)
    return [bead.moved(arched(start, end, arch, share)) for share in shares]
