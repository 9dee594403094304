"""Renders the pictures in docs/pictures: python -m tests.doc_pictures [PART ...]

The parts are kinds, editor, race, games, menus, trailer and engine; all by default.
"""

import re
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from PIL import Image

from engine.camera import Camera
from engine.quality import HIGH
from game.cli.bench import bot
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan, Sky
from game.courses.reader import parse_plan
from game.pieces import KINDS
from game.pieces.platform import Platform
from game.pieces.power_symbols import POWER_SYMBOLS
from game.pieces.prop import Prop
from game.play.games import find_game
from game.screens.screen import Frame
from game.sim.command import IDLE
from game.sim.piece_movement import Path as Route
from game.sim.piece_movement import Turn
from game.sim.state import Body, Progress, State
from game.view.course_view import CourseView
from tests.driver import Driver
from tests.maker import Maker
from tests.pictures import overview, render, save_png
from tests.screens import key
from tests.xvfb import private_desktop, running, wait_for

DOCS = Path(__file__).parent.parent / "docs"
PICTURES = DOCS / "pictures"
TRAILER = ("1-4", 22.7), ("2-5", 13.5), ("tower", 44), ("3-1", 11), ("4-2", 31)  # a game, and seconds into it
EXAMPLES = sorted((DOCS / "examples").glob("*.py"))
EXAMPLE_SIZE = 960, 540
CLIP_FRAMES, TICKS_A_FRAME = 34, 3
SIGNS = {"shut_finish": 1, "lap_line": 2}  # the pictures of a finish's sign, and their laps
PROGRESS = {"delay": Progress(pressed=frozenset({1, 2}), signals=((2, 0),), delays=((1, 0),))}
PROGRESS |= dict.fromkeys(SIGNS, Progress(checkpoint=3))
GROUND = Platform(position=(0, -0.5, 0), size=(8, 1, 6), color="white")


def listings(page):
    return "\n".join(re.findall(r"```toml\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL))


def typed_plan():
    """The course that the listings of "A course as text" add up to."""
    return parse_plan(listings("typing.md"), "typing.md")


def examples(name):
    kind = KINDS.get(name, Platform)
    match name:
        case "platform":
            looks = {"studs": "blue", "grass": "green", "chequers": "orange", "smooth": "pink"}
            looks |= {"glass": "cyan", "planks": "brown", "bricks": "red"}
            return [
                kind(
                    position=(i % 3 * 3 - 3, 0, i // 3 * 3 - 3.6),
                    size=(2.4, 0.8, 2.4),
                    surface=surface,
                    color=color,
                )
                for i, (surface, color) in enumerate(looks.items())
            ] + [
                kind(position=(x, 0, 2.4), size=(2.4, 0.8, 2.4), shape=shape, solid=not x, color="purple")
                for x, shape in ((0, "round"), (3, "box"))
            ]
        case "ladder":
            wall = Platform(position=(-1.8, 1.7, -1), size=(3.6, 3.4, 2), surface="bricks", color="red")
            return [
                GROUND,
                wall,
                kind(position=(-1.8, 1.7, 0.15), size=(1.4, 3.4, 0.3)),
                kind(position=(2, 1.9, 0), size=(1, 3.8, 1), color="blue"),
            ]
        case "button":
            return [
                GROUND,
                kind(position=(-1.6, 0.1, 0.5), signal="bridge"),
                kind(position=(1.8, 0.1, 0.5), size=(1, 0.2, 1), marker="key", color="pink", signal="gate"),
            ]
        case "door":
            return [
                GROUND,
                KINDS["button"](position=(0.5, 0.1, 1.8), signal="gate"),
                kind(
                    position=(-2, 1.4, -2), size=(3, 2.8, 0.4), unless="gate", surface="planks", color="brown"
                ),
                kind(position=(2.3, 1, -1.6), size=(2.4, 0.6, 2.4), when="gate"),
            ]
        case "teleporter":
            return [
                GROUND,
                kind(position=(-2, 0.1, 0), id="a", to="b"),
                kind(position=(2, 0.1, 0), id="b", to="a"),
            ]
        case "fan":
            return [GROUND, kind(position=(0, 2, 0), size=(3.4, 4, 3.4))]
        case "sign":
            return [
                GROUND,
                kind(position=(0, 1.7, 0), size=(6, 2.4, 0.2), text="Mind the gap, and don't look down!"),
            ]
        case "path":
            return [
                kind(
                    position=(-3, 0, 1), size=(2.4, 0.6, 2.4), path=Route(((0, 0, -4), (6, 0, -4), (6, 0, 1)))
                ),
                kind(position=(3, 0, 4.2), size=(2.4, 0.6, 1.6), color="white"),
            ]
        case "turn":
            return [
                kind(
                    position=(-2.4, 0, 0),
                    size=(1.6, 5, 1.6),
                    shape="round",
                    pitch=90,
                    surface="planks",
                    color="brown",
                ),
                kind(position=(0.2, 0.3, 0), size=(1.6, 0.4, 5), pitch=18, color="lime"),
                kind(
                    position=(2, 0.6, 0),
                    size=(1.4, 1.4, 1.4),
                    color="indigo",
                    turn=Turn((0, 0, 1), swing=25.0, phase=0.2),
                    pivot=(0, 3, 0),
                ),
            ]
        case "hazard":
            return [
                GROUND,
                kind(position=(-1.9, 0.4, 0), size=(3, 0.8, 3)),
                kind(position=(2, 0.4, 0), size=(3, 0.8, 3), shape="round", color="lime"),
            ]
        case "ramp":
            return [GROUND, kind(position=(0, 0.75, 0), size=(3, 1.5, 4))]
        case "sweeper":
            return [GROUND, kind(position=(0, 0.55, 0), size=(6, 0.4, 0.4))]
        case "checkpoint":
            return [
                GROUND,
                kind(position=(-2, 0.05, 0)),
                kind(position=(2, 0.05, 0), marker="flag"),
            ]
        case "coin":
            return [GROUND, *(kind(position=(x, 1.1, x / 2)) for x in (-2, 0, 2))]
        case "finish":
            return [GROUND, kind(position=(-2, 1.5, 0)), kind(position=(2, 1.5, 0), marker="glow")]
        case "zipline":
            return [GROUND, kind(position=(-3, 2.4, 1.5), end=(6, -1.2, -3))]
        case "rope":
            return [GROUND, kind(position=(0, 2, 0), size=(0.3, 2.8, 0.3))]
        case "launcher":
            return [GROUND, kind(position=(-2.2, 0.15, 0.8), target=(4.8, 0, -1.6), height=2.6)]
        case "powerup":
            return [
                GROUND,
                *(
                    kind(position=(i * 2 - 3, 1.2, 1), size=(1.8,) * 3, yaw=10, gives=power)
                    for i, power in enumerate(POWER_SYMBOLS)
                ),
            ]
        case "critter":
            return [
                GROUND,
                *(
                    kind(
                        position=(i % 2 * 3.6 - 1.8, 0.85, i // 2 * 3.2 - 1.6),
                        size=(2.3, 1.7, 2.3),
                        yaw=170,
                        model=model,
                    )
                    for i, model in enumerate(("sheep", "penguin", "crab", "lizard"))
                ),
            ]
        case "one_way":
            return [
                GROUND,
                kind(position=(-2, 1.8, 0), size=(3.4, 1, 3), one_way=True),
                kind(
                    position=(2, 1.8, 0),
                    size=(3, 1, 3),
                    one_way=True,
                    shape="round",
                    surface="planks",
                    color="brown",
                ),
            ]
        case "shut_finish" | "lap_line":
            out_of_sight = (KINDS["checkpoint"](position=(10 * n, 0, 60)) for n in range(3))
            return [GROUND, KINDS["finish"](position=(0, 1.5, 0), needs="checkpoints"), *out_of_sight]
        case "delay":
            return [
                GROUND,
                KINDS["button"](position=(-2.2, 0.1, 1.5), signal="a", delay=0.25),
                KINDS["button"](position=(2.2, 0.1, 1.5), signal="b", color="pink"),
                kind(
                    position=(0, 1.4, -2.2),
                    size=(4.4, 2.8, 0.4),
                    unless="a",
                    when="b",
                    surface="planks",
                    color="brown",
                ),
            ]
        case "prop":
            sizes = {
                "tree": (1.8, 3, 1.8),
                "pine": (1.8, 3, 1.8),
                "flower": (0.6, 0.9, 0.6),
                "rock": (1, 0.8, 1),
            }
            return [
                GROUND,
                *(
                    Prop(
                        position=(i * 1.9 - 2.8, size[1] / 2, -1),
                        size=size,
                        model=model,
                    )
                    for i, (model, size) in enumerate(sizes.items())
                ),
                Prop(position=(0.5, 0.06, 1.6), size=(1.5, 0.12, 2), model="arrow", color="orange", yaw=-90),
            ]
    return [kind(position=(0, 0.5, 0))]


def kinds():
    for name in (KINDS.keys() - {"zone"}) | {"door", "path", "turn", "one_way", "delay", *SIGNS}:
        plan = Plan(
            pieces=tuple(examples(name)), spawn=(0, 0, 30), sky=Sky(clouds="none"), laps=SIGNS.get(name, 1)
        )
        camera = Camera((5.6, 8.6, 13), 23, 29, 31 if len(plan.pieces) > 1 else 22)
        if name in SIGNS:
            camera = camera._replace(pitch=27, fov=33)
        state = State(8, Body((0, 0, 0)), progress=PROGRESS.get(name, Progress()))
        scene = CourseView(FixedCourse(plan)).scene(camera, 1.5, state, 8, {})
        save_png(PICTURES / f"{name}.png", render(scene, (300, 200), HIGH))


def play(name, game, until, **launch):
    """Lets a bot play, and takes the picture once `until` holds for the state."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Driver(game, data_dir=Path(folder), size=(960, 540), **launch) as driver,
    ):
        screen = driver.app.screen
        if game:
            screen.player.bot = bot(find_game(game, launch.get("seed", 1)))
            screen.begin()
        while not until(screen.state):
            driver.send()
        driver.send(ticks=0, screenshot=str(PICTURES / f"{name}.png"))


def editor():
    """The tutorial's street, with a garden open and the tree that was just added to it."""
    with tempfile.TemporaryDirectory() as folder, Maker(data_dir=Path(folder)) as maker:
        workspace = maker.workspace
        camera = workspace.fly_camera
        workspace.set_field(("sky", "place"), "meadow")
        workspace.place(Platform(position=(-2, -0.5, -23), size=(14, 1, 8), color="green", surface="grass"))
        maker.send(click="Prefabs tab")
        maker.send(click="Cottage")
        workspace.place(replace(workspace.brush, position=(-5.5, 0, -23.5)))
        workspace.select([4, 5])
        maker.send()
        maker.tap("Make prefab")
        maker.send(text="garden")
        maker.press("enter")
        maker.tap("Repeat")
        maker.tap("Add copies")
        workspace.set_field(("repeat", "bend"), -9.0)
        workspace.set_field(("repeat", "offset"), (0.0, 0.5, -10.5))
        x, y, z = [part for part in workspace.draft.parts([4]) if part.color == "green"][-1].position
        workspace.select([3])
        workspace.set_field(("position",), (x + 1.5, y + 2, z - 2.5))
        workspace.select([4])
        workspace.open_prefab()
        workspace.place(KINDS["coin"](position=(0.5, 1.1, -22)))
        workspace.place(Prop(position=(-1.5, 0.45, -20), size=(0.6, 0.9, 0.6), model="flower", color="white"))
        workspace.place(Prop(position=(3.4, 2, -24.5), size=(2.4, 4, 2.4), model="tree", color="pink"))
        camera.yaw = 6.0
        camera.pitch = 24.0
        camera.frame((-9.5, -4, -37, 6.5, 6, -23))
        maker.wait_for_text("Beatable in")
        wait_for(lambda: maker.send() and maker.app.still, "the prefabs' pictures")
        maker.send(pointer=(640, 4), screenshot=str(PICTURES / "editor.png"))


def race():
    with tempfile.TemporaryDirectory() as folder, Driver("2-1", data_dir=Path(folder), players=2) as driver:
        key(driver, "space", "right shift")
        for label in "Add hard rival", "Add hard rival", "Add normal rival", "Start race":
            driver.send(click=label)
        wait_for(lambda: "3" in driver.send(ticks=0)["texts"], seconds=60)
        run = bot(find_game("2-1"))
        for pane, late in zip(driver.app.screen.panes, (110, 140), strict=True):
            pane.player.bot = lambda state, late=late: (
                run(state._replace(tick=state.tick - late)) if state.tick >= late else IDLE
            )
        driver.send(ticks=180 + 365, screenshot=str(PICTURES / "race.png"))


def leaping(state):
    return state.body.ground is None and -1 < state.body.velocity[1] < 3


def trailer():
    """The README's animation: a few seconds of each world and of the Tower."""
    frames = []
    for name, seconds in TRAILER:
        with tempfile.TemporaryDirectory() as folder, Driver(name, data_dir=Path(folder)) as driver:
            screen = driver.app.screen
            screen.player.bot = bot(find_game(name, 1))
            screen.begin()
            driver.send(ticks=round(seconds * 60))
            for _ in range(CLIP_FRAMES):
                driver.send(ticks=TICKS_A_FRAME)
                frames.append(
                    Image.fromarray(
                        render(screen.scene(Frame((640, 320), 1.0, 56.0, False)), (640, 320), HIGH)
                    )
                )
    milliseconds = 1000 * TICKS_A_FRAME // 60
    frames[0].save(
        PICTURES / "trailer.webp", save_all=True, append_images=frames[1:], duration=milliseconds, quality=40
    )


def menus():
    play("picker", None, lambda state: state.tick > 20, seed=2026)
    with tempfile.TemporaryDirectory() as folder, Driver(data_dir=Path(folder), size=(960, 540)) as driver:
        for id_, medal, ticks in ("1-1", 4, 3912), ("1-2", 3, 5630):
            driver.app.session.saves.record_medal(id_, medal)
            driver.app.session.saves.record_time(find_game(id_).bests_key, ticks)
            for coin in "coin-1", "coin-2", "coin-3":
                driver.app.session.saves.collect(id_, coin)
        driver.send(click="Campaign")
        driver.send(ticks=30, screenshot=str(PICTURES / "map.png"))


def games():
    overview(FixedCourse(typed_plan()), PICTURES / "typing.png", (800, 360), pitch=32, zoom=1.3)
    play("spinner", "spinner", lambda state: state.distance > 6 and leaping(state))
    play("tower", "tower", lambda state: state.body.position[1] > 47 and leaping(state), seed=1)
    play("endless", "endless", lambda state: state.distance > 68 and leaping(state), seed=7, avatar="ninja")
    play(
        "random",
        "random",
        lambda state: state.distance > 20 and leaping(state),
        seed=3,
        avatar="robot",
        time_trial=True,
    )


@contextmanager
def running_example(desktop, name):
    """Starts an example as docs/engine.md says to, and yields its process once it has drawn a frame."""
    wait_for(lambda: not desktop.grab().any(), "an empty desktop")
    command = [sys.executable, "-m", f"docs.examples.{name}"]
    with running(command, cwd=DOCS.parent, env=desktop.env) as process:
        wait_for(lambda: process.poll() is not None or desktop.grab()[-1, -1].any(), "the first frame")
        assert process.poll() is None, f"{name} ended by itself"
        yield process


def engine():
    with private_desktop(EXAMPLE_SIZE) as desktop:
        for example in EXAMPLES:
            with running_example(desktop, example.stem):
                picture = Image.fromarray(desktop.grab()).resize((480, 270), Image.Resampling.LANCZOS)
                picture.save(PICTURES / f"example_{example.stem}.png", optimize=True)


if __name__ == "__main__":
    for part in sys.argv[1:] or ("kinds", "editor", "race", "games", "menus", "trailer", "engine"):
        globals()[part]()
