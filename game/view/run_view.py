"""A run as it is watched: the course, the player, a ghost, particles and the camera."""

from math import dist

from engine.camera import Camera
from engine.geometry import Vec3, above, subtract
from engine.rotation import shortest_turn
from engine.scene import Instance, Scene
from game.courses.course import Course
from game.sim.movement_modes import current_mode
from game.sim.physics import TICK_SECONDS
from game.sim.signals import with_pressed
from game.sim.state import DEATHS, JUMPS, Event, EventKind, State
from game.view.actor import Actor
from game.view.camera_rig import CameraRig
from game.view.character_fade import CharacterFade
from game.view.characters import Costume
from game.view.course_view import CourseView
from game.view.death import DEATH_SECONDS, Death
from game.view.ghost import Ghost
from game.view.landing import blob_shadow, floor_below, landing_ring, plumb_line
from game.view.outfits import TRAIL_TICKS, Outfit, trail_burst
from game.view.outlook import Outlook
from game.view.particles import BURSTS, STEP_BURSTS, Particles
from game.view.piece_memory import PieceMemory, spare_line
from game.view.route import onward_yaw
from game.view.sightline import Sightline

FIREWORK_TICKS = 32
OWN_LEAPS = *JUMPS, EventKind.DIVE
COLORED_BY_PIECE = (
    EventKind.PRESS,
    EventKind.TELEPORT,
    EventKind.THROW,
    EventKind.POWER_UP,
    EventKind.POWER_DOWN,
)


class RunView:
    """Follows a run tick by tick, and makes the scene for any moment between the last two."""

    def __init__(
        self, course_view: CourseView, character: str | Costume, state: State, death_stops_clock: bool = True
    ) -> None:
        self.death_stops_clock = death_stops_clock  # if not, a death is shown while the ticks go on
        self.course_view = course_view
        self.course = course_view.course
        self.actor = Actor(character, state, 0.0)  # `cut` turns it, and the camera
        self.rig = CameraRig(self.course.plan, state.body, 0.0)
        self.outfit = Outfit()
        self.translucent: dict[int, float] = {}  # the opacity of pieces that are always see-through
        self.ghost: Ghost | None = None
        self.watching_ghost = False  # whether the camera is on the ghost, not the player
        self._ghost_course = self.course  # the one that the ghost ran on
        self._particles = Particles()
        self._memory = PieceMemory()
        self._sightline = Sightline(self.course, course_view.walls)
        self._finish_position: Vec3 | None = None  # once one has been touched
        self.cut(state)

    def cut(self, state: State, yaw: float | None = None) -> None:
        """Show a state with no movement towards it, facing this way or else along the route."""
        self._cut_camera(state, yaw)
        self.actor = Actor(self.actor.character, state, self.rig.yaw)
        self.actor.settle(self.course)
        self.death: Death | None = None  # shown in place of the run, until it has played or a tick comes
        self._bounced = False  # whether the player is in the air from a bounce
        self._fade = CharacterFade()

    def follow(self, state: State, events: list[Event]) -> None:
        """Move on by one tick."""
        self._memory.follow(self.course, state)
        earlier_death = self.death
        happened = {event.kind: event for event in events}  # a heap of coins makes one burst
        for event in happened.values():
            self._burst(event, state.tick)
        finish = happened.get(EventKind.FINISH)
        teleport = happened.get(EventKind.TELEPORT)
        if finish and finish.piece is not None:
            piece = self.course.under(state).piece(finish.piece)
            self._finish_position = (piece.obstruction(state.tick) or piece.shape_at(state.tick))[:3]
        if EventKind.RESPAWN in happened:
            cause = next((event for event in events if event.kind in DEATHS), None)
            death = self._death(cause, events, state.tick) if cause and not self.watching_ghost else None
            self.cut(state)
            self.death = death
        elif teleport and teleport.piece is not None:
            self._burst(teleport._replace(position=state.body.position), state.tick)
            there = self.course.names.ids.get(self.course.piece(teleport.piece).leads_to, teleport.piece)
            self.cut(state, self.course.piece(there).yaw or self.rig.yaw)
        else:
            self.death = None
            boosted = state.body.velocity[1] > max(self.actor.state.body.velocity[1], 0)
            thrown = boosted and happened.keys().isdisjoint(OWN_LEAPS)
            self._bounced = not state.supported and (self._bounced or thrown)
            self.actor.follow(self.course, state, self.rig.yaw + 180)
            self._leave_trail(state)
            self._raise_dust(state)
        if not self.watching_ghost:
            self._track(self.actor)
        if not self.death_stops_clock:
            self.death = self.death or earlier_death
            self.play_death(TICK_SECONDS)

    def pose(self, state: State, yaw: float) -> None:
        """Move on by a tick that no run made, for a menu. At rest the character turns to `yaw`."""
        self.actor.follow(self.course, state)
        self._leave_trail(state)
        if not any(state.body.velocity):
            self.actor.face(self.actor.pose.yaw + 0.15 * shortest_turn(self.actor.pose.yaw, yaw))

    def emit_fireworks(self) -> None:
        """Call this each tick, for a burst behind the character now and then."""
        tick = self.actor.state.tick
        if tick % FIREWORK_TICKS == 0:
            x, y, z = self.actor.state.body.position
            self._particles.emit(BURSTS[EventKind.FINISH], (x + tick * 7 % 11 - 5, y - 1, z - 3), tick)

    def play_death(self, seconds: float) -> bool:
        """Show so much more of a death. Returns whether any of it is left."""
        if self.death:
            seconds += self.death.seconds
            self.death = self.death._replace(seconds=seconds) if seconds < DEATH_SECONDS else None
        return self.death is not None

    @property
    def is_showing_death(self) -> bool:
        """Whether a death has begun to play. One that stops the clock never does for a script."""
        return self.death is not None and self.death.seconds > 0

    def follow_ghost(
        self, name: str, character: str | Costume, course: Course, state: State | None, watched: bool = False
    ) -> None:
        """Move the ghost on by one tick, or send it away. The camera stays on it while it is `watched`.

        `course` is the one that the ghost ran on, whose pieces its state names.
        """
        if state is None:
            self.ghost = None
        else:
            if not self.ghost or self.ghost.name != name:
                self.ghost = Ghost(name, character, state, onward_yaw(course, state))
            self.ghost.follow(course, state)
            self._ghost_course = course
            if self.watching_ghost and self.ghost.last_state is state:  # it went there in no time
                self._cut_camera(state, self.rig.yaw)
        self.watch_ghost(watched)
        if self.watching_ghost:
            self._track(self._followed)

    def watch_ghost(self, watched: bool) -> None:
        """Put the camera on the ghost, if there is one, or back on the player."""
        if self.watching_ghost != (watched and self.ghost is not None):
            self.watching_ghost = not self.watching_ghost
            self._cut_camera(self._followed.state)

    def name_tags(self, blend: float, aspect: float, fov: float) -> list[tuple[str, float, float]]:
        """The ghost's name and its place in the picture, if it can be seen."""
        if not self.ghost or self.death:
            return []
        camera = self.rig.camera(blend, fov, aspect)
        place = camera.project(above(self.ghost.feet(blend), 2.3), aspect)
        seen = self.ghost.visibility(blend, self.actor.feet(blend), camera.eye) > 0.4
        return [(self.ghost.name, *place)] if place and seen else []

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool = False) -> Scene:
        """The scene `blend` of the way from the last tick to this one."""
        if death := self.death:
            camera = death.camera._replace(fov=fov + death.camera.fov)
            tick = self.actor.tick(blend)
            scene = self.course_view.scene(
                camera, aspect, death.state, tick, death.faded, reduced_motion, self._memory
            )
            return scene._replace(instances=[*death.draw(reduced_motion), *scene.instances])
        return self.scene_from(self.rig.camera(blend, fov, aspect), blend, aspect, reduced_motion)

    def scene_from(self, camera: Camera, blend: float, aspect: float, reduced_motion: bool) -> Scene:
        """The scene through any camera."""
        actor = self.actor
        tick = actor.tick(blend)
        followed = self._followed
        faded = self.translucent | self._sightline.faded
        scene = self.course_view.scene(
            camera, aspect, actor.state, tick, faded, reduced_motion, self._memory, actor.feet(blend)
        )
        figure = self._fade.over(actor.draw(blend, self.outfit.hat), actor.feet(blend), camera.eye)
        instances = [*figure, *scene.instances]
        if ghost := self.ghost:
            visibility = ghost.visibility(blend, actor.feet(blend), camera.eye)
            instances += ghost.draw_translucent(blend, visibility, camera.eye)
            instances += spare_line(
                self._ghost_course, ghost.state, ghost.feet(blend), ghost.tick(blend), visibility
            )
        if not reduced_motion:
            instances += self._particles.draw(tick)
        feet = followed.feet(blend)
        floor = floor_below(self.course, followed.state, feet)
        if self._bounced and not self.watching_ghost:
            instances += self._landing_marks(feet, floor)
        return scene._replace(
            instances=instances, focus=followed.state.body.position, blob=blob_shadow(feet, floor)
        )

    @property
    def _followed(self) -> Actor:
        """The actor that the camera is on."""
        return self.ghost if self.ghost and self.watching_ghost else self.actor

    def _landing_marks(self, feet: Vec3, floor: float | None) -> list[Instance]:
        """A ring where a long flight will end, or else a plumb line."""
        landing = self._outlook.landing
        return landing_ring(landing.spot, dist(feet, landing.spot)) if landing else plumb_line(feet, floor)

    def _raise_dust(self, state: State) -> None:
        """Emit the particles of a slide, a roll or a ride, at each of its beats."""
        if self.actor.stepped:
            burst = STEP_BURSTS.get(current_mode(self.course.under(state), state).step_sound)
            if burst:
                self._particles.emit(burst, state.body.position, state.tick, self.actor.pose.yaw)

    def _leave_trail(self, state: State) -> None:
        if self.outfit.trail and any(state.body.velocity) and not state.tick % TRAIL_TICKS:
            self._particles.emit(trail_burst(self.outfit.trail, state.tick), state.body.position, state.tick)

    def _burst(self, event: Event, tick: int) -> None:
        """Emit an event's particles. Those of a button, a teleporter or the like take its colour."""
        if event.kind in COLORED_BY_PIECE and event.piece is not None:
            self._particles.add(event, tick, self.course.piece(event.piece).color)
        else:
            self._particles.add(event, tick)

    def _death(self, cause: Event, events: list[Event], tick: int) -> Death:
        """The picture as it is now, with the character moved to where it died."""
        alive = self.actor.state
        offset = subtract(cause.position, alive.body.position)
        figure = [part.moved(offset) for part in self.actor.draw(1.0, self.outfit.hat)]
        state = alive._replace(tick=tick).with_body(position=cause.position)
        # A door that has just shut may be the cause.
        up, down = (
            {event.piece for event in events if event.kind is kind and event.piece is not None}
            for kind in (EventKind.RELEASE, EventKind.PRESS)
        )
        state = with_pressed(self.course, state, (state.progress.pressed - up) | down)
        return Death(state, self.rig.camera(1.0, 0.0), self.translucent | self._sightline.faded, figure)

    def _cut_camera(self, state: State, yaw: float | None = None) -> None:
        self._ground_height = state.body.position[1]  # where the followed actor last stood
        self._outlook = Outlook()
        self.rig.cut(state.body, onward_yaw(self.course, state) if yaw is None else yaw)
        self.rig.avoid_walls(self.course_view.walls, state.body.position)
        self._sightline.update(
            state, self.rig.camera(1.0, 0.0).eye, self.rig.yaw, self._outlook, at_once=True
        )

    def _track(self, actor: Actor) -> None:
        """Move the camera on by one tick, after this actor."""
        state = actor.state
        course = self.course.under(state)
        body = state.body
        height = body.position[1]
        before = actor.last_state.body
        riding = body.ground is not None and body.ground == before.ground and course.piece(body.ground).lift
        rise = height - before.position[1] if riding else 0.0
        carried = body.drift[0] * TICK_SECONDS, rise, body.drift[1] * TICK_SECONDS
        goal = self._finish_position if state.finished else _next_checkpoint(course, state)
        self._outlook = self._outlook.after(course, state, self._ground_height)
        self.rig.follow(state, carried, goal, state.finished and actor is self.actor, self._outlook)
        if state.supported:
            self._ground_height = height
        # Swooping under the course after someone who is falling off it would only make them dizzy.
        is_low = height < self._ground_height - 0.5 and not (self._outlook.landing or self._outlook.chimney)
        lost = is_low and floor_below(course, state, body.position) is None
        self.rig.avoid_walls(None if lost else self.course_view.walls.without_hatches(state), body.position)
        eye = self.rig.camera(1.0, 0.0).eye
        self._sightline.update(state, eye, self.rig.yaw, self._outlook)
        self._fade.update(course, self.actor.state, eye)


def _next_checkpoint(course: Course, state: State) -> Vec3 | None:
    """Where the next checkpoint is. One that only swings is at its middle, or the camera would sway."""
    index = next(iter(course.checkpoints[state.progress.checkpoint :]), None)
    if index is None:
        return None
    piece = course.piece(index)
    return piece.position if piece.simple else piece.centre(state.tick)
