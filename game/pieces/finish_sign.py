"""The sign over a finish that counts stages: a padlock, a pip for each stage, and a lap's arrow."""

from collections.abc import Iterator
from itertools import pairwise
from math import cos, dist, radians, sin

from engine import meshes
from engine.geometry import Vec2, Vec3, above, clamp, subtract
from engine.meshes import Geometry, Mesh
from engine.model import Model, put
from engine.rotation import combine, place, turn, yaw_of
from engine.scene import Instance, Layer
from game.palette import Color, rgb
from game.pieces.checkpoint import REACHED, WAITING
from game.pieces.piece import DrawState, Gate, Piece
from game.pieces.shapes import ORIGIN, Shapes, ball, box, painted

OPENING_TICKS = 50
SIGN_METRES = 2.9  # above the floor, which is over a player's head
ROW_PIPS = 8
MOST_PIPS = 24  # beyond that, each stands for several stages
FADE_METRES = 5.0, 8.0  # from the eye: gone, and whole


def _arc(inner: float, outer: float, first: float, last: float, steps: int) -> list[list[Vec2]]:
    """Part of a ring, anticlockwise between two angles."""
    angles = [radians(first + (last - first) * n / steps) for n in range(steps + 1)]
    return [
        [(r * cos(angle), r * sin(angle)) for r, angle in ((inner, a), (outer, a), (outer, b), (inner, b))]
        for a, b in pairwise(angles)
    ]


@Model
def lock_body() -> Shapes:
    yield put(painted(meshes.soft_box(), ("white", 0.0)), ORIGIN, (1.3, 1.0, 0.4))
    yield ball((0, 0.1, 0), (0.36, 0.36, 0.6), "black")
    yield box((0, -0.14, 0), (0.14, 0.36, 0.46), "black")


def shackle() -> Geometry:
    legs = ([(x, -0.5), (x + 0.22, -0.5), (x + 0.22, 0.0), (x, 0.0)] for x in (-0.5, 0.28))
    return meshes.extrude(*_arc(0.28, 0.5, 0, 180, 8), *legs)


def lap_arrow() -> Geometry:
    """An arrow that goes round in a circle."""
    return meshes.extrude(*_arc(0.23, 0.39, 70, 360, 14), [(0.12, 0.0), (0.5, 0.0), (0.29, 0.27)])


def empty_pip() -> Geometry:
    return meshes.extrude(*_arc(0.3, 0.5, 0, 360, 10))


def openness(now: DrawState, gate: Gate) -> float:
    """From 0 while a finish is shut to 1 once it has opened."""
    if gate.is_shut:
        return 0.0
    return 1.0 if gate.opened is None else clamp((now.tick - gate.opened) / OPENING_TICKS, 0.0, 1.0)


def sign_parts(piece: Piece, now: DrawState, gate: Gate) -> list[Instance]:
    """The sign, which faces the eye, grows with distance so that it can be read, and fades close to it."""
    middle = above(piece.centre(now.tick), SIGN_METRES - piece.size[1] / 2 + 0.06 * sin(now.tick / 25))
    facing = piece.transform_at(now.tick)[1]
    scale = opacity = 1.0
    if gate.eye:
        metres = dist(gate.eye, middle)
        gone, whole = FADE_METRES
        facing = turn(yaw_of(subtract(middle, gate.eye)))
        scale = clamp(metres / 22, 1.0, 2.0)
        opacity = clamp((metres - gone) / (whole - gone), 0.0, 1.0)
    middle = place(above(middle, scale - 1), facing, (0.0, 0.0, 0.5))  # in front of a flag's pole
    parts = []
    for mesh, (x, y, z), (width, height, depth), color, roll in _layout(now, gate):
        at = place(middle, facing, (x * scale, y * scale, z))
        size = width * scale, height * scale, depth
        rotation = combine(facing, turn(roll=roll)) if roll else facing
        parts.append(Instance(mesh, at, size, rgb(color), rotation, glow=0.75, layer=Layer.SHADOWLESS))
    return parts if opacity == 1.0 else [part.faded(opacity) for part in parts]


def _layout(now: DrawState, gate: Gate) -> Iterator[tuple[Mesh, Vec3, Vec3, Color, float]]:
    """Each part's mesh, place, size, colour and roll, as seen from in front."""
    opened = openness(now, gate)
    if not gate.is_last_lap:
        yield disc, (0.0, 0.3, -0.2), (2.1, 2.1, 0.08), "dark", 0.0
        yield lap_arrow, (0.0, 0.3, -0.1), (1.9, 1.9, 0.1), "white", 0.0 if gate.is_shut else 3.0 * now.tick
    # As it opens the shackle springs up, and then the lock and the pips swell and vanish.
    pop = clamp(opened * 2.5 - 1.5, 0.0, 1.0)
    size = (1 + 2 * pop) * (1 - pop * pop)
    if not size:
        return
    lock = size * (1.0 if gate.is_last_lap else 0.45)
    lift = min(opened * 6, 1.0)
    y = 0.0 if gate.is_last_lap else 0.2
    yield lock_body, (0.0, y, 0.1), (1.3 * lock, lock, 0.5 * lock), "gold", 0.0
    yield shackle, (0.0, y + (0.8 + 0.4 * lift) * lock, 0.1), (lock, lock, 0.2 * lock), "gray", -30 * lift
    count = min(gate.needed, MOST_PIPS)
    lit = gate.reached * count // max(gate.needed, 1)
    rows = -(-count // ROW_PIPS)
    across = min(count, ROW_PIPS)
    top = 1.85 + 0.56 * (rows - 1)
    if count:
        plate = (0.56 * across + 0.16) * size, (0.56 * rows + 0.12) * size, 0.1
        yield meshes.soft_box, (0.0, (top + 1.85) / 2, 0.0), plate, "dark", 0.0
    for number in range(count):
        row, column = divmod(number, ROW_PIPS)
        at = (
            (column - (across - 1) / 2) * 0.56 * size,
            (top + 1.85) / 2 + ((rows - 1) / 2 - row) * 0.56 * size,
            0.08,
        )
        mesh, color = (disc, REACHED) if number < lit else (empty_pip, WAITING)
        yield mesh, at, (0.44 * size, 0.44 * size, 0.1), color, 0.0


def disc() -> Geometry:
    return meshes.extrude(
        [(0.5 * cos(radians(angle)), 0.5 * sin(radians(angle))) for angle in range(0, 360, 18)]
    )
