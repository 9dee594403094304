"""Platforms that are solid only from above."""

from engine.geometry import Shape, Vec3
from engine.tilted import Tilted
from game.sim.physics import STEP_METRES
from game.sim.planes import column


def bears(shape: Shape, feet: Vec3, move: Vec3, kerb: float, lift: float) -> bool:
    """Whether a one-way platform is there for one stride: only if it could be nothing but a floor."""
    x, y, z = feet
    if isinstance(shape, Tilted):
        found = column(shape, x + move[0], z + move[2])
        return found is not None and found.tread == found.high <= y + STEP_METRES + lift
    return shape.y + shape.half_y <= y + kerb + lift
