"""Choosing which instances are worth drawing."""

from collections.abc import Callable, Iterable
from math import dist, radians
from typing import NamedTuple

import numpy as np

from engine.geometry import Vec3
from engine.gfx.batches import LAYER, Bundle, Rows, bundle
from engine.gfx.shadow_map import ShadowVolume
from engine.scene import Instance, Layer, Scene, Scenery

# Scenery is chosen with this much to spare, and chosen again only when the view has used it up.
SPARE_METRES = 2.5
SPARE_DEGREES = 4.0

# Solids outside the shadow volume are given a layer of their own, whose shader looks up no shadows.
DISTANT = len(Layer)


class Choice(NamedTuple):
    seen: Bundle
    casting: Bundle


def choose(
    rows: Rows, scene: Scene, aspect: float, shadows: ShadowVolume, origin: Vec3, spare: bool
) -> Choice:
    """The rows that the camera sees, and the rows that cast into the shadow volume."""
    from_eye = rows[:, :3] - scene.camera.eye
    distance = np.sqrt(np.einsum("ij,ij->i", from_eye, from_eye))
    radius = np.sqrt(np.einsum("ij,ij->i", rows[:, 3:6], rows[:, 3:6])) / 2 + spare * SPARE_METRES
    slack = radius + distance * radians(SPARE_DEGREES) if spare else radius
    seen = scene.camera.sees(from_eye, slack, aspect)
    seen &= (distance - radius < scene.atmosphere.fog_end) | (rows[:, LAYER] == Layer.BACKDROP)
    solid = rows[:, LAYER] == Layer.SOLID
    casting = shadows.holds(rows[:, :3], radius) & solid
    # Near solids first, so that what they hide is never shaded; all else blends from the back.
    order = np.where(solid, distance, -distance)
    shown = rows[seen]
    shown[(solid & ~casting)[seen], LAYER] = DISTANT
    return Choice(bundle(shown, origin, order[seen]), bundle(rows[casting], origin, order[casting]))


class PackedScenery:
    """Scenery as rows, with the last choice made from it. Most frames reuse that choice."""

    def __init__(self, scenery: Scenery, pack: Callable[[Iterable[Instance]], Rows]) -> None:
        groups = scenery.groups
        self._rows = pack(instance for group in groups.values() for instance in group)
        pack(scenery.expected)
        self._groups = np.repeat(list(groups), [len(group) for group in groups.values()])
        self._key: object = None
        self._camera, self._focus = (0.0, 0.0), (0.0, 0.0, 0.0)
        self.origin: Vec3 = (0.0, 0.0, 0.0)  # the eye at the last choice: all is drawn relative to it
        self.choice = Choice({}, {})

    def update(self, scene: Scene, aspect: float, shadows: ShadowVolume) -> None:
        eye, yaw, pitch, fov = scene.camera
        key = aspect, fov, scene.hidden, scene.atmosphere, shadows.metres
        turned = abs(yaw - self._camera[0]) + abs(pitch - self._camera[1])
        moved = max(dist(eye, self.origin), dist(shadows.centre, self._focus))
        if key == self._key and turned < SPARE_DEGREES and moved < SPARE_METRES:
            return
        self._key, self._camera, self._focus, self.origin = key, (yaw, pitch), shadows.centre, eye
        self.choice = choose(self._rows, scene, aspect, shadows, eye, spare=True)
        if scene.hidden:
            shown = self._rows[~np.isin(self._groups, list(scene.hidden))]
            self.choice = self.choice._replace(
                seen=choose(shown, scene, aspect, shadows, eye, spare=True).seen
            )
