"""Joining coloured shapes into one mesh, so that a whole model is a single instance."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from math import cos, sin, tau

import numpy as np

from engine.color import Rgba
from engine.geometry import Vec2, Vec3, subtract
from engine.meshes import SMOOTH, Geometry, Polygon, Vertex, build
from engine.rotation import UPRIGHT, Quat, place
from engine.tilted import ZERO, cross, unit

# The columns of a mesh's vertices.
POSITION = slice(0, 3)
NORMAL = slice(3, 6)
UV = slice(6, 8)
FACE = 8
DYE = slice(9, 13)
SHINE = 13


@cache
def built(mesh: Callable[..., Geometry], *arguments: int) -> Geometry:
    """The result of a mesh function, which is called only once."""
    return mesh(*arguments)


def put(shape: Geometry, at: Vec3, size: Vec3 | float = 1.0, rotation: Quat = UPRIGHT) -> Geometry:
    """A shape stretched, turned and then moved."""
    axes = np.array([place(ZERO, rotation, axis) for axis in ((1, 0, 0), (0, 1, 0), (0, 0, 1))])
    vertices = shape.vertices.copy()
    vertices[:, POSITION] = vertices[:, POSITION] * size @ axes + at
    vertices[:, NORMAL] = vertices[:, NORMAL] / size @ axes
    return Geometry(vertices, shape.indices)


def colored(shape: Geometry, dye: Rgba, shine: float = 0.0) -> Geometry:
    """A shape in one colour, with no tile or bevel."""
    vertices = shape.vertices.copy()
    vertices[:, UV] = 0.0
    vertices[:, FACE] = SMOOTH
    vertices[:, DYE] = dye
    vertices[:, SHINE] = shine
    return Geometry(vertices, shape.indices)


def joined(*shapes: Geometry) -> Geometry:
    """Several shapes as one."""
    vertices = []
    indices = []
    count = 0
    for shape in shapes:
        vertices.append(shape.vertices)
        indices.append(shape.indices + np.uint16(count))
        count += len(shape.vertices)
    return Geometry(np.concatenate(vertices), np.concatenate(indices))


def facet(*corners: Vec3) -> Polygon:
    """A flat face, whose corners run anticlockwise seen from outside."""
    normal = unit(cross(subtract(corners[2], corners[0]), subtract(corners[-1], corners[1])))
    return [Vertex(corner, normal) for corner in corners]


@cache
def lathe(outline: Sequence[Vec2], sides: int = 8, smooth: bool = True, share: float = 1.0) -> Geometry:
    """An outline of radii and heights, from the bottom up, turned about Y through a share of a circle."""

    def at(side: int, ring: int) -> Vertex:
        radius, y = outline[ring]
        angle = tau * share * side / sides
        low_radius, low = outline[max(ring - 1, 0)]
        high_radius, high = outline[min(ring + 1, last)]
        x, z = sin(angle), cos(angle)
        out = high - low
        return Vertex((x * radius, y, z * radius), (x * out, low_radius - high_radius, z * out))

    last = len(outline) - 1
    faces: list[Polygon] = [
        [at(side, ring), at(side + 1, ring), at(side + 1, ring + 1), at(side, ring + 1)]
        for ring in range(last)
        for side in range(sides)
    ]
    if not smooth:
        faces = [facet(*dict.fromkeys(vertex.position for vertex in face)) for face in faces]
    return build(faces)


class Model:
    """A mesh made of shapes that are measured in metres. Like any mesh, it fills the unit cube."""

    def __init__(self, shapes: Callable[[], Iterable[Geometry]]) -> None:
        self._shapes = shapes

    @cached_property
    def shape(self) -> Geometry:
        """All of the model's shapes, still in metres."""
        return joined(*self._shapes())

    @cached_property
    def box(self) -> tuple[Vec3, Vec3]:
        """The middle and the size of its shapes."""
        points = self.shape.vertices[:, POSITION]
        low, high = points.min(axis=0), points.max(axis=0)
        return tuple(((low + high) / 2).tolist()), tuple(np.maximum(high - low, 0.01).tolist())

    def __call__(self) -> Geometry:
        (x, y, z), (width, height, depth) = self.box
        return put(self.shape, (-x / width, -y / height, -z / depth), (1 / width, 1 / height, 1 / depth))
