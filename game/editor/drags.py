"""Dragging. Each kind turns where the pointer is now into an edit of the draft as it was when grabbed."""

from itertools import compress, count
from math import atan2, degrees, dist
from operator import is_not

from engine.geometry import Vec2, Vec3, add, bounds_of, clamp, dot, scaled, subtract
from engine.tilted import UP, ZERO, cross, unit
from game.editor.brushes import AIMS
from game.editor.draft import Draft
from game.editor.fields import fields_of
from game.editor.groups import deck_entry, deck_of, decks_ridden, selected_roots, with_riders
from game.editor.handles import Handle, point_space
from game.editor.layout import LocalSpace, Projection, Ray, RayHit
from game.editor.links import riding
from game.editor.piece_geometry import middle, piece_bounds, resized, rounded, rounded_vector, shifted
from game.editor.placing import FURTHEST_METRES, aimed_at, is_firm, is_slab
from game.editor.scaling import common_box, is_lone_copy, scaled_selection, stretched_copy
from game.editor.snapping import Snap, neighbours
from game.editor.transforms import moved_to, rotated_selection, shown_centre, transformed, translated
from game.editor.values import with_field
from game.editor.winches import selected_doors
from game.errors import InputError
from game.i18n import tr
from game.pieces import rope

DOWN = 0.0, -1.0, 0.0
EDGE_ON = 0.2  # a ring that slants less than this is turned by the pointer's travel along it
DEGREES_A_UNIT = 0.7
STANDS_WITHIN_METRES = 2.0
FACTOR_STEP = 0.05
FINEST_FACTOR_STEP = 0.01


class Drag:
    """A drag of a handle, from the ray on which it was grabbed. `draft` is the result so far."""

    words = ""  # how far it has gone, for the label at the pointer
    _amount: object = 0.0  # the snapped distance or angle that `draft` was made for

    def __init__(self, draft: Draft, space: LocalSpace, handle: Handle, first_ray: Ray) -> None:
        self.draft = self._before = draft
        self.held = frozenset(draft.spans(with_riders(draft)))  # the plan's pieces that it has hold of
        self.changed = self.held  # and with those, the same pieces of an open prefab's other copies
        self._space = space
        self._handle = handle
        self._first_ray = first_ray

    def follow(self, projection: Projection, pixel: Vec2, snap: Snap) -> None:
        """Update the result for a new position of the pointer."""
        last = self.draft
        try:
            self._follow(projection.ray(pixel), projection, snap)
            pieces = self.draft.expand_after(self._before).pieces
        except InputError:  # it stays at the last place that a file could hold
            self.draft = last
            return
        if last.outer and self.draft is not last:
            self.changed = self.held.union(compress(count(), map(is_not, pieces, self._before.plan.pieces)))

    def _follow(self, ray: Ray, projection: Projection, snap: Snap) -> None:
        raise NotImplementedError

    def _travel(self, ray: Ray) -> float | None:
        """How far the pointer has gone along the handle's direction, or None if that cannot be told."""
        line = self._handle.centre, self._handle.direction
        metres = ray.along(*line)
        return None if metres is None else metres - (self._first_ray.along(*line) or 0.0)


class MoveDrag(Drag):
    """Moves the selection or one point: along the handle's direction, or if it has none, on the level.

    What stands on a floor, as a flag or a coin does, steps up or down onto any other that it is dragged over,
    and rides that if it moves.
    """

    _amount: object = ZERO

    def __init__(self, draft: Draft, space: LocalSpace, handle: Handle, first_ray: Ray) -> None:
        super().__init__(draft, space, handle, first_ray)
        self._grip = space.frame.local_point(handle.centre)
        self._direction = rounded_vector(space.frame.local_vector(handle.direction))
        self._box = (
            bounds_of(self._grip)
            if handle.address
            else piece_bounds(*map(space.piece, draft.spans(draft.selection)))
        )
        self._floor = None
        pieces = (space.layout.pieces[index] for index in self.held)
        stays_level = any(handle.address or is_firm(piece) or is_slab(piece) for piece in pieces)
        if not (stays_level or any(self._direction)):
            x, _, z = middle(self._box)
            self._floor = space.surface(Ray((x, self._box[1] + 0.3, z), DOWN, STANDS_WITHIN_METRES))
        self._start = self._target(first_ray)[0] or self._grip

    def _target(self, world_ray: Ray) -> tuple[Vec3 | None, RayHit | None]:
        """Where the grip goes for a ray, if anywhere, and any floor that the selection then stands on."""
        ray = self._space.ray(world_ray)
        grip = self._grip
        if any(self._direction):
            along = ray.along(grip, self._direction)
            return None if along is None else add(grip, scaled(self._direction, along)), None
        if self._floor:
            height = scaled(UP, grip[1] - self._floor.point[1])
            floor = self._space.surface(ray._replace(start=subtract(ray.start, height)))
            if floor and floor.normal[1] > 0.5:
                return add(floor.point, height), floor
        metres = ray.to_plane(grip, UP)
        if metres is None or metres > FURTHEST_METRES + abs(grip[1] - ray.start[1]) * 4:
            return None, None
        x, _, z = ray.at(metres)
        return (x, grip[1], z), None

    def _follow(self, ray: Ray, projection: Projection, snap: Snap) -> None:
        space = self._space
        target, floor = self._target(ray)
        if not target:
            return
        raw = subtract(target, self._start)
        x, y, z = snap.offset(raw, self._box, space, self.held)
        offset = x, rounded(raw[1]) if self._floor else y, z
        if offset == self._amount:
            return
        before = self._before
        words = [f"{name} {by:+.3g}" for name, by in zip("XYZ", map(rounded, offset), strict=True) if by]
        if address := self._handle.address:
            self.draft = with_field(before, address, shifted(before.value(address), offset))
        else:
            self.draft = translated(before, space.frame.vector(offset), space.tick)
            if floor and self._floor:
                words += self._change_decks(self._floor.piece, floor.piece)
        self._amount = offset
        self.words = "  ".join(words)

    def _change_decks(self, old_floor: int, new_floor: int) -> list[str]:
        """Ride any moving deck that the selection has stepped onto. Returns the label's words about it."""
        before = self._before
        pieces = before.plan.pieces
        deck = deck_of(pieces, new_floor)
        anchor = selected_roots(before)[-1]
        if deck is None:
            ridden = decks_ridden(before.pieces, anchor)[anchor]
            # Translators: beside the pointer, about the piece that is being dragged. To ride is to move with.
            return [] if ridden is None else [tr("still rides piece {number}", number=before.number(ridden))]
        if deck == deck_of(pieces, old_floor):
            return []
        try:
            entry = deck_entry(before, deck)
        except InputError:
            return [tr("cannot ride a copy")]
        tick = self._space.tick
        self.draft = moved_to(riding(self.draft, entry), anchor, shown_centre(self.draft, anchor, tick), tick)
        return [tr("rides piece {number}", number=deck + 1)]


class AimDrag(MoveDrag):
    """Drops a launcher's target or a zip line's end on to the floor under the pointer, or keeps it level."""

    def _follow(self, ray: Ray, projection: Projection, snap: Snap) -> None:
        space = self._space
        before = self._before
        floor = space.surface(space.ray(ray))
        if floor and floor.normal[1] > 0.5:
            x, _, z = floor.point
            on_grid = space.surface(Ray((snap.metres(x), floor.point[1] + 1, snap.metres(z)), DOWN, 2.0))
            spot = on_grid.point if on_grid and on_grid.piece == floor.piece else floor.point
            aim = aimed_at(before.selected[0], spot)
            if aim != self.draft.value(self._handle.address):
                self.draft = with_field(before, self._handle.address, aim)
                self._amount = None
        else:
            super()._follow(ray, projection, snap)
        self.words = ""  # its guide has the label


class HeightDrag(Drag):
    """Raises or lowers the top of a launcher's arc."""

    def _follow(self, ray: Ray, projection: Projection, snap: Snap) -> None:
        metres = self._travel(ray)
        limits = fields_of(self._before.selected[0])["height"].limits
        if metres is not None and limits:
            height = clamp(rounded(snap.metres(self._before.value(("height",)) + metres)), *limits)
            if height != self._amount:
                self.draft = with_field(self._before, ("height",), height)
                self._amount = height
                self.words = _metres_label(height)


class LengthDrag(Drag):
    """Moves the lower end of a rope, while its top stays."""

    def _follow(self, ray: Ray, projection: Projection, snap: Snap) -> None:
        before = self._before
        metres = self._travel(ray)
        if metres is not None:
            old = before.selected[0].size[1]
            length = clamp(rounded(snap.metres(old + metres)), rope.SHORTEST, rope.LONGEST)
            if length != self._amount:
                self.draft = transformed(
                    before, before.selection, lambda _, p: resized(p, 1, -1, length - old)
                )
                self._amount = length
                self.words = _metres_label(length)


class ResizeDrag(Drag):
    """Moves one face of each selected piece, or stretches a lone copy."""

    def _follow(self, ray: Ray, projection: Projection, snap: Snap) -> None:
        before = self._before
        space = self._space
        _, _, _, _, direction, axis, side = self._handle
        metres = self._travel(ray)
        if metres is None:
            return
        growth = snap.metres(metres)
        is_copy = is_lone_copy(before)
        entries = selected_doors(before)
        span = before.span(entries[-1])
        box = piece_bounds(*map(space.piece, span if is_copy else span[:1]))
        for grid_axis, part in enumerate(space.frame.local_vector(direction)):
            if abs(part) > 0.9999:  # only a face that is square to the grid lines up with a neighbour's
                sign = round(part)
                face = box[grid_axis + 3 * (sign > 0)]
                growth = sign * snap.along(
                    grid_axis, sign * metres, [face], neighbours(space, box, self.held)
                )
        if growth == self._amount:
            return
        if is_copy:
            self.draft = stretched_copy(before, axis, side, growth)
            self.words = " × ".join(f"{length:.3g}" for length in common_box(self.draft).size)
        else:
            self.draft = transformed(before, entries, lambda _, p: resized(p, axis, side, growth))
            self.words = " × ".join(f"{length:g}" for length in self.draft.pieces[entries[-1]].size)
        self._amount = growth


class ScaleDrag(Drag):
    """Scales the selection as one, so that a corner of its box follows the pointer."""

    _amount = 1.0

    def _follow(self, ray: Ray, projection: Projection, snap: Snap) -> None:
        _, base, (corner, _), _, direction, _, _ = self._handle
        was = self._first_ray.along(base, direction)
        now = ray.along(base, direction)
        if was is None or now is None:
            return
        step = FACTOR_STEP if snap.grid else FINEST_FACTOR_STEP
        factor = rounded(max(round((1 + (now - was) / dist(base, corner)) / step), 1) * step)
        if factor != self._amount:
            self.draft = scaled_selection(self._before, factor)
            self._amount = factor
            self.words = f"× {factor:g}"


class RotateDrag(Drag):
    """Turns the selection about the axis of a ring."""

    def _follow(self, ray: Ray, projection: Projection, snap: Snap) -> None:
        axis = self._handle.direction
        centre = self._handle.centre
        first = self._first_ray
        view = unit(subtract(centre, first.start))
        plane = axis if abs(dot(view, axis)) > EDGE_ON else view
        was = first.to_plane(centre, plane)
        now = ray.to_plane(centre, plane)
        if not (was and now):
            return
        a = subtract(first.at(was), centre)
        b = subtract(ray.at(now), centre)
        if plane is axis:
            angle = degrees(atan2(dot(cross(a, b), axis), dot(a, b)))
        else:
            angle = dot(subtract(b, a), cross(view, axis)) / projection.metres(centre) * DEGREES_A_UNIT
        angle = snap.degrees(angle)
        if angle != self._amount:
            self.draft = rotated_selection(self._before, axis, angle, self._space.tick)
            self._amount = angle
            self.words = f"{angle:+g}°"


DRAGS = {
    "move": MoveDrag,
    "point": MoveDrag,
    "resize": ResizeDrag,
    "scale": ScaleDrag,
    "rotate": RotateDrag,
    "height": HeightDrag,
    "length": LengthDrag,
}


def begin_drag(draft: Draft, space: LocalSpace, handle: Handle, ray: Ray) -> Drag:
    """The drag that a handle makes, when it is grabbed along a ray. `space` is the selection's."""
    is_aim = handle.operation == "point" and handle.address[0] in AIMS
    kind = AimDrag if is_aim else DRAGS[handle.operation]
    return kind(draft, point_space(draft, space, handle.address), handle, ray)


def _metres_label(metres: float) -> str:
    # Translators: a length in metres.
    return tr("{metres} m", metres=format(metres, "g"))
