"""The follow camera. It moves once a tick; the player's own looking is applied at once."""

from math import cos, radians, sin

from engine.camera import Camera
from engine.geometry import Vec2, Vec3, add, clamp, facing, mix
from game.courses.plan import CameraPlan
from game.sim.physics import Physics
from game.sim.state import Body
from game.view.avatar import shortest_turn
from game.view.route import Route

CHEST_METRES = 1.3
GAZE_DEGREES = 11.0  # it looks this far above the player, who then does not hide the way ahead
FOLLOW = 0.2  # the share of its lag that the camera makes up each tick
FOLLOW_HEIGHT = 0.09
REFRAME = 0.09
FALL_LAG_METRES = 0.8
SOARING_DEGREES = 14.0
STEEPEST_DEGREES = 80.0
ROUTE_TURN = 0.03
HANDS_OFF_TICKS = 150  # how long after the player looks round the camera starts to follow the route again


class CameraRig:
    def __init__(self, plan: CameraPlan, body: Body, yaw: float, physics: Physics) -> None:
        self._plan, self._jump, self._jump_height = plan, physics.jump, physics.jump_height
        self._route = Route(plan.route) if len(plan.route) > 1 else None
        self._zoom = plan.distance
        self.cut(body, yaw)

    def cut(self, body: Body, yaw: float) -> None:
        """Go straight to a body, as after a respawn."""
        self.yaw, self.pitch, self._turning, self._hands_off = yaw, self._plan.pitch, 0.0, HANDS_OFF_TICKS
        self._focus = self._last_focus = body.position
        self._launch = body.position[1]  # the height at which the body left the ground
        self._climb = 0.0  # its speed upwards
        self._framing = self._last_framing = self._zoom, 0.0, GAZE_DEGREES  # distance, added pitch and gaze

    def look(self, right_degrees: float, down_degrees: float) -> None:
        self.yaw -= right_degrees
        self.pitch = clamp(self.pitch + down_degrees, 0.0, STEEPEST_DEGREES)
        self._hands_off = 0

    def zoom(self, notches: float) -> None:
        self._zoom = clamp(self._zoom * 0.88 ** clamp(notches, -20, 20), 3.0, 24.0)

    def to_world(self, right: float, forward: float) -> Vec2:
        x, z = facing(self.yaw)
        return x * forward - z * right, z * forward + x * right

    def follow(self, body: Body, carried: Vec3, finished: bool = False) -> None:
        """Move on by a tick. `carried` is how far the ground moved the body: the camera goes with it."""
        x, y, z = body.position
        bounced, self._climb = body.velocity[1] > self._climb, body.velocity[1]
        self._launch = (
            y if body.ground is not None or (bounced and self._climb > self._jump) else min(self._launch, y)
        )
        # Holding the height of the last ground through a jump is what keeps the camera from bobbing.
        # Zoomed in, there is less room in the picture for that.
        slack = (self._jump_height + 0.2) * min(1.0, self._zoom / self._plan.distance) ** 2
        level = max(self._launch, y - slack)
        self._last_focus, (focus_x, focus_y, focus_z) = self._focus, add(self._focus, carried)
        focus_y = clamp(
            focus_y + (level - focus_y) * FOLLOW_HEIGHT, y - slack * 1.4 - 0.2, y + FALL_LAG_METRES
        )
        self._focus = focus_x + (x - focus_x) * FOLLOW, focus_y, focus_z + (z - focus_z) * FOLLOW

        # From higher than a jump it looks further down, to keep the landing in sight. At the finish it
        # looks up, which leaves the character clear of the panel.
        soaring = clamp((y - self._launch - self._jump_height - 0.2) / 3, 0.0, 1.0)
        wanted = self._zoom, SOARING_DEGREES * soaring, GAZE_DEGREES * (1 - soaring + 0.75 * finished)
        self._last_framing, self._framing = self._framing, mix(self._framing, wanted, REFRAME)

        self._hands_off += 1
        turn = 0.0
        if self._route and self._hands_off > HANDS_OFF_TICKS:
            turn = shortest_turn(self.yaw, self._route.heading((x, level, z))) * ROUTE_TURN
        self._turning += (turn - self._turning) * 0.2
        self.yaw += self._turning

    def camera(self, blend: float, fov: float) -> Camera:
        """The camera `blend` of the way from the last tick to this one."""
        distance, added_pitch, gaze = mix(self._last_framing, self._framing, blend)
        yaw, pitch = self.yaw - self._turning * (1 - blend), min(self.pitch + added_pitch, STEEPEST_DEGREES)
        x, y, z = mix(self._last_focus, self._focus, blend)
        (ahead_x, ahead_z), back = facing(yaw), distance * cos(radians(pitch))
        eye = x - ahead_x * back, y + CHEST_METRES + distance * sin(radians(pitch)), z - ahead_z * back
        return Camera(eye, yaw, pitch - gaze * min(1.0, distance / 8) ** 2, fov)
