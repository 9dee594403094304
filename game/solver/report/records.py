"""What the solver found, as plain records. Pieces are numbered from 1, in file order."""

from enum import Enum, auto
from typing import Any, NamedTuple

from game.sim.command import Command


class SearchStatus(NamedTuple):
    """How far a check has got, for a progress line."""

    share: float  # from 0 to 1; it never goes down
    text: str


class Jump(NamedTuple):
    """A jump in metres, with moving pieces taken where it is easiest."""

    from_piece: int
    to_piece: int
    gap: float  # edge to edge
    reach: float  # of a running jump at this rise, with its `powers`; 0 if the rise is too great
    share: float | None  # gap / reach; None if the rise is too great
    rise: float
    height: float  # of the top of the jump
    mode: str = ""  # the name of the movement mode that its first piece starts
    powers: tuple[str, ...] = ()  # that the player has there, and that lengthen a jump

    def as_json(self) -> dict[str, Any]:
        """Its fields in `check --json`, rounded."""
        share = self.share and round(self.share, 3)
        metres = {name: round(getattr(self, name), 2) for name in ("gap", "rise", "reach")}
        return {"from_piece": self.from_piece, "to_piece": self.to_piece, **metres, "share": share}


class Slack(NamedTuple):
    """The number of ticks in a row at which a jump can be pressed and still land."""

    from_piece: int
    to_piece: int
    slack_ticks: int


class Cause(Enum):
    """Why a move could not be made."""

    REACH = auto()
    PIECES = auto()
    SWITCHED_OFF = auto()
    TIMING = auto()
    UNKNOWN = auto()


class Miss(NamedTuple):
    """The move at which a search stuck."""

    jump: Jump
    cause: Cause
    blocked_by: tuple[int, ...]
    pressed: frozenset[int]  # the buttons and power-ups that any try got to


class Report(NamedTuple):
    """The result of a check."""

    beatable: bool  # true only if `commands` has been played from the start, and won
    message: str
    details: tuple[str, ...] = ()  # further lines, for people
    commands: tuple[Command, ...] = ()
    attempt: tuple[Command, ...] = ()  # the run that got furthest, when none won
    route: tuple[int, ...] = ()
    furthest_piece: int | None = None
    nearest_miss: Miss | None = None
    hardest_jump: Jump | None = None
    tightest_move: Slack | None = None
    missed_coins: tuple[int, ...] = ()
    out_of_time: bool = False

    @property
    def ticks(self) -> int:
        """The length of the winning run; 0 without one."""
        return len(self.commands)

    def as_json(self) -> dict[str, Any]:
        """The fields of `check --json`."""
        miss = self.nearest_miss
        return {
            "beatable": self.beatable,
            "ticks": self.ticks,
            "message": self.message,
            "route": list(self.route),
            "furthest_piece": self.furthest_piece,
            "nearest_miss": miss and {**miss.jump.as_json(), "blocked_by": list(miss.blocked_by)},
            "hardest_jump": self.hardest_jump and self.hardest_jump.as_json(),
            "tightest_move": self.tightest_move and self.tightest_move._asdict(),
            "missed_coins": list(self.missed_coins),
            "out_of_time": self.out_of_time,
        }
