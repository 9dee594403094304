"""A seed or a date gives the course that it gave. The fingerprint is also the key of its best time."""

import json
from datetime import date
from pathlib import Path

import pytest

from game.play.games import daily_game, find_game, tower_game

SEEDS = json.loads((Path(__file__).parent / "v4" / "seeds.json").read_text("utf-8"))
every_difficulty = pytest.mark.parametrize("difficulty", SEEDS["random"])


@pytest.mark.slow
@every_difficulty
@pytest.mark.parametrize("game", ["random", "tower"])
def test_a_seed_gives_the_same_course(game, difficulty):
    then = SEEDS[game][difficulty]
    assert {seed: find_game(game, int(seed), difficulty).fingerprint for seed in then} == then


@every_difficulty
def test_a_seed_gives_the_same_tower_to_practise_in(difficulty):
    then = SEEDS["tower practice"][difficulty]
    assert {seed: tower_game(int(seed), difficulty, practice=True).fingerprint for seed in then} == then


def test_a_date_gives_the_same_daily():
    then = SEEDS["daily"]
    assert {day: daily_game(date.fromisoformat(day)).fingerprint for day in then} == then
