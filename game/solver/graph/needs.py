"""What a way to the goal asks of the player as they set out on it."""

from typing import NamedTuple

from game.sim.abilities import loans
from game.sim.physics import TICK_SECONDS
from game.sim.state import State
from game.sim.world import World


class Needs(NamedTuple):
    """The powers that a way uses, apart from what can be picked up along it."""

    loans: tuple[tuple[str, float], ...] = ()  # (a power, the seconds for which it must yet be lent)
    unspent: frozenset[str] = frozenset()  # the moves in the air that it makes before the next foothold

    @property
    def names(self) -> frozenset[str]:
        """What it asks for, without the times. A way that asks for a part of this is as good."""
        return frozenset([*(power for power, _ in self.loans), *(f"{move} left" for move in self.unspent)])

    def earlier(self, seconds: float, borrowed: frozenset[str] = frozenset()) -> "Needs":
        """The needs so many seconds before, if the `borrowed` powers are used in that time."""
        if not (self.loans or borrowed):
            return self
        times = dict.fromkeys(borrowed, 0.0) | dict(self.loans)
        return self._replace(loans=tuple((power, times[power] + seconds) for power in sorted(times)))

    def before_taking(self, power: str, lasts: float) -> "Needs | None":
        """The needs before a power-up is taken, or None if it is no help."""
        if dict(self.loans).get(power, lasts + 1.0) > lasts:
            return None
        return self._replace(loans=tuple(loan for loan in self.loans if loan[0] != power))

    def fit(self, times: dict[str, float], after: float = 0.0) -> bool:
        """Whether loans with these seconds left will do, for a start `after` some seconds."""
        return all(after + seconds <= times.get(power, -1.0) for power, seconds in self.loans)


NO_NEEDS = Needs()


def loan_seconds(world: World, state: State) -> dict[str, float]:
    """The time left on each power that has been lent."""
    return {loan.power: loan.ticks * TICK_SECONDS for loan in loans(world, state)}
