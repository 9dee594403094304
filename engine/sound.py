"""Sounds as plain data: a recipe that the synthesiser turns into samples."""

from typing import Literal, NamedTuple


class Tone(NamedTuple):
    """One note that glides from `start_hz` to `end_hz` as it dies away. For noise, pitch is brightness."""

    wave: Literal["sine", "triangle", "square", "noise"]
    start_hz: float
    end_hz: float
    seconds: float
    volume: float = 0.3
    delay_seconds: float = 0.0


Sound = tuple[Tone, ...]
