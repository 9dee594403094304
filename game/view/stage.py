"""A run as it is watched: the course, the player, a ghost, particles and the camera."""

from math import dist

from engine.camera import Camera
from engine.color import from_hex
from engine.geometry import Vec3, add, clamp
from engine.scene import Scene, Spot
from game.courses.endless import AnyCourse
from game.sim.collision import floor_under
from game.sim.physics import BODY_RADIUS, TICK_SECONDS
from game.sim.state import Event, Happened, State
from game.view.actor import Actor
from game.view.camera_rig import CameraRig
from game.view.course_view import CourseView
from game.view.particles import Particles
from game.view.route import way_on
from game.view.sightline import Sightline
from game.view.veil import Veil

GHOST, STUNG = from_hex("#ff5cf0"), from_hex("#ff2038")
GHOST_OPACITY = 0.68
STING_TICKS = 36  # how long a hazard leaves the character red
SPOT_DEPTH_METRES = 60.0


class Stage:
    def __init__(self, view: CourseView, character: str, state: State) -> None:
        self.view, plan = view, view.course.plan
        self.player = Actor(character, state, self._way_on(state))
        self.rig = CameraRig(plan.camera, state.body, self._way_on(state), plan.physics)
        self.ghost: Actor | None = None
        self.watching_ghost = False  # whether the camera is on the ghost, not the player
        self._sting_ticks = 0
        self._particles, self._sightline, self._veil = Particles(), Sightline(), Veil()

    @property
    def course(self) -> AnyCourse:
        return self.view.course

    def cut(self, state: State) -> None:
        """Show a state with no movement towards it, facing along the route."""
        self.player = Actor(self.player.character, state, self._way_on(state))
        self.rig.cut(state.body, self._way_on(state))
        self._veil = Veil()

    def follow(self, state: State, events: list[Event]) -> None:
        """Move on by one tick."""
        happened = {event.what for event in events}
        self._sting_ticks = STING_TICKS if Happened.HURT in happened else max(self._sting_ticks - 1, 0)
        for event in events:
            self._particles.add(event, state.tick)
        if Happened.RESPAWN in happened:
            self.cut(state)
        else:
            self.player.follow(state, self.course.physics.speed)
        if not self.watching_ghost:
            self._track(self.player)

    def haunt(self, character: str, state: State | None, watched: bool = False) -> None:
        """Move the ghost on by one tick, or send it away. The camera stays on it while it is `watched`."""
        if state is None:
            self.ghost = None
        else:
            self.ghost = self.ghost or Actor(character, state, self._way_on(state))
            self.ghost.follow(state, self.course.physics.speed)
        self.watch_ghost(watched)
        if self.watching_ghost:
            self._track(self._star)

    def watch_ghost(self, watched: bool) -> None:
        if self.watching_ghost != (watched and self.ghost is not None):
            self.watching_ghost = not self.watching_ghost
            self.rig.cut(self._star.state.body, self._way_on(self._star.state))

    def scene(self, share: float, aspect: float, fov: float, calm: bool = False) -> Scene:
        """The scene `share` of the way from the last tick to this one. `calm` leaves out needless motion."""
        return self.scene_from(self.rig.camera(share, fov), share, aspect, calm)

    def scene_from(self, camera: Camera, share: float, aspect: float, calm: bool) -> Scene:
        state, tick, star = self.player.state, self.player.tick(share), self._star
        scene = self.view.scene(camera, aspect, state, tick, self._sightline.faded, calm)
        player = self.player.draw(share, 1.0, STUNG, 0.8 * self._sting_ticks / STING_TICKS)
        instances = [*self._veil.over(player), *scene.instances]
        if self.ghost:
            feet = self.ghost.feet(share)
            nearness = min(dist(feet, self.player.feet(share)), dist(feet, camera.eye) - 3.0)
            instances += self.ghost.draw(
                share, GHOST_OPACITY * clamp((nearness - 0.3) / 3.0, 0.0, 1.0), GHOST, 0.6
            )
        if not calm:
            instances += self._particles.draw(tick)
        spot = self._landing_spot(star.state, star.feet(share))
        return scene._replace(instances=instances, focus=star.state.body.position, spot=spot)

    @property
    def _star(self) -> Actor:
        """Whoever the camera is on."""
        return self.ghost if self.ghost and self.watching_ghost else self.player

    def _track(self, actor: Actor) -> None:
        state, body, before = actor.state, actor.state.body, actor.last_state.body
        riding = (
            body.ground is not None and body.ground == before.ground and self.course.piece(body.ground).lift
        )
        rise = body.position[1] - before.position[1] if riding else 0.0
        self.rig.follow(
            body, (body.drift[0] * TICK_SECONDS, rise, body.drift[1] * TICK_SECONDS), state.finished
        )
        eye = self.rig.camera(1.0, 0.0).eye
        self._sightline.update(self.course, state, eye)
        self._veil.update(self.course, self.player.state, eye)

    def _way_on(self, state: State) -> float:
        return way_on(self.course, state.checkpoint)

    def _landing_spot(self, state: State, feet: Vec3) -> Spot:
        x, y, z = feet
        floor = y
        if state.body.ground is None:
            column = self.course.within((x - 1, y - SPOT_DEPTH_METRES, z - 1, x + 1, y, z + 1))
            floor, _ = floor_under(column, feet, state) or (y - SPOT_DEPTH_METRES, 0)
        return Spot(add(feet, (0.0, 0.2, 0.0)), BODY_RADIUS * 1.4, floor - 0.6)
