"""One tick of the game. It knows no clock, device, sound or random state."""

from functools import lru_cache
from itertools import islice

from engine.geometry import add, around, clamp, facing
from game.sim.collision import Nearby, in_the_open, slide, strayed, swept, within_reach
from game.sim.command import IDLE, Command
from game.sim.controller import control, thrown
from game.sim.fixture import Fixture
from game.sim.physics import STEP_METRES
from game.sim.respawn import stand
from game.sim.rules import LATEST, Rules
from game.sim.spots import is_clear, spots_round
from game.sim.state import DEATHS, Body, Event, EventKind, State
from game.sim.world import World

GRACE_TICKS = 60  # someone who comes back and does nothing is safe for at least this long
MOST_SPOTS = 100  # that are tried out for one respawn

_facing = lru_cache(maxsize=16)(facing)


def start(world: World, rules: Rules = LATEST) -> State:
    """The state in which every run begins. It is at the spawn unless there is no room there."""
    state = State(0, Body(world.spawn), rules=rules)
    state = state._replace(body=stand(world, world.spawn, state))
    return _elsewhere(world, state) if rules.safe_respawns and not _has_room(world, state) else state


def respawned(world: World, state: State) -> State:
    """The state back at its checkpoint, or the nearest safe spot to it, with every timer stopped."""
    state = _at_usual_spot(world, state._replace(touching=()).with_progress(timers=(), zone=None))
    return _elsewhere(world, state) if state.rules.safe_respawns and not _is_safe(world, state) else state


def step(world: World, state: State, command: Command) -> tuple[State, list[Event]]:
    """The state one tick later, and what happened on the way."""
    state, events = attempt(world, state, command)
    asked = command.respawn and not state.finished
    if asked or (events and any(event.kind in DEATHS for event in events)):
        state = respawned(world, state.with_progress(respawns=state.progress.respawns + (not state.finished)))
        events.append(Event(EventKind.RESPAWN, state.body.position, state.body.ground))
    return state, events


def attempt(world: World, state: State, command: Command) -> tuple[State, list[Event]]:
    """A step that leaves the dead where they died, for those who only ask whether a move works."""
    if state.progress.finish_tick is not None:
        command = IDLE
    elif state.progress.start_tick is None and command != IDLE:
        state = state.with_progress(start_tick=state.tick)
    if command.respawn:
        return state._replace(tick=state.tick + 1), []
    if state.body.waited_ticks:
        return _wait(world, state._replace(tick=state.tick + 1), command), []

    if state.progress.timers:
        state = _expire_timers(world, state)
    before = state.body
    wanted, move, jumped = control(world, state, command)
    events = [Event(EventKind.JUMP, before.position, before.ground)] if jumped else []
    near = world.near(before.position)
    pieces = within_reach(near, before.position, move)
    body = slide(wanted, move, pieces, state)
    if body and pieces and strayed(before.position, move, body.position):
        pieces, body = near, slide(wanted, move, near, state)
    if body is None:  # crushed
        return state._replace(tick=state.tick + 1), [Event(EventKind.HURT, before.position)]

    state = _advance(world, state, body, events)
    if pieces or state.touching:
        state = _touch(world, state, before, pieces, events)
    if body.position[1] < world.fall_height:
        events.append(Event(EventKind.FALL, body.position))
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
        if body.ground is None and floor.lift and state.rules.lifts_throw:
            vx, vy, vz = body.velocity
            body = body._replace(velocity=(vx, thrown(floor, tick, vy, world.physics), vz))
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
    if state.rules.solids_shield:
        touching = tuple(
            [i for i in touching if i in state.touching or _reaches(world, state, world.piece(i))]
        )
    for index in touching:
        if index not in state.touching and not state.finished:
            state, kind = world.piece(index).touch(world, state, index)
            if kind:
                events.append(Event(kind, position, index))
    return state._replace(touching=touching)


def _reaches(world: World, state: State, piece: Fixture) -> bool:
    """Whether no floor or wall is between a piece and the body. A kerb, or what it is sunk in, is neither."""
    if not piece.shielded:
        return True
    shape, (x, y, z) = piece.shape_at(state.tick), state.body.position
    near_x, near_z = shape.nearest(x, z)
    source = near_x, clamp(y, shape.y - shape.half_y, shape.y + shape.half_y) + STEP_METRES, near_z
    knees = add(state.body.position, (0.0, STEP_METRES, 0.0))
    return in_the_open(source, knees, world.within(around(source, knees)), state)


# Coming back. A spot is judged by playing on from it, so every kind of danger is known and none is named.


def _at_usual_spot(world: World, state: State) -> State:
    """A hazard that is crossing the checkpoint counts as entered already, so it passes by harmlessly."""
    body = world.respawn(state)
    hazards = tuple(
        index
        for index, piece in world.near(body.position)
        if swept(piece, body.position, body.position, state.tick)
        and piece.touch(world, state, index)[1] is EventKind.HURT
    )
    return state._replace(body=body, touching=hazards)


def _elsewhere(world: World, state: State) -> State:
    """At the nearest safe spot that wins nothing. If there is none, the body waits where it is."""
    for body in islice(spots_round(world, state, state.body.position), MOST_SPOTS):
        there = state._replace(body=body, touching=())
        if _is_safe(world, there, shunned=(*DEATHS, EventKind.CHECKPOINT, EventKind.FINISH)):
            return there
    return state._replace(body=Body(state.body.position, waited_ticks=1))


def _wait(world: World, state: State, command: Command) -> State:
    """Until the usual spot is safe. After a while, a player who asks gets it as soon as it is there."""
    waited, back = state.body.waited_ticks, _at_usual_spot(world, state)
    if _is_safe(world, back, 1 if waited >= GRACE_TICKS and command != IDLE else GRACE_TICKS):
        return back
    return state._replace(body=Body(back.body.position, waited_ticks=waited + 1))


def _has_room(world: World, state: State) -> bool:
    crushed = Event(EventKind.HURT, state.body.position) in attempt(world, state, IDLE)[1]
    return is_clear(world, state, state.body.position) and not crushed


def _is_safe(
    world: World, state: State, ticks: int = GRACE_TICKS, shunned: tuple[EventKind, ...] = DEATHS
) -> bool:
    """Whether a body that is left alone is clear now, and on its feet after `ticks` with no fall."""
    first, position = state.body, state.body.position
    if first.waited_ticks or not is_clear(world, state, position):
        return False
    if first.ground is not None and world.piece(first.ground).timer_ticks:
        ticks //= 2  # a floor that gives way is meant to hurry the player, and is fair for all that
    about = within_reach(world.near(position), position, (0.0, 0.0, 0.0))
    changing = any(piece.cycle_ticks or piece.timer_ticks for _, piece in about)
    for age in range(1, 10 * GRACE_TICKS):  # a spawn may be high above its floor
        state, events = attempt(world, state, IDLE)
        body, kinds = state.body, {event.kind for event in events}
        fell = (
            first.ground is not None and body.ground is None and body.position[1] < position[1] - STEP_METRES
        )
        if fell or not kinds.isdisjoint(shunned):
            return False
        footing = body.ground is not None or EventKind.STEP_ON in kinds
        if footing and (age >= ticks or (not changing and body[:3] == first[:3])):
            break
    return True
