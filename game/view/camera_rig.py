"""The follow camera. It moves once a tick; the player's own looking is applied at once."""

from math import atan2, cos, degrees, radians, sin

import numpy as np

from engine.camera import Camera
from engine.geometry import Vec2, Vec3, add, clamp, facing, mix
from game.courses.plan import View
from game.sim.state import Body
from game.view.avatar import shortest_turn

CHEST_METRES = 1.3
GAZE_DEGREES = 11.0  # it looks this far above the player, who then does not hide the way ahead
FOLLOW = 0.2  # the share of its lag that the camera makes up each tick
FOLLOW_HEIGHT = 0.09
ROUTE_AHEAD_METRES = 7.0
ROUTE_TURN = 0.03
HANDS_OFF_TICKS = 150  # how long after the player looks round the camera starts to follow the route again


class CameraRig:
    def __init__(self, view: View, body: Body, yaw: float, jump_height: float) -> None:
        self._view, self._jump_height = view, jump_height
        self._route = Route(view.route) if len(view.route) > 1 else None
        self._zoom = self._distance = self._last_distance = view.distance
        self.cut(body, yaw)

    def cut(self, body: Body, yaw: float) -> None:
        """Go straight to a body, as after a respawn."""
        self.yaw, self.pitch, self._turning, self._hands_off = yaw, self._view.pitch, 0.0, HANDS_OFF_TICKS
        self._focus = self._last_focus = body.position
        self._level = body.position[1]

    def look(self, right_degrees: float, down_degrees: float) -> None:
        self.yaw -= right_degrees
        self.pitch = clamp(self.pitch + down_degrees, 0.0, 80.0)
        self._hands_off = 0

    def zoom(self, notches: float) -> None:
        self._zoom = clamp(self._zoom * 0.88 ** clamp(notches, -20, 20), 3.0, 24.0)

    def to_world(self, right: float, forward: float) -> Vec2:
        x, z = facing(self.yaw)
        return x * forward - z * right, z * forward + x * right

    def follow(self, body: Body, carried: Vec3) -> None:
        """Move on by a tick. `carried` is how far the ground moved the body: the camera goes with it."""
        x, y, z = body.position
        self._last_focus, self._last_distance = self._focus, self._distance
        # Holding the height of the last ground through a jump is what keeps the camera from bobbing.
        self._level = y if body.ground is not None else clamp(self._level, y - self._jump_height - 0.2, y)
        focus_x, focus_y, focus_z = add(self._focus, carried)
        focus_y = clamp(
            focus_y + (self._level - focus_y) * FOLLOW_HEIGHT, y - self._jump_height - 1.2, y + 2.0
        )
        self._focus = focus_x + (x - focus_x) * FOLLOW, focus_y, focus_z + (z - focus_z) * FOLLOW
        self._distance += (self._zoom - self._distance) * FOLLOW

        self._hands_off += 1
        wanted = 0.0
        if self._route and self._hands_off > HANDS_OFF_TICKS:
            wanted = shortest_turn(self.yaw, self._route.heading((x, self._level, z))) * ROUTE_TURN
        self._turning += (wanted - self._turning) * 0.2
        self.yaw += self._turning

    def camera(self, share: float, fov: float) -> Camera:
        """The camera `share` of the way from the last tick to this one."""
        yaw = self.yaw - self._turning * (1 - share)
        distance = self._last_distance + (self._distance - self._last_distance) * share
        x, y, z = mix(self._last_focus, self._focus, share)
        (ahead_x, ahead_z), back = facing(yaw), distance * cos(radians(self.pitch))
        eye = x - ahead_x * back, y + CHEST_METRES + distance * sin(radians(self.pitch)), z - ahead_z * back
        return Camera(eye, yaw, self.pitch - GAZE_DEGREES * min(1.0, distance / 8), fov)


class Route:
    """A line of points along a course."""

    def __init__(self, points: tuple[Vec3, ...]) -> None:
        self._points = np.array(points, float)
        self._legs = np.diff(self._points, axis=0)
        self._lengths = np.linalg.norm(self._legs, axis=1).clip(1e-6)
        self._along = np.concatenate([[0], np.cumsum(self._lengths)])

    def heading(self, position: Vec3) -> float:
        """The yaw from the nearest point of the route to one a little further on."""
        offsets = position - self._points[:-1]
        shares = (np.einsum("ij,ij->i", offsets, self._legs) / self._lengths**2).clip(0, 1)
        misses = (offsets - self._legs * shares[:, None]) * (1, 2, 1)  # a floor above or below is not near
        leg = np.einsum("ij,ij->i", misses, misses).argmin()
        here = self._along[leg] + shares[leg] * self._lengths[leg]
        span = here - 0.5, here + ROUTE_AHEAD_METRES
        (x0, x1), (z0, z1) = (np.interp(span, self._along, self._points[:, axis]) for axis in (0, 2))
        return degrees(atan2(x0 - x1, z0 - z1))
