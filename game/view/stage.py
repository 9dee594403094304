"""A run as it is watched: the course, the player, a ghost, particles and the camera."""

from math import dist

from engine.camera import Camera
from engine.geometry import Vec3, add, clamp, mix
from engine.scene import Instance, Scene, Spot
from game.courses.endless import AnyCourse
from game.sim.collision import floor_under
from game.sim.physics import BODY_RADIUS, TICK_SECONDS
from game.sim.state import Event, Happened, State
from game.view.avatar import Pose, figure
from game.view.camera_rig import CameraRig
from game.view.characters import CHARACTERS
from game.view.course_view import CourseView
from game.view.particles import Particles
from game.view.sightline import Sightline

TELEPORT_METRES = 3.0  # a longer move in one tick is a respawn, and is not blended
SPOT_DEPTH_METRES = 60.0


class Actor:
    """A character that follows a series of states, and is drawn between the last two."""

    def __init__(self, character: str, state: State, yaw: float) -> None:
        self.character = character
        self.state = self._last_state = state
        self.pose = self._last_pose = Pose(yaw)

    def follow(self, state: State, top_speed: float) -> None:
        jumped = dist(state.body.position, self.state.body.position) > TELEPORT_METRES
        self._last_state, self.state = state if jumped else self.state, state
        self._last_pose, self.pose = self.pose, self.pose.after(state.body, top_speed, state.finished)

    @property
    def stepped(self) -> bool:
        """Whether a foot came down in the last tick."""
        return int(self.pose.steps) != int(self._last_pose.steps)

    def face(self, yaw: float) -> None:
        self.pose = self._last_pose = self.pose._replace(yaw=yaw)

    def tick(self, share: float) -> float:
        return self._last_state.tick + (self.state.tick - self._last_state.tick) * share

    def feet(self, share: float) -> Vec3:
        return mix(self._last_state.body.position, self.state.body.position, share)

    def draw(self, share: float, alpha: float) -> list[Instance]:
        pose = self._last_pose.towards(self.pose, share)
        return figure(CHARACTERS[self.character], self.feet(share), pose, alpha) if alpha > 0.01 else []


class Stage:
    def __init__(self, view: CourseView, character: str, state: State) -> None:
        self.view, plan = view, view.course.plan
        self.player = Actor(character, state, self._way_on(state))
        self.rig = CameraRig(plan.camera, state.body, self._way_on(state), plan.physics.jump_height)
        self.ghost: Actor | None = None
        self._particles, self._sightline = Particles(), Sightline()

    @property
    def course(self) -> AnyCourse:
        return self.view.course

    def cut(self, state: State) -> None:
        """Show a state with no movement towards it, facing along the route."""
        self.player = Actor(self.player.character, state, self._way_on(state))
        self.rig.cut(state.body, self._way_on(state))

    def follow(self, state: State, events: list[Event]) -> None:
        """Move on by one tick."""
        before = self.player.state.body
        for event in events:
            self._particles.add(event, state.tick)
        if any(event.what is Happened.RESPAWN for event in events):
            self.cut(state)
        else:
            body, (drift_x, drift_z) = state.body, state.body.drift
            riding = (
                body.ground is not None
                and body.ground == before.ground
                and self.course.piece(body.ground).lift
            )
            rise = body.position[1] - before.position[1] if riding else 0.0
            self.player.follow(state, self.course.physics.speed)
            self.rig.follow(body, (drift_x * TICK_SECONDS, rise, drift_z * TICK_SECONDS))
        self._sightline.update(self.course, state, self.rig.camera(1.0, 0.0).eye)

    def haunt(self, character: str, state: State | None) -> None:
        """Move the ghost on by one tick, or send it away."""
        if state is None:
            self.ghost = None
        else:
            self.ghost = self.ghost or Actor(character, state, self.rig.yaw)
            self.ghost.follow(state, self.course.physics.speed)

    def scene(self, share: float, aspect: float, fov: float, calm: bool = False) -> Scene:
        """The scene `share` of the way from the last tick to this one. `calm` leaves out needless motion."""
        return self.scene_from(self.rig.camera(share, fov), share, aspect, calm)

    def scene_from(self, camera: Camera, share: float, aspect: float, calm: bool) -> Scene:
        state, feet, tick = self.player.state, self.player.feet(share), self.player.tick(share)
        scene = self.view.scene(camera, aspect, state, tick, self._sightline.faded, calm)
        instances = [*self.player.draw(share, 1.0), *scene.instances]
        if self.ghost:
            ghost = self.ghost.feet(share)
            nearness = min(dist(ghost, feet), dist(ghost, camera.eye) - 3.0)
            instances += self.ghost.draw(share, 0.55 * clamp((nearness - 0.3) / 3.0, 0.0, 1.0))
        if not calm:
            instances += self._particles.draw(tick)
        return scene._replace(instances=instances, spot=self._landing_spot(state, feet))

    def _way_on(self, state: State) -> float:
        """The yaw in which the course goes on from the latest checkpoint."""
        index = self.course.checkpoints[state.checkpoint - 1]
        return self.course.forward if index is None or state.checkpoint <= 1 else self.course.piece(index).yaw

    def _landing_spot(self, state: State, feet: Vec3) -> Spot:
        x, y, z = feet
        floor = y
        if state.body.ground is None:
            column = self.course.within((x - 1, y - SPOT_DEPTH_METRES, z - 1, x + 1, y, z + 1))
            floor, _ = floor_under(column, feet, state) or (y - SPOT_DEPTH_METRES, 0)
        return Spot(add(feet, (0.0, 0.2, 0.0)), BODY_RADIUS * 1.4, floor - 0.6)
