"""The colours and small widgets that the HUDs and menus share."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any

from engine.color import Rgba, lightness, rgba
from engine.geometry import Vec2
from engine.ui.sprites import Polygon
from engine.ui.widgets import Action, Anchor, Box, Button, Call, Icon, Skin, Text, Widget
from game.avatars import AVATARS
from game.i18n import tr
from game.sim.physics import TICKS_PER_SECOND
from game.view.characters import CHARACTERS, Costume, character_named

NARROW_ASPECT = 1.15  # a window more upright than this gets the narrow layouts

WHITE = rgba("#ffffff")
MIST = rgba("#d3ddf5")
INK = rgba("#17213f")
SLATE = rgba("#3f4d70")
YELLOW = rgba("#ffdd55")
GREEN = rgba("#7df5a0")
RED = rgba("#ff9a9a")
RIM = rgba("#ffffff", 0.28)

NAVY = Skin(rgba("#0c1638", 0.8), 16, RIM, 1, 12)
SOLID_NAVY = NAVY._replace(fill=rgba("#0c1638", 0.95))
PAPER = Skin(rgba("#ffffff", 0.68), 16, rgba("#ffffff", 0.9), 1, 12)
PILL = Skin(rgba("#101a38", 0.8), 22)
PLAIN = Skin(rgba("#3b4d86"), 12, rgba("#ffffff", 0.18), 1)
PRIMARY = Skin(rgba("#16a34a"), 12, rgba("#ffffff", 0.3), 1)
CHOSEN = Skin(rgba("#2f78f0"), 12, rgba("#ffffff", 0.5), 1)


def ink_on(fill: Rgba) -> Rgba:
    """The colour of text that can be read on this fill."""
    return INK if lightness(fill[:3]) > 0.58 else WHITE


def column(*children: Widget | None, **style: Any) -> Box:
    """A box of widgets, one under another. Any that is None is left out, here and in the other boxes."""
    return Box(tuple(filter(None, children)), **style)


def row(*children: Widget | None, **style: Any) -> Box:
    return Box(tuple(filter(None, children)), row=True, **style)


def centred(*children: Widget | None, **style: Any) -> Box:
    """A column whose children are in its middle."""
    return Box(tuple(filter(None, children)), align="centre", **style)


def tile(content: Widget, skin: Skin = PLAIN, width: float = 42, height: float = 42) -> Box:
    """One widget in the middle of a plate of a set size."""
    return Box((content,), skin=skin, width=width, height=height, align="centre")


navy_panel = partial(column, skin=NAVY)  # a column on the usual translucent navy


def dialog(*children: Widget | None, gap: float, pad: Vec2 = (24, 18)) -> Anchor:
    """A dark panel in the middle of the window."""
    return Anchor(centred(*children, gap=gap, pad=pad, skin=SOLID_NAVY), 0.5, 0.5)


def in_rows(widgets: Sequence[Widget], across: int, gap: float) -> list[Widget]:
    """The widgets in rows, `across` to each."""
    return [row(*widgets[first : first + across], gap=gap) for first in range(0, len(widgets), across)]


def heading(text: str, size: float = 26, color: Rgba = WHITE, centred: bool = False) -> Text:
    """Bold text of up to two lines."""
    return Text(text, size, color, "heading", centred, most_lines=2)


def caption(text: str, size: float, color: Rgba = WHITE) -> Text:
    """Bold text of one line."""
    return Text(text, size, color, "heading", most_lines=1)


def one_line(text: str, size: float, color: Rgba) -> Text:
    """Plain text that is cut short rather than wrapped."""
    return Text(text, size, color, most_lines=1)


def muted(text: str, size: float = 15) -> Text:
    """Pale text, for what matters less."""
    return Text(text, size, MIST)


def paragraph(text: str, size: float, color: Rgba, width: float, height: float = 0) -> Box:
    """Centred text that wraps to a set width."""
    return centred(Text(text, size, color, centred=True), width=width, height=height)


def button(id_: str, action: Action, skin: Skin = PLAIN, width: float = 0, text: str = "") -> Button:
    """A button with a caption. With no `text`, that is its id in the player's language: mark it with `N_`."""
    pad = (4 if width else 16, 0)  # a set width is the margin already, and small letters run wide
    return Button(
        id_, centred(caption(text or tr(id_), 18), pad=pad, skin=skin, width=width, height=42), action
    )


def small_button(id_: str, action: Action, skin: Skin = PLAIN, text: str = "") -> Button:
    """Like `button`, for the foot of a card or a crowded panel."""
    face = column(heading(text or tr(id_), 14), pad=(9, 0), skin=skin._replace(radius=9), height=30)
    return Button(id_, face, action)


def time_trial_button(on: bool, switch: Action, width: float) -> Button:
    text = tr("Time trial: on") if on else tr("Time trial: off")
    return button("Time trial", switch, CHOSEN if on else PLAIN, width, text)


def pill(text: str, color: Rgba = WHITE) -> Box:
    """A short label on a dark, rounded plate."""
    return column(caption(text, 18, color), pad=(16, 8), skin=PILL)


def bar(fraction: float, width: float, color: Rgba = YELLOW) -> Box:
    """A progress bar."""
    filled = Box(skin=Skin(color, 5), width=10 + (width - 10) * fraction, height=10)
    return column(filled, skin=Skin(rgba("#ffffff", 0.22), 5), width=width)


def rectangle(left: float, top: float, right: float, bottom: float) -> Polygon:
    return (left, top), (right, top), (right, bottom), (left, bottom)


def triangle(direction: Vec2, side: float) -> Icon:
    """A white arrowhead that points along a unit vector."""
    x, y = direction
    corners = tuple(
        (0.5 + a * x - b * y, 0.5 + a * y + b * x) for a, b in ((0.36, 0), (-0.3, 0.42), (-0.3, -0.42))
    )
    return Icon(((corners, WHITE),), side)


def arrows(
    ids: tuple[str, str], step: Callable[[int], object], *between: Widget, focusable: bool = True
) -> list[Widget]:
    """A left and a right arrow, which call `step` with -1 and 1, and whatever goes between them."""
    left, right = (
        Button(id_, tile(triangle((way, 0), 16)), Call(step, way), focusable=focusable)
        for id_, way in zip(ids, (-1, 1), strict=True)
    )
    return [left, *between, right]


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


def avatar_buttons(chosen: str | None, choose: Callable[[str], object]) -> Iterator[Button]:
    """A portrait to press for each avatar. The chosen one has a white border."""
    for name in AVATARS:
        red, green, blue = CHARACTERS[name].shirt
        fill = red * 0.72, green * 0.72, blue * 0.72, 1.0
        skin = Skin(fill, 9, WHITE, 3) if name == chosen else Skin(fill, 9)
        yield Button(CHARACTERS[name].label, tile(portrait(name, 30), skin), Call(choose, name))


def clock(ticks: int) -> str:
    """A time as minutes, seconds and hundredths, such as "1:05.20"."""
    minutes, hundredths = divmod(round(ticks * 100 / TICKS_PER_SECOND), 6000)
    return f"{minutes}:{hundredths // 100:02}.{hundredths % 100:02}"
