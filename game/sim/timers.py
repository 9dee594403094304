"""The timers and delays that end as a tick begins."""

from game.sim.abilities import has_power
from game.sim.shove import shove_or_crush
from game.sim.signals import with_pressed
from game.sim.state import Event, EventKind, State
from game.sim.world import World


def expire_timers(world: World, state: State, events: list[Event]) -> State:
    """The state without the timers and delays that end this tick, and with the signals as that leaves them.

    This comes before the move, so that a block which returns this tick moves the body out of its way.
    """
    tick = state.tick + 1
    progress = state.progress
    running = tuple([(i, since) for i, since in progress.timers if tick < since + world.piece(i).timer_ticks])
    delays = tuple([(i, since) for i, since in progress.delays if tick < since + world.piece(i).delay_ticks])
    if running == progress.timers and delays == progress.delays:
        return state
    state = state.with_progress(timers=running, delays=delays)
    ended = dict(progress.timers).keys() - dict(running).keys()
    due = dict(progress.delays).keys() - dict(delays).keys()
    if world.powers:
        state = _end_loans(world, state, [i for i in sorted(ended) if world.piece(i).lends], events)
    released = progress.pressed.intersection(ended)
    if released or due:
        events += [Event(EventKind.SIGNAL, state.body.position, index) for index in sorted(due)]
        events += [Event(EventKind.RELEASE, state.body.position, index) for index in sorted(released)]
        switched = with_pressed(world, state._replace(tick=tick), progress.pressed - released)
        state = shove_or_crush(world, switched._replace(tick=state.tick), events)
    return state


def _end_loans(world: World, state: State, power_ups: list[int], events: list[Event]) -> State:
    """Report the powers that are lost. A power-up that the body is still in is taken again, as if entered."""
    for index in power_ups:
        if index in state.touching:
            state = state._replace(touching=tuple(other for other in state.touching if other != index))
        elif not has_power(world, state, world.piece(index).lends):
            events.append(Event(EventKind.POWER_DOWN, state.body.position, index))
    return state
