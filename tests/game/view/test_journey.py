"""Endless's light and skyline change with the distance, gradually, and within its design."""

from itertools import combinations
from math import dist

import numpy as np
import pytest

from engine.camera import Camera
from engine.color import lightness
from engine.quality import LOW
from game.courses.endless import COLORS, EndlessCourse
from game.palette import rgb
from game.sim.step import start
from game.view.course_view import CourseView
from game.view.places.endless_backdrop import CHANGE_METRES, DAYLIGHT_METRES, DAYLIGHTS, LAND_METRES, LANDS
from tests.pictures import render

COURSE = EndlessCourse(7)
VIEW = CourseView(COURSE)


def scene_at(metres):
    return VIEW.scene(Camera((0, 6, metres), 180, 18), 16 / 9, start(COURSE), 0, {})


def skyline_at(metres):
    """The top of the picture, with no clouds or platforms."""
    scene = scene_at(metres)
    land = [part for part in scene.instances if abs(part.position[2] - metres) > 300 or part.size[0] > 300]
    scene = scene._replace(instances=land, hidden=frozenset(scene.scenery.groups))
    return render(scene, (240, 135), LOW)[:50].astype(int)


def test_each_of_these_distances_looks_different():
    pictures = [skyline_at(metres) for metres in (10, 250, 500, 1000, 2000, 10_000)]
    assert min(np.abs(a - b).mean() for a, b in combinations(pictures, 2)) > 6


@pytest.mark.parametrize("number", range(1, len(LANDS) + 1))
def test_nothing_pops_where_a_land_or_an_hour_begins_or_ends(number):
    for metres in number * LAND_METRES - CHANGE_METRES, number * LAND_METRES, number * DAYLIGHT_METRES:
        change = np.abs(skyline_at(metres - 0.06) - skyline_at(metres + 0.06)).max(axis=2)
        assert (change > 12).sum() < 12


def test_the_sky_stays_a_bright_blue_that_the_platforms_stand_out_from():
    platforms = [rgb(color) for color in (*COLORS, "blue", "green")]
    for metres in range(0, int(len(DAYLIGHTS) * DAYLIGHT_METRES), 65):
        air = scene_at(metres).atmosphere
        for red, green, blue in air.zenith, air.nadir:
            assert blue > 0.9 and red + 0.2 < green < blue
        assert lightness(air.nadir) > 0.68 and lightness(air.horizon) > 0.8
        assert min(dist(air.nadir, color) for color in platforms) > 0.22
