"""Frame times and memory of the games themselves: python -m tests.benchmarks.games [PART ...]

The parts are frames, worlds, opening, python, hidden and memory; all by default.
Linux only. With no DISPLAY it starts an Xvfb.
"""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import nullcontext
from dataclasses import replace
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import moderngl

from game.app.app import App
from game.app.window_loop import Display
from game.cli.bench import bot, frame
from game.courses.reader import read_plan
from game.courses.writer import plan_text
from game.pieces.platform import Platform
from game.play.campaign import campaign
from game.play.games import GAMES, find_game
from game.screens.play import Play
from game.screens.session import Launch
from tests.benchmarks.compare.contest import command
from tests.benchmarks.compare.field import write_field
from tests.benchmarks.tower import spread
from tests.pictures import live_gl_objects
from tests.xvfb import private_desktop


def bench(game, quality, frames):
    words = [
        sys.executable,
        "run.py",
        "bench",
        str(game),
        "--quality",
        quality,
        "--frames",
        str(frames),
        "--json",
    ]
    return json.loads(subprocess.run(words, capture_output=True, check=True).stdout)


def frames(folder):
    """Runs are long enough to pass checkpoints, and for the two fixed courses to finish.

    The games take turns with the bare loop, which shows how fast the machine was meanwhile.
    """
    bare_loop, bare, low = (
        command("bare", write_field(100, folder), 100, None),
        [],
        {name: [] for name in GAMES},
    )
    for _ in range(3):
        for name in GAMES:
            low[name].append(bench(name, "low", 1450))
            printed = subprocess.run(bare_loop, capture_output=True, check=True).stdout
            bare.append(json.loads(printed.splitlines()[-1])["median_ms"])
    print("| Game | low | low, three runs | low, 99th percentile | medium | high |")
    print("|---|---:|---:|---:|---:|---:|")
    for name, runs in low.items():
        best, middle, worst = sorted(runs, key=lambda run: run["median_ms"])
        medium, high = bench(name, "medium", 600), bench(name, "high", 60)
        cells = (
            f"{middle['median_ms']:.1f}",
            f"{best['median_ms']:.1f} to {worst['median_ms']:.1f}",
            *(f"{ms:.1f}" for ms in (middle["p99_ms"], medium["median_ms"], high["median_ms"])),
        )
        print(f"| {name} | {' | '.join(cells)} |", flush=True)
    print(f"The bare loop on 100 boxes: {median(bare):.1f} ms, from {min(bare):.1f} to {max(bare):.1f}")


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


def worlds(folder):
    """Six frames from each second of the author's run. Spinner Island's show the speed of the machine."""
    display = open_display(folder)
    for name in "spinner", *(level.id for level in campaign()), "spinner":
        play, times = begin(display.app, name), []
        play.player.bot = bot(find_game(name))
        while not play.state.finished:
            for _ in range(53):
                display.app.tick()
            frame(display, play)  # this one chooses the scenery afresh
            times += [frame_ms(display, play) for _ in range(6)]
        print(f"A frame of {name}: {median(times):.0f} ms", flush=True)
    display.app.close()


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
    for name in GAMES:
        play = begin(display.app, name)
        play.player.bot = bot(find_game(name, 1))
        times = [frame_ms(display, play) for _ in range(2000)]
        print(f"Python's share of a frame of {name}: {median(times):.2f} ms")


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


PARTS = {part.__name__: part for part in (frames, worlds, opening, python, hidden, memory)}


def main(names, parts, module):
    if not set(names) <= set(parts):
        sys.exit(f"The parts are {', '.join(parts)}.")
    if len(names) == 1 and os.environ.get("DISPLAY"):
        with TemporaryDirectory() as folder:
            parts[names[0]](Path(folder))
        return
    with nullcontext() if os.environ.get("DISPLAY") else private_desktop((1280, 720)) as desktop:
        for name in names or parts:  # each in a process of its own, with a window of its own
            subprocess.run([sys.executable, "-m", module, name], env=desktop and desktop.env, check=True)


if __name__ == "__main__":
    main(sys.argv[1:], PARTS, __spec__.name)
