"""Timing whole frames in a window, with no frame cap."""

import gc
import time
from collections.abc import Callable
from functools import partial
from statistics import median
from typing import NamedTuple

from engine.geometry import PixelSize
from game.app.app import App
from game.app.window_loop import Display
from game.errors import InputError
from game.play.endless_bot import endless_command
from game.play.games import Game
from game.screens.play import Play
from game.sim.command import IDLE, Command
from game.sim.state import State
from game.solver.solve import solve

WARM_UP_FRAMES = 20  # drivers compile their shaders in these
FINISH_TICKS = 60  # how long the finish panel is shown before the run begins again


class BenchResult(NamedTuple):
    """The result of a benchmark. Its fields are those of `bench --json`."""

    frames: int
    median_ms: float
    p99_ms: float
    renderer: str
    size: PixelSize
    quality: str
    scene_size: PixelSize  # under the HUD, before it is stretched to `size`

    def summary(self) -> tuple[str, str]:
        """The two lines that are printed for a person."""
        width, height = self.size
        rate = 1000 / self.median_ms
        shrunk = " (the scene at {}x{})".format(*self.scene_size) if self.scene_size != self.size else ""
        return (
            f"{self.frames} frames at {width}x{height}{shrunk}, {self.quality} quality, on {self.renderer}",
            f"median {self.median_ms:.2f} ms ({rate:.0f} a second), 99th percentile {self.p99_ms:.2f} ms",
        )


def bot(game: Game) -> Callable[[State], Command]:
    """A function that gives each tick's command. On a course file the player stands at the spawn."""
    if not game.course.has_finish:
        return partial(endless_command, game.course)
    if game.level and game.in_campaign:
        commands = tuple(game.level.author_run().commands)
    else:
        commands = () if game.path else solve(game.course).commands
    return lambda state: commands[state.tick] if state.tick < len(commands) else IDLE


def frame(display: Display, play: Play) -> None:
    """Run one whole frame: input, one tick, the scene, every pass, the HUD, and the wait for the driver."""
    app = display.app
    state = play.state
    display.take_input()
    if not app.running:
        raise InputError("The window was closed before the benchmark ended.")
    # Losing the focus is no reason to pause.
    app.session.screens.close_down_to(app.session.screens.index(play) + 1)
    if state.progress.finish_tick is not None and state.tick > state.progress.finish_tick + FINISH_TICKS:
        play.restart()
    app.tick()
    display.apply_settings()
    display.draw(1.0)
    display.renderer.finish()


def bench_frames(app: App, game: Game, frames: int) -> BenchResult:
    """Open a window, warm up, and time this many frames of a bot's play."""
    play = app.screen
    display = Display(app, vsync=False)
    assert isinstance(play, Play)
    play.player.bot = bot(game)
    play.begin()
    times = []
    try:
        for _ in range(WARM_UP_FRAMES):
            frame(display, play)
        gc.freeze()  # as the window loop does
        for _ in range(frames):
            began = time.perf_counter()
            frame(display, play)
            seconds = time.perf_counter() - began
            display.record_frame_time(seconds)
            times.append(seconds * 1000)
    finally:
        display.window.close()
    p99 = sorted(times)[-(-frames * 99 // 100) - 1]
    drawn = app.size, display.quality.name, display.quality.scene_size(app.size)
    return BenchResult(frames, round(median(times), 3), round(p99, 3), display.driver, *drawn)
