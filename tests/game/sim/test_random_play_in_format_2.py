"""Random input among every new piece, judged by the shapes that are drawn and not by the collision code."""

from itertools import pairwise
from math import dist

import numpy as np
import pytest

from engine import meshes
from engine.rotation import place
from game.pieces.piece import DrawState
from game.sim.command import IDLE, Command
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.sim.safe_respawn import GRACE_TICKS
from game.sim.state import DEATHS, EventKind
from game.sim.step import step
from tests.playground import SOLIDS, heap, wander

pytestmark = pytest.mark.slow

ANGLES = np.linspace(0, 2 * np.pi, 16, endpoint=False)


def body_points(radius):
    return np.array(
        [
            (r * np.cos(a), y, r * np.sin(a))
            for y in np.linspace(0, BODY_HEIGHT, 19)
            for r in (0, radius)
            for a in ANGLES
        ]
    )


BODY, TOES = body_points(BODY_RADIUS), body_points(0.2)  # on an upright ramp, only the toes rest


def depth_in(piece, tick, points):
    """How far the deepest of some points is inside a piece, placed as the renderer is told to place it."""
    whole = piece.part(DrawState(tick))
    axes = np.array([place((0, 0, 0), whole.rotation, axis) for axis in np.eye(3)])
    local, half = (points - whole.position) @ axes.T, np.array(whole.size) / 2
    depths = half - np.abs(local)
    if whole.mesh is meshes.cylinder:
        depths[:, 0] = depths[:, 2] = half[0] - np.hypot(local[:, 0], local[:, 2])
    if piece.kind == "ramp":
        depths[:, 1] = np.minimum(
            depths[:, 1], -(local[:, 1] * half[2] + local[:, 2] * half[1]) / np.hypot(*half[1:])
        )
    return depths.min(axis=1).max()


def solids_near(course, state):
    for index, piece in course.under(state).near(state.body.position):
        solid = piece.solid_at(state.tick, state.timer(index))
        blocks = piece.kind != "sweeper" and not piece.is_one_way
        if index and solid and blocks and solid.clearance(*state.body.position[::2])[0] < 1:
            yield index, piece


def faults(course, ticks):
    """Each time that the body is in a solid, has passed through one, or is thrown."""
    for (_, before, _), (_, state, events) in pairwise(ticks):
        if state.body.waited_ticks:
            continue
        here, there = before.body.position, state.body.position
        jumped = {event.kind for event in events} & {EventKind.RESPAWN, EventKind.TELEPORT}
        for index, piece in solids_near(course, state):
            points = TOES if piece.kind == "ramp" and not piece.tilts else BODY
            if (depth := depth_in(piece, state.tick, points + there)) > 1e-4:
                yield f"tick {state.tick}: {depth:.3f} m inside piece {index}"
            was = course.under(before)
            has_jumped = was.piece(index).centre(before.tick) != piece.centre(before.tick)
            has_come = piece.animated or has_jumped or not was.is_there(index)
            if not (jumped or before.body.waited_ticks or has_come):
                # In the piece's own frame, the middle of the body must not have crossed it.
                chests = np.add(here, (0, 0.9, 0)), np.add(there, (0, 0.9, 0))
                began = piece.carried(tuple(chests[0]), before.tick, state.tick)
                if depth_in(piece, state.tick, np.linspace(began, chests[1], 60)) > 0:
                    yield f"tick {state.tick}: through piece {index}"
        if (
            EventKind.TELEPORT not in jumped
            and there[1] < -1e-9
            and max(abs(there[0]), abs(there[2])) < 30
            and here[1] > -1e-9
        ):
            yield f"tick {state.tick}: through the floor"


@pytest.mark.parametrize("seed", range(8))
def test_what_stands_still_never_crushes_traps_or_throws(seed):
    course = heap(seed, 0, SOLIDS)
    ticks = list(wander(course, seed, 500))
    assert list(faults(course, ticks)) == []
    assert not any(event.kind is EventKind.HURT for _, _, events in ticks for event in events)
    assert all(dist(a.body.position, b.body.position) < 1.2 for (_, a, _), (_, b, _) in pairwise(ticks))


@pytest.mark.parametrize("seed", range(8))
def test_no_respawn_leads_straight_to_another(seed):
    course = heap(seed, 2)
    for _, state, _ in list(wander(course, seed, 300))[::60]:
        state = step(course, state, Command(respawn=True))[0]
        for _ in range(GRACE_TICKS // 2):
            state, events = step(course, state, IDLE)
            assert not any(event.kind in DEATHS for event in events)
