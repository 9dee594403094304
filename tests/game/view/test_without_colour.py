"""Nothing is told by colour alone: links have symbols, and dangers have patterns that differ in lightness."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest

from engine.camera import Camera
from engine.quality import LOW
from engine.ui.sprites import Figure
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan, Sky
from game.editor.handles import Handle
from game.editor.layout import Projection
from game.hud.prompts import symbol_icon
from game.pieces import KINDS
from game.pieces.button import SignalButton
from game.pieces.platform import Platform
from game.pieces.teleporter import Teleporter
from game.play.campaign import Medal
from game.race.round import COUNTDOWN_TICKS
from game.screens.editor import gizmos
from game.screens.medals import medal_icon
from game.sim.piece_movement import Path, Turn
from game.sim.state import Body, State
from game.view.course_view import CourseView
from game.view.legend import Legend
from game.view.symbols import SYMBOLS, badge_mesh
from game.view.world_map import map_thumbnail
from tests.colour_sheets import VISIONS, as_seen
from tests.driver import Driver
from tests.pictures import render

ORIGIN = 0.0, 0.0, 0.0


def grey(pixels):
    return pixels[..., :3] @ (0.2126, 0.7152, 0.0722)


def picture(*pieces, camera, tick=40):
    course = FixedCourse(Plan(pieces=pieces, spawn=(0, 0, 9), sky=Sky(clouds="none")))
    scene = CourseView(course).scene(camera, 1.0, State(tick, Body((0, 0, 9))), tick, {})
    return render(scene, (128, 128), LOW)


def button(signal, x=0.0):
    return SignalButton(position=(x, 0, 0), signal=signal)


def test_a_symbol_shows_on_every_kind_whether_it_is_there_or_away_and_however_it_moves():
    """The two buttons are out of sight, and of one colour. Their order alone decides the symbol."""
    camera = Camera((0, 6, 12), 0, 22, 40)
    buttons = button("a", 300), button("b", 310)
    seen = [kind(position=ORIGIN, unless="a") for name, kind in KINDS.items() if name != "zone"]
    seen += [Platform(position=ORIGIN, when="a", shape="round", roll=30, turn=Turn((0, 1, 0), speed=50.0))]
    lift = KINDS["zone"](position=(0, 0, 300), id="lift", when="a", path=Path(((0, 3, 0),), repeat="once"))
    for piece in (*seen, Platform(position=ORIGIN, parent="lift")):
        one, other = (picture(piece, lift, *order, camera=camera) for order in (buttons, buttons[::-1]))
        assert (abs(grey(one) - grey(other)) > 40).sum() >= 12, piece


def test_symbols_differ_in_outline_whichever_way_up_they_are():
    masks = {name: Figure(symbol_icon(name).polygons, 24).paint()[..., 3] > 127 for name in SYMBOLS}
    for (name, mask), (other_name, other) in combinations(masks.items(), 2):
        shared = max(
            (mask & turned).sum() / (mask | turned).sum() for turned in (np.rot90(other, n) for n in range(4))
        )
        assert shared < 0.75, (name, other_name)


def test_past_the_last_symbol_neighbours_still_differ_whatever_the_order_of_the_file():
    places = [number * 7 % 40 for number in range(40)]
    legend = Legend([button(f"s{x}", 10.0 * x) for x in places])
    along = [legend.signals[f"s{x}"].symbol for x in range(40)]
    assert len({legend.signals[f"s{x}"].symbol for x in places[: len(SYMBOLS)]}) == len(SYMBOLS)
    assert all(len(set(along[x : x + 4])) == 4 for x in range(37))


def test_a_teleporter_shares_a_symbol_with_its_exit_and_with_nothing_else():
    links = ("a", "b"), ("b", "a"), ("c", "roof"), ("lost", "nowhere")
    pads = [Teleporter(position=ORIGIN, id=id_, to=to) for id_, to in links]
    badges = Legend([*pads, Platform(position=ORIGIN, id="roof"), button("gate")]).badges
    assert badges[0] == badges[1] and badges[2] == badges[4] and 3 not in badges
    assert len({badges[index][0].symbol for index in (0, 2, 5)}) == 3


def test_a_keyhole_leaves_the_symbol_to_its_door_but_scenery_that_stands_apart_has_its_own():
    door = Platform(position=ORIGIN, size=(6, 5, 0.5), unless="a")
    keyhole = Platform(position=ORIGIN, size=(0.4, 1, 0.7), solid=False, unless="a")
    others = replace(keyhole, position=(9, 0, 0)), replace(keyhole, unless="b"), replace(keyhole, solid=True)
    badges = Legend([door, keyhole, *others, button("a"), button("b")]).badges
    assert sorted(badges) == [0, 2, 3, 4, 5, 6]


def symbols_in(scene):
    return [part for part in scene.instances if part.mesh in map(badge_mesh, SYMBOLS)]


def test_no_symbol_lies_on_lava_like_a_stepping_stone():
    lake = KINDS["hazard"](position=ORIGIN, size=(24, 1, 24), unless="a")
    course = FixedCourse(Plan(pieces=(lake, button("a", 300)), spawn=(0, 0, 15)))
    scene = CourseView(course).scene(Camera((0, 6, 22), 0, 22, 60), 1.0, State(0, Body(course.spawn)), 0, {})
    over = [part for part in symbols_in(scene) if part.position[1] > 0.5]
    assert len(over) == 4 and all(part.position[1] > 1 for part in over)


def test_the_maps_show_no_symbol_over_their_key_and_gate(tmp_path):
    assert not symbols_in(map_thumbnail(1)) and not symbols_in(map_thumbnail(4))
    with Driver(data_dir=tmp_path) as game:
        game.send(click="Campaign")
        view = game.app.screen.view
        assert view.course.names.signals and not view.course_view.legend.badges


def test_a_towers_bar_gives_the_place_of_each_other_racer(tmp_path):
    with Driver("tower", data_dir=tmp_path, players=2) as game:
        game.send(click="Start race")
        texts = game.send(keys=["w"], ticks=COUNTDOWN_TICKS + 50)["texts"]
        assert {"1", "2"} <= set(texts)


@pytest.mark.parametrize("axis", range(3))
def test_the_editors_arrows_show_against_grass_for_every_eye(axis):
    camera = Camera((0, 8, 0.1), 0, 89, 40)
    arrow = Handle("move", ORIGIN, ((-0.4, 0, 0), (0.4, 0, 0)), axis=axis)
    course = FixedCourse(Plan(pieces=(Platform(position=(0, -2, 0), size=(40, 1, 40), color="green"),)))
    scene = CourseView(course).scene(camera, 1.0, State(0, Body(ORIGIN)), 0, {})
    parts = gizmos.handle(arrow, Projection(camera, (360, 360), 100.0), camera.eye, False)
    pixels = render(scene._replace(instances=parts), (360, 360), LOW)[170:190, 160:182]  # its shaft
    for vision in VISIONS:
        seen = grey(as_seen(pixels, vision))
        assert (np.median(seen) - seen.min(axis=0) > 70).all(), vision


@pytest.mark.parametrize("color", ["#f5233c", "#ff4d12", "lime"])
def test_lava_has_bright_veins_on_a_darker_crust_for_every_eye(color):
    piece = KINDS["hazard"](position=ORIGIN, size=(9, 4, 4), color=color)
    pixels = picture(piece, camera=Camera((0, 0, 7), 0, 0, 30))
    for vision in VISIONS:
        ground, marks = np.percentile(grey(as_seen(pixels, vision)), (40, 95))
        assert marks - ground > 85, vision


def test_a_red_sweeper_stands_out_from_dark_ground_for_every_eye():
    ground = Platform(position=(0, -1.1, 0), size=(40, 1, 40), color="dark", surface="smooth")
    pixels = picture(ground, KINDS["sweeper"](position=ORIGIN, spin=0.0), camera=Camera((2, 4, 4), 0, 45, 20))
    for vision in VISIONS:
        seen = grey(as_seen(pixels, vision))
        assert (seen.max(axis=0) - np.median(seen) > 110).all(), vision


@pytest.mark.parametrize(
    ("kind", "field", "values"), [("bounce", "height", (4, 7, 11)), ("speed", "boost", (1.6, 2.2))]
)
def test_a_stronger_pad_has_another_pattern(kind, field, values):
    camera = Camera((0, 5, 0.1), 0, 89, 35)
    tops = [grey(picture(KINDS[kind](position=ORIGIN, **{field: value}), camera=camera)) for value in values]
    assert all((abs(one - other) > 25).mean() > 0.1 for one, other in combinations(tops, 2))


def test_each_medal_has_its_own_emblem():
    def emblem(medal):
        face = grey(Figure(medal_icon(medal, 40).polygons, 40).paint())[17:33, 12:28]
        return face > (face.min() + face.max()) / 2

    emblems = map(emblem, (Medal.BRONZE, Medal.SILVER, Medal.GOLD, Medal.AUTHOR))
    assert all((one != other).mean() > 0.1 for one, other in combinations(emblems, 2))
