"""The follow camera. It moves once a tick; the player's own looking is applied at once."""

from dataclasses import replace
from math import atan, atan2, copysign, cos, degrees, dist, hypot, radians, sin, tanh

from engine.camera import Camera
from engine.geometry import Vec2, Vec3, above, add, clamp, eased, facing, mix, scaled, subtract
from engine.rotation import shortest_turn
from engine.tilted import ZERO, norm
from game.courses.plan import Plan
from game.sim.state import Body, State
from game.view.clearance import Clearance
from game.view.framing import framing_for
from game.view.outlook import Outlook
from game.view.route import Route
from game.view.walls import Walls
from game.view.yaw_frame import shift_between, shifted

CHEST_METRES = 1.3
GAZE_DEGREES = 11.0  # it looks this far above the player, who then does not hide the way ahead
FOLLOW = 0.2  # the share of its lag that the camera makes up each tick
FOLLOW_HEIGHT = 0.09
REFRAME = 0.09  # the same for a change of framing
AIM = 0.1  # and for the framing that a flight calls for
FALL_LAG_METRES = 0.8  # the most that it stays above a falling player
SOARING_DEGREES = 14.0  # added to the pitch when the player is far above their takeoff
STEEPEST_DEGREES = 80.0
SKYWARD_DEGREES = -40.0  # the pitch when it looks furthest up
WIDEST_DEGREES = 100.0  # of the field of view, as in the settings
ROUTE_TURN = 0.03  # the share of its angle to the route that it turns each tick
FASTEST_TURN_DEGREES = 2.5  # in a tick
RIDE_TURN = 0.07  # the same for the line that the player rides
RIDE_ASIDE_METRES = 1.6  # it rides beside that line, which would otherwise run through the lens
STEADY = 0.8  # the share of a swing or a zigzag that it does not follow
STEADY_METRES = 4.5  # the most that this leaves between the player and what it looks at
STEADYING = 0.06  # the share of that steadiness that it gains or loses each tick
SWING_DISTANCE = 1.3  # times its own, for both ends of a swing to be in the picture
MANUAL_TICKS = 150  # how long after the player looks round the camera starts to follow the route again
LEAN = 0.1  # the share of a sideways lean that it makes each tick
LEAN_SIGHT_METRES = 18.0  # it leans towards a goal that is this near, and would be at the picture's edge
CHEER_METRES = 10.0  # the distance from which it watches the winner
CHEER_DEGREES = 17.0  # and the pitch
UPRIGHT_ASPECT = 1.15  # in a narrower window there is no room beside the panel
PAN_TICKS = 35, 75  # after the finish: from when, and until when, it turns to make room for the panel


class CameraRig:
    """A third-person camera that follows a body, turns with the route and keeps out of walls."""

    def __init__(self, plan: Plan, body: Body, yaw: float) -> None:
        self.distance = self._usual_distance = plan.camera.distance
        self._physics = plan.physics
        self._route = Route(plan.camera.route, plan.laps > 1) if len(plan.camera.route) > 1 else None
        self.pitch = plan.camera.pitch
        self.auto_turn = True
        self.cut(body, yaw)

    def cut(self, body: Body, yaw: float) -> None:
        """Go straight to a body, as after a respawn. `avoid_walls` must follow."""
        self.yaw = yaw
        self._turn_speed = 0.0
        self._ticks_since_look = MANUAL_TICKS
        self._focus = self._last_focus = self._footing = body.position
        self._takeoff_height = body.position[1]
        self._rise_speed = 0.0
        self._steadiness = 0.0
        self._to_rest = ZERO  # from the feet
        self._is_in_chimney = False
        # A framing is a distance, degrees added to the pitch, and degrees of gaze above the player.
        self._framing = self._last_framing = self.distance, 0.0, GAZE_DEGREES
        self._aim: Vec3 | None = None
        self._lean = 0.0
        self._arm_share = 1.0  # how much of its usual distance the walls leave it
        self._finished_ticks = 0
        self._finish_aside = 0.0  # how far to the right of the winner the finish is
        self._route_metres: float | None = None
        self._clearance = Clearance()

    def look(self, right_degrees: float, down_degrees: float) -> None:
        """Turn the camera at the player's wish. It then stops following the route for a while."""
        self.yaw -= right_degrees
        self.pitch = clamp(self.pitch + down_degrees, SKYWARD_DEGREES, STEEPEST_DEGREES)
        self._ticks_since_look = 0

    def steer(self, right_degrees: float, down_degrees: float, notches: float) -> None:
        """Apply the player's looking and zooming. With no looking, the camera goes on following the route."""
        if right_degrees or down_degrees:
            self.look(right_degrees, down_degrees)
        self.distance = clamp(self.distance * 0.88 ** clamp(notches, -20, 20), 3.0, 24.0)

    def to_world(self, right: float, forward: float) -> Vec2:
        """The world's X and Z of a direction that is given relative to the camera."""
        x, z = facing(self.yaw)
        return x * forward - z * right, z * forward + x * right

    def follow(
        self, state: State, carried: Vec3, goal: Vec3 | None, finished: bool, outlook: Outlook
    ) -> None:
        """Advance by one tick. `carried` is how far the ground moved the body: the camera goes with it."""
        body = state.body
        x, y, z = self._steadied(body.position, outlook.rest)
        self._is_in_chimney = outlook.chimney is not None
        rise_speed = body.velocity[1]
        bounced = rise_speed > max(self._rise_speed, self._physics.jump)
        self._rise_speed = rise_speed
        has_footing = state.supported or bounced or self._is_in_chimney
        self._takeoff_height = y if has_footing else min(self._takeoff_height, y)
        # Holding the height of the last ground through a jump is what keeps the camera from bobbing.
        # Zoomed or pulled in, there is less room in the picture for that.
        room = min(1.0, self._arm_share * self.distance / self._usual_distance)
        slack = (self._physics.jump_height + 0.2) * room**2
        level = max(self._takeoff_height, y - slack)
        self._last_focus = self._focus
        focus_x, focus_y, focus_z = add(self._focus, carried)
        focus_y = clamp(
            focus_y + (level - focus_y) * FOLLOW_HEIGHT, y - slack * 1.4 - 0.2, y + FALL_LAG_METRES
        )
        self._focus = focus_x + (x - focus_x) * FOLLOW, focus_y, focus_z + (z - focus_z) * FOLLOW
        self._footing = x, level, z

        wanted = self._wanted_framing(body.position, outlook)
        self._finished_ticks = self._finished_ticks + 1 if finished else 0
        if goal and 0 < self._finished_ticks < PAN_TICKS[0]:
            self._finish_aside = shift_between(body.position, goal, self.yaw)[0]
        if finished and self._ticks_since_look > self._finished_ticks:
            wide_enough = CHEER_METRES + min(abs(self._finish_aside), 5.0)
            wanted = wide_enough, CHEER_DEGREES - self.pitch, GAZE_DEGREES / 2
        self._last_framing = self._framing
        self._framing = mix(self._framing, wanted, REFRAME)
        lean = self._lean_towards(None if finished or outlook.rest else goal)
        self._lean += ((lean if outlook.heading is None else RIDE_ASIDE_METRES) - self._lean) * LEAN

        self._ticks_since_look += 1
        turn = self._turn(outlook) if self.auto_turn and self._ticks_since_look > MANUAL_TICKS else 0.0
        turn = clamp(turn, -FASTEST_TURN_DEGREES, FASTEST_TURN_DEGREES)
        self._turn_speed += (turn - self._turn_speed) * 0.2
        self.yaw += self._turn_speed

    def avoid_walls(self, walls: Walls | None, feet: Vec3) -> None:
        """Advance the eye by one tick towards a place with no wall between it and the player."""
        rise, reach, _ = self._arm(self._framing)
        usual = shifted(self._focus, self.yaw, (0.0, CHEST_METRES + rise, reach))
        x, y, z = feet
        if walls and self._is_in_chimney:  # there is no room in it, so its walls fade instead
            walls = replace(walls, only_roofs=True)
        chests = [(x, height + CHEST_METRES, z) for height in (y, self._footing[1], self._takeoff_height)]
        self._clearance.update(walls, usual, self.yaw, self._lean, chests)
        _, raised, drawn_back = self._clearance.shift
        self._arm_share = hypot(rise + raised, reach + drawn_back) / hypot(rise, reach)

    def camera(self, blend: float, fov: float, aspect: float = 1.0) -> Camera:
        """The camera `blend` of the way from the last tick to this one."""
        framing = mix(self._last_framing, self._framing, blend)
        yaw = self.yaw - self._turn_speed * (1 - blend)
        rise, reach, pitch = self._arm(framing)
        aside, raised, drawn_back = mix(self._clearance.last_shift, self._clearance.shift, blend)
        height = rise + raised
        behind = reach + drawn_back
        focus = mix(self._last_focus, self._focus, blend)
        eye = shifted(focus, yaw, (aside, CHEST_METRES + rise + raised, behind))
        # Moved by a wall, it still looks at the player. From overhead it opens wider, to see ahead too.
        steeper = degrees(atan2(height, max(behind, 0.5)) - atan2(rise, max(reach, 0.5)))
        gaze = framing[2] * min(1.0, hypot(height, behind) / 8) ** 2
        gaze *= clamp(1 + pitch / 15, 0.0, 1.0)  # none is needed when looking up
        pitch += steeper * (0.45 if steeper > 0 else float(pitch > 0)) - gaze
        fov = min(fov + 0.5 * max(steeper, 0.0), WIDEST_DEGREES)
        return self._panned_for_panel(Camera(eye, yaw, pitch, fov), blend, aspect)

    def _steadied(self, feet: Vec3, rest: Vec3 | None) -> Vec3:
        """The point to follow: the feet, less most of their swing about a point of rest."""
        self._steadiness += ((STEADY if rest else 0.0) - self._steadiness) * STEADYING
        if rest:
            self._to_rest = subtract(rest, feet)
        metres = norm(self._to_rest)
        if not metres:
            return feet
        return add(
            feet,
            scaled(self._to_rest, STEADY_METRES * tanh(self._steadiness * metres / STEADY_METRES) / metres),
        )

    def _wanted_framing(self, feet: Vec3, outlook: Outlook) -> Vec3:
        """The framing to ease towards. In a flight and after it, this is eased too, since a goal can leap."""
        # From higher than a jump it looks further down, to keep the landing in sight.
        soaring = clamp((feet[1] - self._takeoff_height - self._physics.jump_height - 0.2) / 3, 0.0, 1.0)
        usual = self.distance, SOARING_DEGREES * soaring, GAZE_DEGREES * (1 - soaring)
        wanted = usual
        if outlook.is_swinging:
            wanted = self.distance * SWING_DISTANCE, 0.0, GAZE_DEGREES
        elif outlook.goal:
            chest = above(self._focus, CHEST_METRES)
            player, goal = (shift_between(chest, point, self.yaw) for point in (feet, outlook.goal))
            distance, pitch, gaze = framing_for(player, goal, (self.distance, self.pitch, GAZE_DEGREES))
            wanted = distance, pitch - self.pitch, gaze
        if outlook.is_flight:
            self._aim = mix(self._aim or self._framing, wanted, AIM)
        elif self._aim:
            self._aim = mix(self._aim, usual, AIM) if dist(self._aim, usual) > 0.1 else None
        return self._aim or usual

    def _turn(self, outlook: Outlook) -> float:
        """The degrees by which it turns in this tick, towards the way of a ride or of the route."""
        if outlook.heading is not None:
            return shortest_turn(self.yaw, outlook.heading) * RIDE_TURN
        if not self._route:
            return 0.0
        self._route_metres = self._route.metres_along(outlook.rest or self._footing, self._route_metres)
        return shortest_turn(self.yaw, self._route.heading(self._route_metres)) * ROUTE_TURN

    def _arm(self, framing: Vec3) -> Vec3:
        """How far the eye is above and behind the chest, and its pitch."""
        distance = framing[0]
        pitch = clamp(self.pitch + framing[1], SKYWARD_DEGREES, STEEPEST_DEGREES)
        if pitch >= 0:
            return distance * sin(radians(pitch)), distance * cos(radians(pitch)), pitch
        # To look up it comes in close at knee height. Orbiting on would take it under the floor.
        skyward = pitch / SKYWARD_DEGREES
        return -0.6 * skyward, distance + (2.2 - distance) * skyward**0.7, pitch

    def _lean_towards(self, goal: Vec3 | None) -> float:
        """How far to the right the camera should stand, for a goal to be in the picture too."""
        if goal is None or self._route or not self.auto_turn:
            return 0.0
        aside, up, behind = shift_between(self._footing, goal, self.yaw)
        if behind > 0 or abs(up) > 4 or dist(goal, self._footing) > LEAN_SIGHT_METRES:
            return 0.0
        most = self.distance / 3
        in_view = 0.4 * (self.distance - behind)
        return clamp(aside - clamp(aside, -in_view, in_view), -most, most)

    def _panned_for_panel(self, camera: Camera, blend: float, aspect: float) -> Camera:
        """The camera turned so that the winner is beside the finish panel, or below it in a tall window."""
        share = eased((self._finished_ticks + blend - PAN_TICKS[0]) / (PAN_TICKS[1] - PAN_TICKS[0]))
        if not share:
            return camera
        wide, high = camera.spread(aspect)
        if aspect < UPRIGHT_ASPECT:
            return camera._replace(pitch=camera.pitch - share * degrees(atan(0.56 * high)))
        turn = degrees(atan((0.14 + 0.72 / aspect) * wide))  # to the finish's side, so that it shows too
        return camera._replace(yaw=camera.yaw + share * copysign(turn, self._finish_aside + 0.3))
