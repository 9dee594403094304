"""What a kind of section is: a function that lays footings on a trail, and the words that announce it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from game.courses.generator.trail import Trail

Lay = Callable[[Trail], None]


class Section(NamedTuple):
    lay: Lay
    names: tuple[str, ...]  # a stage takes one of them
    hint: str
    challenge: int  # from 1 to 3; gentler ideas come earlier
    builds_on: tuple[Section, ...]  # ideas that the player must have met first


def section(
    *names: str, hint: str, challenge: int = 1, builds_on: tuple[Section, ...] = ()
) -> Callable[[Lay], Section]:
    return lambda lay: Section(lay, names, hint, challenge, builds_on)
