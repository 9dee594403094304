"""What is raced, round after round."""

from collections.abc import Callable
from typing import NamedTuple

from game.play.campaign import CampaignWorld
from game.play.games import Game, find_game
from game.race.messages import NextCourse


class Playlist(NamedTuple):
    """The game for each round of a race."""

    game: Callable[[int], Game]  # of each round, from 0
    rounds: int = 0  # after which there is a champion, and it begins again; 0 for no end

    def describe(self, number: int, game: Game) -> NextCourse:
        """What the racers are told of a round, which is on that game."""
        plan = game.course.plan
        round_ = number % self.rounds + 1 if self.rounds else 0
        return NextCourse(plan.name, plan.title, plan.author, plan.about, round_, self.rounds)


def starting_with(game: Game) -> Playlist:
    """The same course each round, or for a Tower or Random the next seed."""
    return Playlist(game.seeds_later)


def whole_world(world: CampaignWorld) -> Playlist:
    """A campaign world's courses in order, with a champion after the last."""
    return Playlist(lambda number: find_game(world.levels[number % len(world.levels)].id), len(world.levels))
