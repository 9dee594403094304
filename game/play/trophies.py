"""What the player has won for good: medals and coins, and the courses that these open."""

from typing import NamedTuple

from game.courses.course import Course
from game.pieces.coin import Coin
from game.play.campaign import Level, Medal, campaign, levels
from game.storage.saves import Saves

SECRET = "secret"  # the id of a course's hidden coin
OPEN_AHEAD = 3  # so many unfinished courses are always open, so that a hard one blocks nothing


class Tally(NamedTuple):
    """How many of each thing the player has won. A medal counts as each lesser one too."""

    finished: int
    bronze: int
    silver: int
    gold: int
    author: int
    coins: int
    secrets: int
    courses: set[str]  # the ids of those that are finished


def coin_ids(course: Course) -> dict[int, str]:
    """The id of each coin, by piece. One with no id of its own goes by its place among the coins."""
    coins = [(index, piece) for index, piece in enumerate(course.plan.pieces) if isinstance(piece, Coin)]
    return {index: piece.id or str(number) for number, (index, piece) in enumerate(coins, 1)}


class Trophies(NamedTuple):
    """Reads a save's medals and coins against the campaign's manifest."""

    saves: Saves

    def medal(self, level: Level) -> Medal:
        """The level's best medal. A best time counts too, since it may be older than medals."""
        kept = self.saves.medal(level.id)
        ticks = self.saves.best_time(level.bests_key)
        return Medal(min(max(kept, 0 if ticks is None else level.medal_for(ticks)), Medal.AUTHOR))

    def record_medals(self) -> None:
        """Store the medals that only a best time shows, to outlive a change to their course."""
        for level in levels().values():
            self.saves.record_medal(level.id, int(self.medal(level)))

    def coins(self, level: Level) -> int:
        return min(len(self.saves.collected(level.id)), level.coins)

    def has_secret(self, level: Level) -> bool:
        return SECRET in self.saves.collected(level.id)

    def is_open(self, level: Level) -> bool:
        return bool(self.medal(level)) or campaign().index(level) < self.finished + OPEN_AHEAD

    @property
    def finished(self) -> int:
        """How many of the campaign's courses have been finished."""
        return sum(bool(self.medal(level)) for level in campaign())

    @property
    def next(self) -> Level:
        """The level to offer: the one after the furthest finish, or the first unfinished, or the last."""
        courses = campaign()
        done = [bool(self.medal(level)) for level in courses]
        beyond = max((number for number, won in enumerate(done, 1) if won), default=0)
        if beyond < len(courses) and self.is_open(courses[beyond]):
            return courses[beyond]
        return courses[-1] if all(done) else courses[done.index(False)]

    @property
    def tally(self) -> Tally:
        every = levels().values()
        medals = {level.id: self.medal(level) for level in every}
        bronze, silver, gold, author = (
            sum(medal >= least for medal in medals.values()) for least in Medal if least >= Medal.BRONZE
        )
        coins = sum(map(self.coins, every))
        secrets = sum(map(self.has_secret, every))
        courses = {id_ for id_, medal in medals.items() if medal}
        return Tally(self.finished, bronze, silver, gold, author, coins, secrets, courses)
