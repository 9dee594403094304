"""Riders, and moving pieces as they are shown."""

from dataclasses import replace
from math import dist

import pytest
from pytest import approx

from engine.geometry import add, mix, scaled, subtract
from game.courses.fixed import FixedCourse
from game.editor.layout import Ray
from game.editor.play_here import from_here
from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.finish import Finish
from game.pieces.hazard import Hazard
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.play.games import find_game
from game.sim.piece_movement import Motion, Path, Turn
from tests.bots import Trace
from tests.game.editor.drafts import workspace_for
from tests.maker import Maker, course_file

pytestmark = pytest.mark.usefixtures("no_solver")

START = Platform(position=(0.0, -0.5, 0.0), size=(6.0, 1.0, 6.0))
DECK = Platform(position=(0.0, 2.0, -9.0), size=(10.0, 1.0, 5.0), id="deck")
COIN = Coin(position=(4.0, 3.5, -9.0), parent="deck")
FERRY = replace(DECK, path=Path(((0.0, 0.0, -20.0),)))
DECKS = {
    "path": [replace(FERRY, id="")],
    "turntable": [replace(DECK, spin=35.0)],
    "swing": [replace(DECK, turn=Turn((0.0, 0.0, 1.0), swing=15.0, period=7.0), pivot=(0.0, 8.0, 0.0))],
    "child": [
        replace(DECK, id="", parent="hub"),
        Platform(position=(0.0, -3.0, -9.0), id="hub", spin=20.0, motion=Motion((3.0, 0.0, 0.0), 9.0)),
    ],
}


def shown(maker, index, later=0):
    return maker.workspace.layout.pieces[index].centre(maker.workspace.tick + later)


def on_deck(maker, local, later=0):
    return maker.workspace.layout.pieces[1].frame(maker.workspace.tick + later).point(local)


def scrubbed(folder, *pieces):
    """An editor whose time slider is a few seconds on."""
    maker = Maker(course_file(folder, START, *pieces))
    slider = maker.editor.ui.find("Time")[1]
    maker.click((slider.x + slider.width * 0.15, slider.middle[1]))
    assert 60 < maker.workspace.tick < 400
    return maker


@pytest.mark.parametrize("selection", [[0], [0, 1], [2, 1, 0]])
@pytest.mark.parametrize(
    ("address", "value", "coin", "top_coin"),
    [
        (("position", 1), 5.0, (4, 6.5, -9), (4, 8.5, -9)),
        (("yaw",), 90.0, (0, 3.5, -13), (0, 5.5, -13)),
        (("pitch",), 90.0, (4, 2, -7.5), (4, 2, -5.5)),
        (("roll",), 30.0, (2.714, 5.299, -9), (1.714, 7.031, -9)),
    ],
)
def test_a_typed_pose_takes_riders_along_once(tmp_path, selection, address, value, coin, top_coin):
    top = Coin(position=(4.0, 5.5, -9.0), parent="coin")
    workspace, _ = workspace_for(course_file(tmp_path, DECK, replace(COIN, id="coin"), top))
    workspace.select(selection)
    workspace.set_field(address, value)
    assert workspace.draft.pieces[1].position == approx(coin, abs=1e-3)
    assert workspace.draft.pieces[2].position == approx(top_coin, abs=1e-3)


def test_riders_stay_on_top_of_a_parent_whose_size_is_typed(tmp_path):
    flush = Platform(position=(-2.0, 2.4, -9.0), size=(1.0, 0.2, 1.0), parent="deck")
    workspace, _ = workspace_for(course_file(tmp_path, DECK, COIN, flush))
    workspace.select([0])
    workspace.set_field(("size", 1), 5.0)
    workspace.set_field(("size", 0), 5.0)
    assert [piece.position for piece in workspace.draft.pieces[1:]] == [(2, 5.5, -9), (-1, 4.4, -9)]


def test_a_slider_that_comes_back_leaves_the_riders_exactly_as_they_were(tmp_path):
    workspace, _ = workspace_for(course_file(tmp_path, FERRY, COIN))
    workspace.select([0])
    for yaw in (*range(5, 180, 5), 0):
        workspace.set_field(("yaw",), float(yaw), stroke="yaw")
    assert workspace.draft.pieces == (FERRY, COIN)


@pytest.mark.slow
@pytest.mark.parametrize("name", DECKS)
def test_what_is_put_on_a_moving_deck_rides_it_from_where_it_is_shown(tmp_path, name):
    with scrubbed(tmp_path, *DECKS[name]) as maker:

        def rides_at(local):
            last = len(maker.pieces) - 1
            return all(dist(shown(maker, last, t), on_deck(maker, local, t)) < 0.05 for t in (0, 77, 200))

        maker.place("coin", on_deck(maker, (3.0, 0.5, 1.0)))
        assert rides_at((3.0, 1.6, 1.0))
        maker.drag(shown(maker, -1), on_deck(maker, (1.0, 1.6, -1.0)))
        assert rides_at((1.0, 1.6, -1.0))
        maker.ctrl("c")
        maker.send(pointer=maker.at(on_deck(maker, (-3.0, 0.5, 0.0))))
        maker.ctrl("v")
        assert rides_at((-3.0, 1.6, 0.0))
        maker.send(pointer=maker.at((2.0, 0.0, 1.0)))
        maker.ctrl("v")
        assert (maker.pieces[-1].position, maker.pieces[-1].parent) == ((2, 1.1, 1), "")
        maker.drag((2.0, 1.1, 1.0), add(on_deck(maker, (-1.0, 0.5, 0.0)), (0.0, 1.1, 0.0)))
        assert maker.pieces[-1].parent == maker.pieces[-2].parent
        assert dist(shown(maker, -1), on_deck(maker, (-1.0, 1.6, 0.0))) < 1.0  # it was held by its edge


def test_a_rider_that_is_dragged_or_cut_off_its_deck_keeps_riding_until_it_is_ungrouped(tmp_path):
    with scrubbed(tmp_path, FERRY, replace(COIN, position=(4.0, 3.6, -9.0))) as maker:
        maker.click(3), maker.click(3)
        reply = maker.drag(3, (2.0, 1.1, 1.0), let_go=False)
        assert any("still rides piece 2" in text for text in reply["texts"])
        maker.send(), maker.ctrl("x")
        maker.send(pointer=maker.at((-2.0, 0.0, 1.0)))
        maker.ctrl("v")
        assert maker.pieces[2].parent == "deck" and shown(maker, 2) == approx((-2, 1.1, 1), abs=1e-3)
        maker.ctrl("u")
        assert maker.pieces[2].parent == "" and shown(maker, 2, 99) == approx((-2, 1.1, 1), abs=1e-3)


def test_handles_and_keys_move_a_rider_of_a_turntable_as_it_is_shown(tmp_path):
    rider = replace(COIN, path=Path(((0.0, 0.0, 4.0),), speed=1.0))
    with scrubbed(tmp_path, replace(DECK, spin=60.0), rider) as maker:
        maker.workspace.select([2]), maker.send()
        point = next(each for each in maker.editor.mouse.handles if each.operation == "point")
        assert point.points[0] == approx(on_deck(maker, (4.0, 1.5, 4.0)))
        before, arrow = shown(maker, 2), maker.handle("move", 0)
        grip = mix(*arrow.points, 0.5)
        maker.drag(grip, add(grip, scaled(arrow.direction, 2.0)))
        assert subtract(shown(maker, 2), before) == approx(scaled(arrow.direction, 2.0), abs=1e-3)
        before, (x, z) = shown(maker, 2), maker.press("up")["heading"]
        moved = subtract(shown(maker, 2), before)
        assert moved[0] * x + moved[2] * z > 0.35


@pytest.mark.slow
@pytest.mark.parametrize("name", DECKS)
def test_f_and_play_here_go_to_a_rider_as_it_is_shown(tmp_path, name):
    deck, *others = DECKS[name]
    pad = Checkpoint(position=(3.0, 2.55, -9.0), parent="deck")
    with scrubbed(tmp_path, replace(deck, id="deck"), pad, *others) as maker:
        maker.workspace.select([2])
        assert dist(maker.send(click="Play here")["position"], shown(maker, 2)) < 0.3
        maker.press("f5"), maker.press("f")
        assert maker.at(3) == approx((640, 360), abs=1)


@pytest.mark.slow
def test_on_the_galleon_f_and_play_here_reach_the_stern_and_a_box_leaves_the_sea_alone():
    with Maker(find_game("2-5")) as maker:
        pieces = maker.workspace.draft.plan.pieces
        stern = next(i for i, piece in enumerate(pieces) if piece.kind == "checkpoint" and piece.parent)
        maker.workspace.select_pieces([stern]), maker.press("f")
        assert maker.at(stern + 1) == approx((640, 360), abs=1)
        assert dist(maker.send(click="Play here")["position"], shown(maker, stern)) < 0.3
        maker.press("f5"), maker.press("escape")
        assert stern + 1 in maker.drag((330, 520), (900, 200))["selection"]
        maker.press("escape"), maker.click((330, 520))
        assert stern + 1 in maker.drag((330, 520), (900, 200))["selection"]
        maker.ctrl("a")
        assert len(maker.drag((330, 520), (900, 200))["selection"]) < len(pieces)
        assert not maker.editor.document.past


@pytest.mark.slow
@pytest.mark.parametrize(
    "backdrop",
    [
        [Hazard(position=(0.0, -3.0, -60.0), size=(200.0, 1.0, 200.0))],
        [Platform(position=(0.0, -0.5, -9.0), size=(10.0, 1.0, 10.0))],
        [replace(START, position=(x, -0.5, -9.0), size=(3.0, 1.0, 8.0), parent="start") for x in (-3.0, 3.0)],
    ],
    ids=["sea", "floor", "group"],
)
def test_a_drag_on_a_backdrop_draws_a_box_and_with_shift_any_drag_does(tmp_path, backdrop):
    coin = Coin(position=(0.0, 1.0, -9.0))
    with Maker(course_file(tmp_path, coin, *backdrop, replace(START, id="start"))) as maker:
        start, (x, y) = maker.at((-3.5, 0.0, -8.0)), maker.at(1)
        assert 1 in maker.drag(start, (x + 40, y - 40))["selection"]
        maker.press("escape"), maker.click(start)
        assert 1 in maker.drag(start, (x + 40, y - 40), "left shift")["selection"]
        assert not maker.editor.document.past
        for tool, moves in ("Select", False), ("Move", backdrop[0].size[0] < 32):
            maker.press("escape"), maker.send(click=tool)
            maker.click(start), maker.drag(start, (x + 40, y - 40))
            assert (maker.pieces[1].position != backdrop[0].position) == moves


BUTTON = SignalButton(position=(0.0, 0.1, 0.0), signal="go")
CALLED = replace(DECK, when="go", path=Path(((0.0, 0.0, -40.0),), 8.0, repeat="once"))


@pytest.mark.parametrize(
    "pieces",
    [
        [FERRY, replace(DECK, id="", position=(0.0, 4.0, -9.0), size=(12.0, 1.0, 4.0))],
        [replace(DECK, position=(0.0, 2.0, -60.0), when="go"), BUTTON],
        [Platform(position=(0.0, 2.0, -14.0), parent="deck"), CALLED, BUTTON],
    ],
    ids=["out from under a roof", "switched off", "on a lift that waits to be called"],
)
def test_play_here_starts_on_a_floor_as_it_is_shown(tmp_path, pieces):
    workspace, _ = workspace_for(course_file(tmp_path, START, *pieces, Finish(position=(30.0, 1.5, 0.0))))
    course, state = from_here(
        FixedCourse(workspace.draft.plan), workspace.layout, 200, 1, Ray((0, 9, 9), (0, 0, -1), 100), 0.0
    )
    assert state.body.position == approx(add(workspace.layout.pieces[1].centre(200), (0, 0.5, 0)))
    assert Trace(course, state).play(ticks=20).body.ground == 1


def test_a_rider_that_is_cut_goes_along_with_its_deck(tmp_path):
    workspace, _ = workspace_for(course_file(tmp_path, DECK, COIN))
    workspace.select([1]), workspace.cut()
    workspace.select([0]), workspace.set_field(("position", 0), 30.0)
    workspace.paste(lambda piece: None)
    assert workspace.draft.pieces[1] == replace(COIN, position=(34.0, 3.5, -9.0))


def test_a_drag_that_begins_on_scenery_draws_a_box_until_that_has_been_clicked(tmp_path):
    with Maker(course_file(tmp_path, START, Prop(position=(0.0, 1.5, -6.0), model="palm"))) as maker:
        x, y = maker.at(2)
        maker.drag((x, y), (x + 80, y - 40))
        assert not maker.editor.document.past
        maker.click((x, y)), maker.drag((x, y), (x + 80, y - 40))
        assert maker.pieces[1].position != (0.0, 1.5, -6.0)
