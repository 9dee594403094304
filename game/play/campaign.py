"""The campaign's manifest: its worlds, and every course that has medals. It reads no course file."""

import tomllib
from collections.abc import Sequence
from dataclasses import replace
from enum import IntEnum
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from game.replay.file import SUFFIX, decode
from game.replay.replay import Replay
from game.sim.physics import TICKS_PER_SECOND

AUTHOR = "Author"  # the name that the built-in ghosts bear
FILES = resources.files("game.play")


class Medal(IntEnum):
    """Saves hold these numbers, so they never change."""

    NONE = 0
    FINISHED = 1
    BRONZE = 2
    SILVER = 3
    GOLD = 4
    AUTHOR = 5


class Level(NamedTuple):
    """A course that has medals, as the manifest describes it."""

    id: str  # progress is kept under it
    name: str
    about: str
    fingerprint: str
    coins: int
    bronze: int  # the most seconds for each medal
    silver: int
    gold: int
    author_ticks: int
    earlier: tuple[str, ...] = ()  # the fingerprints that it had with other scenery, oldest first
    first_numbers: tuple[int, ...] = ()  # its `resume_pieces` in the oldest of those, if it has buttons

    @classmethod
    def of(cls, earlier: Sequence[str] = (), first_numbers: Sequence[int] = (), **facts: Any) -> "Level":
        """The level of an entry in the manifest."""
        return cls(**facts, earlier=tuple(earlier), first_numbers=tuple(first_numbers))

    @property
    def bests_key(self) -> str:
        """What its bests are saved under: the first fingerprint that it had with this gameplay."""
        return self.earlier[0] if self.earlier else self.fingerprint

    @property
    def times(self) -> dict[Medal, int]:
        """The most ticks that win each medal."""
        return {
            Medal.BRONZE: self.bronze * TICKS_PER_SECOND,
            Medal.SILVER: self.silver * TICKS_PER_SECOND,
            Medal.GOLD: self.gold * TICKS_PER_SECOND,
            Medal.AUTHOR: self.author_ticks,
        }

    def medal_for(self, ticks: int) -> Medal:
        return max((medal for medal, most in self.times.items() if ticks <= most), default=Medal.FINISHED)

    def author_run(self) -> Replay:
        """The ghost that sets the time for the author's medal."""
        file = FILES / "ghosts" / f"{self.id}{SUFFIX}"
        return replace(decode(file.read_bytes(), file.name), name=AUTHOR)


class CampaignWorld(NamedTuple):
    """A group of the campaign's levels. Worlds are numbered from 1."""

    number: int
    name: str
    levels: tuple[Level, ...]


@cache
def _manifest() -> dict[str, Any]:
    return tomllib.loads((FILES / "campaign.toml").read_text("utf-8"))


@cache
def levels() -> dict[str, Level]:
    """Every course that has medals, by id: the campaign's, Spinner Island and Lava Climb."""
    return {id_: Level.of(id=id_, **entry) for id_, entry in _manifest()["course"].items()}


def level_with(fingerprint: str) -> Level | None:
    """The level whose course has this fingerprint, or had it with other scenery."""
    matches = (level for level in levels().values() if fingerprint in (level.fingerprint, *level.earlier))
    return next(matches, None)


@cache
def worlds() -> list[CampaignWorld]:
    return [
        CampaignWorld(number, entry["name"], tuple(levels()[id_] for id_ in entry["courses"]))
        for number, entry in enumerate(_manifest()["world"], 1)
    ]


@cache
def campaign() -> list[Level]:
    """The campaign's levels, in the order of play."""
    return [level for world in worlds() for level in world.levels]


def world_of(level: Level) -> CampaignWorld:
    return next(world for world in worlds() if level in world.levels)
