"""The catalogue of games: the one that a name or a path stands for."""

import re
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from random import randrange

from game.courses.course import Course
from game.courses.endless import EndlessCourse
from game.courses.files import Stamp, stamp
from game.courses.fixed import FixedCourse
from game.courses.generator import daily, generate
from game.courses.reader import built_in, built_in_text, read_plan
from game.courses.tower import tower
from game.courses.writer import fingerprint, plan_text
from game.errors import InputError
from game.play.campaign import Level, after, campaign, levels
from game.play.days import today
from game.play.game_modes import PRACTICE, SOLO, GameMode
from game.replay.file import SUFFIX
from game.spelling import did_you_mean

GAMES = {  # each game's title, and a few words for its card
    "endless": ("Endless", "How far can you go?"),
    "spinner": ("Spinner Island", "Dodge the sweepers"),
    "lava": ("Lava Climb", "Six coins, one summit"),
    "tower": ("The Tower", "No checkpoints. Climb!"),
    "random": ("Random", "A new obby each seed"),
    "daily": ("Daily", "One obby for everyone"),
}
FROM_FILES = ("spinner", "lava")
CAMPAIGN_NAME = re.compile(r"[0-9]{1,3}-[0-9]{1,3}")
# The fingerprints that those had in earlier releases. A time there is no best now, but its run is kept.
EARLIER_LAYOUTS = {"e17158cc487a8fb3": "lava"}


@dataclass(frozen=True, eq=False)
class Game:
    course: Course
    name: str = ""  # of a game whose best stage outlives changes to its course
    path: Path | None = None  # the file to watch for edits
    stamp: Stamp = None  # of that file, as it was read
    seed: int | None = None  # of a random course or a tower
    difficulty: str = "normal"
    warnings: tuple[str, ...] = ()  # about its file
    mode: GameMode = SOLO
    is_tower: bool = False  # whether the Tower's generator made it
    day: date | None = None  # of a Daily

    @cached_property
    def fingerprint(self) -> str:
        """Names this exact course. Best times and ghosts are kept under it."""
        return fingerprint(self.course.plan)

    @property
    def key(self) -> str:
        return self.name or self.fingerprint

    @cached_property
    def level(self) -> Level | None:
        """Its medals, if it has any."""
        level = levels().get(self.name) if self.name and self.course.has_finish else None
        return level if level and self.fingerprint not in EARLIER_LAYOUTS else None

    @property
    def in_campaign(self) -> bool:
        return bool(CAMPAIGN_NAME.fullmatch(self.name))

    @property
    def text(self) -> str:
        """As a course file. A built-in one has its comments."""
        return built_in_text(_file_of(self.name)) if self.level else plan_text(self.course.plan)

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
        if self.level and self.in_campaign:
            return after(self.level) is not None
        return self.original == "spinner" or self.seed is not None

    def sequel(self) -> "Game":
        """The campaign's next course, the next seed, or Lava Climb after Spinner Island."""
        if self.level and self.in_campaign and (level := after(self.level)):
            return find_game(level.id)
        if self.seed is None:
            return find_game("lava")
        if self.is_tower:
            return tower_game(self.seed + 1, self.difficulty, self.mode == PRACTICE)
        return find_game("random", self.seed + 1, self.difficulty)


def tower_game(seed: int, difficulty: str, practice: bool = False) -> Game:
    """For practice it has checkpoints, and no run counts."""
    course = FixedCourse(tower(seed, difficulty, practice))
    return Game(course, seed=seed, difficulty=difficulty, mode=PRACTICE if practice else SOLO, is_tower=True)


def daily_game(day: date) -> Game:
    return Game(FixedCourse(daily(day)), day=day)


def fresh_seed() -> int:
    return randrange(1, 1_000_000)


def course_file(path: Path) -> Game:
    before_reading = stamp(path)
    warnings = list[str]()
    course = FixedCourse(read_plan(path, warnings.append))
    return Game(course, path=path, stamp=before_reading, warnings=tuple(warnings))


def game_on(course: Course, mode: GameMode = SOLO) -> Game:
    """The game for a replay's course. It is today's Daily or a built-in one if the course is, or once was."""
    game = Game(course)
    day = today()
    if str(day) in course.plan.name and course.plan == daily(day):
        return Game(course, day=day, mode=mode)
    alike = (level for level in campaign() if level.name == course.plan.name)
    name = next((level.id for level in alike if level.fingerprint == game.fingerprint), game.original)
    return Game(course, name, mode=mode)


def file_to_edit(word: str) -> Path | None:
    """The course file that a word names, whether or not it exists. None if it is meant for a game."""
    name = word.strip().lower()
    is_game = name in GAMES or name in levels() or name.endswith(SUFFIX)
    return None if is_game or _is_unknown_name(word) else Path(word)


def _file_of(name: str) -> str:
    return name if name in FROM_FILES else f"campaign/{name}"


def _is_unknown_name(word: str) -> bool:
    plain = word.isalnum() or not word.strip() or CAMPAIGN_NAME.fullmatch(word.strip())
    return len(word) < 40 and bool(plain) and not Path(word or "?").exists()


def find_game(word: str, seed: int | None = None, difficulty: str = "normal") -> Game:
    name = word.strip().lower()
    seed = fresh_seed() if seed is None else seed
    if name == "endless":
        return Game(EndlessCourse(seed), name)
    if name in levels():
        return Game(FixedCourse(built_in(_file_of(name))), name)
    if name == "tower":
        return tower_game(seed, difficulty)
    if name == "random":
        return Game(FixedCourse(generate(seed, difficulty)), seed=seed, difficulty=difficulty)
    if name == "daily":
        return daily_game(today())
    if _is_unknown_name(word):
        guess = f" Did you mean {word}.toml?" if stamp(Path(f"{word}.toml")) else did_you_mean(name, GAMES)
        raise InputError(
            f"There is no game {word!r}.{guess}",
            f"Choose {', '.join(GAMES)}, 1-1 to 4-5, or a course file's path.",
        )
    if name.endswith(SUFFIX):
        raise InputError(
            f"{word} is a replay. Drop it on the game's window, watch it with the replay command, "
            "or race it with --ghost."
        )
    return course_file(Path(word))
