"""The docs keep up with the code."""

import re
from dataclasses import fields, replace
from importlib import import_module
from pathlib import Path

import pytest

from game.courses.fixed import FixedCourse
from game.courses.plan import CameraPlan, Plan, Sky
from game.palette import PALETTE
from game.pieces import KINDS
from game.pieces.piece import Piece
from game.sim.physics import Physics
from game.solver.solve import solve
from tests.doc_pictures import DOCS, tutorial_plan

PAGES = [DOCS.parent / "README.md", *sorted(DOCS.glob("*.md"))]
COURSE_FILES = (DOCS / "course-files.md").read_text("utf-8")


def names(record):
    return {field.name for field in fields(record)}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_leads_somewhere(page):
    targets = re.findall(r"\]\(([^)#]+)", page.read_text("utf-8"))
    assert [t for t in targets if not t.startswith("http") and not Path(page.parent, t).exists()] == []


def test_every_course_field_and_colour_is_documented():
    tables = {"pieces", "physics", "sky", "camera"}
    for name in (
        (names(Plan) - tables) | names(Physics) | names(Sky) | names(CameraPlan) | names(Piece) | set(PALETTE)
    ):
        assert f"`{name}`" in COURSE_FILES


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_is_documented_with_its_size_and_fields(kind):
    (row,) = re.findall(rf"^\| `{kind}` \|.*", COURSE_FILES, re.MULTILINE)
    piece = KINDS[kind](position=(0, 0, 0))
    assert f"[{', '.join(f'{side:g}' for side in piece.size)}]" in row
    for name in names(piece) - names(Piece):
        default = getattr(piece, name)
        assert f"`{name}`" in row
        assert isinstance(default, str) or f"({default:g})" in row


def test_the_tutorial_course_can_be_won_with_its_coin():
    report = solve(FixedCourse(tutorial_plan()))
    assert report.beatable and not report.missed_coins


def test_the_tutorials_last_step_names_a_gap():
    plan = tutorial_plan()
    moved = [replace(p, position=(*p.position[:2], -48)) if p.position[2] == -38 else p for p in plan.pieces]
    report = solve(FixedCourse(replace(plan, pieces=tuple(moved))))
    assert not report.beatable and "the gap is" in report.message


@pytest.mark.parametrize("name", ["compare.__main__", "crowds", "files", "games", "seeds", "solver"])
def test_the_benchmarks_that_the_docs_name_still_load(name):
    assert f"-m tests.benchmarks.{name.removesuffix('.__main__')}" in (DOCS / "performance.md").read_text(
        "utf-8"
    )
    import_module(f"tests.benchmarks.{name}")
