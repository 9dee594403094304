"""What the characters are made of: blocks, each fixed to a limb. They face -Z, feet at the origin."""

from functools import cache
from math import dist
from typing import Literal, NamedTuple

from engine.color import Rgb, from_hex
from engine.geometry import Vec3
from engine.meshes import Mesh, ball, box, cone, rod, soft_box

Limb = Literal["body", "head", "left arm", "right arm", "left leg", "right leg"]

JOINTS: dict[Limb, Vec3] = {
    "body": (0.0, 0.0, 0.0),
    "head": (0.0, 1.3, 0.0),
    "left arm": (-0.46, 1.2, 0.0),
    "right arm": (0.46, 1.2, 0.0),
    "left leg": (-0.18, 0.64, 0.0),
    "right leg": (0.18, 0.64, 0.0),
}


class Part(NamedTuple):
    limb: Limb
    offset: Vec3  # from the limb's joint
    size: Vec3
    color: Rgb
    mesh: Mesh = soft_box
    glow: float = 0.25


class Character(NamedTuple):
    label: str
    shirt: Rgb
    pants: Rgb
    skin: Rgb
    hair: Rgb
    eyes: Rgb
    parts: tuple[Part, ...]
    visor: Rgb | None = None
    crown: float = 0.56  # how far above the neck a hat sits
    trim: tuple[Rgb, ...] = ()  # colours that a race dyes with the shirt, since they would outweigh it


def _pair(
    limb: Literal["arm", "leg"], offset: Vec3, size: Vec3, color: Rgb, mesh: Mesh = soft_box
) -> list[Part]:
    sides: tuple[Limb, Limb] = ("left arm", "right arm") if limb == "arm" else ("left leg", "right leg")
    return [Part(side, offset, size, color, mesh) for side in sides]


def _eyes(color: Rgb, height: float, depth: float, glow: float = 0.5) -> list[Part]:
    return [Part("head", (x, height, -depth), (0.08, 0.11, 0.03), color, box, glow) for x in (-0.12, 0.12)]


def _smile(color: Rgb, height: float, depth: float) -> list[Part]:
    strokes = (0.0, 0.0, 0.13), (-0.08, 0.03, 0.04), (0.08, 0.03, 0.04)
    return [
        Part("head", (x, height + y, -depth), (width, 0.035, 0.03), color, box) for x, y, width in strokes
    ]


def _blocky(label: str, colors: str, shoes: str, *extras: Part) -> Character:
    """The figure that the three avatars share."""
    shirt, pants, skin, hair, eyes = map(from_hex, colors.split())
    parts = (
        Part("body", (0, 0.96, 0), (0.72, 0.68, 0.42), shirt),
        Part("head", (0, 0.25, 0), (0.56, 0.54, 0.54), skin),
        Part("head", (0, 0.48, 0), (0.62, 0.2, 0.6), hair),
        Part("head", (0, 0.33, 0.2), (0.6, 0.3, 0.2), hair),
        *_eyes(eyes, 0.26, 0.275, 0.9),
        *_pair("arm", (0, -0.16, 0), (0.23, 0.5, 0.27), shirt),
        *_pair("arm", (0, -0.48, 0), (0.27, 0.27, 0.27), skin, ball),
        *_pair("leg", (0, -0.24, 0), (0.31, 0.58, 0.34), pants),
        *_pair("leg", (0, -0.56, -0.05), (0.33, 0.17, 0.47), from_hex(shoes)),
        *extras,
    )
    return Character(label, shirt, pants, skin, hair, eyes, parts)


def _scout() -> Character:
    """Chunky, with a big head, a cap and a rucksack."""
    shirt, pants, skin, hair, eyes = map(from_hex, ("#ff7a3d", "#35508f", "#ffcfa0", "#6b3f22", "#232637"))
    cap, pack = from_hex("#f23f52"), from_hex("#19b8a6")
    parts = (
        Part("body", (0, 0.88, 0), (0.76, 0.62, 0.5), shirt),
        Part("body", (0, 0.9, 0.32), (0.52, 0.48, 0.24), pack),
        Part("body", (0, 0.82, 0.45), (0.32, 0.2, 0.08), from_hex("#ffd52b")),
        Part("head", (0, 0.17, 0), (0.76, 0.64, 0.68), skin),
        Part("head", (0, 0.25, 0.22), (0.8, 0.36, 0.3), hair),
        Part("head", (0, 0.46, 0), (0.82, 0.22, 0.76), cap),
        Part("head", (0, 0.38, -0.46), (0.62, 0.06, 0.3), cap),
        *_smile(from_hex("#b5483c"), 0.02, 0.332),
        *_eyes(eyes, 0.19, 0.345),
        *_pair("arm", (0, -0.2, 0), (0.26, 0.34, 0.3), shirt),
        *_pair("arm", (0, -0.47, 0), (0.24, 0.28, 0.27), skin),
        *_pair("leg", (0, -0.27, 0), (0.33, 0.5, 0.38), pants),
        *_pair("leg", (0, -0.55, -0.04), (0.35, 0.18, 0.5), from_hex("#f4f6fb")),
    )
    return Character("Scout", shirt, pants, skin, hair, eyes, parts, trim=(cap, pack))


def _classic() -> Character:
    """Plain cuboids."""
    shirt, pants, skin, eyes = map(from_hex, ("#1f5fe8", "#1c2030", "#f0bd84", "#1c2030"))
    parts = (
        Part("body", (0, 0.97, 0), (0.7, 0.68, 0.4), shirt, box),
        Part("head", (0, 0.27, 0), (0.52, 0.52, 0.52), skin, box),
        *_smile(eyes, 0.14, 0.252),
        *_eyes(eyes, 0.32, 0.26),
        *_pair("arm", (0, -0.22, 0), (0.22, 0.64, 0.26), skin, box),
        *_pair("leg", (0, -0.32, 0), (0.31, 0.64, 0.34), pants, box),
    )
    return Character("Classic", shirt, pants, skin, skin, eyes, parts, crown=0.52)


def _animal(label: str, colors: str, feet: str, belly: str, *extras: Part) -> Character:
    return _blocky(
        label, colors, feet, Part("body", (0, 0.92, -0.19), (0.5, 0.52, 0.1), from_hex(belly)), *extras
    )


STEEL, SIGNAL, VISOR, BAND = map(from_hex, ("#7f8aa0", "#1ff2ff", "#30364d", "#2a6df4"))
CREAM, BEAK, LEAF, FEATHER = map(from_hex, ("#f4f6fb", "#ffab24", "#4fd24a", "#2a8df4"))

# Each list of colours is the shirt, pants, skin, hair and eyes.
CHARACTERS = {
    "yellow": _blocky(
        "Yellow block",
        "#ffd21f #2563e0 #ffc9a0 #74431f #20222e",
        "#f4f6fb",
        *_smile(from_hex("#b5483c"), 0.11, 0.262),
    ),
    "robot": _blocky(
        "Red robot",
        "#ee3434 #7b8494 #d9e1ea #b9c5d4 #1ff2ff",
        "#454c5e",
        Part("head", (0, 0.66, 0), (0.05, 0.2, 0.05), STEEL, rod),
        Part("head", (0, 0.79, 0), (0.13, 0.13, 0.13), SIGNAL, ball, 1.0),
        Part("head", (0, 0.26, -0.262), (0.44, 0.18, 0.03), VISOR, box),
        Part("body", (0, 1.0, 0.23), (0.4, 0.36, 0.12), STEEL),
        Part("body", (0, 1.04, 0.29), (0.22, 0.07, 0.03), SIGNAL, box, 1.0),
    )._replace(visor=VISOR),
    "ninja": _blocky(
        "Blue ninja",
        "#2a6df4 #151827 #ff9a3c #151827 #ffffff",
        "#2b3048",
        Part("head", (0, 0.4, 0), (0.65, 0.09, 0.65), BAND),
        Part("head", (0.08, 0.27, 0.34), (0.09, 0.3, 0.05), BAND),
        Part("head", (-0.05, 0.31, 0.34), (0.09, 0.2, 0.05), BAND),
        Part("body", (0, 0.7, 0), (0.75, 0.12, 0.45), from_hex("#151827")),
    ),
    "scout": _scout(),
    "classic": _classic(),
    "frog": _animal(
        "Frog",
        "#4fd24a #2fa83f #4fd24a #4fd24a #20222e",
        "#ffab24",
        "#eefbb0",
        *(Part("head", (x, 0.58, -0.16), (0.26, 0.26, 0.26), CREAM, ball) for x in (-0.22, 0.22)),
        *(Part("head", (x, 0.6, -0.27), (0.11, 0.13, 0.08), VISOR, ball) for x in (-0.22, 0.22)),
        Part("head", (0, 0.24, -0.24), (0.62, 0.28, 0.16), LEAF),
        *_smile(VISOR, 0.2, 0.312),
    )._replace(trim=(from_hex("#2fa83f"),)),
    "parrot": _animal(
        "Parrot",
        "#f5413d #2a8df4 #f4f6fb #f5413d #20222e",
        "#ffab24",
        "#ffd52b",
        Part("head", (0, 0.13, -0.34), (0.18, 0.22, 0.22), BEAK, ball),
        *_pair("arm", (0, -0.36, 0.06), (0.29, 0.6, 0.42), FEATHER, ball),
        *(
            Part("body", (x, 0.55, 0.36), (0.17, 0.7, 0.16), color, ball)
            for x, color in ((-0.08, LEAF), (0.08, BEAK))
        ),
    )._replace(trim=(FEATHER,)),
    "penguin": _animal(
        "Penguin",
        "#232a44 #232a44 #f4f6fb #232a44 #20222e",
        "#ffab24",
        "#f4f6fb",
        Part("head", (0, 0.14, -0.33), (0.22, 0.1, 0.2), BEAK),
        Part("body", (0, 1.27, 0), (0.66, 0.15, 0.62), from_hex("#f5413d")),
        Part("body", (0.16, 1.05, 0.26), (0.17, 0.42, 0.08), from_hex("#f5413d")),
    ),
    "dragon": _animal(
        "Dragon",
        "#a557f5 #7a3fd0 #b877ff #7a3fd0 #ffe93c",
        "#ffd52b",
        "#ffd98a",
        Part("head", (0, 0.08, -0.34), (0.42, 0.2, 0.26), from_hex("#b877ff")),
        *(Part("head", (x, 0.68, 0.12), (0.14, 0.3, 0.14), CREAM, cone) for x in (-0.22, 0.22)),
        *(Part("body", (x, 1.16, 0.28), (0.6, 0.5, 0.07), BEAK, ball) for x in (-0.36, 0.36)),
        Part("body", (0, 0.6, 0.46), (0.24, 0.22, 0.8), from_hex("#a557f5"), ball),
    )._replace(trim=(from_hex("#b877ff"), from_hex("#7a3fd0"))),
}

# By a seat's number, so the order is part of a race's protocol. The first are the easiest to tell apart.
RACER_COLORS = {
    "yellow": from_hex("#ffd21f"),
    "red": from_hex("#e02a2a"),
    "blue": from_hex("#2466ee"),
    "green": from_hex("#3fcf45"),
    "pink": from_hex("#ff7ac8"),
    "cyan": from_hex("#2fe0f0"),
    "purple": from_hex("#9035e0"),
    "orange": from_hex("#ff8a1f"),
    "white": from_hex("#f4f6fb"),
    "black": from_hex("#23252f"),
    "teal": from_hex("#087f78"),
    "brown": from_hex("#8a5426"),
    "lime": from_hex("#ccf58a"),
    "wine": from_hex("#96175e"),
    "lilac": from_hex("#b0a8ff"),
    "navy": from_hex("#1c2c85"),
}


def colors_for(character: str) -> list[int]:
    """The numbers of RACER_COLORS: first the one nearest the character's own shirt, then all in order."""
    colors = list(RACER_COLORS.values())
    shirt = CHARACTERS[character].shirt
    numbers = range(len(colors))
    return [min(numbers, key=lambda number: dist(colors[number], shirt)), *numbers]


def costume(character: str, color: int) -> str:
    """The name of a character as a race dresses it, such as "robot in blue"."""
    return f"{character} in {list(RACER_COLORS)[color]}"


@cache
def character_named(name: str) -> Character:
    """One of CHARACTERS, or a `costume`."""
    base, _, color = name.partition(" in ")
    character = CHARACTERS[base]
    if not color:
        return character
    dyes = dict.fromkeys((character.shirt, *character.trim), RACER_COLORS[color])
    return character._replace(
        shirt=RACER_COLORS[color],
        skin=dyes.get(character.skin, character.skin),
        hair=dyes.get(character.hair, character.hair),
        parts=tuple(part._replace(color=dyes.get(part.color, part.color)) for part in character.parts),
    )
