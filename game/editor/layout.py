"""Where a draft's pieces are at one tick, and which of them the pointer is on."""

from collections.abc import Callable, Iterable
from functools import cached_property
from math import dist, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.camera import Camera
from engine.geometry import Bounds, PixelSize, Shape, Vec2, Vec3, add, clamp, dot, mix, scaled, subtract
from engine.tilted import Transform, unit
from game.courses.difference import NEW, changed_ranges, sources
from game.courses.links import PieceHierarchy
from game.courses.plan import Plan
from game.editor.groups import ids_of, riders_under
from game.editor.marks import Mask
from game.editor.piece_geometry import displacement, reframed, shown_line
from game.pieces.piece import Piece
from game.sim.fixture import Line

MARKER_METRES = 5.0  # how far a flag or a beam may stand above its piece
THIN_METRES = 0.08  # a pad or a pole is this much easier to click than it looks
# A rope or a zip line is hit from this far off, or from afar, from this share of its distance.
LINE_METRES = 0.45
LINE_SHARE = 0.014


class Ray(NamedTuple):
    """A line from a point, for finding what the pointer is on."""

    start: Vec3
    direction: Vec3  # a unit vector
    metres: float  # beyond which nothing can be seen

    def at(self, metres: float) -> Vec3:
        return add(self.start, scaled(self.direction, metres))

    def to_plane(self, point: Vec3, normal: Vec3) -> float | None:
        """The distance to a plane, or None if that is behind or edge-on."""
        slant = dot(self.direction, normal)
        metres = dot(subtract(point, self.start), normal) / slant if abs(slant) > 1e-4 else 0.0
        return metres if metres > 0 else None

    def along(self, point: Vec3, axis: Vec3) -> float | None:
        """How far along a line, from a point on it, the ray passes closest. None if parallel or behind."""
        offset = subtract(self.start, point)
        slant = dot(self.direction, axis)
        sine_squared = 1 - slant * slant
        if sine_squared < 1e-4:
            return None
        ahead = dot(offset, self.direction)
        along = (dot(offset, axis) - slant * ahead) / sine_squared
        return along if along * slant > ahead else None

    def grazes(self, line: Line) -> Vec3 | None:
        """The point at which the ray passes a line, if that is near enough for a click."""
        start, end = line
        along = self.along(start, unit(subtract(end, start))) or 0.0
        point = mix(start, end, clamp(along / dist(start, end), 0.0, 1.0))
        metres = dot(subtract(point, self.start), self.direction)
        is_near = dist(self.at(metres), point) < max(LINE_METRES, LINE_SHARE * metres)
        return self.at(metres) if is_near and 0 < metres < self.metres else None


class Projection(NamedTuple):
    """A camera in a window, which converts between pixels and the world."""

    camera: Camera
    size: PixelSize
    view_distance: float  # the distance at which the fog ends

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    def ray(self, pixel: Vec2) -> Ray:
        """The ray from the eye through a pixel."""
        share = pixel[0] / self.size[0], pixel[1] / self.size[1]
        return Ray(self.camera.eye, self.camera.through(share, self.aspect), self.view_distance)

    def pixel(self, point: Vec3) -> Vec2 | None:
        """The pixel at which a world point is drawn, or None if it is behind the camera."""
        share = self.camera.project(point, self.aspect)
        return share and (share[0] * self.size[0], share[1] * self.size[1])

    def metres(self, point: Vec3) -> float:
        """The metres that a 720th of the picture's shorter side covers at a point."""
        depth = max(dot(subtract(point, self.camera.eye), self.camera.axes()[2]), 0.2)
        return depth * min(self.camera.spread(self.aspect)) / 360


class RayHit(NamedTuple):
    """Where a ray meets a piece, which is given by its index."""

    piece: int
    point: Vec3
    normal: Vec3


class Layout:
    """A plan's pieces, each joined to its parents' movement, and spatial queries on them.

    It takes from the layout `before` it the pieces and boxes that an edit left alone, as the same objects.
    No query finds a `hidden` piece, and those that select pass over a `locked` one too.
    """

    def __init__(
        self,
        plan: Plan,
        before: "Layout | None" = None,
        hidden: Mask | None = None,
        locked: Mask | None = None,
    ) -> None:
        self.plan = plan
        self.hidden = np.zeros(len(plan.pieces), bool) if hidden is None else hidden
        self.locked = np.zeros(len(plan.pieces), bool) if locked is None else locked
        kept = _unchanged(before.plan.pieces, plan.pieces) if before else np.full(len(plan.pieces), NEW)
        self.pieces = list(plan.pieces)
        self._boxes = np.full((len(plan.pieces), 2, 3), np.nan)  # until they are asked for
        if before and before.pieces:
            self.pieces = list(map(before.pieces.__getitem__, kept.tolist()))
            self._boxes = before._boxes[kept]
        stale = np.flatnonzero(kept == NEW).tolist()
        self._boxes[stale] = np.nan
        has_riders = any(plan.pieces[index].parent for index in stale)
        hierarchy = PieceHierarchy(plan.pieces, ids_of(plan.pieces) if has_riders else {})
        for index in stale:
            self.pieces[index] = hierarchy.piece(index)

    @cached_property
    def boxes(self) -> Floats:
        """The lowest and highest corner of each piece, over all of its movement."""
        indices = np.flatnonzero(np.isnan(self._boxes[:, 0, 0])).tolist()
        self._boxes[indices] = np.reshape([self.pieces[index].bounds for index in indices], (-1, 2, 3))
        return self._boxes

    @cached_property
    def lent(self) -> set[str]:
        """The powers that the course's power-ups lend."""
        return {piece.lends for piece in self.pieces} - {""}

    @cached_property
    def _lines(self) -> list[int]:
        """The indices of the ropes and zip lines that can be selected."""
        lines = (index for index, piece in enumerate(self.pieces) if piece.has_line)
        return [index for index in lines if not (self.hidden[index] or self.locked[index])]

    def near(self, box: Bounds, metres: float, among: list[int] | None = None) -> list[int]:
        """The indices of the pieces within a distance of a box, the nearest first: all, or `among` some."""
        chosen = slice(None) if among is None else among
        boxes = self.boxes[chosen]
        apart = np.maximum(np.maximum(boxes[:, 0] - box[3:], box[:3] - boxes[:, 1]), 0.0)
        gaps = np.einsum("ij,ij->i", apart, apart)
        close = np.flatnonzero((gaps <= metres * metres) & ~self.hidden[chosen])
        indices: list[int] = close[np.argsort(gaps[close], kind="stable")].tolist()
        return indices if among is None else [among[index] for index in indices]

    def pick(self, ray: Ray, tick: float) -> RayHit | None:
        """The piece that a first click selects."""
        return next(iter(self.picks(ray, tick)), None)

    def picks(self, ray: Ray, tick: float) -> list[RayHit]:
        """The pieces that clicks along a ray reach: the one that a first click selects, then the nearest."""

        def outline(piece: Piece) -> Shape:
            """A ramp's slope, but the whole of a sweeper and not only its solid post."""
            return (piece.plain and piece.solid_at(tick, None)) or piece.shape_at(tick)

        near = [index for index in self._candidates(ray, THIN_METRES) if not self.locked[index]]
        hits = self._with_lines(ray, self._hits(ray, near, outline, THIN_METRES), tick)
        not_solid = (index for index in near if not self.pieces[index].can_be_solid())
        markers = self._hits(ray, not_solid, lambda piece: piece.obstruction(tick), THIN_METRES)
        first = self._foremost(ray, hits, markers, tick)
        others = {hit.piece: hit for hit in (*markers, *hits) if first and hit.piece != first.piece}
        return [first, *sorted(others.values(), key=lambda hit: dist(hit.point, ray.start))] if first else []

    def _with_lines(self, ray: Ray, hits: list[RayHit], tick: float) -> list[RayHit]:
        """The hits, and in their order among them, the ropes and zip lines that the ray passes close to."""
        found = {hit.piece for hit in hits}
        points = ((i, ray.grazes(shown_line(self.pieces[i], tick))) for i in self._lines if i not in found)
        grazed = [RayHit(index, point, scaled(ray.direction, -1.0)) for index, point in points if point]
        return sorted((*hits, *grazed), key=lambda hit: round(dist(hit.point, ray.start), 2))

    def _foremost(self, ray: Ray, hits: list[RayHit], markers: list[RayHit], tick: float) -> RayHit | None:
        """The hit that a click means. A box of air, such as a zone, gives way to what stands in it."""
        # A flag stands outside its piece's size. A beam does too, but what is seen through it comes first.
        flags = [hit for hit in markers if getattr(self.pieces[hit.piece], "marker", "") == "flag"]
        if flags and not (hits and dist(hits[0].point, ray.start) < dist(flags[0].point, ray.start)):
            return flags[0]
        for behind, hit in enumerate(hits, 1):
            piece = self.pieces[hit.piece]
            centres = (self.pieces[later.piece].centre(tick) for later in hits[behind:])
            if piece.can_be_solid() or not any(piece.shape_at(tick).crosses(at, at) for at in centres):
                return hit
        return markers[0] if markers else None

    def surface(self, ray: Ray, tick: float) -> RayHit | None:
        """The first solid in the ray's way."""
        hits = self._hits(ray, self._candidates(ray, 0.0), lambda piece: piece.solid_at(tick, None), 0.0)
        return hits[0] if hits else None

    def in_rectangle(self, projection: Projection, corner: Vec2, other: Vec2, tick: float) -> list[int]:
        """The indices of the pieces whose centres are drawn between two pixels.

        For a zip line, its start or the middle of its line will do.
        """
        centres = np.array([piece.centre(tick) for piece in self.pieces]).reshape(-1, 3)
        found = self._in_rectangle(projection, corner, other, centres)
        if self._lines:
            centres[self._lines] = [mix(*self.pieces[index].line_at(tick), 0.5) for index in self._lines]
            found |= self._in_rectangle(projection, corner, other, centres)
        return np.flatnonzero(found).tolist()

    def _in_rectangle(self, projection: Projection, corner: Vec2, other: Vec2, centres: Floats) -> Mask:
        across, up, ahead = np.array(projection.camera.axes()) @ (centres - projection.camera.eye).T
        shares = (
            np.stack((across, -up), 1)
            / np.maximum(ahead, 1e-6)[:, None]
            / projection.camera.spread(projection.aspect)
        )
        pixels = (0.5 + shares / 2) * projection.size
        inside = (pixels >= np.minimum(corner, other)) & (pixels <= np.maximum(corner, other))
        in_sight = (ahead > 0) & (ahead < projection.view_distance) & ~self.hidden
        found: Mask = inside.all(axis=1) & in_sight & ~self.locked
        return found

    def _candidates(self, ray: Ray, padding: float) -> list[int]:
        """The indices of the pieces whose boxes the ray passes through."""
        direction = np.where(np.abs(ray.direction) < 1e-9, 1e-9, ray.direction)
        low = (self.boxes[:, 0] - padding - ray.start) / direction
        high = (self.boxes[:, 1] + (padding, MARKER_METRES, padding) - ray.start) / direction
        enter = np.minimum(low, high).max(axis=1)
        leave = np.maximum(low, high).min(axis=1)
        return np.flatnonzero((enter <= leave) & (leave > 0) & ~self.hidden).tolist()

    def _hits(
        self, ray: Ray, indices: Iterable[int], shape_of: Callable[[Piece], Shape | None], padding: float
    ) -> list[RayHit]:
        """Where the ray enters these pieces: the nearest first, and of two as near, the smaller."""
        hits = []
        end = ray.at(ray.metres)
        for index in indices:
            piece = self.pieces[index]
            shape = shape_of(piece)
            is_thin = min(piece.size) < 0.5
            hit = shape.hit(ray.start, end, padding * is_thin) if shape else None
            if hit and hit[0]:
                hits.append(RayHit(index, ray.at(hit[0] * ray.metres), hit[1]))
        return sorted(
            hits, key=lambda hit: (round(dist(hit.point, ray.start), 2), prod(self.pieces[hit.piece].size))
        )


class LocalSpace(NamedTuple):
    """A layout at one tick, in the coordinates in which the riders of a deck are written.

    The grid and the building level go with the deck, so placing and snapping need no special case for one.
    """

    layout: Layout
    tick: float
    frame: Transform = Transform()  # from this space to the world

    def piece(self, index: int) -> Piece:
        """A copy for measuring, which is written where the piece is shown."""
        piece = self.layout.pieces[index]
        return reframed(piece, displacement(piece, self.tick), self.frame)

    def ray(self, world_ray: Ray) -> Ray:
        """A world ray in this space."""
        start, direction, metres = world_ray
        return Ray(self.frame.local_point(start), self.frame.local_vector(direction), metres)

    def surface(self, ray: Ray) -> RayHit | None:
        """The first solid in a ray's way. The ray and the hit are both in this space."""
        layout, tick, frame = self
        hit = layout.surface(Ray(frame.point(ray.start), frame.vector(ray.direction), ray.metres), tick)
        return hit and RayHit(hit.piece, frame.local_point(hit.point), frame.local_vector(hit.normal))


def _unchanged(old: tuple[Piece, ...], new: tuple[Piece, ...]) -> NDArray[np.intp]:
    """Where each piece was before an edit, or NEW if that changed it or any of its parents."""
    kept = np.array(sources(old, new), np.intp)
    was, now = changed_ranges(old, new)
    # Of two pieces that share an id the later is the parent, so their order counts too.
    before, after = ({piece.id: piece for piece in part if piece.id} for part in (old[was], new[now]))
    kept[riders_under(new, (name for name in before | after if before.get(name) is not after.get(name)))] = (
        NEW
    )
    return kept
