"""Sounds as plain data: a recipe that the synthesiser turns into samples."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

Wave = Literal["sine", "triangle", "square", "saw", "noise"]


class Tone(NamedTuple):
    """One note that glides from `start_hz` to `end_hz` as it dies away. For noise, pitch is brightness."""

    wave: Wave
    start_hz: float
    end_hz: float
    seconds: float
    volume: float = 0.3
    delay_seconds: float = 0.0
    held: bool = False  # blown or bowed: it keeps its strength until near its end


Sound = tuple[Tone, ...]


class Note(NamedTuple):
    sound: Sound
    at_seconds: float  # from the start of its bar
    volume: float


class Bar(NamedTuple):
    seconds: float
    notes: tuple[Note, ...]  # they may ring on into later bars


Passage = tuple[Bar, ...]
Music = Iterator[Passage]  # without end
