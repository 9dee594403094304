"""Hats and trails. A hat's parts stand on the crown of the head, and face -Z."""

from math import cos, sin, tau
from typing import NamedTuple

from engine.geometry import above
from engine.meshes import ball, box, cone, cylinder, rod
from game.view.characters import Character, head, mirrored, round_part
from game.view.particles import Burst


class Outfit(NamedTuple):
    """The names of the hat and the trail that a player wears. An empty name means none."""

    hat: str = ""
    trail: str = ""


HATS = {
    "party": (
        round_part(cone, 0.3, 0.48, 0.62, "pink"),
        round_part(cylinder, 0.03, 0.52, 0.08, "cyan"),
        round_part(ball, 0.62, 0.17, 0.17, "yellow"),
    ),
    "straw": (
        round_part(cylinder, 0.0, 1.2, 0.05, "#f2cf6b"),
        round_part(cylinder, 0.13, 0.64, 0.24, "#f2cf6b"),
        round_part(cylinder, 0.07, 0.67, 0.09, "red"),
    ),
    "propeller": (
        round_part(ball, 0.0, 0.68, 0.46, "blue"),
        head(0.02, (0.5, 0.05, 0.3), "lime", z=-0.4),
        round_part(rod, 0.29, 0.05, 0.2, "white"),
        head(0.38, (0.4, 0.05, 0.16), "red", ball, x=-0.2),
        head(0.38, (0.4, 0.05, 0.16), "yellow", ball, x=0.2),
    ),
    "pirate": (
        head(0.07, (1.04, 0.2, 0.42), "black"),
        head(0.16, (0.7, 0.56, 0.44), "black", ball),
        head(0.01, (1.0, 0.05, 0.66), "gold", box),
        head(0.26, (0.17, 0.17, 0.08), "white", ball, z=-0.2),
        head(0.38, (0.12, 0.42, 0.12), "red", ball, x=0.3, z=0.08),
    ),
    "top": (
        round_part(cylinder, 0.01, 0.84, 0.05, "dark"),
        round_part(cylinder, 0.28, 0.52, 0.54, "dark"),
        round_part(cylinder, 0.1, 0.55, 0.12, "purple"),
    ),
    "horns": (
        round_part(ball, -0.02, 0.74, 0.5, "gray"),
        *mirrored(head(0.02, (0.3, 0.17, 0.17), "sand", x=0.42)),
        *mirrored(head(0.26, (0.18, 0.42, 0.18), "sand", cone, x=0.5)),
    ),
    "wizard": (
        round_part(cylinder, 0.01, 1.04, 0.05, "indigo"),
        round_part(cone, 0.42, 0.6, 0.8, "indigo"),
        round_part(cylinder, 0.07, 0.61, 0.09, "gold"),
        round_part(ball, 0.83, 0.14, 0.14, "yellow", 1.0),
    ),
    "crown": (
        round_part(cylinder, 0.07, 0.62, 0.17, "gold", 0.6),
        round_part(ball, 0.14, 0.44, 0.26, "red"),
        *(
            head(
                0.26,
                (0.17, 0.24, 0.17),
                "gold",
                cone,
                0.6,
                x=0.24 * sin(tau * n / 5),
                z=0.24 * cos(tau * n / 5),
            )
            for n in range(5)
        ),
    ),
}

TRAIL_TICKS = 3  # between puffs
TRAILS = {
    "bubbles": Burst(("sky", "white", "cyan"), 1, 0.7, 0.5, 0.26, 36, 0.4, 1.5, ball),
    "petals": Burst(("pink", "white", "#ffb3d9"), 2, 1.1, 1.0, 0.13, 34, 0.6, -4.0),
    "snow": Burst(("white", "#d4f1ff"), 2, 1.2, 0.4, 0.15, 36, 0.9, -3.0, ball),
    "flames": Burst(("orange", "yellow", "red"), 2, 0.5, 0.6, 0.22, 26, 0.15, 7.0),
    "gold": Burst(("gold", "yellow", "white"), 3, 1.3, 1.4, 0.1, 28, 0.4, -8.0),
    "rainbow": Burst(
        ("red", "orange", "yellow", "lime", "cyan", "purple"), 1, 0.0, 0.0, 0.3, 40, 0.35, 0.0, ball
    ),
}


def trail_burst(trail: str, tick: int) -> Burst:
    """The burst that a trail leaves at this tick. Each begins with the next of the trail's colours."""
    burst = TRAILS[trail]
    first = tick // TRAIL_TICKS % len(burst.colors)
    return burst._replace(colors=burst.colors[first:] + burst.colors[:first])


def with_hat(character: Character, hat: str) -> Character:
    """A character with a hat on, or as it is if there is no hat of that name."""
    parts = (part._replace(offset=above(part.offset, character.crown)) for part in HATS.get(hat, ()))
    return character._replace(parts=(*character.parts, *parts))
