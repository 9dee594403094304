"""Buttons, and the signals that they hold on. `World.under` says what those make of the course."""

from typing import NamedTuple

from game.sim.state import State
from game.sim.world import World


class Countdown(NamedTuple):
    """The time left on a signal that a timed button holds on."""

    ticks: int  # until the signal goes off
    total_ticks: int
    signal: str
    button: int


def countdowns(world: World, state: State) -> list[Countdown]:
    """A countdown for each signal that only timed buttons hold on, the soonest to end first."""
    started = dict(state.progress.timers)
    longest = dict[str, Countdown]()
    lasting = set[str]()
    for index in sorted(state.progress.pressed):
        button = world.piece(index)
        if total := button.timer_ticks:
            left = Countdown(
                started.get(index, state.tick) + total - state.tick, total, button.turns_on, index
            )
            longest[left.signal] = max(longest.get(left.signal, left), left)
        else:
            lasting.add(button.turns_on)
    return sorted(left for left in longest.values() if left.signal not in lasting)


def press_buttons(world: World, state: State, entered: list[int], left: list[int]) -> State:
    """The state once the body has entered some buttons and left others.

    A timed button stays down while it is touched, and its timer starts as it is left.
    """
    progress = state.progress
    held = set(entered)
    timers = [timer for timer in progress.timers if timer[0] not in held]
    timers += [(i, state.tick) for i in left if i in progress.pressed and world.piece(i).timer_ticks]
    return with_pressed(world, state.with_progress(timers=tuple(timers)), progress.pressed | held)


def with_pressed(world: World, state: State, pressed: frozenset[int]) -> State:
    """The state with just these buttons down. A signal that was on keeps the tick at which it came on."""
    since = dict(state.progress.signals)
    on = sorted({world.names.signals[world.piece(index).turns_on] for index in pressed})
    return state.with_progress(pressed=pressed, signals=tuple((n, since.get(n, state.tick)) for n in on))


def rewound(world: World, state: State) -> State:
    """The state with the checkpoint's buttons down, and every countdown and one-way path starting over.

    Giving back only the time that was left there could leave too little, every time.
    """
    kept = state.progress.kept
    timers = tuple((index, state.tick) for index in sorted(kept) if world.piece(index).timer_ticks)
    return with_pressed(world, state.with_progress(timers=timers, signals=(), rewound_tick=state.tick), kept)
