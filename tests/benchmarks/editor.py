"""The editor's frames and verdicts, in a real window: python -m tests.benchmarks.editor [PART ...]

The parts are dragging, edits, list, saving, stages and whole, and those for courses of 20,000 pieces:
plain, riders, groups, prefab, repeat and colors. All are run by default.
Linux only. With no DISPLAY it starts an Xvfb.
"""

import gc
import sys
from contextlib import contextmanager
from functools import partial
from math import cos, sin
from random import Random
from statistics import median
from time import perf_counter, sleep, thread_time

from engine.events import MOUSE, Key, Pointer, TextTyped, Wheel, mouse_button
from game.app.app import App
from game.app.window_loop import Display
from game.cli.main import COLLECT_AFTER
from game.courses.plan import Plan
from game.courses.writer import plan_text
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from game.screens.session import Launch
from tests.benchmarks.compare.field import write_field
from tests.benchmarks.games import main
from tests.benchmarks.large_courses import COURSES

ROUNDS = 5


@contextmanager
def editing(path):
    app = App(Launch(mute=True, edit=True, quality="low", size=(1280, 720), data_dir=path.parent), path)
    display = Display(app, vsync=False)
    try:
        for _ in range(20):
            frame(display)
        gc.freeze()
        yield display, app.screen
    finally:
        app.close()
        display.window.close()


def frame(display, *events):
    """Milliseconds from the input to the finished picture."""
    began = perf_counter()
    for event in events:
        display.app.handle(event)
    display.take_input()
    display.app.tick()
    display.apply_settings()
    display.draw(1.0)
    display.renderer.finish()
    return (perf_counter() - began) * 1000


def tap(name):
    return Key(name, True), Key(name, False)


def dragging(folder):
    """Play and dragging take turns, so that the machine's moods fall on both."""
    with editing(write_field(1000, folder).course_file) as (display, editor):
        rounds = []
        for _ in range(7):
            frame(display, *tap("f5"))
            play = median(frame(display) for _ in range(80))
            frame(display, *tap("f5"))
            places = filter(
                None, (editor.pixel_of(piece.position) for piece in editor.workspace.draft.pieces)
            )
            x, y = min(places, key=lambda at: abs(at[0] - 640) + abs(at[1] - 330))
            frame(display, Pointer(MOUSE, "move", x, y), *mouse_button("mouse left", True, x, y))
            moves = (
                Pointer(MOUSE, "move", x + 150 * sin(n / 9), y + 90 - 90 * cos(n / 9)) for n in range(80)
            )
            drag = median(frame(display, move) for move in moves)
            assert editor.mouse.drag
            frame(display, *tap("escape"), *mouse_button("mouse left", False, x, y))
            rounds.append((drag / play, play, drag))
    ratio, play, drag = sorted(rounds)[3]
    spread = f"{min(rounds)[0]:.2f} to {max(rounds)[0]:.2f}"
    print(f"1,000 pieces: play {play:.1f} ms, dragging {drag:.1f} ms, {ratio:.2f} times ({spread})")


def finished_edits(folder):
    with editing(write_field(10_000, folder).course_file) as (display, editor):
        ctrl = Key("left ctrl", True), Key("left ctrl", False)
        edits = {
            "nudge": tap("up"),
            "duplicate": (ctrl[0], *tap("d"), ctrl[1]),
            "delete": tap("delete"),
            "undo": (ctrl[0], *tap("z"), ctrl[1]),
        }
        times = {name: [] for name in edits}
        for number in range(15):
            editor.workspace.select([number + 1])
            for name, events in edits.items():
                times[name].append(frame(display, *events))
                for _ in range(4):
                    frame(display)
    for name, each in times.items():
        print(f"10,000 pieces, {name}: {median(each):.0f} ms, at most {max(each):.0f}")


def listing(folder):
    """The main thread's CPU time for a frame, with 20,000 entries in 100 stages, and with the list shut."""
    floors = [Platform(position=(n % 20 * 6, -0.5, n // 20 * -6), color="red") for n in range(19_900)]
    pads = [Checkpoint(position=(60, 0.05, -60 * n)) for n in range(1, 100)]
    (path := folder / "long.toml").write_text(
        plan_text(Plan(pieces=(*floors, *pads, Finish(position=(60, 1.5, -5960)))))
    )
    with editing(path) as (display, editor):
        editor.validation.follow = lambda plan: None  # the solver would take a core
        editor.validation.solver.close()
        editor.document.autosave = lambda: None

        def report(name, *frames):
            times = []
            for events in frames:
                began = thread_time()
                frame(display, *events)
                times.append((thread_time() - began) * 1000)
            print(f"20,000 entries, {name}: {median(times):.1f} ms, at most {max(times):.0f}")

        def click(name):
            x, y = editor.ui.find(name).rect.middle
            down, up = (mouse_button("mouse left", is_down, x, y) for is_down in (True, False))
            return Pointer(MOUSE, "move", x, y), *down, *up

        editor.workspace.select([5])
        report("shut, idle", *[()] * 30)
        report("shut, a nudge", *[tap("up")] * 9)
        report("opening", click("List tab"))
        report("idle", *[()] * 30)
        report("a nudge", *[tap("up")] * 9)
        frame(display, *click("Search pieces"))
        report("typing", *([TextTyped(letter, True)] for letter in "red platform"))
        frame(display, *tap("enter"), Pointer(MOUSE, "move", 120, 400))
        report("scrolling through all found", *[[Wheel(-3)]] * 40)
        report("a nudge with all found", *[tap("up")] * 9)
        report("hiding", tap("h"))


def large_course(folder, course):
    """The main thread's CPU time for an edit and its frame, with whatever it adds to the next three."""
    (path := folder / "large.toml").write_text(plan_text(COURSES[course]()))
    with editing(path) as (display, editor):
        times = {}

        def cpu(action):
            began = thread_time()
            action()
            frame(display)
            return (thread_time() - began) * 1000

        for _ in range(ROUNDS):
            for name, action in steps(display.app, editor):
                first = cpu(action)
                *following, settled = (cpu(lambda: None) for _ in range(4))
                times.setdefault(name, []).append(first + sum(max(ms - settled, 0) for ms in following))
    for name, each in times.items():
        print(f"{course}, {name}: {median(each):.0f} ms, at most {max(each):.0f}")


def steps(app, editor):
    """Things to do to a large course, each with its name. They leave it as it was."""
    workspace = editor.workspace

    def send(*events):
        return lambda: [app.handle(event) for event in events]

    x, y = editor.pixel_of(workspace.layout.pieces[1].position)
    workspace.select([])
    yield "rename", partial(workspace.set_field, ("name",), "Renamed")
    yield "sky", partial(workspace.set_field, ("sky", "color"), "purple")
    yield "hover", send(Pointer(MOUSE, "move", x + 9, y + 9))
    yield "select", partial(workspace.select, [1])
    yield "idle", send()
    yield "nudge", send(*tap("up"))
    is_copy = workspace.draft.selected[0].kind == "prefab"
    yield "recolour", partial(workspace.set_field, ("colors", "red") if is_copy else ("color",), "green")
    yield "duplicate", workspace.duplicate
    yield "delete", workspace.delete
    yield "undo", workspace.undo
    if is_copy:
        workspace.select([1])
        yield "open the prefab", workspace.open_prefab
        workspace.select([0])
        yield "nudge in the prefab", send(*tap("up"))
        yield "close the prefab", workspace.close_prefab
    elif workspace.draft.pieces[1].parent == "deck":
        yield "select the deck", partial(workspace.select, [0])
        yield "idle with the deck selected", send()
        yield "nudge the deck", send(*tap("up"))
    while editor.document.past:
        workspace.undo()
    workspace.select([1])
    yield "undo them all", send(Pointer(MOUSE, "move", x + 9, y + 9))
    yield "press", send(*mouse_button("mouse left", True, x + 9, y + 9))
    yield "start a drag", send(Pointer(MOUSE, "move", x + 40, y))
    for pixels in 80, 120:
        yield "drag", send(Pointer(MOUSE, "move", x + pixels, y))
    assert editor.mouse.drag
    yield "drop", send(*mouse_button("mouse left", False, x + 120, y))
    workspace.undo()


def saving(folder):
    """Every piece is moved, and the course saved. Every frame is drawn, at up to 60 a second."""
    for count in 3999, 19_999:  # the field adds a finish
        with editing(write_field(count, folder).course_file) as (display, editor):
            editor.validation.follow = lambda plan: None  # the solver would take a core
            editor.validation.solver.close()

            def paced(*events):
                began = perf_counter()
                sleep(max(1 / 60 - frame(display, *events) / 1000, 0))
                return (perf_counter() - began) * 1000

            resting = [paced() for _ in range(120)]
            editor.workspace.select(range(len(editor.workspace.draft.pieces)))
            frame(display, *tap("up"))
            editor.workspace.select([])
            frame(display)
            frames = [paced(Key("left ctrl", True), *tap("s"), Key("left ctrl", False))]
            while editor.document.unsaved:
                frames.append(paced())
        print(f"{len(editor.workspace.draft.pieces):,} pieces moved, saved in {sum(frames) / 1000:.1f} s")
        for name, each in ("while it saves", frames), ("at rest", resting):
            print(f"  frames {name}: {median(each):.0f} ms, at most {max(each):.0f}")


def verdicts(folder, stages):
    rng, floors, z = Random(1), [Platform(position=(0, -0.5, 0))], 0
    while len(floors) < 100 - stages:
        z -= rng.choice((6.5, 7, 7.5))
        floors.append(Platform(position=(rng.choice((-2, 0, 2)), rng.choice((-0.5, 0, 0.5)), z)))
    tops = [(x, y + 0.55, z) for x, y, z in (floor.position for floor in floors)]
    pads = [Checkpoint(position=top) for top in tops[9::9][: stages - 1]]
    (path := folder / "hundred.toml").write_text(
        plan_text(Plan(pieces=(*floors, *pads, Finish(position=tops[-1]))))
    )
    with editing(path) as (display, editor):
        seconds, frames = {"beatable": [], "stuck": []}, []

        def wait():
            began = perf_counter()
            while True:
                frames.append(frame(display))
                if editor.validation.solver.verdict.outcome != "looking":
                    return perf_counter() - began
                sleep(max(1 / 60 - frames[-1] / 1000, 0))

        wait()
        frames.clear()
        for index in range(4, 90, 9):
            editor.workspace.select([index])
            for x, outcome in (40.0, "stuck"), (floors[index].position[0] + 0.5, "beatable"):
                editor.workspace.set_field(("position", 0), x)
                seconds[outcome].append(wait())
                assert editor.validation.solver.verdict.outcome == outcome
        editor.validation.solver.close()
        resting = sorted(frame(display) for _ in frames)
    for outcome, each in seconds.items():
        print(f"100 pieces in {stages} stages, {outcome}: {median(each):.2f} s, at most {max(each):.2f}")
    for name, each in ("while it searches", sorted(frames)), ("with no solver", resting):
        print(f"  frames {name}: {median(each):.1f} ms, 99th percentile {each[len(each) * 99 // 100]:.1f}")


PARTS = {
    "dragging": dragging,
    "edits": finished_edits,
    "list": listing,
    "saving": saving,
    "stages": partial(verdicts, stages=10),
    "whole": partial(verdicts, stages=1),
} | {course: partial(large_course, course=course) for course in COURSES}

if __name__ == "__main__":
    gc.set_threshold(COLLECT_AFTER)  # as the game does
    main(sys.argv[1:], PARTS, __spec__.name)
