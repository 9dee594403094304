"""Hats and trails. A hat's parts stand on the crown of the head, and face -Z."""

from math import cos, sin, tau
from typing import NamedTuple

from engine.geometry import Vec3, add
from engine.meshes import Mesh, ball, box, cone, cylinder, rod, soft_box
from game.palette import rgb
from game.view.characters import Character, Part
from game.view.particles import Burst


class Outfit(NamedTuple):
    hat: str = ""
    trail: str = ""


def _part(mesh: Mesh, offset: Vec3, size: Vec3, color: str, glow: float = 0.25) -> Part:
    return Part("head", offset, size, rgb(color), mesh, glow)


HATS = {
    "party": (
        _part(cone, (0, 0.3, 0), (0.48, 0.62, 0.48), "pink"),
        _part(cylinder, (0, 0.03, 0), (0.52, 0.08, 0.52), "cyan"),
        _part(ball, (0, 0.62, 0), (0.17, 0.17, 0.17), "yellow"),
    ),
    "straw": (
        _part(cylinder, (0, 0.0, 0), (1.2, 0.05, 1.2), "#f2cf6b"),
        _part(cylinder, (0, 0.13, 0), (0.64, 0.24, 0.64), "#f2cf6b"),
        _part(cylinder, (0, 0.07, 0), (0.67, 0.09, 0.67), "red"),
    ),
    "propeller": (
        _part(ball, (0, 0.0, 0), (0.68, 0.46, 0.68), "blue"),
        _part(soft_box, (0, 0.02, -0.4), (0.5, 0.05, 0.3), "lime"),
        _part(rod, (0, 0.29, 0), (0.05, 0.2, 0.05), "white"),
        _part(ball, (-0.2, 0.38, 0), (0.4, 0.05, 0.16), "red"),
        _part(ball, (0.2, 0.38, 0), (0.4, 0.05, 0.16), "yellow"),
    ),
    "pirate": (
        _part(soft_box, (0, 0.07, 0), (1.04, 0.2, 0.42), "black"),
        _part(ball, (0, 0.16, 0), (0.7, 0.56, 0.44), "black"),
        _part(box, (0, 0.01, 0), (1.0, 0.05, 0.66), "gold"),
        _part(ball, (0, 0.26, -0.2), (0.17, 0.17, 0.08), "white"),
        _part(ball, (0.3, 0.38, 0.08), (0.12, 0.42, 0.12), "red"),
    ),
    "top": (
        _part(cylinder, (0, 0.01, 0), (0.84, 0.05, 0.84), "dark"),
        _part(cylinder, (0, 0.28, 0), (0.52, 0.54, 0.52), "dark"),
        _part(cylinder, (0, 0.1, 0), (0.55, 0.12, 0.55), "purple"),
    ),
    "horns": (
        _part(ball, (0, -0.02, 0), (0.74, 0.5, 0.74), "gray"),
        *(_part(soft_box, (x * 0.42, 0.02, 0), (0.3, 0.17, 0.17), "sand") for x in (-1, 1)),
        *(_part(cone, (x * 0.5, 0.26, 0), (0.18, 0.42, 0.18), "sand") for x in (-1, 1)),
    ),
    "wizard": (
        _part(cylinder, (0, 0.01, 0), (1.04, 0.05, 1.04), "indigo"),
        _part(cone, (0, 0.42, 0), (0.6, 0.8, 0.6), "indigo"),
        _part(cylinder, (0, 0.07, 0), (0.61, 0.09, 0.61), "gold"),
        _part(ball, (0, 0.83, 0), (0.14, 0.14, 0.14), "yellow", 1.0),
    ),
    "crown": (
        _part(cylinder, (0, 0.07, 0), (0.62, 0.17, 0.62), "gold", 0.6),
        _part(ball, (0, 0.14, 0), (0.44, 0.26, 0.44), "red"),
        *(
            _part(
                cone,
                (0.24 * sin(tau * n / 5), 0.26, 0.24 * cos(tau * n / 5)),
                (0.17, 0.24, 0.17),
                "gold",
                0.6,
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


def puff(trail: str, tick: int) -> Burst:
    """Each begins with the next colour."""
    colors = TRAILS[trail].colors
    first = tick // TRAIL_TICKS % len(TRAILS[trail].colors)
    return TRAILS[trail]._replace(colors=colors[first:] + colors[:first])


def wearing(character: Character, hat: str) -> Character:
    parts = (part._replace(offset=add(part.offset, (0, character.crown, 0))) for part in HATS.get(hat, ()))
    return character._replace(parts=(*character.parts, *parts))
