"""The sign over a finish that counts stages: a padlock, a pip for each stage, and a lap's arrow."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, cos, dist, radians, sin, tau
from typing import NamedTuple

from engine import meshes
from engine.geometry import Vec2, Vec3, above, clamp, subtract
from engine.meshes import Geometry, Mesh
from engine.model import Model, put
from engine.rotation import combine, place, turn, yaw_of
from engine.scene import Instance, Layer
from game.palette import Color, rgb
from game.pieces.checkpoint import REACHED, WAITING
from game.pieces.piece import DrawState, Gate, Piece
from game.pieces.shapes import ORIGIN, OWN, Shapes, ball, box, painted

OPENING_TICKS = 50
SIGN_METRES = 2.9  # above the floor, which is over a player's head
PIP_METRES = 0.46  # from one to the next
ROW_PIPS = 8
MOST_PIPS = 24  # beyond that, each stands for several stages
FADE_METRES = 5.0, 13.0  # from the eye: gone, and whole


class SignPart(NamedTuple):
    """One shape of the sign, as seen from in front."""

    mesh: Mesh
    at: Vec3
    size: Vec3
    color: Color
    roll: float = 0.0


def _arc(inner: float, outer: float, first: float, last: float, steps: int) -> list[list[Vec2]]:
    """Part of a ring, anticlockwise between two angles."""
    angles = [radians(first + (last - first) * n / steps) for n in range(steps + 1)]
    return [
        [(r * cos(angle), r * sin(angle)) for r, angle in ((inner, a), (outer, a), (outer, b), (inner, b))]
        for a, b in pairwise(angles)
    ]


@Model
def lock_body() -> Shapes:
    yield put(painted(meshes.soft_box(), OWN), ORIGIN, (1.3, 1.0, 0.4))
    yield ball((0, 0.1, 0), (0.36, 0.36, 0.6), "black")
    yield box((0, -0.14, 0), (0.14, 0.36, 0.46), "black")


def shackle() -> Geometry:
    legs = ([(x, -0.5), (x + 0.22, -0.5), (x + 0.22, 0.0), (x, 0.0)] for x in (-0.5, 0.28))
    return meshes.extrude(*_arc(0.28, 0.5, 0, 180, 8), *legs)


def lap_arrow() -> Geometry:
    """An arrow that goes round in a circle."""
    return meshes.extrude(*_arc(0.23, 0.39, 70, 360, 14), [(0.12, 0.0), (0.5, 0.0), (0.29, 0.27)])


def disc() -> Geometry:
    return meshes.extrude([(0.5 * cos(tau * n / 20), 0.5 * sin(tau * n / 20)) for n in range(20)])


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
    scale = 1.0
    opacity = gate.sign_opacity
    if gate.eye:
        metres = dist(gate.eye, middle)
        gone, whole = FADE_METRES
        facing = turn(yaw_of(subtract(middle, gate.eye)))
        scale = clamp(metres / 22, 1.0, 1.6)
        opacity = clamp((metres - gone) / (whole - gone), 0.0, opacity)
    if not opacity:
        return []
    middle = place(above(middle, scale - 1), facing, (0.0, 0.0, 0.5))  # in front of a flag's pole
    parts = []
    for mesh, (x, y, z), (width, height, depth), color, roll in _layout(now, gate):
        at = place(middle, facing, (x * scale, y * scale, z))
        size = width * scale, height * scale, depth
        rotation = combine(facing, turn(roll=roll)) if roll else facing
        parts.append(Instance(mesh, at, size, rgb(color), rotation, glow=0.75, layer=Layer.SHADOWLESS))
    return parts if opacity == 1.0 else [part.faded(opacity) for part in parts]


def _layout(now: DrawState, gate: Gate) -> Iterator[SignPart]:
    """As a finish opens its shackle springs up, and then the lock and the pips swell and vanish."""
    if not gate.is_last_lap:
        yield SignPart(disc, (0.0, 0.3, -0.2), (2.1, 2.1, 0.08), "dark")
        yield SignPart(
            lap_arrow, (0.0, 0.3, -0.1), (1.9, 1.9, 0.1), "white", 0.0 if gate.is_shut else 3 * now.tick
        )
    opened = openness(now, gate)
    pop = clamp(opened * 2.5 - 1.5, 0.0, 1.0)
    size = (1 + 2 * pop) * (1 - pop * pop)
    if not size:
        return
    lock, y = (size, 0.0) if gate.is_last_lap else (0.5 * size, 0.15)
    lift = min(opened * 6, 1.0)
    rattle = 0.1 * sin(now.tick * 0.9) if gate.is_touched and gate.is_shut else 0.0
    yield SignPart(lock_body, (rattle, y, 0.1), (1.3 * lock, lock, 0.5 * lock), "gold")
    over = rattle, y + (0.8 + 0.4 * lift) * lock, 0.1
    yield SignPart(
        shackle, over, (lock, lock, 0.2 * lock), "#5b6480" if gate.is_last_lap else "gray", -30 * lift
    )
    if gate.needed:
        yield from _pips(gate, PIP_METRES * size)


def _pips(gate: Gate, apart: float) -> Iterator[SignPart]:
    """On a dark plate, a disc for each stage that has been reached and a ring for each that has not."""
    count = min(gate.needed, MOST_PIPS)
    lit = gate.reached * count // gate.needed
    rows = ceil(count / ROW_PIPS)
    across = ceil(count / rows)
    middle = 1.6 + PIP_METRES * rows / 2
    yield SignPart(
        meshes.box, (0.0, middle, 0.0), (apart * (across + 0.3), apart * (rows + 0.2), 0.1), "dark"
    )
    for number in range(count):
        row, column = divmod(number, across)
        at = apart * (column - (across - 1) / 2), middle + apart * ((rows - 1) / 2 - row), 0.08
        mesh, color = (disc, REACHED) if number < lit else (empty_pip, WAITING)
        yield SignPart(mesh, at, (0.8 * apart, 0.8 * apart, 0.1), color)
