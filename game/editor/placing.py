"""Where a new piece lands: on the surface under the pointer, or in mid-air level with the last one."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from engine.geometry import Bounds, Vec3, above, add, bounds_of, clamp, dot, level_distance, scaled, subtract
from engine.tilted import UP, ZERO, Transform, cross
from game.courses.design import PrefabCopy
from game.editor.brushes import aim_of
from game.editor.groups import deck_of
from game.editor.layout import Layout, LocalSpace, Ray
from game.editor.piece_geometry import FLUSH_METRES, displacement, moved, piece_bounds, rounded_vector
from game.editor.snapping import Snap
from game.pieces.critter import Critter
from game.pieces.hazard import Lethal
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.sim.hanging import HANDS_METRES

FURTHEST_METRES = 150.0
THICKEST_WALL_METRES = 0.75
THICKEST_FLOOR_METRES = 1.5  # a thicker block at the foot of a prefab is a building
HANG_METRES = HANDS_METRES + 0.6  # from a floor up to a zip line's end, so that the feet clear its edge
AIM_METRES = 4.0  # a new piece's aim is drawn to a floor this far above or below it
# With none there, it looks for one that is between these distances ahead, and this far aside at most.
AHEAD_METRES = 6.0, 32.0
ASIDE_METRES = 2.0
ONE_WAY_METRES = 2.0  # from a floor up to the top of a one-way platform that is placed on it
WALK_SHARES = 1.0, -1.0, 0.75, -0.75, 0.5, -0.5, 0.25, -0.25  # of a critter's path, tried in turn


class DropSpot(NamedTuple):
    """Where a piece would be placed."""

    piece: Piece  # as it would be written, but for its parent
    deck: int | None  # the moving piece that it would ride
    point: Vec3  # where its position is shown


def is_firm(piece: Piece) -> bool:
    """Whether a piece is solid, and is no critter: that stands on a floor, as a flag does."""
    return bool(piece.solid_at(0, None)) and not isinstance(piece, Critter)


def is_slab(piece: Piece) -> bool:
    """Whether a piece is a floor, whose top goes at the building level. Anything else stands on the level."""
    solid = piece.solid_at(0, None)
    width, height, depth = piece.size
    lies_flat = piece.rest_height == height / 2 and height <= min(width, depth)
    return lies_flat and (is_firm(piece) and not solid.wedge if solid else isinstance(piece, Lethal))


def is_wall(piece: Piece) -> bool:
    """Whether a piece is upright, thin and tall, so that nobody is meant to stand on it."""
    width, height, depth = piece.size
    return not (piece.starts_mode or piece.tilts) and min(width, depth) <= THICKEST_WALL_METRES < height / 2


def is_floor(piece: Piece) -> bool:
    """Whether a piece has a top that is meant to be stood on."""
    return is_firm(piece) and piece.rest_height == piece.size[1] / 2 and not is_wall(piece)


def level_after(piece: Piece) -> float:
    """The height at which building goes on from a piece: its top, if that is where a player goes."""
    return piece_bounds(piece)[4] if is_floor(piece) else floor_of(piece)


def floor_of(piece: Piece) -> float:
    """The height of a slab's top, or of the floor that any other piece would stand on."""
    return piece.position[1] + (piece.size[1] / 2 if is_slab(piece) else -piece.rest_height)


def floor_in(copy: Piece, parts: Sequence[Piece]) -> Piece | None:
    """The floor among a prefab copy's parts by which it is placed, or None if it stands, as a house does.

    That is a slab or a log whose top is level with the copy's origin, or else a thin slab under all else that
    is solid.
    """
    solids = [part for part in parts if part.solid_at(0, None)] if isinstance(copy, PrefabCopy) else []
    slabs = [part for part in solids if is_slab(part) and not part.tilts]
    logs = [_slab_for(part) for part in solids if part.is_round and part.tilts]
    floors = [slab for slab in slabs + logs if abs(floor_of(slab) - copy.position[1]) < FLUSH_METRES]
    if slabs and not floors:
        bottom = piece_bounds(*solids)[1]
        lowest = [part for part in solids if piece_bounds(part)[1] < bottom + FLUSH_METRES]
        widest = max(lowest, key=lambda part: part.size[0] * part.size[2])
        floors = [widest] if widest in slabs and widest.size[1] <= THICKEST_FLOOR_METRES else []
    return floors[0] if floors else None


def _slab_for(log: Piece) -> Piece:
    """A floor with the same top as a round piece that lies on its side."""
    box = piece_bounds(log)
    width, height, depth = subtract(box[3:], box[:3])
    height = min(width, height, depth)
    x, _, z = log.position
    return Platform(position=(x, box[4] - height / 2, z), size=(width, height, depth))


def carrying(spot: DropSpot, floor: Piece, copy: Piece) -> DropSpot:
    """Where a prefab's copy would be placed, given the spot for its floor."""
    offset = subtract(copy.position, floor.position)
    position = rounded_vector(add(spot.piece.position, offset))
    return DropSpot(replace(copy, position=position), spot.deck, add(spot.point, offset))


def drop_spot(
    piece: Piece, ray: Ray, layout: Layout, tick: float, level: float, snap: Snap
) -> DropSpot | None:
    """Where a click along a ray would place a piece, or None if it is on the sky.

    On a moving deck the piece lies as it would with the deck at rest.
    """
    hit = layout.surface(ray, tick)
    deck = deck_of(layout.plan.pieces, hit.piece) if hit else None
    space = LocalSpace(layout, tick, Transform() if deck is None else displacement(layout.pieces[deck], tick))
    ray = space.ray(ray)
    hit = space.surface(ray)
    box = piece_bounds(piece)
    above_floor = piece.position[1] - box[1] + piece.rest_height - piece.size[1] / 2
    above_level = piece.position[1] - box[4] if is_slab(piece) else above_floor
    snapped_axes = {0, 2}
    if hit is None:
        metres = ray.to_plane((0.0, level, 0.0), UP)
        if metres is None or metres > FURTHEST_METRES:
            return None
        at = list(ray.at(metres))
        at[1] = level + above_level
    elif hit.normal[1] > 0.5:
        at = list(hit.point)
        at[1] += ONE_WAY_METRES + above_level if piece.is_one_way and is_slab(piece) else above_floor
    else:  # against a side or a ceiling
        at = list(hit.point)
        other = space.piece(hit.piece)
        if is_slab(other):
            at[1] = level_after(other) + above_level
        else:  # the piece's top is a whole number of steps below the wall's, and no higher
            top = piece_bounds(other)[4]
            half_height = (box[4] - box[1]) / 2
            at[1] = top - snap.metres(max(top - at[1] - half_height, 0.0)) - half_height
        axis = max(range(3), key=lambda n: abs(hit.normal[n]))
        at[axis] = hit.point[axis] + round(hit.normal[axis]) * (box[axis + 3] - box[axis]) / 2
        snapped_axes.discard(axis)
    x, y, z = (snap.metres(at[n]) if n in snapped_axes else at[n] for n in range(3))
    piece = replace(piece, position=rounded_vector((x, y, z)))
    # What the grid took off may still line it up with a neighbour.
    piece = moved(piece, snap.offset((at[0] - x, 0.0, at[2] - z), piece_bounds(piece), space, ()))
    return DropSpot(_fitted(piece, space), deck, space.frame.point(piece.position))


def aimed_at(piece: Piece, floor: Vec3) -> Vec3:
    """The `end` or the `target` by which a piece takes the player to a point on a floor."""
    lift = HANG_METRES if aim_of(piece) == "end" else 0.0
    return rounded_vector(subtract(above(floor, lift), piece.position))


def _fitted(piece: Piece, space: LocalSpace) -> Piece:
    """A new piece that aims at any floor where it points, or a critter whose path stays on its own."""
    if aim := aim_of(piece):
        offset = getattr(piece, aim)
        end = add(piece.position, offset)
        floor = floor_near(space, end, AIM_METRES) or _floor_ahead(space, piece, offset)
        return replace(piece, **{aim: aimed_at(piece, floor)}) if floor else piece  # type: ignore[arg-type]
    if isinstance(piece, Critter) and piece.path and len(piece.path.points) == 1:
        feet = above(piece.position, -piece.rest_height)
        for share in WALK_SHARES:
            point = rounded_vector(scaled(piece.path.points[0], share))
            if all(floor_near(space, add(feet, scaled(point, part)), 0.1) for part in (0.5, 1.1)):
                return replace(piece, path=replace(piece.path, points=(point,)))
    return piece


def _floor_ahead(space: LocalSpace, piece: Piece, offset: Vec3) -> Vec3 | None:
    """The middle of another floor along a piece's aim: of several, the one that is nearest to its end."""
    reach = level_distance(ZERO, offset)
    if not reach:
        return None
    ahead = offset[0] / reach, 0.0, offset[2] / reach
    across = cross(ahead, UP)
    start = above(piece.position, -piece.rest_height)
    least, most = AHEAD_METRES
    way = bounds_of(*(space.frame.point(add(start, scaled(ahead, metres))) for metres in AHEAD_METRES))
    spots = []
    for other in filter(is_floor, map(space.piece, space.layout.near(way, 2 * AIM_METRES))):
        box = piece_bounds(other)
        away = subtract(other.position, start)
        along = dot(away, ahead)
        aside = clamp(dot(away, across), -ASIDE_METRES, ASIDE_METRES)
        x, _, z = add(start, add(scaled(ahead, along), scaled(across, aside)))
        is_level_enough = -2 * AIM_METRES <= box[4] - start[1] <= AIM_METRES
        is_another = not _covers(box, start[0], start[2])
        if least <= along <= most and is_level_enough and is_another and _covers(box, x, z):
            spots.append((abs(along - reach), (x, box[4], z)))
    return next(filter(None, (floor_near(space, spot, 0.5) for _, spot in sorted(spots))), None)


def _covers(box: Bounds, x: float, z: float) -> bool:
    return box[0] <= x <= box[3] and box[2] <= z <= box[5]


def floor_near(space: LocalSpace, point: Vec3, metres: float) -> Vec3 | None:
    """The highest spot of a floor that is straight above or below a point, and within so many metres."""
    hit = space.surface(Ray(above(point, metres), scaled(UP, -1.0), 2 * metres))
    return hit.point if hit and hit.normal[1] > 0.5 else None
