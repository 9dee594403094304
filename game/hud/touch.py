"""The on-screen controls for fingers."""

from typing import Protocol

from engine.color import rgba
from engine.geometry import Vec2
from engine.ui.widgets import Action, Anchor, Box, Button, Skin
from game.hud.theme import INK, PILL, button, caption, centred, column, row, tile, triangle
from game.i18n import N_, tr_in

GLASS = rgba("#101a38", 0.35)
EDGE = rgba("#ffffff", 0.55)
CELL = 62


class TouchControls(Protocol):
    """The player's controls, as fingers work them. Each method is a button's `drag`."""

    thumb: Vec2  # where the moving thumb is, x to the right and y forward

    def hold_stick(self, at: Vec2 | None) -> None: ...
    def hold_pad(self, at: Vec2 | None) -> None: ...
    def hold_jump(self, at: Vec2 | None) -> None: ...
    def hold_dive(self, at: Vec2 | None) -> None: ...


def _dive_button(controls: TouchControls) -> Box:
    skin = Skin(rgba("#4fd6ff", 0.92), 48, rgba("#d5f6ff"), 5)
    # Translators: On a small round button of a touch screen. Seven letters at most.
    word = caption(tr_in("touch button", "Dive"), 21, INK)
    disc = centred(word, pad=(8, 0), skin=skin, width=96, height=96)
    return column(Button("Dive", disc, drag=controls.hold_dive), shift=(0, 14))


def _buttons(controls: TouchControls, can_dive: bool) -> Anchor:
    """Jump, and Dive to its left, where its coming and going moves no other button under a thumb."""
    skin = Skin(rgba("#ffa51f", 0.92), 62, rgba("#ffe05c"), 6)
    # Translators: On the round button of a touch screen. Eight letters at most.
    word = caption(tr_in("touch button", "Jump"), 26, INK)
    disc = centred(word, pad=(10, 0), skin=skin, width=124, height=124)
    jump = Button("Jump", disc, drag=controls.hold_jump)
    return Anchor(row(_dive_button(controls) if can_dive else None, jump, gap=12, pad=(14, 14)), 1, 1)


def joystick(controls: TouchControls, can_dive: bool) -> list[Anchor]:
    """A stick at the bottom left, and the buttons."""
    knob = Box(skin=Skin(rgba("#ffffff", 0.85), 34), width=68, height=68)
    shift = round(controls.thumb[0] * 46), round(controls.thumb[1] * -46)
    base = centred(knob, skin=Skin(GLASS, 84, EDGE, 2), width=168, height=168, shift=shift)
    return [
        Anchor(column(Button("Joystick", base, drag=controls.hold_stick), pad=(10, 10)), 0, 1),
        _buttons(controls, can_dive),
    ]


def direction_pad(controls: TouchControls, can_dive: bool) -> list[Anchor]:
    """A three-by-three pad, and the buttons. The pad is one area, so a thumb can slide over it.

    Its corners go diagonally.
    """

    def key(id_: str, x: int, y: int) -> Button:
        held = controls.thumb[0] * x - controls.thumb[1] * y > 0.5
        skin = Skin(rgba("#ffffff", 0.5) if held else GLASS, 14, EDGE, 2)
        return Button(id_, tile(triangle((x, y), 26), skin, CELL, CELL))

    middle = row(key("Left", -1, 0), Box(width=CELL), key("Right", 1, 0), gap=4)
    backing = Skin(rgba("#101a38", 0.16), 20)
    pad = centred(key("Up", 0, -1), middle, key("Down", 0, 1), gap=4, pad=(6, 6), skin=backing)
    return [Anchor(Button("", pad, drag=controls.hold_pad), 0, 1), _buttons(controls, can_dive)]


def menu_button(open_menu: Action) -> Anchor:
    """What a finger has in place of Escape."""
    return Anchor(button(N_("Menu"), open_menu, PILL)._replace(focusable=False), 1, 0)
