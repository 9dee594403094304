"""Frame times and memory of the games themselves: python -m tests.benchmarks.games [PART ...]

The parts are frames, fullscreen, worlds, movers, start, opening, python, hidden and memory; all by default.
Linux only. With no DISPLAY it starts an Xvfb.
"""

import gc
import json
import os
import re
import subprocess
import sys
import time
from contextlib import nullcontext
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import moderngl
import numpy as np

from game.app.app import App
from game.app.window_loop import Display
from game.cli.bench import WARM_UP_FRAMES, bot, frame
from game.courses.reader import read_plan
from game.courses.writer import plan_text
from game.pieces.platform import Platform
from game.play.campaign import campaign
from game.play.games import GAMES, find_game
from game.screens.play import Play
from game.screens.session import Launch
from game.sim import piece_movement
from game.sim.piece_movement import Motion, Turn
from tests.benchmarks.compare.field import write_field
from tests.benchmarks.tower import spread
from tests.pictures import live_gl_objects
from tests.xvfb import private_desktop

HEAVIEST = "4-5"  # of the campaign
FRAMES = 1450  # enough to pass checkpoints, and for the two fixed courses to finish
WATCHED_START = """
import os, runpy, time
from engine.host.window import Window
flip, times = Window.flip, []
def watched(window):
    flip(window)
    window.ctx.finish()
    times.append(time.time())
    if len(times) == 12:
        print(times[0], times[-1], open("/proc/self/status").read().split("VmRSS:")[1].split()[0], flush=True)
        os._exit(0)
Window.flip = watched
runpy.run_path("run.py", run_name="__main__")
"""


def bench(game, quality, frames, size="1280x720"):
    options = [
        "--frames",
        str(frames),
        "--size",
        size,
        "--json",
        *(["--quality", quality] * (quality != "auto")),
    ]
    words = [sys.executable, "run.py", "bench", str(game), *options]
    return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)


def frames(folder):
    """Three runs of each game at low. They are the same frames each time, so a frame's least time
    leaves out most of what else the machine was doing."""
    display, runs = open_display(folder), {name: [] for name in (*GAMES, HEAVIEST)}
    for _ in range(3):
        for name, times in runs.items():
            play = begin_with_bot(display, name)
            times.append([frame_ms(display, play) for _ in range(FRAMES)])
    play = begin(display.app, "spinner")
    idle = np.percentile([frame_ms(display, play) for _ in range(FRAMES)], (50, 99))
    print(
        "| Game | Median | Its three runs | 99th percentile | Times the median | The same, of least times |"
    )
    for name, times in runs.items():
        best, middle, worst = sorted(np.percentile(times, (50, 99), axis=1).T.tolist())
        least = np.percentile(np.min(times, axis=0), (50, 99))
        spans = f"{middle[0]:.1f} | {best[0]:.1f} to {worst[0]:.1f} | {middle[1]:.1f}"
        print(f"| {name} | {spans} | {middle[1] / middle[0]:.2f} | {least[1] / least[0]:.2f} |")
    print(
        f"Standing still on Spinner Island, the 99th percentile is {idle[1] / idle[0]:.2f} times the median"
    )
    display.app.close()


def fullscreen(folder):
    """The middle of three pairs of runs, by their ratio. `auto` settles in the first tenth of a run."""
    print("| Game | low, 1280 x 720 | auto, 1920 x 1080 | Ratio | Its scene | medium | high |")
    for name in "endless", "spinner", "random", "tower", "1-1", HEAVIEST:
        pairs = [(bench(name, "low", 600), bench(name, "auto", 600, "1920x1080")) for _ in range(3)]
        low, auto = sorted(pairs, key=lambda pair: pair[1]["median_ms"] / pair[0]["median_ms"])[1]
        ms = [run["median_ms"] for run in (low, auto, bench(name, "medium", 200), bench(name, "high", 30))]
        cells = f"{ms[0]:.1f} | {ms[1]:.1f} | {ms[1] / ms[0]:.2f} | {auto['scene_size']}"
        print(f"| {name} | {cells} | {ms[2]:.0f} | {ms[3]:.0f} |", flush=True)


def movers(folder):
    """1,000 small platforms, all in sight. The courses take turns."""
    display, field = open_display(folder), read_plan(write_field(1, folder).course_file)
    movements = {
        "still": {},
        "swinging": {"motion": Motion((1, 0, 0))},
        "spinning": {"spin": 40.0},
        "tumbling": {"turn": Turn((1, 0, 1), speed=40)},
        "on paths": {"path": piece_movement.Path(((1, 0, 0),))},
    }
    times = {name: [] for name in movements}
    for name, how in movements.items():
        spots = (
            (x * 2.5 - 24, -y * 1.5, -30 - z * 4.0) for x in range(20) for y in range(5) for z in range(10)
        )
        pieces = (*field.pieces, *(Platform(position=at, size=(1.2, 0.4, 1.2), **how) for at in spots))
        (folder / f"{name}.toml").write_text(plan_text(replace(field, pieces=pieces)), "utf-8")
    for _ in range(15):
        for name, medians in times.items():
            play = begin(display.app, str(folder / f"{name}.toml"))
            medians.append(median(frame_ms(display, play) for _ in range(25)))
    for name, medians in times.items():
        ratio = median(np.divide(medians, times["still"]))
        print(f"1,000 platforms, {name}: {median(medians):.1f} ms, {ratio:.2f} times still")
    display.app.close()


def begin(app, name, seed=1):
    app.session.screens.go_home()
    app.session.screens.append(play := Play(app.session, find_game(name, seed)))
    play.begin()
    return play


def open_display(folder, size=(1280, 720)):
    return Display(App(Launch(mute=True, quality="low", size=size, data_dir=folder)), vsync=False)


def frame_ms(display, play):
    began = time.perf_counter()
    frame(display, play)
    return (time.perf_counter() - began) * 1000


def begin_with_bot(display, name):
    play = begin(display.app, name)
    play.player.bot = game_bot(name)
    for _ in range(WARM_UP_FRAMES):
        frame(display, play)
    gc.freeze()
    return play


@cache
def game_bot(name):
    return bot(find_game(name, 1))


def sampled_ms(display, name):
    """The median of six frames from each second of a run, or of its first minute."""
    play, times = begin_with_bot(display, name), []
    while not play.state.finished and len(times) < 6 * 60:
        for _ in range(53):
            display.app.tick()
        frame(display, play)  # this one chooses the scenery afresh
        times += [frame_ms(display, play) for _ in range(6)]
    return median(times)


def worlds(folder):
    """Spinner Island shows the speed of the machine."""
    display = open_display(folder)
    for name in "spinner", *(level.id for level in campaign()), "spinner":
        print(f"A frame of {name}: {sampled_ms(display, name):.0f} ms", flush=True)
    display.app.close()


def start(folder):
    """The real `run.py`, as far as its twelfth frame. The first round fills the caches."""
    for name, words in ("the picker", []), ("Spinner Island", ["spinner"]):
        runs = []
        for _ in range(12):
            command = [sys.executable, "-c", WATCHED_START, *words, "--data-dir", folder, "--quality", "low"]
            began, printed = time.time(), subprocess.run(command, capture_output=True, check=True).stdout
            first, last, kilobytes = map(float, printed.split()[-3:])
            runs.append((first - began, last - began, kilobytes / 1024))
        first, last, megabytes = np.median(runs[1:], axis=0)
        print(f"Starting {name}: a frame at {first:.2f} s, twelve at {last:.2f} s, in {megabytes:.0f} MB")


def opening(folder):
    """From the picker to a course's first finished frame. The first tower is the first game to be opened."""
    display = open_display(folder)

    def seconds(name, seed=1):
        display.app.session.screens.go_home()
        display.draw(1.0)
        display.renderer.finish()
        began = time.perf_counter()
        frame(display, begin(display.app, name, seed))
        return time.perf_counter() - began

    towers = [seconds("tower", seed) for seed in range(1, 51)]
    print(f"Opening a tower: {towers[0]:.2f} s at first, then {spread(towers[1:], 2)}")
    print(f"Opening a campaign course: {spread([seconds(level.id) for level in campaign()], 2)} s")
    display.app.close()


def python(folder):
    """Whole frames, but with the three calls left out in which a software driver does its drawing."""
    display = open_display(folder)
    moderngl.VertexArray.render = moderngl.Framebuffer.clear = display.window.flip = lambda *_, **__: None
    names = *GAMES, *(level.id for level in campaign())
    rounds = [[sampled_ms(display, name) for name in names] for _ in range(3)]
    for name, ms in zip(names, np.median(rounds, axis=0), strict=True):
        print(f"Python's share of a frame of {name}: {ms:.2f} ms")
    display.app.close()


def hidden(folder):
    few, many = write_field(1000, folder).course_file, folder / "many.toml"
    plan = read_plan(few)
    behind = (Platform(position=(x * 7.0 - 350, 0, 150 + z * 7.0)) for x in range(100) for z in range(90))
    many.write_text(plan_text(replace(plan, pieces=(*plan.pieces, *behind))), "utf-8")
    # Many short pairs, since the machine's speed drifts by more than the difference being measured.
    pairs = [[bench(course, "low", 80)["median_ms"] for course in (few, many)] for _ in range(21)]
    low, middle, high = quantiles(after / before - 1 for before, after in pairs)
    print(f"9,000 more pieces out of view: {middle:+.1%}, with quartiles {low:+.1%} and {high:+.1%}")


def memory(folder):
    display = open_display(folder)
    app = display.app

    def note(when):
        kilobytes = re.search(r"VmRSS:\s*(\d+)", Path("/proc/self/status").read_text())[1]
        objects = sum(live_gl_objects(display.window.ctx).values())
        print(f"{when}: {int(kilobytes) / 1024:.0f} MB, {objects} GL objects", flush=True)

    play = begin(app, "endless")
    play.player.bot = bot(find_game("endless", 1))
    for kilometres in (1, 10, 50, 100):
        while play.state.distance < kilometres * 1000:
            for _ in range(119):  # a frame every two seconds still sees nearly every change of scenery
                app.tick()
            frame(display, play)
        note(f"Endless, {kilometres} km")
    for change in range(1, 201):
        frame(display, begin(app, list(GAMES)[change % len(GAMES)]))
        app.session.screens.go_home()
        display.draw(1.0)
        if change in (10, 50, 100, 200):
            note(f"{change} changes of game")
    app.close()


PARTS = {
    part.__name__: part
    for part in (frames, fullscreen, worlds, movers, start, opening, python, hidden, memory)
}


def main(names, parts, module):
    if not set(names) <= set(parts):
        sys.exit(f"The parts are {', '.join(parts)}.")
    if len(names) == 1 and os.environ.get("DISPLAY"):
        with TemporaryDirectory() as folder:
            parts[names[0]](Path(folder))
        return
    with nullcontext() if os.environ.get("DISPLAY") else private_desktop((1920, 1080)) as desktop:
        for name in names or parts:  # each in a process of its own, with a window of its own
            subprocess.run([sys.executable, "-m", module, name], env=desktop and desktop.env, check=True)


if __name__ == "__main__":
    main(sys.argv[1:], PARTS, __spec__.name)
