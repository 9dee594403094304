"""Puts a legend's badges on the pieces: on the faces of a block, and over lava and anything else."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import atan2, degrees, dist, hypot
from typing import NamedTuple

from engine.camera import Camera
from engine.geometry import Vec3, above, clamp
from engine.rotation import UPRIGHT, Quat, combine, place, turn
from engine.scene import Instance, Layer
from game.pieces.hazard import Lethal
from game.pieces.piece import DrawState, Piece
from game.pieces.ramp import Ramp
from game.view.legend import Badge, Legend
from game.view.symbols import badge_mesh, done_badge

SIGHT_METRES = 60.0
LIFT_METRES = 0.035  # from a face to its badge
SIDE_LIFT_METRES = 0.07  # clear of the frame round a switched piece
THICKNESS_METRES = 0.03
EDGE_METRES = 0.55
LEAST_METRES = 0.9  # a badge on a thinner edge hangs below it
MOST_METRES = 2.0
APART_METRES = 12.0  # a long face repeats its badges
MOST_REPEATS = 4
ROUND_SHARE = 0.7  # of a disc's width, for the square that fits in it
SIDES = [turn(yaw, 90) for yaw in (0, 90, 180, 270)]
UNDERSIDE = turn(0, 180)


class Face(NamedTuple):
    """A rectangle of a piece's surface, measured from the piece. Its rotation takes +Y to its normal."""

    middle: Vec3
    rotation: Quat
    width: float
    height: float


class Look(NamedTuple):
    """Where a piece's badges are, which lasts as long as its key does."""

    key: object
    on_faces: list[Instance]
    floating_over: list[Vec3]


class BadgeRenderer:
    """Draws the badges of the pieces in sight, and keeps those that have not changed since the last frame."""

    def __init__(self, legend: Legend) -> None:
        self._legend = legend
        self._drawn: dict[int, Look] = {}

    def draw(
        self,
        pieces: Iterable[tuple[int, Piece, DrawState, float]],
        camera: Camera,
        feet: Vec3 | None = None,
        signals_on: frozenset[str] = frozenset(),
    ) -> list[Instance]:
        """The badges of pieces that have any. Each is given with its index, state and opacity."""
        instances = []
        facing = turn(camera.yaw, 90 - camera.pitch)
        before = self._drawn
        self._drawn = {}
        for index, piece, now, opacity in pieces:
            pose = centre, _ = piece.transform_at(now.tick)
            if dist(centre, camera.eye) > SIGHT_METRES + max(piece.size):
                continue
            badges = self._legend.shown(index, signals_on)
            from_below = camera.eye[1] < centre[1] or piece.tilts
            key = pose, now.done, opacity, from_below, badges, piece
            look = before.get(index)
            if not look or look.key != key:
                on_faces = _faded(_on_faces(piece, now, badges, from_below), opacity)
                look = Look(key, on_faces, [] if now.done else _floating_over(piece, pose))
            self._drawn[index] = look
            instances += look.on_faces
            for point in look.floating_over:
                if dist(point, camera.eye) < SIGHT_METRES + piece.size[1]:
                    instances += _faded(_floating(piece, point, badges, camera.eye, facing, feet), opacity)
        return instances


def _on_faces(piece: Piece, now: DrawState, badges: Sequence[Badge], from_below: bool) -> Iterator[Instance]:
    """The badges on each face of a block, or a pad's own on its top."""
    if cap := piece.cap(now):
        width, height, depth = cap.size
        middle = place(cap.position, cap.rotation, (0.0, height / 2 + 0.01, 0.0))
        yield _instance(badges[0], middle, cap.rotation, min(0.85 * min(width, depth), 1.3))
    if not piece.fills_shape:
        return
    origin, rotation = piece.transform_at(now.tick)
    for face in _faces(piece, from_below):
        if face.rotation is UPRIGHT and isinstance(piece, Lethal):
            continue  # there it would look like a stepping stone
        turned = combine(rotation, face.rotation)
        middle = place(origin, rotation, face.middle)
        is_side = face.rotation in SIDES
        metres, spots = (_on_side if is_side else _on_top)(face.width / len(badges), face.height)
        for (x, y, z), (number, badge) in product(spots, enumerate(badges)):
            offset = x * len(badges) + _aside(number, len(badges), metres), y, z
            yield _instance(badge, place(middle, turned, offset), turned, metres)


def _on_top(width: float, depth: float) -> tuple[float, list[Vec3]]:
    """The size and places of the badges on a top or an underside. A mere edge has none."""
    room = min(width, depth)
    metres = min(clamp(0.6 * room, LEAST_METRES, MOST_METRES), 0.9 * room)
    return metres, [(x, LIFT_METRES, z) for x in _spread(width) for z in _spread(depth) if room > EDGE_METRES]


def _on_side(width: float, height: float) -> tuple[float, list[Vec3]]:
    """Likewise on a side. They hang from its top, but on a wide door they flank the place for a lock."""
    metres = min(clamp(0.6 * min(width, height), LEAST_METRES, MOST_METRES), 0.9 * width)
    drop = max((metres - height) / 2 + 0.04, min(0.0, metres * 0.65 - height / 2))
    is_door = min(width, 2 * height) > 2.5 * MOST_METRES
    across = _spread(width, 2 if is_door else 1)
    down = [0.0 if is_door else drop] if height < APART_METRES / 2 else _spread(height, 2)
    return metres, [(x, SIDE_LIFT_METRES, z) for x in across for z in down]


def _faces(piece: Piece, from_below: bool) -> Iterator[Face]:
    """A block's top and sides, and its underside if that may be seen. A round one has four narrow sides."""
    width, height, depth = piece.size
    depth = width if piece.is_round else depth
    share = ROUND_SHARE if piece.is_round else 1.0
    if from_below:
        yield Face((0.0, -height / 2, 0.0), UNDERSIDE, width * share, depth * share)
    if isinstance(piece, Ramp):
        yield Face((0.0, 0.0, 0.0), turn(0, degrees(atan2(height, depth))), width, hypot(height, depth))
        yield Face((0.0, 0.0, -depth / 2), SIDES[2], width, height)
        for side, rotation in (1, SIDES[1]), (-1, SIDES[3]):
            yield Face((side * width / 2, -height / 4, -depth / 4), rotation, depth / 2, height / 2)
        return
    yield Face((0.0, height / 2, 0.0), UPRIGHT, width * share, depth * share)
    middles = (0.0, 0.0, depth / 2), (width / 2, 0.0, 0.0), (0.0, 0.0, -depth / 2), (-width / 2, 0.0, 0.0)
    for middle, rotation, across in zip(middles, SIDES, (width, depth) * 2, strict=True):
        yield Face(
            middle, rotation, min(across * share, 2 * MOST_METRES) if piece.is_round else across, height
        )


def _spread(metres: float, fewest: int = 1) -> list[float]:
    """Even places along a length, measured from its middle."""
    count = int(clamp(round(metres / APART_METRES), fewest, MOST_REPEATS))
    return [metres * ((number + 0.5) / count - 0.5) for number in range(count)]


def _floating_over(piece: Piece, pose: tuple[Vec3, Quat]) -> list[Vec3]:
    """The points of a piece that have badges overhead: its centre, or several on a lake of lava."""
    if not piece.fills_shape:
        return [pose[0]]
    if not isinstance(piece, Lethal):
        return []
    width, _, depth = piece.size
    _, spots = _on_top(ROUND_SHARE * width, ROUND_SHARE * width) if piece.is_round else _on_top(width, depth)
    return [place(*pose, spot) for spot in spots]


def _floating(
    piece: Piece, centre: Vec3, badges: Sequence[Badge], eye: Vec3, facing: Quat, feet: Vec3 | None
) -> Iterator[Instance]:
    """Badges that face the camera from over a piece, and grow with distance so that they can be read.

    Those of a pad shrink away as the player comes to it, since it has its own on its top.
    """
    metres = clamp(dist(centre, eye) * 0.05, 0.8, 1.8)
    middle = above(centre, piece.size[1] / 2 + clamp(piece.headroom, 0.5, 1.5) + metres / 2)
    if feet and piece.cap(DrawState()):
        metres *= clamp(dist(centre, feet) / 2 - 1, 0.0, 1.0)
    for number, badge in enumerate(badges if metres else ()):
        offset = _aside(number, len(badges), metres), 0.0, 0.0
        yield _instance(badge, place(middle, facing, offset), facing, metres)


def _aside(number: int, count: int, metres: float) -> float:
    """How far one of a row of badges is from the row's middle."""
    return (number - (count - 1) / 2) * metres * 1.05


def _instance(badge: Badge, position: Vec3, rotation: Quat, metres: float) -> Instance:
    size = metres, THICKNESS_METRES, metres
    mesh = done_badge if badge.is_done else badge_mesh(badge.symbol)
    return Instance(mesh, position, size, badge.color, rotation, glow=1.0, bevel=0.0, layer=Layer.SHADOWLESS)


def _faded(parts: Iterable[Instance], opacity: float) -> list[Instance]:
    return list(parts) if opacity == 1.0 else [part.faded(opacity) for part in parts]
