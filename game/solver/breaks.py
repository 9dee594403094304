"""Where a course falls apart, when no chain of jumps leads to a goal."""

from collections.abc import Sequence

import numpy as np

from engine.geometry import grown
from game.sim.physics import BODY_HEIGHT
from game.solver.jumps import air_seconds, apex
from game.solver.network import Network
from game.solver.places import Place
from game.solver.survey import Work

HEIGHT_WEIGHT = 3.0  # a metre too high is as bad as this many too far


def first_break(
    network: Network, start: Place, triggers: Sequence[Place]
) -> Work[tuple[Place, Place] | None]:
    """The first jump that cannot be made, on the route that falls short by the fewest metres in all.

    None if no jump is too far or too high.
    """
    survey, physics, goals = network.survey, network.survey.physics, []
    for trigger in triggers:
        goals += (yield from network.supports(trigger)) or [trigger]
    reached = yield from _reachable(network, start)
    floating = [goal for goal in goals if goal.is_trigger]
    if reached.intersection(goals) or any(survey.crossing(a, b) for b in floating for a in reached):
        return None
    places = list(goals)
    for index in survey.solids:
        if (place := survey.surface(index)) is not None and place not in goals:
            places.append(place)
        yield

    # Dijkstra's search again, but now any place may be jumped to from any other, at a price.
    low_x, bottom, low_z, high_x, top, high_z = np.array([place.piece.bounds for place in places]).T
    level = np.array([min(pose.y + pose.half_y for pose in place.poses) for place in places])
    level = np.where([place.is_trigger for place in places], bottom - BODY_HEIGHT, level)
    cost = np.array([0.0 if place in reached else np.inf for place in places])
    came_from, done = np.full(len(places), -1), np.zeros(len(places), bool)
    while (i := int(np.argmin(np.where(done, np.inf, cost)))) >= len(goals):
        done[i], launch = True, places[i].launch
        dx = np.maximum(np.maximum(low_x - high_x[i], low_x[i] - high_x), 0)
        dz = np.maximum(np.maximum(low_z - high_z[i], low_z[i] - high_z), 0)
        gap, spare = np.hypot(dx, dz), apex(physics, launch) - (level - top[i])
        seconds = (launch + np.sqrt(-2 * physics.gravity * np.maximum(spare, 0))) / -physics.gravity
        short = np.maximum(gap - physics.speed * seconds, 0) + HEIGHT_WEIGHT * np.maximum(-spare, 0)
        through = cost[i] + short + 1e-4 * gap * gap + 1e-6
        came_from[through < cost] = i
        cost = np.minimum(cost, through)
        yield
    while places[came_from[i]] not in reached:
        i = came_from[i]
    return places[came_from[i]], places[i]


def _reachable(network: Network, start: Place) -> Work[set[Place]]:
    survey, physics, reached, queue = network.survey, network.survey.physics, {start}, [start]
    for source in queue:
        bounds, pad = source.piece.bounds, survey.pad_near(source)
        drop = max(bounds[4] - survey.course.fall_height, 0.0)
        speed = max(physics.speed * (pad.boost if pad else 1.0), source.belt_speed)
        wide = speed * (air_seconds(physics, source.launch, -drop) + 1.0)
        for target in survey.surfaces_in(grown(bounds, wide, drop, apex(physics, source.launch) + 1.0)):
            if (
                target not in reached
                and survey.crossing(source, target)
                and (yield from network.spots(target))
            ):
                reached.add(target)
                queue.append(target)
            yield
    return reached
