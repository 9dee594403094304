"""Low-poly meshes, each a function that fills the unit cube about the origin."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise
from math import cos, pi, sin, tau
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.color import Rgba
from engine.geometry import Vec2, Vec3, scaled
from engine.tilted import UP, ZERO, cross

# How a face's width and height follow from the instance's size.
TOP, FRONT, FLANK, SLOPE, GABLE, BARREL, DISC, SMOOTH = range(8)


class Vertex(NamedTuple):
    """A corner of a face. A mesh's vertex array has these fields as its columns."""

    position: Vec3
    normal: Vec3
    uv: Vec2 = (0.0, 0.0)  # from -0.5 to 0.5 across the face
    face: int = SMOOTH
    dye: Rgba = (0.0, 0.0, 0.0, 0.0)  # a colour, and how much of it replaces the instance's
    shine: float = 0.0  # it glows at least this much


class Geometry(NamedTuple):
    """A mesh's vertices, and the indices of each triangle's three."""

    vertices: NDArray[np.float32]
    indices: NDArray[np.uint16]


Mesh = Callable[[], Geometry]
Polygon = Sequence[Vertex]  # convex, and anticlockwise seen from outside


def build(polygons: Iterable[Polygon]) -> Geometry:
    """Cut polygons into triangles that share their vertices."""
    numbers: dict[tuple[float, ...], int] = {}
    indices = []
    for polygon in polygons:
        rows = [
            (*(round(n, 5) for n in (*v.position, *v.normal, *v.uv)), v.face, *v.dye, v.shine)
            for v in polygon
        ]
        first, *others = (numbers.setdefault(row, len(numbers)) for row in rows)
        indices += [(first, b, c) for b, c in pairwise(others) if len({first, b, c}) == 3]
    return Geometry(np.array(list(numbers), np.float32), np.array(indices, np.uint16))


def flat(normal: Vec3, corners: Iterable[Vec3]) -> Polygon:
    """A flat face, textured along whichever axis it mostly faces."""
    if abs(normal[1]) > 0.5:
        return [Vertex(p, normal, (p[0], -p[2]), TOP) for p in corners]
    if abs(normal[2]) > 0.5:
        return [Vertex(p, normal, (p[0] * normal[2], p[1]), FRONT) for p in corners]
    return [Vertex(p, normal, (-p[2] * normal[0], p[1]), FLANK) for p in corners]


SQUARE = ((-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5))


def _cube_faces(width: float = 1.0) -> Iterator[tuple[Vec3, Floats]]:
    """The normal of each face of the unit cube, and the corners of a square this wide in its middle."""
    for normal in (0, 1, 0), (0, 0, 1), (0, 0, -1), (1, 0, 0), (-1, 0, 0), (0, -1, 0):
        up = (0, 0, -normal[1]) if normal[1] else UP
        yield normal, np.dot(SQUARE, (cross(up, normal), up)) * width + scaled(normal, 0.5)


def boxes(*placings: tuple[Vec3, Vec3]) -> Geometry:
    """Several boxes, each given by its middle and its size."""
    return build(
        flat(normal, corners * size + middle)
        for middle, size in placings
        for normal, corners in _cube_faces()
    )


def box() -> Geometry:
    return boxes((ZERO, (1, 1, 1)))


def flat_card(*outline: Vec2) -> Geometry:
    """A single face that looks up. Its outline is convex and anticlockwise, with -Z as its second axis."""
    return build([flat(UP, [(x, 0.0, -y) for x, y in outline])])


def card() -> Geometry:
    """A single square that faces up."""
    return flat_card(*SQUARE)


def round_card() -> Geometry:
    """A card with its corners cut off, which saves shading them where a picture is round."""
    turns = (tau * (i + 0.5) / 12 for i in range(12))
    radius = 0.5 / cos(pi / 12)
    return flat_card(*((radius * sin(turn), -radius * cos(turn)) for turn in turns))


def soft_box() -> Geometry:
    """A box with chamfered, smoothly lit edges."""
    faces = [[Vertex(corner, normal) for corner in corners] for normal, corners in _cube_faces(0.82)]
    vertices = [vertex for face in faces for vertex in face]
    # The corners of the faces, grouped by the edge or corner of the cube that they lie beside.
    for signs in np.ndindex(3, 3, 3):
        towards = np.array(signs) - 1.0
        if np.count_nonzero(towards) > 1:
            beside = [v for v in vertices if min(towards * v.position) >= 0 and towards @ v.normal > 0]
            offsets = np.array([v.position for v in beside])
            offsets -= offsets.mean(axis=0)
            angles = np.arctan2(offsets @ np.cross(towards, offsets[0]), offsets @ offsets[0])
            faces.append([beside[i] for i in np.argsort(angles)])
    return build(faces)


def _wedge(slope: int, side: int) -> Geometry:
    """A ramp that rises towards -Z, whose slope and two triangular sides are these kinds of face."""
    h = 0.5
    faces = (
        (slope, flat((0, 0.707, 0.707), [(-h, -h, h), (h, -h, h), (h, h, -h), (-h, h, -h)])),
        (FRONT, flat((0, 0, -1), [(h, -h, -h), (-h, -h, -h), (-h, h, -h), (h, h, -h)])),
        (TOP, flat((0, -1, 0), [(-h, -h, -h), (h, -h, -h), (h, -h, h), (-h, -h, h)])),
        (side, flat((1, 0, 0), [(h, -h, h), (h, -h, -h), (h, h, -h)])),
        (side, flat((-1, 0, 0), [(-h, -h, -h), (-h, -h, h), (-h, h, -h)])),
    )
    return build([vertex._replace(face=kind) for vertex in polygon] for kind, polygon in faces)


def wedge() -> Geometry:
    """A ramp that rises towards -Z. Its top tile keeps its shape as seen from above."""
    return _wedge(TOP, FLANK)


def tiled_wedge() -> Geometry:
    """A wedge whose top tile keeps its shape on the slope, and whose side tile hangs from the slope."""
    return _wedge(SLOPE, GABLE)


def _split_disc(disc: Polygon) -> list[Polygon]:
    """A disc split up by cutting off every other corner, again and again.

    A fan's long, thin triangles would cost more to draw.
    """
    if len(disc) <= 4:
        return [disc]
    corners = [[*disc, disc[0]][start : start + 3] for start in range(0, len(disc) - 1, 2)]
    return [*corners, *_split_disc(disc[::2])]


def _round(sides: int, top_radius: float = 0.5, caps: bool = True) -> Geometry:
    """A cylinder about Y, or a cone if its top has no radius."""

    def side(i: int, y: float) -> Vertex:
        x, z = sin(tau * i / sides), cos(tau * i / sides)
        radius = top_radius if y > 0 else 0.5
        return Vertex((x * radius, y, z * radius), (x, 0.5 - top_radius, z), (i / sides - 0.5, y), BARREL)

    def cap(y: float) -> list[Polygon]:
        rim = [side(i if y > 0 else -i, y).position for i in range(sides)]
        return _split_disc([Vertex(p, (0, y * 2, 0), (p[0], -p[2]), DISC) for p in rim])

    walls = [[side(i, -0.5), side(i + 1, -0.5), side(i + 1, 0.5), side(i, 0.5)] for i in range(sides)]
    return build([*walls, *(cap(0.5) + cap(-0.5) if caps else [])])


def cylinder() -> Geometry:
    return _round(28)


def pillar() -> Geometry:
    """A cylinder with half as many sides."""
    return _round(14)


def rod() -> Geometry:
    """A cylinder with few sides, for thin things."""
    return _round(8)


def tube() -> Geometry:
    """A cylinder with no ends."""
    return _round(20, caps=False)


def cone() -> Geometry:
    return _round(8, top_radius=0.0)


def ball(sides: int = 10, rings: int = 6) -> Geometry:
    def at(side: int, ring: int) -> Vertex:
        across = sin(pi * ring / rings)
        x, y, z = across * sin(tau * side / sides), -cos(pi * ring / rings), across * cos(tau * side / sides)
        return Vertex((x / 2, y / 2, z / 2), (x, y, z))

    return build(
        [at(s, r), at(s + 1, r), at(s + 1, r + 1), at(s, r + 1)] for s, r in np.ndindex(sides, rings)
    )


def bead() -> Geometry:
    """A ball with fewer faces."""
    return ball(6, 4)


def speck() -> Geometry:
    """A ball with only eight faces."""
    return ball(4, 2)


# Levels of detail for scenery: a mesh, a simpler one, and the width in pixels below which that replaces it.
DETAIL_LEVELS: tuple[tuple[Mesh, Mesh, float], ...] = (
    (cylinder, pillar, 110),
    (pillar, rod, 10),
    (ball, bead, 16),
    (bead, speck, 6),
)


def prism() -> Geometry:
    """A triangular prism, with its ridge on top and along Z."""
    return extrude([(-0.5, -0.5), (0.5, -0.5), (0.0, 0.5)])


def extrude(*outlines: Sequence[Vec2]) -> Geometry:
    """Convex, anticlockwise outlines in the XY plane, each given a thickness along Z."""
    faces: list[Polygon] = []
    for outline in outlines:
        faces.append([Vertex((x, y, 0.5), (0, 0, 1)) for x, y in outline])
        faces.append([Vertex((x, y, -0.5), (0, 0, -1)) for x, y in reversed(outline)])
        for (ax, ay), (bx, by) in pairwise([*outline, outline[0]]):
            corners = (ax, ay, 0.5), (ax, ay, -0.5), (bx, by, -0.5), (bx, by, 0.5)
            faces.append([Vertex(corner, (by - ay, ax - bx, 0)) for corner in corners])
    return build(faces)
