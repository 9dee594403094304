"""An animal that walks its path. Its sides hurt, and its top bounces."""

from functools import cached_property
from math import cos, exp, sin
from typing import Annotated, Any, Literal

from engine import meshes
from engine.geometry import Shape, Vec3
from engine.meshes import Mesh
from engine.model import Model
from engine.rotation import place, turn
from engine.scene import Instance
from engine.sound import Tone
from engine.tilted import reshaped
from game.palette import Color, rgb
from game.pieces.bounce import Bounce, bounced
from game.pieces.gait import Gait
from game.pieces.hazard import Lethal
from game.pieces.patterns import rings
from game.pieces.piece import DrawState
from game.pieces.prop import MESH_MODELS, DefaultColor, Modelled
from game.pieces.shapes import Shapes, limb, revolved, ring
from game.sim.limits import Size, Within
from game.sim.physics import Physics
from game.sim.state import Body

PRICKLE_METRES = 0.04  # what hurts stands this far out of what is solid
SAFE_SHARE = 0.3  # of its height, from the top, which can be brushed unhurt

# How each animal fits the disc, as shares of its size: the animal's width, height and length; how high
# its belt is; and how far back its cushion is, and how wide.
FITS = {
    "crab": ((1.0, 0.85, 0.9), 0.24, 0.12, 0.5),
    "sheep": ((0.72, 0.95, 1.05), 0.4, 0.12, 0.52),
    "penguin": ((0.8, 0.92, 0.66), 0.26, 0.0, 0.5),
    "lizard": ((0.72, 0.85, 1.35), 0.24, 0.04, 0.48),
}


@Model
def spiked_belt() -> Shapes:
    """It is as red as lava, with pale spikes that show on any floor."""
    yield revolved(
        ((0.2, -0.05), (0.38, -0.06), (0.41, 0), (0.38, 0.06), (0.2, 0.05)), Lethal.color, 12, shine=0.5
    )
    yield ring(10, limb((0, 0, 0.36), (0, 0.02, 0.6), 0.16, "#fff3c4", 0.0, shine=0.6))


@Model
def spring() -> Shapes:
    turns = [(0.5 - 0.22 * (n % 2), n / 6) for n in range(7)]
    yield revolved(tuple(turns), "dark", smooth=False)


class Critter(Lethal, Modelled):
    """A disc as wide as its size's x, whichever way the animal faces."""

    kind = "critter"
    animated = True
    sound = (Tone("square", 700, 1100, 0.08, 0.12), Tone("sine", 200, 560, 0.2, 0.3, 0.04))
    is_round = True
    timer_ticks = 30  # times the squash

    size: Size = (1.5, 1.1, 1.5)
    color: Color = DefaultColor("red")
    model: Literal["crab", "sheep", "penguin", "lizard"] = "crab"
    height: Annotated[float, Within(0.5, 18)] = 3.5  # of the bounce

    @property
    def margins(self) -> Vec3:
        return PRICKLE_METRES, 0.0, 0.0

    def solid_at(self, tick: float, timer: int | None) -> Shape:
        return self.shape_at(tick)

    def trigger_at(self, tick: float) -> Shape:
        width, height, _ = self.size
        safe = height * SAFE_SHARE
        shape = self.shape_at(tick)
        return reshaped(shape, -safe / 2, half_y=(height - safe) / 2, radius=width / 2 + PRICKLE_METRES)

    def underfoot(self, body: Body, physics: Physics) -> Body:
        return bounced(body, physics, self.height)

    def draw(self, now: DrawState) -> list[Instance]:
        """The animal in a spiked belt, under a cushion like a bounce pad's."""
        width, height, _ = self.size
        (wide, tall, long), belt, back, cushion = FITS[self.model]
        yaw, effort = self._gait.at(now.tick)
        step = sin(now.tick * 0.3)
        squash = 0.0 if now.timer is None else 0.55 * cos(now.age * 0.33) * exp(-now.age / 9)
        height *= 1 - squash + 0.02 * sin(now.tick / 14)
        width *= 1 + squash / 3
        lean = turn(yaw + 5 * effort * step, 0, 7 * effort * step)
        feet = 0.0, 0.06 * height * effort * abs(step) - self.size[1] / 2, 0.0

        def part(mesh: Mesh, up: float, behind: float, size: Vec3, color: Color, **style: Any) -> Instance:
            middle = place(feet, lean, (0.0, up * height, behind * width))
            stretched = size[0] * width, size[1] * height, size[2] * width
            return self.part(now, mesh, middle, stretched, rgb(color), lean, **style)

        return [
            part(MESH_MODELS[self.model], tall / 2, 0.0, (wide, tall, long), self.paint, glow=0.2),
            part(spiked_belt, belt, 0.0, (1.1, 0.2, 1.15), self.paint),
            part(spring, 0.7, back, (cushion / 2, 0.4, cushion / 2), self.paint),
            part(meshes.pillar, 0.94, back, (cushion, 0.12, cushion), Bounce.color, top=rings, glow=0.4),
        ]

    @cached_property
    def _gait(self) -> Gait:
        return Gait(self)
