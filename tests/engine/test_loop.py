"""Frames to ticks."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.loop import LONGEST_FRAME_SECONDS, FixedStep


@given(st.lists(st.floats(0, LONGEST_FRAME_SECONDS)))
def test_no_time_is_lost_or_made_up(frames):
    clock = FixedStep(60)
    began = clock.blend
    ticks = sum(map(clock.ticks_due, frames))
    assert 0 <= clock.blend < 1
    assert ticks + clock.blend - began == pytest.approx(sum(frames) * 60, abs=1e-6)


def test_jittery_frames_at_the_tick_rate_get_one_tick_each():
    clock, rng = FixedStep(60), Random(1)
    assert {clock.ticks_due(1 / 60 + rng.uniform(-2e-4, 2e-4)) for _ in range(300)} == {1}


def test_a_stall_brings_no_race_to_catch_up():
    clock = FixedStep(60)
    assert [clock.ticks_due(seconds) for seconds in (3600, 1 / 60)] == [12, 1]
