"""The synthesiser: right pitch, no clicks, no clipping, no aliasing."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.sound import Bar, Note, Tone
from engine.synth import SAMPLE_HZ, peak, synthesise, synthesise_bars

hz = st.floats(20, 30_000)
waves = st.sampled_from(["sine", "triangle", "square", "saw", "noise"])
tones = st.builds(Tone, waves, hz, hz, st.floats(0, 0.1), st.floats(0, 3), st.floats(0, 0.1), st.booleans())


def spectrum(samples):
    """Strength by whole hertz."""
    return np.abs(np.fft.rfft(samples, SAMPLE_HZ))


@given(st.lists(tones, max_size=6))
def test_any_sound_stays_in_range_and_starts_and_ends_at_rest(sound):
    samples = synthesise(tuple(sound))
    assert np.all(np.abs(samples) < 1)
    assert not samples[:1].any()
    assert not samples[-1:].any()


@pytest.mark.parametrize("wave", ["sine", "triangle", "square", "saw"])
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


def test_a_held_tone_keeps_its_strength():
    late = slice(30_000, 35_000)
    struck, held = (synthesise((Tone("sine", 400, 400, 1, held=held),))[late] for held in (False, True))
    assert peak(struck) < 0.05 < 0.2 < peak(held)


def test_a_note_rings_on_through_as_many_bars_as_it_needs():
    tone = Tone("sine", 333, 333, 0.22, 0.3)
    bars = list(synthesise_bars([Bar(0.1, (Note((tone,), 0.08, 0.5),)), Bar(0.1, ()), Bar(0.1, ())]))
    assert np.concatenate(bars) == pytest.approx(synthesise((tone._replace(delay_seconds=0.08),)) / 2)


def test_only_the_peaks_of_a_loud_bar_are_bent():
    sound = (Tone("sine", 100, 100, 0.5, 0.9),)
    (bar,), whole = synthesise_bars([Bar(0.5, (Note(sound, 0, 1),))], 0.4), synthesise(sound)
    assert 0.39 < peak(bar) <= 0.4001
    assert np.array_equal(bar[np.abs(whole) < 0.29], whole[np.abs(whole) < 0.29])
