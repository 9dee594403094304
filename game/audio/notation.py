"""How a score is written down.

A theme is eight bars such as "FG:A-c-d-..". Before the colon are the roots of its chords, which share the bar
evenly. After it each sign is an eighth: C to B from middle C up, c to b an octave higher, c' higher again,
"-" to hold the note before and "." to rest. The key supplies sharps and flats, and so major and minor.

A pattern is one bar. For the bass, 1, 3, 5 and 8 count up from the root. For the backing, 1 to 4 are the
chord's notes from the lowest, and x is the chord. For drums the signs are those of `DRUMS`, and each
word is one drummer.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine.sound import Sound

LETTERS = "CDEFGABcdefgab"
MIDDLE_C = 60  # in semitones, as MIDI counts them
C_MAJOR = (0, 2, 4, 5, 7, 9, 11)
ONE_SHARP = (0, 2, 4, 6, 7, 9, 11)
ONE_FLAT = (0, 2, 4, 5, 7, 9, 10)


class Score(NamedTuple):
    """One piece of music as written: its key, tempo, themes, instruments and patterns."""

    scale: tuple[int, ...]  # the semitones of C to B
    other_key_semitones: int  # to the key that it visits
    eighth_seconds: float
    themes: tuple[str, ...]  # the main theme is first, and the bridge last
    leads: tuple[Sound, ...]
    backing_instruments: tuple[Sound, ...]
    counter_instrument: Sound  # plays the counter-line
    bass: Sound
    backings: tuple[str, ...]  # in these three the calmest pattern is first
    bass_lines: tuple[str, ...]
    grooves: tuple[str, ...]
    fill: str  # the drums in a last bar
    volume: float
    swing_eighths: float = 0.0  # how late the off-beats come

    @property
    def bar_eighths(self) -> int:
        return len(self.fill)

    def semitone(self, degree: int) -> int:
        """The MIDI note number of a step of the scale, counted from middle C."""
        return MIDDLE_C + 12 * (degree // 7) + self.scale[degree % 7]


class WrittenNote(NamedTuple):
    """A note of a part."""

    at: float  # in eighths from the start of its bar
    eighths: float
    degree: int  # steps of the scale from middle C


class Measure(NamedTuple):
    """A bar of a theme."""

    roots: tuple[int, ...]  # of the chord at each eighth
    melody: tuple[WrittenNote, ...]

    def chord(self, at: float, lowest: int) -> list[int]:
        """The chord's first four notes from `lowest` up."""
        return [n for n in range(lowest, lowest + 11) if (n - self.roots[int(at)]) % 7 in (0, 2, 4)][:4]


def read_pattern(text: str) -> Iterator[tuple[int, int, str]]:
    """The start, the length in eighths and the sign of each note in a pattern."""
    at = 0
    for sign, holds in re.findall(r"([^-]'?)(-*)", text):
        if sign != ".":
            yield at, 1 + len(holds), sign
        at += 1 + len(holds)


def read_theme(text: str) -> Iterator[Measure]:
    """The bars of a written theme."""
    for bar in text.split():
        chords, tune = bar.split(":")
        eighths = len(tune.replace("'", ""))
        yield Measure(
            tuple(LETTERS.index(chords[at * len(chords) // eighths]) for at in range(eighths)),
            tuple(
                WrittenNote(at, length, LETTERS.index(sign[0]) + 7 * sign.count("'"))
                for at, length, sign in read_pattern(tune)
            ),
        )
