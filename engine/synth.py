"""The synthesiser: turns a `Sound` into mono samples between -1 and 1.

Every wave is a looping table read at the tone's pitch, so a sound is cheap enough to make when first played.
"""

import random
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.arrays import Floats
from engine.sound import Bar, Sound, Tone

Samples = NDArray[np.float32]

SAMPLE_HZ = 44100
CEILING = 0.95
ATTACK_SECONDS = 0.004
ATTACK_SHARE = 0.01  # long notes swell a little more slowly
HELD_ATTACK_SECONDS = 0.03
HELD_RELEASE_SECONDS = 0.12
KNEE_SHARE = 0.75  # of the ceiling: music below this is left as it is
CACHED_NOTES = 96

CYCLE_ENTRIES = 1024
NOISE_ENTRIES = 65536
NOISE_CYCLE_ENTRIES = 16

# The strengths of harmonics 1, 2, 3 and so on. They fade sooner than in the true shapes, which are shrill.
HARMONICS = {
    "sine": (1.0,),
    "triangle": (1.0, 0, -0.11, 0, 0.04, 0, -0.015),
    "square": (1.0, 0, 0.3, 0, 0.14, 0, 0.065, 0, 0.025),
    "saw": (1.0, 0.5, 0.3, 0.19, 0.12, 0.07, 0.04, 0.02),
}


def synthesise(sound: Sound, pitch: float = 1.0, ceiling: float = CEILING) -> Samples:
    """The sound with every frequency multiplied by `pitch`, turned down if it would exceed `ceiling`."""
    tones = [(tone.delay_seconds, _tone_samples(tone, pitch)) for tone in sound]
    return _limit(_mixed(tones, 0), ceiling)


def synthesise_bars(bars: Iterable[Bar], ceiling: float = CEILING) -> Iterator[Samples]:
    """The samples of each bar in turn, with whatever still rings from the bars before it."""
    samples_of = lru_cache(CACHED_NOTES)(synthesise)
    ringing = np.zeros(0, np.float32)
    for bar in bars:
        length = _sample_count(bar.seconds)
        notes = [(note.at_seconds, samples_of(note.sound) * note.volume) for note in bar.notes]
        mix = _mixed([(0.0, ringing), *notes], length)
        ringing = mix[length:]
        yield _soft_clip(mix[:length], ceiling)


def peak(samples: Samples) -> float:
    """The largest absolute value among the samples."""
    return float(np.abs(samples).max(initial=0))


def _sample_count(seconds: float) -> int:
    return round(seconds * SAMPLE_HZ)


def _mixed(parts: list[tuple[float, Samples]], least_length: int) -> Samples:
    """The sum of some samples, each of which starts at its own second."""
    ends = [_sample_count(second) + len(samples) for second, samples in parts]
    mix = np.zeros(max([least_length, *ends]), np.float32)
    for end, (_, samples) in zip(ends, parts, strict=True):
        mix[end - len(samples) : end] += samples
    return mix


def _limit(mix: Samples, ceiling: float) -> Samples:
    """The mix, turned down in place if its peak is over `ceiling`."""
    mix *= ceiling / max(peak(mix), ceiling)
    return mix


def _soft_clip(mix: Samples, ceiling: float) -> Samples:
    """Bend the few highest peaks under `ceiling`. Turning a whole bar down would click at its ends."""
    knee = ceiling * KNEE_SHARE
    room = ceiling * (1 - KNEE_SHARE)
    over = np.flatnonzero(np.abs(mix) > knee)
    mix[over] = np.sign(mix[over]) * (knee + room * np.tanh((np.abs(mix[over]) - knee) / room))
    return mix


def _tone_samples(tone: Tone, pitch: float) -> Samples:
    length = _sample_count(tone.seconds)
    start_hz = tone.start_hz * pitch
    end_hz = tone.end_hz * pitch
    if tone.wave == "noise":
        table = _noise_table()
        cycle_entries = NOISE_CYCLE_ENTRIES
    else:
        # A harmonic above half the sample rate would fold back as an unrelated whistle.
        highest_harmonic = int(SAMPLE_HZ / 2 / max(start_hz, end_hz))
        table = _wave_table(HARMONICS[tone.wave][:highest_harmonic])
        cycle_entries = CYCLE_ENTRIES

    positions = _cycles(start_hz, end_hz, length) * cycle_entries
    entries = positions.astype(np.intp)
    between = (positions - entries).astype(np.float32)
    entries &= len(table) - 1  # wraps round, as the tables' lengths are powers of two
    here = table[entries]
    after = table.take(entries + 1, mode="wrap")
    samples: Samples = here + (after - here) * between
    samples *= _held_envelope(length) if tone.held else _envelope(length)
    samples *= tone.volume
    return samples


def _cycles(start_hz: float, end_hz: float, length: int) -> Floats:
    """How many cycles have gone by at each sample, in a glide that is even to the ear."""
    if start_hz == end_hz:
        return np.arange(length, dtype=np.float64) * (start_hz / SAMPLE_HZ)
    hz = start_hz * np.exp(np.linspace(0, np.log(end_hz / start_hz), length))
    return np.cumsum(hz / SAMPLE_HZ)


def _envelope(length: int) -> Samples:
    """The volume of a struck tone at each sample. It leaves and meets zero gently, since a jump clicks."""
    envelope = np.linspace(1, 0, length, dtype=np.float32)
    envelope *= envelope
    attack = min(_sample_count(ATTACK_SECONDS) + round(length * ATTACK_SHARE), length)
    envelope[:attack] *= np.sin(np.linspace(0, np.pi / 2, attack)) ** 2
    return envelope


def _held_envelope(length: int) -> Samples:
    """The volume of a held tone at each sample."""
    envelope = np.linspace(1, 0.6, length, dtype=np.float32)
    for end, seconds in ((envelope, HELD_ATTACK_SECONDS), (envelope[::-1], HELD_RELEASE_SECONDS)):
        ramp = min(_sample_count(seconds), length)
        end[:ramp] *= np.sin(np.linspace(0, np.pi / 2, ramp, dtype=np.float32)) ** 2
    return envelope


@cache
def _wave_table(strengths: tuple[float, ...]) -> Samples:
    """One cycle of the wave that has these harmonics."""
    angles = np.linspace(0, 2 * np.pi, CYCLE_ENTRIES, endpoint=False)
    table = np.zeros(CYCLE_ENTRIES, np.float32)
    for harmonic, strength in enumerate(strengths, 1):
        table += strength * np.sin(harmonic * angles)
    return _limit(table, 1.0)


@cache
def _noise_table() -> Samples:
    """White noise, smoothed over about one cycle so that reading it faster makes it brighter."""
    white = np.frombuffer(random.Random(1).randbytes(NOISE_ENTRIES), np.int8) + 0.5
    window = np.hanning(NOISE_CYCLE_ENTRIES)
    smooth = np.convolve(np.append(white, white[: len(window) - 1]), window, "valid")
    return _limit(smooth.astype(np.float32), 1.0)
