"""The hints that teach the first minute, and the line that says what a click would do."""

from functools import lru_cache

import numpy as np

from engine.color import rgba
from engine.ui.widgets import Call, Text, Widget
from game.editor.layout import Layout, Projection
from game.editor.workspace import Workspace
from game.hud.theme import INK, PAPER, PILL, column, row
from game.i18n import N_, tr
from game.input.devices import Devices
from game.screens.editor.widgets import chip, width_of
from game.storage.saves import Saves

HINTS = {  # each stays until the maker has done it
    "place": N_(
        "Click Platform on the left, then click in the sky to put one there. Its arc rates the jump."
    ),
    "drag": N_(
        "Press Esc to stop placing. Any piece can be dragged: drag the flag to the end of your course."
    ),
    # Translators: {keys} is such as “WASD”, and {lift} such as “Q and E”.
    "fly": N_("Hold the right mouse button to look round. Fly with {keys}, and go down and up with {lift}."),
    "play": N_("The white line is the solver's way to the finish. Press F5 to try it yourself."),
    "save": N_("Ctrl+S saves. F1 lists all the keys."),
}
LINKING = {
    "unless": N_("Click what this button takes away, or “Add a door”."),
    "when": N_("Click the piece that this button makes appear. Esc stops."),
    "to": N_("Click the piece that this teleporter leads to. Esc stops."),
    "parent": N_("Click the piece that is to carry it. Esc stops."),
}
SHAPING = {  # by the kind of the one selected piece
    "zipline": N_("Drag the white ball onto the platform where the ride ends."),
    "launcher": N_("Drag the white ball to where it lands, and the diamond to change the height."),
    "rope": N_("Drag the diamond to change its length. The ring shows how far a leap carries."),
    "critter": N_("Drag the white ball to where it walks."),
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
        onward = chip("Next hint", Call(self.done, hint), text=tr("Next"))
        hide = chip("Hide hints", Call(self.done, *HINTS), tr("Hides the hints."), "×")
        words = Text(tr(HINTS[hint], **flying_keys(devices)), 15, INK)
        return row(
            column(words, width=width - width_of(onward) - width_of(hide) - 42),
            onward,
            hide,
            gap=5,
            pad=(12, 8),
            skin=PAPER._replace(fill=rgba("#fff6c9", 0.97), shadow=0),
            width=width,
        )


def flying_keys(devices: Devices) -> dict[str, str]:
    """The keys that fly the camera, as they are printed on this keyboard."""
    w, a, s, d, q, e = (devices.label("keys", key) for key in "wasdqe")
    # Translators: two keys, as in “Q and E”.
    return {"keys": w + a + s + d, "lift": tr("{first} and {second}", first=q, second=e)}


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
        return tr("Click twice to place a pair. Esc stops.")
    if workspace.brush:
        return tr(
            "Click to place · R turns · Page Up, Down: height {height} · Esc stops",
            height=format(workspace.level, "g"),
        )
    if workspace.link_type:
        return tr(LINKING[workspace.link_type])
    if not _sees_any_piece(workspace.layout, projection):
        return tr("Lost? F brings the course back.")
    draft = workspace.draft
    return tr(SHAPING.get(draft.selected[0].kind, "")) if len(draft.selection) == 1 else ""


@lru_cache(maxsize=1)
def _sees_any_piece(layout: Layout, projection: Projection) -> bool:
    low, high = layout.boxes.swapaxes(0, 1)
    from_eye = (low + high) / 2 - projection.camera.eye
    radii = (high - low).max(axis=1) / 2
    near = np.einsum("ij,ij->i", from_eye, from_eye) < (projection.view_distance + radii) ** 2
    return not len(near) or bool(projection.camera.sees(from_eye[near], radii[near], projection.aspect).any())
