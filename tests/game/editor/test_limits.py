"""Whatever the editor lets a maker make can be saved and restored."""

import json
import re
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses import syntax
from game.courses.files import MOST_BYTES
from game.courses.plan import Plan
from game.courses.reader import parse_fields
from game.courses.writer import plan_text
from game.editor import edits, links, values
from game.editor.limits import SPARE_BYTES, SizeEstimator
from game.editor.repeat import RepeatTool
from game.errors import InputError
from game.pieces.checkpoint import Checkpoint
from game.pieces.platform import Platform
from game.pieces.sign import Sign
from game.sim.piece_movement import Path
from game.storage.folder import DataFolder
from game.storage.unsaved import abandoned_work
from tests.game.editor.drafts import TEXTS, draft_of, random_edit, workspace_for, written
from tests.maker import course_file

TRAVELLER = Platform(position=(0.0, 0.0, 0.0), path=Path(((1.0, 0.0, 0.0), (0.0, 1.0, 0.0)) * 100))
SIGN = Sign(position=(0.0, 0.0, 0.0), text="🐑" * 400)


@pytest.mark.slow
@settings(max_examples=50)
@given(
    text=st.sampled_from(TEXTS),
    ending=st.sampled_from(["\n", "\r\n"]),
    room=st.integers(0, 1500),
    seed=st.integers(0, 10**6),
)
def test_an_edit_is_refused_only_near_the_limit_and_any_other_fits_and_reads_back(text, ending, room, seed):
    rng = Random(seed)
    draft = draft_of(text.replace("\n", ending))
    limit = len(draft.text().encode()) + SPARE_BYTES + room
    gauge = SizeEstimator()
    with pytest.MonkeyPatch.context() as small:
        small.setattr("game.editor.limits.MOST_BYTES", limit)
        small.setattr(syntax, "MANY_TOKENS", 0)
        for _ in range(14):
            edited = random_edit(rng, draft)
            true_size = len(edited.text().encode())
            assert gauge.size(edited) >= true_size
            try:
                gauge.check(draft, edited)
            except InputError:
                assert true_size > limit - 600
            else:
                assert true_size <= limit
                draft = edited
        assert parse_fields(draft.text(), "") == draft.plan


@pytest.mark.slow
def test_work_past_the_limit_is_restored_whole_and_saves_once_it_is_trimmed():
    plan = Plan(pieces=(TRAVELLER,) * 840 + (SIGN,) * 1400)
    text = plan_text(Plan(pieces=(TRAVELLER,))) + "\n"
    start = text.index("[[piece]]")
    sign_text = plan_text(Plan(pieces=(SIGN,)))
    text += text[start:] * 839 + sign_text[sign_text.index("[[piece]]") :] * 1400
    folder = DataFolder()
    folder.unsaved.mkdir(parents=True)
    fields = {"format": 1, "name": "Large", "path": "", "checksum": 0, "text": text}
    (folder.unsaved / "0.json").write_text(json.dumps(fields))

    workspace, said = workspace_for(*abandoned_work(folder))
    assert workspace.draft.plan == plan
    workspace.document.save(), written(workspace.document)
    assert re.search(r"can be 4 MB, and this is 4\.\d+ MB. Remove some", said.pop())
    workspace.select([0]), workspace.duplicate()
    assert "this would make it 4." in said.pop()
    workspace.select([840]), workspace.delete()
    assert len(workspace.draft.pieces) == 2239 and workspace.document.size > MOST_BYTES
    workspace.select(range(840, 2239)), workspace.delete()
    workspace.document.save(), written(workspace.document)  # which reads it back
    workspace.document.close(), written(workspace.document)
    assert workspace.document.path.read_text("utf-8").count("[[piece]]") == 840


def test_every_way_of_adding_to_a_full_course_is_refused(tmp_path):
    path = course_file(tmp_path, TRAVELLER, replace(SIGN, text="Baa"))
    with path.open("ab") as file:
        file.write(b"#" * (MOST_BYTES - path.stat().st_size - 40))
    workspace, said = workspace_for(path)
    first = workspace.draft.plan
    ways = (
        workspace.duplicate,
        lambda: workspace.paste(lambda piece: None),
        lambda: workspace.place(SIGN),
        lambda: workspace.edit(RepeatTool(0).applied),
        lambda: workspace.set_field(("text",), SIGN.text),
        lambda: (workspace.select([]), workspace.set_field(("about",), SIGN.text)),
    )
    workspace.select([1]), workspace.copy()
    for way in ways:
        way()
        assert said.pop() == "A course file can be 4 MB, and this would make it 4.01 MB."
        assert workspace.draft.plan is first
    workspace.select([1]), workspace.nudge(1, 0, 0)
    assert workspace.draft.plan is not first and not said


def test_copies_that_cannot_fit_are_refused_before_they_are_made():
    draft = edits.added(draft_of("format = 1"), [TRAVELLER] * 20)
    with pytest.raises(InputError, match="too many points in their paths: 800000"):
        RepeatTool(0, copies=200, turn=5).applied(draft)


def test_a_ninth_parent_and_a_ride_that_is_too_fast_are_refused(tmp_path):
    chain = [Platform(position=(0, 0, 0), id=f"p{n}", parent=f"p{n - 1}" if n else "") for n in range(9)]
    far = Platform(position=(100, 0, 0), parent="p0")
    workspace, said = workspace_for(course_file(tmp_path, *chain, far, Platform(position=(0, 0, 0))))
    first = workspace.draft.plan
    workspace.select([0]), workspace.edit(links.linked, "parent", 10, 0)
    assert "8 parents" in said.pop()
    workspace.set_field(("spin",), 360.0)
    assert "120 m/s" in said.pop()
    assert workspace.draft.plan is first


def test_a_file_that_has_too_many_parents_can_be_edited_and_mended(tmp_path):
    chain = [Platform(position=(0, 0, 0), id=f"p{n}", parent=f"p{n - 1}" if n else "") for n in range(12)]
    workspace, said = workspace_for(course_file(tmp_path, *chain))
    workspace.select([0]), workspace.nudge(1, 0, 0), workspace.edit(links.ungrouped, 0)
    assert len(workspace.document.past) == 2 and not said


def test_a_checkpoint_cannot_push_another_past_the_last_stage():
    draft = edits.added(draft_of("format = 2"), [Checkpoint(position=(0.0, 0.0, -9.0))])
    draft = values.with_field(draft, ("stage",), 100_000)
    with pytest.raises(InputError, match="Stage: use a number from 1 to 100000"):
        edits.added(draft, [Checkpoint(position=(0.0, 0.0, -4.0))])
