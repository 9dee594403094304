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
LEAD, SECOND, BACKING, BASS = 1.0, 0.42, 0.4, 0.85  # volumes
OFF_BEAT = 0.9  # of the volume at the start of a bar
LOWEST_LEAD, LOWEST_BASS = 55, 38  # in semitones: the G below middle C, and a low D


class Setting(NamedTuple):
    """One way to play one theme."""

    theme: str
    key_semitones: int
    lead: Sound
    lead_octave: int
    ornament: Callable[[Measure], Part]
    counter_line: Callable[[Measure], Part]
    backer: Sound
    backing: str
    bass_line: str
    groove: str


def arrange(score: Score, random: Random) -> Music:
    """A passage that has been heard lately is left out."""
    heard: deque[int] = deque(maxlen=REMEMBERED_PASSAGES)
    for number in count():
        for setting in _movement(score, random, number):
            passage = _play(score, setting)
            if hash(passage) not in heard:
                heard.append(hash(passage))
                yield passage


def _movement(score: Score, random: Random, number: int) -> Iterator[Setting]:
    *tunes, bridge = score.themes
    chosen = random.sample(tunes, 3)
    if number % 4 == 0 and tunes[0] not in chosen[:2]:
        chosen[0], chosen[2] = tunes[0], chosen[0]
    themes = dict(zip("ABC-", [*chosen, bridge], strict=True))
    key = score.other_key_semitones if number % 3 == 2 else 0
    backer = random.choice(score.backers)
    leads = random.sample(score.leads, len(score.leads))
    form = random.choice(FORMS)
    bass_line = random.choice(score.bass_lines[1:])
    groove = random.choice(score.grooves[1:])
    for index, letter in enumerate(form):
        calm = index == 0 or letter == "-"
        lowest = min(note.degree for bar in read_theme(themes[letter]) for note in bar.melody)
        can_drop = not calm and score.semitone(lowest) + key - 12 >= LOWEST_LEAD
        setting = Setting(
            theme=themes[letter],
            key_semitones=key,
            lead=leads[index % len(leads)],
            lead_octave=random.choice((0, -1)) if can_drop else 0,
            ornament=random.choice(parts.ORNAMENTS) if index else parts.plain,
            counter_line=random.choice(parts.COUNTER_LINES),
            backer=backer,
            backing=random.choice(score.backings),
            bass_line=random.choice((score.bass_lines[0], bass_line)) if calm else bass_line,
            groove=score.grooves[0] if calm else groove,
        )
        yield setting
    yield setting._replace(
        theme=random.choice(score.themes),
        lead_octave=0,
        ornament=random.choice((parts.silent, parts.outlined)),
        counter_line=random.choice((parts.inner_voice, parts.answer)),
        bass_line=score.bass_lines[0],
        groove="",
    )


def _play(score: Score, setting: Setting) -> Passage:
    bars = list(read_theme(setting.theme))
    seconds = score.bar_eighths * score.eighth_seconds
    return tuple(Bar(seconds, tuple(_notes(score, setting, bar, bar is bars[-1]))) for bar in bars)


def _notes(score: Score, setting: Setting, bar: Measure, is_last: bool) -> Iterator[Note]:
    def note(sound: Sound, at: float, volume: float) -> Note:
        late = score.swing_eighths * (int(at) % 2)
        return Note(
            sound, (at + late) * score.eighth_seconds, score.volume * volume * (OFF_BEAT if at else 1)
        )

    key = setting.key_semitones
    lowest_bass = next(degree for degree in count(-21) if score.semitone(degree) + key >= LOWEST_BASS)
    for part, instrument, octave, volume in (
        (setting.ornament(bar), setting.lead, setting.lead_octave, LEAD),
        (setting.counter_line(bar), score.second, 0, SECOND),
        (parts.backing(bar, setting.backing), setting.backer, 0, BACKING),
        (parts.bass_line(bar, setting.bass_line, lowest_bass), score.bass, 0, BASS),
    ):
        for at, eighths, degree in part:
            semitone = score.semitone(degree) + 12 * octave + key
            sound = sound_of(instrument, semitone, eighths * score.eighth_seconds)
            yield note(sound, at, volume if eighths >= 1 else volume / 2)
    for pattern in (score.fill if is_last and setting.groove else setting.groove).split():
        for at, _, sign in read_pattern(pattern):
            yield note(DRUMS[sign], at, 1.0)
