"""One point in the tree of runs that a search has played."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist, inf

from game.sim.command import Command
from game.sim.state import State
from game.solver.graph.bearings import Bearing
from game.solver.graph.places import Spot

AHEAD_METRES = 2.0


@dataclass(eq=False, slots=True)
class Node:
    """A state that was really reached, and how."""

    state: State
    piece: int | None  # the last one stood on or climbed
    parent: Node | None = None
    commands: Sequence[Command] = ()  # since the parent
    leg: int = 0  # the number of the goal that is due
    explored: bool = False  # whether those commands are the explorer's
    bearing: Bearing | None = None
    seconds: float = inf  # to go, on a scale that runs through every leg; only differences mean anything
    tries: int = 0

    def ahead(self) -> Spot | None:
        """The first spot that the signs lead to, of those that are not right here."""
        if self.bearing is None:
            return None
        sign = self.bearing.sign
        state = self.state
        while sign.next and sign.spot.place.index == self.piece:
            if (
                not sign.spot.place.moves
                and dist(sign.spot.point(state.tick), state.body.position) > AHEAD_METRES
            ):
                break
            sign = sign.next
        return sign.spot

    def leg_start(self) -> Node:
        node = self
        while node.parent and node.parent.leg == self.leg:
            node = node.parent
        return node

    def lineage(self) -> list[Node]:
        """The nodes from the start of the run to this one."""
        nodes = [self]
        while (parent := nodes[-1].parent) is not None:
            nodes.append(parent)
        return nodes[::-1]

    def run(self) -> list[Command]:
        return [command for node in self.lineage() for command in node.commands]
