"""Triggers set flush into a floor, or typed as boxes, do what their maker meant."""

from dataclasses import replace

import pytest

from game.courses.checks import check_course
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.hazard import Hazard
from game.pieces.platform import Platform
from game.sim.state import Body, EventKind, State
from game.solver.solve import solve
from game.view.route import onward_yaw
from tests.bots import FLOOR, NORTH, RESPAWN, Trace

FINISH = Finish(position=(0, 1.5, -40))


@pytest.mark.parametrize("height", [0.1, 1.0])
@pytest.mark.parametrize(("kind", "happened"), [(Finish, EventKind.FINISH), (Hazard, EventKind.HURT)])
def test_a_trigger_flush_with_the_floor_is_touched(kind, happened, height):
    flush = kind(position=(0, -height / 2, -6), size=(4, height, 4))
    assert Trace.among(FLOOR, flush).play(NORTH, 45).count(happened) == 1


@pytest.mark.parametrize(
    ("y", "height"), [(0.05, 0.1), (0, 0.1), (-0.5, 1), (1, 2), (0, 2), (1.5, 3), (4, 8), (8, 16), (1, 0.1)]
)
def test_any_box_of_a_checkpoint_respawns_on_the_floor_even_under_a_roof_and_over_a_cellar(y, height):
    roof, cellar = Platform(position=(0, 2.95, -8)), Platform(position=(0, -4, -8))
    pieces = FLOOR, roof, cellar, Checkpoint(position=(0, y, -8), size=(3, height, 3)), FINISH
    check_course(Plan(pieces=pieces))
    run = Trace.among(*pieces).until_event(EventKind.CHECKPOINT, NORTH).play(RESPAWN)
    assert (run.position, run.body.ground) == ((0, 0, -8), 0)


@pytest.mark.parametrize(("span", "reached"), [(0, 1), (12, 2)])
def test_a_span_catches_a_player_who_runs_past_the_pad(span, reached):
    pad = Checkpoint(position=(5, 0.05, -6), span=span)
    assert Trace.among(FLOOR, pad).play(NORTH, 90).state.progress.checkpoint == reached


@pytest.mark.parametrize(
    ("forward", "finish", "yaw", "faces"),
    [
        (180, (3, 1, 40), 0, 180),
        (0, (9, 1, -9), 0, 0),
        (0, (40, 1, 5), 0, -90),
        (0, (0, 1, 40), 0, -180),
        (0, (40, 1, 5), 30, 30),
    ],
)
def test_a_respawn_faces_along_the_route(forward, finish, yaw, faces):
    pieces = FLOOR, Checkpoint(position=(0, 0.05, 5), yaw=yaw), replace(FINISH, position=finish)
    assert (
        onward_yaw(
            FixedCourse(Plan(pieces=pieces, forward=forward)),
            State(0, Body((0, 0, 0))).with_progress(checkpoint=2),
        )
        == faces
    )


@pytest.mark.slow
def test_the_solver_will_not_walk_over_flush_lava():
    strip = Platform(position=(0, -0.5, -20), size=(3, 1, 46))
    lava = Hazard(position=(0, -0.5, -20), size=(3, 1, 18))
    assert not solve(FixedCourse(Plan(pieces=(strip, lava, FINISH))), 1.0).beatable
