"""Fits the coins into a route that already wins."""

import numpy as np

from game.sim.state import EventKind
from game.solver.graph.goals import Goal, GoalKind, NavCache
from game.solver.graph.headings import find_heading
from game.solver.graph.hops import BLOCKED_SECONDS
from game.solver.search.node import Node
from game.solver.work import Work


def with_coins(nav: NavCache, goals: list[Goal], end: Node) -> Work[list[Goal]]:
    """The goals, with each coin put in where the run to `end` passes closest to it.

    A coin that the graph cannot reach from there goes in at the last point from which it can, if any.
    """
    route = end.lineage()[:-1]
    stops = [(leg, len(route), goal) for leg, goal in enumerate(goals)]
    points = np.array([node.position for node in route])
    for index in nav.inventory.triggers[EventKind.COIN]:
        goal = Goal(GoalKind.COIN, (index,))
        coin = nav.course.piece(index)
        centres = [coin.centre(node.state.tick) for node in route] if coin.pace else [coin.position]
        closest = int(np.square(points - centres).sum(axis=1).argmin())
        for at in range(closest, -1, -1):
            state = route[at].state
            if state.supported and (
                yield from find_heading(nav.costs(goal, state), state, 5 * BLOCKED_SECONDS)
            ):
                break
        else:
            at = closest
            if (yield from nav.rules_out(goal, route[at].state)):
                continue
        stops.append((route[at].leg, at, goal))
        yield
    return [goal for _, _, goal in sorted(stops, key=lambda stop: stop[:2])]
