"""The handles on a selection: arrows, knobs on its faces, rings, and the points of its path."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import cos, dist, sin, tau
from typing import Any, Literal, NamedTuple

from engine.geometry import Vec2, Vec3, add, clamp, dot, scaled, subtract
from engine.tilted import ZERO, Frame
from game.editor.draft import Draft
from game.editor.fields import FieldPath, fields_of
from game.editor.groups import selection_carrier, tops
from game.editor.layout import Layout, Lens
from game.editor.shaping import box_round, middle
from game.editor.space import Space
from game.pieces.piece import Piece
from game.sim.piece_movement import MOST_POINTS

Tool = Literal["select", "move", "resize", "rotate"]
# In 720ths of the picture, so that they look the same size from any distance.
ARROW = 58
CLEAR = 14
RING = 84
REACH = 11
FURTHEST_OUT = 130
RING_STEPS = 32
MOST_MEASURED = 200  # of the selected pieces, to find their middle


class Handle(NamedTuple):
    does: Literal["move", "resize", "rotate", "point"]
    points: tuple[Vec3, ...]  # the line that is drawn and grabbed
    axis: int = 0
    side: int = 1
    way: Vec3 = ZERO
    centre: Vec3 = ZERO
    address: FieldPath = ()  # of the point that it moves, if it does not move the selection

    @property
    def key(self) -> object:
        return self.does, self.axis, self.side, self.address


def points_of(draft: Draft, chosen: FieldPath) -> dict[FieldPath, Vec3]:
    """The points that can be dragged: those of one selected piece's path or swing, or else the course's.

    They are as written, before any parent carries them.
    The camera's route would hide the pieces, so it shows only while one of its points is `chosen`.
    """
    if not draft.selection:
        route = _points(draft.plan.camera, ("camera",), ZERO) if chosen[:1] == ("camera",) else ()
        return {("spawn",): draft.plan.spawn} | dict(route)
    if len(draft.selection) > 1:
        return {}
    (piece,) = draft.selected
    points = dict(_points(piece.path, ("path",), piece.position)) if piece.path else {}
    if piece.motion:
        points["motion", "offset"] = add(piece.position, piece.motion.offset)
    if piece.turn and piece.pivot != ZERO:
        points["pivot",] = add(piece.position, piece.pivot)
    return points


def handles(
    draft: Draft, layout: Layout, tool: Tool, point: FieldPath, lens: Lens, tick: float
) -> list[Handle]:
    """`point` is the one that was last clicked, which has the arrows in place of the selection."""
    frame = selection_carrier(draft, tick)
    points = {address: frame.point(at) for address, at in points_of(draft, point).items()}
    found = [Handle("point", (at,), address=address) for address, at in points.items()]
    if point in points:
        return [*found, *_arrows(points[point], frame, ZERO, lens, point)]
    if not draft.selection or tool == "select":
        return found
    if tool == "resize":
        return [*found, *_knobs(layout.pieces[draft.selection[-1]], lens, tick)]
    space = Space(layout, tick, frame)
    box = box_round([space.piece(index) for index in tops(draft)[-MOST_MEASURED:]])
    centre = frame.point(middle(box))
    if tool == "rotate":
        return [*found, *_rings(centre, frame, lens)]
    return [*found, *_arrows(centre, frame, scaled(subtract(box[3:], box[:3]), 0.5), lens, ())]


def handle_at(found: list[Handle], lens: Lens, pixel: Vec2) -> Handle | None:
    def pixels_off(handle: Handle) -> float:
        line = [at for at in map(lens.pixel, handle.points) if at]
        legs = pairwise(line * 2 if len(line) == 1 else line)
        return min((_off_line(pixel, *leg) for leg in legs), default=1e9)

    reach = REACH * max(min(lens.size) / 720, 0.7)
    close = [
        (handle.does != "point", off, n)
        for n, handle in enumerate(found)
        if (off := pixels_off(handle)) < reach
    ]
    return found[min(close)[2]] if close else None


def _points(record: Any, address: FieldPath, origin: Vec3) -> Iterator[tuple[FieldPath, Vec3]]:
    for name, field in fields_of(record).items():
        for number, point in enumerate(getattr(record, name)[:MOST_POINTS] if field.sort == "points" else ()):
            yield (*address, name, number), add(origin, point)


def _sides(
    centre: Vec3, axes: tuple[Vec3, ...], half: Vec3, lens: Lens
) -> Iterator[tuple[int, int, Vec3, Vec3]]:
    """Each axis and side, with its direction and a point just outside. The middle is left free to drag."""
    unit = lens.metres(centre)
    sight = subtract(centre, lens.camera.eye)
    for axis, side in product(range(3), (1, -1)):
        way = scaled(axes[axis], side)
        slant = abs(dot(way, sight)) / (dist(sight, ZERO) or 1.0)
        if slant < 0.97:  # seen end-on, it could not be dragged
            least = 2 * CLEAR * unit / (1 - slant * slant) ** 0.5
            yield axis, side, way, add(centre, scaled(way, max(half[axis] + CLEAR * unit, least)))


def _arrows(centre: Vec3, frame: Frame, half: Vec3, lens: Lens, address: FieldPath) -> Iterator[Handle]:
    x, y, z = (min(each, FURTHEST_OUT * lens.metres(centre)) for each in half)
    for axis, side, way, start in _sides(centre, frame[1:], (x, y, z), lens):
        end = add(start, scaled(way, ARROW * lens.metres(start)))
        yield Handle("move", (start, end), axis, side, way, centre, address)


def _knobs(piece: Piece, lens: Lens, tick: float) -> Iterator[Handle]:
    frame = piece.frame(tick)
    for axis, side, way, at in _sides(frame.origin, frame[1:], scaled(piece.size, 0.5), lens):
        yield Handle("resize", (at,), axis, side, way, frame.origin)


def _rings(centre: Vec3, frame: Frame, lens: Lens) -> Iterator[Handle]:
    axes = frame[1:]
    radius = RING * lens.metres(centre)
    for axis in range(3):
        u, v = axes[axis - 2], axes[axis - 1]
        angles = (tau * step / RING_STEPS for step in range(RING_STEPS + 1))
        ring = (add(centre, add(scaled(u, radius * cos(a)), scaled(v, radius * sin(a)))) for a in angles)
        yield Handle("rotate", tuple(ring), axis, 1, axes[axis], centre)


def _off_line(point: Vec2, start: Vec2, end: Vec2) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    share = clamp(((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1), 0, 1)
    return dist(point, (start[0] + dx * share, start[1] + dy * share))
