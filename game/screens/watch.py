"""Watching a replay, with pause, speed and seek."""

from collections.abc import Callable

from engine.events import InputEvent, Key, PadButton
from engine.geometry import Vec2
from engine.scene import Scene
from engine.ui.widgets import Anchor, Button, Call, Text
from game.courses.words import course_words
from game.hud.laps import lap_count, lap_splits
from game.hud.results import tally_of
from game.hud.theme import (
    NAVY,
    PRIMARY,
    YELLOW,
    bar,
    button,
    centred,
    clock,
    column,
    heading,
    muted,
    navy_panel,
    row,
)
from game.i18n import N_, tr, tr_in
from game.play.games import game_on
from game.play.playback import Playback
from game.replay.replay import Replay
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.screens.viewport import RunScreen, Viewport
from game.sim.laps import lap_ticks
from game.sim.physics import TICKS_PER_SECOND
from game.view.course_view import CourseView
from game.view.run_view import RunView

SKIP_TICKS = 5 * TICKS_PER_SECOND
HINTS = {
    "keys": N_("Space: pause · Left, Right: seek · Up, Down: speed"),
    # Translators: Start, LT, RT and Y are a gamepad's buttons.
    "pad": N_("Start: pause · LT, RT: seek · Y: speed"),
}


class Watch(RunScreen):
    """The replay viewer. `race` starts a time trial against the replay."""

    def __init__(self, session: Session, replay: Replay, race: Callable[[], None]) -> None:
        super().__init__(session)
        self._replay = replay
        self._race = race
        self._playback = Playback(replay)
        self.viewport = Viewport(session)
        self.viewport.spectated = RunView(CourseView(replay.course), replay.avatar, self._playback.state)

    @property
    def activity(self) -> Activity:
        return Activity.STILL if self._playback.paused else Activity.ANIMATED

    def tick(self) -> None:
        playback = self._playback
        if playback.paused:
            return
        for state, events in playback.advance():
            self.viewport.spectate(state, events)
            if self.viewport.is_paused:  # at speed too, a death is seen
                break
        playback.paused = playback.is_at_end

    def scene(self, frame: Frame) -> Scene:
        return self.viewport.scene(frame._replace(blend=self._playback.blend(frame.blend)))

    def pause(self) -> None:
        self._playback.paused = True
        self.view.death = None

    def anchors(self, frame: Frame) -> list[Anchor]:
        replay = self._replay
        state = self.state
        is_paused = self._playback.paused
        self.first_focus = "Play" if is_paused else "Pause"
        toggle = tr_in("replay", "Play") if is_paused else tr_in("replay", "Pause")
        speed = tr("Speed ×{times}", times=format(self._playback.speed, "g"))
        plan = replay.course.plan
        distance = tr("{metres} m", metres=int(state.distance)) if replay.course.laps == 1 else ""
        tally = " · ".join(
            filter(None, (lap_count(replay.course, state), tally_of(replay.course, state), distance))
        )
        title = navy_panel(
            heading(tr("Replay · {name}", name=course_words(plan, plan.name)), 22),
            muted(tally),
            lap_splits(lap_ticks(state)) if state.finished else None,
            Text(tr(HINTS[self.session.devices.in_use]), 14, YELLOW),
            gap=3,
            pad=(18, 12),
            width=400,
        )
        track = column(bar(round(state.tick / max(replay.ticks, 1), 3), 440), height=30)
        time = column(Text(f"{clock(state.tick)} / {clock(replay.ticks)}", 16), width=160)
        with_finish = (
            button("Race", self._race, text=tr_in("against a replay", "Race")),
            button(N_("Remix"), self._remix),
        )
        buttons = [
            # Translators: In the replay viewer: go back five seconds.
            button(N_("Back 5 s"), Call(self._skip, -SKIP_TICKS)),
            button(self.first_focus, self._toggle, PRIMARY, 120, toggle),
            # Translators: In the replay viewer: go forward five seconds.
            button(N_("On 5 s"), Call(self._skip, SKIP_TICKS)),
            button("Speed", self._playback.next_speed, width=170, text=speed),
            *(with_finish if replay.course.has_finish else ()),
            button(N_("Close"), self.back),
        ]
        seek = row(Button("Seek", track, adjust=self._step, drag=self._drag), time, gap=14)
        controls = centred(seek, row(*buttons, gap=8), gap=6, pad=(18, 12), skin=NAVY)
        return [Anchor(title), Anchor(controls, 0.5, 1), *self.viewport.anchors(frame)]

    def intercept(self, event: InputEvent) -> bool:
        match event:
            case Key("space", True) | PadButton("start", True):
                self._toggle()
            case Key("left", True) | PadButton("lt", True):
                self._skip(-SKIP_TICKS)
            case Key("right", True) | PadButton("rt", True):
                self._skip(SKIP_TICKS)
            case PadButton("y", True):
                self._playback.next_speed()
            case Key("up" | "down" as name, True):
                self._playback.scale_speed(2 if name == "up" else 0.5)
            case _:
                return False
        return True

    def _remix(self) -> None:
        self.session.edit(game_on(self._replay.course))

    def _toggle(self) -> None:
        if self._playback.is_at_end:
            self._seek(self._playback.opening)
        self._playback.paused = not self._playback.paused
        self.view.death = None

    def _seek(self, tick: float) -> None:
        self._playback.seek(tick)
        self.view.cut(self._playback.state)

    def _skip(self, ticks: int) -> None:
        self._seek(self._playback.position + ticks)

    def _step(self, way: int) -> None:
        self._skip(way * TICKS_PER_SECOND)

    def _drag(self, at: Vec2 | None) -> None:
        if at:
            self._seek((at[0] + 1) / 2 * self._replay.ticks)
