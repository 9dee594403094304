"""Input without a real window."""

import pygame
import pytest

from engine.host.input import Input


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
