"""Sounds as plain data: a recipe that the synthesiser turns into samples."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Waveform = Literal["sine", "triangle", "square", "saw", "noise"]


class Tone(NamedTuple):
    """One note that glides from `start_hz` to `end_hz` as it dies away. For noise, pitch is brightness."""

    wave: Waveform
    start_hz: float
    end_hz: float
    seconds: float
    volume: float = 0.3
    delay_seconds: float = 0.0
    held: bool = False  # blown or bowed: it keeps its strength until near its end


Sound = tuple[Tone, ...]


class Note(NamedTuple):
    """A sound at its place in a bar."""

    sound: Sound
    at_seconds: float  # from the start of its bar
    volume: float


class Bar(NamedTuple):
    """One bar of music, which is the unit that is mixed and queued."""

    seconds: float
    notes: tuple[Note, ...]  # they may ring on into later bars


Passage = tuple[Bar, ...]
Music = Iterator[Passage]  # it never ends
