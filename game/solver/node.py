"""One point in the tree of runs that a search has played."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from game.sim.command import Command
from game.sim.state import State
from game.solver.bearings import Bearing
from game.solver.guide import BLOCKED_SECONDS
from game.solver.places import Place
from game.solver.survey import Survey


@dataclass(eq=False, slots=True)
class Node:
    """A state that was really reached, and how."""

    state: State
    place: Place | None  # the last one stood on
    parent: Node | None = None
    commands: Sequence[Command] = ()  # since the parent
    leg: int = 0  # the number of the goal that is due
    bearing: Bearing | None = None
    tries: int = 0

    @classmethod
    def root(cls, survey: Survey, state: State) -> Node:
        ground = state.body.ground
        return cls(state, None if ground is None else survey.surface(ground))

    @property
    def promise(self) -> float:
        """The share of the usual effort that it deserves."""
        return 0.25 if self.bearing and self.bearing.seconds >= BLOCKED_SECONDS else 1.0

    @property
    def is_steady(self) -> bool:
        """Whether it stands on ground that lasts."""
        if self.place is None or self.state.body.ground is None:
            return False
        return not (self.place.blinks or self.place.piece.timer_ticks)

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
