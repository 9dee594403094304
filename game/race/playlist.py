"""What is raced, round after round."""

from collections.abc import Callable
from typing import NamedTuple

from game.play.campaign import CampaignWorld
from game.play.games import Game, find_game


class Playlist(NamedTuple):
    """The game for each round of a race."""

    game: Callable[[int], Game]  # of each round, from 0
    rounds: int = 0  # after which there is a champion, and it begins again; 0 for no end

    def title(self, number: int, game: Game) -> str:
        """The course's name, and which round it is if there is a last one."""
        name = game.course.plan.name
        return f"{name} ({number % self.rounds + 1} of {self.rounds})" if self.rounds else name


def starting_with(game: Game) -> Playlist:
    """The same course each round, or for a Tower or Random the next seed."""
    return Playlist(game.seeds_later)


def whole_world(world: CampaignWorld) -> Playlist:
    """A campaign world's courses in order, with a champion after the last."""
    return Playlist(lambda number: find_game(world.levels[number % len(world.levels)].id), len(world.levels))
