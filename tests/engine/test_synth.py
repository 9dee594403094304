"""The synthesiser: right pitch, no clicks, no clipping, no aliasing."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.sound import Tone
from engine.synth import SAMPLE_HZ, peak, synthesise, synthesise_loop

hz = st.floats(20, 30_000)
waves = st.sampled_from(["sine", "triangle", "square", "noise"])
tones = st.builds(Tone, waves, hz, hz, st.floats(0, 0.1), st.floats(0, 3), st.floats(0, 0.1))


def spectrum(samples):
    """Strength by whole hertz."""
    return np.abs(np.fft.rfft(samples, SAMPLE_HZ))


@given(st.lists(tones, max_size=6))
def test_any_sound_stays_in_range_and_starts_and_ends_at_rest(sound):
    samples = synthesise(tuple(sound))
    assert np.all(np.abs(samples) < 1)
    assert not samples[:1].any()
    assert not samples[-1:].any()


@pytest.mark.parametrize("wave", ["sine", "triangle", "square"])
def test_pitch_volume_length_and_delay(wave):
    samples = synthesise((Tone(wave, 400, 400, 0.5, 0.3, 0.25),), pitch=1.5)
    assert len(samples) == 0.75 * SAMPLE_HZ
    assert not samples[: SAMPLE_HZ // 4].any()
    assert spectrum(samples).argmax() == 600
    assert 0.2 < peak(samples) <= 0.3


def test_a_glide_passes_through_the_middle_octave_half_way():
    samples = synthesise((Tone("sine", 200, 800, 1),))
    assert spectrum(samples[21_000:23_100]).argmax() == pytest.approx(400, abs=5)


def test_a_high_square_has_harmonics_and_none_folds_back():
    strengths = spectrum(synthesise((Tone("square", 5000, 5000, 1),)))
    assert strengths[15_000] > strengths[5000] / 10
    assert strengths[SAMPLE_HZ - 25_000] < strengths[5000] / 10_000


@pytest.mark.parametrize("brightness_hz", [300, 3000])
def test_noise_fills_the_band_below_its_pitch(brightness_hz):
    power = spectrum(synthesise((Tone("noise", brightness_hz, brightness_hz, 1),))) ** 2
    assert 0.1 < power[brightness_hz // 2 : 2 * brightness_hz].sum() / power.sum() < 0.8
    assert power[3 * brightness_hz :].sum() / power.sum() < 0.001


def test_a_loop_wraps_tails_round_as_often_as_they_need():
    sound = (Tone("sine", 333, 333, 0.22, 0.3, 0.08),)
    *_, loop = synthesise_loop(sound, 0.1)
    assert loop == pytest.approx(synthesise(sound).reshape(3, -1).sum(axis=0), abs=1e-6)
