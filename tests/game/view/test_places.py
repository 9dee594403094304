"""The land round a course, and the props and surfaces that go with it."""

from dataclasses import replace
from typing import get_args, get_type_hints

import numpy as np
import pytest

from engine.camera import Camera
from engine.geometry import facing
from engine.quality import LOW
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan, Sky
from game.pieces.patterns import halo
from game.pieces.platform import Platform
from game.pieces.prop import MESH_MODELS, PART_MODELS, Prop
from game.sim.step import start
from game.view.course_renderer import LAND, STILL
from game.view.course_view import CourseView
from game.view.places.landscape import PLACES
from tests.pictures import color_at, render

SIZE, AT_THE_START = (240, 135), Camera((0, 5, 8), 0, 18)


def stairs(place, forward=0.0, metres=300):
    x, z = facing(forward)
    steps = (Platform(position=(x * n, n / 6 - 0.5, z * n)) for n in range(0, metres + 1, metres // 10))
    return Plan(pieces=tuple(steps), sky=Sky(place=place), forward=forward)


def scene_of(plan, camera=AT_THE_START, tick=0, reduced_motion=False):
    course = FixedCourse(plan)
    return CourseView(course).scene(camera, 16 / 9, start(course), tick, {}, reduced_motion)


def picture(scene):
    return render(scene, SIZE, LOW).astype(int)


def test_every_name_in_a_file_has_its_look():
    assert set(get_args(get_type_hints(Sky)["place"])) == {"none", *PLACES}
    assert set(get_args(get_type_hints(Prop)["model"])) == {"arrow", "cloud", *PART_MODELS, *MESH_MODELS}


@pytest.mark.parametrize("place", PLACES)
def test_a_place_is_seen_and_moves_unless_motion_is_reduced(place):
    scene = scene_of(stairs(place))
    land = picture(scene)
    bare = picture(scene._replace(hidden=frozenset({LAND}), instances=()))
    assert (land != bare).any(axis=2).mean() > 0.15
    assert (land != picture(scene_of(stairs(place), tick=200))).any()
    stilled = [picture(scene_of(stairs(place), tick=tick, reduced_motion=True)) for tick in (0, 200)]
    assert np.array_equal(*stilled)


@pytest.mark.parametrize("place", PLACES)
def test_the_land_keeps_clear_of_the_course(place):
    plan = stairs(place, forward=70)
    pieces = np.array([piece.position for piece in plan.pieces])
    for part in scene_of(plan).scenery.groups[LAND]:
        gap = np.hypot(*(pieces - part.position)[:, ::2].T).min() - max(part.size[::2]) / 2
        assert part.position[1] + part.size[1] / 2 < -10 or gap > 10


@pytest.mark.parametrize("forward, metres", [(0, 150), (120, 400)])
def test_the_landmark_is_in_the_picture_from_the_start_and_the_end(forward, metres):
    plan = stairs("cove", forward, metres)
    for x, y, z in plan.pieces[0].position, plan.pieces[-1].position:
        camera = Camera((x, y + 6, z), forward, 18)
        lamp = next(part for part in scene_of(plan, camera).instances if part.top is halo)
        across, down = camera.project(lamp.position, 16 / 9)
        assert 0.25 < across < 0.75 and 0 < down < 0.3


def test_a_piece_dissolves_into_the_land_and_does_not_pop():
    plan, camera = stairs("volcano", metres=10), Camera((0, 5, -20), 0, 0, 30)
    without = picture(scene_of(plan, camera))

    def contrast(metres):
        block = Platform(position=(0, 5, -20 - metres), size=(6, 6, 1), color="white")
        scene = scene_of(plan, camera)
        scenery = replace(scene.scenery, groups=scene.scenery.groups | {99: block.draw(STILL)})
        pixels = picture(scene._replace(scenery=scenery))
        return np.abs(color_at(pixels - without, camera, block.position)).sum()

    assert contrast(90) > contrast(112) > 20 > contrast(123)


def test_a_place_colours_only_what_the_course_leaves_out():
    air = scene_of(replace(stairs("meadow"), sky=Sky(place="meadow", horizon="#ff0000"))).atmosphere
    assert air.horizon == (1, 0, 0) and np.argmax(air.nadir) == 1


@pytest.mark.parametrize("name", MESH_MODELS)
def test_a_model_fills_its_piece(name):
    corners = MESH_MODELS[name]().vertices[:, :3]
    assert np.allclose([corners.min(axis=0), corners.max(axis=0)], [[-0.5], [0.5]], atol=1e-4)


def test_a_model_takes_the_pieces_colour_in_some_parts_only():
    mushroom, camera = Prop(position=(0, 0, 0), model="mushroom", color="#0000ff"), Camera((0, 0, 5), 0, 0)
    pixels = picture(scene_of(Plan(pieces=(mushroom,)), camera))
    cap, stalk = color_at(pixels, camera, (0.6, 0.3, 0.7)), color_at(pixels, camera, (0, -1, 0.3))
    assert cap[0] < 30 < cap[2] and stalk[0] > 150


def test_each_surface_looks_different():
    surfaces, camera = get_args(get_type_hints(Platform)["surface"]), Camera((0, 3, 5), 0, 30)
    plans = [Plan(pieces=(Platform(position=(0, 0, 0), surface=surface),)) for surface in surfaces]
    assert len({picture(scene_of(plan, camera)).tobytes() for plan in plans}) == len(surfaces)
