"""What to do next: the hints that teach the first minute, and the words for a job that is under way."""

from functools import lru_cache

import numpy as np

from engine.color import rgba
from engine.ui.widgets import Text, Widget
from game.editor.layout import Layout, Lens
from game.editor.workspace import Workspace
from game.hud.theme import INK, PAPER, PILL, column, row
from game.input.devices import Devices
from game.screens.editor.parts import chip
from game.storage.saves import Saves

HINTS = {  # each stays until its deed has been done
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
LOST = "Lost? F brings the course back."
SEEN = "editor_hints_seen"


class Hints:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        seen = saves.picker.get(SEEN)
        self._left = [deed for deed in HINTS if not (isinstance(seen, list) and deed in seen)]

    def done(self, deed: str) -> None:
        if deed in self._left:
            self._left.remove(deed)
            self._saves.remember(SEEN, [each for each in HINTS if each not in self._left])

    def card(self, width: float, keys: dict[str, str]) -> Widget | None:
        if not self._left:
            return None
        words = column(Text(HINTS[self._left[0]].format(**keys), 15, INK), width=width - 116)
        buttons = (
            chip("Next hint", self._next, text="Next"),
            chip("Hide hints", self._hide, text="×", tip="Hides the hints."),
        )
        return row(
            words,
            *buttons,
            gap=5,
            pad=(12, 8),
            skin=PAPER._replace(fill=rgba("#fff6c9", 0.97), shadow=0),
            width=width,
        )

    def _next(self) -> None:
        self.done(self._left[0])

    def _hide(self) -> None:
        for deed in HINTS:
            self.done(deed)


def flying_keys(devices: Devices) -> dict[str, str]:
    """As they are printed on this keyboard."""
    w, a, s, d, q, e = (devices.label("keys", key) for key in "wasdqe")
    return {"keys": w + a + s + d, "lift": f"{q} and {e}"}


def advice(workspace: Workspace, lens: Lens, tip: str, width: float) -> Widget | None:
    """The tip of the button under the pointer, or else what a click would do now."""
    if not (words := tip or _job(workspace) or LOST * (not _sees_any(workspace.layout, lens))):
        return None
    skin = PILL._replace(radius=12)
    width = width * (len(words) > 40)
    return column(Text(words, 14, centred=True), pad=(12, 5), skin=skin, width=width, align="centre")


@lru_cache(maxsize=1)
def _sees_any(layout: Layout, lens: Lens) -> bool:
    low, high = layout.boxes[:, 0], layout.boxes[:, 1]
    from_eye = (low + high) / 2 - lens.camera.eye
    radii = (high - low).max(axis=1) / 2
    near = np.einsum("ij,ij->i", from_eye, from_eye) < (lens.sight + radii) ** 2
    return not len(near) or bool(lens.camera.sees(from_eye[near], radii[near], lens.aspect).any())


def _job(workspace: Workspace) -> str:
    if workspace.brush and workspace.brush.leads_to:
        return "Click twice to place a pair. Esc stops."
    if workspace.brush:
        return f"Click to place · R turns · Page Up, Down: height {workspace.level:g} · Esc stops"
    return LINKING[workspace.bond] if workspace.bond else ""
