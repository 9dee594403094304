"""The list of pieces, hiding and locking, and clicking again for what is behind."""

from random import Random

import pytest

from game.courses.design import Design
from game.editor.draft import Draft
from game.editor.piece_search import SearchIndex
from game.editor.prefabs import renamed_prefab
from game.editor.stage_map import stages_of
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.platform import Platform
from tests.maker import Maker, course_file

YARD = """format = 3
piece = [
    { kind = "platform", position = [0, -0.5, -10], size = [30, 1, 30], surface = "grass" },
    { kind = "platform", position = [6, 1, -9], size = [3, 2, 3], id = "cart", color = "#f02030" },
    { kind = "sign", position = [6, 3, -9], parent = "cart", text = "Mind the gap" },
    { kind = "prefab", use = "house", position = [0, 0, -9], repeat = { count = 2, offset = [-6, 0, 0] } },
    { kind = "checkpoint", position = [0, 0.05, -18], name = "The Well" },
    { kind = "finish", position = [0, 1.5, -23] },
]
colors = { thatch = "#f0d898" }
prefab.house.piece = [
    { kind = "platform", position = [0, 1, 0], size = [3, 2, 3] },
    { kind = "platform", position = [0, 2.25, 0], size = [3.5, 0.5, 3.5], color = "thatch" },
]
"""
ROOF = 0.0, 2.5, -8.0


@pytest.fixture
def yard(tmp_path, no_solver):
    """Its pieces are the ground, a cart and its sign, two houses of two, a checkpoint and the finish."""
    (tmp_path / "yard.toml").write_text(YARD, "utf-8")
    with Maker(tmp_path / "yard.toml") as maker:
        maker.send(click="List tab")
        yield maker


def rows(maker):
    return [
        name for name in maker.state["buttons"] if name.startswith(("Stage ", "Group ", "Piece ", "Copy "))
    ]


def selected(maker):
    draft = maker.workspace.draft
    return [index + 1 for index in draft.spans(draft.selection)]


def hidden(maker):
    return [index + 1 for index, is_hidden in enumerate(maker.workspace.layout.hidden) if is_hidden]


def test_rows_fold_select_and_open_and_a_search_leaves_the_camera_alone(yard):
    assert rows(yard) == [
        "Stage 1",
        "Group 2 in stage 1",
        "Piece 4",
        "Stage 2",
        "Piece 1",
        "Piece 8",
        "Piece 9",
    ]
    assert {"2 · The Well", "house × 2"} <= set(yard.state["texts"])
    yard.workspace.select([2])
    assert "Piece 3" in rows(yard)
    yard.send(keys=["left shift"])
    yard.send(keys=["left shift"], click="Piece 9")
    assert selected(yard) == [3, 9]
    yard.send(click="Fold piece 4")
    yard.send(click="Open copy 6")
    assert rows(yard) == ["Piece 6", "Piece 7"]
    yard.send(click="Leave prefab")
    eye = yard.workspace.fly_camera.eye
    yard.send(click="Search pieces")
    yard.send(keys=["s", "h"], text="thatch", ticks=5)
    assert (yard.workspace.fly_camera.eye, hidden(yard)) == (eye, [])
    yard.send(click="Select all found")
    assert selected(yard) == [4, 5, 6, 7]

    index = SearchIndex()
    assert not index.found(yard.workspace.draft, "sand")  # though the thatch is that colour
    wanted = {"GRASS": [0], "red": [1], "gap mind": [2], "#6": [3], "cart": [1, 2], "hou": [3], "ouse": []}
    assert {query: index.found(yard.workspace.draft, query) for query in wanted} == wanted


def test_marks_follow_their_entries_and_are_no_edit(yard):
    workspace = yard.workspace
    workspace.select_pieces([4])
    workspace.open_prefab()
    yard.send(click="Hide piece 5")
    yard.send(click="Leave prefab")
    yard.send(click="Hide piece 9")
    assert hidden(yard) == [5, 7, 9]
    assert not (workspace.document.unsaved or workspace.document.past)
    workspace.select([0])
    workspace.delete()
    workspace.edit(renamed_prefab, "house", "hut")
    assert hidden(yard) == [4, 6, 8]
    workspace.undo()
    workspace.undo()
    assert hidden(yard) == [5, 7, 9]
    assert not {4, 6, 8} & set(yard.editor._view.renderer.scenery.groups)
    yard.send(click="Pieces tab")
    assert "Hidden: 3 · Show all" in yard.state["texts"]
    yard.send(click="Show all")
    assert hidden(yard) == []


def test_what_is_hidden_or_locked_is_never_selected_and_only_the_locked_is_built_on(yard):
    workspace = yard.workspace
    workspace.select([3])
    yard.press("up")
    yard.press("h")
    yard.ctrl("z")
    assert selected(yard) == []
    assert "That changed 1 hidden or locked piece." in yard.state["texts"]
    yard.send(click="Lock piece 1")
    yard.click(ROOF)
    assert selected(yard) == []
    yard.ctrl("a")
    assert selected(yard) == [2, 3, 8, 9]
    yard.press("escape")
    yard.drag((310, 70), (960, 600))
    assert selected(yard) == [2, 3, 8, 9]
    yard.send(click="Pieces tab")
    yard.place("coin", ROOF)
    assert 0 < yard.pieces[-1].position[1] < 2


def test_clicking_again_goes_into_a_copy_then_behind_and_round_and_a_drag_takes_what_it_reached(yard):
    reached = []
    for _ in range(5):
        reply = yard.click(ROOF)
        reached.append(selected(yard))
    assert reached == [[4, 5, 6, 7], [5], [4], [1], [4, 5, 6, 7]]
    assert "Piece 1 of 3 here. Click again to go into it." in reply["texts"]
    yard.press("1")
    yard.click(ROOF)
    yard.click(ROOF)
    x, y = yard.at(ROOF)
    yard.drag((x, y), (x + 60, y))
    assert selected(yard) == [4]
    walls, roof = yard.workspace.draft.plan.pieces[3:5]
    assert walls.position[0] > roof.position[0] == 0


def test_a_long_list_makes_only_the_rows_in_view_and_scrolls_to_the_selection(tmp_path, no_solver):
    floors = [Platform(position=(0, -0.5, -20.0 * number)) for number in range(300)]
    with Maker(course_file(tmp_path, *floors)) as maker:
        maker.send(click="List tab")
        maker.workspace.select([250])
        assert "Piece 251" in rows(maker)
        assert len(rows(maker)) < 30
        maker.send(pointer=(100, 300), wheel=-100)
        assert rows(maker)[-1] == "Piece 300"


@pytest.mark.parametrize("seed", range(3))
def test_a_course_that_was_built_in_any_order_is_sorted_by_its_route(seed):
    wanted = {Platform(position=(number % 3, -0.5, -7.0 * number)): number // 10 for number in range(30)}
    wanted |= {Checkpoint(position=(n, 0.05, -70.0 * n), stage=n + 1): n for n in (1, 2)}
    wanted[Finish(position=(0, 1.5, -203))] = 2
    pieces = Random(seed).sample(list(wanted), len(wanted))
    _, places = stages_of(Draft.of("", Design(pieces=tuple(pieces))))
    assert places.tolist() == [wanted[piece] for piece in pieces]
