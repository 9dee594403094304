"""The lines that the editor draws among the pieces: outlines, handles, arcs, routes and links."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import dist

from engine import meshes
from engine.color import WHITE, Rgb, from_hex
from engine.geometry import Vec3, add, mix, mix_along_arc, scaled, subtract
from engine.rotation import pointing
from engine.scene import Instance, Layer
from game.editor.handles import Handle
from game.editor.layout import Lens
from game.pieces.piece import DrawState, Piece
from game.view.wiring import edges

AXIS_COLORS = from_hex("#ff3b30"), from_hex("#1fd13f"), from_hex("#1f5cff")
SELECTED, GROUPED, CULPRIT = from_hex("#fff01f"), from_hex("#ffb347"), from_hex("#ff1f3d")
ROUTE, TRAIL = from_hex("#ffffff"), from_hex("#ff4fd8")
GRADES = {"easy": from_hex("#19d14b"), "hard": from_hex("#ff9d0a"), "out of reach": CULPRIT}
IN_FRONT_METRES = 0.6
LONGEST_STEP_METRES = 5.0  # a longer one in a route is a teleport or a respawn


def blob(at: Vec3, side: float, color: Rgb) -> Instance:
    return Instance(meshes.ball, at, (side, side, side), color, glow=1.0, bevel=0.0, layer=Layer.FIGURE)


def bar(start: Vec3, end: Vec3, thickness: float, color: Rgb, mesh: meshes.Mesh = meshes.box) -> Instance:
    size = (thickness, dist(start, end) or 1e-3, thickness)
    along = pointing(subtract(end, start))
    return Instance(mesh, mix(start, end, 0.5), size, color, along, glow=1.0, bevel=0.0, layer=Layer.FIGURE)


def line(points: Iterable[Vec3], thickness: float, color: Rgb) -> list[Instance]:
    return [bar(start, end, thickness, color) for start, end in pairwise(points)]


def route(points: Sequence[Vec3], color: Rgb, height: float, thickness: float) -> list[Instance]:
    legs = (leg for leg in pairwise(points) if 0 < dist(*leg) < LONGEST_STEP_METRES)
    return [_step(*leg, color, height, thickness) for leg in legs]


@lru_cache(maxsize=8192)  # most of a route is as it was before the edit
def _step(start: Vec3, end: Vec3, color: Rgb, height: float, thickness: float) -> Instance:
    return bar(start, end, thickness, color).moved((0.0, height, 0.0))


def level_grid(x: float, y: float, z: float) -> Iterator[Instance]:
    """A round patch of the level, so that a piece in the sky is seen to lie on something."""
    step = 2.0
    reach = 9.0
    for number in range(-4, 5):
        across, along = ((round(middle / step) + number) * step - middle for middle in (x, z))
        deep, wide = (max(reach * reach - off * off, 0.0) ** 0.5 for off in (across, along))
        yield bar((x + across, y, z - deep), (x + across, y, z + deep), 0.05, WHITE).faded(0.45)
        yield bar((x - wide, y, z + along), (x + wide, y, z + along), 0.05, WHITE).faded(0.45)


def link(start: Vec3, end: Vec3, color: Rgb) -> list[Instance]:
    """A dashed arch, with an arrow's head at its end."""
    steps = 2 * min(int(dist(start, end)) + 3, 24)
    arch = min(1.5 + dist(start, end) / 8, 6.0)
    points = [mix_along_arc(start, end, arch, step / steps) for step in range(steps + 1)]
    tip = mix(points[-3], points[-2], 0.8 / dist(points[-3], points[-2])) if start != end else end
    dashes = [bar(points[n], points[n + 1], 0.13, color) for n in range(0, steps, 2)]
    return [*dashes, bar(points[-3], tip, 0.55, color, meshes.cone)]


def outline(piece: Piece, tick: float, color: Rgb, lens: Lens, weight: float = 3.0) -> list[Instance]:
    box = piece.part(DrawState(tick), meshes.box, color=color, glow=1.0, bevel=0.0, layer=Layer.FIGURE)
    return edges(box, weight * lens.metres(box.position))


def shell(piece: Piece, tick: float, color: Rgb, alpha: float) -> Instance:
    """A veil over the whole of a piece. It is one instance, where an outline is twelve."""
    (centre, rotation) = piece.transform_at(tick)
    size = add(piece.size, (0.06, 0.06, 0.06))
    mesh = meshes.cylinder if piece.is_round else meshes.box
    return Instance(mesh, centre, size, color, rotation, glow=1.0, alpha=alpha, layer=Layer.GLASS)


def handle(handle: Handle, lens: Lens, lit: bool) -> list[Instance]:
    color = WHITE if handle.does == "point" else AXIS_COLORS[handle.axis]
    color = mix(color, SELECTED, 0.6) if lit else color
    unit = lens.metres(handle.points[0]) * (1 + 0.3 * lit)
    match handle.does:
        case "move":
            start, end = handle.points
            neck = mix(start, end, 0.62)
            return [
                bar(start, neck, 5 * unit, color, meshes.rod),
                bar(neck, end, 17 * unit, color, meshes.cone),
            ]
        case "rotate":
            return line(handle.points, 4 * lens.metres(handle.centre) * (1 + 0.5 * lit), color)
    rim = add(handle.points[0], scaled(subtract(handle.points[0], lens.camera.eye), 0.03))
    return [blob(handle.points[0], 16 * unit, color), blob(rim, 22 * unit, from_hex("#0c1638"))]


def in_front(parts: Iterable[Instance], eye: Vec3, metres: float) -> list[Instance]:
    """Shrunk towards the eye from so far off. They look just the same, but nothing can hide them."""
    share = min(IN_FRONT_METRES / metres, 1.0)
    return [p._replace(position=mix(eye, p.position, share), size=scaled(p.size, share)) for p in parts]
