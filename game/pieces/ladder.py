"""A solid whose upright sides can be climbed. A square one is drawn as a truss."""

from dataclasses import dataclass

from engine import meshes
from engine.geometry import clamp
from engine.meshes import Geometry, bar, build
from engine.rotation import turn
from engine.scene import Instance
from engine.sound import Tone
from game.palette import Color
from game.pieces.piece import Block, DrawState
from game.sim.climbing import Climbing
from game.sim.limits import Size

SECTION_METRES = 1.35  # of three rungs
MOST_SECTIONS = 60  # a taller ladder has its rungs further apart


def rungs() -> Geometry:
    """The mesh of one section of a truss: three square rings."""
    ends = [((-0.46, side), (0.46, side)) for side in (-0.4, 0.4)]
    bars = [
        bar((a, y, c), (b, y, d), (0.0, 0.036, 0.06)) for y in (-1 / 3, 0.0, 1 / 3) for (a, c), (b, d) in ends
    ]
    bars += [
        bar((x, y, -0.4), (x, y, 0.4), (0.035, 0.034, 0.0))
        for y in (-1 / 3, 0.0, 1 / 3)
        for x in (-0.44, 0.44)
    ]
    return build(face for faces in bars for face in faces)


def flat_rungs() -> Geometry:
    """The mesh of one section of a flat ladder: three rungs."""
    bars = [bar((-0.48, y, 0.0), (0.48, y, 0.0), (0.0, 0.04, 0.3)) for y in (-1 / 3, 0.0, 1 / 3)]
    return build(face for faces in bars for face in faces)


@dataclass(frozen=True, kw_only=True)
class Ladder(Block):
    kind = "ladder"
    starts_mode = Climbing.name
    sound = (Tone("triangle", 740, 700, 0.09, 0.16), Tone("sine", 1970, 1900, 0.14, 0.06))

    size: Size = (1.4, 6.0, 0.3)
    color: Color = "yellow"

    def draw(self, now: DrawState) -> list[Instance]:
        width, height, depth = self.size
        sections = int(clamp(round(height / SECTION_METRES), 1, MOST_SECTIONS))
        thin = min(width, depth)
        section = height / sections
        is_truss = thin > 0.45
        pale = self.tint(0.45)
        post_x, post_z = (min(0.16, side / 4) if is_truss or side > thin else side for side in (width, depth))
        corners = {
            (x * (width - post_x) / 2, 0.0, z * (depth - post_z) / 2) for x in (-1, 1) for z in (-1, 1)
        }
        parts = [
            self.part(now, meshes.box, corner, (post_x, height, post_z), bevel=0.5)
            for corner in sorted(corners)
        ]
        # Rungs run along the longer side.
        size, tilt = (
            ((width, section, depth), None) if width >= depth else ((depth, section, width), turn(90))
        )
        for number in range(sections):
            middle = 0.0, (number + 0.5) * section - height / 2, 0.0
            parts.append(
                self.part(
                    now, rungs if is_truss else flat_rungs, middle, size, pale, tilt, glow=0.25, bevel=0.0
                )
            )
        if is_truss:
            cap = min(0.12, height / 2)
            parts.append(
                self.part(
                    now, meshes.box, (0, (height - cap) / 2 + 0.004, 0), (width + 0.01, cap, depth + 0.01)
                )
            )
        return parts
