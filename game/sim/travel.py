"""One tick's move, with each trigger acting at the moment that the body meets it.

A death or a teleport ends the tick there. A button that turns a signal on changes the course at once, so
the rest of the move is made again from that point.
"""

from itertools import pairwise

from engine.geometry import Vec3, mix, scaled, subtract
from engine.tilted import norm
from game.sim.abilities import with_loans
from game.sim.collision import STRIDE_METRES, Nearby, Stride, overlaps_any, slide, solid_shapes
from game.sim.laps import stages_left
from game.sim.shove import shove_or_crush, shoved_clear
from game.sim.signals import press_buttons
from game.sim.state import Body, Event, EventKind, State
from game.sim.teleport import teleported
from game.sim.triggers import contacts, in_trigger, is_unshielded
from game.sim.world import World

MOST_SWITCHES = 4  # in one tick. Any more signals come on at its end, so a heap of buttons stays cheap.


def travel(
    world: World, state: State, origin: Vec3, body: Body, move: Vec3, events: list[Event]
) -> tuple[State, Body | None]:
    """The state with all that the triggers did, and the body where the move ends.

    `origin` is where the body was before anything that appeared this tick shoved it.
    If the tick ended early, the body is None and the state is already the next tick's.
    """
    moved, path, pieces = slide(body, move, world.near(body.position), state)
    if moved and origin == body.position and _same_triggers(state, path, pieces):
        return state, moved

    triggers = TriggerPass(world, state, events)
    while True:
        if origin != body.position:
            path = _shove_strides(origin, path[0]) + path
            pieces = world.near(origin)
        stop = triggers.act_along(path, pieces)
        if stop is None:
            return triggers.completed(moved) if moved else triggers.crushed(path[-1][1])
        if triggers.is_over:
            return triggers.collected(set()), None  # the dead and the teleported are in no trigger

        # A signal has come on, and may have put a solid round the body.
        tick, origin, velocity, ground = stop
        world = triggers.world
        body = body._replace(position=origin, velocity=velocity, ground=ground)
        now = triggers.state._replace(tick=state.tick, body=body)
        switched = [entry for entry in world.solids.near(origin) if entry[1].switched]
        if overlaps_any(solid_shapes(switched, now, tick), origin):
            cleared = shoved_clear(world, now, tick)
            if cleared is None:
                return triggers.crushed(origin)
            body = cleared.body
        share = state.tick + 1 - tick
        moved, path, pieces = slide(body, scaled(move, share), world.near(body.position), now, share)


def _same_triggers(state: State, path: list[Stride], pieces: Nearby) -> bool:
    """Whether the body is in just the triggers that it was in, and none is a teleporter, as is usual."""
    touched = []
    for index, piece in pieces:
        if piece.has_trigger and any(in_trigger(piece, stride) for stride in path[1:]):
            if piece.leads_to:
                return False
            touched.append(index)
    return tuple(sorted(touched)) == state.touching


class TriggerPass:
    """What the triggers have done so far in one tick. Its state is the next tick's."""

    def __init__(self, world: World, state: State, events: list[Event]) -> None:
        self.world = world
        self.state = state._replace(tick=state.tick + 1)
        self.is_over = False  # whether a death or a teleport has ended the tick
        self._before = state
        self._events = events
        # A teleporter that could not send the body tries again.
        self._inside = {index for index in state.touching if not world.piece(index).leads_to}
        self._met: set[int] = set()
        # A heap may hold thousands of these, so they go into the state together.
        self._coins: list[int] = []
        self._power_ups: set[int] = set()
        self._buttons: list[int] = []
        self._signals = {signal for signal, _ in state.progress.signals}
        self._switches = 0
        self._shut_exits: set[str] = set()

    def act_along(self, path: list[Stride], pieces: Nearby) -> Stride | None:
        """Let triggers act along a path. Returns where one ended the tick or changed the course, if any."""
        triggers = [entry for entry in pieces if entry[1].has_trigger]
        for start, end in pairwise(path):
            if entered := self._entered(triggers, end):
                for index, contact in contacts(self.world, self.state, entered, start, end):
                    if self._act(index, contact[1]):
                        return contact
        return None

    def completed(self, body: Body) -> tuple[State, Body | None]:
        """The result of a move that was made in full."""
        before = self._before
        signals = self.state.progress.signals
        state = self.collected(self._met)._replace(body=body)
        if state.progress.signals != signals:
            state = shove_or_crush(self.world, state, self._events)
            if self._events[-1].kind is EventKind.HURT:
                return state, None
        return state._replace(tick=before.tick, body=before.body), state.body

    def crushed(self, position: Vec3) -> tuple[State, None]:
        """The result of a move that ended with the body crushed at a position."""
        self._events.append(Event(EventKind.HURT, position))
        self._move_to(position)
        return self.collected(set()), None

    def _entered(self, triggers: Nearby, stride: Stride) -> Nearby:
        """The triggers that the body is newly in at the end of a stride."""
        self._move_to(stride[1])
        entered = []
        for index, piece in triggers:
            if index in self._met or not in_trigger(piece, stride):
                continue
            if index in self._inside:
                self._met.add(index)
            elif is_unshielded(self.world, self.state, piece):
                entered.append((index, piece))
        return entered

    def _act(self, index: int, position: Vec3) -> bool:
        """Let one trigger act. True if the move cannot go on as it was."""
        self._met.add(index)
        if self.state.finished or position[1] < self.world.fall_height:
            return False
        self.state, kind = self.world.piece(index).touch(self.world, self.state, index)
        if kind is None or (kind is EventKind.TELEPORT and not self._teleport(index)):
            return False
        self._events.append(Event(kind, position, index))
        if kind is EventKind.COIN:
            self._coins.append(index)
        elif kind is EventKind.POWER_UP:
            self._power_ups.add(index)
        elif kind is EventKind.CHECKPOINT:
            self._keep_buttons()
            self._try_finishes_again()
        elif kind is EventKind.PRESS:
            return self._press(index)
        elif kind is EventKind.HURT:
            self._move_to(position)
            self.is_over = True
        return self.is_over

    def _keep_buttons(self) -> None:
        """Note the buttons that are down at a checkpoint, and which of them are still waiting."""
        progress = self.state.progress
        delayed = (i for i in self._buttons if self.world.piece(i).delay_ticks and i not in progress.pressed)
        waiting = frozenset(dict(progress.delays)).union(delayed)
        self.state = self.state.with_progress(kept=progress.pressed.union(self._buttons), kept_delays=waiting)

    def _try_finishes_again(self) -> None:
        """A finish that the body is in as it opens acts as if it were entered."""
        if self.world.counts_stages and not stages_left(self.world, self.state):
            finishes = {index for index in self._inside | self._met if self.world.piece(index).wins}
            self._inside -= finishes
            self._met -= finishes

    def _teleport(self, index: int) -> bool:
        """Send the body through a teleporter. False if its exit is not ready."""
        exit_ = self.world.piece(index).leads_to
        there = None if exit_ in self._shut_exits else teleported(self.world, self.state, index)
        if there is None:
            self._shut_exits.add(exit_)
            return False
        self.state = there
        self.is_over = True
        return True

    def _press(self, index: int) -> bool:
        """Press a button. True if that turns a signal on now, and so changes the course."""
        self._buttons.append(index)
        button = self.world.piece(index)
        signal = self.world.names.signals[button.turns_on]
        if self._switches == MOST_SWITCHES or signal in self._signals or button.delay_ticks:
            return False
        self._switches += 1
        self._signals.add(signal)
        self._shut_exits.clear()
        self.state = press_buttons(self.world, self.state, self._buttons, [])
        self._buttons = []
        self.world = self.world.under(self.state)
        return True

    def _move_to(self, position: Vec3) -> None:
        self.state = self.state.with_body(position=position)

    def collected(self, touching: set[int]) -> State:
        """The state with its coins, loans and buttons, for a body that ends the tick in these triggers."""
        state = self.state._replace(touching=tuple(sorted(touching)))
        if self._coins:
            state = state.with_progress(coins=state.progress.coins.union(self._coins))
        if self._power_ups:
            state = with_loans(state, self._power_ups)
        left = sorted((self._inside | self._met) - touching)
        if self._buttons:
            state = press_buttons(self.world, state, self._buttons, [])
        if not state.progress.pressed.isdisjoint(left):
            state = press_buttons(self.world, state, [], left)
        return state


def _shove_strides(origin: Vec3, end: Stride) -> list[Stride]:
    """The strides of a shove. It takes no time, but it meets the triggers on its way."""
    tick, position, velocity, ground = end
    count = int(norm(subtract(position, origin)) / STRIDE_METRES) + 1
    return [(tick, mix(origin, position, n / count), velocity, ground) for n in range(count)]
