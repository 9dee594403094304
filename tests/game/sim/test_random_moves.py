"""Random input with every ability, among every kind of piece."""

from collections import Counter
from math import hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.tilted import norm
from game.sim.command import IDLE, Command, steer
from game.sim.hanging import GRIP_TICKS
from game.sim.movement_modes import MODES, current_mode
from game.sim.physics import TOP_FALL_SPEED, Physics
from game.sim.state import EventKind
from game.sim.step import step
from tests.game.sim.moves import ALL, Play, course, piece
from tests.game.sim.test_random_play_in_format_2 import faults
from tests.playground import MOVERS, OTHERS, SOLIDS, heap, romp

pytestmark = pytest.mark.slow

EVERYTHING = SOLIDS + OTHERS + MOVERS * 2
# No mode but a ladder, a rope or a slow zip line lasts this long. A jump leaves those at once.
LONGEST_TICKS = 600


@pytest.mark.parametrize(("haste", "physics"), [(1, Physics()), (6, Physics()), (1, Physics(30, 40, -100))])
@settings(max_examples=5)
@given(seed=st.integers(0, 100_000))
def test_no_move_passes_through_a_solid(seed, haste, physics):
    world = heap(seed, haste, EVERYTHING, physics=physics, abilities=ALL)
    assert list(faults(world, romp(world, seed, 300))) == []


def test_random_input_leaves_nobody_stuck_in_a_mode():
    """`tests.benchmarks.random_moves` makes the same checks for 200,000 ticks."""
    check_romps(range(15))


def check_romps(seeds):
    """Play 2,000 ticks in each heap. Returns the ticks in each mode, and how often a piece was held."""
    seen = Counter()
    for seed in seeds:
        world = heap(seed, seed % 3 == 0, SOLIDS[:3] + MOVERS, count=6, abilities=ALL)
        was_in = None
        for _, state, events in romp(world, seed, 2000):
            mode = current_mode(world, state)
            if mode is not was_in and state.held is not None:
                seen["freed"] += lets_go(world, state)
                seen["held"] += 1
            was_in = mode
            seen[mode.name] += 1
            assert state.held is not None or not state.progress.mode or state.mode_ticks < LONGEST_TICKS, seed
            assert norm(state.body.velocity) < 1.5 * TOP_FALL_SPEED, (seed, events)
    assert seen["freed"] == seen["held"]
    assert all(seen[mode.name] > 20 for mode in MODES), seen
    return seen


def lets_go(world, state):
    """Whether a fresh press of jump takes the body off what it holds."""
    held = state.held
    for command in *[IDLE] * GRIP_TICKS, Command(jump=True):
        state, _ = step(world, state, command)
        if state.held != held:
            return True
    return False


def mashing(jump_ticks, dive_ticks, aim):
    """A player who presses jump and dive in rhythms, and steers by `aim` of the state."""
    return lambda state: steer(*aim(state), state.tick % jump_ticks == 0, dive=state.tick % dive_ticks == 1)


RHYTHMS = {"jump_ticks": st.integers(2, 40), "dive_ticks": st.integers(2, 200)}


@settings(max_examples=12)
@given(width=st.floats(0.2, 6), shape=st.sampled_from(["box", "round"]), swerve=st.floats(-2, 2), **RHYTHMS)
def test_one_pillar_is_not_climbed_however_it_is_circled(width, shape, swerve, jump_ticks, dive_ticks):
    def aim(state):
        x, _, z = state.body.position
        return -x + swerve * (z + 5), -(z + 5) - swerve * x

    stack = (piece("platform", 0, y, -5, size=(width, 4, width), shape=shape) for y in range(2, 40, 4))
    run = Play(course(*stack, abilities=ALL)).hold(mashing(jump_ticks, dive_ticks, aim), 600)
    assert run.peak < 3 * Physics().jump_height + 2.5  # a jump, a double jump, a kick, and a dive or two


@settings(max_examples=8)
@given(veer=st.floats(0, 1), **RHYTHMS)
def test_no_rhythm_builds_up_speed_on_a_floor_or_along_a_wall(veer, jump_ticks, dive_ticks):
    wall = piece("platform", 3, 20, 0, size=(1, 40, 400))
    run = Play(course(wall, floor=400, abilities=ALL))
    run.hold(mashing(jump_ticks, dive_ticks, lambda state: (veer, -1)), 600)
    assert max(hypot(*state.body.velocity[::2]) for state in run.states) <= 1.6 * Physics().speed + 1e-9


@settings(max_examples=6)
@given(length=st.floats(1, 12), jump_ticks=st.integers(40, 400))
def test_pumping_a_rope_and_catching_it_again_gains_no_height_without_bound(length, jump_ticks):
    def aim(state):
        return 0, state.body.velocity[2] * 9 or -1 if state.held else -4 - state.body.position[2]

    rope = piece("rope", 0, 2 + length / 2, -4, size=(0.3, length, 0.3))
    run = Play(course(rope)).hold(mashing(jump_ticks, 2, aim), 800)
    assert EventKind.GRAB in run.kinds
    assert run.peak < 2 + 2 * length + Physics().jump_height
