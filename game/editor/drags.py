"""Dragging. Each kind turns where the pointer is now into an edit of the draft as it was when grabbed."""

from contextlib import suppress
from math import atan2, degrees

from engine.geometry import Vec2, Vec3, add, around, dot, scaled, subtract
from engine.tilted import UP, cross, unit
from game.editor.draft import Draft
from game.editor.fields import FieldPath
from game.editor.groups import deck_of, decks_ridden, selection_carrier, tops, with_riders
from game.editor.handles import Handle
from game.editor.layout import Hit, Layout, Lens, Ray
from game.editor.links import boarding
from game.editor.placing import FURTHEST_METRES, is_slab
from game.editor.shaping import box_round, middle, neat, resized, shifted, tidy
from game.editor.snapping import Snap, neighbours
from game.editor.space import Space
from game.editor.transforms import nudged, put_down, shown_centre, spun, transformed
from game.editor.values import with_field
from game.errors import InputError

EDGE_ON = 0.2  # a ring that slants less than this is turned by the pointer's travel along it
DEGREES_A_UNIT = 0.7
STANDS_WITHIN_METRES = 2.0


class Drag:
    def __init__(self, draft: Draft, layout: Layout, tick: float) -> None:
        self.draft = self._before = draft
        self.held = frozenset(with_riders(draft))  # the pieces that it may change
        self.words = ""  # how far it has gone
        self._space = Space(layout, tick, selection_carrier(draft, tick))

    def follow(self, lens: Lens, pixel: Vec2, snap: Snap) -> None:
        with suppress(InputError):  # it stays at the last place that a file could hold
            self._follow(lens.ray(pixel), lens, snap)

    def _follow(self, ray: Ray, lens: Lens, snap: Snap) -> None:
        raise NotImplementedError


class Move(Drag):
    """Of the selection or of one point: along a `way`, or with none, on the level.

    What stands on a floor, as a flag or a coin does, steps up or down onto any other that it is dragged over,
    and rides that if it moves.
    """

    def __init__(
        self,
        draft: Draft,
        layout: Layout,
        tick: float,
        ray: Ray,
        grip: Vec3,
        way: Vec3 | None = None,
        address: FieldPath = (),
    ) -> None:
        super().__init__(draft, layout, tick)
        space = self._space
        self._grip = space.frame.local_point(grip)
        self._way = way and neat(space.frame.local_way(way))
        self._address = address
        self._box = around(self._grip) if address else box_round(list(map(space.piece, draft.selection)))
        self._floor = None if way else self._floor_under()
        self._from = self._reach(space.ray(ray)) or self._grip
        self._offset = (0.0, 0.0, 0.0)

    def _floor_under(self) -> Hit | None:
        pieces = [self._before.pieces[index] for index in self.held]
        if (self._address and pieces) or any(piece.solid_at(0, None) or is_slab(piece) for piece in pieces):
            return None
        x, _, z = middle(self._box)
        return self._space.surface(Ray((x, self._box[1] + 0.3, z), (0.0, -1.0, 0.0), STANDS_WITHIN_METRES))

    def _step(self, ray: Ray) -> Hit | None:
        """The floor that it would stand on, with the point above that where the grip would be."""
        if self._floor is None:
            return None
        height = scaled(UP, self._grip[1] - self._floor.point[1])
        hit = self._space.surface(ray._replace(start=subtract(ray.start, height)))
        return hit._replace(point=add(hit.point, height)) if hit and hit.normal[1] > 0.5 else None

    def _reach(self, ray: Ray) -> Vec3 | None:
        if self._way:
            along = ray.along(self._grip, self._way)
            return None if along is None else add(self._grip, scaled(self._way, along))
        if step := self._step(ray):
            return step.point
        metres = ray.to_plane(self._grip, UP)
        if metres is None or metres > FURTHEST_METRES + abs(self._grip[1] - ray.start[1]) * 4:
            return None
        x, _, z = ray.at(metres)
        return x, self._grip[1], z

    def _follow(self, ray: Ray, lens: Lens, snap: Snap) -> None:
        space = self._space
        ray = space.ray(ray)
        if not (to := self._reach(ray)):
            return
        raw = subtract(to, self._from)
        x, y, z = snap.offset(raw, self._box, space, self.held)
        offset = x, y if self._floor is None else tidy(raw[1]), z
        if offset == self._offset:
            return
        before = self._before
        words = [f"{name} {by:+.3g}" for name, by in zip("XYZ", neat(offset), strict=True) if by]
        if self._address:
            self.draft = with_field(before, self._address, shifted(before.value(self._address), offset))
        else:
            self.draft = nudged(before, space.frame.way(offset), space.tick)
            words += self._change_decks(self._step(ray))
        self._offset = offset
        self.words = "  ".join(words)

    def _change_decks(self, step: Hit | None) -> list[str]:
        """Board a moving deck that it has stepped onto. Returns what to say of the deck that it rides."""
        if not (step and self._floor):
            return []
        pieces = self._before.pieces
        deck = deck_of(pieces, step.piece)
        anchor = tops(self._before)[-1]
        if deck is None:
            ridden = decks_ridden(pieces, [anchor])[anchor]
            return [] if ridden is None else [f"still rides piece {ridden + 1}"]
        if deck == deck_of(pieces, self._floor.piece):
            return []
        at = shown_centre(self.draft, anchor, self._space.tick)
        draft, parents = boarding(self.draft, deck)
        self.draft = put_down(draft, parents, anchor, at, self._space.tick)
        return [f"rides piece {deck + 1}"]


class Resize(Drag):
    def __init__(self, draft: Draft, layout: Layout, tick: float, ray: Ray, handle: Handle) -> None:
        super().__init__(draft, layout, tick)
        self._handle = handle
        self._growth = 0.0
        self._from = ray.along(handle.centre, handle.way) or 0.0

    def _follow(self, ray: Ray, lens: Lens, snap: Snap) -> None:
        before = self._before
        (_, _, axis, side, way, centre, _) = self._handle
        if (along := ray.along(centre, way)) is None:
            return
        growth = snap.metres(along - self._from)
        box = box_round([self._space.piece(before.selection[-1])])
        way = self._space.frame.local_way(way)
        for world in (n for n in range(3) if abs(way[n]) > 0.9999):  # only a face that is square to the grid
            sign = round(way[world])
            others = neighbours(self._space, box, self.held)
            growth = sign * snap.along(
                world, sign * (along - self._from), [box[world + 3 * (sign > 0)]], others
            )
        if growth != self._growth:
            self.draft = transformed(before, before.selection, lambda _, p: resized(p, axis, side, growth))
            self._growth = growth
            self.words = " × ".join(f"{metres:g}" for metres in self.draft.selected[-1].size)


class Rotate(Drag):
    def __init__(self, draft: Draft, layout: Layout, tick: float, ray: Ray, handle: Handle) -> None:
        super().__init__(draft, layout, tick)
        self._handle = handle
        self._first = ray
        self._angle = 0.0

    def _follow(self, ray: Ray, lens: Lens, snap: Snap) -> None:
        axis = self._handle.way
        centre = self._handle.centre
        first = self._first
        sight = unit(subtract(centre, first.start))
        plane = axis if abs(dot(sight, axis)) > EDGE_ON else sight
        was, now = (each.to_plane(centre, plane) for each in (first, ray))
        if was is None or now is None:
            return
        a = subtract(first.at(was), centre)
        b = subtract(ray.at(now), centre)
        if plane is axis:
            angle = degrees(atan2(dot(cross(a, b), axis), dot(a, b)))
        else:
            angle = dot(subtract(b, a), cross(sight, axis)) / lens.metres(centre) * DEGREES_A_UNIT
        if (angle := snap.degrees(angle)) != self._angle:
            self.draft = spun(self._before, axis, angle, self._space.tick)
            self._angle = angle
            self.words = f"{angle:+g}°"


def drag_by(handle: Handle, draft: Draft, layout: Layout, tick: float, ray: Ray) -> Drag:
    match handle.does:
        case "resize":
            return Resize(draft, layout, tick, ray, handle)
        case "rotate":
            return Rotate(draft, layout, tick, ray, handle)
        case "point":
            return Move(draft, layout, tick, ray, handle.points[0], None, handle.address)
    return Move(draft, layout, tick, ray, handle.centre, handle.way, handle.address)
