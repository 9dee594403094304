"""The character never hides the platform that it is jumping to."""

import numpy as np
import pytest

from engine.camera import Camera
from engine.scene import Layer
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces.platform import Platform
from game.sim.command import IDLE, steer
from game.sim.step import start, step
from game.view.course_view import CourseView
from game.view.run_view import RunView
from tests.bots import FLOOR, NORTH
from tests.pictures import color_at, render

SIZE = (480, 360)
START = Platform(position=(0, -0.5, 0), size=(4, 1, 4))


def leap(*pieces):
    """The view after each tick of a running jump from the spawn."""
    course = FixedCourse(Plan(pieces=pieces))
    view = RunView(CourseView(course), "yellow", start(course))
    for command in [NORTH] * 16 + [steer(0, -1, jump=True)] + [NORTH] * 42 + [IDLE] * 30:
        view.follow(*step(course, view.actor.state, command))
        yield view


def stone(width, color="pink"):
    return Platform(position=(0, -0.5, -7), size=(width, 1, 3), color=color)


def see_through(view):
    return any(part.layer is Layer.FIGURE for part in view.scene(1.0, 1.5, 60).instances)


@pytest.mark.slow
def test_a_beam_shows_in_every_frame_of_the_jump_to_it():
    showing = []
    for white, black in zip(
        leap(START, stone(0.7, "white")), leap(START, stone(0.7, "#000000")), strict=True
    ):
        if white.actor.state.tick % 3 == 0:
            scenes = [view.scene(1.0, 4 / 3, 60) for view in (white, black)]
            difference = np.abs(render(scenes[0], SIZE).astype(int) - render(scenes[1], SIZE))
            along = [color_at(difference, scenes[0].camera, (0, 0, z)) for z in np.linspace(-8.3, -5.7, 9)]
            if white.actor.state.body.ground is None:
                showing.append(np.mean([change.max() > 30 for change in along]))
    assert len(showing) > 12 and min(showing) > 0.3


@pytest.mark.parametrize(("width", "fades"), [(0.7, True), (4, False)])
def test_only_a_narrow_landing_fades_the_character_and_it_is_solid_again_there(width, fades):
    frames = [(see_through(view), view.actor.state.body.ground) for view in leap(START, stone(width))]
    assert any(faded for faded, _ in frames) == fades
    assert frames[-1] == (False, 1)


def test_a_narrow_platform_beyond_this_leap_does_not_fade_it():
    beyond = Platform(position=(0, -0.5, -10.5), size=(0.7, 1, 1))
    assert not any(see_through(view) for view in leap(START, stone(4), beyond))


def test_a_see_through_character_keeps_its_shadow():
    floor = Platform(position=(0, -6.5, 0), size=FLOOR.size, color="white")
    view = next(view for view in leap(START, stone(0.7), floor) if see_through(view))
    scene = view.scene(1.0, 4 / 3, 60)
    feet, sun = np.array(view.actor.feet(1.0)), np.array(scene.atmosphere.sun_direction)
    shadow = feet + np.array((0, 1, 0)) - sun * (feet[1] + 7) / sun[1]
    scene = scene._replace(camera=Camera(tuple(shadow + np.array((0, 3, 0.1))), 0, 88))
    shaded, lit = (
        color_at(render(each, SIZE), scene.camera, shadow) for each in (scene, scene._replace(instances=()))
    )
    assert shaded.sum() < lit.sum() - 60
