"""What is only there to be looked at: plants, and wooded islets far out of reach."""

from collections.abc import Sequence

from engine.geometry import Vec3, length
from game.courses.generator.placing import moved, tidy, upon
from game.courses.generator.themes import Theme
from game.courses.rng import Rng
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.prop import Prop

ISLETS = 18
CLEAR_METRES = 21.0  # from an islet's edge to the centre line: beyond any jump, and the camera
APART_METRES = 21.0  # between the middles of two islets
WATER = "#5fd4ff"
EARTH = ("#b5743f", "#96603a")


def tree(rng: Rng, theme: Theme, ground: Piece, right: float, ahead: float, scale: float = 1.0) -> Prop:
    width = rng.between(1.7, 2.2) * scale
    size = width, width * (1.9 if theme.tree == "pine" else 1.5), width
    return upon(ground, Prop, (right, 0.0, ahead), size, model=theme.tree, color=rng.pick(theme.leaves))


def flower(rng: Rng, theme: Theme, ground: Piece, right: float, ahead: float) -> Prop:
    size = (0.55, rng.between(0.7, 1.0), 0.55)
    color = rng.pick(theme.blocks)
    return upon(ground, Prop, (right, 0.0, ahead), size, rng.whole(0, 89), model="flower", color=color)


def roots(island: Piece) -> list[Prop]:
    """The earth that tapers away under a floating island."""
    width, thick, depth = island.size
    return [
        upon(
            island,
            Prop,
            (0, -thick - drop, 0),
            (width * share, 1.6, depth * share),
            model="rock",
            color=color,
        )
        for share, drop, color in zip((0.78, 0.44), (1.3, 2.6), EARTH, strict=True)
    ]


def islets(rng: Rng, theme: Theme, route: Sequence[Vec3]) -> list[Piece]:
    """Islets spread along both sides of the route, every fifth of them a large one with a waterfall."""
    spots: list[Vec3] = []
    pieces: list[Piece] = []
    for number in range(ISLETS):
        near = route[number * (len(route) - 1) // (ISLETS - 1)]
        is_large = number % 5 == 2
        width = rng.between(12.0, 15.0) if is_large else rng.between(4.5, 7.5)
        clear = CLEAR_METRES + width * 0.7
        for _ in range(12):
            yaw = rng.whole(20, 150) * (1 if number % 2 else -1)
            spot = tidy(moved(near, yaw, (0.0, rng.between(-8.0, 4.0), rng.between(clear, clear + 12))))
            if _is_clear(spot, route, clear) and _is_clear(spot, spots, APART_METRES):
                size = tidy((width, 1.6, width * rng.between(0.8, 1.0)))
                ground = Platform(
                    position=spot, size=size, yaw=float(yaw), color=theme.grass, surface="grass"
                )
                pieces += ground, *roots(ground), *(_grove if is_large else _copse)(rng, theme, ground)
                spots.append(spot)
                break
    return pieces


def _is_clear(spot: Vec3, points: Sequence[Vec3], metres: float) -> bool:
    return all(length(x - spot[0], z - spot[2]) >= metres for x, _, z in points)


def _copse(rng: Rng, theme: Theme, ground: Piece) -> list[Prop]:
    """A big tree fills the islet, so that nobody takes it for a place to land."""
    width = ground.size[0]
    place = 0.3 * width, -0.2, -0.2 * width
    boulder = upon(ground, Prop, place, (1.3, 1.1, 1.1), 25, model="rock", color="gray")
    return [tree(rng, theme, ground, -0.1 * width, 0.0, width / 3.4), boulder]


def _grove(rng: Rng, theme: Theme, ground: Piece) -> list[Prop]:
    """Trees round a stream, which pours over the edge that faces the route."""
    width, _, depth = ground.size
    trees = [
        tree(rng, theme, ground, right * width, ahead * depth, scale)
        for right, ahead, scale in ((-0.28, 0.1, 2.4), (0.05, 0.28, 3.0), (0.3, -0.1, 1.8))
    ]
    return [
        *trees,
        upon(ground, Prop, (0.0, -0.2, -depth / 4), (2.4, 0.4, depth / 2 + 0.4), model="rock", color=WATER),
        upon(ground, Prop, (0.0, -10.0, -depth / 2 - 0.1), (2.4, 10.2, 0.6), model="rock", color=WATER),
        upon(ground, Prop, (0.0, -11.5, -depth / 2), (8.0, 3.4, 5.0), model="cloud", color="white"),
    ]
