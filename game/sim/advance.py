"""The end of a tick: the body takes its new place, and the piece that it holds or stands on acts."""

from functools import lru_cache

from engine.geometry import Vec3, facing
from game.sim.command import Command
from game.sim.controller import launch_from_lift
from game.sim.momentum import landed
from game.sim.movement_mode import FinishedMove, MoveIntent
from game.sim.state import AirMoves, Body, Event, EventKind, ModeId, State
from game.sim.teleport import rearm_teleporters
from game.sim.world import World

_FRESH = AirMoves()
_facing = lru_cache(maxsize=16)(facing)


def advance(
    world: World, state: State, body: Body, command: Command, intent: MoveIntent, events: list[Event]
) -> State:
    """The next tick's state, given the body at the end of its move."""
    tick = state.tick + 1
    furthest = state.furthest
    ground = body.ground
    stood_on = state.body.ground
    if world.modes:
        state = _after_modes(world, state._replace(body=body), FinishedMove(state, command, intent, events))
        body = state.body
    if body.arrived:
        body = rearm_teleporters(world, tick, body)
    if ground is not None:
        floor = world.piece(ground)
        if ground != stood_on:
            if stood_on is None:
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


def _after_modes(world: World, state: State, move: FinishedMove) -> State:
    """The state with the body in the mode that its move has left it in, or that it has caught hold in."""
    intent = move.intent
    mode = intent.mode
    if mode and (state.body.ground is None or mode.lasts_on_ground(state)):
        state = state.holding(intent.held).in_mode(mode.number, afresh=intent.event is not None)
    else:
        state = state.holding(None).in_mode(ModeId.FOOT)
    for each in world.modes:
        state = each.after_move(world, state, move)
    body = state.body
    if state.held is not None and move.before.held is None:
        move.events.append(Event(EventKind.GRAB, body.position, state.held))
    if state.supported and (body.momentum or body.air != _FRESH):
        state = state._replace(body=landed(body)._replace(air=_FRESH))
    return state


def best_distance(world: World, state: State, position: Vec3) -> float:
    """The run's greatest distance forward from the spawn, counting this position."""
    ahead_x, ahead_z = _facing(world.forward)
    spawn_x, _, spawn_z = world.spawn
    along = (position[0] - spawn_x) * ahead_x + (position[2] - spawn_z) * ahead_z
    return along if along > state.distance else state.distance
