"""The pause after a death: the world stands still, and the character bursts into blocks where it was hit."""

from math import cos, sin, tau
from random import Random
from typing import NamedTuple

from engine import meshes
from engine.camera import Camera
from engine.color import WHITE
from engine.geometry import above, add, mix, scaled, subtract
from engine.rotation import combine, turn
from engine.scene import Instance, Layer
from game.sim.state import State
from game.view.avatar import is_limb

DEATH_SECONDS = 0.35  # of real time. No tick passes, so no clock or replay knows of it.
CHIPS = 18


class Death(NamedTuple):
    """The picture from just before a death, which is held while the character bursts."""

    state: State  # the last one alive, at the tick of the death
    camera: Camera  # its field of view is to be added to the player's
    faded: dict[int, float]
    figure: list[Instance]
    seconds: float = 0.0  # how much of the pause has passed

    def draw(self, reduced_motion: bool) -> list[Instance]:
        """The character's flying blocks, or with reduced motion its fading figure."""
        share = self.seconds / DEATH_SECONDS
        if reduced_motion:
            return [part.faded(1 - share, Layer.FIGURE) for part in self.figure]
        scatter = Random(self.state.tick).uniform
        chest = above(self.state.body.position, 0.9)
        spread = 1 - (1 - share) ** 2.5
        flash = max(0.0, 0.8 - 4 * share)
        limbs = [part for part in self.figure if is_limb(part)]
        chips = [
            Instance(meshes.box, chest, (0.2, 0.2, 0.2), limbs[i % len(limbs)].color) for i in range(CHIPS)
        ]
        blocks = []
        for number, part in enumerate([*limbs, *chips]):
            angle = tau * number * 0.382
            metres = scatter(1.2, 2.4) if number >= len(limbs) else 0.7
            thrown = cos(angle) * metres, scatter(0.1, 1.0) * metres, sin(angle) * metres
            offset = add(thrown, scaled(subtract(part.position, chest), 1.3))
            blocks.append(
                part._replace(
                    position=add(
                        add(part.position, scaled(offset, spread)), (0.0, -0.5 * share * share, 0.0)
                    ),
                    size=scaled(part.size, min(1.0, 0.25 + 3 * (1 - share))),
                    color=mix(part.color, WHITE, flash),
                    rotation=combine(turn(offset[0] * 90 * spread, offset[2] * 140 * spread), part.rotation),
                    glow=0.5 + flash / 2,
                )
            )
        return blocks
