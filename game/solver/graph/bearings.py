"""From where the player really is, which of a guide's signs to make for."""

from math import hypot, inf
from typing import NamedTuple

from engine.geometry import around, grown
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.sim.state import State
from game.solver.graph.cost_field import BLOCKED_SECONDS, HURDLE_SECONDS, REBOUND_SECONDS, CostField, NextHop
from game.solver.graph.jumps import air_seconds, apex, risk_seconds
from game.solver.graph.obstacles import Way, way
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey, Work


class Bearing(NamedTuple):
    seconds: float  # to the goal, by way of the sign
    sign: NextHop


def bearing(guide: CostField, state: State, horizon: float = inf) -> Work[Bearing | None]:
    """The best sign within `horizon` seconds of the goal."""
    places = _underfoot(guide.survey, state) if state.supported else _in_range(guide.survey, state)
    while True:
        best = yield from _best(guide, state, places if state.supported else guide.triggers + places)
        enough = min(best.seconds if best else inf, horizon)
        if guide.known_seconds >= enough:
            return best
        yield from guide.extend(min(enough, guide.known_seconds * 1.1 + 2.0))


def _underfoot(survey: Survey, state: State) -> list[Place]:
    """At a seam, or on a mat laid over a floor, the body stands on more than one place."""
    if state.held is not None:
        return [survey.place(state.held)]
    x, y, z = state.body.position
    return [
        place
        for place in survey.surfaces_in(grown(around((x, y, z)), BODY_RADIUS, STEP_METRES, 0.01))
        if place.index == state.body.ground
        or (
            (shape := place.at(state.tick)).clearance(x, z)[0] < 0.0
            and y - STEP_METRES <= shape.top(x, z) <= y + 0.01
            and not (place.boost_ticks or place.bounces or place.blinks)
        )
    ]


def _in_range(survey: Survey, state: State) -> list[Place]:
    body = state.body
    (x, y, z) = body.position
    launch = body.velocity[1]
    drop = max(y - survey.course.fall_height, 0.0)
    wide = survey.physics.speed * body.boost * air_seconds(survey.physics, launch, -drop) + 1.0
    box = grown(around((x, y, z)), wide, drop, apex(survey.physics, launch) + BODY_HEIGHT)
    return list(survey.surfaces_in(box))


def _best(guide: CostField, state: State, places: list[Place]) -> Work[Bearing | None]:
    survey = guide.survey
    body = state.body
    physics = survey.physics
    (x, y, z) = body.position
    flying = not state.supported
    speed = physics.speed * (body.boost if body.boost_ticks else 1.0)
    boost_seconds = body.boost_ticks * TICK_SECONDS
    launch = body.velocity[1] if flying else physics.jump
    options = []
    for place in places:
        if place not in guide.signs:
            continue
        shape = place.at(state.tick)
        flight = 0.0
        if flying:
            flight = air_seconds(physics, launch, place.level(shape, (x, z), y) - y)
            tick = state.tick + flight / TICK_SECONDS
            if not place.present(tick, state.timer(place.index)):
                continue
            shape = place.at(tick)
        for sign in guide.signs[place]:
            end, climb = place.entry(shape, shape.to_world(sign.spot.u, sign.spot.v), body.position)
            metres = hypot(end[0] - x, end[2] - z)
            seconds = 0.98 * metres / speed  # of two signs in a line, the further is better
            if flying:
                seconds = air_seconds(physics, launch, end[1] - y)
                if not seconds or metres - 2 * BODY_RADIUS > speed * seconds:
                    continue
                seconds += risk_seconds(max(metres - 2 * BODY_RADIUS, 0.0) / (speed * seconds))
                seconds += REBOUND_SECONDS * (place.bounces and state.timer(place.index) == state.tick)
            if not sign.boost_seconds or sign.boost_seconds + seconds <= boost_seconds + 0.1:
                options.append((seconds + climb + sign.seconds, sign, end))
        yield

    best = None
    for seconds, sign, end in sorted(options, key=lambda option: option[0]):
        if best and seconds >= best.seconds:
            break
        place = sign.spot.place
        if flying:
            obstacles = survey.obstacles_in(grown(around(body.position, end), BODY_RADIUS, 0.0, BODY_HEIGHT))
        else:
            obstacles = [] if state.body.ground is None else survey.obstacles_on(place)
        found = way(obstacles, body.position, end, apex(physics, launch), (place.index,))
        if found:
            seconds += HURDLE_SECONDS if flying and found is Way.HURDLE else BLOCKED_SECONDS
            yield
        if best is None or seconds < best.seconds:
            best = Bearing(seconds, sign)
    return best
