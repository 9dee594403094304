"""One tick of intent. People, replays and the solver all speak through it."""

from typing import NamedTuple

from engine.geometry import length

FULL_TILT = 127


class Command(NamedTuple):
    """One tick's input. The stick is in world space, each axis a whole number within ±FULL_TILT."""

    x: int = 0
    z: int = 0
    jump: bool = False
    respawn: bool = False
    dive: bool = False


IDLE = Command()


def steer(x: float, z: float, jump: bool = False, respawn: bool = False, dive: bool = False) -> Command:
    """The command for a world direction. Anything longer than 1 is full speed."""
    scale = FULL_TILT / max(1.0, length(x, z))
    return Command(round(x * scale), round(z * scale), jump, respawn, dive)
