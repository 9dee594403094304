"""What tests share: seeded property tests, a data folder that is not the user's, and input with no window."""

import gc
import os
import signal
from itertools import count

import pygame
import pytest
from hypothesis import HealthCheck, settings

from engine.host import signals
from engine.host.input import Input
from game.cli.main import COLLECT_AFTER
from game.i18n import ENGLISH, use_language

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

gc.set_threshold(COLLECT_AFTER)  # as the game does

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the game does; the workers inherit it
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

FOLDER_NUMBERS = count()


def pytest_collection_finish():
    gc.freeze()  # so that no later pass goes over the modules and the thousands of tests


@pytest.fixture(autouse=True)
def private_data_folder(request, tmp_path_factory, monkeypatch):
    """Whatever a test starts, in this process or another, saves in a folder of the test's own.

    That is `tmp_path / "data"` if it uses `tmp_path`. The rest get a plain folder, which is quicker.
    """
    if "tmp_path" in request.fixturenames:
        parent = request.getfixturevalue("tmp_path")
    else:
        parent = tmp_path_factory.getbasetemp() / f"unnamed-{next(FOLDER_NUMBERS)}"
        parent.mkdir()
    monkeypatch.setenv("BLOCKBOUND_DATA_DIR", str(parent / "data"))


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Each test starts in English, whatever the system's language is and the last test chose."""
    monkeypatch.setenv("LANGUAGE", ENGLISH)
    use_language(ENGLISH)


@pytest.fixture(autouse=True)
def own_signal_handlers():
    """A test that runs the game's `main` must not leave pytest deaf to Ctrl+C."""
    numbers = [getattr(signal, name) for name in signals.NAMES if hasattr(signal, name)]
    handlers = list(map(signal.getsignal, numbers))
    yield
    for number, handler in zip(numbers, handlers, strict=True):
        signal.signal(number, handler)


@pytest.fixture
def devices(monkeypatch):
    """An `Input` on an unseen 400 x 200 display, with its start-up events drained."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_NO_SIGNAL_HANDLERS", "1")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")  # an unseen window has no focus
    pygame.display.init()
    pygame.display.set_mode((400, 200))
    devices = Input()
    devices.poll()
    yield devices
    devices.close()
    pygame.display.quit()
