"""The palette: a picture of every kind of piece, and of a one-way platform."""

from dataclasses import replace
from math import dist
from typing import Any

from engine.camera import Camera
from engine.geometry import above, bounds_of, scaled, subtract
from engine.scene import Scene, Scenery
from engine.ui.widgets import Button, Call, Picture, Text, Widget
from game.courses.plan import Plan, Sky
from game.editor.brushes import BRUSHES, new_piece
from game.editor.piece_geometry import middle
from game.editor.words import english, kind_label, kind_message
from game.editor.workspace import Workspace
from game.hud.theme import CHOSEN, column, in_rows
from game.i18n import language, tr
from game.screens.editor.gizmos import visible_parts
from game.screens.editor.widgets import fits
from game.view.course_renderer import STILL
from game.view.sky import atmosphere

CELL_WIDTH = 80
PICTURE_SIZE = 74, 43
# At their usual lengths these would be specks in a picture.
SHORTENED: dict[str, dict[str, Any]] = {
    "zipline": {"end": (3.0, -0.8, -2.0)},
    "rope": {"size": (0.3, 2.5, 0.3)},
    "launcher": {"target": (2.5, 0.0, -2.0), "height": 1.5},
    "critter": {"path": None},
}
BACKDROP = Plan(sky=Sky(color="#5670b8", horizon="#5670b8", below="#5670b8"))


class Take(Call):
    """An action that starts placing something. Its button can also be dragged out, into the course."""


def palette(workspace: Workspace, chosen: str | None, across: int) -> Widget:
    """A grid with a button for each kind. The `chosen` kind is lit."""
    cells = []
    lines = 1 if all(fits(kind_label(kind), 12, CELL_WIDTH - 4, 1) for kind in BRUSHES) else 2
    for kind in BRUSHES:
        name = english(kind).capitalize()
        face = column(
            Picture(Call(_thumbnail, kind, language()), *PICTURE_SIZE, 7),
            column(Text(kind_label(kind), 12, centred=True, most_lines=lines), height=30 * (lines - 1)),
            pad=(0, 3),
            skin=CHOSEN._replace(radius=9) if kind == chosen else None,
            width=CELL_WIDTH,
            align="centre",
        )
        take = Take(workspace.toggle_brush, kind)
        cells.append(
            Button(name, face, take, focusable=False, focus_key=f"kind {kind}", tip=tr(kind_message(kind)))
        )
    return column(*in_rows(cells, across, 0))


def _thumbnail(kind: str, _language: str) -> Scene:
    """A picture is remembered by these arguments, and a sign's has words in it."""
    piece = replace(new_piece(kind), **SHORTENED.get(kind, {}))
    parts = visible_parts(piece, STILL._replace(tick=8))
    half = scaled(piece.size, 0.5)
    box = bounds_of(
        half, scaled(half, -1.0), *piece.far_points, *(above(p.position, p.size[1] * 0.3) for p in parts)
    )
    camera = Camera(middle(box), 32, 26, 30)
    eye = subtract(camera.eye, scaled(camera.axes()[2], 1.55 * dist(box[:3], box[3:]) + 0.6))
    return Scene(
        camera._replace(eye=eye), atmosphere(BACKDROP), Scenery({}), parts, labels=piece.labels(STILL)
    )
