"""Scaling several pieces as one, selecting similar ones, changing a piece's kind, and naming colours."""

from dataclasses import replace

import pytest
from pytest import approx

from engine.geometry import add, mix, scaled, subtract
from game.courses.link_checks import check_links
from game.courses.links import names_in
from game.courses.plan import Plan
from game.courses.reader import parse_design
from game.courses.writer import plan_text
from game.editor.brushes import new_piece
from game.editor.kinds import with_kind
from game.editor.named_colors import named_color, unnamed_color
from game.editor.piece_geometry import piece_bounds
from game.editor.prefabs import opened
from game.editor.scaling import common_box, scaled_selection
from game.editor.values import with_field
from game.errors import InputError
from game.palette import PALETTE, rgb
from game.pieces import KINDS
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from tests.game.editor.drafts import draft_of
from tests.maker import Maker, course_file

VILLAGE = """format = 3
colors = { walls = "sand" }
sky = { horizon = "walls" }
prefab.house.piece = [
  { kind = "platform", position = [0, 1, 0], size = [4, 2, 2], color = "walls" },
  { kind = "ramp", position = [0, 2.5, 0], size = [4, 1, 2], color = "red" },
]
piece = [
  { kind = "prefab", use = "house", position = [-4, 0, -8], yaw = 30 },
  { kind = "prefab", use = "house", position = [-9, 0, -16], colors = { red = "blue", walls = "red" } },
  { kind = "platform", id = "deck", position = [4, 0.5, -6], color = "red", motion = { offset = [1, 0, 0] } },
  { kind = "coin", parent = "deck", position = [5, 2.4, -6] },
]
"""
LINKED = """format = 2
[[piece]]
kind = "button"  # opens the gate
position = [0, 0.1, -2]
signal = "gate"
[[piece]]
kind = "platform"
id = "door"
position = [0, 0.5, -8]
color = "green"
unless = "gate"
[[piece]]
kind = "teleporter"
position = [5, 0.1, 0]
to = "door"
"""


@pytest.fixture
def village(no_solver, tmp_path):
    path = tmp_path / "village.toml"
    path.write_text(VILLAGE, "utf-8")
    with Maker(path) as maker:
        yield maker


def pull(maker, handle, metres):
    grip = mix(handle.points[0], handle.points[-1], 0.5)
    maker.drag(grip, add(grip, scaled(handle.direction, metres)))


def paint(draft):
    return [rgb(piece.color) for piece in draft.plan.pieces], draft.plan.sky


def saved(draft):
    return parse_design(draft.text(), "") == draft.root.design


def test_a_group_scales_about_its_base_by_an_arrow_a_click_or_a_typed_factor(village):
    village.workspace.select([2])
    village.press("3")
    arrow = village.handle("scale", 2, -1)
    pull(village, arrow, sum(part**2 for part in subtract(arrow.points[0], arrow.centre)) ** 0.5)
    deck, coin = village.pieces[2:]
    assert (deck.position, deck.size, deck.motion.offset) == ((4, 1, -6), (8, 2, 8), (2, 0, 0))
    assert (coin.position, coin.size) == ((6, 4.8, -6), (2.4, 2.4, 2.4))
    village.ctrl("z"), village.type("Scale by", "1.6"), village.tap("Larger")
    assert village.pieces[2:] == (deck, coin)
    pull(village, village.handle("resize", 0), 1)
    assert (village.pieces[2].size, village.pieces[3].size) == ((9, 2, 8), coin.size)


def test_a_knob_stretches_a_turned_copy_from_its_far_face(village):
    village.workspace.select([0])
    village.press("3")
    before = common_box(village.workspace.draft)
    knob = village.handle("resize", 0)
    pull(village, knob, 2)
    assert village.pieces[0].stretch == (1.5, 1, 1)
    assert common_box(village.workspace.draft).position == approx(add(before.position, knob.direction), 1e-3)


def test_copies_scale_with_their_neighbours_and_a_bad_factor_is_refused():
    draft = draft_of(VILLAGE, 0, 1, 2)
    after = scaled_selection(draft, 0.5)
    was, now = (piece_bounds(*each.plan.pieces) for each in (draft, after))
    assert subtract(now[3:], now[:3]) == approx(scaled(subtract(was[3:], was[:3]), 0.5)) and now[1] == was[1]
    assert after.pieces[0].scale == 0.5 and saved(after)
    for factor in 0, -1, float("nan"), 1e9:
        with pytest.raises(InputError, match="use a number"):
            scaled_selection(draft, factor)


def test_select_similar_recolours_five_roofs_and_then_widens_to_the_kind(no_solver, tmp_path):
    walls = [Platform(position=(x * 5.0, 1.0, -9.0), id=f"house {x}", color="sand") for x in range(5)]
    roofs = [Platform(position=(x * 5.0, 2.0, -9.0), parent=f"house {x}", color="red") for x in range(5)]
    with Maker(course_file(tmp_path, *walls, *roofs, new_piece("coin"))) as maker:
        maker.workspace.select([7])
        assert (
            "Selected all that are alike: 5. Press again for all of this kind."
            in maker.tap("Select similar")["texts"]
        )
        maker.tap("Color teal")
        assert [piece.color for piece in maker.pieces[:10]] == ["sand"] * 5 + ["teal"] * 5
        assert maker.press("left shift", "left ctrl", "a")["selection"] == list(range(1, 11))


@pytest.mark.parametrize("kind", KINDS)
def test_a_usual_piece_becomes_the_usual_one_of_any_kind_on_the_same_floor(kind):
    for old in map(new_piece, KINDS):
        start = replace(old, position=(1.0, old.rest_height, 2.0), id="it")
        draft = with_kind(draft_of(plan_text(Plan(pieces=(start,))), 0), kind)
        new = new_piece(kind)
        assert draft.pieces == (replace(new, position=(1.0, new.rest_height, 2.0), id="it"),)
    assert saved(draft)


def test_a_change_of_kind_mends_links_or_is_refused_and_keeps_comments():
    coin = with_kind(draft_of(LINKED, 0), "coin")
    assert coin.pieces[1].unless == "" and 'kind = "coin"  # opens the gate' in coin.text()
    with pytest.raises(InputError, match="A teleporter leads to piece 2"):
        with_kind(draft_of(LINKED, 1), "hazard")
    hazard = with_kind(draft_of(LINKED, 1, 2), "hazard").pieces[1]
    assert (hazard.color, hazard.id, hazard.unless) == (new_piece("hazard").color, "door", "gate")
    for kind in "teleporter", "button", "ice":
        after = with_kind(draft_of(LINKED, 0, 1), kind)
        check_links(after.plan.pieces)
        assert after.pieces[1].color == "green" and saved(after)


@pytest.mark.parametrize("stages", [(None, None), (2, 3)])
def test_a_new_checkpoint_takes_its_place_in_the_order_and_a_former_one_leaves_no_gap(stages):
    pads = [Checkpoint(position=(0.0, 0.0, z), stage=n) for z, n in zip((-10.0, -30.0), stages, strict=True)]
    floors = [Platform(position=(0.0, 0.0, z)) for z in (-20.0, -5.0)]
    finish = Finish(position=(0.0, 0.0, -40.0))
    draft = with_kind(draft_of(plan_text(Plan(pieces=(*pads, *floors, finish))), 2, 3), "checkpoint")
    order = names_in(draft.pieces).stages
    assert [draft.pieces[index].position[2] for index in sorted(order, key=order.get)] == [-5, -10, -20, -30]
    assert [draft.origins[index] for index in draft.selection] == [2, 3] and saved(draft)
    check_links(with_kind(draft, "coin").plan.pieces)


def test_the_inspector_changes_a_kind_and_names_changes_renames_and_unnames_a_colour(village):
    village.workspace.select([2])
    village.tap("Change kind"), village.tap("Change to ice")
    assert village.pieces[2].kind == "ice" and village.pieces[2].motion and village.pieces[3].parent == "deck"
    village.type("Name the color", "Roof")
    village.tap("Change named color"), village.tap("Color pink"), village.type("Color name", "tiles")
    assert village.workspace.draft.design.colors == {"walls": "sand", "tiles": "pink"}
    village.tap("Remove color name")
    draft = village.workspace.draft
    assert [piece.color for piece in draft.plan.pieces[:5]] == ["sand", "pink", "pink", "blue", "pink"]
    assert draft.design.colors == {"walls": "sand"} and saved(draft)


def test_naming_from_inside_a_prefab_reaches_the_whole_course_and_changes_no_look():
    draft = opened(draft_of(VILLAGE), 2).selecting([1])
    after = named_color(named_color(draft, "red", "roof"), "walls", "plaster")
    assert after.selected[0].color == after.root.pieces[2].color == "roof" and after.outer.prefab.entry == 1
    assert after.root.pieces[1].colors == {"roof": "blue", "plaster": "roof"}
    assert paint(after) == paint(draft) == paint(unnamed_color(after, "plaster")) and saved(after)
    for name in "blue", "walls", "#123456", " ":
        with pytest.raises(InputError):
            named_color(draft, "red", name)


def test_a_name_that_hides_or_matches_a_colour_of_the_palette_loses_nothing():
    draft = draft_of(VILLAGE.replace('walls = "sand"', 'walls = "red", red = "#aa0000"'))
    assert with_field(draft, ("colors", "red"), "red").design.colors == {"walls": "red", "red": "red"}
    assert unnamed_color(draft, "walls").plan.pieces[0].color == PALETTE["red"]
    alike = draft_of(VILLAGE.replace('walls = "sand"', 'walls = "red"'), 1)
    assert paint(unnamed_color(alike, "walls"))[0] == paint(alike)[0]
    assert with_field(alike, ("colors", "red"), "red").pieces[1].colors == {"walls": "red"}
