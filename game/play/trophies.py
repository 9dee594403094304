"""What the player has won for good: medals and coins, and the courses that these open."""

from typing import NamedTuple

from game.courses.course import Course
from game.pieces.coin import Coin
from game.play.campaign import Level, Medal, campaign, levels
from game.storage.saves import Saves

SECRET = "secret"  # the id of a course's hidden coin
OPEN_AHEAD = 3  # so many unfinished courses are always open, so that a hard one blocks nothing


class Tally(NamedTuple):
    """A medal counts as each lesser one too."""

    finished: int
    bronze: int
    silver: int
    gold: int
    author: int
    coins: int
    secrets: int
    courses: frozenset[str]  # the ids of those that are finished


def coin_ids(course: Course) -> dict[int, str]:
    """By piece. A coin with no id of its own goes by its place among the coins."""
    coins = [(index, piece) for index, piece in enumerate(course.plan.pieces) if isinstance(piece, Coin)]
    return {index: piece.id or str(number) for number, (index, piece) in enumerate(coins, 1)}


class Trophies:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves

    def medal(self, level: Level) -> Medal:
        """A best time counts too, since it may be from before there were medals."""
        kept = self._saves.medal(level.id)
        ticks = self._saves.best_time(level.fingerprint)
        return Medal(min(max(kept, 0 if ticks is None else level.medal_for(ticks)), Medal.AUTHOR))

    def keep_medals(self) -> None:
        """Store those that only a best time shows, so that they outlive a change to their course."""
        for level in levels().values():
            self._saves.record_medal(level.id, int(self.medal(level)))

    def coins(self, level: Level) -> int:
        return min(len(self._saves.collected(level.id)), level.coins)

    def has_secret(self, level: Level) -> bool:
        return SECRET in self._saves.collected(level.id)

    def is_open(self, level: Level) -> bool:
        return bool(self.medal(level)) or campaign().index(level) < self.finished + OPEN_AHEAD

    @property
    def finished(self) -> int:
        """How many of the campaign's courses."""
        return sum(bool(self.medal(level)) for level in campaign())

    @property
    def next(self) -> Level:
        """The first that is unfinished beyond the furthest finish, or else at all, or else the last."""
        courses = campaign()
        done = [bool(self.medal(level)) for level in courses]
        beyond = max((number for number, won in enumerate(done, 1) if won), default=0)
        if beyond < len(courses) and self.is_open(courses[beyond]):
            return courses[beyond]
        return courses[-1] if all(done) else courses[done.index(False)]

    @property
    def tally(self) -> Tally:
        every = levels().values()
        medals = [self.medal(level) for level in every]
        bronze, silver, gold, author = (
            sum(n >= least for n in medals) for least in list(Medal)[Medal.BRONZE :]
        )
        coins = sum(map(self.coins, every))
        secrets = sum(map(self.has_secret, every))
        courses = frozenset(level.id for level, medal in zip(every, medals, strict=True) if medal)
        return Tally(self.finished, bronze, silver, gold, author, coins, secrets, courses)
