"""Fits the coins into a route that already wins."""

import numpy as np

from game.sim.state import EventKind
from game.solver.graph.bearings import bearing
from game.solver.graph.cost_field import BLOCKED_SECONDS
from game.solver.graph.goals import Aim, Atlas, Goal
from game.solver.graph.survey import Work
from game.solver.search.node import Node


def with_coins(atlas: Atlas, goals: list[Goal], route: list[Node]) -> Work[list[Goal]]:
    """The goals, with each coin put in where the route passes closest to it.

    A coin that the map cannot reach from there goes in at the last point from which it can, if any.
    """
    stops = [(leg, len(route), goal) for leg, goal in enumerate(goals)]
    points = np.array([node.state.body.position for node in route[:-1]])
    for index in atlas.stock.triggers[EventKind.COIN]:
        goal = Goal(Aim.COIN, (index,))
        coin = atlas.course.piece(index)
        centres = [coin.centre(node.state.tick) for node in route[:-1]] if coin.pace else [coin.position]
        closest = int(np.argmin(np.square(points - centres).sum(axis=1)))
        for at in range(closest, -1, -1):
            state = route[at].state
            if state.supported and (yield from bearing(atlas.guide(goal, state), state, 5 * BLOCKED_SECONDS)):
                break
        else:
            at = closest
            if (yield from atlas.sketch(goal.pieces).rules_out(route[at].state)):
                continue
        stops.append((route[at].leg, at, goal))
        yield
    return [goal for _, _, goal in sorted(stops, key=lambda stop: stop[:2])]
