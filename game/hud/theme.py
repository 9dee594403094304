"""The colours and small widgets that the HUDs and menus share."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from engine.color import Rgba, lightness, rgba
from engine.geometry import Vec2
from engine.ui.sprites import Polygon
from engine.ui.widgets import Anchor, Box, Button, Call, Icon, Skin, Text, Widget
from game.avatars import AVATARS
from game.sim.physics import TICKS_PER_SECOND
from game.view.characters import CHARACTERS, Costume, character_named

NARROW_ASPECT = 1.15  # a window more upright than this gets the narrow layouts

WHITE, MIST, INK, SLATE = rgba("#ffffff"), rgba("#d3ddf5"), rgba("#17213f"), rgba("#3f4d70")
YELLOW, GREEN, RED = rgba("#ffdd55"), rgba("#7df5a0"), rgba("#ff9a9a")
RIM = rgba("#ffffff", 0.28)

NAVY = Skin(rgba("#0c1638", 0.8), 16, RIM, 1, 12)
SOLID_NAVY = NAVY._replace(fill=rgba("#0c1638", 0.95))
PAPER = Skin(rgba("#ffffff", 0.68), 16, rgba("#ffffff", 0.9), 1, 12)
PILL = Skin(rgba("#101a38", 0.8), 22)
PLAIN = Skin(rgba("#3b4d86"), 12, rgba("#ffffff", 0.18), 1)
PRIMARY = Skin(rgba("#16a34a"), 12, rgba("#ffffff", 0.3), 1)
CHOSEN = Skin(rgba("#2f78f0"), 12, rgba("#ffffff", 0.5), 1)


def ink_on(fill: Rgba) -> Rgba:
    """The colour of words that can be read on it."""
    return INK if lightness(fill[:3]) > 0.58 else WHITE


def column(*children: Widget, **style: Any) -> Box:
    return Box(children, **style)


def row(*children: Widget, **style: Any) -> Box:
    return Box(children, row=True, **style)


def dialog(*children: Widget, gap: float, pad: Vec2 = (24, 18)) -> Anchor:
    return Anchor(column(*children, gap=gap, pad=pad, skin=SOLID_NAVY, align="centre"), 0.5, 0.5)


def in_rows(widgets: Sequence[Widget], across: int, gap: float) -> list[Widget]:
    return [row(*widgets[first : first + across], gap=gap) for first in range(0, len(widgets), across)]


def heading(text: str, size: float = 26, color: Rgba = WHITE, centred: bool = False) -> Text:
    return Text(text, size, color, "heading", centred, most_lines=2)


def button(
    id_: str, action: Callable[[], object], skin: Skin = PLAIN, width: float = 0, text: str = ""
) -> Button:
    """A button with a caption. Its id is in English, so that serves if no `text` is given."""
    caption = Text(text or id_, 18, face="heading", most_lines=1)
    pad = (4 if width else 16, 0)  # a set width is the margin already, and small letters run wide
    return Button(id_, Box((caption,), pad=pad, skin=skin, width=width, height=42, align="centre"), action)


def time_trial_button(on: bool, switch: Callable[[], object], width: float) -> Button:
    return button(
        "Time trial", switch, CHOSEN if on else PLAIN, width, f"Time trial: {'on' if on else 'off'}"
    )


def pill(text: str, color: Rgba = WHITE) -> Box:
    return Box((Text(text, 18, color, "heading", most_lines=1),), pad=(16, 8), skin=PILL)


def bar(fraction: float, width: float, color: Rgba = YELLOW) -> Box:
    filled = Box(skin=Skin(color, 5), width=10 + (width - 10) * fraction, height=10)
    return Box((filled,), skin=Skin(rgba("#ffffff", 0.22), 5), width=width)


def rectangle(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def triangle(direction: Vec2, side: float) -> Icon:
    x, y = direction
    corners = tuple(
        (0.5 + a * x - b * y, 0.5 + a * y + b * x) for a, b in ((0.36, 0), (-0.3, 0.42), (-0.3, -0.42))
    )
    return Icon(((corners, WHITE),), side)


def arrow_button(id_: str, direction: int, action: Callable[[], object], focusable: bool = True) -> Button:
    content = Box((triangle((direction, 0), 16),), skin=PLAIN, width=42, height=42, align="centre")
    return Button(id_, content, action, focusable=focusable)


@cache
def portrait(name: str | Costume, side: float) -> Icon:
    """A character's head and shoulders."""
    look = character_named(name)
    blocks = (
        (rectangle(0.1, 0.72, 0.9, 1.0), look.shirt),
        (rectangle(0.2, 0.16, 0.8, 0.74), look.skin),
        (rectangle(0.16, 0.06, 0.84, 0.28), look.hair),
        (rectangle(0.27, 0.35, 0.73, 0.6), look.visor or look.skin),
        (rectangle(0.33, 0.4, 0.44, 0.55), look.eyes),
        (rectangle(0.56, 0.4, 0.67, 0.55), look.eyes),
    )
    return Icon(tuple((polygon, (*color, 1.0)) for polygon, color in blocks), side)


def avatar_row(chosen: str | None, choose: Callable[[str], object], titled: bool = True) -> Box:
    buttons = []
    for name in AVATARS:
        red, green, blue = CHARACTERS[name].shirt
        fill = red * 0.72, green * 0.72, blue * 0.72, 1.0
        skin = Skin(fill, 9, WHITE, 3) if name == chosen else Skin(fill, 9)
        content = Box((portrait(name, 30),), skin=skin, width=42, height=42, align="centre")
        buttons.append(Button(CHARACTERS[name].label, content, Call(choose, name)))
    return row(*[Text("Avatar:", 16)] * titled, *buttons, gap=9)


def clock(ticks: int) -> str:
    minutes, hundredths = divmod(round(ticks * 100 / TICKS_PER_SECOND), 6000)
    return f"{minutes}:{hundredths // 100:02}.{hundredths % 100:02}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
