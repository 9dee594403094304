"""A solid whose upright sides can be climbed. A square one is drawn as a truss."""

from engine.geometry import clamp
from engine.meshes import Geometry, boxes
from engine.rotation import turn
from engine.scene import Instance
from engine.sound import Tone
from game.palette import Color
from game.pieces.piece import Block, DrawState
from game.sim.climbing import Climbing
from game.sim.limits import Size

SECTION_METRES = 1.35  # of three rungs
MOST_SECTIONS = 60  # a taller ladder has its rungs further apart
RUNG_HEIGHTS = -1 / 3, 0.0, 1 / 3  # in a section's mesh


def truss_rungs() -> Geometry:
    """The mesh of one section of a truss: three square rings."""
    return boxes(
        *(((0, y, z), (0.92, 0.072, 0.12)) for y in RUNG_HEIGHTS for z in (-0.4, 0.4)),
        *(((x, y, 0), (0.07, 0.068, 0.8)) for y in RUNG_HEIGHTS for x in (-0.44, 0.44)),
    )


def flat_rungs() -> Geometry:
    """The mesh of one section of a flat ladder: three rungs."""
    return boxes(*(((0, y, 0), (0.96, 0.08, 0.6)) for y in RUNG_HEIGHTS))


class Ladder(Block):
    """Posts and rungs that the player climbs by pushing against them."""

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
        post_x, post_z = (min(0.16, side / 4) if is_truss or side > thin else side for side in (width, depth))
        corners = {
            (x * (width - post_x) / 2, 0.0, z * (depth - post_z) / 2) for x in (-1, 1) for z in (-1, 1)
        }
        parts = [
            self.part(now, None, corner, (post_x, height, post_z), bevel=0.5) for corner in sorted(corners)
        ]
        mesh = truss_rungs if is_truss else flat_rungs
        size = max(width, depth), section, thin
        tilt = turn(90) if depth > width else None  # rungs run along the longer side
        for number in range(sections):
            middle = 0.0, (number + 0.5) * section - height / 2, 0.0
            parts.append(self.part(now, mesh, middle, size, self.tint(0.45), tilt, glow=0.25, bevel=0.0))
        if is_truss:
            cap = min(0.12, height / 2)
            parts.append(
                self.part(now, None, (0, (height - cap) / 2 + 0.004, 0), (width + 0.01, cap, depth + 0.01))
            )
        return parts
