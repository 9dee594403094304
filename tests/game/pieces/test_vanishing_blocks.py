"""The crumble and the blinker."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.pieces.blinker import BEEP, VANISH, Blinker
from game.pieces.crumble import COLLAPSE, Crumble
from game.pieces.piece import DrawState
from game.pieces.platform import Platform
from game.sim.command import IDLE
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS
from game.sim.state import Body, EventKind
from tests.bots import EAST, FLOOR, JUMP, RESPAWN, Trace


def is_there(run, index):
    return run.course.piece(index).solid_at(run.state.tick, run.state.timer(index)) is not None


def test_a_crumble_waits_until_it_is_stood_on():
    run = Trace.among(FLOOR, Crumble(position=(3, 1, 0))).play(EAST, 120)
    assert run.position[0] == approx(1 - BODY_RADIUS)
    assert is_there(run, 1)


def test_a_crumble_holds_then_falls_then_returns():
    crumble = Crumble(position=(0, 4.5, 0), holds=0.5, returns=2)
    run = Trace.among(FLOOR, crumble, body=Body((0, 6, 0))).until_event(EventKind.LAND)
    landed = run.state.tick
    assert run.play(IDLE, 30).body.ground == 1
    assert crumble.ambient_sound(DrawState(run.state.tick, landed)) == COLLAPSE
    assert run.play().body.ground is None
    assert run.until(lambda run: is_there(run, 1)).state.tick == landed + 150


def test_hopping_does_not_keep_a_crumble_up():
    run = Trace.among(FLOOR, Crumble(position=(0, 4.5, 0), holds=1.2), body=Body((0, 6, 0))).play(JUMP, 175)
    assert [event.piece for event in run.events if event.kind is EventKind.LAND] == [1, 1, 0]


def test_a_respawn_puts_every_crumble_back():
    run = Trace.among(Crumble(position=(0, -0.5, 0))).until(lambda run: not is_there(run, 0))
    assert run.play(RESPAWN).play(IDLE, 20).body.ground == 0


@given(st.floats(0.2, 3.2), st.floats(0, 2.5), st.integers(16, 50))
def test_a_crumble_never_returns_with_the_player_inside_it(height, x, returns_ticks):
    crumble = Crumble(position=(0, height - 0.5, 0), holds=0.1, returns=returns_ticks / 60)
    run = Trace.among(FLOOR, crumble, body=Body((x * 0.95, height + 0.1, 0)), spawn=(9, 0, 0))
    run.until(lambda run: not is_there(run, 1))
    run.until(lambda run: is_there(run, 1))  # `Trace` checks every tick for overlaps
    assert run.position[0] < 2.5 or run.count(EventKind.HURT) == 1


def test_a_blinker_keeps_its_beat_and_drops_the_player():
    run = Trace.among(FLOOR, Blinker(position=(0, 4.5, 0), on=1, off=0.5), spawn=(0, 5, 0))
    assert run.play(IDLE, 59).body.ground == 1
    assert run.play().body.ground is None
    assert [is_there(run.play(), 1) for _ in range(119)] == [False] * 29 + [True] * 60 + [False] * 30


def test_blinkers_half_a_phase_apart_take_turns():
    first, second = (Blinker(position=(0, 0, 0), on=1, off=1, phase=phase) for phase in (0, 0.5))
    assert all(bool(first.solid_at(tick, None)) != bool(second.solid_at(tick, None)) for tick in range(300))


def test_a_blinker_warns_for_a_second_before_it_goes():
    blinker = Blinker(position=(0, 0, 0), on=2, off=1)
    cues = {
        tick: ambient_sound
        for tick in range(180)
        if (ambient_sound := blinker.ambient_sound(DrawState(tick)))
    }
    assert cues == {60: BEEP, 80: BEEP, 100: BEEP, 120: VANISH}
    assert blinker.draw(DrawState(70)) != blinker.draw(DrawState(10)) == blinker.draw(DrawState(50))


def returning_around(position, *others, size=(4, 1, 4)):
    """The run one tick on, as a blinker with its top at 0 returns round a body at `position`."""
    blinker = Blinker(position=(0, -size[1] / 2, 0), size=size, on=5, off=5, phase=0.999)
    safe = Platform(position=(90, -0.5, 0))
    return Trace.among(blinker, safe, *others, body=Body(position), spawn=(90, 0, 0)).play()


@pytest.mark.parametrize(
    ("position", "outcome"),
    [
        ((1, -0.8, 0), (1, 0, 0)),  # round the legs: up on to it
        ((1, -2.3, 0), (1, -1 - BODY_HEIGHT, 0)),  # round the head: down
        ((2.1, -1.4, 0), (2 + BODY_RADIUS, -1.4, 0)),  # round a shoulder: aside
    ],
)
def test_a_returning_blinker_moves_the_player_out_the_short_way(position, outcome):
    run = returning_around(position)
    assert run.position == approx(outcome, abs=0.01)
    assert run.state.progress.respawns == 0


@pytest.mark.parametrize("size", [(4, 4, 4), (80, 4, 80)])
def test_a_returning_blinker_crushes_a_player_deep_inside_it(size):
    run = returning_around((1, -2.5, 0), size=size)
    assert (run.count(EventKind.HURT), run.position) == (1, (90, 0, 0))


def test_a_returning_blinker_does_not_put_the_player_through_a_wall():
    wall = Platform(position=(2.3, 0, 0), size=(0.5, 9, 9))
    assert returning_around((0.5, -1.4, 0), wall).count(EventKind.HURT) == 1
