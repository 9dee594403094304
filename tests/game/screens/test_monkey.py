"""Random input on every screen never raises, and leaves no dead end."""

from random import Random

import pytest

from engine.events import (
    KEY_NAMES,
    MOUSE,
    PAD_BUTTONS,
    FileDropped,
    Key,
    MouseLook,
    PadButton,
    PadStick,
    Pointer,
    Wheel,
    WindowEvent,
)
from tests.driver import Driver
from tests.screens import SAMPLES, fill_library, focus, key, pad, screen_name

pytestmark = pytest.mark.slow

COMMON_KEYS = ("up", "down", "left", "right", "enter", "escape", "tab", "w", "space", "r", "7")
SLOW_BUTTONS = ("Show me", "New seed", "Difficulty")  # each sets off a search or a generator


def random_events(rng, app):
    down = rng.random() < 0.6
    pointer, (width, height) = rng.choice((MOUSE, MOUSE, 0, 1)), app.size
    x, y = rng.uniform(-20, width + 20), rng.uniform(-20, height + 20)
    rects = [rect for button, rect in app.screen.ui.buttons if button.id not in SLOW_BUTTONS]
    middle = rng.choice(rects).middle if rects else (x, y)
    name, button = rng.choice(COMMON_KEYS), rng.choice(PAD_BUTTONS)
    choices = (
        (6, [Key(name, True), Key(name, False)]),
        (3, [Key(rng.choice(list(KEY_NAMES.values())), down)]),
        (3, [PadButton(button, True), PadButton(button, False)]),
        (1, [PadButton(button, down)]),
        (2, [PadStick(rng.choice(("left", "right")), *(rng.choice((-0.7, 0, 0, 0.7)) for _ in "xy"))]),
        (6, [Pointer(pointer, "down", *middle), Pointer(pointer, "up", *middle)]),
        (4, [Pointer(pointer, rng.choice(("down", "move", "up")), *rng.choice(((x, y), middle)), down)]),
        (1, [Wheel(rng.uniform(-50, 50)), MouseLook(x, y)]),
        (0.3, [WindowEvent(rng.choice(("focus lost", "pad added", "pad removed")))]),
        (0.2, [FileDropped(str(rng.choice([*sorted(SAMPLES.iterdir()), SAMPLES, "", "no\0such"])))]),
    )
    return rng.choices([events for _, events in choices], [weight for weight, _ in choices])[0]


def go_home(game, press, back, choose, left, down):
    """By the buttons that cannot be rebound, as a lost player would."""
    for _ in range(8):
        if screen_name(game) == "Pause":
            for _ in range(20):
                if focus(game) != "Back to picker":
                    press(game, left if focus(game) == "Quit" else down)
            press(game, choose)
        elif screen_name(game) == "RacePause":
            game.send(click="Leave race")
        elif screen_name(game) in ("Lobby", "Podium") and focus(game) == "Leave":
            press(game, choose)
        elif screen_name(game) == "Playtest":
            pad(game, "start")
        elif screen_name(game) == "Editor":  # where Esc only clears the selection
            pad(game, "b")
            if "Don't save" in game.state["buttons"]:
                game.send(click="Don't save")
        elif screen_name(game) != "Picker":
            press(game, back)
    assert screen_name(game) == "Picker"


@pytest.mark.parametrize("seed", range(2))
def test_thousands_of_random_inputs(seed):
    rng, seen = Random(seed), set()
    with Driver() as game:
        app = game.app
        real_quit, app.session.screens.quit = (
            app.session.screens.quit,
            lambda: None,
        )  # the monkey is not let off so easily
        fill_library(game)
        for count in range(1, 801):
            app.arrange()
            for event in random_events(rng, app):
                app.handle(event)
            app.poll()
            app.advance(rng.choice((0, 0, 0.01, 0.03)))
            seen.add(screen_name(game))
            if count % 20 == 0:
                app.size = rng.choice(((640, 360), (1280, 720), (500, 900)))
                app.frame(rng.random())
            if count % 50 == 0:
                app.handle(WindowEvent("focus lost"))
                if count % 100:
                    go_home(game, key, "escape", "enter", "left", "down")
                else:
                    go_home(game, pad, "b", "a", "d-pad left", "d-pad down")
        app.session.screens.quit = real_quit
    assert seen >= {"Picker", "Play", "Pause", "SettingsMenu", "GameSheet"}
