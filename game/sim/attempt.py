"""The body of a tick: steer, move, and let what is underfoot or touched act."""

from functools import lru_cache

from engine.geometry import Vec3, facing
from game.sim.climbing import climb, find_hold, walked_off
from game.sim.collision import slide
from game.sim.command import IDLE, Command
from game.sim.controller import control, thrown
from game.sim.file_order import touch_all
from game.sim.shove import out_of_the_way
from game.sim.signals import with_pressed
from game.sim.state import Body, Event, EventKind, State
from game.sim.teleport import rearmed
from game.sim.travel import travel
from game.sim.world import World

_facing = lru_cache(maxsize=16)(facing)


def attempt(world: World, state: State, command: Command) -> tuple[State, list[Event]]:
    """The state one tick later, and what happened on the way. The dead stay where they died."""
    if state.progress.finish_tick is not None:
        command = IDLE
    elif state.progress.start_tick is None and command != IDLE:
        state = state.with_progress(start_tick=state.tick)
    if command.respawn or state.body.waited_ticks:
        return state._replace(tick=state.tick + 1), []

    events: list[Event] = []
    origin = state.body.position
    in_order = state.rules.acts_in_order
    if state.progress.timers:
        state = _expire_timers(world, state, events)
        if in_order and events and events[-1].kind is EventKind.HURT:
            return state._replace(tick=state.tick + 1), events
    world = world.under(state)
    before = state.body
    hold = find_hold(world, state, command) if world.has_ladders else None
    wanted, move, jumped = climb(world, state, command, hold) if hold else control(world, state, command)
    if jumped:
        events.append(Event(EventKind.JUMP, before.position, before.ground))
    if in_order:
        state, body = travel(world, state, origin, wanted, move, events)
        if body is None:
            return state._replace(distance=_distance(world, state, state.body.position)), events
        world = world.under(state)
    else:
        body, _, pieces = slide(wanted, move, world.near(before.position), state)
        if body is None:  # crushed
            released = [event for event in events if event.kind is EventKind.RELEASE]
            return state._replace(tick=state.tick + 1), [*released, Event(EventKind.HURT, before.position)]

    if world.has_ladders:
        ladder = None
        if body.ground is None and not jumped:
            ladder = hold.ladder if hold else walked_off(world, state, body)
        if ladder is not None and state.progress.ladder is None:
            events.append(Event(EventKind.GRAB, body.position, ladder))
        state = state if ladder == state.progress.ladder else state.with_progress(ladder=ladder)
    if body.arrived:
        body = rearmed(world, state.tick + 1, body)
    state = _advance(world, state, body, events)
    if not in_order and (pieces or state.touching):
        state = touch_all(world, state, before, pieces, events)
    if body.position[1] < world.fall_height:
        events.append(Event(EventKind.FALL, body.position))
    return state, events


def _expire_timers(world: World, state: State, events: list[Event]) -> State:
    """This comes before the move, so that a block which returns this tick moves the body out of its way."""
    tick = state.tick + 1
    progress = state.progress
    running = tuple(
        [(i, started) for i, started in progress.timers if tick < started + world.piece(i).timer_ticks]
    )
    if running == progress.timers:
        return state
    state = state.with_progress(timers=running)
    if released := progress.pressed.intersection(dict(progress.timers).keys() - dict(running).keys()):
        events += [Event(EventKind.RELEASE, state.body.position, index) for index in sorted(released)]
        state = out_of_the_way(world, with_pressed(world, state, progress.pressed - released), events)
    return state


def _advance(world: World, state: State, body: Body, events: list[Event]) -> State:
    """Move time and progress on, and let the piece underfoot act."""
    tick = state.tick + 1
    furthest = state.furthest
    ground = body.ground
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
            body = body._replace(velocity=(vx, thrown(floor, body.position, tick, vy, world.physics), vz))
        if body.carrier != (carrier := ground if floor.pace and state.rules.hops_ride else None):
            body = body._replace(carrier=carrier)
    return State(tick, body, _distance(world, state, body.position), furthest, *state[4:])


def _distance(world: World, state: State, position: Vec3) -> float:
    """The run's furthest from the spawn, now that it has come to a position."""
    ahead_x, ahead_z = _facing(world.forward)
    along = (position[0] - world.spawn[0]) * ahead_x + (position[2] - world.spawn[2]) * ahead_z
    return max(state.distance, along)
