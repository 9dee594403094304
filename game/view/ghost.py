"""Someone else's run, or an earlier one: see-through, outlined and named."""

from math import dist

from engine.color import from_hex
from engine.geometry import Vec3, clamp, mix
from engine.scene import Instance, Layer
from game.sim.state import State
from game.view.actor import Actor
from game.view.avatar import is_limb
from game.view.characters import Costume

TINT = from_hex("#ff5cf0")
OUTLINE = from_hex("#2a0b4a")
OPACITY = 0.68
OUTLINE_METRES = 0.05  # its width
OUTLINE_GROWTH = 0.004  # how much wider it is for each metre from the camera


class Ghost(Actor):
    """An actor that replays a run beside the player, under a name tag."""

    def __init__(self, name: str, character: str | Costume, state: State, yaw: float) -> None:
        super().__init__(character, state, yaw)
        self.name = name

    def visibility(self, blend: float, player: Vec3, eye: Vec3) -> float:
        """How visible the ghost is, from 0 to 1. It fades near the player and near the camera."""
        feet = self.feet(blend)
        return clamp((min(dist(feet, player), dist(feet, eye) - 3.0) - 0.3) / 3.0, 0.0, 1.0)

    def draw_translucent(self, blend: float, visibility: float, eye: Vec3) -> list[Instance]:
        """The ghost's figure: tinted, see-through and outlined."""
        if visibility < 0.01:
            return []
        rim = 2 * (OUTLINE_METRES + OUTLINE_GROWTH * dist(self.feet(blend), eye))
        parts = []
        for part in self.draw(blend):
            tinted = part._replace(color=mix(part.color, TINT, 0.6), glow=0.6)
            parts.append(tinted.faded(OPACITY * visibility, Layer.FIGURE))
            if is_limb(part):
                # A mirrored copy is inside out, so only its far side shows: a rim round the part.
                width, height, depth = part.size
                shell = part._replace(
                    size=(-width - rim, height + rim, depth + rim), color=OUTLINE, bevel=0.0
                )
                parts.append(shell.faded(0.85 * visibility, Layer.FIGURE))
        return parts
