"""Every course with medals is what the manifest says, and its stored runs still win it.

After changing one, run `python -m tests.author_runs ID`.
"""

from pathlib import Path

import pytest

from game.courses.warnings import warnings
from game.pieces import KINDS
from game.play.campaign import campaign, levels, worlds
from game.play.games import find_game, game_on
from game.replay.file import read_replay
from game.replay.verify import verify
from game.sim.physics import TICKS_PER_SECOND
from game.sim.step import start, step

RUNS = Path(__file__).parents[2] / "campaign"
SHORTEST_TICKS, LONGEST_TICKS = 45 * TICKS_PER_SECOND, 120 * TICKS_PER_SECOND


@pytest.mark.slow
@pytest.mark.parametrize("level", levels().values(), ids=levels())
def test_a_course_is_as_the_manifest_says_and_its_authors_ghost_verifies(level):
    game, ghost = find_game(level.id), level.author_run()
    course = game.course
    assert (course.plan.name, game.fingerprint, course.coins) == (level.name, level.fingerprint, level.coins)
    assert game_on(ghost.course).level == level
    verdict = verify(ghost)
    assert (verdict.valid, verdict.finished, verdict.falls, verdict.race_ticks) == (
        True,
        True,
        0,
        level.author_ticks,
    )
    assert list(level.times.values()) == sorted(set(level.times.values()), reverse=True)
    if level in campaign():
        assert course.plan.about == level.about and not warnings(course)
        ids = {piece.id for piece in course.plan.pieces if piece.kind == "coin"}
        assert ids == {"secret", *(f"coin-{number}" for number in range(1, 6))}  # saves hold these
        assert "shortcut" in course.names.ids
        state = start(course)
        for command in read_replay(RUNS / f"{level.id}.replay").commands:
            state, _ = step(course, state, command)
        assert state.finished and (len(state.progress.coins), state.progress.respawns) == (level.coins, 0)
        assert SHORTEST_TICKS <= level.author_ticks < state.race_ticks <= LONGEST_TICKS


def test_four_worlds_of_five_last_over_twenty_minutes():
    assert [level.id for level in campaign()] == [f"{world}-{n}" for world in "1234" for n in "12345"]
    assert sum(level.author_ticks for level in campaign()) > 20 * 60 * TICKS_PER_SECOND


def test_each_world_is_one_place_and_every_kind_of_piece_has_its_turn():
    texts = [
        [
            (RUNS.parents[1] / f"game/courses/campaign/{level.id}.toml").read_text("utf-8")
            for level in world.levels
        ]
        for world in worlds()
    ]
    for place, world in zip(("meadow", "cove", "frost", "volcano"), texts, strict=True):
        assert all(f'place = "{place}"' in text for text in world)
    whole = "".join(text for world in texts for text in world)
    assert sum(f'kind = "{kind}"' in whole for kind in KINDS) >= 21  # all that formats 1 and 2 began with
