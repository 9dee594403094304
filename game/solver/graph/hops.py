"""An entry in a cost field, and what things cost."""

from collections.abc import Iterator
from typing import NamedTuple

from game.solver.graph.kits import Kit
from game.solver.graph.needs import NO_NEEDS, Needs
from game.solver.graph.places import Spot

# The last resorts, each dearer than any number of those before it. Looks can be wrong, so all are kept.
BUTTON_SECONDS = 10_000.0  # for turning a signal on, to see what that changes
ASTRAY_SECONDS = 20_000.0  # for going well out of the way, on a course that is slow to map
BLOCKED_SECONDS = 100_000.0  # for a way that looks blocked
LEAP_SECONDS = 10_000_000.0  # for a way that only the reach bound shows
SEAM_SECONDS = 0.005
JUMP_SECONDS = 0.2  # so that it runs wherever running will do
HURDLE_SECONDS = 0.5
REBOUND_SECONDS = 4.0  # for bouncing on the spot to get a better line
TIMING_SECONDS = 0.5  # for landing on something that moves or vanishes
MID_AIR_SECONDS = 3.0  # for touching a goal in mid-air, when it may be possible to land and walk to it
DOUBT_SECONDS = 60.0  # for a move at which the pilot has failed
LOAN_SECONDS = 10.0  # for relying on a power-up
BOOST = frozenset({"boost"})
NO_NAMES = frozenset[str]()


class NextHop(NamedTuple):
    """A spot's entry in a cost field: how far the goal is, and where to go next."""

    seconds: float
    spot: Spot
    next: "NextHop | None" = None
    jump: bool = False
    metres: float = 0.0  # to the next spot, when the two are closest
    boost_seconds: float = 0.0  # how long a boost must still last here for this way to work
    needs: Needs = NO_NEEDS
    kit: Kit | None = None  # for the flight to the next spot
    hurdle: bool = False  # whether something stands in the way of that

    def onwards(self) -> Iterator["NextHop"]:
        """This hop, and each that follows it."""
        hop: NextHop | None = self
        while hop:
            yield hop
            hop = hop.next

    @property
    def is_flight(self) -> bool:
        """Whether the way to the next spot is a jump, or goes from one piece to stand on or hold another."""
        onward = (self.next or self).spot.place
        return self.jump or not (onward.is_trigger or onward.index == self.spot.place.index)

    @property
    def label(self) -> frozenset[str]:
        """The names of all that it asks for. A spot keeps its best hop for each label."""
        return label_of(self.needs, self.boost_seconds > 0)


def label_of(needs: Needs, is_boosted: bool) -> frozenset[str]:
    names = NO_NAMES if needs == NO_NEEDS else needs.names
    return names | BOOST if is_boosted else names
