"""What the solver found, for people and for scripts. Pieces are numbered from 1, in file order."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from game.courses.course import Course
from game.sim.command import Command
from game.sim.physics import TICK_SECONDS

MOST_COINS_LISTED = 12


class SearchStatus(NamedTuple):
    share: float  # from 0 to 1; it never goes down
    text: str


class Jump(NamedTuple):
    """A jump in metres, with moving pieces taken where it is easiest."""

    from_piece: int
    to_piece: int
    gap: float  # edge to edge
    reach: float  # of a running jump at this rise; 0 if the rise is too great
    share: float | None  # gap / reach; None if the rise is too great
    rise: float
    height: float  # of the top of the jump

    def words(self) -> str:
        pieces = f"piece {self.from_piece} to piece {self.to_piece}"
        if self.share is None:
            return f"{pieces}: it is too high, {self.rise:.1f} m up, and the jump rises {self.height:.1f} m"
        return f"{pieces}: the gap is {self.gap:.1f} m, the jump reaches {self.reach:.1f} m"

    def miss_words(self) -> str:
        if self.share is None or self.share > 1:
            return self.words()
        return f"piece {self.from_piece} to piece {self.to_piece}: the way is blocked"

    def as_json(self) -> dict[str, Any]:
        share = None if self.share is None else round(self.share, 3)
        metres = {name: round(getattr(self, name), 2) for name in ("gap", "rise", "reach")}
        return {"from_piece": self.from_piece, "to_piece": self.to_piece, **metres, "share": share}


@dataclass(frozen=True, kw_only=True)
class Report:
    beatable: bool  # true only if `commands` has been played from the start, and won
    message: str
    commands: tuple[Command, ...] = ()
    furthest_piece: int | None = None
    nearest_miss: Jump | None = None
    hardest_jump: Jump | None = None
    missed_coins: tuple[int, ...] = ()
    out_of_time: bool = False

    @property
    def ticks(self) -> int:
        """The length of the winning run; 0 without one."""
        return len(self.commands)

    def lines(self) -> list[str]:
        lines = [self.message]
        if (jump := self.hardest_jump) and jump.share is not None:
            lines.append(f"Hardest jump: {jump.share:.0%} of reach ({jump.words()}).")
        if coins := self.missed_coins:
            listed = ", ".join(f"piece {number}" for number in coins[:MOST_COINS_LISTED])
            more = f" and {len(coins) - MOST_COINS_LISTED} more" if len(coins) > MOST_COINS_LISTED else ""
            lines.append(f"Coins it could not get: {listed}{more}.")
        return lines

    def as_json(self) -> dict[str, Any]:
        return {
            "beatable": self.beatable,
            "ticks": self.ticks,
            "message": self.message,
            "furthest_piece": self.furthest_piece,
            "nearest_miss": self.nearest_miss.as_json() if self.nearest_miss else None,
            "hardest_jump": self.hardest_jump.as_json() if self.hardest_jump else None,
            "missed_coins": list(self.missed_coins),
            "out_of_time": self.out_of_time,
        }


RAISE_BUDGET = "--budget SECONDS raises the limit"


def won_message(ticks: int, coins: int, all_coins: int, out_of_time: bool) -> str:
    haul = f", with {coins} of {all_coins} coin{'s' * (all_coins > 1)}" if all_coins else ""
    late = f" Time ran out in the search for coins; {RAISE_BUDGET}." if out_of_time else ""
    return f"Beatable: found a winning run of {ticks * TICK_SECONDS:.1f} s{haul}.{late}"


def caveat(course: Course) -> str:
    """A sentence to add to a failure, where the course has moves that the solver does not plan."""
    if any(
        p.climbable or p.turns_on or p.leads_to or p.wind(0) or not p.simple
        for _, p in course.loaded(course.spawn)
    ):
        unplanned = "ladders, buttons, teleporters, fans, paths or tilt"
        return f" It may still be beatable: the search does not plan for {unplanned}."
    return ""


def lost_message(goal: str, furthest_piece: int | None, miss: Jump | None, out_of_time: bool) -> str:
    late = f" before time ran out ({RAISE_BUDGET})" if out_of_time else ""
    if furthest_piece is None:
        why = "" if out_of_time else " There is nowhere safe to land from the spawn."
        return f"No route was found to {goal}{late}.{why}"
    nearest = f"; the nearest miss is {miss.miss_words()}" if miss else ""
    return f"No route was found to {goal}{late}. The furthest reached is piece {furthest_piece}{nearest}."
