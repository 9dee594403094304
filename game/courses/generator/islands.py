"""The safe ground between sections: the start, the rest islands and the finish."""

from engine.geometry import cos_sin
from game.courses.generator.builder import ORIGIN
from game.courses.generator.route import RouteBuilder
from game.courses.generator.scenery import add_earth, add_flower, add_tree
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import Piece

PAD_METRES = 5.4  # most of the width between the trees, so that the way across leads over it
ARCH_METRES = 7.0  # high enough for the camera to pass under
ARCH_STONES = 11


def add_start_island(builder: RouteBuilder, name: str, hint: str) -> None:
    """Add the first island, with its pad at the origin, where the player spawns."""
    builder.edge = 0.0, 0.0, 6.0
    _add_checkpoint(builder, _island(builder, 13.0, 12.0, gap_scale=0.0), name, hint)


def add_rest_island(builder: RouteBuilder, name: str, hint: str) -> None:
    """Add the island between two sections, with the checkpoint of the second."""
    _add_checkpoint(builder, _island(builder, 9.5, 10.0), name, hint)


def add_finish_island(builder: RouteBuilder) -> None:
    """Add a broad island, under an arch that can be seen from several stages back."""
    island = _island(builder, 16.0, 15.0)
    builder.place_on(island, Finish, (0.0, 0.0, 1.0), (6.0, 4.0, 6.0))
    blocks = builder.theme.blocks
    for stone in range(ARCH_STONES):
        cos, sin = cos_sin(180 * stone / (ARCH_STONES - 1))
        place = ARCH_METRES * cos, ARCH_METRES * sin, 1.0
        builder.prop(island, "rock", blocks[stone % len(blocks)], place, (1.7, 1.7, 1.7))
    for right, ahead in ((-6.0, 5.5), (-2.2, 6.2), (2.2, 6.2), (6.0, 5.5)):
        add_tree(builder, island, right, ahead)
    for right, ahead in ((-4.5, -5.0), (-4.5, -2.5), (4.5, -5.0), (4.5, -2.5)):
        add_flower(builder, island, right, ahead)


def _island(builder: RouteBuilder, width: float, depth: float, gap_scale: float = 0.85) -> Piece:
    island = builder.jump_to(
        width, depth, gap_scale=gap_scale, thickness=1.6, color=builder.theme.grass, surface="grass"
    )
    add_earth(builder, island)
    return island


def _add_checkpoint(builder: RouteBuilder, island: Piece, name: str, hint: str) -> None:
    """Add the checkpoint, arrows, and plants that keep to the sides, out of the camera's way."""
    rng = builder.rng
    right = island.size[0] / 2 - 1.0
    ahead = island.size[2] / 2 - 1.2
    size = PAD_METRES, 0.1, PAD_METRES
    builder.place_on(island, Checkpoint, ORIGIN, size, marker="flag", name=name, hint=hint)
    for side in (-1, 1):  # one in the middle would be hidden behind the player
        builder.arrow(island, side * 1.4, ahead, "yellow")
    # The flag has the far right corner.
    add_tree(builder, island, -right, rng.between(0.0, ahead), 0.8)
    add_tree(builder, island, right, rng.between(-1.5, 0.5), 0.7)
    add_flower(builder, island, -right, rng.between(-ahead, -1.5))
    add_flower(builder, island, right, rng.between(2.0, ahead))
