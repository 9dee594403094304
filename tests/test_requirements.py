"""No release of a dependency can break a fresh install unless it says so in its version number."""

import re
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
EXTRAS = PROJECT["project"]["optional-dependencies"]
GAME = re.findall(r"^[a-z].*", (ROOT / "requirements.txt").read_text("utf-8"), re.MULTILINE)
RANGES = [*GAME, *PROJECT["build-system"]["requires"], *EXTRAS["test"], *EXTRAS["download"]]


@pytest.mark.parametrize("requirement", RANGES)
def test_a_range_has_both_bounds_in_the_form_that_the_oldest_run_reads(requirement):
    bounds = re.fullmatch(r"[\w-]+>=[\d.]+,<([\d.]+)(;.*)?", requirement)
    assert bounds
    assert bounds[1] != "1", "before 1.0, the next minor version may break"


def test_the_linters_are_pinned_since_any_release_may_find_more():
    assert all(re.fullmatch(r"[\w-]+==[\d.]+", requirement) for requirement in EXTRAS["lint"])
