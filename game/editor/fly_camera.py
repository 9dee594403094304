"""The maker's camera, which flies free."""

from math import dist, radians, sin

from engine.camera import Camera
from engine.geometry import Bounds, Vec3, add, clamp, facing, mix, scaled, subtract
from game.courses.plan import Plan
from game.editor.shaping import middle
from game.sim.limits import WORLD_METRES

METRES_A_SECOND = 16.0
HURRY = 3.0
NOTCH_SHARE = 0.14  # of the way to what is under the pointer
NEAREST_METRES = 4.0
USUAL_METRES = 28.0


class FlyCamera:
    def __init__(self, plan: Plan, fov: float) -> None:
        self.fov = fov
        self.yaw = plan.forward + 20
        self.pitch = 38.0
        self.reach = USUAL_METRES  # how far off the work is, which sets the pace of a pan or a zoom
        x, z = facing(plan.forward)
        self.eye = self._last_eye = self._back_from(add(plan.spawn, (x * 9, 0.0, z * 9)))

    @property
    def moving(self) -> bool:
        return self._last_eye != self.eye

    def camera(self, blend: float = 1.0) -> Camera:
        return Camera(mix(self._last_eye, self.eye, blend), self.yaw, self.pitch, self.fov)

    def look(self, right_degrees: float, down_degrees: float) -> None:
        self.yaw, self.pitch = self.yaw - right_degrees, clamp(self.pitch + down_degrees, -89.0, 89.0)

    def tick(self, right: float, up: float, ahead: float) -> None:
        """Flies so many metres. Ahead is level, so that a maker who looks down does not dive."""
        (x, z) = facing(self.yaw)
        self._last_eye = self.eye
        self.eye = _bounded(add(self.eye, (x * ahead - z * right, up, z * ahead + x * right)))

    def shift(self, offset: Vec3) -> None:
        self.eye = self._last_eye = _bounded(add(self.eye, offset))

    def zoom(self, way: Vec3, metres: float, notches: float) -> None:
        """Towards something that is so far off in a direction."""
        metres = clamp(metres, NEAREST_METRES, 1000.0)
        self.reach = clamp(metres * (1 - NOTCH_SHARE) ** notches, 1.0, 1000.0)
        self.shift(scaled(way, metres - self.reach))

    def frame(self, box: Bounds) -> None:
        """Go to where a box fits between the panels."""
        radius = dist(box[:3], box[3:]) / 2
        self.reach = clamp(radius * 1.25 / sin(radians(self.fov / 2)), 16.0, 600.0)
        self.eye = self._last_eye = self._back_from(middle(box))

    def _back_from(self, point: Vec3) -> Vec3:
        return subtract(point, scaled(Camera(point, self.yaw, self.pitch).axes()[2], self.reach))


def _bounded(point: Vec3) -> Vec3:
    x, y, z = (clamp(part, -1.1 * WORLD_METRES, 1.1 * WORLD_METRES) for part in point)
    return x, y, z
