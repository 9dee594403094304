"""One tick without the respawn: run timers, steer, move, and let what is touched or underfoot act."""

from game.sim.advance import advance, best_distance
from game.sim.command import IDLE, Command
from game.sim.controller import control_on_foot
from game.sim.file_order import travel_in_file_order
from game.sim.movement_mode import MoveIntent
from game.sim.movement_modes import MODES
from game.sim.shove import shove_or_crush
from game.sim.signals import with_pressed
from game.sim.state import Event, EventKind, State
from game.sim.travel import travel
from game.sim.world import World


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
    if state.progress.timers:
        state = _expire_timers(world, state, events)
        if events and events[-1].kind is EventKind.HURT and state.rules.acts_in_order:
            return state._replace(tick=state.tick + 1), events
    world = world.under(state)
    intent = _intent(world, state, command)
    if intent.jumped:
        events.append(Event(EventKind.JUMP, state.body.position, state.body.ground))
    if not state.rules.acts_in_order:
        return travel_in_file_order(world, state, intent, events)

    state, body = travel(world, state, origin, intent.body, intent.move, events)
    if body is None:
        return state._replace(distance=best_distance(world, state, state.body.position)), events
    state = advance(world.under(state), state, body, intent, events)
    if body.position[1] < world.fall_height:
        events.append(Event(EventKind.FALL, body.position))
    return state, events


def _intent(world: World, state: State, command: Command) -> MoveIntent:
    """What the body tries to do, in the first movement mode that takes it, or else on foot."""
    if world.has_modes:
        for mode in MODES:
            if intent := mode.control(world, state, command):
                return intent
    return control_on_foot(world, state, command)


def _expire_timers(world: World, state: State, events: list[Event]) -> State:
    """The state without the timers that end this tick, and with their buttons released.

    This comes before the move, so that a block which returns this tick moves the body out of its way.
    """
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
        state = shove_or_crush(world, with_pressed(world, state, progress.pressed - released), events)
    return state
