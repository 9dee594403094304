"""Watching a replay, with pause, speed and seek."""

from collections.abc import Callable

from engine.events import InputEvent, Key
from engine.geometry import Vec2, clamp
from engine.scene import Scene
from engine.ui.widgets import Anchor, Button, Call, Text
from game.audio.soundtrack import play_tick
from game.hud.countdown import countdown_pins
from game.hud.theme import MIST, NAVY, PRIMARY, YELLOW, bar, button, clock, column, heading, row
from game.hud.timer import tally_of
from game.play.games import game_on
from game.replay.replay import Replay
from game.screens.screen import Screen
from game.screens.session import Session
from game.sim.physics import TICKS_PER_SECOND
from game.view.course_view import CourseView
from game.view.run_view import RunView

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
SKIP_TICKS = 5 * TICKS_PER_SECOND
LEAD_IN_TICKS = 45  # shown before the first input; the rest of the standing about is skipped
KEYS = "Space: pause · Left, Right: seek · Up, Down: speed"


class Watch(Screen):
    free_camera = True

    def __init__(self, session: Session, replay: Replay, race: Callable[[], None]) -> None:
        super().__init__()
        self.session = session
        self._replay = replay
        self._race = race
        self._opening = max(0, (replay.end.progress.start_tick or 0) - LEAD_IN_TICKS)
        self._view = RunView(CourseView(replay.course), replay.avatar, replay.state_at(self._opening))
        self.first_focus = "Pause"
        self._position, self._speed, self._paused = float(self._opening), 1.0, False  # a position is in ticks

    @property
    def view(self) -> RunView:
        return self._view

    @property
    def still(self) -> bool:
        return self._paused

    def anchors(self, narrow: bool) -> list[Anchor]:
        replay = self._replay
        state = self.state
        self.first_focus = "Play" if self._paused else "Pause"
        tally = f"{tally_of(replay.course, state)} · {int(state.distance)} m"
        title = column(
            heading(f"Replay · {replay.course.plan.name}", 22),
            Text(tally, 15, MIST),
            Text(KEYS, 14, YELLOW),
            gap=3,
            pad=(18, 12),
            skin=NAVY,
            width=400,
        )
        track = column(bar(round(state.tick / max(replay.ticks, 1), 3), 440), height=30)
        time = column(Text(f"{clock(state.tick)} / {clock(replay.ticks)}", 16), width=160)
        buttons = [
            button("Back 5 s", Call(self._skip, -SKIP_TICKS)),
            button(self.first_focus, self._toggle, PRIMARY, 92),
            button("On 5 s", Call(self._skip, SKIP_TICKS)),
            button("Speed", self._next_speed, width=140, text=f"Speed ×{self._speed:g}"),
            *([button("Race", self._race), button("Remix", self._remix)] if replay.course.has_finish else []),
            button("Close", self.back),
        ]
        seek = row(Button("Seek", track, drag=self._drag), time, gap=14)
        return [
            Anchor(title, 0, 0),
            *countdown_pins(replay.course, state),
            Anchor(
                column(seek, row(*buttons, gap=8), gap=6, pad=(18, 12), skin=NAVY, align="centre"), 0.5, 1
            ),
        ]

    def scene(self, blend: float, aspect: float, fov: float, reduced_motion: bool) -> Scene:
        blend = 1.0 if self._paused else min(self._position % 1 + blend * min(self._speed, 1.0), 1.0)
        return self.view.scene(blend, aspect, fov, reduced_motion)

    def tick(self) -> None:
        if self._paused:
            return
        self._position = min(self._position + self._speed, self._replay.ticks)
        for tick in range(self.state.tick + 1, int(self._position) + 1):
            events = self._replay.track.events_at(tick)
            self.view.follow(self._replay.state_at(tick), events)
            play_tick(self.session.audio, self.view, events)
            if self.view.death:  # at speed too, it stops there for the beat
                self._position = tick
                break
        self._paused = self._position >= self._replay.ticks

    def intercept(self, event: InputEvent) -> bool:
        match event:
            case Key("space", True):
                self._toggle()
            case Key("left" | "right" as name, True):
                self._skip(SKIP_TICKS if name == "right" else -SKIP_TICKS)
            case Key("up" | "down" as name, True):
                self._speed = clamp(self._speed * (2 if name == "up" else 0.5), SPEEDS[0], SPEEDS[-1])
            case _:
                return False
        return True

    def back(self) -> None:
        self.session.screens.go_back()

    def pause(self) -> None:
        self._paused = True
        self.view.death = None

    def start_button(self) -> None:
        self._toggle()

    def _remix(self) -> None:
        self.session.edit(game_on(self._replay.course))

    def _toggle(self) -> None:
        if self._position >= self._replay.ticks:
            self._seek(self._opening)
        self._paused = not self._paused
        self.view.death = None

    def _next_speed(self) -> None:
        self._speed = SPEEDS[(SPEEDS.index(self._speed) + 1) % len(SPEEDS)]

    def _skip(self, ticks: int) -> None:
        self._seek(self._position + ticks)

    def _drag(self, at: Vec2 | None) -> None:
        if at:
            self._seek((at[0] + 1) / 2 * self._replay.ticks)

    def _seek(self, tick: float) -> None:
        self._position = float(int(clamp(tick, 0, self._replay.ticks)))
        self.view.cut(self._replay.state_at(int(self._position)))
