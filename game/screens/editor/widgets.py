"""The small widgets of the editor's panels. The keyboard flies the camera, so none takes the focus."""

from collections.abc import Callable, Iterable
from functools import partial

from engine.color import rgba
from engine.geometry import Vec2, clamp
from engine.host.fonts import measure
from engine.ui.widgets import Action, Box, Button, Call, Skin, Text, Widget
from game.hud.theme import CHOSEN, PLAIN, RIM, WHITE, bar, column, row
from game.screens.fields import FAINT

PANEL = Skin(rgba("#101a3c", 0.94), 12, RIM, 1)

Slide = Callable[[float], object]


def chip(
    id_: str,
    action: Action,
    tip: str = "",
    text: str = "",
    on: bool = False,
    size: int = 13,
    skin: Skin = PLAIN,
    usable: bool = True,
) -> Button:
    """A small button, which is lit while it is `on`. Its id is in English, so serves if it has no `text`."""
    caption = Text(text or id_, size, WHITE if usable else FAINT, "heading", most_lines=1)
    width = measure(caption.text, "heading", size)[0] + round(size * 1.3)
    skin = (CHOSEN if on else skin)._replace(radius=7)
    box = column(caption, skin=skin, width=width, height=size * 2, align="centre")
    return Button(id_, box, action, focusable=False, tip=tip)


big_chip = partial(chip, size=15)


def flow(chips: Iterable[Widget], room: float, gap: float = 4) -> Box:
    """Boxes or buttons that have set widths, in as many rows as they need."""
    rows: list[list[Widget]] = []
    left = 0.0
    for each in chips:
        box = each.content if isinstance(each, Button) else each
        assert isinstance(box, Box)
        if box.width > left:
            rows.append([])
            left = room
        rows[-1].append(each)
        left -= box.width + gap
    return column(*(row(*each, gap=gap) for each in rows), gap=gap)


def slider(
    id_: str, share: float, slide: Slide, width: float, release: Action | None = None, tip: str = ""
) -> Button:
    """A bar that is filled to a share from 0 to 1. Dragging it calls `slide` with the new share."""
    track = column(bar(round(clamp(share, 0.0, 1.0), 2), width), width=width, height=26)
    return Button(id_, track, drag=Call(_drag, slide, release), focusable=False, tip=tip)


def _drag(slide: Slide, release: Action | None, at: Vec2 | None) -> None:
    if at:
        slide(clamp(at[0] * 0.54 + 0.5, 0.0, 1.0))
    elif release:
        release()
