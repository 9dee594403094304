"""The wind that fans blow on the body."""

from collections.abc import Collection, Iterable

from engine.geometry import Vec2, Vec3
from game.sim.state import State
from game.sim.world import World

WIND_PULL = 70.0  # how quickly rising air brings the body to its own speed, in m/s a second


def winds_on(world: World, state: State) -> dict[int, Vec3]:
    """The wind of each fan that the body is in."""
    winds = ((index, world.piece(index).wind(state.tick)) for index in state.touching)
    return {index: wind for index, wind in winds if wind}


def strongest(speeds: Iterable[float]) -> float:
    """The net of several winds along one axis: the strongest in each direction counts."""
    speeds = [0.0, *speeds]
    return max(speeds) + min(speeds)


def level_wind(gusts: Collection[tuple[int, Vec2]]) -> Vec2:
    """The speed that some fans give the body between them."""
    return strongest(x for _, (x, _) in gusts), strongest(z for _, (_, z) in gusts)
