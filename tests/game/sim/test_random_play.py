"""Random input in a heap of random solids: turned, round, sloped, moving and vanishing."""

from itertools import pairwise
from math import dist
from random import Random

import pytest

from game.pieces import KINDS
from game.sim.command import steer
from game.sim.physics import Physics
from game.sim.piece_movement import Motion
from game.sim.state import EventKind
from tests.bots import FLOOR, Trace

STILL = ("platform", "platform", "ramp", "turntable", "conveyor", "bounce", "speed", "ice")
VANISHING = {"blinker": {"on": 0.4, "off": 0.4}, "crumble": {"holds": 0.1, "returns": 0.3}}


def heap(rng, haste):
    """Pieces that cut into one another but keep clear of the spawn. With no haste, all are still."""
    pieces = [FLOOR]
    while len(pieces) < 22:
        kind = rng.choice((*STILL, *VANISHING) if haste else STILL)
        size = tuple(rng.choice([0.001, 0.3, rng.uniform(0.5, 6), rng.uniform(0.5, 6)]) for _ in range(3))
        swing = tuple(rng.choice([0, rng.uniform(-4, 4)]) for _ in range(3))
        piece = KINDS[kind](
            position=(
                rng.uniform(-6, 6),
                rng.choice([size[1] / 2, rng.uniform(0, 4)]),
                rng.uniform(-6, 6),
            ),
            size=size,
            yaw=rng.choice([0, rng.uniform(0, 360)]),
            spin=rng.choice([0, 0, rng.uniform(-120, 120) * haste]),
            motion=Motion(swing, rng.uniform(2, 6) / haste) if haste and rng.random() < 0.3 else None,
            **VANISHING.get(kind, {}),
        )
        low_x, _, low_z, high_x, _, high_z = piece.bounds
        if not piece.problem() and (min(high_x, high_z) < -0.5 or max(low_x, low_z) > 0.5):
            pieces.append(piece)
    return pieces


def wander(seed, haste, physics):
    rng = Random(seed)
    run = Trace.among(*heap(rng, haste), physics=physics)
    for _ in range(25):
        x, _, z = run.position
        run.play(steer(rng.uniform(-7, 7) - x, rng.uniform(-7, 7) - z, rng.random() < 0.4), 14)
    return run


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("physics", [Physics(), Physics(30, 40, -100)], ids=["usual", "fastest"])
@pytest.mark.parametrize("haste", [0, 1, 10])
def test_the_body_is_never_inside_a_solid_nor_under_the_floor(seed, physics, haste):
    run = wander(seed, haste, physics)  # `Trace` checks every tick for overlaps
    assert min(state.body.position[1] for state in run.states) >= 0
    assert max(dist(state.body.position, (0, 0, 0)) for state in run.states) > 1
    if not haste:
        assert run.count(EventKind.HURT) == 0


@pytest.mark.parametrize("seed", range(6, 12))
def test_nothing_at_ordinary_speeds_throws_the_body_far_in_a_tick(seed):
    for before, after in pairwise(wander(seed, 1, Physics()).states):
        assert (
            after.progress.respawns > before.progress.respawns
            or dist(before.body.position, after.body.position) < 1.5
        )


def test_the_same_commands_give_the_same_run():
    first, second = (wander(1, 1, Physics()) for _ in range(2))
    assert (first.states, first.events) == (second.states, second.events)
