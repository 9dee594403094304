"""The seeds that were played lately, and the favourites."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from game.courses.generator import DIFFICULTIES
from game.i18n import N_, tr
from game.storage.saves import Saves

MOST_RECENT = 7
FAVOURITES = "seeds"  # the name of their collection
DIFFICULTY_NAMES = {"easy": N_("Easy"), "normal": N_("Normal"), "hard": N_("Hard")}


class Seed(NamedTuple):
    """What a generated course is made from. Saves hold its string."""

    number: int
    difficulty: str

    def __str__(self) -> str:
        return f"{self.number} {self.difficulty}"


def difficulty_after(difficulty: str) -> str:
    """The next harder difficulty, or after the hardest the easiest."""
    return DIFFICULTIES[(DIFFICULTIES.index(difficulty) + 1) % len(DIFFICULTIES)]


def seed_text(seed: Seed) -> str:
    """A seed as the player reads it."""
    return f"{seed.number} · {tr(DIFFICULTY_NAMES[seed.difficulty])}"


def recent(saves: Saves) -> list[Seed]:
    """The seeds that were played lately, the latest first."""
    kept = saves.picker.get("recent_seeds")
    return _parse(kept[:MOST_RECENT]) if isinstance(kept, list) else []


def record_played(saves: Saves, seed: Seed) -> None:
    saves.remember("recent_seeds", list(map(str, dict.fromkeys([seed, *recent(saves)])))[:MOST_RECENT])


def favourites(saves: Saves) -> list[Seed]:
    return sorted(_parse(saves.collected(FAVOURITES)))


def toggle_favourite(saves: Saves, seed: Seed) -> None:
    saves.collect(FAVOURITES, str(seed), keep=seed not in favourites(saves))


def _parse(texts: Iterable[object]) -> list[Seed]:
    """The seeds among these values, each once."""
    matches = (re.fullmatch(rf"(-?[0-9]{{1,21}}) ({'|'.join(DIFFICULTIES)})", str(text)) for text in texts)
    return list(dict.fromkeys(Seed(int(match[1]), match[2]) for match in matches if match))
