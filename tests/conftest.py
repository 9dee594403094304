"""What tests share: seeded property tests, courses made once, a private data folder, and unseen input."""

import gc
import os
import signal
from functools import lru_cache
from itertools import count

import pygame
import pytest
from hypothesis import HealthCheck, settings

from engine.host import signals
from engine.host.input import Input
from game.i18n import ENGLISH, use_language
from game.play import games
from game.replay import file as replay_file
from game.view.camera_rig import CameraRig
from game.view.character_fade import CharacterFade
from game.view.sightline import Sightline

settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    max_examples=40,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")

COLLECT_AFTER = 1_000_000  # new objects; the game's own limit is for short pauses, and takes twice as long
gc.set_threshold(COLLECT_AFTER)

os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # as the game does; the workers inherit it
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

FOLDER_NUMBERS = count()


def once_for_each_text(parse):
    """A parser that keeps its plans. A text that it refuses is read again, so the error names its source."""
    plans = {}

    def parse_once(text, source):
        if text not in plans:
            plans[text] = parse(text, source)
        return plans[text]

    return parse_once


def pytest_collection_finish():
    gc.freeze()  # so that no later pass goes over the modules and the thousands of tests


def pytest_runtest_setup():
    gc.set_threshold(COLLECT_AFTER)  # the game's `main` sets its own


@pytest.fixture(scope="session", autouse=True)
def shared_courses():
    """Hundreds of tests open the same few courses, which never change once made, so each is made once.

    That is the catalogue's games and the courses inside replays. The generators and the reader, called
    directly, always do their work.
    """
    with pytest.MonkeyPatch.context() as patch:
        for name in "spinner", "lava", "tower", "random":
            entry = games.GAMES[name]
            patch.setitem(games.GAMES, name, entry._replace(make=lru_cache(16)(entry.make)))
        patch.setattr(games, "daily_game", lru_cache(4)(games.daily_game))
        patch.setattr(replay_file, "parse_linked", once_for_each_text(replay_file.parse_linked))
        yield


@pytest.fixture(scope="session")
def unnamed_folders(tmp_path_factory):
    return tmp_path_factory.mktemp("unnamed")


@pytest.fixture(autouse=True)
def private_data_folder(request, unnamed_folders, monkeypatch):
    """Whatever a test starts, in this process or another, saves in a folder of the test's own.

    That is `tmp_path / "data"` if it uses `tmp_path`. The rest share a parent, so most make no folder at all.
    """
    if "tmp_path" in request.fixturenames:
        folder = request.getfixturevalue("tmp_path") / "data"
    else:
        folder = unnamed_folders / f"data-{next(FOLDER_NUMBERS)}"
    monkeypatch.setenv("BLOCKBOUND_DATA_DIR", str(folder))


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
def unwatched(monkeypatch):
    """For runs whose scene nobody looks at. The camera turns as ever, but ignores what is in its way."""
    monkeypatch.setattr(CameraRig, "avoid_walls", lambda *arguments: None)
    monkeypatch.setattr(CharacterFade, "update", lambda *arguments: None)
    monkeypatch.setattr(Sightline, "update", lambda *arguments, **options: None)


@pytest.fixture
def brisk_network(monkeypatch):
    """Hosts and guests in this process wait less between batches, handshakes and tries."""
    monkeypatch.setattr("game.race.guest.SEND_SECONDS", 0.02)
    monkeypatch.setattr("game.race.guest.RETRY_SECONDS", 0.05)
    monkeypatch.setattr("game.race.online_host.SEND_SECONDS", 0.02)
    monkeypatch.setattr("game.race.handshake.REST_SECONDS", 0)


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
