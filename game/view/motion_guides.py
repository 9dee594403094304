"""Shows how a piece will move: beads along its path, and the rope that it swings on."""

from itertools import pairwise
from math import dist, hypot

from engine import meshes
from engine.color import WHITE, Rgb
from engine.geometry import Vec3, add, mix, subtract
from engine.rotation import pointing
from engine.scene import Instance
from game.palette import rgb
from game.pieces.piece import Piece

DOT_METRES = 1.0
MOST_DOTS = 60
ROPE_FADE_METRES = 5.0


def bead(position: Vec3, size: float, color: Rgb = WHITE) -> Instance:
    """One glowing dot of a dotted line."""
    return Instance(meshes.ball, position, (size, size, size), color, glow=1.0).faded(0.9)


def path_beads(piece: Piece) -> list[Instance]:
    """Beads along the path of a piece that can be ridden again and again.

    A piece with a parent has none, since its path would not stay put.
    """
    path = piece.path
    if not path or piece.goes_once or piece.parent or piece.switched or not piece.solid_at(0, None):
        return []
    stops = [
        add(piece.position, stop)
        for stop in (path.stops if path.repeat == "loop" else path.stops[: len(path.points) + 1])
    ]
    spacing = max(DOT_METRES, sum(dist(*leg) for leg in pairwise(stops)) / MOST_DOTS)
    beads = [bead(stop, 0.36) for stop in stops[:MOST_DOTS]]
    for here, there in pairwise(stops):
        count = round(dist(here, there) / spacing)
        beads += [bead(mix(here, there, n / count), 0.17) for n in range(1, count)]
    return beads


def hangs_from_rope(piece: Piece) -> bool:
    """Whether a piece is a pendulum whose pivot is outside it."""
    swings = bool(piece.turn and piece.turn.swing and piece.tilts)
    return swings and hypot(*piece.pivot) >= max(piece.size) / 2


def rope(piece: Piece, tick: float, eye: Vec3) -> list[Instance]:
    """The rope from a piece that `hangs_from_rope` to its pivot. It fades near the camera."""
    if not hangs_from_rope(piece):
        return []
    assert piece.movement
    pivot = piece.movement.at(tick).point(add(piece.position, piece.pivot))
    centre = piece.centre(tick)
    along = pointing(subtract(pivot, centre))
    parts = [
        Instance(meshes.rod, mix(centre, pivot, 0.5), (0.09, dist(pivot, centre), 0.09), rgb("dark"), along),
        Instance(meshes.ball, pivot, (0.45, 0.45, 0.45), rgb("gray")),
    ]
    if dist(eye, centre) > dist(pivot, centre) + ROPE_FADE_METRES + 2:
        return parts
    metres = min(dist(eye, mix(centre, pivot, step / 8)) for step in range(9))
    opacity = (metres - ROPE_FADE_METRES) / 2
    return parts if opacity >= 1.0 else [part.faded(max(opacity, 0.15)) for part in parts]
