"""The small widgets of the editor's panels. The keyboard flies the camera, so none takes the focus."""

from collections.abc import Callable, Sequence

from engine.color import rgba
from engine.geometry import Vec2, clamp
from engine.host.fonts import measure
from engine.ui.widgets import Box, Button, Call, Skin, Text, Widget
from game.hud.theme import CHOSEN, PLAIN, RIM, WHITE, bar, column, row
from game.screens.fields import FAINT

PANEL = Skin(rgba("#101a3c", 0.94), 12, RIM, 1)


def chip(
    label: str,
    action: Callable[[], object],
    on: bool = False,
    text: str = "",
    tip: str = "",
    size: float = 13,
    skin: Skin = PLAIN,
    usable: bool = True,
) -> Button:
    words = Text(text or label, size, WHITE if usable else FAINT, "heading", most_lines=1)
    width = measure(words.text, "heading", round(size))[0] + round(size * 1.3)
    face = (CHOSEN if on else skin)._replace(radius=7)
    box = Box((words,), skin=face, width=width, height=size * 2, align="centre")
    return Button(label, box, action, focusable=False, tip=tip)


def flow(chips: Sequence[Widget], room: float, gap: float = 4) -> Box:
    """In as many rows as they need. Each has a set width."""
    rows = list[list[Widget]]()
    left = 0.0
    for each in chips:
        box = each.content if isinstance(each, Button) else each
        width = box.width if isinstance(box, Box) else 0
        if width > left or not rows:
            rows = [*rows, []]
            left = room
        rows[-1].append(each)
        left -= width + gap
    return column(*(row(*each, gap=gap) for each in rows), gap=gap)


def slider(label: str, share: float, slide: Callable[[float | None], object], width: float) -> Button:
    """`slide` gets a share from 0 to 1, and None as it is let go."""
    track = Box((bar(round(clamp(share, 0.0, 1.0), 2), width),), width=width, height=26)
    return Button(label, track, drag=Call(_slide, slide), focusable=False)


def _slide(slide: Callable[[float | None], object], at: Vec2 | None) -> None:
    slide(clamp(at[0] * 0.54 + 0.5, 0.0, 1.0) if at else None)
