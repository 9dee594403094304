"""Every replay that a release recorded verifies, and its courses and seeds mean what they did."""

import json
from dataclasses import fields
from pathlib import Path

import pytest

from game.courses.generator import generate
from game.courses.generator.sections import CLIMBS, FINALES, IDEAS, OPENERS
from game.courses.plan import CameraPlan, Plan, Sky
from game.pieces import KINDS
from game.replay.file import read_replay
from game.replay.verify import verify
from game.sim import piece_movement
from game.sim.physics import Physics
from tests.bots import Trace
from tests.released.editing import REPLAYS

FIRST = Path(__file__).parent / "v1"
DEFAULTS = json.loads((FIRST / "defaults.json").read_text("utf-8"))
TABLES = {"course": Plan, "physics": Physics, "sky": Sky, "camera": CameraPlan, **KINDS}
TABLES |= {"motion": piece_movement.Motion, "path": piece_movement.Path, "turn": piece_movement.Turn}


@pytest.mark.slow
@pytest.mark.parametrize("path", REPLAYS, ids=lambda path: f"{path.parts[-3]}-{path.stem}")
def test_it_verifies(path):
    verdict = verify(read_replay(path))
    assert verdict.valid, verdict.message


@pytest.mark.parametrize("path", sorted(FIRST.parent.glob("v*/defaults.json")), ids=lambda p: p.parent.name)
def test_a_field_that_a_file_leaves_out_has_the_value_that_it_had(path):
    for table, defaults in json.loads(path.read_text("utf-8")).items():
        today = {field.name: field.default for field in fields(TABLES[table])}
        assert json.loads(json.dumps({name: today[name] for name in defaults})) == defaults, table


def test_the_seeds_give_the_courses_that_were_played_and_those_have_every_section():
    stages = set()
    for path in FIRST.glob("replays/random-*"):
        _, difficulty, seed = path.stem.split("-")
        plan = read_replay(path).course.plan
        assert generate(int(seed), difficulty) == plan
        stages |= {piece.name for piece in plan.pieces if piece.kind == "checkpoint"}
    assert all(stages & set(section.names) for section in (*OPENERS, *CLIMBS, *IDEAS, *FINALES))


@pytest.mark.slow
@pytest.mark.parametrize("kind", [table for table in DEFAULTS if table in KINDS])
def test_the_player_meets_each_kind_both_still_and_moving(kind):
    met = set()
    for path in FIRST.glob(f"replays/{kind}*"):
        replay = read_replay(path)
        run = Trace(replay.course)
        for command in replay.commands:
            x, y, z = run.play(command).position
            for _, piece in replay.course.near(run.position):
                if piece.kind == kind and piece.shape_at(run.state.tick).crosses(
                    (x, y, z), (x, y + 1, z), 0.6
                ):
                    met.add(bool(piece.pace))
    assert met == {False, True}
