"""A perspective camera that never rolls."""

from functools import lru_cache
from math import atan, cos, degrees, hypot, radians, sin, tan
from typing import NamedTuple

import numpy as np
from pyrr import matrix44

from engine.arrays import Floats, Mask
from engine.geometry import Vec2, Vec3, add, dot, scaled, subtract
from engine.tilted import unit

Matrix = Floats  # for row vectors, as in pyrr: a point times A @ B goes through A first

NEAR_METRES = 0.15
FAR_METRES = 900.0
NARROWEST_ASPECT = 0.9  # a narrower window sees further up and down instead of less to the sides


class Camera(NamedTuple):
    """Where the eye is and which way it looks."""

    eye: Vec3
    yaw: float  # degrees; 0 faces -Z
    pitch: float  # degrees below the horizon
    fov: float = 60.0  # degrees from the bottom of the picture to the top

    def axes(self) -> tuple[Vec3, Vec3, Vec3]:
        """The unit vectors to the right, up and ahead."""
        sy = sin(radians(self.yaw))
        cy = cos(radians(self.yaw))
        sp = sin(radians(self.pitch))
        cp = cos(radians(self.pitch))
        return (cy, 0.0, -sy), (-sy * sp, cp, -cy * sp), (-sy * cp, -sp, -cy * cp)

    def spread(self, aspect: float) -> tuple[float, float]:
        """Half the picture's width and height, one metre ahead."""
        height = tan(radians(self.fov) / 2) * max(1.0, NARROWEST_ASPECT / aspect)
        return height * aspect, height

    def matrix(self, aspect: float, origin: Vec3) -> Matrix:
        """The matrix to clip space, from positions measured from `origin`, which keeps the numbers small."""
        right, up, ahead = self.axes()
        view = np.identity(4)
        view[:3, 0] = right
        view[:3, 1] = up
        view[:3, 2] = np.negative(ahead)
        view[3, :3] = np.subtract(origin, self.eye) @ view[:3, :3]
        fov = degrees(2 * atan(self.spread(aspect)[1]))
        projection: Matrix = matrix44.create_perspective_projection(fov, aspect, NEAR_METRES, FAR_METRES)
        return view @ projection

    def project(self, point: Vec3, aspect: float) -> Vec2 | None:
        """Where a point is in the picture, from (0, 0) at the top left to (1, 1). None if it is behind."""
        across, up, ahead = (dot(axis, subtract(point, self.eye)) for axis in self.axes())
        wide, high = self.spread(aspect)
        return (0.5 + across / ahead / wide / 2, 0.5 - up / ahead / high / 2) if ahead > NEAR_METRES else None

    def through(self, point: Vec2, aspect: float) -> Vec3:
        """The opposite of `project`: the unit direction in which a point of the picture lies."""
        right, up, ahead = self.axes()
        wide, high = self.spread(aspect)
        aside = add(scaled(right, (2 * point[0] - 1) * wide), scaled(up, (1 - 2 * point[1]) * high))
        return unit(add(ahead, aside))

    def sees(self, from_eye: Floats, radius: Floats, aspect: float) -> Mask:
        """Which of many spheres are at least partly in the picture."""
        inside: Mask = np.maximum.reduce(_frustum_normals(self, aspect) @ from_eye.T) < radius
        return inside


def orbit(target: Vec3, yaw: float, pitch: float, distance: float) -> Camera:
    """A camera that looks at `target` from `distance` metres away."""
    ahead = Camera(target, yaw, pitch).axes()[2]
    return Camera(subtract(target, scaled(ahead, distance)), yaw, pitch)


@lru_cache(maxsize=1)
def _frustum_normals(camera: Camera, aspect: float) -> Matrix:
    """The outward normals of the four planes that bound the picture."""
    wide, high = camera.spread(aspect)
    x, y = 1 / hypot(1, wide), 1 / hypot(1, high)
    sides = (x, 0, -wide * x), (-x, 0, -wide * x), (0, y, -high * y), (0, -y, -high * y)
    normals: Matrix = np.array(sides) @ camera.axes()
    return normals
