"""The music: sixteen easy-going bars for a music box, over broken chords and a bass."""

from collections.abc import Iterator

from engine.sound import Sound, Tone

EIGHTH_SECONDS = 0.3125  # 96 beats a minute
SWING_SECONDS = 0.035  # off-beats come late, for a skip in the step
SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}

# A bar is a bass note, a chord and eight eighths of melody, in which "-" lets the last note ring on.
BARS = (
    ("C3", "G3 C4 E4", "E5 -  G5 -  -  E5 D5 C5"),
    ("A2", "A3 C4 E4", "E5 -  -  A4 C5 -  -  - "),
    ("F2", "A3 C4 F4", "A4 -  C5 -  F5 -  E5 C5"),
    ("G2", "G3 B3 D4", "D5 -  -  -  -  -  G4 B4"),
    ("C3", "G3 C4 E4", "E5 -  G5 -  -  A5 G5 E5"),
    ("E3", "G3 B3 E4", "G5 -  -  E5 B4 -  -  - "),
    ("F2", "A3 C4 F4", "A4 -  C5 F5 -  E5 D5 - "),
    ("C3", "G3 C4 E4", "C5 -  -  -  -  -  -  - "),
    ("F2", "A3 C4 E4", "-  -  A5 -  G5 F5 -  C5"),
    ("G2", "G3 B3 D4", "D5 -  -  G5 -  -  -  - "),
    ("E3", "G3 B3 D4", "-  -  G5 -  E5 D5 -  B4"),
    ("A2", "A3 C4 E4", "C5 -  -  E5 -  -  -  - "),
    ("D3", "A3 C4 F4", "F5 -  E5 D5 -  A4 -  - "),
    ("C3", "G3 C4 E4", "E5 -  D5 C5 -  G4 -  - "),
    ("F2", "A3 C4 F4", "A4 -  C5 -  F5 -  A5 - "),
    ("G2", "G3 B3 D4", "G5 -  -  -  D5 -  -  - "),
)


def pitch_hz(note: str) -> float:
    """The frequency of a note such as "A4"."""
    return float(440 * 2 ** (int(note[1]) - 4 + SEMITONES_FROM_A[note[0]] / 12))


def _bar_tones(bar: int, bass: str, chord: str, melody: str) -> Iterator[Tone]:
    def at(eighth: int) -> float:
        return (8 * bar + eighth) * EIGHTH_SECONDS + eighth % 2 * SWING_SECONDS

    root = pitch_hz(bass)
    for eighth, hz, seconds in ((0, root, 1.3), (4, root * 1.5, 0.8), (7, root, 0.35)):
        yield Tone("triangle", hz, hz, seconds, 0.06, at(eighth))

    low, middle, high = map(pitch_hz, chord.split())
    for eighth, hz in ((1, low), (2, middle), (3, high), (5, middle), (6, high)):
        yield Tone("sine", hz, hz, 1.1, 0.03, at(eighth))

    for eighth, note in enumerate(melody.split()):
        if note != "-":
            hz = pitch_hz(note)
            yield Tone("triangle", hz, hz, 0.95, 0.055, at(eighth))
            yield Tone("sine", 2 * hz, 2 * hz, 0.25, 0.012, at(eighth))

    for eighth in (2, 6):
        yield Tone("noise", 5000, 4000, 0.06, 0.014, at(eighth))


MUSIC_SECONDS = len(BARS) * 8 * EIGHTH_SECONDS
MUSIC: Sound = tuple(tone for bar, parts in enumerate(BARS) for tone in _bar_tones(bar, *parts))
