"""Taking one piece out of a scatter."""

import pytest

from game.courses.reader import parse_linked
from game.editor.scatter import taken_out
from game.errors import InputError
from tests.game.editor.drafts import draft_of
from tests.maker import Maker

STONES = """format = 3

# Stepping stones
[[piece]]
kind = "platform"
id = "first"
position = [0, -0.5, 0]
motion = { offset = [1, 0, 0] }
repeat.places = [
    { offset = [0, 0, -8], size = [1, 2, 3], yaw = 90, scale = 2, phase = 0.75 },
    { offset = [6, 0, -8] },
    { offset = [-6, 0, -8], size = [2, 1, 2], phase = -0.5 },
]

[[piece]]
kind = "coin"
position = [0, 1, 0]
parent = "first"
"""


@pytest.mark.parametrize("piece", range(4))
def test_any_one_is_freed_and_the_course_keeps_the_same_pieces(piece):
    before = draft_of(STONES, 0)
    after = taken_out(before, piece)
    assert after.selected == [before.plan.pieces[piece]] and len(after.pieces) == 3
    assert sorted(map(repr, after.plan.pieces)) == sorted(map(repr, before.plan.pieces))
    assert parse_linked(after.text(), "") == after.plan and "# Stepping stones" in after.text()


def test_checkpoints_keep_their_order():
    with pytest.raises(InputError, match="order"):
        taken_out(draft_of(STONES.replace("platform", "checkpoint"), 0), 1)


def test_the_one_that_was_clicked_is_taken_out(no_solver, tmp_path):
    (tmp_path / "stones.toml").write_text(STONES, "utf-8")
    with Maker(tmp_path / "stones.toml") as maker:
        maker.click(3)
        maker.tap("Take one out")
        assert [piece.position for piece in maker.workspace.draft.selected] == [(6, -0.5, -8)]
