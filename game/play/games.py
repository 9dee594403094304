"""The catalogue of games: the one that a name or a path stands for."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from functools import cached_property
from pathlib import Path
from random import randrange

from game.courses.course import Course
from game.courses.endless import EndlessCourse
from game.courses.files import Stamp, stamp
from game.courses.fixed import FixedCourse
from game.courses.generator import daily, generate
from game.courses.reader import built_in, read_plan
from game.courses.writer import fingerprint
from game.errors import InputError
from game.replay.file import SUFFIX
from game.spelling import did_you_mean

GAMES = {  # each game's title, and a few words for its card
    "endless": ("Endless", "How far can you go?"),
    "spinner": ("Spinner Island", "Dodge the sweepers"),
    "lava": ("Lava Climb", "Six coins, one summit"),
    "random": ("Random", "A new obby each seed"),
    "daily": ("Daily", "One obby for everyone"),
}
FROM_FILES = ("spinner", "lava")


@dataclass(frozen=True, eq=False)
class Game:
    course: Course
    name: str = ""  # of a game whose best stage outlives changes to its course
    path: Path | None = None  # the file to watch for edits
    stamp: Stamp = None  # of that file, as it was read
    seed: int | None = None  # of a random course

    @cached_property
    def fingerprint(self) -> str:
        """Names this exact course. Best times and ghosts are kept under it."""
        return fingerprint(self.course.plan)

    @property
    def key(self) -> str:
        return self.name or self.fingerprint


def today() -> date:
    return datetime.now(UTC).date()


def fresh_seed() -> int:
    return randrange(1, 1_000_000)


def course_file(path: Path) -> Game:
    before_reading = stamp(path)
    return Game(FixedCourse(read_plan(path)), path=path, stamp=before_reading)


def find_game(word: str, seed: int | None = None, difficulty: str = "normal") -> Game:
    name, seed = word.strip().lower(), fresh_seed() if seed is None else seed
    if name == "endless":
        return Game(EndlessCourse(seed), name)
    if name in FROM_FILES:
        return Game(FixedCourse(built_in(name)), name)
    if name == "random":
        return Game(FixedCourse(generate(seed, difficulty)), seed=seed)
    if name == "daily":
        return Game(FixedCourse(daily(today())))
    if len(word) < 40 and (word.isalnum() or not name) and not Path(word or "?").exists():
        guess = did_you_mean(name, GAMES)
        raise InputError(
            f"There is no game {word!r}.{guess}\nChoose {', '.join(GAMES)}, or a course file's path."
        )
    if name.endswith(SUFFIX):
        raise InputError(f"{word} is a replay. Watch it with the replay command, or race it with --ghost.")
    return course_file(Path(word))
