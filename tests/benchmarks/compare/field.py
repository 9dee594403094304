"""The boxes that every contender draws: a course file for Blockbound, and plain JSON for the others."""

import json
from math import atan, degrees, hypot, isqrt
from pathlib import Path
from typing import NamedTuple

import numpy as np

from engine.camera import NEAR_METRES
from engine.gfx.shadow_map import DEPTH_METRES, ShadowVolume
from engine.quality import MEDIUM
from game.cli.bench import WARM_UP_FRAMES
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.rng import Rng
from game.courses.writer import plan_text
from game.palette import rgb
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from game.sim.step import start
from game.storage.options import OptionValues
from game.view.course_view import CourseView
from game.view.run_view import RunView

SIZE = WIDTH, HEIGHT = 1280, 720
CELL_METRES = 7.0  # each square this wide holds one platform, about a jump from the next
AHEAD_CELLS = 3  # the field is a disc round a point this far ahead of the spawn
COLORS = ("red", "orange", "yellow", "lime", "cyan", "blue", "purple", "pink")
START = Platform(position=(0.0, -0.5, 0.0), size=(6.0, 1.0, 6.0), color="green")
ON_START = (-2.0, 0.0, 1.0)  # clear of the player, its shadow and the HUD
FINISH = Finish(position=(0.0, 8.0, 30.0))  # every course needs one; this is behind the camera


class Field(NamedTuple):
    course_file: Path
    scene_file: Path
    start_pixel: tuple[int, int]  # the row and column of a spot on the green start platform


def platforms(count):
    """A bigger field is a smaller one with more round its rim, as a longer course is no more crowded."""
    steps = range(-isqrt(count) - AHEAD_CELLS, isqrt(count) + 1)
    cells = [(column, row) for column in steps for row in steps if (column, row) != (0, 0)]
    cells.sort(key=lambda cell: hypot(cell[0], cell[1] + AHEAD_CELLS))
    return (START, *(platform(*cell) for cell in cells[: count - 1]))


def platform(column, row):
    rng = Rng("compare", column, row)
    x, z = (round(cell * CELL_METRES + rng.between(-1.5, 1.5), 1) for cell in (column, row))
    beside_camera = abs(column) <= 1 and 0 <= row <= 2
    y = round(rng.between(-6.0, -1.5 if beside_camera else 3.5), 1)
    width, depth = (round(rng.between(3.0, 5.5), 1) for _ in range(2))
    return Platform(position=(x, y, z), size=(width, 1.0, depth), color=rng.pick(COLORS))


def write_field(count, folder):
    boxes = platforms(count)
    plan = Plan(name=f"{count:,} boxes", pieces=(*boxes, FINISH))
    course = FixedCourse(plan)
    # The game's own scene at the spawn gives the camera, sun, fog and shadow area.
    scene = RunView(CourseView(course), "yellow", start(course)).scene(
        1.0, WIDTH / HEIGHT, OptionValues().fov
    )
    camera, air = scene.camera, scene.atmosphere
    volume = ShadowVolume(scene, MEDIUM.shadow_metres, MEDIUM.shadow_size)
    to_clip = camera.matrix(WIDTH / HEIGHT, (0.0, 0.0, 0.0))
    description = {
        "size": SIZE,
        "warm_up_frames": WARM_UP_FRAMES,
        "boxes": [(box.position, box.size, rgb(box.color)) for box in boxes],
        "camera": camera._asdict(),
        "fov_across": degrees(2 * atan(camera.spread(WIDTH / HEIGHT)[0])),
        "near_metres": NEAR_METRES,
        "to_clip": to_clip.tolist(),
        "air": air._asdict(),
        "shadow": {
            "texels": MEDIUM.shadow_size,
            "rows": 2,  # four taps, as each of our pixels blends
            "centre": volume.centre,
            "metres": volume.metres,
            "depth_metres": DEPTH_METRES,
            "to_clip": volume.matrix((0.0, 0.0, 0.0)).tolist(),
        },
    }
    x, y, _, w = np.array([*ON_START, 1.0]) @ to_clip
    pixel = round((1 - y / w) / 2 * HEIGHT), round((1 + x / w) / 2 * WIDTH)
    field = Field(folder / f"boxes-{count}.toml", folder / f"boxes-{count}.json", pixel)
    field.course_file.write_text(plan_text(plan), encoding="utf-8")
    field.scene_file.write_text(json.dumps(description), encoding="utf-8")
    return field
