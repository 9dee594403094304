"""The examples of docs/engine.md run in a real window, and do what that page says."""

import re

import numpy as np
import pytest

from tests.doc_pictures import DOCS, EXAMPLE_SIZE, EXAMPLES, PICTURES, running_example
from tests.xvfb import private_desktop, wait_for

HUES = {
    "red": lambda r, g, b: (r > 170) & (g < 85) & (b < 85) & (abs(g - b) < 15),
    "orange": lambda r, g, b: (r > 190) & (g > 85) & (g < 160) & (b < 60),
    "yellow": lambda r, g, b: (r > 215) & (g > 170) & (b < 70),
    "green": lambda r, g, b: (r < 130) & (g > 190) & (b < 100),
    "shaded green": lambda r, g, b: (r < 70) & (g > 130) & (g < 180) & (b < 60),
    "blue": lambda r, g, b: (r < 60) & (g < 135) & (b > 190),
    "purple": lambda r, g, b: (r > 100) & (r < 180) & (g < 100) & (b > 200),
    "pink": lambda r, g, b: (r > 220) & (g < 120) & (b > 120),
    "navy": lambda r, g, b: (r == 0x1D) & (g == 0x2B) & (b == 0x5C),
}


@pytest.fixture(scope="module")
def desktop():
    with private_desktop(EXAMPLE_SIZE) as desktop:
        yield desktop


def where(desktop, hue):
    """The x and y of each pixel of this hue that is on the screen now."""
    return np.argwhere(HUES[hue](*desktop.grab().astype(np.int16).transpose(2, 0, 1)))[:, ::-1]


def missing(desktop, *hues):
    return [hue for hue in hues if len(where(desktop, hue)) < 500]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_is_short_needs_no_game_and_is_in_the_docs(example):
    source = example.read_text("utf-8")
    assert len(source.splitlines()) < 60
    assert set(re.findall(r"^\s*(?:from|import) (\w+)", source, re.MULTILINE)) <= {"engine", "math", "numpy"}
    assert f"(examples/{example.name})" in (DOCS / "engine.md").read_text("utf-8")
    assert (PICTURES / f"example_{example.stem}.png").stat().st_size < 60_000


@pytest.mark.slow
def test_the_lit_box_turns_in_the_middle_until_escape_is_pressed(desktop):
    with running_example(desktop, "lit_box") as process:
        box = where(desktop, "orange")
        assert len(box) > 20_000 and np.allclose(box.mean(axis=0), (480, 270), atol=50)
        wait_for(lambda: len(where(desktop, "orange")) != len(box), "the box to turn")
        desktop.xdotool("key", "Escape")
        assert process.wait(30) == 0


@pytest.mark.slow
def test_the_shapes_stand_on_a_lawn_and_the_camera_goes_round_them(desktop):
    with running_example(desktop, "shapes"):
        assert not missing(desktop, "red", "orange", "yellow", "blue", "purple", "green", "shaded green")
        tower = where(desktop, "purple")[:, 0].mean()
        wait_for(lambda: where(desktop, "purple")[:, 0].mean() > tower + 5, "the camera to move")


@pytest.mark.slow
def test_a_click_on_the_button_adds_a_block_and_changes_the_count(desktop):
    with running_example(desktop, "button"):
        assert missing(desktop, "red", "yellow", "pink", "navy", "blue") == ["blue"]
        count = where(desktop, "navy")
        desktop.xdotool("mousemove", *where(desktop, "pink").mean(axis=0).astype(int), "click", 1)
        wait_for(lambda: not missing(desktop, "blue"), "a fourth block")
        assert not np.array_equal(where(desktop, "navy"), count)


@pytest.mark.slow
def test_the_platformers_character_jumps_runs_and_collects_a_coin(desktop):
    with running_example(desktop, "platformer"):
        assert not missing(desktop, "red", "yellow", "green", "pink", "purple", "blue", "navy")
        x, y = where(desktop, "red").mean(axis=0)
        score = where(desktop, "navy")
        desktop.xdotool("keydown", "space")
        wait_for(lambda: where(desktop, "red")[:, 1].mean() < y - 40, "a jump")
        desktop.xdotool("keyup", "space")
        wait_for(lambda: where(desktop, "red")[:, 1].mean() > y - 5, "a landing")
        desktop.xdotool("keydown", "Right")
        wait_for(lambda: where(desktop, "red")[:, 0].mean() > x + 60, "a run to the right")
        wait_for(lambda: not np.array_equal(where(desktop, "navy"), score), "a coin to count")
        desktop.xdotool("keyup", "Right")
