"""The real `run.py` on a private X server, seen through its pixels and the files that it writes."""

import json
import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pygame
import pytest

from game.hud.theme import PRIMARY
from game.replay.file import read_replay
from tests.driver import Driver
from tests.maker import Maker
from tests.screens import key, spot, write_course
from tests.xvfb import PATIENCE_SECONDS, X_POLL_SECONDS, private_desktop, require, running, wait_for

pytestmark = pytest.mark.slow

RUN = Path(__file__).parents[3] / "run.py"
SCREEN, SIZE = (800, 600), (480, 360)
RESUME_GREEN = np.multiply(PRIMARY.fill[:3], 255)
W_KEY = 25  # X keycodes name physical keys


class Game:
    def __init__(self, desktop, process):
        self.desktop, self.process, self.xdotool = desktop, process, desktop.xdotool
        self.data = Path(os.environ["BLOCKBOUND_DATA_DIR"])
        self.id = desktop.find_window("^Blockbound$")
        self.wait_for(lambda: self.xdotool("getwindowfocus", check=False) == self.id, "the focus")
        self.wait_for(lambda: self.shows_a_frame(SIZE), "the first frame")

    def wait_for(self, condition, what):
        def check():
            assert self.process.poll() is None, self.process.stderr.read()
            return condition()

        return wait_for(check, what, every=X_POLL_SECONDS)

    def picture(self):
        facts = [line.split(":") for line in self.desktop.run("xwininfo", "-id", self.id).splitlines()]
        facts = {fact[0].strip(): fact[-1] for fact in facts}
        names = "Absolute upper-left X", "Absolute upper-left Y", "Width", "Height"
        x, y, width, height = (int(facts[name]) for name in names)
        return self.desktop.grab()[y : y + height, x : x + width]

    def shows_a_frame(self, size):
        """Whether the window has this size, and no part of it is left black."""
        picture = self.picture()
        red, green, blue = picture.transpose(2, 0, 1)
        return picture.shape[1::-1] == size and ((red | green | blue) == 0).mean() < 0.002

    def shows_pause(self, size=SIZE):
        """Whether the Resume button is just where it belongs in a window of this size."""
        picture, (x, y) = self.picture(), resume_at(size)
        return picture.shape[1::-1] == size and np.allclose(picture[y, x], RESUME_GREEN, atol=2)

    def saved(self, file, field):
        path = self.data / file
        return json.loads(path.read_text()).get(field) if path.exists() else None

    def ends_cleanly(self):
        assert (self.process.wait(PATIENCE_SECONDS), self.process.stderr.read()) == (0, "")


@cache
def resume_at(size):
    with TemporaryDirectory() as folder, Driver("endless", size=size, data_dir=Path(folder)) as twin:
        key(twin, "escape")
        return tuple(map(int, spot(twin, "Resume", -0.8)))


@pytest.fixture(scope="module")
def desktop():
    require("xev", "xwininfo", "setxkbmap")
    with private_desktop(SCREEN, window_manager=True) as desktop:
        yield desktop


@contextmanager
def started(desktop, *arguments, **environment):
    command = [sys.executable, RUN, *arguments, "--size", "{}x{}".format(*SIZE), "--quality", "low"]
    desktop.xdotool("mousemove", *(side - 1 for side in desktop.size))  # off any button, which would light up
    with running(command, env=desktop.env | environment, stderr=subprocess.PIPE, text=True) as process:
        yield Game(desktop, process)


def printed(desktop, script):
    done = subprocess.run(
        [sys.executable, "-c", script], env=desktop.env, cwd=RUN.parent, capture_output=True, text=True
    )
    assert not done.returncode, done.stderr
    return done.stdout.splitlines()


def test_playing_on_a_french_keyboard_clicking_an_avatar_and_closing(desktop, tmp_path):
    with Driver("endless", size=SIZE, data_dir=tmp_path / "twin") as twin:
        x, y = spot(twin, "Blue ninja")
    desktop.run("setxkbmap", "fr")
    try:
        with started(desktop, "--mute") as game:
            game.xdotool("key", "Return", "keydown", W_KEY)
            game.wait_for(lambda: game.saved("save.json", "best_distance"), "some distance")
            game.xdotool("keyup", W_KEY, "mousemove", "--window", game.id, int(x), int(y), "click", 1)
            game.xdotool("key", "Escape")
            game.wait_for(game.shows_pause, "the pause menu")
            game.xdotool("key", "alt+F4")
            game.ends_cleanly()
    finally:
        desktop.run("setxkbmap", "us")
    assert game.saved("save.json", "avatar") == "ninja"


def test_typing_pasting_and_shortcuts_in_the_editor_go_by_a_french_keyboards_letters(desktop, tmp_path):
    path = write_course(tmp_path, "mine")
    with Maker(path, size=SIZE) as twin:
        x, y = spot(twin, "Name")
    desktop.run("setxkbmap", "fr")
    try:
        with started(desktop, path, "--edit", "--mute") as game:
            before = game.picture()[int(y)].copy()
            game.xdotool("mousemove", "--window", game.id, int(x), int(y), "click", 1)
            game.wait_for(
                lambda: (game.picture()[int(y)] > 250).sum() > (before > 250).sum() + 30, "the field"
            )
            game.xdotool("key", "a", "eacute", "ctrl+a", "ctrl+c", "End", "ctrl+v", "ctrl+s")
            game.wait_for(lambda: 'name = "aéaé"' in path.read_text("utf-8"), "the name")
            game.xdotool("key", "ctrl+z", "ctrl+s")
            game.wait_for(lambda: "Two hops" in path.read_text("utf-8"), "the old name")
            game.xdotool("key", "alt+F4")
            game.ends_cleanly()
    finally:
        desktop.run("setxkbmap", "us")


def test_the_picture_survives_a_resize_fullscreen_and_minimising_and_can_be_saved(desktop):
    with started(desktop, "endless", "--mute") as game:
        game.xdotool("key", "Escape")
        game.xdotool("windowmove", game.id, 20, 40, "windowsize", game.id, 600, 400)
        game.wait_for(lambda: game.shows_pause((600, 400)), "the larger picture")
        for keys, size in (("F11", SCREEN), ("alt+Return", (600, 400))):
            game.xdotool("key", keys)
            game.wait_for(lambda size=size: game.shows_pause(size) and game.shows_a_frame(size), keys)
        game.xdotool("windowminimize", game.id)
        game.wait_for(lambda: not game.shows_pause((600, 400)), "minimising")
        game.xdotool("windowactivate", "--sync", game.id)
        game.wait_for(lambda: game.shows_pause((600, 400)), "the picture to come back")

        game.xdotool("key", "F12")
        (path,) = game.wait_for(lambda: list(game.data.glob("screenshots/*.png")), "a screenshot")
        game.xdotool("key", "alt+F4")
        game.ends_cleanly()
    shot = pygame.image.load(path)
    assert shot.get_size() == (600, 400)
    assert np.allclose(shot.get_at(resume_at((600, 400)))[:3], RESUME_GREEN, atol=2)


def test_the_pickers_pictures_arrive_within_a_few_frames_and_later_ones_at_once(desktop):
    script = """
import numpy as np
from game.app.app import App
from game.app.window_loop import Display
from game.screens.session import Launch
display = Display(app := App(Launch(mute=True, size=(640, 360), seed=1, quality="low")))
def shown():
    display.renderer.show(*app.frame(1.0), app.size)
    pixels = display.window.ctx.screen.read((0, 0, *app.size))
    return np.frombuffer(pixels, np.uint8).reshape(360, 640, 3)[::-1]
def is_whole(picture):
    return np.abs(picture.astype(int) - display.renderer.capture(*app.frame(1.0), app.size)).mean() < 0.1
shown()
app.screen.games.next_difficulty()  # so two of those still to come are never wanted
print(is_whole([shown() for _ in range(10)][-1]))
app.screen.ui.find("Wardrobe")[0].action()
print(is_whole(shown()))
"""
    assert printed(desktop, script)[-2:] == ["True", "True"]


def test_the_editors_palette_fills_in_though_nothing_moves(desktop):
    script = """
import threading, time
from engine.gfx import renderer
from game.app import window_loop
from game.app.app import App
from game.screens.session import Launch
renderer.PHOTO_SECONDS, window_loop.AFTERGLOW_SECONDS = 0.001, 0.001  # as on a very slow machine
display, stop = window_loop.Display(app := App(Launch(mute=True, size=(640, 360), edit=True))), []
def watch(deadline=time.time() + 15):
    while display.renderer.unfinished and time.time() < deadline:
        time.sleep(0.05)
    stop.append(True)
threading.Thread(target=watch).start()
window_loop._loop(app, display, stop)
print(app.still, display.renderer.unfinished)
app.close()
"""
    assert printed(desktop, script)[-1] == "True False"


@pytest.mark.parametrize("size", [SCREEN, (1600, 900)], ids=["whole", "stretched"])
def test_the_window_shows_what_is_drawn_offscreen(size):
    """The window takes other paths through a software driver, and one of those mixes up tints."""
    with private_desktop(size, window_manager=True) as desktop, started(desktop, "endless", "--mute") as game:
        game.xdotool("key", "Escape", "F11")
        game.wait_for(lambda: game.shows_pause(size) and game.shows_a_frame(size), "fullscreen")
        shown = game.picture().astype(int)
        game.xdotool("key", "F12")
        (path,) = game.wait_for(lambda: list(game.data.glob("screenshots/*.png")), "a screenshot")
    offscreen = pygame.surfarray.array3d(pygame.image.load(path)).swapaxes(0, 1)
    assert (np.abs(shown - offscreen).max(axis=2) > 12).mean() < 0.001


def test_auto_shrinks_the_scene_of_a_slow_run_and_nothing_else(desktop):
    script = """
from game.app.app import App
from game.app.window_loop import Display
from game.play.games import find_game
from game.screens.session import Launch
display = Display(app := App(Launch(mute=True, size=(320, 200)), find_game("endless")))
for _ in range(300):
    display.record_frame_time(0.1)
print(display.quality.scene_size((1920, 1080)))
app.screen.pause()
print(display.quality.scene_size((1920, 1080)))
"""
    assert printed(desktop, script)[-2:] == ["(853, 480)", "(1280, 720)"]


def test_losing_the_focus_pauses_and_frees_the_mouse(desktop):
    def pointer_is_free():
        return desktop.xdotool("mousemove", 2, 598, "getmouselocation").startswith("x:2 y:598")

    with started(desktop, "endless", "--mute") as game:
        game.xdotool("key", "Shift_L")
        game.wait_for(lambda: not pointer_is_free(), "the mouse lock")
        with running(["xev", "-geometry", "30x30+0+0"], env=desktop.env, stdout=subprocess.DEVNULL):
            game.xdotool("search", "--sync", "--onlyvisible", "--name", "Event Tester", "windowactivate")
            game.wait_for(game.shows_pause, "the pause menu")
            game.wait_for(pointer_is_free, "the mouse to be let go")


@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_saves_and_ends_cleanly(desktop, tmp_path, stop):
    record = tmp_path / "run.replay"
    with started(desktop, "endless", "--mute", "--record", record) as game:
        game.xdotool("key", "space", "key", "Tab", "key", "Tab", "key", "Return", "key", "Escape")
        game.wait_for(game.shows_pause, "the pause menu")
        game.process.send_signal(signal.Signals[stop])
        game.ends_cleanly()
    assert game.saved("save.json", "avatar") == read_replay(record).avatar == "robot"


@pytest.mark.parametrize("mute", [False, True])
def test_winning_is_heard_unless_muted(desktop, tmp_path, mute):
    sound, record, data = tmp_path / "sound.raw", tmp_path / "run.replay", tmp_path / "data"
    data.mkdir()
    (data / "settings.json").write_text('{"format": 1, "music_volume": 0}')  # so that any sound is an effect

    def loudest():
        played = sound.read_bytes() if sound.exists() else b""
        return np.abs(np.frombuffer(played, np.int16, len(played) // 2).astype(int)).max(initial=0)

    arguments = write_course(tmp_path, "hop"), "--record", record, *["--mute"] * mute
    with started(desktop, *arguments, SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE=str(sound)) as game:
        assert loudest() == 0
        game.xdotool("keydown", W_KEY)
        try:
            game.wait_for(lambda: record.exists() and (mute or loudest() > 2000), "the finish")
        finally:
            game.xdotool("keyup", W_KEY)
    assert not sound.exists() if mute else loudest() < 32767


def test_windowed_wins_over_a_saved_fullscreen_and_the_window_has_the_games_class(desktop, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "settings.json").write_text('{"fullscreen": true}')
    with started(desktop, "endless", "--mute", "--windowed") as game:
        game.xdotool("key", "Escape")
        game.wait_for(game.shows_pause, "the pause menu, in a window")
        assert desktop.run("xprop", "-id", game.id, "WM_CLASS").endswith('"Blockbound", "Blockbound"')
    assert game.saved("settings.json", "fullscreen") is True


@pytest.mark.parametrize("status", [1, -signal.SIGTERM], ids=["dismissed", "killed"])
def test_with_no_console_a_lack_of_opengl_is_shown_in_a_box(desktop, status):
    def find_box():  # unlike the game's own window, it has no class
        assert process.poll() is None
        return re.search(
            r'(0x\w+) "Blockbound": \(\)', desktop.run("xwininfo", "-root", "-tree", check=False)
        )

    command = ["sh", "-c", 'exec "$@" 2>&-', "sh", sys.executable, RUN, "--mute"]
    old_driver = desktop.env | {"MESA_GL_VERSION_OVERRIDE": "2.1"}
    with running(command, env=old_driver, start_new_session=True) as process:
        box = str(int(wait_for(find_box, "a message box")[1], 16))
        wait_for(lambda: desktop.xdotool("getwindowfocus", check=False) == box, "the focus")
        if status == 1:
            desktop.xdotool("key", "alt+F4")
        else:
            os.killpg(process.pid, signal.SIGTERM)
        assert process.wait(PATIENCE_SECONDS) == status
    assert not Path(os.environ["BLOCKBOUND_DATA_DIR"]).exists()


def test_bench_reports_its_frames_and_leaves_the_saves_alone(desktop):
    command = [
        sys.executable,
        RUN,
        "bench",
        "endless",
        "--frames",
        "30",
        "--size",
        "320x200",
        "--quality",
        "medium",
        "--json",
    ]
    done = subprocess.run(command, env=desktop.env, capture_output=True, text=True, timeout=PATIENCE_SECONDS)
    assert (done.returncode, done.stderr) == (0, "")
    result = json.loads(done.stdout)
    assert (result["frames"], result["size"], result["quality"]) == (30, [320, 200], "medium")
    assert result["scene_size"] == result["size"]
    assert 0 < result["median_ms"] <= result["p99_ms"] and result["renderer"]
    assert not Path(os.environ["BLOCKBOUND_DATA_DIR"]).exists()


def test_a_replay_plays_in_the_window(desktop):
    with started(desktop, "replay", RUN.parent / "tests" / "briefs" / "lava.replay", "--mute") as game:
        first = game.picture().astype(int)
        game.wait_for(lambda: np.abs(game.picture() - first).mean() > 12, "the run to move on")
        game.xdotool("key", "alt+F4")
        game.ends_cleanly()
