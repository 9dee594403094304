"""Where a new piece lands: on the surface under the pointer, or in mid-air level with the last one."""

from dataclasses import replace
from typing import Any, NamedTuple

from engine.geometry import Vec3, add
from engine.tilted import UP, Frame
from game.editor.groups import deck_of
from game.editor.layout import Layout, Ray
from game.editor.shaping import box_round, displacement, moved, neat
from game.editor.snapping import Snap
from game.editor.space import Space
from game.pieces import KINDS
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece

FURTHEST_METRES = 150.0
WALL_METRES = 0.75  # the thickest


class Landing(NamedTuple):
    piece: Piece  # as it would be written, but for its parent
    deck: int | None  # the moving piece that it would ride
    point: Vec3  # where its position is shown


def new_piece(kind: str, yaw: float = 0.0) -> Piece:
    """It takes the yaw only if it has a way that it goes, as a belt, a ramp or a sign does."""
    placeholders: dict[str, Any] = dict(KINDS[kind].placeholders)
    piece = KINDS[kind](position=(0.0, 0.0, 0.0), **placeholders)
    solid = piece.solid_at(0, None)
    has_a_way = any(piece.belt(0)) or (solid and solid.wedge) or piece.size[0] != piece.size[2]
    return replace(piece, yaw=(yaw + 180) % 360 - 180) if has_a_way else piece


def is_slab(piece: Piece) -> bool:
    """Whether it is a floor, whose top goes at the level. Anything else stands on the level."""
    solid = piece.solid_at(0, None)
    (width, height, depth) = piece.size
    lies = piece.rest_height == height / 2 and height <= min(width, depth)
    return lies and (not solid.wedge if solid else isinstance(piece, Lethal))


def is_wall(piece: Piece) -> bool:
    upright = not (piece.starts_mode or piece.tilts)
    return upright and min(piece.size[0], piece.size[2]) <= WALL_METRES < piece.size[1] / 2


def level_after(piece: Piece) -> float:
    """The height at which building goes on from a piece: its top, if that is where a player goes."""
    is_topped = piece.solid_at(0, None) and piece.rest_height == piece.size[1] / 2 and not is_wall(piece)
    return box_round([piece])[4] if is_topped else floor_of(piece)


def floor_of(piece: Piece) -> float:
    return piece.position[1] + (piece.size[1] / 2 if is_slab(piece) else -piece.rest_height)


def landing(piece: Piece, ray: Ray, layout: Layout, tick: float, level: float, snap: Snap) -> Landing | None:
    """None if the pointer is on the sky. On a moving deck it lies as it would with the deck at rest."""
    hit = layout.surface(ray, tick)
    deck = deck_of(layout.plan.pieces, hit.piece) if hit else None
    space = Space(layout, tick, Frame() if deck is None else displacement(layout.pieces[deck], tick))
    placed = _placed(piece, space.ray(ray), space, level, snap)
    return Landing(placed, deck, space.frame.point(placed.position)) if placed else None


def _placed(piece: Piece, ray: Ray, space: Space, level: float, snap: Snap) -> Piece | None:
    hit = space.surface(ray)
    box = box_round([piece])
    rest = piece.position[1] - box[1] + piece.rest_height - piece.size[1] / 2
    above_level = piece.position[1] - box[4] if is_slab(piece) else rest
    free = [0, 2]
    if hit is None:
        metres = ray.to_plane((0.0, level, 0.0), UP)
        if metres is None or metres > FURTHEST_METRES:
            return None
        x, _, z = ray.at(metres)
        at = [x, level + above_level, z]
    elif hit.normal[1] > 0.5:
        at = list(add(hit.point, (0.0, rest, 0.0)))
    else:  # against a side or a ceiling
        axis = max(range(3), key=lambda n: abs(hit.normal[n]))
        at = list(hit.point)
        other = space.piece(hit.piece)
        at[1] = (
            level_after(other) + above_level
            if is_slab(other)
            else _up_a_wall(at[1], box[4] - box[1], other, snap)
        )
        at[axis] = hit.point[axis] + round(hit.normal[axis]) * (box[axis + 3] - box[axis]) / 2
        free = [n for n in free if n != axis]
    x, y, z = (snap.metres(at[n]) if n in free else at[n] for n in range(3))
    placed = replace(piece, position=neat((x, y, z)))
    raw = (at[0] - x) * (0 in free), 0.0, (at[2] - z) * (2 in free)
    return moved(placed, snap.offset(raw, box_round([placed]), space, ()))


def _up_a_wall(y: float, height: float, wall: Piece, snap: Snap) -> float:
    """Its top is a whole number of steps below the wall's, and no higher."""
    top = box_round([wall])[4]
    return top - snap.metres(max(top - y - height / 2, 0.0)) - height / 2
