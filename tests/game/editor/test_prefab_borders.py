"""Edits that reach across a prefab's border: its links, its colours, and its copy's stretch and movement."""

from dataclasses import replace

from pytest import approx

from game.courses.design import Repeat
from game.editor.brushes import new_piece
from game.editor.course_files import file_bytes
from game.editor.prefabs import without_prefab
from game.editor.transforms import shown_centre
from tests.game.editor.drafts import draft_of, workspace_for
from tests.game.editor.test_prefabs import open_at, village

# The wall's door and teleporter link to pieces of the course.
LINKED = """format = 3
prefab.wall.piece = [
  { kind = "platform", position = [0, 1, 0], unless = "open" },
  { kind = "teleporter", position = [4, 0, 0], to = "platform" },
]
piece = [
  { kind = "platform", position = [0, -0.5, 0], id = "platform" },
  { kind = "button", position = [0, 0, 0], signal = "open" },
  { kind = "prefab", use = "wall", position = [0, 0, -6] },
  { kind = "platform", position = [9, -0.5, 0], unless = "shut" },
  { kind = "button", position = [9, 0, 0], signal = "shut" },
]
"""


def linked(*selection):
    workspace, said = workspace_for(None)
    workspace.document.draft = draft_of(LINKED, *selection)
    return workspace, said


def test_a_door_that_is_made_a_prefab_keeps_its_link_on_the_copy():
    workspace, _ = linked(3)
    workspace.make_prefab()
    design = workspace.draft.design
    assert design.pieces[3].unless == "shut" and not design.prefabs["prefab"].pieces[0].unless


def test_what_a_prefab_links_to_is_neither_made_private_nor_left_without_its_id():
    workspace, said = linked(1)
    plan = workspace.draft.plan
    workspace.make_prefab()
    workspace.select([0])
    workspace.set_field(("id",), "")
    assert workspace.draft.plan is plan
    assert "Piece 3 (prefab) is linked to these" in said[0] and "needs an id" in said[1]


def test_a_new_id_does_not_catch_a_prefabs_lost_link():
    workspace, _ = linked(0)
    workspace.delete()
    workspace.select([2, 3])
    workspace.group()
    assert workspace.draft.selected[0].id == "platform 2"


def test_a_button_is_copied_with_its_prefab_only_as_one_prefab():
    workspace, said = linked(1, 2)
    plan = workspace.draft.plan
    workspace.duplicate()
    workspace.copy()
    workspace.paste(lambda piece: None)
    assert workspace.draft.plan is plan
    workspace.make_prefab()
    workspace.duplicate()
    workspace.select_all()
    plan = workspace.draft.plan
    workspace.unpack()
    assert workspace.draft.plan is plan and ["“wall”" in words for words in said] == [True] * 3


def test_a_door_pasted_out_of_its_prefab_does_not_catch_on_a_signal_of_the_same_name():
    workspace, _ = village()
    workspace.place(replace(new_piece("button"), signal="open"))
    open_at(workspace, 9)
    workspace.select([1])
    workspace.copy()
    workspace.close_prefab()
    workspace.paste(lambda piece: None)
    assert (workspace.draft.selected[0].use, workspace.draft.selected[0].unless) == ("house", "")


def test_a_cut_copy_is_pasted_after_its_prefab_has_lost_the_colour_that_it_swaps():
    workspace, said = village()
    workspace.select([2])
    workspace.cut()
    open_at(workspace, 2)
    workspace.set_field(("color",), "green")
    workspace.close_prefab()
    workspace.paste(lambda piece: None)
    assert not said and workspace.draft.selected[0].scale == 1.5


def test_removing_a_prefab_takes_the_named_colours_that_only_it_used():
    workspace, _ = village()
    workspace.set_field(("colors", "spare"), "black")
    workspace.select([1, 2, 3])
    workspace.delete()
    workspace.edit(without_prefab, "gate")
    assert list(workspace.draft.design.colors) == ["roof", "spare"]
    workspace.edit(without_prefab, "house")
    assert list(workspace.draft.design.colors) == ["spare"]


def test_turned_things_in_a_stretched_copy_take_the_typed_size_and_stay_put_when_packed_or_unpacked():
    workspace, said = village()
    workspace.select([3])
    workspace.set_field(("stretch",), (3.0, 1.0, 1.0))
    workspace.set_field(("yaw",), 20.0)
    open_at(workspace, 9)
    workspace.set_field(("yaw",), 45.0)
    workspace.set_field(("size",), (2.0, 0.2, 1.0))
    assert workspace.draft.plan.pieces[9].size == approx((2, 0.2, 1), abs=1e-5)
    workspace.select([1])
    workspace.set_field(("yaw",), 30.0)
    workspace.set_field(("repeat",), Repeat(count=3, offset=(9.0, 0.0, 0.0), bend=60.0))
    before = workspace.draft.plan.pieces
    for command in workspace.make_prefab, workspace.unpack, workspace.close_prefab, workspace.unpack:
        command()
        for was, now in zip(before, workspace.draft.plan.pieces, strict=True):
            assert (*now.position, *now.size) == approx((*was.position, *was.size), abs=1e-4)
    assert not said


def test_a_size_that_the_prefab_could_not_hold_is_refused():
    workspace, said = village()
    workspace.select([3])
    workspace.set_field(("scale",), 100.0)
    open_at(workspace, 9)
    workspace.set_field(("size", 1), 0.01)
    assert said and file_bytes(workspace.draft)


def test_a_prefab_is_edited_where_a_moving_deck_has_taken_it():
    workspace, said = village()
    workspace.select([0])
    workspace.set_field(("spin",), 30.0)
    workspace.select([2])
    workspace.set_field(("parent",), "ground")
    open_at(workspace, 8)
    workspace.tick = 200
    workspace.place(new_piece("coin"), deck=0)
    assert not said and workspace.draft.parts([2])[0].parent == "ground"
    assert shown_centre(workspace.draft, 1, 200) == approx(workspace.layout.pieces[11].centre(200))
