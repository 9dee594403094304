"""One point in the tree of runs that a search has played."""

from dataclasses import dataclass, field
from math import dist, inf

from engine.geometry import Vec3
from game.sim.command import Command
from game.sim.state import Event, State
from game.solver.graph.goals import NavCache
from game.solver.graph.headings import Heading
from game.solver.graph.places import Spot
from game.solver.search.moves import FOOTHOLDS

AHEAD_METRES = 2.0


@dataclass(eq=False, slots=True)
class Node:
    """A state that was really reached, and how."""

    state: State
    piece: int | None  # the last one stood on or climbed
    parent: "Node | None" = None
    leg: int = 0  # the number of the goal that is due
    explored: bool = False  # whether its commands are the explorer's
    commands: list[Command] = field(default_factory=list)  # since the parent
    heading: Heading | None = None
    seconds: float = inf  # to go, on a scale that runs through every leg; only differences mean anything
    tries: int = 0
    cost: float = 0.0  # of the run so far, in ticks, while it is being shortened

    @property
    def position(self) -> Vec3:
        return self.state.body.position

    def branch(self, explored: bool = False) -> "Node":
        """A child that has not moved yet."""
        return Node(self.state, self.piece, self, self.leg, explored)

    def advance(self, command: Command, state: State, events: list[Event]) -> None:
        """Add a tick that has been played."""
        self.commands.append(command)
        self.state = state
        if events:
            self.piece = next((piece for kind, _, piece in events if kind in FOOTHOLDS), self.piece)

    def longest_cycle(self, nav: NavCache) -> int:
        """The most ticks that it could be worth waiting here."""
        return nav.graph(self.state).longest_cycle(self.piece)

    def ahead(self) -> Spot | None:
        """The first spot that its heading leads to, of those that are not right here."""
        if self.heading is None:
            return None
        hop = self.heading.hop
        while hop.next and hop.spot.place.index == self.piece:
            if not hop.spot.place.moves and dist(hop.spot.point(0), self.position) > AHEAD_METRES:
                break
            hop = hop.next
        return hop.spot

    def lineage(self) -> list["Node"]:
        """The nodes from the start of the run to this one."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]

    def run(self) -> list[Command]:
        """The commands from the start of the run to this node."""
        return [command for node in self.lineage() for command in node.commands]
