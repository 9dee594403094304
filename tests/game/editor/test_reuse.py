"""An edit costs by what it touches: the rest stays the same objects, and nothing that is kept goes stale."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from game.courses.expand import expanded
from game.courses.fixed import FixedCourse
from game.editor.layout import Layout
from game.editor.piece_list import PieceList
from game.editor.validation import Win
from game.replay.recorder import record
from tests.game.editor.drafts import random_edit, workspace_for

TEXT = """format = 3
colors = { brick = "#b5482a" }
piece = [
  { kind = "platform", position = [0, -0.5, 0], id = "deck", motion = { offset = [2, 0, 0] } },
  { kind = "platform", position = [0, 1, 0], id = "crate", parent = "deck", color = "brick" },
  { kind = "coin", position = [0, 3, 0], parent = "crate" },
  { kind = "platform", position = [9, 1, 0], parent = "deck", repeat = { count = 2, offset = [5, 0, 0] } },
  { kind = "prefab", use = "raft", position = [0, 0, -20] },
  { kind = "prefab", use = "raft", position = [0, 0, -40] },
  { kind = "prop", model = "rock", position = [30, -9, 0] },
  { kind = "finish", position = [0, 1.5, -40] },
]
[prefab.raft]
piece = [
  { kind = "platform", position = [0, 0, 0], id = "raft", spin = 10 },
  { kind = "coin", position = [1, 2, 0], parent = "raft" },
]
"""


@pytest.fixture
def workspace(tmp_path):
    (path := tmp_path / "course.toml").write_text(TEXT)
    return workspace_for(path)[0]


def remade_by(workspace, selection, address, value):
    """The indices of the laid-out pieces that an edit replaces."""
    before = workspace.layout.pieces
    workspace.select(selection)
    workspace.set_field(address, value)
    return [index for index, piece in enumerate(workspace.layout.pieces) if piece is not before[index]]


def test_a_rider_is_joined_again_only_when_it_or_an_ancestor_changes(workspace):
    assert remade_by(workspace, [], ("name",), "Other") == []
    assert remade_by(workspace, [2], ("position", 0), 1.0) == [2]
    assert remade_by(workspace, [4], ("position", 0), 1.0) == [5, 6]
    assert remade_by(workspace, [0], ("motion", "period"), 9.0) == [0, 1, 2, 3, 4]
    assert workspace.layout.pieces[2].movement.period == 9.0


def test_an_edit_to_a_prefab_copies_only_the_piece_that_changed(workspace):
    workspace.select([4])
    workspace.open_prefab()
    assert remade_by(workspace, [1], ("position", 1), 3.0) == [6, 8]


def test_the_list_sorts_its_entries_again_only_when_their_groups_change(workspace):
    listing = PieceList(workspace)
    listing.refresh()
    tree = listing.tree
    remade_by(workspace, [2], ("position", 0), 1.0)
    listing.refresh()
    assert listing.tree is tree and tree.holders[2].parent == 1
    remade_by(workspace, [2], ("parent",), "deck")
    listing.refresh()
    assert listing.tree.holders[2].parent == 0


def test_a_win_outlasts_moved_scenery_unless_that_moves_where_a_fall_ends(workspace):
    plan = workspace.draft.plan
    win = Win(record(FixedCourse(plan), (), "classic"), plan)
    for entry, axis, metres, holds in (
        (6, 0, 40.0, True),
        (6, 1, -5.0, False),
        (6, 1, -9.0, True),
        (2, 0, 1.0, False),
    ):
        remade_by(workspace, [entry], ("position", axis), metres)
        assert win.holds_for(workspace.draft.plan) == holds


@pytest.mark.parametrize("seed", range(4))
def test_after_random_edits_the_plan_and_layout_are_as_if_made_afresh(workspace, seed):
    rng = Random(seed)
    for _ in range(30):
        if rng.random() < 0.2:
            workspace.undo()
        else:
            workspace.edit(lambda draft: random_edit(rng, draft))
        draft = workspace.draft
        assert draft.expansion == expanded(replace(draft.design, pieces=tuple(map(replace, draft.pieces))))
        fresh = Layout(draft.plan)
        assert workspace.layout.pieces == fresh.pieces and np.array_equal(workspace.layout.boxes, fresh.boxes)
        assert [p.frame(50) for p in workspace.layout.pieces] == [p.frame(50) for p in fresh.pieces]
