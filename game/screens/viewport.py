"""One run, in one rectangle of the window. Play, a replay, a race's pane and the editor's test use it."""

from collections.abc import Iterable
from functools import partial

from engine.geometry import FULL_WINDOW, Area
from engine.scene import Scene, SplitScreen
from engine.ui.widgets import Anchor
from game.audio.soundtrack import play_tick
from game.hud.laps import FinishNews, lap_notice
from game.hud.lessons import Lessons, MoveKeys, lesson_prompt
from game.hud.news import RunNews, waiting_message
from game.hud.powers import powers_panel
from game.hud.prompts import countdown_anchors, hold_ring
from game.hud.theme import pill
from game.hud.toasts import name_tag
from game.input.look import CameraMove
from game.play.player import Player
from game.screens.move_keys import move_keys
from game.screens.screen import Frame, ScreenReport
from game.screens.session import Session, SessionScreen
from game.sim.command import Command
from game.sim.laps import lap_ticks
from game.sim.state import Event, EventKind, State
from game.storage.saves import Saves
from game.view.camera_rig import WIDEST_DEGREES
from game.view.run_view import RunView

WIDER_DEGREES = 20.0
LEARNED = "learned moves"  # the collection in a save


class Viewport:
    """The run's picture and sound, the widgets that every run has, and the pause after a death.

    It shows its player's own run, or in place of that one which is `spectated`.
    """

    def __init__(
        self, session: Session, player: Player | None = None, lessons: Lessons | None = None
    ) -> None:
        """With no `lessons`, the player has those of the session's profile."""
        self.player = player
        self.spectated: RunView | None = None
        self.area = Area()
        self._session = session
        self._lessons = lessons or lessons_of(session.saves)
        self.restart()

    def restart(self) -> None:
        """Forget the news of the last run."""
        self.news = RunNews()
        self._finish_news = FinishNews()
        self._lessons.restart()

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
        waiting = waiting_message(self.view.course, self.view.actor.state)
        return waiting or self.news.warning or self._finish_news.message

    @property
    def keys(self) -> MoveKeys:
        """What the player's controls are called."""
        return move_keys(self._session.devices)

    def lap_times(self, state: State) -> list[int]:
        """The ticks that each finished lap took. An assisted run has no times."""
        return [] if self.player and self.player.run.is_assisted else lap_ticks(state)

    def wait(self, seconds: float) -> bool:
        """Spend real time on a death's pause. Returns whether the pause goes on."""
        return self.is_paused and self.view.play_death(seconds)

    def look(self, move: CameraMove) -> None:
        if not self.view.is_showing_death:  # it would turn the camera at the checkpoint, unseen
            self.view.rig.steer(*move)

    def announce(self, command: Command, events: list[Event]) -> None:
        """Give the news and the sounds of the tick that the player has just played."""
        assert self.player
        run = self.player.run
        self.news.follow(command, run.state, events)
        self._finish_news.follow(run.course, run.state, events)
        self._lessons.follow(run.course, run.state, events)
        if not self.spectated:
            self._play_sounds(events)

    def spectate(self, state: State, events: list[Event], audible: bool = True) -> None:
        """Move the spectated run on by one tick."""
        self.view.follow(state, events)
        if audible:
            self._play_sounds(events)

    def anchors(self, frame: Frame, notes: Iterable[Anchor] = (), may_teach: bool = True) -> list[Anchor]:
        """Countdowns, a lap's time, these notes, a prompt, the mode's status, powers and a ghost's name."""
        view = self.view
        state = view.actor.state
        anchors = [
            *countdown_anchors(view.course, view.course_view.legend, state),
            *lap_notice(view.course, state, self.lap_times(state)),
            *notes,
        ]
        if self.player:
            anchors += self._prompt(self.player, may_teach and not self.player.spectating)
            status = self.player.run.mode.status(self.player.run.state)
            anchors += [Anchor(pill(status), 0.5, 0)] if status else []
        anchors += self.powers(frame)
        return anchors + [name_tag(*tag) for tag in view.name_tags(frame.blend, *self.lens(frame))]

    def powers(self, frame: Frame) -> list[Anchor]:
        """The abilities and loans of the run that is shown. Put them last, so that they are what makes way.

        A pane is too narrow to have them beside a prompt, so there they are across from the racer's place.
        """
        is_compact = self._is_pane or frame.narrow
        panel = powers_panel(self.view.course, self.view.actor.state, is_compact, not frame.reduced_motion)
        if not panel:
            return []
        if not self._is_pane:
            return [Anchor(panel, 0, 1)]
        return [Anchor(panel) if self.area.left else Anchor(panel._replace(align="end"), 1, 0)]

    def lens(self, frame: Frame) -> tuple[float, float]:
        """The aspect and field of view. A slim pane sees wider, to show platforms to either side."""
        aspect = self.area.aspect(frame.aspect)
        is_slim = aspect < frame.aspect * 0.75
        return aspect, min(frame.fov + WIDER_DEGREES, WIDEST_DEGREES) if is_slim else frame.fov

    def scene(self, frame: Frame) -> Scene:
        return self.view.scene(frame.blend, *self.lens(frame), frame.reduced_motion)

    @property
    def _is_pane(self) -> bool:
        """Whether it shares the window with others."""
        return self.area != FULL_WINDOW

    def _play_sounds(self, events: list[Event]) -> None:
        """A shut finish is heard only when the HUD says why."""
        if not self._finish_news.message:
            events = [event for event in events if event.kind is not EventKind.SHUT]
        play_tick(self._session.audio, self.view, events)

    def _prompt(self, player: Player, may_teach: bool) -> list[Anchor]:
        """A hold's ring, or else any move that is being taught."""
        if hold := player.hold:
            key = self._session.devices.label_to_hold(hold)
            return [hold_ring(key, hold.action, hold.share, hold.reminder_ticks)]
        lesson = self._lessons.current
        return [lesson_prompt(lesson, self.keys, self._is_pane)] if lesson and may_teach else []


def lessons_of(saves: Saves) -> Lessons:
    """The lessons of a profile, which remembers the moves that it has made."""
    return Lessons(saves.collected(LEARNED), partial(saves.collect, LEARNED))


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
