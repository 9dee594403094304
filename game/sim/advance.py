"""The end of a tick: the body takes its new place, and the piece that it holds or stands on acts."""

from functools import lru_cache

from engine.geometry import Vec3, facing
from game.sim.controller import launch_from_lift
from game.sim.movement_mode import MoveIntent
from game.sim.movement_modes import MODES
from game.sim.state import Body, Event, EventKind, State
from game.sim.teleport import rearm_teleporters
from game.sim.world import World

_facing = lru_cache(maxsize=16)(facing)


def advance(world: World, state: State, body: Body, intent: MoveIntent, events: list[Event]) -> State:
    """The next tick's state, given the body at the end of its move."""
    tick = state.tick + 1
    furthest = state.furthest
    ground = body.ground
    if world.has_modes:
        was_held = state.held
        state = state.holding(intent.held if ground is None else None)  # landing releases it
        for mode in MODES:
            state = mode.after_move(world, state, body, intent)
        if was_held is None and state.held is not None:
            events.append(Event(EventKind.GRAB, body.position, state.held))
    if body.arrived:
        body = rearm_teleporters(world, tick, body)
    if ground is not None:
        floor = world.piece(ground)
        if ground != state.body.ground:
            if state.body.ground is None:
                events.append(Event(EventKind.LAND, body.position, ground))
            events.append(Event(EventKind.STEP_ON, body.position, ground))
            furthest = max(furthest, ground)
        if floor.timer_ticks and state.timer(ground) is None:
            state = state.with_progress(timers=(*state.progress.timers, (ground, tick)))
        body = floor.underfoot(body, world.physics)
        if body.ground is None and floor.lift and state.rules.lifts_throw:
            vx, vy, vz = body.velocity
            body = body._replace(
                velocity=(vx, launch_from_lift(floor, body.position, tick, vy, world.physics), vz)
            )
        carrier = ground if floor.pace and state.rules.hops_ride else None
        if body.carrier != carrier:
            body = body._replace(carrier=carrier)
    return State(tick, body, best_distance(world, state, body.position), furthest, *state[4:])


def best_distance(world: World, state: State, position: Vec3) -> float:
    """The run's greatest distance forward from the spawn, counting this position."""
    ahead_x, ahead_z = _facing(world.forward)
    spawn_x, _, spawn_z = world.spawn
    along = (position[0] - spawn_x) * ahead_x + (position[2] - spawn_z) * ahead_z
    return along if along > state.distance else state.distance
