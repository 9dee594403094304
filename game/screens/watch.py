"""Watching a replay, with pause, speed and seek."""

from collections.abc import Callable

from engine.events import InputEvent, Key, PadButton
from engine.geometry import Vec2
from engine.scene import Scene
from engine.ui.widgets import Anchor, Button, Call, Text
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
from game.play.games import game_on
from game.play.playback import Playback
from game.replay.replay import Replay
from game.screens.screen import Activity, Frame
from game.screens.session import Session
from game.screens.viewport import RunScreen, Viewport
from game.sim.physics import TICKS_PER_SECOND
from game.view.course_view import CourseView
from game.view.run_view import RunView

SKIP_TICKS = 5 * TICKS_PER_SECOND
KEYS = "Space: pause · Left, Right: seek · Up, Down: speed"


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
        self.first_focus = "Play" if self._playback.paused else "Pause"
        tally = f"{tally_of(replay.course, state)} · {int(state.distance)} m"
        title = navy_panel(
            heading(f"Replay · {replay.course.plan.name}", 22),
            muted(tally),
            Text(KEYS, 14, YELLOW),
            gap=3,
            pad=(18, 12),
            width=400,
        )
        track = column(bar(round(state.tick / max(replay.ticks, 1), 3), 440), height=30)
        time = column(Text(f"{clock(state.tick)} / {clock(replay.ticks)}", 16), width=160)
        buttons = [
            button("Back 5 s", Call(self._skip, -SKIP_TICKS)),
            button(self.first_focus, self._toggle, PRIMARY, 92),
            button("On 5 s", Call(self._skip, SKIP_TICKS)),
            button("Speed", self._playback.next_speed, width=140, text=f"Speed ×{self._playback.speed:g}"),
            *([button("Race", self._race), button("Remix", self._remix)] if replay.course.has_finish else []),
            button("Close", self.back),
        ]
        seek = row(Button("Seek", track, drag=self._drag), time, gap=14)
        controls = centred(seek, row(*buttons, gap=8), gap=6, pad=(18, 12), skin=NAVY)
        return [Anchor(title), *self.viewport.anchors(frame), Anchor(controls, 0.5, 1)]

    def intercept(self, event: InputEvent) -> bool:
        match event:
            case Key("space", True) | PadButton("start", True):
                self._toggle()
            case Key("left" | "right" as name, True):
                self._skip(SKIP_TICKS if name == "right" else -SKIP_TICKS)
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

    def _drag(self, at: Vec2 | None) -> None:
        if at:
            self._seek((at[0] + 1) / 2 * self._replay.ticks)
