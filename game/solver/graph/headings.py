"""Chooses which of a cost field's hops to make for, from where the player really is."""

from math import dist, inf
from typing import NamedTuple

from engine.geometry import bounds_of
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.sim.state import State
from game.solver.graph.cost_field import BLOCKED_SECONDS, HURDLE_SECONDS, REBOUND_SECONDS, CostField, NextHop
from game.solver.graph.jumps import active_boost, air_seconds, apex, risk_seconds
from game.solver.graph.obstacles import Passage, passage
from game.solver.graph.places import Place
from game.solver.graph.survey import Survey
from game.solver.work import Work


class Heading(NamedTuple):
    """A hop to make for."""

    seconds: float  # to the goal, by way of the hop
    hop: NextHop


def find_heading(costs: CostField, state: State, horizon: float = inf) -> Work[Heading | None]:
    """The best heading. The cost field is extended as needed, up to `horizon` seconds from the goal."""
    places = _candidates(costs.graph, state)
    while True:
        best = yield from _best(costs, state, places if state.supported else costs.triggers + places)
        enough = min(best.seconds if best else inf, horizon)
        if costs.known_seconds >= enough:
            return best
        yield from costs.extend(min(enough, costs.known_seconds * 1.1 + 2.0))


def _candidates(survey: Survey, state: State) -> list[Place]:
    """The places that the body holds, stands on or might land on."""
    if state.held is not None:
        return [survey.place(state.held)]
    body = state.body
    x, y, z = body.position
    feet = bounds_of(body.position)
    if body.ground is None:
        physics = survey.physics
        launch = body.velocity[1]
        drop = max(y - survey.course.fall_height, 0.0)
        wide = physics.speed * body.boost * air_seconds(physics, launch, -drop) + 1.0
        return survey.surfaces_in(feet, wide, drop, apex(physics, launch) + BODY_HEIGHT)
    # At a seam, or on a mat laid over a floor, the body stands on more than one place.
    places = []
    for place in survey.surfaces_in(feet, BODY_RADIUS, STEP_METRES, 0.01):
        shape = place.at(state.tick)
        if place.index == body.ground or (
            shape.clearance(x, z)[0] < 0.0
            and y - STEP_METRES <= shape.top(x, z) <= y + 0.01
            and not (place.boost_ticks or place.bounces or place.blinks)
        ):
            places.append(place)
    return places


def _best(costs: CostField, state: State, places: list[Place]) -> Work[Heading | None]:
    """The best of the hops that are known so far on these places."""
    graph = costs.graph
    physics = graph.physics
    body = state.body
    x, y, z = body.position
    flying = not state.supported
    speed = physics.speed * active_boost(body)
    boost_seconds = body.boost_ticks * TICK_SECONDS
    launch = body.velocity[1] if flying else physics.jump
    options = []
    for place in places:
        if place not in costs.hops:
            continue
        shape = place.at(state.tick)
        if flying:
            tick = state.tick + air_seconds(physics, launch, place.rise(shape, (x, z), y)) / TICK_SECONDS
            if not place.present(tick, state.timer(place.index)):
                continue
            shape = place.at(tick)
        for hop in costs.hops[place]:
            end, climb = place.entry(shape, shape.to_world(*hop.spot.local), body.position)
            metres = dist((x, z), end[::2])
            seconds = 0.98 * metres / speed  # of two hops in a line, the further is better
            if flying:
                seconds = air_seconds(physics, launch, end[1] - y)
                gap = max(metres - 2 * BODY_RADIUS, 0.0)
                if not seconds or gap > speed * seconds:
                    continue
                seconds += risk_seconds(gap / (speed * seconds))
                seconds += REBOUND_SECONDS * (place.bounces and state.timer(place.index) == state.tick)
            if not hop.boost_seconds or hop.boost_seconds + seconds <= boost_seconds + 0.1:
                options.append((seconds + climb + hop.seconds, hop, end))
        yield

    best = None
    for seconds, hop, end in sorted(options, key=lambda option: option[0]):
        if best and seconds >= best.seconds:
            break
        place = hop.spot.place
        if flying:
            obstacles = graph.obstacles_near(body.position, end)
        else:
            obstacles = [] if body.ground is None else graph.obstacles_on(place)
        if found := passage(obstacles, body.position, end, apex(physics, launch), place.index):
            seconds += HURDLE_SECONDS if flying and found is Passage.HURDLE else BLOCKED_SECONDS
            yield
        if best is None or seconds < best.seconds:
            best = Heading(seconds, hop)
    return best
