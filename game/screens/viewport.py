"""One run, in one rectangle of the window. Play, a replay, a race's pane and the editor's test use it."""

from collections.abc import Iterable

from engine.geometry import Area
from engine.scene import Scene, SplitScreen
from engine.ui.widgets import Anchor
from game.audio.soundtrack import play_tick
from game.hud.news import RunNews, waiting_message
from game.hud.prompts import countdown_anchors, hold_ring
from game.hud.theme import pill
from game.hud.toasts import name_tag
from game.input.look import CameraMove
from game.play.player import Player
from game.screens.screen import Frame, ScreenReport
from game.screens.session import Session, SessionScreen
from game.sim.command import Command
from game.sim.state import Event, State
from game.view.camera_rig import WIDEST_DEGREES
from game.view.run_view import RunView

WIDER_DEGREES = 20.0


class Viewport:
    """The run's picture and sound, the widgets that every run has, and the pause after a death.

    It shows its player's own run, or in place of that one which is `spectated`.
    """

    def __init__(self, session: Session, player: Player | None = None) -> None:
        self.player = player
        self.spectated: RunView | None = None
        self.area = Area()
        self.news = RunNews()
        self._session = session

    @property
    def view(self) -> RunView:
        if self.spectated:
            return self.spectated
        assert self.player
        return self.player.view

    @property
    def is_paused(self) -> bool:
        """Whether a death is holding up the next tick."""
        return self.view.death is not None and self.view.death_stops_clock

    @property
    def warning(self) -> str:
        """What the player most needs to be told just now, if anything."""
        return waiting_message(self.view.course, self.view.actor.state) or self.news.warning

    def wait(self, seconds: float) -> bool:
        """Spend real time on a death's pause. Returns whether the pause goes on."""
        return self.is_paused and self.view.play_death(seconds)

    def look(self, move: CameraMove) -> None:
        if not self.view.is_showing_death:  # it would turn the camera at the checkpoint, unseen
            self.view.rig.steer(*move)

    def announce(self, command: Command, events: list[Event]) -> None:
        """Give the news and the sounds of the tick that the player has just played."""
        assert self.player
        self.news.follow(command, self.player.run.state, events)
        if not self.spectated:
            play_tick(self._session.audio, self.view, events)

    def spectate(self, state: State, events: list[Event], audible: bool = True) -> None:
        """Move the spectated run on by one tick."""
        self.view.follow(state, events)
        if audible:
            play_tick(self._session.audio, self.view, events)

    def anchors(self, frame: Frame, notes: Iterable[Anchor] = ()) -> list[Anchor]:
        """The timed buttons' countdowns, these notes, a hold's ring, the mode's status and a ghost's name."""
        view = self.view
        anchors = [*countdown_anchors(view.course, view.course_view.legend, view.actor.state), *notes]
        if self.player and self.player.hold:
            hold = self.player.hold
            anchors.append(
                hold_ring(
                    self._session.devices.label_to_hold(hold), hold.action, hold.share, hold.reminder_ticks
                )
            )
        if self.player:
            status = self.player.run.mode.status(self.player.run.state)
            anchors += [Anchor(pill(status), 0.5, 0)] if status else []
        return anchors + [name_tag(*tag) for tag in view.name_tags(frame.blend, *self.lens(frame))]

    def lens(self, frame: Frame) -> tuple[float, float]:
        """The aspect and field of view. A slim pane sees wider, to show platforms to either side."""
        aspect = self.area.aspect(frame.aspect)
        is_slim = aspect < frame.aspect * 0.75
        return aspect, min(frame.fov + WIDER_DEGREES, WIDEST_DEGREES) if is_slim else frame.fov

    def scene(self, frame: Frame) -> Scene:
        return self.view.scene(frame.blend, *self.lens(frame), frame.reduced_motion)


class RunScreen(SessionScreen):
    """A screen whose picture is a run, with a camera that the player can turn."""

    viewport: Viewport  # on a split screen, the first player's

    @property
    def view(self) -> RunView:
        return self.viewport.view

    @property
    def state(self) -> State:
        """The state of the player's own run, or else of the one that is shown."""
        player = self.viewport.player
        return player.run.state if player else self.view.actor.state

    @property
    def speed(self) -> float:
        """The seconds of play that pass in a second of real time."""
        return 1.0

    def look(self, move: CameraMove) -> None:
        self.viewport.look(move)

    def act(self, action: str) -> None:
        if action == "mouse_lock" and self.viewport.player:
            self.session.devices.toggle_mouse_lock()

    def scene(self, frame: Frame) -> Scene | SplitScreen:
        return self.viewport.scene(frame)

    def report(self) -> ScreenReport:
        return ScreenReport(self.view.course, self.state, self.view.rig.yaw)
