"""The renderer on a real offscreen context. Each feature is compared with a picture that lacks it."""

import numpy as np
import pytest

from engine import meshes
from engine.camera import Camera
from engine.quality import HIGH, LOW, MEDIUM, QUALITIES
from engine.rotation import turn
from engine.scene import Atmosphere, BlobShadow, Instance, Layer, Scene, Scenery
from engine.tiles import tile, zigzag
from engine.ui.sprites import Plate, Rect, TextLine, nine_slice, sprite_quad
from tests.pictures import color_at, live_gl_objects, render

SIZE = (320, 240)
RED, WHITE = (1.0, 0.1, 0.1), (1.0, 1.0, 1.0)
AIR = Atmosphere(
    (0.2, 0.4, 1),
    (0.8, 0.9, 1),
    (0.4, 0.7, 1),
    20,
    100,
    300,
    (0.6, 0.8, 0),
    (0.4,) * 3,
    (0.6,) * 3,
    (0.4,) * 3,
)
ABOVE = Camera((0, 14, 8), 0, 60)
FLOOR = Instance(meshes.box, (0, -0.5, 0), (30, 1, 30), WHITE)
BLOCK = Instance(meshes.box, (0, 4, 0), (2, 0.4, 2), RED)
every_quality = pytest.mark.parametrize("quality", QUALITIES.values(), ids=QUALITIES)


def scene_of(*instances, camera=ABOVE, air=AIR, **rest):
    return Scene(camera, air, Scenery({}), instances, **rest)


def brightness(scene, point, quality=MEDIUM):
    return color_at(render(scene, SIZE, quality), scene.camera, point).mean()


@pytest.mark.slow
@every_quality
@pytest.mark.parametrize("side", [1, -1])
def test_a_shadow_falls_where_the_sun_puts_it(quality, side):
    air = AIR._replace(sun_direction=(0.6 * side, 0.8, 0))
    shaded, opposite = (-3 * side, 0, 0), (3 * side, 0, 0)  # 4 m down and 0.6 / 0.8 of that across
    scene, bare = scene_of(FLOOR, BLOCK, air=air), scene_of(FLOOR, air=air)
    assert brightness(scene, shaded, quality) < brightness(bare, shaded, quality) - 35
    assert brightness(scene, opposite, quality) == brightness(bare, opposite, quality)


@every_quality
def test_shadow_edges_are_soft_and_lit_floors_have_no_speckles(quality):
    scene = scene_of(FLOOR, BLOCK, camera=Camera((-4, 2, 0), 0, 89))
    across_the_edge = render(scene, SIZE, quality)[120, :, 1]
    assert len(set(across_the_edge.tolist())) > 5
    assert np.ptp(render(scene_of(FLOOR, camera=scene.camera), SIZE, quality)) <= 1


@pytest.mark.parametrize("size", [(320, 240), (321, 241)])
def test_at_low_a_slanting_shadow_has_a_wide_edge_that_darkens_evenly(size):
    scene = scene_of(FLOOR, BLOCK._replace(rotation=turn(17)), camera=Camera((-4, 1.5, 0), 0, 89))
    rows = render(scene, size, LOW)[90:150, 60:260, 1].astype(int)
    between = ((rows < rows.max() - 4) & (rows > rows.min() + 4)).sum(axis=1)
    assert between.min() > 0.11 * size[1] / 1.73  # 11 cm, in a picture that is 1.73 m high
    assert np.diff(rows, axis=1).max() <= 1


def test_shadows_follow_the_focus_and_do_not_shimmer():
    scene = scene_of(FLOOR, BLOCK)
    assert (
        np.abs(render(scene, SIZE).astype(int) - render(scene._replace(focus=(0.013, 0, 0.021)), SIZE)).max()
        <= 2
    )
    assert brightness(scene._replace(focus=(0, 0, 200)), (-3, 0, 0)) == brightness(
        scene_of(FLOOR), (-3, 0, 0)
    )


def test_something_out_of_sight_still_casts_its_shadow():
    overhead = BLOCK._replace(position=(15, 20, 0))
    assert brightness(scene_of(FLOOR, overhead), (0, 0, 0)) < brightness(scene_of(FLOOR), (0, 0, 0)) - 35


@pytest.mark.parametrize("height", [-40, 0, 30])
def test_a_far_block_takes_the_colour_of_the_sky_behind_it(height):
    camera = Camera((0, 0, 0), 0, 0)
    far = Instance(meshes.box, (0, height, -105), (30, 30, 8), RED)
    sky = render(scene_of(camera=camera), SIZE).astype(int)
    assert np.abs(render(scene_of(far, camera=camera), SIZE) - sky).max() <= 1
    clear = AIR._replace(fog_start=500, fog_end=600)
    assert np.abs(render(scene_of(far, camera=camera, air=clear), SIZE) - sky).max() > 100


def test_the_sky_runs_from_zenith_to_nadir_with_no_step():
    column = render(scene_of(camera=Camera((0, 0, 0), 0, 0, 90)), SIZE)[:, 160].astype(int)
    for row, color in ((0, AIR.zenith), (120, AIR.horizon), (239, AIR.nadir)):
        assert column[row] == pytest.approx(np.multiply(color, 255), abs=2)
    assert np.abs(np.diff(column, axis=0)).max() <= 5


def test_the_top_front_and_side_of_a_block_differ():
    scene = scene_of(Instance(meshes.box, (0, 0, 0), (4, 4, 4), WHITE), camera=Camera((-6, 6, 6), -45, 35))
    top, front, side = (brightness(scene, point) for point in ((0, 2, 0), (0, 0, 2), (-2, 0, 0)))
    assert top > front + 15 > side + 30


def test_a_glowing_thing_ignores_shadow():
    shaded = (-3, 0, 0)
    assert (
        brightness(scene_of(FLOOR._replace(glow=1.0), BLOCK), shaded)
        > brightness(scene_of(FLOOR, BLOCK), shaded) + 40
    )


def test_glass_shows_what_is_behind_it():
    solid, glass, bare = (
        brightness(scene_of(FLOOR, *more), (0, 4.2, 0)) for more in ([BLOCK], [BLOCK.faded(0.5)], [])
    )
    assert glass == pytest.approx((solid + bare) / 2, abs=3)
    assert bare - solid > 60


def test_a_see_through_figure_shows_through_glass_and_not_through_itself():
    pane = Instance(meshes.box, (0, 9, 4), (4, 0.2, 4), WHITE).faded(0.2)
    figure = BLOCK.faded(0.6, Layer.FIGURE)
    bare, alone, doubled = (
        brightness(scene_of(FLOOR, pane, *more), (0, 4.2, 0))
        for more in ([], [figure], [figure.moved((0, -0.3, 0)), figure])
    )
    assert alone == doubled < bare - 30


@tile()
def glass(u, v):
    return 0.0, 0.5


def test_light_hides_nothing_that_is_drawn_after_it():
    light = Instance(meshes.card, (0, 9, 4), (9, 1, 9), WHITE, top=glass, layer=Layer.LIGHT)
    assert (
        brightness(scene_of(FLOOR, light, BLOCK.faded(0.9)), (0, 4.2, 0))
        < brightness(scene_of(FLOOR, light), (0, 4.2, 0)) - 40
    )


def test_the_blob_shadow_stays_on_the_surface():
    ledge = Instance(meshes.box, (-2, -0.5, 0), (4, 1, 4), WHITE)
    bare = scene_of(ledge)
    shadowed = bare._replace(blob=BlobShadow((0, 3, 0), 1.5, -0.6))
    assert brightness(shadowed, (-0.6, 0, 0)) < brightness(bare, (-0.6, 0, 0)) - 25
    assert brightness(shadowed, (0.6, 0, 0)) == brightness(bare, (0.6, 0, 0))


@tile(2.0)
def bands(u, v):
    return 0.0, (zigzag(v) > 0.25) * 1.0


def test_tiles_keep_their_size_in_metres_and_flow_with_time():
    for size in ((8, 1, 8), (30, 1, 14)):
        scene = scene_of(FLOOR._replace(size=size, top=bands, accent=(0, 0, 0), flow=1.0))
        assert [brightness(scene, (0, 0, z)) > 100 for z in (-2, -1, 0, 1, 2)] == [
            False,
            True,
            False,
            True,
            False,
        ]
        assert brightness(scene._replace(seconds=1.0), (0, 0, 0)) > 100


def test_multisampling_smooths_edges():
    scene = scene_of(BLOCK._replace(rotation=turn(30), glow=1.0, bevel=0.0), camera=Camera((0, 9, 0), 0, 89))
    shades = {quality: len(np.unique(render(scene, SIZE, quality)[..., 2])) for quality in (MEDIUM, HIGH)}
    assert shades[HIGH] >= shades[MEDIUM] + 2


def test_scenery_looks_the_same_as_loose_instances_wherever_the_camera_goes():
    blocks = [BLOCK._replace(position=(x, 0, z)) for x in range(-60, 61, 12) for z in range(-60, 61, 12)]
    scenery = Scenery(dict(enumerate([block] for block in blocks)))
    for step in range(30):  # small steps, which reuse the last choice of what is in sight
        loose = scene_of(*blocks, camera=Camera((step * 0.7, 6, 3), step * 1.9, 20))
        kept = render(loose._replace(instances=(), scenery=scenery), (96, 64)).astype(int)
        assert (np.abs(kept - render(loose, (96, 64))).max(axis=2) > 8).sum() <= 4


def test_hidden_scenery_leaves_only_its_shadow():
    scene = Scene(ABOVE, AIR, Scenery({0: [FLOOR], 7: [BLOCK]}))
    hidden = scene._replace(hidden=frozenset({7}))
    assert brightness(hidden, (0, 4.2, 0)) > brightness(scene, (0, 4.2, 0)) + 60
    assert brightness(hidden, (-3, 0, 0)) == brightness(scene, (-3, 0, 0))


def test_a_frame_at_a_thousand_kilometres_matches_one_at_the_origin():
    def at(z):
        shift = (0, 0, z)
        parts = (
            FLOOR._replace(top=bands, accent=RED).moved(shift),
            BLOCK._replace(layer=Layer.GLASS).moved(shift),
        )
        return render(
            scene_of(*parts, camera=ABOVE._replace(eye=(0, 14, 8.03 + z)), focus=shift), SIZE
        ).astype(int)

    assert np.abs(at(1_000_000) - at(0)).max() <= 1


def test_the_hud_stays_crisp_when_the_scene_is_drawn_smaller():
    size, panel = (1920, 1080), Rect(101, 51, 300, 100)
    pixels = render(scene_of(FLOOR), size, LOW, [tuple(nine_slice(panel, Plate((1, 0, 0, 1), 12)))])
    red = (pixels == (255, 0, 0)).all(axis=2)
    assert np.flatnonzero(red[100]).tolist() == list(range(101, 401))
    assert not red[51, 101], "the corner is rounded"


@pytest.mark.slow
def test_the_overlay_survives_more_text_than_its_atlas_holds():
    def label(text, pixels):
        height, width = TextLine(text, "heading", pixels).paint().shape[:2]
        return [(sprite_quad(Rect(0, 0, width, height), TextLine(text, "heading", pixels), (1, 0, 0, 1)),)]

    first = render(scene_of(), SIZE, overlay=label("Hello", 100))
    for number in range(40):
        render(scene_of(), (16, 16), overlay=label(f"Number {number} is wide", 150))
    assert (render(scene_of(), SIZE, overlay=label("Hello", 100)) == first).all()
    assert (first == (255, 0, 0)).all(axis=2).sum() > 2000


def test_changes_of_scenery_size_and_quality_leave_no_gl_objects_behind():
    def churn():
        for number, quality in enumerate([LOW, HIGH, MEDIUM] * 2):
            render(Scene(ABOVE, AIR, Scenery({0: [FLOOR, BLOCK]})), (40 + number, 30), quality)
        return live_gl_objects()

    assert churn() == churn()
