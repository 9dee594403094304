"""The column of light over a checkpoint or a finish."""

from engine import meshes
from engine.color import Rgb
from engine.scene import Instance, Layer
from engine.tiles import Grid, Painting, decal, saturate
from game.pieces.patterns import lines
from game.pieces.piece import DrawState, Piece

LOW_BEAM_METRES = 1.4


@decal
def light_shafts(u: Grid, v: Grid) -> Painting:
    """Shafts of light that thin out towards the top."""
    shafts = lines(u * 7, 0.16, 0.14)
    return 0.0, saturate(0.98 - v) ** (1.5 - 0.75 * shafts) * (0.7 + 0.3 * shafts)


def beam(
    piece: Piece,
    now: DrawState,
    width: float,
    full_height: float,
    depth: float,
    alpha: float,
    lift: float = 0.0,
    color: Rgb | None = None,
) -> Instance:
    """A beam that stands on a piece. It sinks as the player comes near, or it would hide what lies beyond."""
    height = full_height + (LOW_BEAM_METRES - full_height) * now.nearness
    # Mirrored, the tube is inside out: only its far side is drawn, which never hides a player inside it.
    size = -width, height, depth
    return piece.standing_part(
        now, meshes.tube, size, lift, color=color, side=light_shafts, alpha=alpha, layer=Layer.LIGHT
    )
