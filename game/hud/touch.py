"""The on-screen controls for fingers."""

from typing import Protocol

from engine.color import rgba
from engine.geometry import Vec2
from engine.ui.widgets import Anchor, Box, Button, Skin, Text
from game.hud.theme import INK, column, row, triangle

GLASS = rgba("#101a38", 0.35)
EDGE = rgba("#ffffff", 0.55)
CELL = 62


class Thumbs(Protocol):
    """What the touch controls work. Each takes a button's `drag`."""

    thumb: Vec2  # where the moving thumb is, x to the right and y forward

    def hold_stick(self, at: Vec2 | None) -> None: ...
    def hold_pad(self, at: Vec2 | None) -> None: ...
    def hold_jump(self, at: Vec2 | None) -> None: ...


def _jump_button(thumbs: Thumbs) -> Anchor:
    skin = Skin(rgba("#ffa51f", 0.92), 62, rgba("#ffe05c"), 6)
    disc = Box((Text("Jump", 26, INK, "heading"),), skin=skin, width=124, height=124, align="centre")
    return Anchor(column(Button("Jump", disc, drag=thumbs.hold_jump), pad=(14, 14)), 1, 1)


def joystick(thumbs: Thumbs) -> list[Anchor]:
    knob = Box(skin=Skin(rgba("#ffffff", 0.85), 34), width=68, height=68)
    shift = round(thumbs.thumb[0] * 46), round(thumbs.thumb[1] * -46)
    base = Box((knob,), skin=Skin(GLASS, 84, EDGE, 2), width=168, height=168, align="centre", shift=shift)
    return [
        Anchor(column(Button("Joystick", base, drag=thumbs.hold_stick), pad=(10, 10)), 0, 1),
        _jump_button(thumbs),
    ]


def direction_pad(thumbs: Thumbs) -> list[Anchor]:
    """Three by three. The whole of it is one area, so a thumb can slide, and the corners go diagonally."""

    def key(label: str, x: int, y: int) -> Button:
        held = thumbs.thumb[0] * x - thumbs.thumb[1] * y > 0.5
        skin = Skin(rgba("#ffffff", 0.5) if held else GLASS, 14, EDGE, 2)
        return Button(label, Box((triangle((x, y), 26),), skin=skin, width=CELL, height=CELL, align="centre"))

    middle = row(key("Left", -1, 0), Box(width=CELL), key("Right", 1, 0), gap=4)
    backing = Skin(rgba("#101a38", 0.16), 20)
    pad = column(key("Up", 0, -1), middle, key("Down", 0, 1), gap=4, pad=(6, 6), skin=backing, align="centre")
    return [Anchor(Button("", pad, drag=thumbs.hold_pad), 0, 1), _jump_button(thumbs)]
