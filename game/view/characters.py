"""What the characters are made of: blocks, each fixed to a limb. They face -Z, feet at the origin."""

from functools import cache, partial
from math import dist
from typing import Literal, NamedTuple

from engine.color import Rgb
from engine.geometry import Vec3
from engine.meshes import Mesh, ball, box, cone, rod, soft_box
from game.i18n import N_
from game.palette import Color, rgb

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
    """One block of a character or a hat."""

    limb: Limb
    offset: Vec3  # from the limb's joint
    size: Vec3
    color: Rgb
    mesh: Mesh
    glow: float


class Character(NamedTuple):
    """A character's blocks, and the colours in which the HUD draws its portrait."""

    label: str  # in English, as it is also a button's id
    parts: tuple[Part, ...]
    shirt: Rgb
    skin: Rgb
    hair: Rgb
    eyes: Rgb
    visor: Rgb | None = None
    crown: float = 0.56  # how far above the neck a hat sits
    trim: tuple[Color, ...] = ()  # colours that a race dyes with the shirt, since they would outweigh it


class Costume(NamedTuple):
    """A character in the colour of a racer's seat."""

    character: str
    color: int  # an index into RACER_COLORS


def _part(
    limb: Limb,
    y: float,
    size: Vec3,
    color: Color,
    mesh: Mesh = soft_box,
    glow: float = 0.25,
    x: float = 0.0,
    z: float = 0.0,
) -> Part:
    """A part `y` above its limb's joint. It is centred on the limb, unless `x` or `z` moves it."""
    return Part(limb, (x, y, z), size, rgb(color), mesh, glow)


head = partial(_part, "head")
_body = partial(_part, "body")


def round_part(mesh: Mesh, y: float, width: float, height: float, color: Color, glow: float = 0.25) -> Part:
    """A part that is as deep as it is wide, on the head's upright axis."""
    return head(y, (width, height, width), color, mesh, glow)


def mirrored(part: Part) -> tuple[Part, Part]:
    """A part on the right-hand side, after its twin on the left."""
    x, y, z = part.offset
    return part._replace(offset=(-x, y, z)), part


def _on_limbs(
    limbs: list[Limb], y: float, size: Vec3, color: Color, mesh: Mesh = soft_box, z: float = 0.0
) -> list[Part]:
    return [_part(limb, y, size, color, mesh, z=z) for limb in limbs]


_arms = partial(_on_limbs, ["left arm", "right arm"])
_legs = partial(_on_limbs, ["left leg", "right leg"])


def _eyes(color: Color, height: float, depth: float, glow: float = 0.5) -> tuple[Part, Part]:
    return mirrored(head(height, (0.08, 0.11, 0.03), color, box, glow, x=0.12, z=-depth))


def _smile(color: Color, height: float, depth: float) -> list[Part]:
    strokes = (0.0, 0.0, 0.13), (-0.08, 0.03, 0.04), (0.08, 0.03, 0.04)
    return [head(height + y, (width, 0.035, 0.03), color, box, x=x, z=-depth) for x, y, width in strokes]


_belly = partial(_body, 0.92, (0.5, 0.52, 0.1), z=-0.19)


def _blocky(label: str, colors: str, *extras: Part) -> Character:
    """The figure that the three avatars and the animals share, with some parts added.

    `colors` names those of its shirt, pants, skin, hair, eyes and shoes, with spaces between.
    """
    shirt, pants, skin, hair, eyes, shoes = colors.split()
    parts = (
        _body(0.96, (0.72, 0.68, 0.42), shirt),
        head(0.25, (0.56, 0.54, 0.54), skin),
        head(0.48, (0.62, 0.2, 0.6), hair),
        head(0.33, (0.6, 0.3, 0.2), hair, z=0.2),
        *_eyes(eyes, 0.26, 0.275, 0.9),
        *_arms(-0.16, (0.23, 0.5, 0.27), shirt),
        *_arms(-0.48, (0.27, 0.27, 0.27), skin, ball),
        *_legs(-0.24, (0.31, 0.58, 0.34), pants),
        *_legs(-0.56, (0.33, 0.17, 0.47), shoes, z=-0.05),
        *extras,
    )
    return Character(label, parts, rgb(shirt), rgb(skin), rgb(hair), rgb(eyes))


def _scout() -> Character:
    """A chunky figure with a big head, a cap and a rucksack."""
    shirt = "#ff7a3d"
    skin = "#ffcfa0"
    hair = "#6b3f22"
    eyes = "#232637"
    cap = "#f23f52"
    pack = "#19b8a6"
    parts = (
        _body(0.88, (0.76, 0.62, 0.5), shirt),
        _body(0.9, (0.52, 0.48, 0.24), pack, z=0.32),
        _body(0.82, (0.32, 0.2, 0.08), "yellow", z=0.45),
        head(0.17, (0.76, 0.64, 0.68), skin),
        head(0.25, (0.8, 0.36, 0.3), hair, z=0.22),
        head(0.46, (0.82, 0.22, 0.76), cap),
        head(0.38, (0.62, 0.06, 0.3), cap, z=-0.46),
        *_smile(LIPS, 0.02, 0.332),
        *_eyes(eyes, 0.19, 0.345),
        *_arms(-0.2, (0.26, 0.34, 0.3), shirt),
        *_arms(-0.47, (0.24, 0.28, 0.27), skin),
        *_legs(-0.27, (0.33, 0.5, 0.38), "#35508f"),
        *_legs(-0.55, (0.35, 0.18, 0.5), "white", z=-0.04),
    )
    return Character(N_("Scout"), parts, rgb(shirt), rgb(skin), rgb(hair), rgb(eyes), trim=(cap, pack))


def _classic() -> Character:
    """A figure of plain cuboids."""
    shirt = "#1f5fe8"
    skin = "#f0bd84"
    black = "#1c2030"
    parts = (
        _body(0.97, (0.7, 0.68, 0.4), shirt, box),
        round_part(box, 0.27, 0.52, 0.52, skin),
        *_smile(black, 0.14, 0.252),
        *_eyes(black, 0.32, 0.26),
        *_arms(-0.22, (0.22, 0.64, 0.26), skin, box),
        *_legs(-0.32, (0.31, 0.64, 0.34), black, box),
    )
    return Character(N_("Classic"), parts, rgb(shirt), rgb(skin), rgb(skin), rgb(black), crown=0.52)


LIPS = "#b5483c"
STEEL = "#7f8aa0"
LAMP = "#1ff2ff"
HEADBAND = "#2a6df4"
BEAK = "#ffab24"
LEAF = "#4fd24a"
FEATHER = "#2a8df4"

CHARACTERS = {
    "yellow": _blocky(
        N_("Yellow block"), "#ffd21f #2563e0 #ffc9a0 #74431f #20222e #f4f6fb", *_smile(LIPS, 0.11, 0.262)
    ),
    "robot": _blocky(
        N_("Red robot"),
        "#ee3434 #7b8494 #d9e1ea #b9c5d4 #1ff2ff #454c5e",
        round_part(rod, 0.66, 0.05, 0.2, STEEL),
        round_part(ball, 0.79, 0.13, 0.13, LAMP, 1.0),
        head(0.26, (0.44, 0.18, 0.03), "dark", box, z=-0.262),
        _body(1.0, (0.4, 0.36, 0.12), STEEL, z=0.23),
        _body(1.04, (0.22, 0.07, 0.03), LAMP, box, 1.0, z=0.29),
    )._replace(visor=rgb("dark")),
    "ninja": _blocky(
        N_("Blue ninja"),
        "#2a6df4 #151827 #ff9a3c #151827 #ffffff #2b3048",
        head(0.4, (0.65, 0.09, 0.65), HEADBAND),
        head(0.27, (0.09, 0.3, 0.05), HEADBAND, x=0.08, z=0.34),
        head(0.31, (0.09, 0.2, 0.05), HEADBAND, x=-0.05, z=0.34),
        _body(0.7, (0.75, 0.12, 0.45), "#151827"),
    ),
    "scout": _scout(),
    "classic": _classic(),
    "frog": _blocky(
        N_("Frog"),
        "#4fd24a #2fa83f #4fd24a #4fd24a #20222e #ffab24",
        _belly("#eefbb0"),
        *mirrored(head(0.58, (0.26, 0.26, 0.26), "white", ball, x=0.22, z=-0.16)),
        *mirrored(head(0.6, (0.11, 0.13, 0.08), "dark", ball, x=0.22, z=-0.27)),
        head(0.24, (0.62, 0.28, 0.16), LEAF, z=-0.24),
        *_smile("dark", 0.2, 0.312),
    )._replace(trim=("#2fa83f",)),
    "parrot": _blocky(
        N_("Parrot"),
        "#f5413d #2a8df4 #f4f6fb #f5413d #20222e #ffab24",
        _belly("yellow"),
        head(0.13, (0.18, 0.22, 0.22), BEAK, ball, z=-0.34),
        *_arms(-0.36, (0.29, 0.6, 0.42), FEATHER, ball, z=0.06),
        *(
            _body(0.55, (0.17, 0.7, 0.16), color, ball, x=x, z=0.36)
            for x, color in ((-0.08, LEAF), (0.08, BEAK))
        ),
    )._replace(trim=(FEATHER,)),
    "penguin": _blocky(
        N_("Penguin"),
        "#232a44 #232a44 #f4f6fb #232a44 #20222e #ffab24",
        _belly("white"),
        head(0.14, (0.22, 0.1, 0.2), BEAK, z=-0.33),
        _body(1.27, (0.66, 0.15, 0.62), "red"),
        _body(1.05, (0.17, 0.42, 0.08), "red", x=0.16, z=0.26),
    ),
    "dragon": _blocky(
        N_("Dragon"),
        "#a557f5 #7a3fd0 #b877ff #7a3fd0 #ffe93c #ffd52b",
        _belly("#ffd98a"),
        head(0.08, (0.42, 0.2, 0.26), "#b877ff", z=-0.34),
        *mirrored(head(0.68, (0.14, 0.3, 0.14), "white", cone, x=0.22, z=0.12)),
        *mirrored(_body(1.16, (0.6, 0.5, 0.07), BEAK, ball, x=0.36, z=0.28)),
        _body(0.6, (0.24, 0.22, 0.8), "#a557f5", ball, z=0.46),
    )._replace(trim=("#b877ff", "#7a3fd0")),
}

# By a seat's number, so the order is part of a race's protocol. The first are the easiest to tell apart.
RACER_COLORS = {
    "yellow": rgb("#ffd21f"),
    "red": rgb("#e02a2a"),
    "blue": rgb("#2466ee"),
    "green": rgb("#3fcf45"),
    "pink": rgb("#ff7ac8"),
    "cyan": rgb("#2fe0f0"),
    "purple": rgb("#9035e0"),
    "orange": rgb("#ff8a1f"),
    "white": rgb("#f4f6fb"),
    "black": rgb("#23252f"),
    "teal": rgb("#087f78"),
    "brown": rgb("#8a5426"),
    "lime": rgb("#ccf58a"),
    "wine": rgb("#96175e"),
    "lilac": rgb("#b0a8ff"),
    "navy": rgb("#1c2c85"),
}


def colors_for(character: str) -> list[int]:
    """Indices into RACER_COLORS: first the colour nearest the character's own shirt, then all in order."""
    distances = [dist(color, CHARACTERS[character].shirt) for color in RACER_COLORS.values()]
    return [distances.index(min(distances)), *range(len(distances))]


@cache
def character_named(name: str | Costume) -> Character:
    """One of CHARACTERS, dyed in the racer's colour if a costume is given."""
    if isinstance(name, str):
        return CHARACTERS[name]
    character = CHARACTERS[name.character]
    shirt = list(RACER_COLORS.values())[name.color]

    def colored(color: Rgb) -> Rgb:
        return shirt if color in (character.shirt, *map(rgb, character.trim)) else color

    parts = tuple(part._replace(color=colored(part.color)) for part in character.parts)
    return character._replace(
        parts=parts, shirt=shirt, skin=colored(character.skin), hair=colored(character.hair)
    )
