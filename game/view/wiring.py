"""Shows what a button will change: a frame in its colour round each piece, and a trail of beads to it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from heapq import nsmallest
from itertools import product
from math import cos, dist, sin, tau

from engine.color import WHITE, Rgb
from engine.geometry import Vec3, add, bounds_of, clamp, grown, mix, mix_along_arc
from engine.rotation import combine, place, turn
from engine.scene import Instance, Layer
from game.courses.course import Course
from game.courses.grid import Grid
from game.sim.signals import countdowns, waiting_buttons
from game.sim.state import State
from game.view.legend import Legend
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

    def __init__(self, course: Course, legend: Legend) -> None:
        self._pieces = pieces = course.plan.pieces
        self._buttons = Grid([pair for pair in enumerate(pieces) if pair[1].turns_on])
        self._trail_ends = cache(self._nearest_listeners)
        self._signals = legend.switched_by
        self._badges = legend.signals

    def frames(
        self, indices: Iterable[int], course: Course, state: State, tick: float, faded: Mapping[int, float]
    ) -> Iterator[tuple[int, list[Instance]]]:
        """A frame for each signal of these pieces, by index.

        That of a timed signal shrinks and flashes, and that of a delayed one grows until it comes.
        """
        coming = {course.piece(i).turns_on: share for share, i in sorted(_waits(course, state, tick))}
        timed = {countdown.signal: countdown for countdown in countdowns(course, state)}
        for index in filter(self._signals.__contains__, indices):
            piece = course.piece(index)
            if dist(piece.centre(tick), state.body.position) > FRAME_SIGHT_METRES + max(piece.size):
                continue
            whole = piece.signal_box(tick)
            for number, signal in enumerate(self._signals[index]):
                color = self._badges[signal].color
                share = 1.0
                alpha = 0.5
                if countdown := timed.get(signal):
                    ticks = countdown.ticks + state.tick - tick
                    share = min(ticks / countdown.total_ticks, 1.0)
                    color = mix(color, WHITE, (0.5 - 0.5 * cos(tau * ticks / 20)) * (ticks < WARNING_TICKS))
                    alpha = 0.85
                elif signal in coming:
                    share = coming[signal]
                    alpha = 0.85
                if course.is_there(index):
                    alpha = min(2 * faded.get(index, 1.0), 1.0)
                size = add(whole.size, (number * 2 * FRAME_METRES,) * 3)
                box = Instance(whole.mesh, whole.position, size, color, whole.rotation, glow=1.0, bevel=0.0)
                yield index, _frame(box if alpha == 1.0 else box.faded(alpha), piece.is_round, share)

    def trails(self, course: Course, state: State, tick: float, flowing: bool) -> Iterator[Instance]:
        """The trails of beads from the nearest buttons that are not pressed, and from those that wait."""
        if not self._signals:
            return
        feet = state.body.position
        flow = tick / 40 % 1 if flowing else 0.5
        near = sorted(
            (dist(course.piece(index).centre(tick), feet), index)
            for index, _ in self._buttons.within(grown(bounds_of(feet), *[TRAIL_SIGHT_METRES] * 3))
            if course.is_there(index) and index not in state.progress.pressed
        )
        for share, index in nsmallest(MOST_BUTTONS, _waits(course, state, tick), lambda wait: -wait[0]):
            button = course.piece(index)
            for end in self._trail_ends(index):
                yield from _fuse(button.centre(tick), course.piece(end).centre(tick), button.tint(), share)
        for metres, index in near[:MOST_BUTTONS]:
            if metres >= TRAIL_SIGHT_METRES:
                break
            button = course.piece(index)
            size = 0.2 * min(1.0, (TRAIL_SIGHT_METRES - metres) / 4)
            for end in self._trail_ends(index):
                yield from _trail(
                    button.centre(tick), course.piece(end).centre(tick), button.tint(), size, flow
                )

    def _nearest_listeners(self, index: int) -> list[int]:
        """The nearest few of the pieces that a button changes."""
        button = self._pieces[index]
        listeners = (i for i, signals in self._signals.items() if button.turns_on in signals)
        return nsmallest(MOST_TRAILS, listeners, lambda i: dist(self._pieces[i].position, button.position))


def _waits(course: Course, state: State, tick: float) -> Iterator[tuple[float, int]]:
    """Each button whose signal is yet to come, after the share of its delay that has gone."""
    for index, since in waiting_buttons(course, state):
        yield clamp((tick - since) / max(course.piece(index).delay_ticks, 1), 0.0, 1.0), index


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


def _fuse(start: Vec3, end: Vec3, color: Rgb, share: float) -> list[Instance]:
    """What is left of a trail that burns down towards its end, with a spark at the front."""
    beads = _trail(start, end, color, 0.2, 0.5)
    spark = bead(mix_along_arc(start, end, _arch(start, end), share), 0.55, mix(color, WHITE, 0.6))
    return [spark, *beads[round(share * len(beads)) :]]


def _arch(start: Vec3, end: Vec3) -> float:
    return min(0.6 + dist(start, end) / 10, 3.0)


def _trail(start: Vec3, end: Vec3, color: Rgb, size: float, flow: float) -> list[Instance]:
    count = min(int(dist(start, end) / BEAD_METRES) + 2, MOST_BEADS)
    arch = _arch(start, end)
    shares = ((number + flow) / count for number in range(count))
    return [bead(mix_along_arc(start, end, arch, share), size, color) for share in shares]
