"""A private X server for tests of the real window, which must run in a subprocess with `desktop.env`."""

import os
import re
import shutil
import struct
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
import pytest

PATIENCE_SECONDS = 30
X_POLL_SECONDS = 0.04  # each question to the server starts a process

# Openbox with nothing of the user's that could take a key or a click. Alt+F4 asks a window to close.
OPENBOX_CONFIG = """<openbox_config xmlns="http://openbox.org/3.4/rc">
<keyboard><keybind key="A-F4"><action name="Close"/></keybind></keyboard></openbox_config>"""


def require(*tools):
    """Skip on a machine that lacks one of these programs, except in CI, where every test must run."""
    if missing := [tool for tool in tools if shutil.which(tool) is None]:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {', '.join(missing)}")


def wait_for(condition, what="the condition", seconds=PATIENCE_SECONDS, every=0.005):
    """Poll until `condition()` gives something true, and return that."""
    end = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < end, f"gave up waiting for {what}"
        time.sleep(every)
    return result


@contextmanager
def running(command, **options):
    """A subprocess that does not outlive the block."""
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(5)
            except subprocess.TimeoutExpired:
                process.kill()


class Desktop:
    wait_for = staticmethod(wait_for)

    def __init__(self, display, size, screen_file):
        self._display, self.size, self._screen_file = display, size, screen_file

    @property
    def env(self):
        """This process's environment as it is now, pointed at the private server."""
        env = {name: value for name, value in os.environ.items() if name != "WAYLAND_DISPLAY"}
        return env | {"DISPLAY": self._display, "SDL_VIDEODRIVER": "x11"}

    def run(self, *command, check=True):
        """Run an X program to its end and return what it printed."""
        require(command[0])
        done = subprocess.run(
            list(map(str, command)), env=self.env, capture_output=True, text=True, timeout=PATIENCE_SECONDS
        )
        assert done.returncode == 0 or not check, f"{command} failed: {done.stderr}"
        return done.stdout.strip()

    def xdotool(self, *arguments, check=True):
        return self.run("xdotool", *arguments, check=check)

    def find_window(self, title):
        """The id of the visible window whose title matches this pattern, once there is one."""

        def matches():  # `xdotool search --name` cannot read the title that SDL sets in a UTF-8 locale
            ids = self.xdotool("search", "--onlyvisible", "--class", ".", check=False).split()
            return [id_ for id_ in ids if re.search(title, self.xdotool("getwindowname", id_, check=False))]

        return wait_for(matches, f"a window named {title}", every=X_POLL_SECONDS)[-1]

    def grab(self):
        """The whole screen as height x width x RGB, top row first."""
        dump = self._screen_file.read_bytes()  # in the XWD format: a header, a colour table, BGRX rows
        header = struct.unpack_from(">20I", dump)
        width, height, start = header[4], header[5], header[0] + 12 * header[19]
        return np.frombuffer(dump, np.uint8, width * height * 4, start).reshape(height, width, 4)[..., 2::-1]


@contextmanager
def private_desktop(size=(1024, 768), window_manager=False):
    require("Xvfb", "xdotool", *(["openbox"] if window_manager else []))
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        # Without -noreset the server restarts, and forgets its layout, whenever its last client leaves.
        screen = ["-screen", "0", f"{size[0]}x{size[1]}x24", "-fbdir", folder]
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", *screen]
        server = stack.enter_context(running(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        number = server.stdout.readline().decode().strip()
        assert number, "Xvfb did not start"
        desktop = Desktop(f":{number}", size, folder / "Xvfb_screen0")
        if window_manager:
            config, ready = folder / "rc.xml", folder / "ready"
            config.write_text(OPENBOX_CONFIG)
            command = ["openbox", "--sm-disable", "--config-file", config, "--startup", f"touch '{ready}'"]
            env = desktop.env | {"XDG_CACHE_HOME": str(folder)}
            stack.enter_context(running(command, env=env, stderr=subprocess.DEVNULL))
            wait_for(ready.exists, "openbox to start")
        yield desktop
