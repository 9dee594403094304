"""Fits the coins into a route that already wins."""

import numpy as np

from game.solver.bearings import bearing
from game.solver.goals import Aim, Goal, Guides
from game.solver.node import Node
from game.solver.survey import Work


def with_coins(guides: Guides, goals: list[Goal], route: list[Node]) -> Work[list[Goal]]:
    """The goals, with each coin put in where the route passes closest to it.

    A coin that cannot be reached from there goes in at the last point from which it can, if any.
    """
    survey, stops = guides.network.survey, [(leg, len(route), goal) for leg, goal in enumerate(goals)]
    points = np.array([node.state.body.position for node in route[:-1]])
    for index in survey.coins:
        goal = Goal(Aim.COIN, (survey.trigger(index),))
        closest = int(np.argmin(np.square(points - goal.places[0].piece.position).sum(axis=1)))
        guide = guides[goal]
        for at in range(closest, -1, -1):
            node = route[at]
            if guide.is_complete and node.place not in guide.signs:
                continue
            if (yield from bearing(guide, node.state)):
                stops.append((node.leg, at, goal))
                break
        yield
    return [goal for _, _, goal in sorted(stops, key=lambda stop: stop[:2])]
