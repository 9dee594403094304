"""Choosing which instances are worth drawing, and in which pass."""

from enum import IntEnum
from math import dist, radians
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats, Indices, Mask
from engine.camera import Camera
from engine.geometry import Area, PixelSize, Vec3
from engine.gfx.batches import ALPHA, CENTRE, GLOW, LAYER, MESH, SIZE, Batches, DrawList, Rows, make_draw_list
from engine.gfx.movers import Movers
from engine.gfx.shadow_map import ShadowVolume
from engine.meshes import DETAIL_LEVELS
from engine.scene import GROUND_SIGHT_METRES, MIST_THINNING, Layer, Scene, Scenery

# Scenery is chosen with this much to spare, and chosen again only when the view has used it up.
SPARE_METRES = 2.5
SPARE_DEGREES = 4.0
DISSOLVES_FROM = 0.8  # of the way to the end of the fog


class Solids(IntEnum):
    """What `cull` takes out of `Layer.SOLID`, to be drawn apart."""

    NEAR = -1  # in sight and in the shadow volume
    UNSEEN = -2  # only in the shadow volume
    DISSOLVING = -3  # fading from sight in front of distant land


class Viewpoint(NamedTuple):
    """One view of a scene."""

    scene: Scene
    size: PixelSize  # in pixels
    shadows: ShadowVolume


class Visibility(NamedTuple):
    """What `visibility` finds. Each array has an entry for each row."""

    distance: Floats  # from the eye
    seen: Mask
    casting: Mask  # a shadow, within the shadow volume
    dissolving: Mask


def visibility(rows: Rows, view: Viewpoint, spare: Floats | float | None = None) -> Visibility:
    """Which rows are in the picture, and which cast shadows.

    With `spare` metres, the answer still holds after rows move that far or the camera turns a little.
    """
    scene, (width, height), shadows = view
    from_eye = rows[:, CENTRE] - scene.camera.eye
    size = rows[:, SIZE]
    layer = rows[:, LAYER]
    distance = np.sqrt(np.einsum("ij,ij->i", from_eye, from_eye))
    slack = radius = np.sqrt(np.einsum("ij,ij->i", size, size)) / 2
    nearest = farthest = distance - radius
    if spare is not None:
        radius = radius + spare
        farthest = nearest + spare
        nearest = nearest - spare
        slack = radius + distance * radians(SPARE_DEGREES)
    fog_end = scene.atmosphere.fog_end
    land = scene.atmosphere.land
    limit = np.where(layer == Layer.BACKDROP.value, np.inf, fog_end)
    if land is not None:
        far = (layer == Layer.DISTANT.value) | (layer == Layer.LIGHT.value) & (rows[:, GLOW] > 0)
        limit[far] = (GROUND_SIGHT_METRES + MIST_THINNING * (rows[:, 1] + size[:, 1] / 2 - land) ** 2)[far]
    solid = layer <= Layer.SHADOWLESS.value
    return Visibility(
        distance,
        scene.camera.sees(from_eye, slack, width / height) & (nearest < limit) & (rows[:, ALPHA] > 0),
        shadows.overlaps(rows[:, CENTRE], radius) & (layer == Layer.SOLID.value),
        solid & (farthest > (np.inf if land is None else DISSOLVES_FROM * fog_end)),
    )


def cull(rows: Rows, result: Visibility, origin: Vec3) -> DrawList:
    """The rows that the camera sees, and the rows that cast into the shadow volume."""
    distance, seen, casting, dissolving = result
    layers = rows[:, LAYER].copy()
    # Near solids first, so that what they hide is never shaded; all else blends from the back.
    order = np.where(layers <= Layer.DISTANT.value, distance, -distance)
    layers[dissolving] = Solids.DISSOLVING.value
    layers[casting] = Solids.UNSEEN.value
    layers[casting & seen] = Solids.NEAR.value
    kept = (seen | casting).nonzero()[0]
    return make_draw_list(rows[kept], origin, layers[kept], order[kept])


class VisibleSet(NamedTuple):
    """The part of some scenery that one view draws, and the camera that it was chosen for."""

    key: object  # all else that it depends on
    camera: Camera
    focus: Vec3
    still: DrawList  # measured from that camera's eye
    movers: Indices  # those that may come into sight, or cast a shadow


class PackedScenery:
    """Scenery as rows, with each view's last `VisibleSet`. Most frames reuse that set."""

    def __init__(self, scenery: Scenery, batches: Batches) -> None:
        groups = scenery.groups
        rows = batches.rows(instance for group in groups.values() for instance in group)
        batches.rows(scenery.expected)
        numbers = np.repeat(list(groups), [len(group) for group in groups.values()])
        moves = np.isin(numbers, list(scenery.movers))
        self._rows = rows[~moves]
        self._groups = numbers[~moves]
        self._moving_groups = numbers[moves]
        self._movers = Movers(rows[moves], [scenery.movers[group] for group in numbers[moves].tolist()])
        number = batches.mesh_number
        self._detail_levels = [
            (number(fine), number(coarse), pixels) for fine, coarse, pixels in DETAIL_LEVELS
        ]
        self._visible_sets: dict[Area, VisibleSet] = {}

    def visible(self, view: Viewpoint, area: Area) -> tuple[Vec3, DrawList, Rows]:
        """The origin to draw from, the still scenery in sight, and the moving rows that may be in sight."""
        scene, size, shadows = view
        last = self._visible_sets.get(area)
        eye, yaw, pitch, fov = scene.camera
        sky = scene.atmosphere  # its colours may change every frame, but do not affect what is visible
        key = size, fov, scene.hidden, sky.fog_end, sky.land, sky.sun_direction, shadows.metres
        if (
            last is None
            or key != last.key
            or abs(yaw - last.camera.yaw) + abs(pitch - last.camera.pitch) > SPARE_DEGREES
            or max(dist(eye, last.camera.eye), dist(shadows.centre, last.focus)) > SPARE_METRES
        ):
            last = self._visible_sets[area] = VisibleSet(key, scene.camera, shadows.centre, *self._cull(view))
        moving = self._movers.at(scene.seconds, last.movers) if len(last.movers) else self._rows[:0]
        return last.camera.eye, last.still, moving

    def _cull(self, view: Viewpoint) -> tuple[DrawList, Indices]:
        """The still scenery to draw, and the indices of the movers that may be seen or cast a shadow."""
        hidden = view.scene.hidden
        movers = self._movers
        result = visibility(self._rows, view, SPARE_METRES)
        result.seen[_among(self._groups, hidden)] = False
        kept = (result.seen | result.casting).nonzero()[0]
        rows = self._rows[kept]
        self._reduce_detail(rows, view)
        still = cull(rows, Visibility._make(each[kept] for each in result), view.scene.camera.eye)
        _, seen, casting, _ = visibility(movers.middles, view, SPARE_METRES + movers.reach)
        return still, ((seen | casting) & ~_among(self._moving_groups, hidden)).nonzero()[0]

    def _reduce_detail(self, rows: Rows, view: Viewpoint) -> None:
        """Give simpler meshes to rows that are small in the picture.

        Thin triangles cost a software renderer most, as it shades whole blocks of pixels along edges.
        """
        camera = view.scene.camera
        width, height, depth = np.abs(rows[:, SIZE]).T + 1e-9
        to_top = rows[:, CENTRE] - camera.eye + np.outer(height, (0, 0.5, 0))
        pixel = np.linalg.norm(to_top, axis=1) * 2 * camera.spread(view.size[0] / view.size[1])[1]
        # A tall one is seen mostly as two straight edges, however few its sides.
        across = np.maximum(width, depth) * np.clip(width / height, 1 / 3, 1) * view.size[1]
        for fine, coarse, pixels in self._detail_levels:
            rows[(rows[:, MESH] == fine) & (across < pixels * pixel), MESH] = coarse


def _among(groups: NDArray[np.int64], numbers: frozenset[int]) -> Mask:
    """Which of the groups are in `numbers`. That is usually empty, and `np.isin` is slow even then."""
    return np.isin(groups, list(numbers)) if numbers else np.zeros(len(groups), bool)
