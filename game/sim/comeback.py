"""Coming back safely. A spot is judged by playing on from it, so every danger is known and none is named."""

from itertools import islice

from game.sim.attempt import attempt
from game.sim.collision import swept, within_reach
from game.sim.command import IDLE, Command
from game.sim.physics import STEP_METRES
from game.sim.spots import is_clear, spots_round
from game.sim.state import DEATHS, Body, Event, EventKind, State
from game.sim.world import World

GRACE_TICKS = 60  # someone who comes back and does nothing is safe for at least this long
MOST_SPOTS = 100  # that are tried out for one respawn


def with_room(world: World, state: State) -> State:
    """A run's first state, moved aside if the body does not fit where it is."""
    crushed = Event(EventKind.HURT, state.body.position) in attempt(world, state, IDLE)[1]
    return _elsewhere(world, state) if crushed or not is_clear(world, state, state.body.position) else state


def respawned(world: World, state: State) -> State:
    """The state back at its checkpoint, or the nearest safe spot to it, with every timer stopped."""
    state = _at_usual_spot(world, state._replace(touching=()).with_progress(timers=(), zone=None))
    return _elsewhere(world, state) if state.rules.safe_respawns and not _is_safe(world, state) else state


def waited(world: World, state: State, command: Command) -> State:
    """Until the usual spot is safe. After a while, a player who asks gets it as soon as it is there."""
    ticks, back = state.body.waited_ticks, _at_usual_spot(world, state)
    if _is_safe(world, back, 1 if ticks >= GRACE_TICKS and command != IDLE else GRACE_TICKS):
        return back
    return state._replace(body=Body(back.body.position, waited_ticks=ticks + 1))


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
