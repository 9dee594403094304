"""The campaign's manifest: its worlds, and every course that has medals. It reads no course file."""

import tomllib
from dataclasses import replace
from enum import IntEnum
from functools import cache
from importlib import resources
from typing import Any, NamedTuple

from game.replay.file import SUFFIX, decode
from game.replay.replay import Replay
from game.sim.physics import TICKS_PER_SECOND

AUTHOR = "Author"  # the name that their ghosts bear


class Medal(IntEnum):
    """Saves hold these numbers, so they never change."""

    NONE = 0
    FINISHED = 1
    BRONZE = 2
    SILVER = 3
    GOLD = 4
    AUTHOR = 5


class Level(NamedTuple):
    id: str  # progress is kept under it
    name: str
    about: str
    fingerprint: str
    coins: int
    ticks: tuple[int, ...]  # for bronze, silver, gold and the author's medal

    @property
    def times(self) -> dict[Medal, int]:
        return dict(zip(list(Medal)[Medal.BRONZE :], self.ticks, strict=True))

    def medal_for(self, ticks: int) -> Medal:
        return max((medal for medal, most in self.times.items() if ticks <= most), default=Medal.FINISHED)

    def author_run(self) -> Replay:
        name = f"{self.id}{SUFFIX}"
        data = (resources.files("game.play") / "ghosts" / name).read_bytes()
        return replace(decode(data, name), name=AUTHOR)


class CampaignWorld(NamedTuple):
    number: int
    name: str
    levels: tuple[Level, ...]


@cache
def _manifest() -> dict[str, Any]:
    return tomllib.loads((resources.files("game.play") / "campaign.toml").read_text("utf-8"))


@cache
def levels() -> dict[str, Level]:
    """By id: the campaign's, Spinner Island and Lava Climb."""
    found = {}
    for id_, entry in _manifest()["course"].items():
        ticks = (
            *(entry[name] * TICKS_PER_SECOND for name in ("bronze", "silver", "gold")),
            entry["author_ticks"],
        )
        found[id_] = Level(id_, entry["name"], entry["about"], entry["fingerprint"], entry["coins"], ticks)
    return found


@cache
def worlds() -> list[CampaignWorld]:
    return [
        CampaignWorld(number, entry["name"], tuple(levels()[id_] for id_ in entry["courses"]))
        for number, entry in enumerate(_manifest()["world"], 1)
    ]


@cache
def campaign() -> list[Level]:
    """In the order of play."""
    return [level for world in worlds() for level in world.levels]


def world_of(level: Level) -> CampaignWorld:
    return next(world for world in worlds() if level in world.levels)


def after(level: Level) -> Level | None:
    return next(iter(campaign()[campaign().index(level) + 1 :]), None)
