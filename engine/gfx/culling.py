"""Choosing which instances are worth drawing."""

from collections.abc import Callable, Iterable
from math import dist, radians
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine.camera import Camera
from engine.geometry import Area, Vec3
from engine.gfx.batches import ALPHA, GLOW, LAYER, Bundle, Rows, bundle
from engine.gfx.shadow_map import ShadowVolume
from engine.scene import GROUND_SIGHT_METRES, MIST_THINNING, Instance, Layer, Scene, Scenery

# Scenery is chosen with this much to spare, and chosen again only when the view has used it up.
SPARE_METRES = 2.5
SPARE_DEGREES = 4.0
DISSOLVES_FROM = 0.8  # of the way to the end of the fog


class Viewpoint(NamedTuple):
    scene: Scene
    aspect: float
    shadows: ShadowVolume


class Visible(NamedTuple):
    near: Bundle  # the solids in sight that are in the shadow volume
    dissolving: Bundle  # the solids that are fading from sight in front of distant land
    rest: Bundle  # all else in sight
    casting: Bundle


def choose(
    rows: Rows, view: Viewpoint, origin: Vec3, spare: bool = False, shown: NDArray[np.bool_] | bool = True
) -> Visible:
    """The rows that the camera sees, and the rows that cast into the shadow volume."""
    scene, aspect, shadows = view
    from_eye = rows[:, :3] - scene.camera.eye
    distance = np.sqrt(np.einsum("ij,ij->i", from_eye, from_eye))
    radius = np.sqrt(np.einsum("ij,ij->i", rows[:, 3:6], rows[:, 3:6])) / 2 + spare * SPARE_METRES
    slack = radius + distance * radians(SPARE_DEGREES) if spare else radius
    seen = scene.camera.sees(from_eye, slack, aspect) & (rows[:, ALPHA] > 0) & shown
    layer = rows[:, LAYER]
    solid, sight = layer == Layer.SOLID, np.where(layer == Layer.BACKDROP, np.inf, scene.atmosphere.fog_end)
    if (land := scene.atmosphere.land) is not None:
        far = (layer == Layer.DISTANT) | (layer == Layer.LIGHT) & (rows[:, GLOW] > 0)
        sight[far] = GROUND_SIGHT_METRES + MIST_THINNING * (rows[far, 1] + rows[far, 4] / 2 - land) ** 2
    seen &= distance - radius < sight
    casting = shadows.holds(rows[:, :3], radius) & solid
    # Near solids first, so that what they hide is never shaded; all else blends from the back.
    order, casters = np.where(layer <= Layer.DISTANT, distance, -distance), rows[casting]
    near, rest = seen & casting, seen & ~casting
    dissolving: Bundle = {}
    if land is not None:
        faint = rest & solid & (distance - radius + 2 * spare * SPARE_METRES > DISSOLVES_FROM * sight)
        rest, dissolving = rest & ~faint, bundle(rows[faint], origin, order[faint])
    return Visible(
        bundle(rows[near], origin, order[near]),
        dissolving,
        bundle(rows[rest], origin, order[rest]),
        bundle(casters, origin, order[casting]),
    )


class _Choice(NamedTuple):
    key: object  # all else that it depends on
    camera: Camera
    focus: Vec3
    visible: Visible


class PackedScenery:
    """Scenery as rows, with the last choice that each view made from it. Most frames reuse that choice."""

    def __init__(self, scenery: Scenery, pack: Callable[[Iterable[Instance]], Rows]) -> None:
        groups = scenery.groups
        self._rows = pack(instance for group in groups.values() for instance in group)
        pack(scenery.expected)
        self._groups = np.repeat(list(groups), [len(group) for group in groups.values()])
        self._choices: dict[Area, _Choice] = {}

    def choose(self, view: Viewpoint, area: Area) -> tuple[Vec3, Visible]:
        """With the origin that all is drawn relative to: the eye when the choice was made."""
        (scene, aspect, shadows), last = view, self._choices.get(area)
        eye, yaw, pitch, fov = scene.camera
        key = aspect, fov, scene.hidden, scene.atmosphere, shadows.metres
        if (
            last is None
            or key != last.key
            or abs(yaw - last.camera.yaw) + abs(pitch - last.camera.pitch) > SPARE_DEGREES
            or max(dist(eye, last.camera.eye), dist(shadows.centre, last.focus)) > SPARE_METRES
        ):
            shown = ~np.isin(self._groups, list(scene.hidden)) if scene.hidden else True
            visible = choose(self._rows, view, eye, spare=True, shown=shown)
            last = self._choices[area] = _Choice(key, scene.camera, shadows.centre, visible)
        return last.camera.eye, last.visible
