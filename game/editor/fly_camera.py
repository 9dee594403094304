"""The editor's camera, which flies free."""

from math import dist, radians, sin

from engine.camera import Camera, orbit
from engine.geometry import Bounds, Vec3, add, clamp, facing, mix, scaled
from game.courses.plan import Plan
from game.editor.piece_geometry import middle
from game.sim.limits import WORLD_METRES

METRES_A_SECOND = 16.0
FAST_MULTIPLIER = 3.0  # times the speed, while Shift is held
NOTCH_SHARE = 0.14  # of the way to what is under the pointer
NEAREST_METRES = 4.0
USUAL_METRES = 28.0


class FlyCamera:
    """A free camera. It starts behind the spawn, looking down the course."""

    eye: Vec3
    _last_eye: Vec3  # at the tick before
    pitch = 38.0
    focus_distance = (
        USUAL_METRES  # the distance to what is being worked on, which sets the pace of a pan or a zoom
    )

    def __init__(self, plan: Plan, fov: float) -> None:
        self.fov = fov
        self.yaw = plan.forward + 20
        self._look_at(add(plan.spawn, level_offset(plan.forward, 0.0, 0.0, 9.0)))

    @property
    def moving(self) -> bool:
        return self._last_eye != self.eye

    @property
    def squared_yaw(self) -> float:
        """The way that it faces, to the nearest quarter turn."""
        return squared(self.yaw)

    def camera(self, blend: float = 1.0) -> Camera:
        """The camera to draw with, `blend` of the way from the last tick to this one."""
        return Camera(mix(self._last_eye, self.eye, blend), self.yaw, self.pitch, self.fov)

    def look(self, right_degrees: float, down_degrees: float) -> None:
        self.yaw -= right_degrees
        self.pitch = clamp(self.pitch + down_degrees, -89.0, 89.0)

    def tick(self, right: float, up: float, ahead: float) -> None:
        """Fly so many metres. Ahead is level, so that a maker who looks down does not dive."""
        start = self.eye
        self.shift(level_offset(self.yaw, right, up, ahead))
        self._last_eye = start

    def shift(self, offset: Vec3) -> None:
        """Jump by an offset, with no blending, staying near the world."""
        x, y, z = (clamp(part, -1.1 * WORLD_METRES, 1.1 * WORLD_METRES) for part in add(self.eye, offset))
        self.eye = self._last_eye = x, y, z

    def zoom(self, direction: Vec3, metres: float, notches: float) -> None:
        """Move towards something that is `metres` away in a direction."""
        metres = clamp(metres, NEAREST_METRES, 1000.0)
        self.focus_distance = clamp(metres * (1 - NOTCH_SHARE) ** notches, 1.0, 1000.0)
        self.shift(scaled(direction, metres - self.focus_distance))

    def frame(self, box: Bounds) -> None:
        """Go to where a box fits between the panels."""
        radius = dist(box[:3], box[3:]) / 2
        self.focus_distance = clamp(radius * 1.25 / sin(radians(self.fov / 2)), 16.0, 600.0)
        self._look_at(middle(box))

    def _look_at(self, point: Vec3) -> None:
        self.eye = self._last_eye = orbit(point, self.yaw, self.pitch, self.focus_distance).eye


def squared(yaw: float) -> float:
    """A yaw to the nearest quarter turn."""
    return round(yaw / 90) * 90.0


def level_offset(yaw: float, right: float, up: float, ahead: float) -> Vec3:
    """The world offset for distances that are measured by someone who faces a yaw."""
    x, z = facing(yaw)
    return x * ahead - z * right, up, z * ahead + x * right
