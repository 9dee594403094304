"""A block of lava. Touching it sends the player back."""

from typing import Literal

from engine import meshes
from engine.color import from_hex
from engine.geometry import Shape
from engine.scene import Instance
from engine.tiles import Grid, Painting, decal, inside, saturate, tile, zigzag
from game.palette import Color
from game.pieces.patterns import cells, wave
from game.pieces.piece import PROUD_METRES, DrawState, Piece
from game.sim.state import EventKind, State
from game.sim.world import World

FIRE = from_hex("#ffec94")  # pale, so that it stands out from red and orange by lightness alone


@tile(2.2)
def lava(u: Grid, v: Grid) -> Painting:
    """Plates of crust with bright veins between them."""
    x = u + 0.025 * wave(v, 3)
    y = v + 0.025 * wave(u, 2)
    seeds = (0.1, 0.15), (0.5, 0.05), (0.8, 0.35), (0.35, 0.45), (0.05, 0.7), (0.62, 0.72)
    _, edge = cells(x, y, seeds)
    return -0.75 * edge, 0.7 * inside(edge - 0.028, 0.03) + 0.3 * inside(edge - 0.06, 0.14)


@decal
def soft_square(u: Grid, v: Grid) -> Painting:
    """A square of light with soft edges."""
    return 0.0, saturate(zigzag(u) * 5 - 0.05) * saturate(zigzag(v) * 5 - 0.05)


class Lethal(Piece):
    """A piece that kills whoever touches it."""

    headroom = PROUD_METRES

    color: Color = "#f5233c"

    def trigger_at(self, tick: float) -> Shape:
        return self.raised(tick)

    def touch(self, world: World, state: State, index: int) -> tuple[State, EventKind]:
        return state, EventKind.HURT


class Hazard(Lethal):
    """A box or a disc of lava."""

    kind = "hazard"
    fills_shape = True

    shape: Literal["box", "round"] = "box"

    @property
    def is_round(self) -> bool:
        return self.shape == "round"

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        depth = width if self.is_round else depth
        size = width, height + PROUD_METRES, depth
        red, green, blue = self.tint()
        is_fiery = red > 0.8 and max(green, blue) < 0.32
        veins = FIRE if is_fiery else self.tint(0.8)
        crust = self.tint(-0.3 if self.is_pale else 0.0)  # dark veins would look like a crumble's cracks
        block = self.standing_part(
            now, None, size, color=crust, top=lava, side=lava, accent=veins, glow=0.85, flow=0.35
        )
        if self.tilts or self.is_round:  # the glow is a square on the floor
            return [block]
        width += min(width, 1.0)
        depth += min(depth * 1.5, 1.0)
        return [block, self.flat_light(now, soft_square, width, depth, alpha=0.5, mesh=meshes.card)]
