"""A run as it is watched: the course, the player, a ghost, particles and the camera."""

from engine.camera import Camera
from engine.geometry import Vec3, add, subtract
from engine.scene import Scene
from game.pieces.piece import Piece
from game.sim.physics import TICK_SECONDS
from game.sim.signals import with_pressed
from game.sim.state import DEATHS, Event, EventKind, State
from game.view.actor import Actor
from game.view.avatar import shortest_turn
from game.view.camera_rig import CameraRig
from game.view.character_fade import CharacterFade
from game.view.characters import Costume
from game.view.course_view import CourseView
from game.view.death import BEAT_SECONDS, Death
from game.view.ghost import Ghost
from game.view.landing import blob_shadow, floor_below, plumb_line
from game.view.outfits import TRAIL_TICKS, Outfit, trail_burst
from game.view.particles import BURSTS, Particles
from game.view.route import onward_yaw
from game.view.sightline import Sightline

FIREWORK_TICKS = 32


class RunView:
    def __init__(
        self, course_view: CourseView, character: str | Costume, state: State, death_stops_clock: bool = True
    ) -> None:
        self.death_stops_clock = death_stops_clock  # if not, a death is shown while the ticks go on
        self.course_view = course_view
        self.course = course_view.course
        self.actor = Actor(character, state, self._onward_yaw(state))
        self.rig = CameraRig(self.course.plan, state.body, self._onward_yaw(state))
        self.outfit = Outfit()
        self.pale: dict[int, float] = {}  # the opacity of pieces that are always see-through
        self.ghost: Ghost | None = None
        self.watching_ghost = False  # whether the camera is on the ghost, not the player
        self._particles = Particles()
        self._sightline = Sightline(self.course, course_view.walls)
        self._flag: Vec3 | None = None  # of the finish that was touched
        self.cut(state)

    def cut(self, state: State, yaw: float | None = None) -> None:
        """Show a state with no movement towards it, facing this way or else along the route."""
        self.actor = Actor(self.actor.character, state, self._onward_yaw(state) if yaw is None else yaw)
        self.actor.settle(self.course)
        self.death: Death | None = None  # shown in place of the run, until its beat is over or a tick comes
        self._bounced = False  # whether the player is in the air from a bounce
        self._fade = CharacterFade()
        self._cut_camera(state, yaw)

    def follow(self, state: State, events: list[Event]) -> None:
        """Move on by one tick."""
        earlier_death = self.death
        happened = {event.kind: event for event in events}  # a heap of coins makes one burst
        for event in happened.values():
            self._particles.add(event, state.tick, *self._own_color(event))
        if (finish := happened.get(EventKind.FINISH)) and finish.piece is not None:
            piece = self.course.under(state).piece(finish.piece)
            self._flag = (piece.obstruction(state.tick) or piece.shape_at(state.tick))[:3]
        if EventKind.RESPAWN in happened:
            cause = next((event for event in events if event.kind in DEATHS), None)
            death = self._death(cause, events, state.tick) if cause and not self.watching_ghost else None
            self.cut(state)
            self.death = death
        elif (teleport := happened.get(EventKind.TELEPORT)) and teleport.piece is not None:
            self._particles.add(
                teleport._replace(position=state.body.position), state.tick, *self._own_color(teleport)
            )
            there = self.course.names.ids.get(self.course.piece(teleport.piece).leads_to, teleport.piece)
            self.cut(state, self.course.piece(there).yaw or self.rig.yaw)
        else:
            self.death = None
            thrown = (
                state.body.velocity[1] > max(self.actor.state.body.velocity[1], 0)
                and EventKind.JUMP not in happened
            )
            self._bounced = not state.supported and (self._bounced or thrown)
            self.actor.follow(self.course, state, self.rig.yaw + 180)
            self._leave_trail(state)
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

    def let_off_fireworks(self) -> None:
        if not (tick := self.actor.state.tick) % FIREWORK_TICKS:
            x, y, z = self.actor.state.body.position
            self._particles.emit(BURSTS[EventKind.FINISH], (x + tick * 7 % 11 - 5, y - 1, z - 3), tick)

    def play_death(self, seconds: float) -> bool:
        """Show so much more of a death. Returns whether any of it is left."""
        if self.death:
            seconds += self.death.seconds
            self.death = self.death._replace(seconds=seconds) if seconds < BEAT_SECONDS else None
        return self.death is not None

    @property
    def is_showing_death(self) -> bool:
        """Whether a death has begun to play. One that stops the clock never does for a script."""
        return self.death is not None and self.death.seconds > 0

    def follow_ghost(
        self, name: str, character: str | Costume, state: State | None, watched: bool = False
    ) -> None:
        """Move the ghost on by one tick, or send it away. The camera stays on it while it is `watched`."""
        if state is None:
            self.ghost = None
        else:
            if not self.ghost or self.ghost.name != name:
                self.ghost = Ghost(name, character, state, self._onward_yaw(state))
            self.ghost.follow(self.course, state)
            if self.watching_ghost and self.ghost.last_state is state:  # it went there in no time
                self._cut_camera(state, self.rig.yaw)
        self.watch_ghost(watched)
        if self.watching_ghost:
            self._track(self._followed)

    def watch_ghost(self, watched: bool) -> None:
        if self.watching_ghost != (watched and self.ghost is not None):
            self.watching_ghost = not self.watching_ghost
            self._cut_camera(self._followed.state)

    def name_tags(self, blend: float, aspect: float, fov: float) -> list[tuple[str, float, float]]:
        """Each name, and the place in the picture that it stands on."""
        if not self.ghost or self.death:
            return []
        camera = self.rig.camera(blend, fov, aspect)
        place = camera.project(add(self.ghost.feet(blend), (0.0, 2.3, 0.0)), aspect)
        seen = self.ghost.visibility(blend, self.actor.feet(blend), camera.eye) > 0.4
        return [(self.ghost.name, *place)] if place and seen else []

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool = False) -> Scene:
        """The scene `blend` of the way from the last tick to this one."""
        if death := self.death:
            camera = death.camera._replace(fov=fov + death.camera.fov)
            state = death.state
            scene = self.course_view.scene(
                camera, aspect, state, self.actor.tick(blend), death.faded, reduced_motion
            )
            return scene._replace(instances=[*death.draw(reduced_motion), *scene.instances])
        return self.scene_from(self.rig.camera(blend, fov, aspect), blend, aspect, reduced_motion)

    def scene_from(self, camera: Camera, blend: float, aspect: float, reduced_motion: bool) -> Scene:
        state = self.actor.state
        tick = self.actor.tick(blend)
        followed = self._followed
        faded = self.pale | self._sightline.faded
        scene = self.course_view.scene(camera, aspect, state, tick, faded, reduced_motion)
        instances = [
            *self._fade.over(self.actor.draw(blend, self.outfit.hat), self.actor.feet(blend), camera.eye),
            *scene.instances,
        ]
        if self.ghost:
            visibility = self.ghost.visibility(blend, self.actor.feet(blend), camera.eye)
            instances += self.ghost.draw_translucent(blend, visibility, camera.eye)
        if not reduced_motion:
            instances += self._particles.draw(tick)
        feet = followed.feet(blend)
        floor = floor_below(self.course, followed.state, feet)
        if self._bounced and not self.watching_ghost:
            instances += plumb_line(feet, floor)
        return scene._replace(
            instances=instances, focus=followed.state.body.position, blob=blob_shadow(feet, floor)
        )

    @property
    def _followed(self) -> Actor:
        """Whoever the camera is on."""
        return self.ghost if self.ghost and self.watching_ghost else self.actor

    def _leave_trail(self, state: State) -> None:
        if self.outfit.trail and any(state.body.velocity) and not state.tick % TRAIL_TICKS:
            self._particles.emit(trail_burst(self.outfit.trail, state.tick), state.body.position, state.tick)

    def _own_color(self, event: Event) -> tuple[str, ...]:
        own = event.kind in (EventKind.PRESS, EventKind.TELEPORT)
        return (self.course.piece(event.piece).color,) if own and event.piece is not None else ()

    def _death(self, cause: Event, events: list[Event], tick: int) -> Death:
        alive = self.actor.state
        figure = [
            part.moved(subtract(cause.position, alive.body.position))
            for part in self.actor.draw(1.0, self.outfit.hat)
        ]
        state = alive._replace(tick=tick, body=alive.body._replace(position=cause.position))
        # A door that has just shut may be the cause.
        buttons = [(event.kind, event.piece) for event in events if event.piece is not None]
        up = {button for kind, button in buttons if kind is EventKind.RELEASE}
        down = {button for kind, button in buttons if kind is EventKind.PRESS}
        state = with_pressed(self.course, state, (state.progress.pressed - up) | down)
        return Death(state, self.rig.camera(1.0, 0.0), self.pale | self._sightline.faded, figure)

    def _cut_camera(self, state: State, yaw: float | None = None) -> None:
        self._last_ground = state.body.position[1]
        self.rig.cut(state.body, self._onward_yaw(state) if yaw is None else yaw)
        self.rig.avoid_walls(self.course_view.walls, state.body.position)
        self._sightline.update(state, self.rig.camera(1.0, 0.0).eye, self.rig.yaw, at_once=True)

    def _track(self, actor: Actor) -> None:
        course = self.course.under(actor.state)
        state = actor.state
        body = actor.state.body
        before = actor.last_state.body
        riding = body.ground is not None and body.ground == before.ground and course.piece(body.ground).lift
        rise = body.position[1] - before.position[1] if riding else 0.0
        pads = [index for index in course.checkpoints[state.progress.checkpoint :][:1] if index is not None]
        goal = self._flag if state.finished else _middle(course.piece(pads[0]), state.tick) if pads else None
        carried = body.drift[0] * TICK_SECONDS, rise, body.drift[1] * TICK_SECONDS
        self.rig.follow(state, carried, goal, state.finished and actor is self.actor)
        # Swooping under the course after someone who is falling off it would only make them dizzy.
        self._last_ground = body.position[1] if state.supported else self._last_ground
        lost = (
            body.position[1] < self._last_ground - 0.5 and floor_below(course, state, body.position) is None
        )
        self.rig.avoid_walls(None if lost else self.course_view.walls.without_hatches(state), body.position)
        eye = self.rig.camera(1.0, 0.0).eye
        self._sightline.update(state, eye, self.rig.yaw)
        self._fade.update(course, self.actor.state, eye)

    def _onward_yaw(self, state: State) -> float:
        return onward_yaw(self.course, state)


def _middle(piece: Piece, tick: int) -> Vec3:
    """Of its swing, if that is all it does: the camera would sway with it."""
    return piece.position if piece.simple else piece.centre(tick)
