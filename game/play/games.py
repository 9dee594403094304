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
# The fingerprints that those had in earlier releases. A time there is no best now, but its run is kept.
EARLIER_LAYOUTS = {"e17158cc487a8fb3": "lava"}


@dataclass(frozen=True, eq=False)
class Game:
    course: Course
    name: str = ""  # of a game whose best stage outlives changes to its course
    path: Path | None = None  # the file to watch for edits
    stamp: Stamp = None  # of that file, as it was read
    seed: int | None = None  # of a random course
    difficulty: str = "normal"
    warnings: tuple[str, ...] = ()  # about its file
    scored: bool = True  # whether a run can set a best

    @cached_property
    def fingerprint(self) -> str:
        """Names this exact course. Best times and ghosts are kept under it."""
        return fingerprint(self.course.plan)

    @property
    def key(self) -> str:
        return self.name or self.fingerprint

    @cached_property
    def original(self) -> str:
        """The name of the built-in course file that this is, or was, or is an exact copy of."""
        plan = self.course.plan
        for name in FROM_FILES:
            if name == self.name:
                return name
            # The name comes first, since a fingerprint means writing the whole course out.
            if GAMES[name][0] == plan.name:
                return name if plan == built_in(name) else EARLIER_LAYOUTS.get(self.fingerprint, "")
        return ""

    @property
    def has_sequel(self) -> bool:
        return self.original == "spinner" or self.seed is not None

    def sequel(self) -> "Game":
        """The course to play next: Lava Climb after Spinner Island, and the next seed after a random one."""
        return find_game("lava") if self.seed is None else find_game("random", self.seed + 1, self.difficulty)


def today() -> date:
    return datetime.now(UTC).date()


def fresh_seed() -> int:
    return randrange(1, 1_000_000)


def course_file(path: Path) -> Game:
    before_reading, warnings = stamp(path), list[str]()
    course = FixedCourse(read_plan(path, warnings.append))
    return Game(course, path=path, stamp=before_reading, warnings=tuple(warnings))


def game_on(course: Course) -> Game:
    """The game for a replay's course. It is a built-in one if the course is, or once was."""
    return Game(course, Game(course).original)


def file_to_edit(word: str) -> Path | None:
    """The course file that a word names, whether or not it exists. None if it is meant for a game."""
    name = word.strip().lower()
    return None if name in GAMES or name.endswith(SUFFIX) or _is_unknown_name(word) else Path(word)


def _is_unknown_name(word: str) -> bool:
    return len(word) < 40 and (word.isalnum() or not word.strip()) and not Path(word or "?").exists()


def find_game(word: str, seed: int | None = None, difficulty: str = "normal") -> Game:
    name, seed = word.strip().lower(), fresh_seed() if seed is None else seed
    if name == "endless":
        return Game(EndlessCourse(seed), name)
    if name in FROM_FILES:
        return Game(FixedCourse(built_in(name)), name)
    if name == "random":
        return Game(FixedCourse(generate(seed, difficulty)), seed=seed, difficulty=difficulty)
    if name == "daily":
        return Game(FixedCourse(daily(today())))
    if _is_unknown_name(word):
        guess = f" Did you mean {word}.toml?" if stamp(Path(f"{word}.toml")) else did_you_mean(name, GAMES)
        raise InputError(
            f"There is no game {word!r}.{guess}", f"Choose {', '.join(GAMES)}, or a course file's path."
        )
    if name.endswith(SUFFIX):
        raise InputError(
            f"{word} is a replay. Drop it on the game's window, watch it with the replay command, "
            "or race it with --ghost."
        )
    return course_file(Path(word))
