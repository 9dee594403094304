"""The palette: a picture of every kind of piece."""

import sys
from collections.abc import Callable
from functools import cache
from math import dist

from engine.camera import Camera
from engine.geometry import add, around, scaled, subtract
from engine.scene import Scene, Scenery
from engine.ui.interface import Interface
from engine.ui.widgets import Button, Call, Picture, Text, Widget
from game.courses.plan import Plan, Sky
from game.editor.placing import new_piece
from game.editor.shaping import middle
from game.hud.theme import CHOSEN, column, in_rows
from game.pieces import KINDS
from game.screens.editor.parts import PANEL
from game.screens.editor.scenery import look_of
from game.view.course_view import STILL
from game.view.sky import atmosphere

KIND = "kind "  # how the id of each cell begins
CELL = 80
PHOTO = (74, 50)
BACKDROP = Plan(sky=Sky(color="#5670b8", horizon="#5670b8", below="#5670b8"))


def palette(
    ui: Interface, chosen: str, choose: Callable[[str], object], across: int, height: float
) -> Widget:
    cells = [_cell(kind, kind == chosen, choose) for kind in KINDS]
    return column(
        ui.scroll("palette", column(*in_rows(cells, across, 0)), height - 12), pad=(6, 6), skin=PANEL
    )


def _cell(kind: str, chosen: bool, choose: Callable[[str], object]) -> Button:
    face = column(
        Picture(Call(_portrait, kind), *PHOTO, 7),
        Text(kind.capitalize(), 12, most_lines=1),
        pad=(0, 3),
        skin=CHOSEN._replace(radius=9) if chosen else None,
        width=CELL,
        align="centre",
    )
    return Button(
        kind.capitalize(), face, Call(choose, kind), focusable=False, focus_key=KIND + kind, tip=_about(kind)
    )


@cache
def _about(kind: str) -> str:
    """The first sentence of its file."""
    return (sys.modules[KINDS[kind].__module__].__doc__ or "").partition(". ")[0].rstrip(".") + "."


def _portrait(kind: str) -> Scene:
    piece = new_piece(kind)
    parts = look_of(piece, STILL._replace(tick=8))
    half = scaled(piece.size, 0.5)
    box = around(half, scaled(half, -1.0), *(add(p.position, (0.0, p.size[1] * 0.3, 0.0)) for p in parts))
    camera = Camera(middle(box), 32, 26, 30)
    camera = camera._replace(
        eye=subtract(camera.eye, scaled(camera.axes()[2], 1.55 * dist(box[:3], box[3:]) + 0.6))
    )
    return Scene(camera, atmosphere(BACKDROP), Scenery({}), parts, labels=piece.labels(STILL))
