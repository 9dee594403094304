"""Renders frames as colour-blind players see them: python -m tests.colour_sheets FOLDER [SHEET ...]

Each row is a frame: as drawn, and then with protanopia, deuteranopia and tritanopia. The sheets are
1, 2, 3 and 4 (the worlds), games, kinds and screens; all by default.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

from game.cli.bench import bot
from game.play.games import find_game
from tests.doc_pictures import PICTURES
from tests.driver import Driver

# Machado, Oliveira and Fernandes (2009), at full severity. They act on linear RGB.
VISIONS = {
    "typical": np.eye(3),
    "protanopia": (
        (0.152286, 1.052583, -0.204868),
        (0.114503, 0.786281, 0.099216),
        (-0.003882, -0.048116, 1.051998),
    ),
    "deuteranopia": (
        (0.367322, 0.860646, -0.227968),
        (0.280085, 0.672501, 0.047413),
        (-0.01182, 0.04294, 0.968881),
    ),
    "tritanopia": (
        (1.255528, -0.076749, -0.178779),
        (-0.078411, 0.930809, 0.147602),
        (0.004733, 0.691367, 0.3039),
    ),
}
SIZE = 960, 540
CELL_WIDTH = 500
KINDS = ("hazard", "sweeper", "platform"), ("ice", "bounce", "crumble"), ("speed", "conveyor", "blinker")


def as_seen(pixels, vision):
    """A picture's bytes, as they look with this vision."""
    srgb = np.asarray(pixels)[..., :3] / 255
    linear = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    seen = np.clip(linear @ np.transpose(VISIONS[vision]), 0, 1)
    srgb = np.where(seen <= 0.0031308, seen * 12.92, 1.055 * seen ** (1 / 2.4) - 0.055)
    return np.rint(srgb * 255).astype(np.uint8)


def played(name, *seconds):
    """Frames of a bot's run at `low` quality."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Driver(name, data_dir=Path(folder), size=SIZE, quality="low") as driver,
    ):
        screen = driver.app.screen
        screen.player.bot = bot(find_game(name, 1))
        screen.begin()
        for second in seconds:
            driver.send(ticks=round(second * 60) - screen.state.tick, screenshot=f"{folder}/frame.png")
            yield Image.open(f"{folder}/frame.png").convert("RGB")


def frames(sheet):
    match sheet:
        case "games":
            for name, second in ("tower", 44), ("random", 9), ("endless", 12), ("spinner", 4), ("lava", 5):
                yield from played(name, second)
        case "kinds":  # these and the screens are the docs' pictures, so render those first
            for names in (*KINDS, ("checkpoint", "door", "teleporter")):
                pictures = [Image.open(PICTURES / f"{name}.png").convert("RGB") for name in names]
                yield Image.fromarray(np.hstack([picture.crop((50, 0, 250, 200)) for picture in pictures]))
        case "screens":
            yield from (
                Image.open(PICTURES / f"{name}.png").convert("RGB") for name in ("map", "race", "editor")
            )
        case world:
            for level in range(1, 6):
                yield from played(f"{world}-{level}", 32)


def save_sheet(path, pictures):
    rows = []
    for picture in pictures:
        small = picture.resize(
            (CELL_WIDTH, CELL_WIDTH * picture.height // picture.width), Image.Resampling.LANCZOS
        )
        rows.append(np.hstack([as_seen(small, vision) for vision in VISIONS]))
    Image.fromarray(np.vstack(rows)).save(path)


if __name__ == "__main__":
    for sheet in sys.argv[2:] or (*"1234", "games", "kinds", "screens"):
        save_sheet(Path(sys.argv[1], f"{sheet}.png"), frames(sheet))
