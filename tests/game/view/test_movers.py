"""Whatever spares Python a piece's drawing must leave the picture as `draw` has it."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.camera import Camera
from engine.gfx.batches import CENTRE, ROTATION, Batches
from engine.gfx.movers import Movers
from engine.gfx.tile_atlas import TileAtlas
from engine.rotation import place
from engine.scene import Layer, Scenery
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces import KINDS
from game.pieces.coin import Coin
from game.pieces.piece import DrawState
from game.pieces.platform import Platform
from game.sim.piece_movement import Motion, Path, Turn
from game.sim.step import start
from game.view.course_renderer import FAR_TICKS
from game.view.course_view import CourseView
from game.view.symbols import SYMBOLS, badge_mesh
from tests.pictures import context, render

SIZE, CAMERA = (160, 120), Camera((0, 7, 12), 0, 28)
FLOOR = Platform(position=(0, -4, 0), size=(30, 1, 30), color="white")

metres, share, period = st.floats(-5, 5), st.floats(0, 1), st.floats(1, 9)
vector, degrees = st.tuples(metres, metres, metres), st.floats(-180, 180)
axis = vector.filter(lambda way: np.linalg.norm(way) > 0.1)
turns = st.builds(Turn, axis, speed=degrees.filter(bool), phase=share) | st.builds(
    Turn, axis, swing=degrees.filter(bool), period=period, phase=share
)
paths = st.builds(
    Path,
    st.lists(axis, min_size=1, max_size=4).map(tuple),
    period,
    share,
    st.sampled_from(["return", "loop"]),
    share,
)
movements = st.fixed_dictionaries(
    {"motion": st.none() | st.builds(Motion, vector, period, share), "path": st.none() | paths}
    | {"turn": turns, "pivot": vector, "pitch": degrees, "roll": degrees}
) | st.fixed_dictionaries({"motion": st.builds(Motion, vector, period, share), "spin": degrees})


@pytest.fixture(scope="module")
def rows():
    return Batches(context(), TileAtlas(context())).rows


def assert_moves_as_drawn(rows, piece, tick):
    first, wanted = rows(piece.draw(DrawState())), rows(piece.draw(DrawState(tick)))
    movers = Movers(first, [piece.mover] * len(first))
    moved = movers.at(tick / 60, np.arange(len(first)))
    assert moved[:, CENTRE] == pytest.approx(wanted[:, CENTRE], abs=1e-4)
    assert np.abs((moved[:, ROTATION] * wanted[:, ROTATION]).sum(axis=1)) == pytest.approx(1, abs=1e-7)
    assert (np.linalg.norm(moved[:, CENTRE] - movers.middles[:, CENTRE], axis=1) < movers.reach + 1e-6).all()


@settings(max_examples=60)
@given(movement=movements, at=vector, yaw=degrees, tick=st.floats(0, 6 * 3600 * 60), rides=st.booleans())
def test_the_renderer_moves_a_piece_as_the_simulation_does(rows, movement, at, yaw, tick, rides):
    piece = KINDS["sweeper"](position=at, yaw=yaw, **{"spin": 0.0} | movement)
    if rides:
        piece = KINDS["prop"](position=(1, 2, 3), yaw=40, roll=15).joined(piece.movement)
    assert_moves_as_drawn(rows, piece, tick)
    position, rotation = piece.transform_at(tick)
    assert place(position, rotation, (1, 2, 3)) == pytest.approx(piece.frame(tick).point((1, 2, 3)), abs=1e-4)


@settings(max_examples=20)
@given(at=vector, yaw=degrees, tick=st.floats(0, 1e6))
def test_the_renderer_bobs_and_spins_a_coin_as_it_draws_itself(rows, at, yaw, tick):
    assert_moves_as_drawn(rows, Coin(position=at, yaw=yaw), tick)


MOVEMENTS = {
    "still": {},
    "swinging": {"motion": Motion((40, 0, 0), 6.0, 0.25)},  # from well out of sight
    "turning": {"turn": Turn((1, 0, 1), speed=50)},
    "on a path": {"path": Path(((3, 1, 0),))},
}
NEEDS = {"sign": {"text": "Hello"}, "teleporter": {"to": "it"}}


@pytest.mark.slow
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("movement", MOVEMENTS)
def test_every_kind_looks_as_if_it_were_drawn_afresh(kind, movement):
    piece = KINDS[kind](id="it", position=(0, 0, 0), **NEEDS.get(kind, {}), **MOVEMENTS[movement])
    course = FixedCourse(Plan(pieces=(FLOOR, piece), spawn=(9, -3.5, 9)))
    view, state = CourseView(course), start(course)
    for tick in (0, 88.5, 91):
        scene = view.scene(CAMERA, 4 / 3, state, tick, {})
        kept = render(scene, SIZE).astype(int)
    bare = CourseView(FixedCourse(Plan(pieces=(FLOOR,)))).scene(CAMERA, 4 / 3, state, tick, {})
    only = (
        FLOOR.draw(DrawState()),
        piece.draw(view.draw_state(1, state, tick, CAMERA.eye)),
        piece.labels(DrawState(tick)),
    )
    ours = [part for part in scene.instances if part.mesh in {each.mesh for each in bare.instances}]
    ours = [part for part in ours if part not in only[1]]  # the sky
    ours += [part for part in scene.instances if part.mesh in map(badge_mesh, SYMBOLS)]
    track = Scenery({0: only[0], 1: scene.scenery.groups.get(~1, ())})
    afresh = render(scene._replace(scenery=track, instances=[*ours, *only[1]], labels=only[2]), SIZE)
    assert (np.abs(kept - afresh).max(axis=2) > 40).sum() < 25


def test_a_taken_coin_goes_with_its_shadow_and_a_faded_mover_is_drawn_once():
    coin = Coin(position=(-3, -1, 0), size=(3, 3, 3))
    block = Platform(position=(4, -1, 0), color="red", spin=30)
    whole, bare = (FixedCourse(Plan(pieces=pieces)) for pieces in ((block, FLOOR, coin), (block, FLOOR)))

    def picture(course, coins=(), faded=None):
        state = start(course).with_progress(coins=frozenset(coins))
        return render(CourseView(course).scene(CAMERA, 4 / 3, state, 20, faded or {}), SIZE).astype(int)

    assert (picture(whole, {2}) == picture(bare)).all() and (picture(whole) != picture(bare)).any()
    reds = [
        (pixels[..., 0] - pixels[..., 2] > 90).sum()
        for pixels in (picture(bare), picture(bare, (), {0: 0.2}))
    ]
    assert reds[0] > 200 and reds[1] == 0


@pytest.mark.parametrize(("metres", "poses"), [(10, 4 * FAR_TICKS), (80, 4)])
def test_a_far_flag_waves_in_fewer_steps(metres, poses):
    course = FixedCourse(Plan(pieces=(KINDS["checkpoint"](position=(0, 0, -metres), marker="flag"),)))
    view, state, camera = CourseView(course), start(course), Camera((0, 2, 0), 0, 0)
    scenes = [view.scene(camera, 1, state, tick, {}, reduced_motion=True) for tick in range(4 * FAR_TICKS)]
    assert len({tuple(scene.instances) for scene in scenes}) == poses


def test_far_pieces_begin_as_near_ones_do():
    course = FixedCourse(Plan(pieces=tuple(KINDS["blinker"](position=(4 * n, 0, -50)) for n in range(4))))
    far, near = (
        CourseView(course).scene(Camera((6, 2, z), 0, 0), 2, start(course), 0, {}).instances for z in (0, -35)
    )
    assert [part for part in far if part.layer is not Layer.BACKDROP] == [
        part for part in near if part.layer is not Layer.BACKDROP
    ]
