"""The handles on a selection: arrows, knobs on its faces, rings, and the points of its path or its aim."""

from collections.abc import Iterator
from itertools import pairwise, product
from math import cos, dist, inf, sin, tau
from typing import Literal, NamedTuple

from engine.geometry import Vec2, Vec3, add, clamp, dot, scaled, subtract
from engine.tilted import UP, ZERO, Transform
from game.courses.design import PrefabCopy
from game.editor.brushes import AIMS, aim_of
from game.editor.draft import Draft
from game.editor.fields import FieldPath
from game.editor.groups import has_copies, selected_roots
from game.editor.guides import throw_of
from game.editor.layout import LocalSpace, Projection
from game.editor.piece_geometry import displacement, frame_of, middle, piece_bounds
from game.editor.scaling import base_of, is_lone_copy, is_whole, shown_box
from game.editor.winches import selected_doors
from game.pieces.launcher import Launcher
from game.pieces.piece import Piece
from game.pieces.rope import Rope
from game.sim.piece_movement import MOST_POINTS

Tool = Literal["select", "move", "resize", "rotate"]
# Sizes in 720ths of the picture, so that handles look the same from any distance.
ARROW_LENGTH = 58
CORNER_ARROW_LENGTH = 40
HANDLE_GAP = 14
RING_RADIUS = 84
GRAB_RADIUS = 11
FURTHEST_OUT = 130
RING_STEPS = 32
END_ON = 0.97  # a handle that points more nearly than this along the line of sight could not be dragged
FIRST = "point", "height", "length"  # these are grabbed before any other handle within reach
MOST_MEASURED = 200  # of the selected pieces, to find their middle


class Handle(NamedTuple):
    """Something that the mouse can grab to change the selection, or one point."""

    operation: Literal["move", "resize", "scale", "rotate", "point", "height", "length"]
    centre: Vec3  # of what it changes
    points: tuple[Vec3, ...] = ()  # the line that is drawn and grabbed
    address: FieldPath = ()  # of the point that it moves, if it does not move the selection
    direction: Vec3 = ZERO  # along or about which it is dragged; zero for a drag on the level
    axis: int = 0
    side: int = 1

    @property
    def key(self) -> object:
        """A value that stays the same for this handle from one frame to the next."""
        return self.operation, self.axis, self.side, self.address


def draggable_points(draft: Draft, active: FieldPath) -> dict[FieldPath, Vec3]:
    """The points that can be dragged: those of one selected piece's path, swing or aim, or else the course's.

    They are as written, before `point_space` carries them.
    The camera's route would hide the pieces, so it shows only while one of its points is `active`.
    """
    if not draft.selection:
        route = draft.design.camera.route if active[:1] == ("camera",) else ()
        return {("spawn",): draft.design.spawn} | _numbered(("camera", "route"), route, ZERO)
    if len(draft.selection) > 1:
        return {}
    piece = draft.selected[0]
    points = _numbered(("path", "points"), piece.path.points if piece.path else (), piece.position)
    if piece.motion:
        points["motion", "offset"] = add(piece.position, piece.motion.offset)
    if piece.turn and piece.pivot != ZERO:
        points["pivot",] = add(piece.position, piece.pivot)
    if aim := aim_of(piece):
        points[aim,] = add(piece.position, getattr(piece, aim))
    return points


def point_space(draft: Draft, space: LocalSpace, address: FieldPath) -> LocalSpace:
    """The space in which a point is written, given the selection's. An aim moves with its own piece too."""
    if address and address[0] in AIMS:
        return space._replace(frame=space.frame.carrying(displacement(draft.selected[0], space.tick)))
    return space


def handles(
    draft: Draft, space: LocalSpace, tool: Tool, active: FieldPath, projection: Projection
) -> Iterator[Handle]:
    """The handles to show. The `active` point, which was clicked last, takes the selection's arrows."""
    layout, tick, frame = space
    points = draggable_points(draft, active)
    for address, point in points.items():
        shown = point_space(draft, space, address).frame.point(point)
        yield Handle("point", shown, (shown,), address)
    if len(draft.selection) == 1 and not isinstance(draft.selected[0], PrefabCopy):
        yield from _own_handles(layout.pieces[draft.span(draft.selection[0]).start], space, tool)
    if active in points:
        frame = point_space(draft, space, active).frame
        yield from _arrows(frame._replace(origin=frame.point(points[active])), ZERO, projection, active)
    elif draft.selection and tool == "resize":
        if is_whole(draft):
            whole = shown_box(draft, tick)
            yield from _corner_arrows(whole, projection)
            if is_lone_copy(draft):
                yield from _knobs(frame_of(whole), whole.size, projection)
        if not isinstance(draft.pieces[draft.selection[-1]], PrefabCopy):
            piece = layout.pieces[draft.span(selected_doors(draft)[-1]).start]
            yield from _knobs(piece.frame(tick), piece.size, projection)
    elif draft.selection and tool != "select":
        box = piece_bounds(*map(space.piece, draft.spans(selected_roots(draft))[-MOST_MEASURED:]))
        frame = frame._replace(origin=frame.point(middle(box)))
        yield from (
            _rings(frame, projection, [1] if has_copies(draft) else [0, 1, 2])
            if tool == "rotate"
            else _arrows(frame, subtract(box[3:], box[:3]), projection)
        )


def handle_at(found: tuple[Handle, ...], projection: Projection, pixel: Vec2) -> Handle | None:
    """The nearest handle within reach of a pixel. A point comes before an arrow."""

    def pixels_off(handle: Handle) -> float:
        line = list(filter(None, map(projection.pixel, handle.points)))
        legs = pairwise(line * 2 if len(line) == 1 else line)
        return min((_distance_to_segment(pixel, *leg) for leg in legs), default=inf)

    reach = GRAB_RADIUS * max(min(projection.size) / 720, 0.7)
    close = (handle for handle in found if pixels_off(handle) < reach)
    return min(close, key=lambda handle: (handle.operation not in FIRST, pixels_off(handle)), default=None)


def _own_handles(piece: Piece, space: LocalSpace, tool: Tool) -> Iterator[Handle]:
    """The knob at the top of a launcher's arc, or at the end of a rope."""
    if isinstance(piece, Launcher):
        throw = throw_of(piece, space.layout.plan.physics, space.tick)
        peak = throw.at(throw.velocity[1] / -throw.gravity)
        yield Handle("height", peak, (peak,), (), UP, 1)
    elif isinstance(piece, Rope) and tool != "resize":  # whose knob there does the same
        end = piece.line_at(space.tick)[1]
        yield Handle("length", end, (end,), (), scaled(piece.frame(space.tick).y, -1.0), 1, -1)


def _numbered(address: FieldPath, points: tuple[Vec3, ...], origin: Vec3) -> dict[FieldPath, Vec3]:
    """A list of points that are measured from an origin, by their own addresses."""
    return {(*address, number): add(origin, point) for number, point in enumerate(points[:MOST_POINTS])}


def _knobs(frame: Transform, size: Vec3, projection: Projection, furthest: float = inf) -> Iterator[Handle]:
    """A handle just outside each face of a box. Its middle is left free to drag."""
    centre, *axes = frame
    unit = projection.metres(centre)
    from_eye = subtract(centre, projection.camera.eye)
    for axis, side in product(range(3), (1, -1)):
        direction = scaled(axes[axis], side)
        slant = abs(dot(direction, from_eye)) / (dist(from_eye, ZERO) or 1.0)
        if slant < END_ON:
            least = 2 * HANDLE_GAP * unit / (1 - slant * slant) ** 0.5
            metres = max(min(size[axis] / 2, furthest * unit) + HANDLE_GAP * unit, least)
            yield Handle(
                "resize", centre, (add(centre, scaled(direction, metres)),), (), direction, axis, side
            )


def _arrows(
    frame: Transform, size: Vec3, projection: Projection, address: FieldPath = ()
) -> Iterator[Handle]:
    """An arrow that points out of each face of a box."""
    for knob in _knobs(frame, size, projection, FURTHEST_OUT):
        start = knob.points[0]
        end = add(start, scaled(knob.direction, ARROW_LENGTH * projection.metres(start)))
        yield knob._replace(operation="move", points=(start, end), address=address)


def _corner_arrows(box: Piece, projection: Projection) -> Iterator[Handle]:
    """An arrow at each top corner of a box, which points away from the middle of its base."""
    base = base_of(box)
    width, height, depth = box.size
    for (axis, across), side in product(((0, 1), (2, -1)), (1, -1)):
        corner = frame_of(box).point((across * width / 2, height / 2, side * depth / 2))
        direction = scaled(subtract(corner, base), 1 / dist(corner, base))
        from_eye = subtract(corner, projection.camera.eye)
        if abs(dot(direction, from_eye)) < END_ON * dist(from_eye, ZERO):
            end = add(corner, scaled(direction, CORNER_ARROW_LENGTH * projection.metres(corner)))
            yield Handle("scale", base, (corner, end), (), direction, axis, side)


def _rings(frame: Transform, projection: Projection, about: list[int]) -> Iterator[Handle]:
    """A ring about each of these axes of a frame."""
    centre, *axes = frame
    radius = RING_RADIUS * projection.metres(centre)
    for axis in about:
        angles = (tau * step / RING_STEPS for step in range(RING_STEPS + 1))
        spokes = (
            add(scaled(axes[axis - 2], radius * cos(a)), scaled(axes[axis - 1], radius * sin(a)))
            for a in angles
        )
        yield Handle("rotate", centre, tuple(add(centre, spoke) for spoke in spokes), (), axes[axis], axis)


def _distance_to_segment(point: Vec2, start: Vec2, end: Vec2) -> float:
    x, y = start
    dx, dy = end[0] - x, end[1] - y
    share = clamp(((point[0] - x) * dx + (point[1] - y) * dy) / (dx * dx + dy * dy or 1), 0, 1)
    return dist(point, (x + dx * share, y + dy * share))
