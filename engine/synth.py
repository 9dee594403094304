"""The synthesiser: turns a `Sound` into mono samples between -1 and 1.

Every wave is a looping table read at the tone's pitch, so a sound is cheap enough to make when first played.
"""

import random
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from engine.sound import Sound, Tone

Samples = NDArray[np.float32]

SAMPLE_HZ = 44100
CEILING = 0.95
ATTACK_SECONDS = 0.004
ATTACK_SHARE = 0.01  # long notes swell a little more slowly

CYCLE_ENTRIES = 1024
NOISE_ENTRIES = 65536
NOISE_CYCLE_ENTRIES = 16

# The strengths of harmonics 1, 3, 5 and so on. They fade sooner than in the true shapes, which are shrill.
ODD_HARMONICS = {
    "sine": (1.0,),
    "triangle": (1.0, -0.11, 0.04, -0.015),
    "square": (1.0, 0.3, 0.14, 0.065, 0.025),
}


def synthesise(sound: Sound, pitch: float = 1.0, ceiling: float = CEILING) -> Samples:
    """The sound with every frequency multiplied by `pitch`, turned down if it would exceed `ceiling`."""
    length = max((_count(tone.delay_seconds) + _count(tone.seconds) for tone in sound), default=0)
    mix = np.zeros(length, np.float32)
    for tone in sound:
        start, samples = _count(tone.delay_seconds), _tone_samples(tone, pitch)
        mix[start : start + len(samples)] += samples
    return _limit(mix, ceiling)


def synthesise_loop(sound: Sound, seconds: float, ceiling: float = CEILING) -> Iterator[Samples]:
    """Build a seamless loop: what rings on past the end sounds at the start.

    This is slow, so it yields the loop so far after each tone, when the caller may rest or give up.
    The last one that it yields is complete.
    """
    mix = np.zeros(_count(seconds), np.float32)
    for tone in sound:
        start, samples = _count(tone.delay_seconds) % len(mix), _tone_samples(tone, 1.0)
        while len(samples):
            fits = min(len(samples), len(mix) - start)
            mix[start : start + fits] += samples[:fits]
            start, samples = 0, samples[fits:]
        yield mix
    yield _limit(mix, ceiling)


def peak(samples: Samples) -> float:
    return float(max(samples.max(initial=0), -samples.min(initial=0)))


def _count(seconds: float) -> int:
    return round(seconds * SAMPLE_HZ)


def _limit(mix: Samples, ceiling: float) -> Samples:
    mix *= ceiling / max(peak(mix), ceiling)
    return mix


def _tone_samples(tone: Tone, pitch: float) -> Samples:
    length = _count(tone.seconds)
    start_hz, end_hz = tone.start_hz * pitch, tone.end_hz * pitch
    if tone.wave == "noise":
        table, cycle_entries = _noise_table(), NOISE_CYCLE_ENTRIES
    else:
        # A harmonic above half the sample rate would fold back as an unrelated whistle.
        highest_harmonic = int(SAMPLE_HZ / 2 / max(start_hz, end_hz))
        table = _wave_table(ODD_HARMONICS[tone.wave][: (highest_harmonic + 1) // 2])
        cycle_entries = CYCLE_ENTRIES

    positions = _cycles(start_hz, end_hz, length) * cycle_entries
    whole = positions.astype(np.intp)
    between = (positions - whole).astype(np.float32)
    whole &= len(table) - 1  # wraps round, as the tables' lengths are powers of two
    here, after = table[whole], table.take(whole + 1, mode="wrap")
    samples: Samples = here + (after - here) * between
    samples *= _envelope(length)
    samples *= tone.volume
    return samples


def _cycles(start_hz: float, end_hz: float, length: int) -> NDArray[np.float64]:
    """How many cycles have gone by at each sample, in a glide that is even to the ear."""
    if start_hz == end_hz:
        return np.arange(length, dtype=np.float64) * (start_hz / SAMPLE_HZ)
    hz = start_hz * np.exp(np.linspace(0, np.log(end_hz / start_hz), length))
    return np.cumsum(hz / SAMPLE_HZ)


def _envelope(length: int) -> Samples:
    """Rises quickly and dies away. It leaves zero and returns to it gently, since a jump is a click."""
    envelope = np.linspace(1, 0, length, dtype=np.float32)
    envelope *= envelope
    attack = min(_count(ATTACK_SECONDS) + round(length * ATTACK_SHARE), length)
    envelope[:attack] *= np.sin(np.linspace(0, np.pi / 2, attack)) ** 2
    return envelope


@cache
def _wave_table(strengths: tuple[float, ...]) -> Samples:
    angles = np.linspace(0, 2 * np.pi, CYCLE_ENTRIES, endpoint=False)
    table = np.zeros(CYCLE_ENTRIES, np.float32)
    for index, strength in enumerate(strengths):
        table += strength * np.sin((2 * index + 1) * angles)
    return _limit(table, 1.0)


@cache
def _noise_table() -> Samples:
    """White noise, smoothed over about one cycle so that reading it faster makes it brighter."""
    white = np.frombuffer(random.Random(1).randbytes(NOISE_ENTRIES), np.int8) + 0.5
    window = np.hanning(NOISE_CYCLE_ENTRIES)
    smooth = np.convolve(np.append(white, white[: len(window) - 1]), window, "valid")
    return _limit(smooth.astype(np.float32), 1.0)
