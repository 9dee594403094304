"""Turns a score's written themes into music without end.

It plays movements. Each has one form, key and backing band, builds up as it goes, and ends in a quiet break.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from engine.sound import Bar, Music, Note, Passage, Sound
from game.audio import parts
from game.audio.instruments import DRUMS, sound_of
from game.audio.notation import Measure, Score, read_pattern, read_theme
from game.audio.parts import Part

# A, B and C stand for any three themes, and "-" for the bridge.
FORMS = "AABA", "ABAC", "AAB-A", "ABC-A", "ABB-CA", "AB-CC"
REMEMBERED_PASSAGES = 400  # over an hour of the shortest
LEAD_VOLUME = 1.0
COUNTER_LINE_VOLUME = 0.42
BACKING_VOLUME = 0.4
BASS_VOLUME = 0.85
OFF_BEAT = 0.9  # of the volume at the start of a bar
LOWEST_LEAD = 55  # in semitones: the G below middle C
LOWEST_BASS = 38  # a low D


class Arrangement(NamedTuple):
    """One way to play one theme."""

    theme: str
    key_semitones: int
    lead: Sound
    lead_octave: int
    ornament: Callable[[Measure], Part]
    counter_line: Callable[[Measure], Part]
    backing_instrument: Sound
    backing: str
    bass_line: str
    groove: str


def arrange(score: Score, random: Random) -> Music:
    """The score as endless music. A passage that has been heard lately is left out."""
    recent: deque[int] = deque(maxlen=REMEMBERED_PASSAGES)
    for number in count():
        for arrangement in _movement(score, random, number):
            passage = _passage(score, arrangement)
            if hash(passage) not in recent:
                recent.append(hash(passage))
                yield passage


def _movement(score: Score, random: Random, number: int) -> Iterator[Arrangement]:
    """The arrangement of each passage of the movement with this number, ending in its quiet break."""
    *tunes, bridge = score.themes
    chosen = random.sample(tunes, 3)
    if number % 4 == 0 and tunes[0] not in chosen[:2]:
        chosen = [tunes[0], chosen[1], chosen[0]]  # the main theme leads
    themes = dict(zip("ABC-", [*chosen, bridge], strict=True))
    key = score.other_key_semitones if number % 3 == 2 else 0
    backing_instrument = random.choice(score.backing_instruments)
    leads = random.sample(score.leads, len(score.leads))
    form = random.choice(FORMS)
    bass_line = random.choice(score.bass_lines[1:])
    groove = random.choice(score.grooves[1:])
    for index, letter in enumerate(form):
        calm = index == 0 or letter == "-"
        lowest = min(note.degree for bar in read_theme(themes[letter]) for note in bar.melody)
        can_drop = not calm and score.semitone(lowest) + key - 12 >= LOWEST_LEAD
        arrangement = Arrangement(
            theme=themes[letter],
            key_semitones=key,
            lead=leads[index % len(leads)],
            lead_octave=random.choice((0, -1)) if can_drop else 0,
            ornament=random.choice(parts.ORNAMENTS) if index else parts.plain,
            counter_line=random.choice(parts.COUNTER_LINES),
            backing_instrument=backing_instrument,
            backing=random.choice(score.backings),
            bass_line=random.choice((score.bass_lines[0], bass_line)) if calm else bass_line,
            groove=score.grooves[0] if calm else groove,
        )
        yield arrangement
    yield arrangement._replace(
        theme=random.choice(score.themes),
        lead_octave=0,
        ornament=random.choice((parts.silent, parts.outlined)),
        counter_line=random.choice((parts.inner_voice, parts.answer)),
        bass_line=score.bass_lines[0],
        groove="",
    )


def _passage(score: Score, arrangement: Arrangement) -> Passage:
    bars = list(read_theme(arrangement.theme))
    seconds = score.bar_eighths * score.eighth_seconds
    return tuple(Bar(seconds, tuple(_notes(score, arrangement, bar, bar is bars[-1]))) for bar in bars)


def _notes(score: Score, arrangement: Arrangement, bar: Measure, is_last: bool) -> Iterator[Note]:
    """All that the band plays in one bar."""

    def note(sound: Sound, at: float, volume: float) -> Note:
        late = score.swing_eighths * (int(at) % 2)
        return Note(
            sound, (at + late) * score.eighth_seconds, score.volume * volume * (OFF_BEAT if at else 1)
        )

    key = arrangement.key_semitones
    lowest_bass = next(degree for degree in count(-21) if score.semitone(degree) + key >= LOWEST_BASS)
    for part, instrument, octave, volume in (
        (arrangement.ornament(bar), arrangement.lead, arrangement.lead_octave, LEAD_VOLUME),
        (arrangement.counter_line(bar), score.counter_instrument, 0, COUNTER_LINE_VOLUME),
        (parts.backing(bar, arrangement.backing), arrangement.backing_instrument, 0, BACKING_VOLUME),
        (parts.bass_line(bar, arrangement.bass_line, lowest_bass), score.bass, 0, BASS_VOLUME),
    ):
        for at, eighths, degree in part:
            semitone = score.semitone(degree) + 12 * octave + key
            sound = sound_of(instrument, semitone, eighths * score.eighth_seconds)
            yield note(sound, at, volume if eighths >= 1 else volume / 2)
    for pattern in (score.fill if is_last and arrangement.groove else arrangement.groove).split():
        for at, _, sign in read_pattern(pattern):
            yield note(DRUMS[sign], at, 1.0)
