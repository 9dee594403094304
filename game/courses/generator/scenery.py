"""What is only there to be looked at: plants, and wooded islets far out of reach."""

from collections.abc import Sequence

from engine.geometry import Vec3, length
from game.courses.dice import Dice
from game.courses.generator.placing import moved, tidy, upon
from game.courses.generator.themes import Theme
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.prop import Prop

ISLETS = 20
CLEAR_METRES = 25.0  # from an islet's middle to the centre line: beyond any jump, and the camera
APART_METRES = 17.0
EARTH = ("#b5743f", "#96603a")


def tree(dice: Dice, theme: Theme, ground: Piece, right: float, ahead: float, scale: float = 1.0) -> Prop:
    width = dice.between(1.7, 2.2) * scale
    size = width, width * (1.9 if theme.tree == "pine" else 1.5), width
    return upon(ground, Prop, (right, 0.0, ahead), size, model=theme.tree, color=dice.pick(theme.leaves))


def flower(dice: Dice, theme: Theme, ground: Piece, right: float, ahead: float) -> Prop:
    size, color = (0.55, dice.between(0.7, 1.0), 0.55), dice.pick(theme.blocks)
    return upon(ground, Prop, (right, 0.0, ahead), size, dice.whole(0, 89), model="flower", color=color)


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


def islets(dice: Dice, theme: Theme, route: Sequence[Vec3]) -> list[Piece]:
    """Islets spread along both sides of the route and beyond its end."""
    spots: list[Vec3] = []
    for number in range(ISLETS):
        near = route[(number + 1) * (len(route) - 1) // ISLETS]
        for _ in range(12):
            offset = 0.0, dice.between(-9.0, 3.0), dice.between(CLEAR_METRES, CLEAR_METRES + 16)
            spot = moved(near, dice.between(0, 150) * (1 if number % 2 else -1), offset)
            if _clear(spot, route, CLEAR_METRES) and _clear(spot, spots, APART_METRES):
                spots.append(spot)
                break
    return [piece for spot in spots for piece in _islet(dice, theme, spot)]


def _clear(spot: Vec3, points: Sequence[Vec3], metres: float) -> bool:
    return all(length(x - spot[0], z - spot[2]) >= metres for x, _, z in points)


def _islet(dice: Dice, theme: Theme, spot: Vec3) -> list[Piece]:
    """A big tree fills its middle, so that nobody takes it for a place to land."""
    width = dice.between(4.5, 8.0)
    size, yaw = tidy((width, 1.6, width * dice.between(0.8, 1.0))), float(dice.whole(0, 359))
    ground = Platform(position=tidy(spot), size=size, yaw=yaw, color=theme.grass, surface="grass")
    pieces = [ground, *roots(ground), tree(dice, theme, ground, -0.1 * width, 0.0, width / 3.4)]
    if width > 6.2:
        pieces.append(tree(dice, theme, ground, 0.33 * width, 0.24 * width, 1.1))
    else:
        place = 0.3 * width, -0.2, -0.2 * width
        pieces.append(upon(ground, Prop, place, (1.3, 1.1, 1.1), 25, model="rock", color="gray"))
    return pieces
