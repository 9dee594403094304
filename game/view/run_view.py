"""A run as it is watched: the course, the player, a ghost, particles and the camera."""

from math import dist

from engine.camera import Camera
from engine.color import from_hex
from engine.geometry import Vec3, add, around, clamp, grown
from engine.scene import BlobShadow, Scene
from game.courses.course import Course
from game.sim.collision import floor_under
from game.sim.physics import BODY_RADIUS, TICK_SECONDS
from game.sim.state import Event, EventKind, State
from game.view.actor import Actor
from game.view.camera_rig import CameraRig
from game.view.character_fade import CharacterFade
from game.view.course_view import CourseView
from game.view.particles import Particles
from game.view.route import way_on
from game.view.sightline import Sightline

GHOST, STUNG = from_hex("#ff5cf0"), from_hex("#ff2038")
GHOST_OPACITY = 0.68
STING_TICKS = 36  # how long a hazard leaves the character red
BLOB_DEPTH_METRES = 60.0


class RunView:
    def __init__(self, course_view: CourseView, character: str, state: State) -> None:
        self.course_view, plan = course_view, course_view.course.plan
        self.actor = Actor(character, state, self._way_on(state))
        self.rig = CameraRig(plan.camera, state.body, self._way_on(state), plan.physics)
        self.ghost: Actor | None = None
        self.watching_ghost = False  # whether the camera is on the ghost, not the player
        self._sting_ticks = 0
        self._particles, self._sightline, self._fade = Particles(), Sightline(), CharacterFade()

    @property
    def course(self) -> Course:
        return self.course_view.course

    def cut(self, state: State) -> None:
        """Show a state with no movement towards it, facing along the route."""
        self.actor = Actor(self.actor.character, state, self._way_on(state))
        self.rig.cut(state.body, self._way_on(state))
        self._fade = CharacterFade()

    def follow(self, state: State, events: list[Event]) -> None:
        """Move on by one tick."""
        happened = {event.kind: event for event in events}  # a heap of coins makes one burst
        self._sting_ticks = STING_TICKS if EventKind.HURT in happened else max(self._sting_ticks - 1, 0)
        for event in happened.values():
            self._particles.add(event, state.tick)
        if EventKind.RESPAWN in happened:
            self.cut(state)
        else:
            self.actor.follow(state, self.course.physics.speed)
        if not self.watching_ghost:
            self._track(self.actor)

    def follow_ghost(self, character: str, state: State | None, watched: bool = False) -> None:
        """Move the ghost on by one tick, or send it away. The camera stays on it while it is `watched`."""
        if state is None:
            self.ghost = None
        else:
            self.ghost = self.ghost or Actor(character, state, self._way_on(state))
            self.ghost.follow(state, self.course.physics.speed)
        self.watch_ghost(watched)
        if self.watching_ghost:
            self._track(self._followed)

    def watch_ghost(self, watched: bool) -> None:
        if self.watching_ghost != (watched and self.ghost is not None):
            self.watching_ghost = not self.watching_ghost
            self.rig.cut(self._followed.state.body, self._way_on(self._followed.state))

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool = False) -> Scene:
        """The scene `blend` of the way from the last tick to this one."""
        return self.scene_from(self.rig.camera(blend, fov), blend, aspect, reduced_motion)

    def scene_from(self, camera: Camera, blend: float, aspect: float, reduced_motion: bool) -> Scene:
        state, tick, followed = self.actor.state, self.actor.tick(blend), self._followed
        scene = self.course_view.scene(camera, aspect, state, tick, self._sightline.faded, reduced_motion)
        actor = self.actor.draw(blend, 1.0, STUNG, 0.8 * self._sting_ticks / STING_TICKS)
        instances = [*self._fade.over(actor), *scene.instances]
        if self.ghost:
            feet = self.ghost.feet(blend)
            nearness = min(dist(feet, self.actor.feet(blend)), dist(feet, camera.eye) - 3.0)
            instances += self.ghost.draw(
                blend, GHOST_OPACITY * clamp((nearness - 0.3) / 3.0, 0.0, 1.0), GHOST, 0.6
            )
        if not reduced_motion:
            instances += self._particles.draw(tick)
        blob = self._blob_shadow(followed.state, followed.feet(blend))
        return scene._replace(instances=instances, focus=followed.state.body.position, blob=blob)

    @property
    def _followed(self) -> Actor:
        """Whoever the camera is on."""
        return self.ghost if self.ghost and self.watching_ghost else self.actor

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
        self._fade.update(self.course, self.actor.state, eye)

    def _way_on(self, state: State) -> float:
        return way_on(self.course, state.progress.checkpoint)

    def _blob_shadow(self, state: State, feet: Vec3) -> BlobShadow:
        floor = y = feet[1]
        if state.body.ground is None:
            column = self.course.within(grown(around(feet), 1.0, BLOB_DEPTH_METRES, 0.0))
            floor, _ = floor_under(column, feet, state) or (y - BLOB_DEPTH_METRES, 0)
        return BlobShadow(add(feet, (0.0, 0.2, 0.0)), BODY_RADIUS * 1.4, floor - 0.6)
