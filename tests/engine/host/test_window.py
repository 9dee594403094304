"""The real window on a private X server, with real key and mouse events."""

import json
import os
import select
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from engine.events import MOUSE, Key, MouseLook, Pointer, Wheel, WindowEvent
from tests.xvfb import PATIENCE_SECONDS, private_desktop, running, wait_for

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[3]
COMMAND = [sys.executable, "-m", "tests.engine.host.window_probe"]
SCREEN = (800, 600)
RED, GREEN = (255, 0, 0), (0, 255, 0)

# X keycodes name physical keys. These are W and Q on a US keyboard.
W_KEY, Q_KEY = 25, 24


class Probe:
    def __init__(self, desktop, process):
        self.desktop, self.process, self.xdotool = desktop, process, desktop.xdotool
        self.ask("0")
        self.id = desktop.find_window("^Probe$")

    def ask(self, expression):
        print(expression, file=self.process.stdin, flush=True)
        assert select.select([self.process.stdout], [], [], PATIENCE_SECONDS)[0], "the window hangs"
        return json.loads(self.process.stdout.readline())

    def expect(self, *events):
        """Wait for the last of these. Check that the rest came in order, and return all that came."""
        wanted = [repr(event) for event in events]
        wait_for(lambda: wanted[-1] in self.ask("events"), wanted[-1])
        seen = self.ask("[events.pop(0) for _ in events[:]]")
        assert [event for event in dict.fromkeys(seen) if event in wanted] == wanted
        return seen

    def expect_picture(self, width, height):
        """Wait until the window has this size, and the screen shows the whole picture filling it."""

        def right():
            size, screen = self.ask("window.size"), self.desktop.grab()
            red, green = (np.all(screen == color, axis=2).sum() for color in (RED, GREEN))
            quarter = pytest.approx(width * height / 4, rel=0.01)  # less whatever the pointer covers
            return size == [width, height] and red == quarter and green / 3 == quarter

        wait_for(right, f"a {width} x {height} picture")


@contextmanager
def opened(desktop, size=(400, 300), **options):
    command = [*COMMAND, json.dumps({"size": size, **options})]
    env = desktop.env
    env.pop("PYGAME_HIDE_SUPPORT_PROMPT", None)  # a greeting would spoil the first reply
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with running(command, cwd=ROOT, env=env, **pipes) as process:
        yield Probe(desktop, process)


@pytest.fixture(scope="module")
def bare_desktop():
    with private_desktop(SCREEN) as desktop:
        yield desktop


@pytest.fixture
def probe():
    with private_desktop(SCREEN, window_manager=True) as desktop, opened(desktop) as probe:
        wait_for(lambda: probe.xdotool("getwindowfocus", check=False) == probe.id, "the focus")
        probe.expect_picture(400, 300)
        yield probe


def test_keys_go_by_position_while_labels_follow_the_layout(probe):
    probe.xdotool("keydown", W_KEY)
    probe.expect(Key("w", True))
    probe.xdotool("keyup", W_KEY)
    probe.expect(Key("w", False))
    assert probe.ask("key_label('w')") == "w"

    probe.desktop.run("setxkbmap", "fr")
    wait_for(lambda: probe.ask("key_label('w')") == "z", "the new layout")
    probe.xdotool("key", Q_KEY)
    probe.expect(Key("q", True), Key("q", False))
    assert probe.ask("[key_label(name) for name in 'asd;1']") == list("qsdm1")


def test_mouse_buttons_wheel_and_lock(probe):
    probe.xdotool("mousemove", "--window", probe.id, 50, 60)
    probe.expect(Pointer(MOUSE, "move", 50, 60))
    probe.xdotool("click", 1, "click", 3, "click", 4, "click", 5)
    clicks = [Pointer(MOUSE, phase, 50, 60, left) for left in (True, False) for phase in ("down", "up")]
    seen = probe.expect(*clicks, Wheel(1.0), Wheel(-1.0))
    assert len([event for event in seen if "'down'" in event]) == 2

    probe.ask("window.lock_mouse(True), window.lock_mouse(True)")
    for _ in range(3):  # further than the screen is wide
        probe.xdotool("mousemove_relative", 350, 7)
        assert probe.expect(MouseLook(350, 7)) == [repr(MouseLook(350, 7))]

    probe.ask("window.lock_mouse(False)")
    probe.xdotool("mousemove", "--window", probe.id, 20, 30)
    probe.expect(Pointer(MOUSE, "move", 20, 30))


def test_the_picture_survives_resizing_fullscreen_and_minimising(probe):
    probe.xdotool("windowsize", probe.id, 500, 340)
    probe.expect_picture(500, 340)

    assert probe.ask("window.set_fullscreen(True) or window.fullscreen")
    probe.expect_picture(*SCREEN)
    assert not probe.ask("window.set_fullscreen(False) or window.fullscreen")
    probe.expect_picture(500, 340)
    assert repr(WindowEvent("focus lost")) not in probe.ask("events")

    probe.xdotool("keydown", W_KEY)
    probe.expect(Key("w", True))
    probe.xdotool("windowminimize", probe.id)
    probe.expect(Key("w", False), WindowEvent("focus lost"))
    wait_for(lambda: probe.ask("window.minimized"), "minimising")
    probe.xdotool("keyup", W_KEY, "windowactivate", probe.id)
    wait_for(lambda: not probe.ask("window.minimized"), "restoring")
    probe.expect_picture(500, 340)


def test_another_window_takes_the_focus_and_the_keys(probe):
    probe.xdotool("keydown", W_KEY)
    probe.expect(Key("w", True))
    with opened(probe.desktop):
        probe.expect(Key("w", False), WindowEvent("focus lost"))
    probe.process.stdin.close()
    assert probe.process.wait(PATIENCE_SECONDS) == 0


def test_fullscreen_without_a_window_manager_returns_to_a_size_that_fits(bare_desktop):
    with opened(bare_desktop, size=None, fullscreen=True) as probe:
        probe.expect_picture(*SCREEN)
        probe.ask("window.set_fullscreen(False)")
        probe.expect_picture(720, 405)
        probe.process.terminate()  # SDL, left to itself, would catch this
        assert probe.process.wait(PATIENCE_SECONDS) == -signal.SIGTERM


def test_a_finger_arrives_in_pixels(bare_desktop, monkeypatch):
    monkeypatch.setenv("SDL_MOUSE_TOUCH_EVENTS", "1")  # SDL makes a finger of the mouse
    with opened(bare_desktop) as probe:
        probe.xdotool("mousemove", "--window", probe.id, 100, 150, "click", 1)
        probe.expect(Pointer(0, "down", 100.0, 150.0), Pointer(0, "up", 100.0, 150.0))


def failure(env):
    command = [*COMMAND, '{"size": null}']
    done = subprocess.run(
        command, cwd=ROOT, env=env, input="", capture_output=True, text=True, timeout=PATIENCE_SECONDS
    )
    assert (done.returncode, done.stdout) == (1, "")
    assert "Traceback" not in done.stderr
    return done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_explained():
    assert "no display" in failure(os.environ | {"SDL_VIDEODRIVER": "offscreen"})


def test_an_old_opengl_is_explained(bare_desktop):
    message = failure(bare_desktop.env | {"MESA_GL_VERSION_OVERRIDE": "2.1"})
    assert "OpenGL 3.3" in message
    assert "driver" in message


def test_the_first_size_follows_the_desktops_scale_as_far_as_there_is_room():
    resources = "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER"
    with private_desktop((2560, 1440)) as desktop:
        for dpi, size in (96, [1280, 720]), (144, [1920, 1080]), (192, [2304, 1296]):
            desktop.run("xprop", *resources, f"Xft.dpi: {dpi}")
            with opened(desktop, size=None) as probe:
                assert probe.ask("window.size") == size
