"""Floors stand out from walls, and a checkpoint's colour and shape say whether it has been reached."""

from colorsys import rgb_to_hsv

import numpy as np
import pytest

from engine.camera import Camera
from engine.color import lightness
from engine.geometry import add
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.courses.tower import build_tower
from game.courses.tower.sections import FAMILIES
from game.palette import rgb
from game.pieces.checkpoint import Checkpoint
from game.pieces.piece import DrawState
from game.pieces.platform import Platform
from game.play.games import find_game
from game.sim.step import start
from game.view.course_renderer import STILL
from game.view.course_view import CourseView
from game.view.scenery_walls import repaints
from tests.pictures import color_at, render

SECTIONS = [section for family in FAMILIES for section in family]


def hue_gap(a, b):
    return 180 - abs((rgb_to_hsv(*a)[0] - rgb_to_hsv(*b)[0]) * 360 % 360 - 180)


@pytest.mark.parametrize("section", SECTIONS, ids=lambda section: section.name)
def test_every_floor_in_a_tower_is_far_lighter_than_its_walls_and_of_another_hue(section):
    course = FixedCourse(build_tower([section, section], 1, "normal", False))
    walls, solids = [], []
    for index, repaint in repaints(course.loaded(course.spawn)).items():
        piece = course.piece(index)
        is_brick = getattr(piece, "surface", "") == "bricks"
        if piece.solid_at(0, None) and not is_brick:
            solids.append(repaint(piece.draw(STILL)[0]).color)
        elif is_brick and not piece.solid:
            walls.append(repaint(piece.draw(STILL)[0]).color)
    assert len(walls) == 24 and len(solids) > 10
    assert min(map(lightness, solids)) - max(map(lightness, walls)) > 0.28
    assert min(hue_gap(wall, rgb(section.color)) for wall in walls) > 60


def test_a_ledge_in_the_tower_is_seen_against_the_wall_whose_colour_it_has():
    course = find_game("tower", 1).course
    ledges = [piece for piece in course.plan.pieces if piece.size == (2.8, 0.6, 8.6)]
    view = CourseView(course)
    for ledge in ledges[::5]:
        x, y, z = ledge.position
        camera = Camera((x * 0.6, y + 3, z * 0.6), float(np.degrees(np.arctan2(-x, -z))), 20)
        state = start(course)
        state = state._replace(body=state.body._replace(position=camera.eye))
        pixels = render(view.scene(camera, 16 / 9, state, 0, {}), (240, 135))
        top = color_at(pixels, camera, add(ledge.position, (0, 0.3, 0)))
        wall = color_at(pixels, camera, (x * 1.08, y + 1.5, z * 1.08))
        assert lightness(top / 255) - lightness(wall / 255) > 0.3


@pytest.mark.parametrize(
    ("color", "solid", "is_repainted"),
    [("red", False, True), ("green", False, False), ("#888888", False, False), ("red", True, False)],
)
def test_only_a_wall_of_scenery_in_a_floors_hue_is_repainted(color, solid, is_repainted):
    wall = Platform(position=(0, 2, -4), size=(8, 4, 0.4), color=color, solid=solid)
    course = FixedCourse(Plan(pieces=(Platform(position=(0, -0.5, 0), color="red"), wall)))
    assert (1 in repaints(course.loaded(course.spawn))) == is_repainted


@pytest.mark.parametrize("color", ["cyan", "white", "yellow", "red"])
@pytest.mark.parametrize("marker", ["beam", "flag"])
def test_every_marker_is_cyan_until_it_is_reached_and_then_yellow(marker, color):
    checkpoint = Checkpoint(position=(0, 0, 0), marker=marker, color=color)
    assert checkpoint.draw(DrawState(done=False))[-1].color == rgb("cyan")
    pad, *_, mark = checkpoint.draw(DrawState(done=True))
    assert pad.color == mark.color == rgb("yellow")


@pytest.mark.parametrize(("marker", "color"), [("beam", "cyan"), ("flag", "cyan"), ("flag", "green")])
def test_a_reached_checkpoint_has_another_pattern_and_a_squarer_flag(marker, color):
    checkpoint = Checkpoint(position=(0, 0, 0), marker=marker, color=color)
    waiting, reached = (checkpoint.draw(DrawState(done=done)) for done in (False, True))
    assert waiting[0].top is not reached[0].top
    assert (reached[-1].size[1] > 2 * waiting[-1].size[1]) == (marker == "flag")
