"""The endless course: always jumpable, never walkable, and the same for ever."""

import hashlib
from functools import partial
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from engine.geometry import length
from game.courses.endless import CORRIDOR_METRES, FIRST_Z, STRETCH_METRES, EndlessCourse
from game.play.endless_bot import endless_command
from game.sim.command import IDLE, steer
from game.sim.state import Body, EventKind, State
from game.sim.step import start, step
from tests.bots import NORTH, RESPAWN, SOUTH, Trace

FORWARD, BACKWARD = SOUTH, NORTH  # Endless runs along +Z
seeds = st.integers(0, 2**63)
distances = st.sampled_from([0, 500, 10_000, 1_000_000]) | st.integers(0, 10**7)


def platforms(course, from_z, metres):
    return course.within((-99, -99, from_z, 99, 99, from_z + metres))


def standing_at(course, z):
    """A run that has got as far as the first platform from `z` on."""
    index, piece = platforms(course, z, 30)[0]
    top = piece.position[0], piece.bounds[4], piece.position[2]
    return Trace(course, State(0, Body(top, ground=index), distance=top[2], furthest=index))


def test_a_run_starts_on_a_large_green_platform_at_the_origin():
    course = EndlessCourse(1)
    body = start(course).body
    assert (body.position, course.piece(body.ground).color) == ((0, 0, 0), "green")
    assert course.piece(body.ground).size[0] > max(piece.size[0] for _, piece in platforms(course, 10, 2000))


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(10))
def test_a_bot_runs_a_kilometre_without_a_fall(seed):
    course = EndlessCourse(seed)
    state = start(course)
    while state.distance < 1000:
        state, _ = step(course, state, endless_command(course, state))
        assert state.progress.respawns == 0 and state.tick < 12_000, state


@pytest.mark.slow
@given(seeds, distances)
def test_every_gap_is_within_four_fifths_of_a_jump_and_platforms_never_overlap(seed, from_z):
    course = EndlessCourse(seed)
    chain = platforms(course, from_z, 1100)
    assert len(chain) > 120
    for (index, here), (next_index, there) in pairwise(chain):
        (left, _, _, right, top, end), (next_left, _, begin, next_right, next_top, _) = (
            here.bounds,
            there.bounds,
        )
        sideways = max(0, next_left - right, left - next_right)
        assert begin - end > 1
        assert length(sideways, begin - end) <= 0.8 * course.physics.reach(next_top - top)
        assert abs(there.position[0]) <= CORRIDOR_METRES and next_top > course.fall_height + 8
        assert min(there.size[0], there.size[2]) > 1.5
        assert next_index > index and course.piece(next_index) == there
        assert here.color != there.color


@pytest.mark.slow
@given(seeds, distances)
def test_walking_off_an_edge_never_reaches_another_platform(seed, from_z):
    course = EndlessCourse(seed)
    for (index, here), (_, there) in pairwise(platforms(course, from_z, 40)):
        left, _, _, right, top, end = here.bounds
        x = min(max(there.position[0], left), right)
        run = Trace(course, State(0, Body((x, top, end - 1), ground=index), furthest=index))
        assert run.until_event(EventKind.FALL, FORWARD).state.furthest == index


@pytest.mark.parametrize("seed", range(4))
def test_holding_forward_without_jumping_gets_nowhere(seed):
    run = Trace(EndlessCourse(seed)).play(FORWARD, 900)
    assert run.count(EventKind.FALL) > 5
    assert run.state.furthest == 0
    assert run.state.distance < 14  # the edge, and the arc of one fall


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "from_z"), [(seed, z) for seed in range(3) for z in (0, 1_000_000)])
def test_under_erratic_play_distance_never_drops_and_resets_are_safe_and_never_a_way_forward(seed, from_z):
    course, rng = EndlessCourse(seed), Random(seed)
    run = standing_at(course, from_z)
    for _ in range(70):
        wild = steer(rng.uniform(-1, 1), rng.uniform(-0.6, 1), rng.random() < 0.6)
        run.play(rng.choice([wild, partial(endless_command, course)]), rng.randint(10, 70))
        run.play(RESPAWN if rng.random() < 0.1 else IDLE)
    assert run.count(EventKind.FALL) >= 5 and run.state.distance > from_z + 20

    stood_on, furthest_z = run.states[0].body.ground, run.states[0].distance
    for before, after in pairwise(run.states):
        assert after.distance >= before.distance
        if after.progress.respawns > before.progress.respawns:
            shape = course.piece(after.body.ground).shape_at(0)
            assert after.body.ground <= stood_on
            assert after.body == Body(
                (shape.x, shape.top(shape.x, shape.z), shape.z), ground=after.body.ground
            )
        else:
            furthest_z = max(furthest_z, after.body.position[2])
        stood_on = max(stood_on, after.body.ground or 0)
    assert run.state.distance == approx(furthest_z, abs=0.2)


def test_a_fall_after_going_back_resets_to_the_platform_beside_it():
    course = EndlessCourse(5)
    run = standing_at(course, 300)
    index, earlier = platforms(course, 100, 30)[0]
    beside = earlier.bounds[3] + 1, 0, earlier.position[2]
    run = Trace(course, run.state._replace(body=Body(beside))).until_event(EventKind.FALL)
    assert run.body.ground == index
    assert run.state.distance > 290


def test_a_fall_behind_the_start_resets_to_the_start():
    assert Trace(EndlessCourse(5)).until_event(EventKind.FALL, BACKWARD).position == (0, 0, 0)


@given(seeds, distances)
def test_few_pieces_are_loaded_and_they_reach_into_the_fog(seed, z):
    course = EndlessCourse(seed)
    loaded = course.loaded((0, 0, z))
    assert len(loaded) <= 32
    assert loaded[0][1].bounds[5] > z - 50
    assert loaded[-1][1].bounds[5] > z + course.plan.sky.fog - 6  # what is missing is at most a gap
    assert course.loaded((3, 1, z + 0.5)) is loaded
    assert set(course.near((0, 0, z))) <= set(loaded)


def test_stepping_at_a_thousand_kilometres_is_as_at_the_start():
    def trace(stretch):
        # Each stretch ends in a broad landing: room for the same little dance.
        run = standing_at(EndlessCourse(3), FIRST_Z + stretch * STRETCH_METRES - 0.5)
        origin = run.position
        run.play(steer(0.3, 0.2, jump=True), 30).play(steer(-0.2, -0.3), 40).play(IDLE, 10)
        assert run.count(EventKind.LAND) == 1
        return [a - b for state in run.states for a, b in zip(state.body.position, origin, strict=True)]

    assert trace(15_625) == approx(trace(0), abs=1e-7)


def test_the_bot_is_as_sure_footed_at_a_thousand_kilometres():
    course = EndlessCourse(8)
    run = standing_at(course, 1_000_000).play(partial(endless_command, course), 3000)
    assert run.state.progress.respawns == 0
    assert run.state.distance > 1_000_280


def test_seeds_differ_and_the_order_of_asking_does_not_matter():
    early = platforms(EndlessCourse(7), 0, 200)
    platforms(EndlessCourse(7), 5000, 3000)  # more than the caches hold
    assert platforms(EndlessCourse(7), 1, 200) == early != platforms(EndlessCourse(8), 0, 200)


@pytest.mark.parametrize(
    ("seed", "digest"), [(0, "c77d3a2b738514f8"), (1, "dfb1eb78530d4b27"), (20261225, "a8fae9f93d6f0717")]
)
def test_a_seed_gives_the_same_platforms_for_ever(seed, digest):
    """Stored replays hold only the seed. A change here must come with a new ENDLESS_GENERATOR."""
    course = EndlessCourse(seed)
    chain = [*platforms(course, 0, 1200), *platforms(course, 1_000_000, 200)]
    text = repr([(index, piece.position, piece.size) for index, piece in chain])
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == digest
