"""The Tower's promises. `python -m tests.benchmarks.tower` solves whole towers by the hundred."""

import math
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.courses.fixed import FixedCourse
from game.courses.generator import DIFFICULTIES
from game.courses.reader import parse_plan
from game.courses.tower import build_tower, tower
from game.courses.tower.sections import FAMILIES
from game.courses.tower.storey import WALL_METRES
from game.courses.warnings import warnings
from game.courses.writer import fingerprint, plan_text
from game.errors import InputError
from game.palette import rgb
from game.replay.recorder import record
from game.sim.command import IDLE
from game.sim.state import Body
from game.sim.step import start, step
from tests.winning_runs import rough_run

SECTIONS = {section.name: section for family in FAMILIES for section in family}


def sections_of(plan):
    return [SECTIONS[piece.name] for piece in plan.pieces if piece.kind == "zone"]


def dropped(course, state, position):
    state = state._replace(body=Body(position))
    for _ in range(240):
        state, _ = step(course, state, IDLE)
    return state


def test_seeds_draw_six_sections_in_six_colours_from_more_than_fifteen():
    towers = [sections_of(tower(seed, "normal")) for seed in range(24)]
    for sections in towers:
        assert len(sections) == 6
        assert all(math.dist(rgb(a.color), rgb(b.color)) > 0.2 for a, b in combinations(sections, 2))
    assert {section for sections in towers for section in sections} == set(SECTIONS.values())
    assert len(SECTIONS) > 15 and len({tuple(sections) for sections in towers}) == len(towers)


@pytest.mark.slow
@pytest.mark.parametrize("name", SECTIONS)
def test_a_section_can_be_climbed_at_its_hardest(name):
    course = FixedCourse(build_tower([SECTIONS[name]], 1, "hard", practice=False))
    assert record(course, rough_run(course)).end.finished and warnings(course) == []


@settings(max_examples=4)
@given(st.integers(-(10**60), 10**60), st.sampled_from(DIFFICULTIES), st.booleans())
def test_any_tower_comes_back_from_its_file_and_has_checkpoints_only_for_practice(seed, difficulty, practice):
    plan = tower(seed, difficulty, practice)
    assert parse_plan(plan_text(plan), "exported.toml") == plan
    assert sum(piece.kind == "checkpoint" for piece in plan.pieces) == 6 * practice
    assert sections_of(plan) == sections_of(tower(seed, difficulty))


def test_a_fall_costs_height_and_in_practice_only_the_section():
    plain, practice = (FixedCourse(tower(1, "normal", practice)) for practice in (False, True))
    x, y, z = [piece for piece in practice.plan.pieces if piece.kind == "checkpoint"][-1].position
    for course, lowest, highest in (plain, 0, y - 12), (practice, y - 0.2, y + 0.2):
        fallen = dropped(course, dropped(course, start(course), (x, y, z)), (0, y, 0))
        assert lowest <= fallen.body.position[1] <= highest and fallen.progress.respawns == 0
        assert math.hypot(*fallen.body.position[::2]) < WALL_METRES


def test_every_section_keeps_its_shape():
    """Changing one of these changes the tower behind seeds that were shared, and its best time."""
    plans = (build_tower(list(SECTIONS.values()), -1, difficulty, False) for difficulty in DIFFICULTIES)
    assert [fingerprint(plan) for plan in plans] == [
        "9d076a7dfe5112e3",
        "7994ec085580ae3a",
        "438f67f59f4868b8",
    ]


def test_an_unknown_difficulty_names_the_choices():
    with pytest.raises(InputError, match="easy, normal, hard"):
        tower(1, "brutal")
