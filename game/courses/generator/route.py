"""Builds a Random course one platform at a time, and alone decides how wide each jump is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from engine.geometry import Shape, Vec3, clamp, length
from game.courses.generator.builder import ORIGIN, SectionBuilder, moved, rounded
from game.courses.generator.themes import THEMES, WARM
from game.courses.rng import Rng
from game.palette import Color
from game.pieces.coin import Coin
from game.pieces.piece import Piece
from game.pieces.platform import Platform
from game.pieces.prop import Prop
from game.sim.physics import Physics
from game.sim.piece_movement import Motion

PHYSICS = Physics()
BEND_DEGREES = 12  # the most that the route turns towards its aim at one jump
# The shares of the difficulty's longest jump that the first and the last stage ask for.
FIRST_EFFORT = 0.72
LAST_EFFORT = 0.98
DETOUR_METRES = 1.8  # the width of a block that leads only to a coin


class RouteSection(NamedTuple):
    """A kind of stage: the function that builds it, and the words that announce it."""

    build: Callable[[RouteBuilder], None]
    names: tuple[str, ...]  # a stage takes one of them
    hint: str
    challenge: int  # from 1 to 3; gentler ideas come earlier
    builds_on: tuple[RouteSection, ...]  # ideas that the player must have met first


def section(
    *names: str, hint: str, challenge: int = 1, builds_on: tuple[RouteSection, ...] = ()
) -> Callable[[Callable[[RouteBuilder], None]], RouteSection]:
    """A decorator that makes a building function into a RouteSection."""
    return lambda build: RouteSection(build, names, hint, challenge, builds_on)


def alternating(number: int) -> int:
    """1 for an even number and -1 for an odd one."""
    return -1 if number % 2 else 1


def _gap_between(one: Shape, other: Shape) -> float:
    """The shortest way across between two footprints, which always starts at a corner of one of them."""
    return min(
        far.clearance(*near.to_world(x * near.half_x, z * near.half_z))[0] - near.radius
        for near, far in ((one, other), (other, one))
        for x in (-1, 1)
        for z in (-1, 1)
    )


class RouteBuilder(SectionBuilder):
    """The course so far, and the place and direction in which it goes on.

    An offset is (right, up, ahead). A `side` is the same as right, but is flipped in a mirrored stage.
    """

    def __init__(self, rng: Rng, difficulty: str) -> None:
        super().__init__(difficulty)
        self.rng = rng
        self.theme = rng.pick(THEMES)
        self.block_width = self.by_difficulty(3.8, 3.2, 2.6)
        self.beam_width = self.by_difficulty(1.7, 1.2, 0.8)
        self.edge = ORIGIN  # where the centre line leaves the last platform
        self.heading = 0
        self.mirror = 1  # -1 in a stage that has left and right swapped
        self._aim = 0  # the heading that the route bends towards
        self._reach = self.by_difficulty(0.60, 0.75, 0.90)  # the widest gap, as a share of a full jump
        self._take_off = Shape(*ORIGIN, *ORIGIN)
        self._effort = FIRST_EFFORT
        self._hue = 0
        self._colors = self.theme.blocks

    def begin_stage(self, progress: float, aim: int) -> None:
        """Take fresh colours and a heading to bend towards. `progress` runs from 0 to 1 over the course."""
        self._effort = FIRST_EFFORT + (LAST_EFFORT - FIRST_EFFORT) * progress
        self._aim = aim
        self.mirror = self.rng.pick((-1, 1))
        blocks = self.theme.blocks
        self._hue = self.rng.pick([hue for hue in range(len(blocks) - 1) if hue != self._hue])
        # Mostly two neighbouring colours, and now and then all of them, there and back.
        pair = blocks[self._hue : self._hue + 2]
        self._colors = self.rng.pick((pair, pair, blocks + blocks[-2:0:-1]))

    def avoid_warm_colors(self) -> None:
        """For the rest of the stage, use only colours that lava and sweepers stand out against."""
        self._colors = tuple(color for color in self.theme.blocks if color not in WARM)

    def next_color(self) -> Color:
        """The next of the stage's colours."""
        self._colors = (*self._colors[1:], self._colors[0])
        return self._colors[-1]

    def jump_metres(self, rise: float = 0.0, physics: Physics = PHYSICS) -> float:
        """The gap that suits this stage. A drop makes it no wider, since drops are harder to judge."""
        return physics.reach(max(rise, 0.0)) * self._reach * self._effort

    def jump_to(
        self,
        width: float,
        depth: float = 0.0,
        kind: type[Piece] = Platform,
        *,
        rise: float = 0.0,
        side: float = 0.0,
        gap_scale: float = 1.0,
        physics: Physics = PHYSICS,
        turn: int | None = None,
        twist: int = 0,
        thickness: float = 0.8,
        motion: Motion | None = None,
        **fields: Any,
    ) -> Piece:
        """Add the next platform one jump on, `side` metres off the centre line. It is square by default.

        `gap_scale`, at most 1, shortens the jump, and `physics` is what the take-off gives the player.
        `turn` bends the route by other than the usual amount; `twist` turns the piece alone.
        A platform with a `motion` is boarded at its lowest and nearest, and left at its highest and furthest.
        """
        depth = depth or width
        if turn is None:
            turn = int(clamp(self._aim - self.heading, -BEND_DEGREES, BEND_DEGREES))
        self.heading = (self.heading + turn + 180) % 360 - 180
        if kind is Platform and "color" not in fields:
            fields["color"] = self.next_color()
        size = rounded((width, thickness, depth))
        piece = kind(position=ORIGIN, size=size, yaw=float(self.heading + twist), **fields)

        def shape_at(middle: Vec3) -> Shape:
            x, y, z = moved(middle, self.heading, (self.mirror * side, -thickness / 2, 0.0))
            return piece.shape_at(0)._replace(x=x, y=y, z=z)

        # A step forward widens the gap by no more than its length, so this never overshoots.
        middle = moved(self.edge, self.heading, (0.0, rise, depth / 2))
        wanted = self.jump_metres(rise, physics) * min(gap_scale, 1.0)
        for _ in range(5 if wanted else 0):
            short = wanted - _gap_between(self._take_off, shape_at(middle))
            middle = moved(middle, self.heading, (0.0, 0.0, max(short, 0.0)))

        travel = ORIGIN
        if motion:
            travel = 0.0, motion.offset[1], motion.offset[2]
            motion = self.to_world(motion)
        middle = moved(middle, self.heading, travel)
        end = moved(middle, self.heading, travel)
        self._take_off = shape_at(end)
        self.edge = moved(end, self.heading, (0.0, 0.0, depth / 2))
        self.route.append(rounded(middle))
        self.pieces.append(replace(piece, position=rounded(shape_at(middle)[:3]), motion=motion))
        return self.pieces[-1]

    def extend(self, width: float, depth: float, kind: type[Piece] = Platform, **options: Any) -> Piece:
        """Add the next platform with no gap after the last."""
        return self.jump_to(width, depth, kind, gap_scale=0.0, turn=0, **options)

    def safe_spot(self, size: float) -> Piece:
        """Add a patch of grass, which always means somewhere safe to stand and look ahead."""
        return self.jump_to(size, gap_scale=0.85, thickness=1.4, color=self.theme.grass, surface="grass")

    def place_on(
        self, base: Piece, kind: type[Piece], offset: Vec3, size: Vec3, twist: int = 0, **fields: Any
    ) -> Piece:
        """Add a piece off the route, with its underside at an offset from the middle of another's top."""
        right, up, ahead = offset
        position = moved(base.position, base.yaw, (right, base.size[1] / 2 + up + size[1] / 2, ahead))
        self.pieces.append(
            kind(position=rounded(position), size=rounded(size), yaw=base.yaw + twist, **fields)
        )
        return self.pieces[-1]

    def prop(self, base: Piece, model: str, color: Color, offset: Vec3, size: Vec3, twist: int = 0) -> None:
        """Add scenery, placed as by `place_on`."""
        self.place_on(base, Prop, offset, size, twist, model=model, color=color)

    def arrow(self, base: Piece, right: float, ahead: float, color: Color, twist: int = 0) -> None:
        self.prop(base, "arrow", color, (right, 0.0, ahead), (1.3, 0.06, 1.5), twist)

    def coin(self, base: Piece, side: float = 0.0, ahead: float = 0.0, up: float = 0.5) -> None:
        self.place_on(base, Coin, (self.mirror * side, up, ahead), Coin.size)

    def coin_detour(self, base: Piece, side: int = 1) -> None:
        """Add a coin on a small block that is one jump to the side of a platform, and leads nowhere."""
        right = self.mirror * side * (base.size[0] / 2 + self.jump_metres(0.4) * 0.9 + DETOUR_METRES / 2)
        size = DETOUR_METRES, 0.5, DETOUR_METRES
        self.coin(self.place_on(base, Platform, (right, -0.1, 0.0), size, color=self.theme.detour))

    def to_world(self, motion: Motion) -> Motion:
        """A motion whose offset is (right, up, ahead), turned to the route's heading and rounded."""
        offset = rounded(moved(ORIGIN, self.heading, motion.offset))
        return Motion(offset, round(motion.period, 2), round(motion.phase % 1, 2))

    def distance_from(self, point: Vec3) -> float:
        """The level distance from a point to the far edge of the last platform."""
        return length(self.edge[0] - point[0], self.edge[2] - point[2])
