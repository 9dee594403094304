"""Chooses which of a cost field's hops to make for, from where the player really is."""

from collections.abc import Collection
from math import dist, hypot, inf
from typing import NamedTuple

from engine.geometry import Vec3, bounds_of
from game.sim.physics import BODY_HEIGHT, BODY_RADIUS, STEP_METRES, TICK_SECONDS
from game.sim.state import State
from game.sim.thrown import Thrown
from game.solver.graph.cost_field import CostField
from game.solver.graph.flights import EASY_SHARE, Flight, easiest_flight, launch_of
from game.solver.graph.hops import BLOCKED_SECONDS, HURDLE_SECONDS, REBOUND_SECONDS, NextHop
from game.solver.graph.jumps import active_boost, air_seconds, apex, risk_seconds
from game.solver.graph.kits import kits_left
from game.solver.graph.nav_graph import NavGraph
from game.solver.graph.needs import loan_seconds
from game.solver.graph.obstacles import Passage, passage
from game.solver.graph.places import Place
from game.solver.graph.ways.walls import WallPerch
from game.solver.work import Work

LATE_SECONDS = 0.3  # the time for which a loan is needed is only a guess


class Heading(NamedTuple):
    """A hop to make for."""

    seconds: float  # to the goal, by way of the hop
    hop: NextHop
    costs: CostField


def find_heading(
    costs: CostField, state: State, horizon: float = inf, avoid: Collection[Place] = ()
) -> Work[Heading | None]:
    """The best heading. The cost field is extended as needed, up to `horizon` seconds from the goal."""
    places = _candidates(costs.graph, state)
    while True:
        options = places if state.supported else costs.mid_air + places
        best = yield from _best(costs, state, [place for place in options if place not in avoid])
        enough = min(best.seconds if best else inf, horizon)
        if costs.known_seconds >= enough:
            return best
        yield from costs.extend(min(enough, costs.known_seconds * 1.1 + 2.0), state.body.position)


def _candidates(survey: NavGraph, state: State) -> list[Place]:
    """The places that the body holds, stands on or might land on."""
    carrier = survey.carrier(state)
    if carrier is not None:
        return [*survey.ways[carrier].held_places(carrier, state), survey.place(carrier)]
    if state.held is not None:
        return [survey.place(state.held)]
    body = state.body
    x, y, z = body.position
    feet = bounds_of(body.position)
    if body.ground is None:
        physics = survey.physics
        launch = body.velocity[1]
        drop = max(y - survey.course.fall_height, 0.0)
        kit = kits_left(survey.course, state)[-1]
        speed = max(physics.speed * body.boost, hypot(*body.velocity[::2]) if body.momentum else 0.0)
        wide = speed * kit.flight(launch, -drop, speed)[1] + 1.0
        return survey.surfaces_in(feet, wide, drop, kit.apex(launch) + BODY_HEIGHT)
    # At a seam, or on a mat laid over a floor, the body stands on more than one place.
    places = []
    for place in survey.surfaces_in(feet, BODY_RADIUS, STEP_METRES, 0.01):
        shape = place.at(state.tick)
        if place.index == body.ground or (
            shape.clearance(x, z)[0] < 0.0
            and y - STEP_METRES <= shape.top(x, z) <= y + 0.01
            and not (
                place.boost_ticks or place.bounces or place.blinks or place.piece.starts_mode == Thrown.name
            )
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
    lent = loan_seconds(graph.course, state)
    is_plain = not (body.momentum or lent or graph.course.abilities)
    options = []
    for place in places:
        if place not in costs.hops:
            continue
        shape = place.at(state.tick)
        if flying:
            tick = state.tick + air_seconds(physics, launch, place.rise(shape, (x, z), y)) / TICK_SECONDS
            if not (place.present(tick, state.timer(place.index)) and graph.is_due(place, state, tick)):
                continue
            shape = place.at(tick)
        for hop in costs.hops[place]:
            end, climb = place.entry(shape, shape.to_world(*hop.spot.local), body.position)
            metres = dist((x, z), end[::2])
            seconds = 0.98 * metres / speed  # of two hops in a line, the further is better
            flight = None
            if flying and not is_plain:
                flight = _flight(graph, state, hop, end)
                if flight is None:
                    continue
                seconds = (
                    flight.seconds
                    + flight.kit.seconds
                    + risk_seconds(flight.share) * (0.1 if place.own_piece is None else 1.0)
                )
            elif flying:
                seconds = air_seconds(physics, launch, end[1] - y)
                gap = max(metres - 2 * BODY_RADIUS, 0.0)
                if not seconds or gap > speed * seconds:
                    continue
                seconds += risk_seconds(gap / (speed * seconds))
            if flying:
                seconds += REBOUND_SECONDS * (place.bounces and state.timer(place.index) == state.tick)
            if hop.needs.loans and not hop.needs.fit(lent, metres / speed - LATE_SECONDS):
                continue
            if not hop.boost_seconds or hop.boost_seconds + seconds <= boost_seconds + 0.1:
                options.append((seconds + climb + hop.seconds, hop, end, flight))
        yield

    best = None
    for seconds, hop, end, flight in sorted(options, key=lambda option: option[0]):
        if best and seconds >= best.seconds:
            break
        place = hop.spot.place
        if flying:
            obstacles = graph.obstacles_near(body.position, end)
        else:
            obstacles = [] if body.ground is None else graph.obstacles_on(place)
        start, height = (flight.start, flight.height) if flight else (body.position, apex(physics, launch))
        if found := passage(obstacles, start, end, height, place.own_piece):
            seconds += HURDLE_SECONDS if flying and found is Passage.HURDLE else BLOCKED_SECONDS
            yield
        if best is None or seconds < best.seconds:
            best = Heading(seconds, hop, costs)
    return best


def _flight(graph: NavGraph, state: State, hop: NextHop, end: Vec3) -> Flight | None:
    """The flight to a hop with the moves that are left, keeping those that the hop needs, if any will do."""
    body = state.body
    place = hop.spot.place
    kits = kits_left(graph.course, state)
    unspent = hop.needs.unspent
    if not unspent <= kits[-1].moves | {power for power in unspent if power == place.piece.lends}:
        return None
    if body.released and body.released.piece == place.index:
        return None
    kick = body.air.kick
    is_wall = isinstance(place, WallPerch)
    if isinstance(place, WallPerch) and not place.column.is_before(body.position[::2], state.tick):
        return None
    is_too_high = kick and kick.peak < end[1] + kits[0].physics.jump_height - STEP_METRES
    if kick and is_too_high and isinstance(place, WallPerch) and not place.column.faces(kick, state.tick):
        return None
    kits = tuple(kit for kit in kits if not (kit.moves & unspent or (kit.hop and is_wall)))
    flight = easiest_flight(end, launch_of(body, graph.physics), kits, EASY_SHARE, place.is_floor)
    return flight if flight.share <= 1.05 else None
