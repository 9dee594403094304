"""Where a draft's pieces are at one tick, and which of them the pointer is on."""

from collections.abc import Callable
from functools import cached_property
from itertools import chain
from math import dist
from operator import indexOf, is_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.camera import Camera
from engine.geometry import Bounds, Shape, Vec2, Vec3, add, dot, scaled, subtract
from game.courses.links import PieceHierarchy
from game.courses.plan import Plan
from game.pieces.piece import Piece

MARKER_METRES = 5.0  # how far a flag or a beam may stand above its piece
THIN_METRES = 0.08  # a pad or a rope is this much easier to click than it looks


class Ray(NamedTuple):
    start: Vec3
    way: Vec3  # a unit vector
    metres: float  # beyond which nothing can be seen

    def at(self, metres: float) -> Vec3:
        return add(self.start, scaled(self.way, metres))

    def to_plane(self, point: Vec3, normal: Vec3) -> float | None:
        """How far off a plane is, unless that is behind or edge-on."""
        slant = dot(self.way, normal)
        metres = dot(subtract(point, self.start), normal) / slant if abs(slant) > 1e-4 else -1.0
        return metres if metres > 0 else None

    def along(self, point: Vec3, axis: Vec3) -> float | None:
        """How far along a line, from a point on it, the ray passes closest."""
        off = subtract(self.start, point)
        slant = dot(self.way, axis)
        if 1 - slant * slant < 1e-4:
            return None
        along = (dot(off, axis) - slant * dot(off, self.way)) / (1 - slant * slant)
        return along if along * slant > dot(off, self.way) else None  # or the pointer is past its horizon


class Lens(NamedTuple):
    """A camera in a window: between pixels and the world."""

    camera: Camera
    size: tuple[int, int]
    sight: float  # the fog's end

    @property
    def aspect(self) -> float:
        return self.size[0] / self.size[1]

    def ray(self, pixel: Vec2) -> Ray:
        share = pixel[0] / self.size[0], pixel[1] / self.size[1]
        return Ray(self.camera.eye, self.camera.through(share, self.aspect), self.sight)

    def pixel(self, point: Vec3) -> Vec2 | None:
        share = self.camera.project(point, self.aspect)
        return share and (share[0] * self.size[0], share[1] * self.size[1])

    def metres(self, point: Vec3) -> float:
        """How much of the world a 720th of the picture's shorter side covers there."""
        depth = max(dot(subtract(point, self.camera.eye), self.camera.axes()[2]), 0.2)
        return depth * min(self.camera.spread(self.aspect)) / 360


class Hit(NamedTuple):
    piece: int
    point: Vec3
    normal: Vec3


class Layout:
    def __init__(self, plan: Plan, before: "Layout | None" = None) -> None:
        self.plan = plan
        self.pieces = list(plan.pieces)
        self._before = before if before and "boxes" in vars(before) else None
        if riders := [index for index, piece in enumerate(plan.pieces) if piece.parent]:
            ids = {piece.id: index for index, piece in enumerate(plan.pieces) if piece.id}
            family = PieceHierarchy(plan.pieces, ids)
            for index in riders:
                self.pieces[index] = family.piece(index)

    @cached_property
    def boxes(self) -> NDArray[np.float64]:
        """The lowest and highest corner of each. An edit leaves the first and last many as they were."""
        old = self._before.pieces if self._before else []
        new = self.pieces
        same = [0, 0]
        for end, pairs in enumerate((map(is_, old, new), map(is_, reversed(old), reversed(new)))):
            same[end] = min(indexOf(chain(pairs, [False]), False), min(len(old), len(new)) - same[0])
        boxes = np.array([piece.bounds for piece in new[same[0] : len(new) - same[1]]]).reshape(-1, 2, 3)
        if before := self._before:
            boxes = np.concatenate((before.boxes[: same[0]], boxes, before.boxes[len(old) - same[1] :]))
        self._before = None
        return boxes

    def near(self, box: Bounds, metres: float) -> list[int]:
        """The pieces that come within so far of a box, the nearest first."""
        apart = np.maximum(np.maximum(self.boxes[:, 0] - box[3:], box[:3] - self.boxes[:, 1]), 0.0)
        gaps = np.einsum("ij,ij->i", apart, apart)
        close = np.flatnonzero(gaps <= metres * metres)
        indices: list[int] = close[np.argsort(gaps[close], kind="stable")].tolist()
        return indices

    def pick(self, ray: Ray, tick: float) -> Hit | None:
        """What a click takes. A box of air, as a zone or a finish is, gives way to what stands in it."""
        near = self._along(ray, THIN_METRES)
        hits = self._hits(ray, near, lambda piece: _outline(piece, tick), THIN_METRES)
        airy = [index for index in near if not self.pieces[index].can_be_solid()]
        markers = self._hits(ray, airy, lambda piece: piece.obstruction(tick), THIN_METRES)
        # A flag stands outside its piece's size. A beam does too, but what is seen through it comes first.
        flags = [hit for hit in markers if getattr(self.pieces[hit.piece], "marker", "") == "flag"]
        if flags and not (hits and dist(hits[0].point, ray.start) < dist(flags[0].point, ray.start)):
            return flags[0]
        for number, hit in enumerate(hits):
            piece = self.pieces[hit.piece]
            inner = (self.pieces[later.piece].centre(tick) for later in hits[number + 1 :])
            if piece.can_be_solid() or not any(piece.shape_at(tick).crosses(at, at) for at in inner):
                return hit
        return markers[0] if markers else None

    def surface(self, ray: Ray, tick: float) -> Hit | None:
        """The first solid in the ray's way."""
        hits = self._hits(ray, self._along(ray, 0.0), lambda piece: piece.solid_at(tick, None), 0.0)
        return hits[0] if hits else None

    def boxed(self, lens: Lens, corner: Vec2, other: Vec2, tick: float) -> list[int]:
        """The pieces whose middles are in a rectangle of the picture."""
        centres = np.array([piece.centre(tick) for piece in self.pieces]).reshape(-1, 3)
        across, up, ahead = np.array(lens.camera.axes()) @ (centres - lens.camera.eye).T
        (wide, high) = lens.camera.spread(lens.aspect)
        depth = np.maximum(ahead, 1e-6)
        pixels = np.stack((0.5 + across / depth / wide / 2, 0.5 - up / depth / high / 2), 1) * lens.size
        inside = (pixels >= np.minimum(corner, other)) & (pixels <= np.maximum(corner, other))
        indices: list[int] = np.flatnonzero(inside.all(axis=1) & (ahead > 0) & (ahead < lens.sight)).tolist()
        return indices

    def _along(self, ray: Ray, padding: float) -> list[int]:
        """The pieces whose boxes the ray passes through."""
        way = np.where(np.abs(ray.way) < 1e-9, 1e-9, ray.way)
        low, high = (
            (self.boxes[:, 0] - padding - ray.start) / way,
            (self.boxes[:, 1] + (padding, MARKER_METRES, padding) - ray.start) / way,
        )
        enter = np.minimum(low, high).max(axis=1)
        leave = np.maximum(low, high).min(axis=1)
        indices: list[int] = np.flatnonzero((enter <= leave) & (leave > 0)).tolist()
        return indices

    def _hits(
        self, ray: Ray, indices: list[int], shape_of: Callable[[Piece], Shape | None], padding: float
    ) -> list[Hit]:
        hits = []
        end = ray.at(ray.metres)
        for index in indices:
            piece = self.pieces[index]
            shape = shape_of(piece)
            thin = min(piece.size) < 0.5
            if shape and (hit := shape.hit(ray.start, end, padding * thin)) and hit[0]:
                hits.append(Hit(index, ray.at(hit[0] * ray.metres), hit[1]))
        return sorted(
            hits, key=lambda hit: (round(dist(hit.point, ray.start), 2), _bulk(self.pieces[hit.piece]))
        )


def _bulk(piece: Piece) -> float:
    return piece.size[0] * piece.size[1] * piece.size[2]


def _outline(piece: Piece, tick: float) -> Shape:
    """A ramp's slope, but the whole of a sweeper and not only its solid post."""
    return (piece.plain and piece.solid_at(tick, None)) or piece.shape_at(tick)
