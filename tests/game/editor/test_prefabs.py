"""Making, opening, recolouring, repeating and unpacking prefabs in the editor."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx

from game.courses.clip import Clip
from game.courses.design import PrefabCopy, Repeat
from game.courses.reader import parse_design
from game.courses.writer import fingerprint
from game.editor.brushes import new_piece
from game.editor.placing import DropSpot
from game.editor.prefabs import renamed_prefab
from tests.game.editor.drafts import draft_of, workspace_for
from tests.maker import Maker

VILLAGE = """format = 3

[colors]
roof = "#b3402e"

# A house.
[[prefab.house.piece]]
kind = "platform"
position = [0, 1, 0]
size = [3, 2, 3]
color = "sand"

[[prefab.house.piece]]
kind = "platform"
position = [0, 2.25, 0]  # on the walls
size = [3.5, 0.5, 3.5]
color = "roof"

[[prefab.gate.piece]]
kind = "button"
position = [0, 0, 2]
signal = "open"

[[prefab.gate.piece]]
kind = "prefab"
use = "house"
position = [0, 0, -2]
unless = "open"

[[piece]]
kind = "platform"
id = "ground"
position = [0, -0.5, -10]
size = [40, 1, 40]

[[piece]]
kind = "prefab"
use = "house"
position = [-8, 0, -6]
repeat = { count = 3, offset = [5, 0, 0] }

[[piece]]
kind = "prefab"
use = "house"
position = [7, 0, -12]
yaw = 30
scale = 1.5
colors = { roof = "blue" }

[[piece]]
kind = "prefab"
use = "gate"
position = [-6, 0, -18]

[[piece]]
kind = "finish"
position = [0, 1.5, -25]
"""
ROOFS = 2, 4, 6, 8, 11


def village(clipboard=None):
    workspace, said = workspace_for(None, clipboard)
    workspace.document.draft = draft_of(VILLAGE)
    return workspace, said


def roofs(workspace):
    return [workspace.draft.plan.pieces[index] for index in ROOFS]


def open_at(workspace, piece):
    """Open prefabs until one of the plan's pieces is itself selected."""
    workspace.select_pieces([piece])
    while isinstance(workspace.draft.selected[0], PrefabCopy):
        workspace.open_prefab()
        workspace.select_pieces([piece])


@pytest.fixture
def builder(no_solver, tmp_path):
    path = tmp_path / "village.toml"
    path.write_text(VILLAGE, "utf-8", newline="")
    with Maker(path) as maker:
        yield maker


def test_three_clicks_change_every_roof_and_a_click_outside_closes_the_prefab(builder):
    roof = -3, 2.5, -6
    assert builder.click(roof)["selection"] == [2, 3, 4, 5, 6, 7]
    reply = builder.click(roof)
    assert reply["selection"] == [5] and "All 5 copies change as you work." in reply["texts"]
    builder.tap("Color green")
    assert [piece.color for piece in roofs(builder.workspace)] == ["green"] * 3 + ["blue", "green"]
    assert builder.click((0, 0, -1.5))["selection"] == [1] and not builder.workspace.draft.outer
    changed = VILLAGE.replace('color = "roof"', 'color = "green"').replace("{ roof =", "{ green =")
    assert builder.workspace.draft.text().replace(" ", "") == changed.replace(" ", "")


def test_every_copy_follows_a_drag_before_it_is_let_go(builder):
    open_at(builder.workspace, 4)
    builder.send()
    arrow = builder.handle("move", 1)
    x, y, z = arrow.points[0]
    builder.drag((x, y, z), (x, y + 1, z), let_go=False)
    shown = builder.editor.mouse.shown.plan.pieces
    assert [shown[index].position[1] for index in ROOFS] == [3.25, 3.25, 3.25, 4.875, 3.25]
    assert builder.editor.mouse.drag.changed >= set(ROOFS)


def test_an_edit_in_a_turned_and_scaled_copy_lands_where_it_was_made_and_rounds_nothing_else():
    workspace, _ = village()
    open_at(workspace, 8)
    workspace.place(new_piece("coin"))
    assert workspace.draft.parts(workspace.draft.selection)[0].position == approx((0, 0, 0), abs=1e-5)
    workspace.select([1])
    workspace.set_field(("surface",), "hay")
    roof = workspace.draft.root.design.prefabs["house"].pieces[1]
    assert (roof.position, roof.size, roof.yaw, roof.surface) == ((0, 2.25, 0), (3.5, 0.5, 3.5), 0, "hay")


def test_opening_and_closing_is_no_edit():
    workspace, _ = village()
    plan = workspace.draft.plan
    open_at(workspace, 11)
    workspace.close_prefab()
    workspace.close_prefab()
    assert workspace.draft.plan is plan and workspace.draft.selection == (3,) and not workspace.document.past


def test_a_prefab_can_neither_be_emptied_nor_hold_itself():
    workspace, said = village()
    plan = workspace.draft.plan
    open_at(workspace, 2)
    workspace.place(PrefabCopy(use="gate", position=(0.0, 0.0, 0.0)))
    workspace.select_all()
    workspace.delete()
    assert "cannot hold a copy of itself" in said[0] and "needs a piece" in said[1]
    assert workspace.draft.plan is plan


def test_unpacking_and_making_a_prefab_leave_the_same_course():
    workspace, _ = village()
    was = fingerprint(workspace.draft.plan)
    for _ in range(2):
        workspace.select_all()
        workspace.unpack()
        assert fingerprint(workspace.draft.plan) == was
    assert workspace.draft.pieces[2].color == "roof" and not workspace.draft.design.prefabs
    workspace.select([9, 10, 11])
    workspace.make_prefab()
    workspace.edit(renamed_prefab, "prefab", "Toll House")
    assert workspace.draft.selected[0].use == "toll_house" and fingerprint(workspace.draft.plan) == was


def test_a_button_is_not_parted_from_its_door():
    workspace, said = village()
    workspace.select([3])
    workspace.unpack()
    workspace.select([0, 3])
    workspace.make_prefab()
    assert said == [said[0]] and "Piece 11 (prefab) is linked to these" in said[0]


def test_a_repeat_steps_its_phase_and_can_be_changed_afterwards(maker):
    maker.place("blinker", (8, 0, -8))
    maker.tap("Repeat")
    maker.type("Phase", "0.25")
    maker.tap("Add copies")
    maker.type("Repeat count", "5")
    assert maker.pieces[4].repeat == Repeat(count=5, offset=maker.pieces[4].repeat.offset, phase=0.25)
    assert [piece.phase for piece in maker.workspace.draft.plan.pieces[4:]] == [0, 0.25, 0.5, 0.75, 0]


def test_a_paste_takes_its_prefabs_and_colours_to_another_course_and_changes_none_there():
    clip = Clip()
    first, _ = village(clip)
    first.select([3])
    first.copy()
    second, _ = village(clip)
    second.set_field(("colors", "roof"), "black")
    for _ in range(2):
        second.paste(lambda piece: None)
    design = second.draft.design
    assert list(design.prefabs) == ["house", "gate", "house_2", "gate_2"]
    assert design.colors == {"roof": "black", "roof_2": "#b3402e"}
    pieces = second.draft.plan.pieces
    assert [pieces[index].color for index in (11, 15, 18)] == ["black", "#b3402e", "#b3402e"]
    assert len({piece.turns_on for piece in pieces} - {""}) == 3


def random_command(rng, workspace):
    def repeat():
        workspace.start_repeat()
        if workspace.repeat:
            workspace.repeat = workspace.repeat._replace(copies=1, turn=rng.choice((0, 45)), phase=0.25)
        workspace.finish_repeat()

    def link():
        workspace.start_link("parent")
        workspace.link(rng.randrange(len(workspace.draft.plan.pieces)))

    def set_field():
        values = {"yaw": 30.0, "scale": 2.0, "stretch": (1.0, 2.0, 0.5), "color": "roof", "spin": 10.0}
        name = rng.choice(list(values))
        if workspace.draft.selection and all(name in vars(entry) for entry in workspace.draft.selected):
            workspace.set_field((name,), values[name])

    commands = (
        *(workspace.open_prefab,) * 4,
        *(set_field,) * 3,
        *(workspace.close_prefab, workspace.make_prefab, workspace.unpack, repeat, link),
        *(workspace.duplicate, workspace.delete, workspace.cut, workspace.copy, workspace.quarter_turn),
        *(workspace.group, workspace.ungroup, workspace.undo, workspace.redo, workspace.frame),
        lambda: workspace.nudge(1, 0, 0),
        lambda: workspace.paste(lambda piece: DropSpot(piece, None, (5.0, 0.0, 5.0))),
        lambda: workspace.place(new_piece(rng.choice(("coin", "button", "checkpoint", "teleporter")))),
    )
    rng.choice(commands)()


@settings(max_examples=12)
@given(seed=st.integers(0, 10**6))
def test_after_any_commands_the_entries_stand_for_their_pieces_and_the_text_reads_back(seed):
    rng = Random(seed)
    workspace, _ = village()
    for _ in range(25):
        count = len(workspace.draft.pieces)
        if not count:
            break
        workspace.select(rng.sample(range(count), min(count, rng.choice((1, 1, 1, 2)))))
        random_command(rng, workspace)
        draft = workspace.draft
        for index, entry in enumerate(draft.pieces):
            if not isinstance(entry, PrefabCopy):
                assert draft.parts([index])[0].kind == entry.kind
    text = workspace.draft.text()
    assert parse_design(text, "") == workspace.draft.root.design
    assert len(text.encode()) <= workspace.document.size
