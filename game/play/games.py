"""The catalogue of games: the one that a name or a path stands for."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property, partial
from itertools import pairwise
from pathlib import Path
from random import randrange
from typing import NamedTuple

from game.courses.course import Course
from game.courses.endless import EndlessCourse
from game.courses.files import Stamp, stamp
from game.courses.fixed import FixedCourse
from game.courses.generator import daily, generate
from game.courses.plan import Plan
from game.courses.reader import built_in, built_in_text, read_plan
from game.courses.tower import tower
from game.courses.writer import fingerprint, plan_text
from game.errors import InputError
from game.i18n import N_
from game.play.campaign import Level, campaign, level_with, levels
from game.play.days import today
from game.play.game_modes import PRACTICE, SOLO, GameMode
from game.replay.file import SUFFIX
from game.spelling import did_you_mean

FROM_FILES = {"spinner": "Spinner Island", "lava": "Lava Climb"}  # and the `name` that each one's file gives
PLAYGROUND = "playground"  # it comes from a file too, but has no medals
CAMPAIGN_NAME = re.compile(r"[0-9]{1,3}-[0-9]{1,3}")
# The fingerprints that those had in earlier releases. A time there is no best now, but its run is kept.
EARLIER_LAYOUTS = {"e17158cc487a8fb3": "lava"}

CourseGenerator = Callable[[int, str], Plan]  # of a seed and a difficulty


@dataclass(frozen=True, eq=False)
class Game:
    """A course, the mode that it is played under, and where it came from."""

    course: Course
    name: str = ""  # of a game whose best stage outlives changes to its course
    path: Path | None = None  # the file to watch for edits
    stamp: Stamp = None  # of that file, as it was read
    seed: int | None = None  # of a random course or a tower
    difficulty: str = "normal"
    warnings: tuple[str, ...] = ()  # about its file
    mode: GameMode = SOLO
    generator: CourseGenerator = generate  # which made the course, if it has a seed
    day: date | None = None  # of a Daily

    @cached_property
    def fingerprint(self) -> str:
        """A hash of this exact course."""
        return fingerprint(self.course.plan)

    @cached_property
    def bests_key(self) -> str:
        """What its best time and ghost are saved under: its fingerprint, or its level's first."""
        level = level_with(self.fingerprint)
        return level.bests_key if level else self.fingerprint

    def is_on(self, course: Course) -> bool:
        """Whether a course is this game's, or the same level with the scenery of another release."""
        return course.plan == self.course.plan or Game(course).bests_key == self.bests_key

    @property
    def key(self) -> str:
        """What its best stage is saved under."""
        return self.name or self.fingerprint

    @property
    def is_tower(self) -> bool:
        """Whether the Tower's generator made it."""
        return self.seed is not None and self.course.plan.is_climb

    @cached_property
    def level(self) -> Level | None:
        """Its entry in the campaign's manifest, if it has medals."""
        level = levels().get(self.name) if self.course.has_finish else None
        return level if level and self.fingerprint not in EARLIER_LAYOUTS else None

    @property
    def in_campaign(self) -> bool:
        return bool(CAMPAIGN_NAME.fullmatch(self.name))

    @property
    def text(self) -> str:
        """The text of its course file. A built-in one has its comments."""
        is_built_in = self.name == PLAYGROUND or (self.level and self.fingerprint not in self.level.earlier)
        return built_in_text(file_of(self.name)) if is_built_in else plan_text(self.course.plan)

    @cached_property
    def original(self) -> str:
        """The name of the built-in course file that this is, or was, or is an exact copy of."""
        plan = self.course.plan
        for name, in_file in FROM_FILES.items():
            if name == self.name:
                return name
            # The name comes first, since a fingerprint means writing the whole course out.
            if plan.name == in_file:
                return name if plan == built_in(name) else EARLIER_LAYOUTS.get(self.fingerprint, "")
        return ""

    @property
    def has_next_game(self) -> bool:
        return self.seed is not None or self._next_name is not None

    def next_game(self) -> "Game":
        """The next seed, the campaign's next course, or Lava Climb after Spinner Island."""
        return find_game(self._next_name) if self._next_name else self.seeds_later(1)

    def seeds_later(self, count: int) -> "Game":
        """The same game so many seeds further on. One with no seed stays as it is."""
        if self.seed is None or not count:
            return self
        return seeded_game(self.generator, self.seed + count, self.difficulty, self.mode)

    def with_practice_switched(self) -> "Game":
        """The same Tower for practice, or for a time if this one is for practice."""
        assert self.seed is not None
        return tower_game(self.seed, self.difficulty, self.mode != PRACTICE)

    @property
    def _next_name(self) -> str | None:
        order = [level.id for level in campaign()]
        return dict(pairwise(order), spinner="lava").get(self.original or self.name)


def seeded_game(generator: CourseGenerator, seed: int, difficulty: str, mode: GameMode = SOLO) -> Game:
    """A game on a generated course. Its sequel has the next seed."""
    course = FixedCourse(generator(seed, difficulty))
    return Game(course, seed=seed, difficulty=difficulty, mode=mode, generator=generator)


def tower_game(seed: int, difficulty: str, practice: bool = False) -> Game:
    """The Tower. For practice it has checkpoints, and no run counts."""
    return seeded_game(partial(tower, practice=practice), seed, difficulty, PRACTICE if practice else SOLO)


def level_game(name: str) -> Game:
    """The game on a built-in course file."""
    return Game(FixedCourse(built_in(file_of(name))), name)


def daily_game(day: date) -> Game:
    return Game(FixedCourse(daily(day)), day=day)


class CatalogueEntry(NamedTuple):
    """A game that has a name on the command line."""

    title: str  # the id of its card; like `blurb`, it is translated where it is shown
    blurb: str  # a few words for its card
    make: Callable[[int, str], Game]  # from a seed and a difficulty, which it may ignore
    has_sheet: bool = True  # whether its card opens its sheet of choices, rather than starting it at once
    rolls_seed: bool = False  # whether each run has a new seed, and not the one that is chosen in the picker
    in_picker: bool = True  # whether the first screen has its card


# In the picker's order. For a mode of its own, a row might have `partial(seeded_game, generate, mode=...)`.
GAMES = {
    "endless": CatalogueEntry(
        N_("Endless"),
        N_("How far can you go?"),
        lambda seed, _: Game(EndlessCourse(seed), "endless"),
        has_sheet=False,
        rolls_seed=True,
    ),
    "spinner": CatalogueEntry(
        N_("Spinner Island"), N_("Dodge the sweepers"), lambda *_: level_game("spinner"), has_sheet=False
    ),
    "lava": CatalogueEntry(
        N_("Lava Climb"), N_("Six coins, one summit"), lambda *_: level_game("lava"), has_sheet=False
    ),
    "tower": CatalogueEntry(N_("The Tower"), N_("No checkpoints. Climb!"), tower_game),
    # Translators: an obby is an obstacle course, and a seed is the number that one is generated from.
    "random": CatalogueEntry(N_("Random"), N_("A new obby each seed"), partial(seeded_game, generate)),
    "daily": CatalogueEntry(N_("Daily"), N_("One obby for everyone"), lambda *_: daily_game(today())),
    PLAYGROUND: CatalogueEntry(
        N_("Playground"), N_("Learn every move"), lambda *_: level_game(PLAYGROUND), in_picker=False
    ),
}


def fresh_seed() -> int:
    return randrange(1, 1_000_000)


def course_file(path: Path) -> Game:
    """The game on a course file. Raises InputError if the file has a mistake."""
    before_reading = stamp(path)
    warnings = list[str]()
    course = FixedCourse(read_plan(path, warnings.append))
    return Game(course, path=path, stamp=before_reading, warnings=tuple(warnings))


def game_on(course: Course, mode: GameMode = SOLO) -> Game:
    """The game for a replay's course. It is today's Daily or a built-in one if the course is, or once was."""
    game = Game(course)
    day = today()
    # The name comes first, since generating a course is slow. It is part of a released Daily's fingerprint.
    if str(day) in course.plan.name and course.plan == daily(day):
        return Game(course, day=day, mode=mode)
    if course.plan.name == GAMES[PLAYGROUND].title and course.plan == built_in(PLAYGROUND):
        return Game(course, PLAYGROUND, mode=mode)
    alike = (level for level in campaign() if level.name == course.plan.name)
    name = next((level.id for level in alike if level.bests_key == game.bests_key), game.original)
    return Game(course, name, mode=mode)


def file_to_edit(word: str) -> Path | None:
    """The course file that a word names, whether or not it exists. None if it is meant for a game."""
    name = word.strip().lower()
    is_game = name in GAMES or name in levels() or name.endswith(SUFFIX)
    return None if is_game or _is_unknown_name(word) else Path(word)


def file_of(name: str) -> str:
    """The name of a built-in game's course file."""
    return f"campaign/{name}" if CAMPAIGN_NAME.fullmatch(name) else name


def _is_unknown_name(word: str) -> bool:
    """Whether a word looks like a game's name, and no file has it."""
    plain = word.isalnum() or not word.strip() or CAMPAIGN_NAME.fullmatch(word.strip())
    return len(word) < 40 and bool(plain) and not Path(word or "?").exists()


def find_game(word: str, seed: int | None = None, difficulty: str = "normal") -> Game:
    """The game that a name or a course file's path stands for. Raises InputError if there is none."""
    name = word.strip().lower()
    if name in GAMES:
        return GAMES[name].make(fresh_seed() if seed is None else seed, difficulty)
    if name in levels():
        return level_game(name)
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
