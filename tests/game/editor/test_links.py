"""Ids, signals and stages change only when that is asked for."""

from dataclasses import replace
from itertools import combinations

import pytest

from game.courses.clip import Clip
from game.courses.link_checks import check_links
from game.courses.links import names_in
from game.editor.brushes import new_piece
from game.editor.links import link_pairs
from game.editor.signal_links import with_door
from game.pieces.button import SignalButton
from game.pieces.checkpoint import Checkpoint
from game.pieces.coin import Coin
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from game.pieces.teleporter import Teleporter
from tests.game.editor.drafts import workspace_for
from tests.maker import course_file

HERE = (0.0, 0.0, 0.0)
RED = SignalButton(position=HERE, signal="a")
BLUE = SignalButton(position=HERE, signal="b")
WALL = Platform(position=HERE, unless="a")
LINKED = (
    RED,
    replace(RED, color="red"),
    WALL,
    Platform(position=HERE, id="left"),
    Teleporter(position=HERE, to="left"),
    Coin(position=HERE, parent="left"),
    Platform(position=HERE, id="right"),
)


def cut(workspace, *indices):
    workspace.select(indices)
    workspace.cut()


def paste(workspace):
    workspace.paste(lambda piece: None)


def set_field(workspace, index, name, value):
    workspace.select([index])
    workspace.set_field((name,), value)


def link(workspace, buttons, target):
    workspace.select(buttons)
    workspace.start_link("unless")
    workspace.link(target)


@pytest.mark.parametrize("index", range(len(LINKED)))
def test_the_first_paste_after_a_cut_keeps_links_both_ways_and_so_does_one_after_its_undo(tmp_path, index):
    workspace, _ = workspace_for(course_file(tmp_path, *LINKED))
    cut(workspace, index)
    for _ in range(2):
        paste(workspace)
        assert len(workspace.draft.pieces) == len(LINKED) and set(workspace.draft.pieces) == set(LINKED)
        workspace.undo()


def test_a_second_paste_is_a_copy_and_so_is_one_after_the_cut_is_undone(tmp_path):
    workspace, _ = workspace_for(course_file(tmp_path, *LINKED))
    cut(workspace, 1, 3)
    paste(workspace)
    paste(workspace)
    copies = workspace.draft.selected
    assert (copies[0].signal, copies[1].id, copies[2].parent) == ("a 2", "left 2", "left 2")
    for _ in range(3):
        workspace.undo()
    paste(workspace)
    assert workspace.draft.pieces == (*LINKED, *copies)


def test_what_is_cut_keeps_its_names_and_comments_through_other_edits(tmp_path):
    path = course_file(tmp_path, *LINKED)
    path.write_text(path.read_text("utf-8").replace('id = "left"', 'id = "left"  # the exit'), "utf-8")
    workspace, said = workspace_for(path)
    cut(workspace, 1, 3)
    set_field(workspace, 3, "id", "left")
    assert "is taken" in said.pop()
    set_field(workspace, 0, "signal", "gate")
    workspace.delete()
    workspace.place(new_piece("button"))
    workspace.place(new_piece("teleporter"))
    paste(workspace)
    wall, teleporter, _, new_button, new_teleporter, button, platform, _ = workspace.draft.pieces
    assert wall.unless == button.signal == "gate" != new_button.signal
    assert teleporter.to == platform.id == "left" != new_teleporter.to
    assert "# the exit" in workspace.draft.text()


def test_a_paste_into_another_course_catches_on_nothing_there(tmp_path):
    clipboard = Clip()
    first, _ = workspace_for(course_file(tmp_path, *LINKED), clipboard)
    (tmp_path / "other").mkdir()
    second, _ = workspace_for(course_file(tmp_path / "other", *LINKED), clipboard)
    cut(first, 2, 4, 5)
    paste(second)
    wall, teleporter, coin = second.draft.selected
    assert (wall.unless, teleporter.to, coin.parent) == ("", "exit", "")
    first.undo()
    cut(first, 0, 2)
    paste(second)
    button, wall = second.draft.selected
    assert button.signal == wall.unless == "a 2"


@pytest.mark.parametrize("stages", [(None,) * 4, (1, 2, 3, 4), (4, 2, 2, 3)])
def test_any_checkpoints_that_are_cut_come_back_to_their_stages(tmp_path, stages):
    places = (-9.0, -30.0, -20.0, -1.0)
    pads = [Checkpoint(position=(0.0, 0.0, z), stage=n) for z, n in zip(places, stages, strict=True)]
    workspace, _ = workspace_for(course_file(tmp_path, *pads))

    def stage_of_each():
        return {
            workspace.draft.pieces[index]: n for index, n in names_in(workspace.draft.pieces).stages.items()
        }

    before = stage_of_each()
    for indices in (each for count in range(1, 5) for each in combinations(range(4), count)):
        cut(workspace, *indices)
        check_links(workspace.draft.pieces)
        paste(workspace)
        assert stage_of_each() == before


@pytest.mark.parametrize("stages", [(None,) * 3, (2, 3, 4)])
def test_a_cut_checkpoint_still_follows_the_same_one_after_another_is_placed(tmp_path, stages):
    pads = [
        Checkpoint(position=(0.0, 0.0, z), stage=n) for z, n in zip((-9.0, -50.0, -20.0), stages, strict=True)
    ]
    workspace, _ = workspace_for(course_file(tmp_path, *pads, Finish(position=(0.0, 0.0, -60.0))))
    cut(workspace, 1)
    workspace.place(Checkpoint(position=(0.0, 0.0, -4.0)))
    paste(workspace)
    pieces = workspace.draft.pieces
    stage_at = {pieces[index].position[2]: stage for index, stage in names_in(pieces).stages.items()}
    assert stage_at == {-4: 2, -9: 3, -50: 4, -20: 5}


@pytest.mark.parametrize(("name", "words"), [("right", "“right” is taken. Piece 7"), ("", "it needs an id")])
def test_an_id_that_would_break_a_link_is_refused_and_a_free_one_keeps_them(tmp_path, name, words):
    workspace, said = workspace_for(course_file(tmp_path, *LINKED))
    set_field(workspace, 3, "id", name)
    assert words in said.pop() and workspace.draft.pieces == LINKED
    set_field(workspace, 3, "id", "west")
    assert workspace.draft.pieces[4].to == workspace.draft.pieces[5].parent == "west"


def test_a_typed_signal_never_hands_a_buttons_doors_to_another(tmp_path):
    pieces = RED, BLUE, WALL, replace(WALL, unless="b"), replace(BLUE, signal="spare")
    workspace, said = workspace_for(course_file(tmp_path, *pieces))
    set_field(workspace, 1, "signal", "a")
    assert "“a” is taken" in said.pop() and workspace.draft.pieces == pieces
    set_field(workspace, 4, "signal", "a")
    assert set(link_pairs(workspace.draft.pieces)) == {(0, 2), (4, 2), (1, 3)}


def test_a_second_button_joins_a_walls_list_and_either_can_be_parted_from_it(tmp_path):
    workspace, said = workspace_for(course_file(tmp_path, RED, BLUE, WALL, WALL, replace(WALL, unless="b")))
    link(workspace, [1], 2)
    assert [wall.unless for wall in workspace.draft.pieces[2:]] == [("a", "b"), "a", "b"]
    assert "All buttons" in said.pop()
    link(workspace, [0], 2)
    assert [wall.unless for wall in workspace.draft.pieces[2:]] == ["b", "a", "b"] and not said


def test_one_of_two_buttons_that_share_a_signal_can_be_parted_from_their_only_wall(tmp_path):
    workspace, _ = workspace_for(course_file(tmp_path, RED, RED, WALL))
    link(workspace, [0], 2)
    assert set(link_pairs(workspace.draft.pieces)) == {(1, 2)}


def test_a_link_that_would_change_another_is_refused(tmp_path):
    workspace, said = workspace_for(course_file(tmp_path, RED, BLUE, WALL, BLUE))
    link(workspace, [1], 2)
    assert "the same signal" in said.pop() and not workspace.document.past


def test_buttons_that_share_a_signal_get_a_door_together(tmp_path):
    workspace, said = workspace_for(course_file(tmp_path, RED, RED))
    workspace.select([0])
    assert not workspace.edit(with_door, 0.0) and "Shift-click" in said.pop()
    workspace.select([0, 1])
    assert workspace.edit(with_door, 0.0) and set(link_pairs(workspace.draft.pieces)) == {(0, 2), (1, 2)}


def test_a_new_teleporter_does_not_lead_to_a_piece_that_happens_to_be_called_exit(tmp_path):
    workspace, _ = workspace_for(course_file(tmp_path, Platform(position=HERE, id="exit")))
    workspace.place(new_piece("teleporter"))
    assert not list(link_pairs(workspace.draft.pieces))


def test_a_cut_that_a_copy_replaces_is_as_if_deleted(tmp_path):
    workspace, _ = workspace_for(course_file(tmp_path, RED, WALL))
    cut(workspace, 0)
    workspace.select([0]), workspace.copy()
    assert workspace.draft.pieces == (replace(WALL, unless=""),)
