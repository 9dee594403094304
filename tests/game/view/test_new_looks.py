"""Signs, glass, switched pieces and tiles, checked in pixels."""

import numpy as np
import pytest

from engine import meshes
from engine.camera import Camera
from engine.gfx.labels import MOST_LABEL_TEXTURES, paint_label
from engine.rotation import turn
from engine.scene import Instance, Label, Layer
from engine.tiles import Tile
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan, Sky
from game.courses.reader import parse_fields
from game.courses.writer import plan_text
from game.pieces import KINDS
from game.pieces.clouds import cloud_card
from game.sim.piece_movement import Path
from game.sim.signals import with_pressed
from game.sim.state import Body, State
from game.view.course_view import CourseView
from tests.pictures import color_at, live_gl_objects, render

FRONT, SIZE = Camera((0, 0, 5), 0, 0), (320, 200)


def scene_of(*pieces, camera=FRONT, pressed=()):
    course = FixedCourse(Plan(pieces=pieces, sky=Sky(clouds="none")))
    state = with_pressed(course, State(0, Body((0, 0, 0))), frozenset(pressed))
    return CourseView(course).scene(camera, 1.6, state, 0, {})


def ink(text, camera=FRONT, **sign):
    return (
        render(scene_of(KINDS["sign"](position=(0, 0, 0), text=text, **sign), camera=camera), SIZE).max(
            axis=2
        )
        < 60
    )


def test_a_sign_reads_the_right_way_round_from_both_sides():
    front, back = ink("M . . ."), ink("M . . .", Camera((0, 0, -5), 180, 0))
    assert front[:, :160].sum() > 2 * front[:, 160:].sum() > 0
    assert (front != back).sum() < front.sum() / 10


def test_letters_stay_sharp_close_up():
    sign = KINDS["sign"](position=(0, 0, 0), size=(8, 8, 0.2), text="I")
    row = render(scene_of(sign, camera=Camera((0, 0, 2), 0, 0)), (640, 400))[200, :, 1]
    assert row.min() < 40 and row.max() > 220 and ((row > 60) & (row < 200)).sum() <= 6


@pytest.mark.parametrize(
    "text", ["Go", "word " * 80, "W" * 400, "Моя трасса שלום", "\u0301", "<b>{x}%s"], ids=range(6)
)
@pytest.mark.parametrize("aspect", [0.05, 2.5, 50])
def test_any_words_are_painted_whole_at_a_bounded_size(text, aspect):
    cover = paint_label(text, aspect)
    assert cover.any() and max(cover.shape) < 4096


def test_a_course_of_many_signs_keeps_few_textures():
    scene, counts = scene_of(), []
    for first in (0, MOST_LABEL_TEXTURES):
        labels = [Label(str(first + n), (0, 0, 0), (1, 1), (0, 0, 0)) for n in range(MOST_LABEL_TEXTURES)]
        render(scene._replace(labels=labels), SIZE)
        counts.append(live_gl_objects()["Texture"])
    assert counts[0] == counts[1]


def test_the_atlas_takes_more_tiles_than_it_began_with_and_keeps_the_first():
    def card(number):
        tile = Tile(lambda u, v: (0.0, number % 2), 1.0, "repeat")
        position = number % 10 * 0.4 - 1.8, number // 10 * 0.4 - 1.4, 0
        return Instance(
            meshes.box, position, (0.36, 0.36, 0.1), (1, 0, 0), side=tile, accent=(0, 1, 0), glow=1.0
        )

    cards = [card(number) for number in range(80)]
    pixels = render(scene_of()._replace(instances=cards), SIZE)
    assert [color_at(pixels, FRONT, each.position).argmax() for each in cards] == [0, 1] * 40


@pytest.mark.parametrize("layer", [Layer.BACKDROP, Layer.LIGHT])
def test_a_card_is_cut_to_the_shape_on_its_own_tile(layer):
    half = Tile(lambda u, v: (0.0, u < 0.5), 1.0, "stretch")
    card = Instance(cloud_card, (0, 0, 0), (3, 3, 3), (1, 0, 0), turn(0, 90, 0), half, glow=1.0, layer=layer)
    bare = scene_of()
    changed = render(bare._replace(instances=[card]), SIZE) != render(bare, SIZE)
    assert [color_at(changed, FRONT, (x, -0.4, 0)).any() for x in (-0.6, 0.6)] == [True, False]


@pytest.mark.parametrize("sky", [Sky(clouds="none", sun=True), Sky(clouds="above"), Sky(clouds="below")])
def test_the_sun_and_the_clouds_are_seen(sky):
    bare, course = render(scene_of(), SIZE), FixedCourse(Plan(pieces=(), sky=sky))
    pixels = render(CourseView(course).scene(FRONT, 1.6, State(0, Body((0, 0, 0))), 0, {}), SIZE)
    assert (pixels[..., 0] > bare[..., 0] + 20.0).sum() > 200


@pytest.mark.parametrize(
    ("color", "fiery"), [("#f5233c", True), ("red", True), ("blue", False), ("purple", False)]
)
def test_only_red_lava_has_yellow_veins(color, fiery):
    red, green, blue = render(scene_of(KINDS["hazard"](position=(0, 0, 0), color=color)), SIZE).astype(int).T
    assert ((red > blue + 60) & (green > blue + 40)).any() == fiery


def test_glass_shows_what_is_behind_it():
    pane = KINDS["platform"](position=(0, 0, 2), size=(3, 3, 0.1), surface="glass")
    red, green = (
        color_at(
            render(scene_of(pane, KINDS["platform"](position=(0, 0, -3), color=color)), SIZE),
            FRONT,
            (0, 0, 0),
        )
        for color in ("red", "green")
    )
    assert red[0] > green[0] + 40


def test_beads_and_a_frame_show_the_door_that_slides_and_not_the_zone_that_it_rides():
    rising = Path(((0, 4, 0),), repeat="once")
    winch = KINDS["zone"](position=(0, 50, 0), id="winch", when="gate", path=rising)
    door = KINDS["platform"](position=(0, 0, 0), size=(3, 3, 0.2), color="black", parent="winch")
    scene = scene_of(winch, door, KINDS["button"](position=(3, -2, 0), signal="gate", color="#ff0000"))
    red, green, _ = color_at(render(scene, SIZE), FRONT, (0, 1.5, 0.15))
    assert red > 200 and green < 60
    assert 0 < max(part.position[1] for part in scene.instances if part.mesh is meshes.ball) < 2


def test_a_round_piece_is_framed_along_its_rims():
    disc = KINDS["platform"](position=(0, 0, 0), size=(4, 1, 4), shape="round", unless="gate")
    scene = scene_of(disc, KINDS["button"](position=(30, 0, 0), signal="gate", color="#ff0000"))
    bars = [part.position for part in scene.instances if part.mesh is meshes.box and part.color == (1, 0, 0)]
    assert [np.hypot(x, z) for x, _, z in bars] == pytest.approx([2] * 32)


def test_a_sign_keeps_its_line_breaks_through_a_file():
    sign = KINDS["sign"](position=(0, 0, 0), text="Up\nUp\nUp")
    assert parse_fields(plan_text(Plan(pieces=(sign,))), "sign").pieces == (sign,)
    assert paint_label(sign.text, 5.0).shape[0] > 2 * paint_label("Up Up Up", 5.0).shape[0]


def test_a_door_is_framed_in_its_buttons_colour_and_is_faint_once_open():
    door = KINDS["platform"](position=(0, 0, 0), size=(3, 3, 0.2), color="black", unless="gate")
    button = KINDS["button"](position=(3, -2, 0), signal="gate", color="#ff0000")
    shut, opened = (render(scene_of(door, button, pressed=pressed), SIZE) for pressed in ((), (1,)))
    red, green, _ = color_at(shut, FRONT, (0, 1.5, 0.15))
    assert red > 200 and green < 60
    assert color_at(shut, FRONT, (-1, 1, 0.1)).max() < 60 < 120 < color_at(opened, FRONT, (-1, 1, 0.1)).max()
    beads = [
        sum(part.mesh is meshes.ball for part in scene_of(door, button, pressed=pressed).instances)
        for pressed in ((), (1,))
    ]
    assert beads[0] > 3 and beads[1] == 0


@pytest.mark.parametrize("shape", ["box", "round"])
def test_a_tilted_piece_is_drawn_where_it_collides(shape):
    piece = KINDS["platform"](
        position=(0, 0, -2), size=(2, 5, 1), yaw=25, pitch=40, roll=60, color="#ff0000", shape=shape
    )
    pixels, solid, agreed = render(scene_of(piece), SIZE), piece.solid_at(0, None), 0
    points = [(x, y, -9.0) for x in np.linspace(-6, 6, 30) for y in np.linspace(-5, 5, 30)]
    for point in points:
        red, _, blue = color_at(pixels, FRONT, point)
        agreed += (red > blue) == solid.crosses(FRONT.eye, point)
    assert agreed > 0.985 * len(points) and sum(solid.crosses(FRONT.eye, point) for point in points) > 150
