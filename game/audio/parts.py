"""What each player makes of one bar of a theme: ornaments, counter-lines, the backing and the bass."""

from collections.abc import Iterator
from itertools import zip_longest

from game.audio.notation import Measure, WrittenNote, read_pattern

LOWEST_BACKING = -3  # in steps of the scale: the G below middle C
LOWEST_INNER_VOICE = 1  # the D above it
GRACE_EIGHTHS = 0.3

Part = Iterator[WrittenNote]


def plain(bar: Measure) -> Part:
    """The melody as it is written."""
    yield from bar.melody


def graced(bar: Measure) -> Part:
    """The melody, with a grace note from above before each long note."""
    for note in bar.melody:
        if note.eighths >= 3:
            yield WrittenNote(note.at, GRACE_EIGHTHS, note.degree + 1)
            note = WrittenNote(note.at + GRACE_EIGHTHS, note.eighths - GRACE_EIGHTHS, note.degree)
        yield note


def flowing(bar: Measure) -> Part:
    """The melody, with each leap of a third filled in by the note between."""
    for note, after in zip_longest(bar.melody, bar.melody[1:]):
        if after and note.eighths >= 2 and abs(after.degree - note.degree) == 2:
            yield note._replace(eighths=note.eighths - 1)
            yield WrittenNote(note.at + note.eighths - 1, 1, (note.degree + after.degree) // 2)
        else:
            yield note


def outlined(bar: Measure) -> Part:
    """Only the melody's longer notes."""
    yield from [note for note in bar.melody if note.eighths >= 2] or bar.melody[::3]


def silent(bar: Measure) -> Part:
    """No notes."""
    yield from ()


def harmony(bar: Measure) -> Part:
    """A third or a sixth under the melody's longer notes, whichever is in the chord."""
    for note in outlined(bar):
        chord = bar.chord(note.at, note.degree - 5)
        for degree in note.degree - 2, note.degree - 5:
            if degree in chord:
                yield note._replace(degree=degree)
                break


def inner_voice(bar: Measure) -> Part:
    """One long note to a chord, moving as little as it can."""
    for root in dict.fromkeys(bar.roots):
        at = bar.roots.index(root)
        yield WrittenNote(at, bar.roots.count(root), bar.chord(at, LOWEST_INNER_VOICE)[0])


def answer(bar: Measure) -> Part:
    """Where the melody ends a bar by waiting, a run up the chord."""
    last = bar.melody[-1]
    end = len(bar.roots)
    for index, at in enumerate(range(max(int(last.at) + 2, end - 4), end)):
        yield WrittenNote(at, 1, bar.chord(at, 4)[index])


ORNAMENTS = plain, plain, graced, flowing
COUNTER_LINES = silent, harmony, inner_voice, answer


def backing(bar: Measure, pattern: str) -> Part:
    """The bar's chords, played in a backing pattern."""
    for at, eighths, sign in read_pattern(pattern):
        chord = bar.chord(at, LOWEST_BACKING)
        for degree in chord[:3] if sign == "x" else [chord[int(sign) - 1]]:
            yield WrittenNote(at, eighths, degree)


def bass_line(bar: Measure, pattern: str, lowest: int) -> Part:
    """The bar's bass, played in a pattern. A new chord always begins on its root."""
    last_root = None
    for at, eighths, sign in read_pattern(pattern):
        root = bar.roots[at]
        steps = int(sign) - 1 if root == last_root else 0
        yield WrittenNote(at, min(eighths, bar.roots[at:].count(root)), lowest + (root - lowest) % 7 + steps)
        last_root = root
