"""How triggers act under rules 1 and 2: together, in file order, once the whole move has been made."""

from engine.geometry import Vec3
from game.sim.advance import advance
from game.sim.collision import Nearby, met_trigger, slide
from game.sim.command import Command
from game.sim.movement_mode import MoveIntent
from game.sim.respawn import floor_is_off
from game.sim.shove import shove_or_crush
from game.sim.signals import press_buttons
from game.sim.state import Event, EventKind, State
from game.sim.teleport import teleported
from game.sim.triggers import is_unshielded
from game.sim.world import World


def travel_in_file_order(
    world: World, state: State, command: Command, intent: MoveIntent, events: list[Event]
) -> tuple[State, list[Event]]:
    """The rest of `attempt`, from the move onwards."""
    start = state.body.position
    body, _, pieces = slide(intent.body, intent.move, world.near(start), state)
    if body is None:  # crushed
        released = [event for event in events if event.kind is EventKind.RELEASE]
        return state._replace(tick=state.tick + 1), [*released, Event(EventKind.HURT, start)]
    state = _touch_all(world, advance(world, state, body, command, intent, events), start, pieces, events)
    if body.position[1] < world.fall_height:
        events.append(Event(EventKind.FALL, body.position))
    return state, events


def _touch_all(world: World, state: State, start: Vec3, pieces: Nearby, events: list[Event]) -> State:
    """Let each trigger that the body has just entered act."""
    position = state.body.position
    touching = tuple([i for i, piece in pieces if met_trigger(piece, start, position, state.tick - 1)])
    if touching == state.touching:
        return state
    # A heap may hold thousands of triggers, so nothing here is done once for each pair of them.
    inside = set(state.touching)
    if state.rules.solids_shield:
        touching = tuple([i for i in touching if i in inside or is_unshielded(world, state, world.piece(i))])
    state = state._replace(touching=touching)
    touched = dict[EventKind, list[int]]()
    for index in touching:
        if index not in inside and not state.finished:
            state, kind = world.piece(index).touch(world, state, index)
            if kind:
                touched.setdefault(kind, []).append(index)
                if kind is not EventKind.TELEPORT:
                    events.append(Event(kind, position, index))

    # Then the events that they reported take effect. `step` deals with a HURT.
    was_pressed = state.progress.pressed
    if coins := touched.get(EventKind.COIN):
        state = state.with_progress(coins=state.progress.coins.union(coins))
    buttons = touched.get(EventKind.PRESS, [])
    left = sorted(inside.difference(touching))
    if buttons or not was_pressed.isdisjoint(left):
        state = shove_or_crush(world, press_buttons(world, state, buttons, left), events)
    if pads := touched.get(EventKind.CHECKPOINT):
        now = world.under(state)
        is_trap = buttons and floor_is_off(now, now.piece(pads[-1]).shape_at(state.tick), state)
        state = state.with_progress(kept=was_pressed if is_trap else state.progress.pressed)
    teleporters = touched.get(EventKind.TELEPORT)
    if teleporters and not state.finished:
        arrival = teleported(world.under(state), state, teleporters[0])
        if arrival:
            events.append(Event(EventKind.TELEPORT, state.body.position, teleporters[0]))
            return arrival
    return state
