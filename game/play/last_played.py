"""What the player played last, which the picker starts again with one key."""

from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path
from typing import NamedTuple

from game.courses.files import Stamp, stamp
from game.courses.generator import DIFFICULTIES, generate
from game.courses.reader import read_name
from game.courses.words import our_words
from game.errors import InputError
from game.i18n import tr
from game.play.campaign import Level, campaign, levels
from game.play.game_modes import PRACTICE, SOLO
from game.play.games import GAMES, Game, course_file, find_game, tower_game
from game.play.seeds import Seed, seed_text
from game.play.trophies import Trophies
from game.storage.saves import Saves

LAST_PLAYED = "last_played"  # in the save's `picker` table
LARGEST_SEED = 2**65


class Shortcut(NamedTuple):
    """A game's name in the player's language, and how to make the game. That may raise InputError."""

    name: str
    make: Callable[[], Game]


def record_last_played(saves: Saves, game: Game) -> None:
    """Remember a game that has just been opened, unless it could not be found again."""
    if game.mode not in (SOLO, PRACTICE):
        return
    if game.path:
        saves.remember(LAST_PLAYED, {"file": str(game.path.absolute())})
    elif game.seed is not None and (game.is_tower or game.generator is generate):
        name = "tower" if game.is_tower else "random"
        practice = game.mode == PRACTICE
        saves.remember(
            LAST_PLAYED,
            {"game": name, "seed": game.seed, "difficulty": game.difficulty, "practice": practice},
        )
    elif game.in_campaign and game.level:
        was_finished = bool(Trophies(saves).medal(game.level))
        saves.remember(LAST_PLAYED, {"level": game.name, "was_finished": was_finished})
    elif game.day:
        saves.remember(LAST_PLAYED, {"game": "daily"})
    elif game.name in GAMES:
        saves.remember(LAST_PLAYED, {"game": game.name})


def last_played(saves: Saves, endless_seed: int | None) -> Shortcut | None:
    """The game to play again, if there is one. A first finish in the campaign leads on to the next course."""
    match saves.picker.get(LAST_PLAYED):
        case {"file": str(text)}:
            path = Path(text)
            name = _course_name(path, stamp(path))
            return Shortcut(name, partial(course_file, path)) if name else None
        case {"level": str(id_), "was_finished": was_finished} if levels().get(id_) in campaign():
            trophies = Trophies(saves)
            level = levels()[id_]
            return level_shortcut(trophies.next if trophies.medal(level) and not was_finished else level)
        case {"game": "tower" | "random" as name, "seed": int(seed), "difficulty": str(difficulty), **rest}:
            if difficulty in DIFFICULTIES and abs(seed) <= LARGEST_SEED:
                return _seed_shortcut(name, Seed(int(seed), difficulty), rest.get("practice") is True)
        case {"game": str(name)} if name in GAMES:
            return game_shortcut(name, endless_seed)
    return None


def game_shortcut(name: str, seed: int | None) -> Shortcut:
    return Shortcut(tr(GAMES[name].title), partial(find_game, name, seed))


def level_shortcut(level: Level) -> Shortcut:
    return Shortcut(f"{level.id} {our_words(level.name)}", partial(find_game, level.id))


def _seed_shortcut(name: str, seed: Seed, practice: bool) -> Shortcut:
    words = [tr(GAMES[name].title), seed_text(seed)]
    if name == "tower" and practice:
        return Shortcut(" · ".join([*words, tr("Practice")]), partial(tower_game, *seed, practice=True))
    return Shortcut(" · ".join(words), partial(find_game, name, *seed))


@lru_cache(maxsize=1)  # the picker asks in every frame
def _course_name(path: Path, version: Stamp) -> str:
    """The name of the course in a file, or an empty string if that has gone or cannot be read."""
    try:
        return read_name(path) or path.name
    except InputError:
        return ""
