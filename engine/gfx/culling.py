"""Choosing which instances are worth drawing, and in which pass."""

from collections.abc import Collection
from enum import IntEnum
from math import dist, radians
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.camera import Camera
from engine.geometry import Area, Vec3
from engine.gfx.batches import ALPHA, CENTRE, GLOW, LAYER, MESH, SIZE, Batches, Bundle, Rows, bundle
from engine.gfx.movers import Movers
from engine.gfx.shadow_map import ShadowVolume
from engine.meshes import COARSER
from engine.scene import GROUND_SIGHT_METRES, MIST_THINNING, Layer, Scene, Scenery

# Scenery is chosen with this much to spare, and chosen again only when the view has used it up.
SPARE_METRES = 2.5
SPARE_DEGREES = 4.0
DISSOLVES_FROM = 0.8  # of the way to the end of the fog


class Solids(IntEnum):
    """What `choose` takes out of `Layer.SOLID`, to be drawn apart."""

    NEAR = -1  # in sight and in the shadow volume
    UNSEEN = -2  # only in the shadow volume
    DISSOLVING = -3  # fading from sight in front of distant land


class Viewpoint(NamedTuple):
    scene: Scene
    size: tuple[int, int]  # in pixels
    shadows: ShadowVolume


class Sight(NamedTuple):
    """For each of some rows."""

    distance: NDArray[np.float64]
    seen: NDArray[np.bool_]
    casting: NDArray[np.bool_]
    faint: NDArray[np.bool_]


def look(rows: Rows, view: Viewpoint, spare: NDArray[np.float64] | float | None = None) -> Sight:
    """With `spare` metres, it also holds for rows that stray so far, and for a slight turn of the camera."""
    scene, (width, height), shadows = view
    from_eye = rows[:, CENTRE] - scene.camera.eye
    size = rows[:, SIZE]
    layer = rows[:, LAYER]
    distance = np.sqrt(np.einsum("ij,ij->i", from_eye, from_eye))
    slack = radius = np.sqrt(np.einsum("ij,ij->i", size, size)) / 2
    gap = farthest = distance - radius
    if spare is not None:
        radius, gap, farthest = radius + spare, gap - spare, gap + spare
        slack = radius + distance * radians(SPARE_DEGREES)
    sight = np.where(layer == Layer.BACKDROP.value, np.inf, scene.atmosphere.fog_end)
    if (land := scene.atmosphere.land) is not None:
        far = (layer == Layer.DISTANT.value) | (layer == Layer.LIGHT.value) & (rows[:, GLOW] > 0)
        sight[far] = (GROUND_SIGHT_METRES + MIST_THINNING * (rows[:, 1] + size[:, 1] / 2 - land) ** 2)[far]
    solid = layer <= Layer.SHADOWLESS.value
    return Sight(
        distance,
        scene.camera.sees(from_eye, slack, width / height) & (gap < sight) & (rows[:, ALPHA] > 0),
        shadows.holds(rows[:, CENTRE], radius) & (layer == Layer.SOLID.value),
        solid & (farthest > (np.inf if land is None else DISSOLVES_FROM * scene.atmosphere.fog_end)),
    )


def choose(rows: Rows, sight: Sight, origin: Vec3) -> Bundle:
    """The rows that the camera sees, and the rows that cast into the shadow volume."""
    distance, seen, casting, faint = sight
    layers = rows[:, LAYER].copy()
    # Near solids first, so that what they hide is never shaded; all else blends from the back.
    order = np.where(layers <= Layer.DISTANT.value, distance, -distance)
    layers[faint] = Solids.DISSOLVING.value
    layers[casting] = Solids.UNSEEN.value
    layers[casting & seen] = Solids.NEAR.value
    kept = (seen | casting).nonzero()[0]
    return bundle(rows[kept], origin, layers[kept], order[kept])


class VisibleSet(NamedTuple):
    key: object  # all else that it depends on
    camera: Camera
    focus: Vec3
    still: Bundle  # measured from that camera's eye
    movers: NDArray[np.intp]  # those that may come into sight, or cast a shadow


class PackedScenery:
    """Scenery as rows, with the last choice that each view made from it. Most frames reuse that choice."""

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
        self._coarser = [
            (batches.number(fine), batches.number(coarse), pixels) for fine, coarse, pixels in COARSER
        ]
        self._choices: dict[Area, VisibleSet] = {}

    def choose(self, view: Viewpoint, area: Area) -> tuple[Vec3, Bundle, Rows]:
        """The origin that all is drawn from, the still scenery in sight, and the movers that may be."""
        (scene, size, shadows) = view
        last = self._choices.get(area)
        eye, yaw, pitch, fov = scene.camera
        air = scene.atmosphere  # its colours may change with every frame, and choose nothing
        key = size, fov, scene.hidden, air.fog_end, air.land, air.sun_direction, shadows.metres
        if (
            last is None
            or key != last.key
            or abs(yaw - last.camera.yaw) + abs(pitch - last.camera.pitch) > SPARE_DEGREES
            or max(dist(eye, last.camera.eye), dist(shadows.centre, last.focus)) > SPARE_METRES
        ):
            last = self._choices[area] = VisibleSet(key, scene.camera, shadows.centre, *self._afresh(view))
        moving = self._movers.at(scene.seconds, last.movers) if len(last.movers) else self._rows[:0]
        return last.camera.eye, last.still, moving

    def _afresh(self, view: Viewpoint) -> tuple[Bundle, NDArray[np.intp]]:
        hidden = view.scene.hidden
        movers = self._movers
        sight = look(self._rows, view, SPARE_METRES)
        sight.seen[_among(self._groups, hidden)] = False
        kept = (sight.seen | sight.casting).nonzero()[0]
        rows = self._rows[kept]
        self._coarsen(rows, view)
        still = choose(rows, Sight._make(each[kept] for each in sight), view.scene.camera.eye)
        _, seen, casting, _ = look(movers.middles, view, SPARE_METRES + movers.reach)
        return still, ((seen | casting) & ~_among(self._moving_groups, hidden)).nonzero()[0]

    def _coarsen(self, rows: Rows, view: Viewpoint) -> None:
        """Thin triangles cost a software renderer most, as it shades whole blocks of pixels along edges."""
        camera = view.scene.camera
        (width, height, depth) = np.abs(rows[:, SIZE]).T + 1e-9
        to_top = rows[:, CENTRE] - camera.eye + np.outer(height, (0, 0.5, 0))
        pixel = np.linalg.norm(to_top, axis=1) * 2 * camera.spread(view.size[0] / view.size[1])[1]
        # A tall one is seen mostly as two straight edges, however few its sides.
        across = np.maximum(width, depth) * np.clip(width / height, 1 / 3, 1) * view.size[1]
        for fine, coarse, pixels in self._coarser:
            rows[(rows[:, MESH] == fine) & (across < pixels * pixel), MESH] = coarse


def _among(groups: NDArray[np.int64], numbers: Collection[int]) -> NDArray[np.bool_]:
    return np.isin(groups, list(numbers)) if numbers else np.zeros(len(groups), bool)
