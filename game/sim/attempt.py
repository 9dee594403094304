"""The body of a tick: steer, move, and let what is underfoot or touched act."""

from functools import lru_cache

from engine.geometry import add, around, facing
from game.sim.climbing import climb, find_hold, walked_off
from game.sim.collision import Nearby, in_the_open, slide, strayed, swept, within_reach
from game.sim.command import IDLE, Command
from game.sim.controller import control, thrown
from game.sim.fixture import Fixture
from game.sim.physics import STEP_METRES
from game.sim.respawn import floor_is_off, place_on
from game.sim.signals import pressing, with_pressed
from game.sim.spots import moved_clear
from game.sim.state import Body, Event, EventKind, State
from game.sim.teleport import rearmed, teleported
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
    if state.progress.timers:
        state = _expire_timers(world, state, events)
    world, before = world.under(state), state.body
    hold = find_hold(world, state, command) if world.has_ladders else None
    wanted, move, jumped = climb(world, state, command, hold) if hold else control(world, state, command)
    if jumped:
        events.append(Event(EventKind.JUMP, before.position, before.ground))
    near = world.near(before.position)
    pieces = within_reach(near, before.position, move)
    body = slide(wanted, move, pieces, state)
    if body and pieces and strayed(before.position, move, body.position):
        pieces, body = near, slide(wanted, move, near, state)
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
    if pieces or state.touching:
        state = _touch(world, state, before, pieces, events)
    if body.position[1] < world.fall_height:
        events.append(Event(EventKind.FALL, body.position))
    return state, events


def _expire_timers(world: World, state: State, events: list[Event]) -> State:
    """This comes before the move, so that a block which returns this tick moves the body out of its way."""
    tick, progress = state.tick + 1, state.progress
    running = tuple(
        [(i, started) for i, started in progress.timers if tick < started + world.piece(i).timer_ticks]
    )
    if running == progress.timers:
        return state
    state = state.with_progress(timers=running)
    if released := progress.pressed.intersection(dict(progress.timers).keys() - dict(running).keys()):
        events += [Event(EventKind.RELEASE, state.body.position, index) for index in sorted(released)]
        state = _out_of_the_way(world, with_pressed(world, state, progress.pressed - released), events)
    return state


def _out_of_the_way(world: World, state: State, events: list[Event]) -> State:
    """Clear of whatever a change of signals has put where the body is, or else crushed by it."""
    clear = moved_clear(world.under(state), state)
    if clear is None:
        events.append(Event(EventKind.HURT, state.body.position))
    return clear or state


def _advance(world: World, state: State, body: Body, events: list[Event]) -> State:
    """Move time and progress on, and let the piece underfoot act."""
    tick, furthest, ground = state.tick + 1, state.furthest, body.ground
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
    ahead_x, ahead_z = _facing(world.forward)
    along = (body.position[0] - world.spawn[0]) * ahead_x + (body.position[2] - world.spawn[2]) * ahead_z
    return State(tick, body, max(state.distance, along), furthest, *state[4:])


def _touch(world: World, state: State, before: Body, pieces: Nearby, events: list[Event]) -> State:
    """Let each trigger that the body has just entered act."""
    position = state.body.position
    touching = tuple([i for i, piece in pieces if swept(piece, before.position, position, state.tick - 1)])
    if touching == state.touching:
        return state
    # A heap may hold thousands of triggers, so nothing here is done once for each pair of them.
    inside = set(state.touching)
    if state.rules.solids_shield:
        touching = tuple([i for i in touching if i in inside or _reaches(world, state, world.piece(i))])
    state, touched = state._replace(touching=touching), dict[EventKind, list[int]]()
    for index in touching:
        if index not in inside and not state.finished:
            state, kind = world.piece(index).touch(world, state, index)
            if kind:
                touched.setdefault(kind, []).append(index)
                if kind is not EventKind.TELEPORT:
                    events.append(Event(kind, position, index))
    if touched or state.progress.pressed:
        state = _follow_up(world, state, touched, sorted(inside.difference(touching)), events)
    return state


def _follow_up(
    world: World, state: State, touched: dict[EventKind, list[int]], left: list[int], events: list[Event]
) -> State:
    """Do what the triggers have reported. A hurt is for `step` to deal with."""
    before = state.progress.pressed
    if coins := touched.get(EventKind.COIN):
        state = state.with_progress(coins=state.progress.coins.union(coins))
    if (buttons := touched.get(EventKind.PRESS, [])) or not state.progress.pressed.isdisjoint(left):
        state = _out_of_the_way(world, pressing(world, state, buttons, left), events)
    if pads := touched.get(EventKind.CHECKPOINT):
        now = world.under(state)
        is_trap = buttons and floor_is_off(now, now.piece(pads[-1]).shape_at(state.tick), state)
        state = state.with_progress(kept=before if is_trap else state.progress.pressed)
    for index in touched.get(EventKind.TELEPORT, [])[:1]:
        if not state.finished and (there := teleported(world.under(state), state, index)):
            events.append(Event(EventKind.TELEPORT, state.body.position, index))
            state = there
    return state


def _reaches(world: World, state: State, piece: Fixture) -> bool:
    """Whether no floor or wall is between a piece and the body. A kerb, or what it is sunk in, is neither."""
    if not piece.shielded:
        return True
    shape, (x, _, z) = piece.shape_at(state.tick), state.body.position
    near_x, near_z = shape.nearest(x, z)
    source = near_x, max(place_on(world, shape, state)[1], shape.y - shape.half_y) + STEP_METRES, near_z
    knees = add(state.body.position, (0.0, STEP_METRES, 0.0))
    return in_the_open(source, knees, world.solids.within(around(source, knees)), state)
