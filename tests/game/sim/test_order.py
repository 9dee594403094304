"""Within a tick, things act in the order in which the body meets them, whatever the file's order."""

from dataclasses import replace
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.geometry import facing
from game.courses.fixed import FixedCourse
from game.courses.plan import Plan
from game.pieces import KINDS
from game.sim.command import IDLE, Command, steer
from game.sim.physics import Physics
from game.sim.piece_movement import Motion
from game.sim.state import Body, EventKind
from game.sim.step import start, step
from game.solver.solve import solve
from tests.bots import FLOOR, NORTH, Trace
from tests.game.sim.moves import ALL
from tests.playground import MOVERS, OTHERS, SOLIDS, heap, romp

EXIT = KINDS["platform"](position=(30, 4.5, 0), id="exit")
OTHER_EXIT = KINDS["platform"](position=(-30, 4.5, 0), id="other")
FIELDS = {"teleporter": {"to": "exit"}, "button": {"signal": "on"}}
EVENTS = {
    "coin": EventKind.COIN,
    "checkpoint": EventKind.CHECKPOINT,
    "button": EventKind.PRESS,
    "teleporter": EventKind.TELEPORT,
    "hazard": EventKind.HURT,
    "finish": EventKind.FINISH,
}
ENDINGS = "teleporter", "hazard", "finish"


def sheet(kind, behind, **fields):
    """It stands across the way north, with its face so far behind z = -5."""
    return KINDS[kind](position=(0, 2, -5.05 - behind), size=(8, 4, 0.1), **FIELDS.get(kind, {}) | fields)


def run_through(*pieces, speed=30):
    """The run until it has passed the sheets, or been ended by one."""
    run = Trace.among(FLOOR, EXIT, OTHER_EXIT, *pieces, physics=Physics(speed=speed))
    ended = {EVENTS[kind] for kind in ENDINGS}
    return run.until(lambda run: run.position[2] < -7 or any(map(run.count, ended)), NORTH)


def acted(run):
    return [event.kind for event in run.events if event.kind in EVENTS.values()]


@settings(max_examples=60)
@given(
    kinds=st.permutations(list(EVENTS)),
    in_file=st.permutations(range(len(EVENTS))),
    apart=st.sampled_from([0.002, 0.03, 0.15]),
    speed=st.floats(5, 30),
)
def test_triggers_act_as_they_are_met_and_nothing_acts_beyond_an_ending(kinds, in_file, apart, speed):
    run = run_through(*(sheet(kinds[n], n * apart) for n in in_file), speed=speed)
    met = kinds[: min(kinds.index(kind) for kind in ENDINGS) + 1]
    assert acted(run) == [EVENTS[kind] for kind in met]
    progress = run.state.progress
    assert (len(progress.coins), progress.checkpoint) == ("coin" in met, 1 + ("checkpoint" in met))
    assert bool(progress.kept) == ("checkpoint" in met and "button" in met[: met.index("checkpoint")])
    assert run.state.finished == (met[-1] == "finish")


@pytest.mark.parametrize("kinds", [*permutations(ENDINGS, 2)])
def test_in_a_dead_heat_a_teleporter_beats_lava_and_lava_beats_the_finish(kinds):
    run = run_through(*(sheet(kind, 0) for kind in kinds), sheet("coin", 0))
    assert acted(run) == [EventKind.COIN, EVENTS[min(kinds, key=ENDINGS.index)]]


@pytest.mark.parametrize("flip", [1, -1])
def test_of_two_teleporters_the_first_met_acts_and_in_a_dead_heat_the_nearer(flip):
    pads = sheet("teleporter", 0.01, to="other"), sheet("teleporter", 0)
    assert run_through(*pads[::flip]).position == (30, 5, 0)
    pads = replace(pads[0], position=(-1, 2, -5.05)), replace(pads[1], position=(0.5, 2, -5.05))
    assert run_through(*pads[::flip]).position == (30, 5, 0)


@pytest.mark.parametrize("proud", [0, 0.01, 0.05])
@pytest.mark.parametrize("floor", ["hazard", "crumble", "bounce"])
def test_a_teleporter_saves_a_falling_player_from_what_it_lies_on(floor, proud):
    under = KINDS[floor](position=(0, -0.5, 0), size=(8, 1, 8))
    pad = KINDS["teleporter"](position=(0, proud - 0.1, 0), to="exit")
    run = Trace.among(under, pad, EXIT, body=Body((0, 9, 0), (0, -50, 0))).until(lambda run: run.events)
    assert [event.kind for event in run.events] == [EventKind.TELEPORT]
    assert (run.position, run.body.velocity, run.state.progress.timers) == ((30, 5, 0), (0, 0, 0), ())


@pytest.mark.parametrize(("top", "first"), [(0.1, EventKind.TELEPORT), (-0.1, EventKind.FALL)])
def test_nothing_acts_below_the_fall_height(top, first):
    pad = KINDS["teleporter"](position=(0, top - 0.1, 0), to="exit")
    falling = Body((0, 5.4, 0), (0, -60, 0))
    run = Trace.among(pad, EXIT, body=falling, spawn=(30, 5, 0), fall_height=0).until(lambda run: run.events)
    assert run.events[0].kind is first
    assert run.count(EventKind.TELEPORT) + run.count(EventKind.FALL) == 1


@pytest.mark.parametrize("speed", [7.2, 19, 30])
def test_a_button_changes_the_course_before_the_body_goes_on(speed):
    def after_button(*pieces):
        return run_through(sheet("finish", 0.06), *pieces, sheet("button", 0), speed=speed)

    assert acted(after_button(sheet("hazard", 0.02, unless="on")))[-1] is EventKind.FINISH
    assert acted(after_button(sheet("hazard", 0.02, when="on")))[-1] is EventKind.HURT
    assert after_button(sheet("platform", 0.02, unless="on")).speed == speed
    shut = sheet("button", 0), sheet("platform", 0.02, when="on"), sheet("finish", 0.06)
    assert acted(Trace.among(FLOOR, *shut, physics=Physics(speed=speed)).play(NORTH, 90)) == [EventKind.PRESS]


def test_a_heap_of_buttons_all_come_on_in_the_tick_that_meets_them():
    buttons = [sheet("button", n / 1000, signal=f"s{n}") for n in range(12)]
    run = Trace.among(FLOOR, *buttons, physics=Physics(speed=30)).until_event(EventKind.PRESS, NORTH)
    assert len(run.state.progress.signals) == 12


def test_a_teleport_leaves_the_wind_behind_and_lets_a_timed_button_go():
    fan = KINDS["fan"](position=(0, 2, -5), size=(8, 4, 4), push=(5, 0, -5))
    buttons = sheet("button", -2, lasts=0.2), sheet("button", 0, lasts=0.1)
    run = run_through(fan, *buttons, sheet("teleporter", 0.01)).play(IDLE, 20)
    assert (run.position, run.count(EventKind.RELEASE), run.state.progress.signals) == ((30, 5, 0), 2, ())


@pytest.mark.parametrize("yaw", range(0, 360, 45))
def test_a_finish_on_its_side_is_as_sealed_as_an_upright_one(yaw):
    x, z = facing(yaw + 10)
    finish = KINDS["finish"](position=(4 * x, 1, 4 * z), size=(2, 2, 2), roll=90, yaw=90)
    lava = KINDS["hazard"](position=finish.position, size=(2, 2, 2))
    assert acted(Trace.among(FLOOR, finish, lava).until(acted, steer(x, z))) == [EventKind.HURT]
    assert acted(Trace.among(FLOOR, finish).until(acted, steer(x, z))) == [EventKind.FINISH]


@pytest.mark.parametrize("fields", [{}, {"when": "on"}, {"motion": Motion((1, 0, 0))}])
def test_a_respawn_is_no_way_through_lava_that_lies_over_the_checkpoint(fields):
    lava = KINDS["hazard"](position=(0, 2, -7), size=(80, 4, 3.2), **fields)
    pad = KINDS["checkpoint"](position=(0, 0.05, -5.6))
    run = Trace.among(FLOOR, sheet("button", -3), lava, pad, sheet("finish", 3)).play(NORTH, 200)
    assert run.state.progress.checkpoint == 2 and run.count(EventKind.HURT) > 1 and not run.state.finished


@pytest.mark.slow
@pytest.mark.parametrize("margin", [0, 0.01])
def test_check_does_not_pass_a_finish_that_is_sealed_in_lava(margin):
    floor = KINDS["speed"](position=(0, -0.5, -6), size=(8, 1, 20), boost=3)
    finish = KINDS["finish"](position=(0, 1, -10), size=(2, 2, 2))
    lava = KINDS["hazard"](position=finish.position, size=(2 + margin,) * 3)
    assert not solve(FixedCourse(Plan(pieces=(floor, finish, lava))), 0.3).beatable


def story(course, commands):
    """A run, told by pieces and not by their numbers."""

    def named(index):
        return None if index is None else course.plan.pieces[index]

    state = start(course)
    for command in commands:
        state, events = step(course, state, command)
        body = state.body
        told = [(event.kind, event.position, named(event.piece)) for event in events]
        yield body.position, body.velocity, body.drift, named(body.ground), sorted(told, key=lambda e: e[:2])


def on_a_grid(piece):
    """Square, and placed to the nearest two metres, so that faces meet and many things tie."""
    x, _, z = (2 * round(number / 2) for number in piece.position)
    height = 2 if piece.size[1] > 1 else 0.2
    return replace(piece, position=(x, height / 2, z), size=(4, height, 4), yaw=0, pitch=0, roll=0)


@pytest.mark.slow
@settings(max_examples=8)
@given(seed=st.integers(0, 10_000), is_square=st.booleans(), rng=st.randoms(use_true_random=False))
def test_shuffling_the_pieces_changes_no_run(seed, is_square, rng):
    kinds = SOLIDS + OTHERS + MOVERS * (not is_square)
    plan = heap(seed, seed % 2, kinds, count=20, abilities=() if is_square else ALL).plan
    if is_square:
        plan = replace(plan, pieces=(plan.pieces[0], *map(on_a_grid, plan.pieces[1:])))
    course = FixedCourse(plan)
    commands = [command for command, _, _ in romp(course, seed, 240)]
    commands[200] = Command(respawn=True)
    others = [piece for piece in plan.pieces if piece.kind != "checkpoint"]
    rng.shuffle(others)
    pieces = [piece if piece.kind == "checkpoint" else others.pop() for piece in plan.pieces]
    shuffled = FixedCourse(replace(plan, pieces=tuple(pieces)))
    assert list(story(shuffled, commands)) == list(story(course, commands))


@pytest.mark.parametrize(
    "twins",
    [
        [KINDS["conveyor"](position=(0, -0.5, 0), speed=speed) for speed in (2, 4)],
        [KINDS[kind](position=(0, -0.5, 0), size=(4, 1, 4)) for kind in ("ice", "bounce")],
        [KINDS["platform"](position=(0, -0.5, 0), motion=Motion((way, 0, 0))) for way in (1, -1)],
        [KINDS["teleporter"](position=(0, 0.1, 0), to=name) for name in ("exit", "other")],
    ],
)
def test_even_pieces_in_one_place_act_the_same_in_either_order(twins):
    one, other = (FixedCourse(Plan(pieces=(EXIT, OTHER_EXIT, *twins[::flip]))) for flip in (1, -1))
    assert list(story(one, [IDLE] * 20)) == list(story(other, [IDLE] * 20))
