"""The safe ground between sections: the start, the rest islands and the finish."""

from engine.geometry import cos_sin
from game.courses.generator.scenery import flower, roots, tree
from game.courses.generator.trail import Trail
from game.pieces.checkpoint import Checkpoint
from game.pieces.finish import Finish
from game.pieces.piece import Piece
from game.pieces.prop import Prop

PAD_METRES = 5.4  # most of the width between the trees, so that the way across leads over it
ARCH_METRES = 7.0  # high enough for the camera to pass under
ARCH_STONES = 11


def start_island(trail: Trail, name: str, hint: str) -> None:
    """The first island, with its pad at the origin, where the player spawns."""
    trail.edge = 0.0, 0.0, 6.0
    _furnish(trail, _island(trail, 13.0, 12.0, ease=0.0), name, hint)


def rest_island(trail: Trail, name: str, hint: str) -> None:
    _furnish(trail, _island(trail, 9.5, 10.0, ease=0.85), name, hint)


def finish_island(trail: Trail) -> None:
    """A broad island, under an arch that can be seen from several stages back."""
    island = _island(trail, 16.0, 15.0, ease=0.85)
    trail.put(island, Finish, (0.0, 0.0, 1.0), (6.0, 4.0, 6.0))
    blocks = trail.theme.blocks
    for stone in range(ARCH_STONES):
        cos, sin = cos_sin(180 * stone / (ARCH_STONES - 1))
        place = ARCH_METRES * cos, ARCH_METRES * sin, 1.0
        trail.put(island, Prop, place, (1.7, 1.7, 1.7), model="rock", color=blocks[stone % len(blocks)])
    for right, ahead in ((-6.0, 5.5), (-2.2, 6.2), (2.2, 6.2), (6.0, 5.5)):
        trail.pieces.append(tree(trail.rng, trail.theme, island, right, ahead))
    for right, ahead in ((-4.5, -5.0), (-4.5, -2.5), (4.5, -5.0), (4.5, -2.5)):
        trail.pieces.append(flower(trail.rng, trail.theme, island, right, ahead))


def _island(trail: Trail, width: float, depth: float, ease: float) -> Piece:
    island = trail.hop(width, depth, ease=ease, thick=1.6, color=trail.theme.grass, surface="grass")
    trail.pieces += roots(island)
    return island


def _furnish(trail: Trail, island: Piece, name: str, hint: str) -> None:
    """The checkpoint, arrows, and plants that keep to the sides, out of the camera's way."""
    rng = trail.rng
    theme = trail.theme
    right = island.size[0] / 2 - 1.0
    ahead = island.size[2] / 2 - 1.2
    size = PAD_METRES, 0.1, PAD_METRES
    trail.put(island, Checkpoint, (0.0, 0.0, 0.0), size, marker="flag", name=name, hint=hint)
    for hand in (-1, 1):  # one in the middle would be hidden behind the player
        trail.arrow(island, hand * 1.4, ahead, "yellow")
    # The flag has the far right corner.
    trail.pieces += (
        tree(rng, theme, island, -right, rng.between(0.0, ahead), 0.8),
        tree(rng, theme, island, right, rng.between(-1.5, 0.5), 0.7),
        flower(rng, theme, island, -right, rng.between(-ahead, -1.5)),
        flower(rng, theme, island, right, rng.between(2.0, ahead)),
    )
