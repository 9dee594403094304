"""One tick of the game. It knows no clock, device, sound or random state."""

from game.sim.abilities import allowed
from game.sim.attempt import attempt
from game.sim.command import Command
from game.sim.respawn import stand
from game.sim.rules import LATEST, Rules
from game.sim.safe_respawn import respawned, wait_to_respawn, with_clear_spawn
from game.sim.state import DEATHS, Body, Event, EventKind, State
from game.sim.world import World


def start(world: World, rules: Rules = LATEST) -> State:
    """The state in which every run begins."""
    state = State(0, Body(world.spawn), rules=rules)
    world = world.under(state)
    state = state._replace(body=stand(world, world.spawn, state))
    state = with_clear_spawn(world, state) if rules.safe_respawns else state
    return state.with_body(dive_held=False) if "dive" in world.powers else state


def step(world: World, state: State, command: Command) -> tuple[State, list[Event]]:
    """The state one tick later, and what happened on the way."""
    state, events = attempt(world, state, command)
    asked = command.respawn and not state.finished
    if asked or (events and any(event.kind in DEATHS for event in events)):
        state = respawned(world, state.with_progress(respawns=state.progress.respawns + (not state.finished)))
        events.append(Event(EventKind.RESPAWN, state.body.position, state.body.ground))
    elif state.body.waited_ticks:
        state = wait_to_respawn(world, state, allowed(world, command))
    return state, events
