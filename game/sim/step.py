"""One tick of the game. It knows no clock, device, sound or random state."""

from functools import lru_cache

from engine.geometry import facing
from game.sim.collision import Nearby, slide, strayed, swept, within_reach
from game.sim.command import IDLE, Command
from game.sim.controller import control
from game.sim.respawn import stand
from game.sim.rules import LATEST, Rules
from game.sim.state import Body, Event, EventKind, State
from game.sim.world import World

_facing = lru_cache(maxsize=16)(facing)


def start(world: World, rules: Rules = LATEST) -> State:
    """The state in which every run begins."""
    state = State(0, Body(world.spawn), rules=rules)
    return state._replace(body=stand(world, world.spawn, state))


def respawned(world: World, state: State) -> State:
    """The state back at its checkpoint, with every timer stopped."""
    state = state._replace(touching=()).with_progress(timers=(), zone=None)
    body = world.respawn(state)
    return state._replace(body=body, touching=_hazards_at(world, state, body))


def step(world: World, state: State, command: Command) -> tuple[State, list[Event]]:
    """The state one tick later, and what happened on the way."""
    if state.progress.finish_tick is not None:
        command = IDLE
    elif state.progress.start_tick is None and command != IDLE:
        state = state.with_progress(start_tick=state.tick)
    if command.respawn:
        return _send_back(world, state._replace(tick=state.tick + 1), [])

    if state.progress.timers:
        state = _expire_timers(world, state)
    before = state.body
    floor = None if before.ground is None else world.piece(before.ground)
    wanted, move, jumped = control(state, command, world.physics, floor)
    events = [Event(EventKind.JUMP, before.position, before.ground)] if jumped else []
    near = world.near(before.position)
    pieces = within_reach(near, before.position, move)
    body = slide(wanted, move, pieces, state)
    if body and pieces and strayed(before.position, move, body.position):
        pieces, body = near, slide(wanted, move, near, state)
    if body is None:
        crushed = Event(EventKind.HURT, before.position)
        return _send_back(world, state._replace(tick=state.tick + 1), [crushed])

    state = _advance(world, state, body, events)
    if pieces or state.touching:
        state = _touch(world, state, before, pieces, events)
    if body.position[1] < world.fall_height:
        return _send_back(world, state, [*events, Event(EventKind.FALL, body.position)])
    if events and any(event.kind is EventKind.HURT for event in events):
        return _send_back(world, state, events)
    return state, events


def _expire_timers(world: World, state: State) -> State:
    """This comes before the move, so that a block which returns this tick moves the body out of its way."""
    tick = state.tick + 1
    running = tuple(
        (i, started) for i, started in state.progress.timers if tick < started + world.piece(i).timer_ticks
    )
    return state if running == state.progress.timers else state.with_progress(timers=running)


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
    ahead_x, ahead_z = _facing(world.forward)
    along = (body.position[0] - world.spawn[0]) * ahead_x + (body.position[2] - world.spawn[2]) * ahead_z
    return State(tick, body, max(state.distance, along), furthest, *state[4:])


def _touch(world: World, state: State, before: Body, pieces: Nearby, events: list[Event]) -> State:
    """Let each trigger that the body has just entered act."""
    position = state.body.position
    touching = tuple([i for i, piece in pieces if swept(piece, before.position, position, state.tick - 1)])
    if touching == state.touching:
        return state
    for index in touching:
        if index not in state.touching and not state.finished:
            state, kind = world.piece(index).touch(world, state, index)
            if kind:
                events.append(Event(kind, position, index))
    return state._replace(touching=touching)


def _send_back(world: World, state: State, events: list[Event]) -> tuple[State, list[Event]]:
    state = respawned(world, state.with_progress(respawns=state.progress.respawns + (not state.finished)))
    return state, [*events, Event(EventKind.RESPAWN, state.body.position, state.body.ground)]


def _hazards_at(world: World, state: State, body: Body) -> tuple[int, ...]:
    """A hazard that is crossing the checkpoint counts as entered already, so it passes by harmlessly."""
    return tuple(
        index
        for index, piece in world.near(body.position)
        if swept(piece, body.position, body.position, state.tick)
        and piece.touch(world, state, index)[1] is EventKind.HURT
    )
