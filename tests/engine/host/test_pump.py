"""Other threads run while SDL's event pump is held up, as it is on Windows when the title bar is dragged."""

import subprocess
import sys
from pathlib import Path

import pytest

# SDL calls an event watch from inside its pump. This one is SDL's own SDL_SemWait, so the pump stands still,
# with no Python running in it, until another thread posts. With the interpreter locked, none ever could.
HELD_UP = """
import ctypes, threading, time
import pygame
from engine.events import PadButton
from engine.host.input import Input
from engine.host.sdl import library
from tests.virtual_pad import VirtualPad

pygame.display.init()
pygame.display.set_mode((64, 64))
devices, pad, sdl = Input(), VirtualPad(), library()
devices.poll()
sdl.SDL_CreateSemaphore.restype = ctypes.c_void_p
gate = ctypes.c_void_p(sdl.SDL_CreateSemaphore(0))

def open_gate():
    while True:
        time.sleep(0.1)
        sdl.SDL_SemPost(gate)

pad.press("a")
sdl.SDL_AddEventWatch(sdl.SDL_SemWait, gate)
threading.Thread(target=open_gate, daemon=True).start()
assert devices.poll() == [PadButton("a", True)]
sdl.SDL_DelEventWatch(sdl.SDL_SemWait, gate)
"""


@pytest.mark.slow
def test_other_threads_run_while_the_pump_is_held_up(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    done = subprocess.run([sys.executable, "-c", HELD_UP], cwd=Path(__file__).parents[3], timeout=30)
    assert done.returncode == 0
