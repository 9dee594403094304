"""One player's part of the window during a round: their run, or once that is over someone else's."""

from engine.geometry import Area
from engine.scene import Scene
from game.hud.news import Reporter
from game.input.controls import Controls
from game.input.look import CameraMove
from game.play.player import Player
from game.play.score import Scorekeeper
from game.race.messages import Seat
from game.race.racer import Racer
from game.race.round import CHEER_TICKS
from game.sim.command import IDLE
from game.sim.state import Event
from game.view.camera_rig import WIDEST_DEGREES
from game.view.course_view import CourseView
from game.view.others import Other, Others
from game.view.outfits import Outfit
from game.view.run_view import RunView

WIDER_DEGREES = 20.0
LINGER_TICKS = 100  # on someone who is being watched, after they finish


class Pane:
    def __init__(self, seat: Seat, controls: Controls, racer: Racer | None, course_view: CourseView) -> None:
        """A latecomer has no racer."""
        self.seat = seat
        self.racer = racer
        self.area = Area()
        self.player = Player(controls, racer or Racer(course_view.course), seat.costume, course_view)
        self.player.view.outfit = Outfit(seat.look.hat)
        self.reporter = Reporter()
        self.others = Others()
        self.score: Scorekeeper | None = None  # only the first player's runs go into the save
        self.watched: int | None = None  # a seat
        self.view = self.player.view
        self._watched_ticks = 0  # since they finished

    @property
    def subject(self) -> int:
        """The seat that the camera is on."""
        return self.seat.id if self.watched is None else self.watched

    @property
    def is_done(self) -> bool:
        if not self.racer:
            return True
        end = self.racer.state.progress.finish_tick
        return end is not None and self.racer.state.tick >= end + CHEER_TICKS

    @property
    def may_respawn(self) -> bool:
        return self.racer is not None and not self.racer.state.finished

    def respawn(self) -> None:
        """A finish in a race stands."""
        if self.may_respawn:
            self.player.respawn()

    def ask_to_respawn(self) -> None:
        if self.view.death:
            return
        if self.player.needs_hold("respawn"):
            self.player.begin_hold("respawn")
        else:
            self.respawn()

    def play(self, is_running: bool, has_controls: bool) -> list[Event]:
        """Take this tick's turn. Before the start and after the close, the controls do nothing."""
        if self.player.tick_hold():
            self.respawn()
        command = self.player.command()
        racer = self.racer
        view = self.player.view
        if racer and view.actor.state is not racer.state:  # the host has corrected it
            view.cut(racer.state, view.rig.yaw)
        if not (racer and is_running):
            view.follow_nonstop(view.actor.state, [])
            self._keep_score([])
            return []
        command = command if has_controls else IDLE
        events = self.player.advance_run(command)
        view.follow_nonstop(racer.state, events)
        self.reporter.follow(command, racer.state, events)
        self._keep_score(events)
        return events

    def _keep_score(self, events: list[Event]) -> None:
        racer = self.racer
        if self.score and racer and racer.state.race_ticks and racer.is_own_work:
            self.score.follow(racer, events, self.seat.look.character)

    def look(self, move: CameraMove) -> None:
        if not self.view.death:  # it would turn the camera at the checkpoint, unseen
            self.view.rig.steer(*move)

    def look_on(self, others: dict[int, Other], leaders: list[int]) -> list[Event]:
        """Follow the others' tick. Returns what happened to the one who is watched."""
        if not self.is_done:  # the host may have undone a finish
            self.view = self.player.view
            self.watched = None
        elif self.watched not in others or self._watched_ticks > LINGER_TICKS:
            self.watch_next(others, leaders, 1)
        events = []
        if self.watched is not None:
            follower = others[self.watched].follower
            self.view.follow_nonstop(follower.state, events := follower.events)
            self._watched_ticks += follower.played.finished
        self.others.update(self.view, {seat: other for seat, other in others.items() if seat != self.subject})
        return events

    def watch_next(self, others: dict[int, Other], leaders: list[int], way: int) -> None:
        """Of those who are still racing. With none left, the camera stays where it is if it can."""
        racing = [seat for seat in leaders if seat in others and not others[seat].follower.played.finished]
        if racing:
            seat = racing[(racing.index(self.watched) + way) % len(racing) if self.watched in racing else 0]
            if seat != self.watched:
                follower, character, hat = others[seat]
                self.view = RunView(self.view.course_view, character, follower.state)
                self.view.outfit = Outfit(hat)
                self.watched = seat
                self._watched_ticks = 0
        elif self.watched not in others:
            self.view = self.player.view
            self.watched = None

    def widened(self, fov: float, aspect: float) -> float:
        """Half a window's width would hide the platforms to either side."""
        return min(fov + WIDER_DEGREES * (self.area.aspect(aspect) < aspect * 0.75), WIDEST_DEGREES)

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene:
        scene = self.view.scene(blend, self.area.aspect(aspect), self.widened(fov, aspect), reduced_motion)
        return scene._replace(instances=[*scene.instances, *self.others.draw(self.view, scene.camera, blend)])
