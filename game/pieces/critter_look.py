"""How a critter is drawn: an animal in a spiked belt, under a cushion like a bounce pad's."""

from math import cos, exp, sin
from typing import NamedTuple

from engine import meshes
from engine.geometry import Vec3
from engine.meshes import Mesh
from engine.model import Model
from engine.rotation import combine, place, turn
from engine.scene import Instance
from game.palette import rgb
from game.pieces.bounce import Bounce
from game.pieces.gait import Gait
from game.pieces.hazard import Lethal
from game.pieces.patterns import rings
from game.pieces.piece import DrawState
from game.pieces.prop import MESH_MODELS, Modelled
from game.pieces.shapes import Shapes, faceted, limb, revolved, ring


class Fit(NamedTuple):
    """How an animal fits a critter's disc, in shares of the disc's width and height."""

    size: Vec3
    belt: float  # its height
    back: float  # how far behind the middle the cushion is, to leave the face clear
    cushion: float  # its width


FITS = {
    "crab": Fit((1.05, 0.85, 0.9), 0.2, 0.18, 0.56),
    "sheep": Fit((0.72, 0.95, 1.05), 0.36, 0.14, 0.56),
    "penguin": Fit((0.85, 0.92, 0.7), 0.2, 0.04, 0.5),
    "lizard": Fit((0.8, 0.85, 1.4), 0.2, 0.06, 0.54),
}


@Model
def spiked_belt() -> Shapes:
    """Its spikes are as red as lava, with pale tips, so that they show on any floor."""
    outline = (0.1, -0.04), (0.4, -0.05), (0.4, 0.05), (0.1, 0.04)
    yield revolved(outline, "dark", 10)
    yield ring(
        10,
        limb((0, 0, 0.33), (0, 0, 0.51), 0.2, Lethal.color, 0.42, 4, shine=0.7),
        limb((0, 0, 0.51), (0, 0, 0.63), 0.084, "#ffec94", 0.0, 4, shine=0.7),
    )


@Model
def spring() -> Shapes:
    """A coil under a dark plate, which edges the cushion against grass."""
    yield faceted(tuple((0.25 - 0.1 * (n % 2), n / 7) for n in range(7)), "gray", 6)
    yield faceted(((0.2, 0.84), (0.5, 0.86), (0.5, 1), (0, 1)), "dark", 14)


def critter_parts(piece: Modelled, now: DrawState, gait: Gait) -> list[Instance]:
    """It waddles as it walks, breathes at rest, and is squashed by a bounce."""
    width, height, _ = piece.size
    fit = FITS[piece.model]
    yaw, effort = gait.at(now.tick)
    step = effort * sin(now.tick * 0.3)
    squash = 0.0 if now.timer is None else 0.55 * cos(now.age * 0.33) * exp(-now.age / 9)
    position, rotation = piece.transform_at(now.tick)
    feet = place(position, rotation, (0.0, height * (0.06 * abs(step) - 0.5), 0.0))
    lean = combine(rotation, turn(yaw + 5 * step, 0, 7 * step))
    height *= 1 - squash + 0.02 * sin(now.tick / 14)
    width *= 1 + squash / 3
    paint = rgb(piece.paint)

    def part(mesh: Mesh, up: float, back: float, size: Vec3) -> Instance:
        middle = place(feet, lean, (0.0, up * height, back * width))
        return Instance(
            mesh, middle, (size[0] * width, size[1] * height, size[2] * width), paint, lean, glow=0.2
        )

    cushion = part(meshes.pillar, 0.94, fit.back, (fit.cushion, 0.12, fit.cushion))
    return [
        part(MESH_MODELS[piece.model], fit.size[1] / 2, 0.0, fit.size),
        part(spiked_belt, fit.belt, 0.0, (1.16, 0.24, 1.2)),
        part(spring, 0.73, fit.back, (fit.cushion * 1.14, 0.42, fit.cushion * 1.14)),
        cushion._replace(color=rgb(Bounce.color), top=rings, glow=0.4),
    ]
