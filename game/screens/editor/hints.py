"""The hints that teach the first minute, and the line that says what a click would do."""

from functools import lru_cache

import numpy as np

from engine.color import rgba
from engine.ui.widgets import Call, Text, Widget
from game.editor.layout import Layout, Projection
from game.editor.workspace import Workspace
from game.hud.theme import INK, PAPER, PILL, column, row
from game.input.devices import Devices
from game.screens.editor.widgets import chip
from game.storage.saves import Saves

HINTS = {  # each stays until the maker has done it
    "place": "Click Platform on the left, then click in the sky to put one there. Green is an easy jump.",
    "drag": "Press Esc to stop placing. Any piece can be dragged: drag the flag to the end of your course.",
    "fly": "Hold the right mouse button to look round. Fly with {keys}, and go down and up with {lift}.",
    "play": "The white line is the solver's way to the finish. Press F5 to try it yourself.",
    "save": "Ctrl+S saves. F1 lists all the keys.",
}
LINKING = {
    "unless": "Click what this button takes away, or “Add a door”.",
    "when": "Click the piece that this button makes appear. Esc stops.",
    "to": "Click the piece that this teleporter leads to. Esc stops.",
    "parent": "Click the piece that is to carry it. Esc stops.",
}
SEEN = "editor_hints_seen"


class Hints:
    """The hints that the maker has yet to follow or dismiss. The save remembers the others."""

    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        seen = saves.picker.get(SEEN)
        self._left = [hint for hint in HINTS if not (isinstance(seen, list) and hint in seen)]

    def done(self, *hints: str) -> None:
        """Never show these hints again."""
        left = [hint for hint in self._left if hint not in hints]
        if left != self._left:
            self._left = left
            self._saves.remember(SEEN, [hint for hint in HINTS if hint not in left])

    def card(self, width: float, devices: Devices) -> Widget | None:
        """The card that shows the next hint, if any is left."""
        if not self._left:
            return None
        hint = self._left[0]
        return row(
            column(Text(HINTS[hint].format(**flying_keys(devices)), 15, INK), width=width - 116),
            chip("Next hint", Call(self.done, hint), text="Next"),
            chip("Hide hints", Call(self.done, *HINTS), "Hides the hints.", "×"),
            gap=5,
            pad=(12, 8),
            skin=PAPER._replace(fill=rgba("#fff6c9", 0.97), shadow=0),
            width=width,
        )


def flying_keys(devices: Devices) -> dict[str, str]:
    """The keys that fly the camera, as they are printed on this keyboard."""
    w, a, s, d, q, e = (devices.label("keys", key) for key in "wasdqe")
    return {"keys": w + a + s + d, "lift": f"{q} and {e}"}


def advice(workspace: Workspace, projection: Projection, tip: str, width: float) -> Widget | None:
    """The tip of the button under the pointer, or else what a click would do now."""
    text = tip or _instruction(workspace, projection)
    if not text:
        return None
    skin = PILL._replace(radius=12)
    width = width if len(text) > 40 else 0
    return column(Text(text, 14, centred=True), pad=(12, 5), skin=skin, width=width, align="centre")


def _instruction(workspace: Workspace, projection: Projection) -> str:
    if workspace.brush and workspace.brush.leads_to:
        return "Click twice to place a pair. Esc stops."
    if workspace.brush:
        return f"Click to place · R turns · Page Up, Down: height {workspace.level:g} · Esc stops"
    if workspace.link_type:
        return LINKING[workspace.link_type]
    return "" if _sees_any_piece(workspace.layout, projection) else "Lost? F brings the course back."


@lru_cache(maxsize=1)
def _sees_any_piece(layout: Layout, projection: Projection) -> bool:
    low, high = layout.boxes.swapaxes(0, 1)
    from_eye = (low + high) / 2 - projection.camera.eye
    radii = (high - low).max(axis=1) / 2
    near = np.einsum("ij,ij->i", from_eye, from_eye) < (projection.view_distance + radii) ** 2
    return not len(near) or bool(projection.camera.sees(from_eye[near], radii[near], projection.aspect).any())
