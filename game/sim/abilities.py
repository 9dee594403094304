"""What a player can do beyond running and jumping: what the course grants, and what power-ups lend."""

from collections.abc import Collection
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.sim.command import Command
from game.sim.physics import Physics
from game.sim.state import State
from game.sim.world import World

LOW_GRAVITY = 0.45  # a share of the course's


class Loan(NamedTuple):
    """The time left on a power that a power-up has lent."""

    ticks: int
    total_ticks: int
    power: str
    piece: int


def has_power(world: World, state: State, power: str) -> bool:
    """Whether the player has an ability, or low gravity, just now."""
    if power in world.abilities:
        return True
    return power in world.powers and any(world.piece(i).lends == power for i, _ in state.progress.timers)


def loans(world: World, state: State) -> list[Loan]:
    """The longest loan of each power that the course does not grant anyway, the soonest to end first."""
    longest = dict[str, Loan]()
    for index, started in state.progress.timers if world.powers else ():
        piece = world.piece(index)
        if piece.lends and piece.lends not in world.abilities:
            loan = Loan(started + piece.timer_ticks - state.tick, piece.timer_ticks, piece.lends, index)
            longest[loan.power] = max(longest.get(loan.power, loan), loan)
    return sorted(longest.values())


def with_loans(state: State, power_ups: set[int]) -> State:
    """The state with the timers of these power-ups started, or started again."""
    others = (timer for timer in state.progress.timers if timer[0] not in power_ups)
    return state.with_progress(timers=(*others, *((index, state.tick) for index in sorted(power_ups))))


def physics_of(world: World, state: State) -> Physics:
    """The course's physics, as the player's power-ups leave them."""
    if world.powers and has_power(world, state, "low_gravity"):
        return with_low_gravity(world.physics)
    return world.physics


def lightest(physics: Physics, powers: Collection[str]) -> Physics:
    """The physics, with low gravity if that is among the powers."""
    return with_low_gravity(physics) if "low_gravity" in powers else physics


@lru_cache(maxsize=8)
def with_low_gravity(physics: Physics) -> Physics:
    return replace(physics, gravity=physics.gravity * LOW_GRAVITY)


def allowed(world: World, command: Command) -> Command:
    """The command without a dive if the course has none, so that the key does not even start the clock."""
    return command._replace(dive=False) if command.dive and "dive" not in world.powers else command
