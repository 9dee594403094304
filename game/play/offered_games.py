"""The built-in games as the picker offers them: with the seed, difficulty and practice that are chosen."""

from game.play.days import today
from game.play.games import GAMES, Game, find_game
from game.play.seeds import Seed, difficulty_after
from game.storage.saves import Saves


class OfferedGames:
    """Makes each game when it is first wanted, and again once its seed or its day has changed."""

    def __init__(self, saves: Saves, seed: Seed, endless_seed: int | None) -> None:
        self.saves = saves
        self.seed = seed
        self.practice = False  # of the Tower
        self._endless_seed = endless_seed
        self._games: dict[str, Game] = {}

    def shown(self, name: str) -> Game:
        """The game whose picture and best are shown."""
        game = self._games.get(name)
        if not game or game.day not in (None, today()):
            number = 1 if GAMES[name].rolls_seed else self.seed.number
            game = self._games[name] = find_game(name, number, self.seed.difficulty)
        return game

    def to_play(self, name: str) -> Game:
        if GAMES[name].rolls_seed:  # its picture has a fixed seed, but each run has its own
            return find_game(name, self._endless_seed)
        game = self.shown(name)
        return game.with_practice_switched() if game.is_tower and self.practice else game

    def use_seed(self, seed: Seed) -> None:
        self.seed = seed
        self._games = {name: game for name, game in self._games.items() if game.seed is None}

    def next_difficulty(self) -> None:
        difficulty = difficulty_after(self.seed.difficulty)
        self.saves.remember("difficulty", difficulty)
        self.use_seed(self.seed._replace(difficulty=difficulty))

    def switch_practice(self) -> None:
        self.practice = not self.practice
