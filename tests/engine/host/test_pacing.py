"""The frame cap, on a make-believe clock."""

import math
import random

import numpy as np
import pytest

from engine.host.pacing import Pacer


def frame_lengths(work_seconds, refresh_hz, oversleep_seconds=0.0):
    pacer, now, starts = Pacer(), 0.0, []
    for work in work_seconds:
        now += work
        if rest := pacer.rest_seconds(now, refresh_hz):
            now += rest + oversleep_seconds
        starts.append(now)
    return np.diff(starts)[2:]


@pytest.mark.parametrize(("reported_hz", "expected_hz"), [(0, 60), (60, 60), (144, 144)])
def test_without_vsync_uneven_work_gives_even_frames(reported_hz, expected_hz):
    rng = random.Random(1)
    lengths = frame_lengths([rng.random() * 0.005 for _ in range(200)], reported_hz, 0.001)
    assert 1 / lengths == pytest.approx(expected_hz, rel=0.02)


def test_a_stall_is_not_followed_by_a_burst():
    lengths = frame_lengths([0.001] * 5 + [1.0] + [0.001] * 20, 60)
    assert (lengths < 0.016).sum() <= 1
    assert lengths.min() > 0.008


@pytest.mark.parametrize("true_hz", [59.94, 60.0, 60.05, 143.86])
def test_a_working_vsync_is_left_alone(true_hz):
    pacer, rng = Pacer(), random.Random(1)
    flips = [(frame + 0.3 * rng.random()) / true_hz for frame in range(5000)]
    assert not any(pacer.rest_seconds(now, math.floor(true_hz)) for now in flips)
