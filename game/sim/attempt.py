"""One tick without the respawn: run timers, steer, move, and let what is touched or underfoot act."""

from game.sim.abilities import allowed
from game.sim.advance import advance, best_distance
from game.sim.command import IDLE, Command
from game.sim.controller import control_on_foot
from game.sim.file_order import travel_in_file_order
from game.sim.laps import reset_for_lap
from game.sim.movement_mode import MoveIntent
from game.sim.state import Event, EventKind, State
from game.sim.timers import expire_timers
from game.sim.travel import travel
from game.sim.world import World


def attempt(world: World, state: State, command: Command) -> tuple[State, list[Event]]:
    """The state one tick later, and what happened on the way. The dead stay where they died."""
    command = allowed(world, command)
    if state.progress.finish_tick is not None:
        command = IDLE
    elif state.progress.start_tick is None and command != IDLE:
        state = state.with_progress(start_tick=state.tick)
    if command.respawn or state.body.waited_ticks:
        return state._replace(tick=state.tick + 1), []

    events: list[Event] = []
    origin = state.body.position
    if state.progress.timers or state.progress.delays:
        state = expire_timers(world, state, events)
        if events and events[-1].kind is EventKind.HURT and state.rules.acts_in_order:
            return state._replace(tick=state.tick + 1), events
    world = world.under(state)
    intent = _intent(world, state, command)
    if intent.event:
        events.append(Event(intent.event, state.body.position, state.body.ground))
    if not state.rules.acts_in_order:
        return travel_in_file_order(world, state, command, intent, events)

    lap = state.progress.lap
    state, body = travel(world, state, origin, intent.body, intent.move, events)
    if body is None:
        state = state._replace(distance=best_distance(world, state, state.body.position))
    else:
        state = advance(world.under(state), state, body, command, intent, events)
        if body.position[1] < world.fall_height:
            events.append(Event(EventKind.FALL, body.position))
    if state.progress.lap != lap:
        state = reset_for_lap(world, state, events)
    return state, events


def _intent(world: World, state: State, command: Command) -> MoveIntent:
    """What the body tries to do, in the first movement mode that takes it, or else on foot."""
    for mode in world.modes:
        if intent := mode.control(world, state, command):
            return intent
    return control_on_foot(world, state, command)
