"""The pen that lays a course down, a footing at a time. It alone decides how wide a jump is."""

from dataclasses import replace
from typing import Any, NamedTuple

from engine.geometry import Shape, Vec3, clamp
from game.courses.generator.difficulty import Difficulty
from game.courses.generator.placing import gap_between, moved, tidy, upon
from game.courses.generator.themes import WARM, Theme
from game.courses.rng import Rng
from game.palette import Color
from game.pieces.coin import Coin
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.sim.movement import Motion
from game.sim.physics import Physics

PHYSICS = Physics()
ORIGIN = (0.0, 0.0, 0.0)
BEND_DEGREES = 12  # the most that the route turns towards its aim at one hop
# The shares of the difficulty's longest jump that the first and the last stage ask for.
FIRST_EFFORT = 0.72
LAST_EFFORT = 0.98
PERCH_METRES = 1.8


class Swing(NamedTuple):
    """A footing's motion. It is boarded at its lowest and nearest, and left at its highest and furthest."""

    offset: Vec3  # right, up and ahead
    seconds: float
    phase: float


class Trail:
    """The course so far, and the place and direction in which it goes on."""

    def __init__(self, rng: Rng, level: Difficulty, theme: Theme) -> None:
        self.rng = rng
        self.level = level
        self.theme = theme
        self.pieces: list[Piece] = []
        self.route: list[Vec3] = []  # the centre line, for the camera
        self.edge = ORIGIN  # where the centre line leaves the last footing
        self.heading = self._aim = 0
        self.hand = 1  # 1 for right or -1 for left: sections mirror themselves by it
        self._take_off = Shape(*ORIGIN, *ORIGIN)
        self._effort = FIRST_EFFORT
        self._hue = 0
        self._colors = theme.blocks

    def begin_stage(self, progress: float, aim: int) -> None:
        """Take fresh colours and a heading to bend towards. `progress` runs from 0 to 1 over the course."""
        self._effort = FIRST_EFFORT + (LAST_EFFORT - FIRST_EFFORT) * progress
        self._aim, self.hand = aim, self.rng.pick((-1, 1))
        blocks = self.theme.blocks
        self._hue = self.rng.pick([hue for hue in range(len(blocks) - 1) if hue != self._hue])
        # Mostly two neighbouring colours, and now and then all of them, there and back.
        pair = blocks[self._hue : self._hue + 2]
        self._colors = self.rng.pick((pair, pair, blocks + blocks[-2:0:-1]))

    def keep_cool(self) -> None:
        """For the rest of the stage, use only colours that lava and sweepers stand out against."""
        self._colors = tuple(color for color in self.theme.blocks if color not in WARM)

    def color(self) -> Color:
        """The next of the stage's colours."""
        self._colors = (*self._colors[1:], self._colors[0])
        return self._colors[-1]

    def jump_metres(self, rise: float = 0.0, physics: Physics = PHYSICS) -> float:
        """The gap that suits this stage. A drop makes it no wider, since drops are harder to judge."""
        return physics.reach(max(rise, 0.0)) * self.level.reach * self._effort

    def hop(
        self,
        width: float,
        depth: float,
        kind: type[Piece] = Platform,
        *,
        rise: float = 0.0,
        side: float = 0.0,
        ease: float = 1.0,
        physics: Physics = PHYSICS,
        turn: int | None = None,
        twist: int = 0,
        thick: float = 0.8,
        swing: Swing | None = None,
        **fields: Any,
    ) -> Piece:
        """Lay the next footing one jump on, `side` metres right of the centre line.

        `ease`, at most 1, shortens the jump, and `physics` is what the take-off gives the player.
        `turn` bends the route by other than the usual amount; `twist` turns the piece alone.
        """
        if turn is None:
            turn = int(clamp(self._aim - self.heading, -BEND_DEGREES, BEND_DEGREES))
        self.heading = (self.heading + turn + 180) % 360 - 180
        if kind is Platform and "color" not in fields:
            fields["color"] = self.color()
        size = tidy((width, thick, depth))
        piece = kind(position=ORIGIN, size=size, yaw=float(self.heading + twist), **fields)

        def shape_at(middle: Vec3) -> Shape:
            x, y, z = moved(middle, self.heading, (side, -thick / 2, 0.0))
            return piece.shape_at(0)._replace(x=x, y=y, z=z)

        # A step forward widens the gap by no more than its length, so this never overshoots.
        middle = moved(self.edge, self.heading, (0.0, rise, depth / 2))
        wanted = self.jump_metres(rise, physics) * min(ease, 1.0)
        for _ in range(5 if wanted else 0):
            short = wanted - gap_between(self._take_off, shape_at(middle))
            middle = moved(middle, self.heading, (0.0, 0.0, max(short, 0.0)))

        motion = None
        travel = ORIGIN
        if swing:
            offset = tidy(moved(ORIGIN, self.heading, swing.offset))
            motion = Motion(offset, round(swing.seconds, 2), round(swing.phase % 1, 2))
            travel = 0.0, swing.offset[1], swing.offset[2]
        middle = moved(middle, self.heading, travel)
        end = moved(middle, self.heading, travel)
        self._take_off, self.edge = shape_at(end), moved(end, self.heading, (0.0, 0.0, depth / 2))
        self.route.append(tidy(middle))
        self.pieces.append(replace(piece, position=tidy(shape_at(middle)[:3]), motion=motion))
        return self.pieces[-1]

    def join(self, width: float, depth: float, kind: type[Piece] = Platform, **options: Any) -> Piece:
        """Lay the next footing hard against the last."""
        return self.hop(width, depth, kind, ease=0.0, turn=0, **options)

    def refuge(self, size: float) -> Piece:
        """Lay a patch of grass, which always means somewhere safe to stand and look ahead."""
        return self.hop(size, size, ease=0.85, thick=1.4, color=self.theme.grass, surface="grass")

    def put(self, base: Piece, kind: type[Piece], offset: Vec3, size: Vec3, **fields: Any) -> Piece:
        """Add a piece that is not the next footing, at (right, up, ahead) from the middle of a top."""
        self.pieces.append(upon(base, kind, offset, size, **fields))
        return self.pieces[-1]

    def coin(self, base: Piece, right: float, ahead: float = 0.0, up: float = 0.5) -> None:
        self.put(base, Coin, (right, up, ahead), Coin.size)

    def arrow(self, base: Piece, right: float, ahead: float, color: Color, twist: int = 0) -> None:
        self.put(base, Prop, (right, 0.0, ahead), (1.3, 0.06, 1.5), twist=twist, model="arrow", color=color)

    def perch(self, base: Piece, hand: int) -> None:
        """A coin on a small block that is one jump to the side of a footing, and leads nowhere."""
        right = hand * (base.size[0] / 2 + self.jump_metres(0.4) * 0.9 + PERCH_METRES / 2)
        size = PERCH_METRES, 0.5, PERCH_METRES
        self.coin(self.put(base, Platform, (right, -0.1, 0.0), size, color=self.theme.detour), 0.0)
