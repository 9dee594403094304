"""How triggers act under rules 1 and 2: together, in file order, once the whole move has been made."""

from game.sim.collision import Nearby, swept
from game.sim.respawn import floor_is_off
from game.sim.shove import out_of_the_way
from game.sim.signals import pressing
from game.sim.state import Body, Event, EventKind, State
from game.sim.teleport import teleported
from game.sim.triggers import reaches
from game.sim.world import World


def touch_all(world: World, state: State, before: Body, pieces: Nearby, events: list[Event]) -> State:
    """Let each trigger that the body has just entered act."""
    position = state.body.position
    touching = tuple([i for i, piece in pieces if swept(piece, before.position, position, state.tick - 1)])
    if touching == state.touching:
        return state
    # A heap may hold thousands of triggers, so nothing here is done once for each pair of them.
    inside = set(state.touching)
    if state.rules.solids_shield:
        touching = tuple([i for i in touching if i in inside or reaches(world, state, world.piece(i))])
    state = state._replace(touching=touching)
    touched = dict[EventKind, list[int]]()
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
        state = out_of_the_way(world, pressing(world, state, buttons, left), events)
    if pads := touched.get(EventKind.CHECKPOINT):
        now = world.under(state)
        is_trap = buttons and floor_is_off(now, now.piece(pads[-1]).shape_at(state.tick), state)
        state = state.with_progress(kept=before if is_trap else state.progress.pressed)
    for index in touched.get(EventKind.TELEPORT, [])[:1]:
        if not state.finished and (there := teleported(world.under(state), state, index)):
            events.append(Event(EventKind.TELEPORT, state.body.position, index))
            state = there
    return state
