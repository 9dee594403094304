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
    waiting = dict(state.progress.delays)
    longest = dict[str, Countdown]()
    lasting = set[str]()
    for index in sorted(state.progress.pressed):
        button = world.piece(index)
        if index in waiting:
            continue
        if total := button.timer_ticks:
            lasts = total - button.delay_ticks
            ticks = started.get(index, state.tick) + total - state.tick
            left = Countdown(min(ticks, lasts), lasts, button.turns_on, index)
            longest[left.signal] = max(longest.get(left.signal, left), left)
        else:
            lasting.add(button.turns_on)
    return sorted(left for left in longest.values() if left.signal not in lasting)


def names_on(world: World, state: State) -> frozenset[str]:
    """The names of the signals that are on."""
    return frozenset(world.piece(button).turns_on for button, _ in state.progress.signals)


def waiting_buttons(world: World, state: State) -> list[tuple[int, int]]:
    """Each button whose delay holds back a signal that is off, and the tick of its press."""
    on = names_on(world, state) if state.progress.delays else frozenset()
    return [delay for delay in state.progress.delays if world.piece(delay[0]).turns_on not in on]


def press_buttons(world: World, state: State, entered: list[int], left: list[int]) -> State:
    """The state once the body has entered some buttons and left others.

    A timed button stays down while it is touched, and its timer starts as it is left. A delay runs
    from the first press.
    """
    progress = state.progress
    held = set(entered)
    timers = [timer for timer in progress.timers if timer[0] not in held]
    timers += [(i, state.tick) for i in left if i in progress.pressed and world.piece(i).timer_ticks]
    delays = [(i, state.tick) for i in sorted(held - progress.pressed) if world.piece(i).delay_ticks]
    state = state.with_progress(timers=tuple(timers), delays=(*progress.delays, *delays))
    return with_pressed(world, state, progress.pressed | held)


def with_pressed(world: World, state: State, pressed: frozenset[int]) -> State:
    """The state with just these buttons down. A signal that was on keeps the tick at which it came on."""
    since = dict(state.progress.signals)
    delays = tuple(delay for delay in state.progress.delays if delay[0] in pressed)
    acting = pressed.difference(dict(delays))
    on = sorted({world.names.signals[world.piece(index).turns_on] for index in acting})
    signals = tuple((n, since.get(n, state.tick)) for n in on)
    return state.with_progress(pressed=pressed, signals=signals, delays=delays)


def rewound(world: World, state: State) -> State:
    """The state with the checkpoint's buttons down, and each countdown, delay and path starting over.

    Giving back only the time that was left there could leave too little, every time.
    """
    kept = state.progress.kept
    timers = tuple((index, state.tick) for index in sorted(kept) if world.piece(index).timer_ticks)
    delays = tuple((index, state.tick) for index in sorted(kept & state.progress.kept_delays))
    state = state.with_progress(timers=timers, delays=delays, signals=(), rewound_tick=state.tick)
    return with_pressed(world, state, kept)
