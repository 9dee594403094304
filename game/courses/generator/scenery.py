"""The scenery of a Random course: plants, and wooded islets far out of reach."""

from collections.abc import Sequence

from engine.geometry import Vec3, length
from game.courses.generator.builder import moved, rounded
from game.courses.generator.route import RouteBuilder
from game.pieces.piece import Piece
from game.pieces.platform import Platform

ISLETS = 18
CLEAR_METRES = 21.0  # from an islet's edge to the centre line: beyond any jump, and the camera
APART_METRES = 21.0  # between the middles of two islets
WATER = "#5fd4ff"


def add_tree(builder: RouteBuilder, ground: Piece, right: float, ahead: float, scale: float = 1.0) -> None:
    theme = builder.theme
    width = builder.rng.between(1.7, 2.2) * scale
    size = width, width * (1.9 if theme.tree == "pine" else 1.5), width
    builder.prop(ground, theme.tree, builder.rng.pick(theme.leaves), (right, 0.0, ahead), size)


def add_flower(builder: RouteBuilder, ground: Piece, right: float, ahead: float) -> None:
    size = (0.55, builder.rng.between(0.7, 1.0), 0.55)
    color = builder.rng.pick(builder.theme.blocks)
    builder.prop(ground, "flower", color, (right, 0.0, ahead), size, builder.rng.integer(0, 89))


def add_earth(builder: RouteBuilder, island: Piece) -> None:
    """Add the earth that tapers away under a floating island."""
    width, thickness, depth = island.size
    for share, drop, color in (0.78, 1.3, "#b5743f"), (0.44, 2.6, "#96603a"):
        builder.prop(island, "rock", color, (0, -thickness - drop, 0), (width * share, 1.6, depth * share))


def add_islets(builder: RouteBuilder) -> None:
    """Spread islets along both sides of the route, every fifth of them a large one with a waterfall."""
    rng = builder.rng
    route = builder.route
    spots: list[Vec3] = []
    for number in range(ISLETS):
        near = route[number * (len(route) - 1) // (ISLETS - 1)]
        is_large = number % 5 == 2
        width = rng.between(12.0, 15.0) if is_large else rng.between(4.5, 7.5)
        clear = CLEAR_METRES + width * 0.7
        for _ in range(12):
            yaw = rng.integer(20, 150) * (1 if number % 2 else -1)
            spot = rounded(moved(near, yaw, (0.0, rng.between(-8.0, 4.0), rng.between(clear, clear + 12))))
            if _is_clear(spot, route, clear) and _is_clear(spot, spots, APART_METRES):
                size = rounded((width, 1.6, width * rng.between(0.8, 1.0)))
                ground = Platform(
                    position=spot, size=size, yaw=float(yaw), color=builder.theme.grass, surface="grass"
                )
                builder.pieces.append(ground)
                add_earth(builder, ground)
                decorate = _add_waterfall if is_large else _add_big_tree
                decorate(builder, ground)
                spots.append(spot)
                break


def _is_clear(spot: Vec3, points: Sequence[Vec3], metres: float) -> bool:
    return all(length(x - spot[0], z - spot[2]) >= metres for x, _, z in points)


def _add_big_tree(builder: RouteBuilder, ground: Piece) -> None:
    """Fill an islet with a tree and a boulder, so that nobody takes it for a place to land."""
    width = ground.size[0]
    add_tree(builder, ground, -0.1 * width, 0.0, width / 3.4)
    builder.prop(ground, "rock", "gray", (0.3 * width, -0.2, -0.2 * width), (1.3, 1.1, 1.1), 25)


def _add_waterfall(builder: RouteBuilder, ground: Piece) -> None:
    """Add trees round a stream, which pours over the edge that faces the route."""
    width, _, depth = ground.size
    for right, ahead, scale in (-0.28, 0.1, 2.4), (0.05, 0.28, 3.0), (0.3, -0.1, 1.8):
        add_tree(builder, ground, right * width, ahead * depth, scale)
    builder.prop(ground, "rock", WATER, (0.0, -0.2, -depth / 4), (2.4, 0.4, depth / 2 + 0.4))
    builder.prop(ground, "rock", WATER, (0.0, -10.0, -depth / 2 - 0.1), (2.4, 10.2, 0.6))
    builder.prop(ground, "cloud", "white", (0.0, -11.5, -depth / 2), (8.0, 3.4, 5.0))
