"""Any plan is written as a file that reads back exactly, and has a fingerprint of its own."""

import tomllib
from dataclasses import fields, is_dataclass, replace
from types import UnionType
from typing import Annotated, Literal, Union, get_args, get_origin, get_type_hints
from unicodedata import normalize

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.courses import syntax, writer
from game.courses.plan import Plan
from game.courses.reader import parse_fields
from game.courses.writer import fingerprint, plan_text
from game.palette import PALETTE, Color
from game.pieces import KINDS
from game.pieces.finish import Finish
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.sim.limits import Name, Names, unlisted
from game.sim.physics import Physics
from game.sim.piece_movement import Motion

TEXT = st.text(
    st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]) | st.sampled_from("\"\\'#["), max_size=80
)
NAMES = TEXT.map(lambda text: " ".join(normalize("NFC", text).split())[:40].strip())
FLOOR = Platform(position=(0.0, -0.5, 0.0), motion=Motion((1.0, 0.0, 0.0), 3.0))
PLAN = Plan(name="Café", pieces=(FLOOR, Finish(position=(0.0, 1.0, -9.0))), physics=Physics(speed=9.0))


def values(hint, limits=None):
    """Every value that a field's type allows."""
    origin, parts = get_origin(hint), get_args(hint)
    if hint == Color:
        return st.sampled_from([*PALETTE, "#012def"])
    if hint == Name:
        return NAMES
    if hint == Names:
        return st.lists(NAMES, max_size=3).map(unlisted)
    if hint is Piece:
        return st.one_of(*map(values, KINDS.values())).filter(lambda piece: not piece.problem())
    if origin is Annotated:
        return values(*parts)
    if origin in (Union, UnionType):
        return st.none() | values(parts[0])
    if origin is Literal:
        return st.sampled_from(parts)
    if origin is tuple and parts[-1] is ...:
        return st.lists(values(parts[0]), max_size=6).map(tuple)
    if origin is tuple:
        return st.tuples(*(values(part, limits) for part in parts))
    if is_dataclass(hint):
        hints = get_type_hints(hint, include_extras=True)
        return st.builds(hint, **{field.name: values(hints[field.name]) for field in fields(hint)})
    if hint in (float, int):
        return (st.floats if hint is float else st.integers)(*limits)
    return TEXT if hint is str else st.booleans()


@pytest.mark.slow
@given(values(Plan))
def test_any_plan_reads_back_exactly_and_so_does_one_that_is_short_of_room(plan):
    text = plan_text(plan)
    again = parse_fields(text, "written")
    assert (again, fingerprint(again)) == (plan, fingerprint(plan))
    with pytest.MonkeyPatch.context() as large:
        large.setattr(writer, "MOST_BYTES", 0)
        large.setattr(syntax, "MANY_TOKENS", 0)
        compact = plan_text(plan)
        assert len(compact) < len(text)
        assert parse_fields(text, "written") == parse_fields(compact, "compact") == plan


@given(st.text())
def test_any_text_stays_text(text):
    assert tomllib.loads(plan_text(replace(PLAN, about=text))).get("about", "") == text


def test_the_file_is_one_that_a_person_would_write():
    assert plan_text(PLAN).split("\n\n") == [
        'format = 3\nname = "Café"\nspawn = [0, 0, 0]',
        "[physics]\nspeed = 9",
        '[[piece]]\nkind = "platform"\nposition = [0, -0.5, 0]\nsize = [4, 1, 4]\n'
        "motion = { offset = [1, 0, 0], period = 3 }",
        '[[piece]]\nkind = "finish"\nposition = [0, 1, -9]\nsize = [3, 3, 3]\n',
    ]


def test_every_real_edit_changes_the_fingerprint():
    floors = [
        replace(FLOOR, position=(0.0, -0.5, 1e-9)),
        replace(FLOOR, motion=None),
        replace(FLOOR, color="red"),
    ]
    floors.append(KINDS["ice"](position=FLOOR.position, motion=FLOOR.motion))
    plans = [PLAN, replace(PLAN, name="Cafe"), replace(PLAN, ordered=False), replace(PLAN, fall_height=0.0)]
    plans += [replace(PLAN, physics=Physics(jump=9.0)), replace(PLAN, pieces=PLAN.pieces[::-1])]
    plans += [replace(PLAN, pieces=(floor, PLAN.pieces[1])) for floor in floors]
    assert len(set(map(fingerprint, plans))) == len(plans)


def test_a_later_field_or_another_spelling_of_an_accent_keeps_the_fingerprint():
    class LaterPlatform(Platform):
        shiny: bool = False

    floor = LaterPlatform(position=(0, -0.5, -0.0), motion=FLOOR.motion)
    assert fingerprint(replace(PLAN, name="Cafe\u0301", pieces=(floor, PLAN.pieces[1]))) == fingerprint(PLAN)
