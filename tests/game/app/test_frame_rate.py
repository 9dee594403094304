"""The run depends on the input, and not on how often frames are drawn."""

from random import Random

import pytest

from engine.events import Key
from tests.driver import Driver

# Input changes every third of a second, which is a whole number of frames at each rate.
BEATS_A_SECOND, BEATS = 3, 15


def play(name, frames):
    """The state after each beat. `frames` gives the lengths of a beat's frames in seconds."""
    rng, states = Random(4), []
    with Driver(name) as game:
        app = game.app
        for beat in range(BEATS):
            for key in ("w", "a", "d", "space"):
                app.handle(Key(key, rng.random() < 0.5))
            app.handle(Key("r", beat % 3 == 2))  # before any fall, whose beat would take real time
            for seconds in frames(beat):
                app.advance(seconds)
            app.frame(app.clock.blend)
            states.append(app.screen.state)
    return states


def even(rate):
    return lambda beat: [1 / rate] * (rate // BEATS_A_SECOND)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["endless", "spinner"])
def test_the_same_input_gives_the_same_run_at_any_rate_and_through_a_stall(name):
    usual = play(name, even(60))
    assert usual[-1].tick == 60 * BEATS // BEATS_A_SECOND
    assert len({state.body.position for state in usual}) > BEATS / 2
    for rate in (30, 144, 240):
        assert play(name, even(rate)) == usual
    # A stall is worth 12 ticks, however long it is. The game then carries on from there.
    assert play(name, lambda beat: [1.0] + [1 / 60] * 8 if beat == 4 else even(60)(beat)) == usual


def test_a_tap_between_two_ticks_is_not_lost():
    with Driver("endless") as game:
        game.app.handle(Key("space", True))
        game.app.advance(1 / 1000)
        game.app.handle(Key("space", False))
        game.app.advance(1 / 60)
        assert not game.state["grounded"]
