"""What to do next: the hints that teach the first minute, and the words for a job that is under way."""

from engine.color import rgba
from engine.ui.widgets import Text, Widget
from game.editor.bench import Bench
from game.hud.theme import INK, PAPER, column, row
from game.screens.editor.parts import chip
from game.storage.saves import Saves

HINTS = {  # each stays until its deed has been done
    "place": "Click a picture on the left, then click in the sky to put that piece there.",
    "fly": "Hold the right mouse button to look round. Fly with {keys}, and go down and up with {lift}.",
    "drag": "Press Esc to stop placing. Any piece can be dragged: drag the flag to the end of your course.",
    "play": "The white line is the solver's way to the finish. Press F5 to try it yourself.",
    "save": "Ctrl+S saves. F1 lists all the keys.",
}
LINKING = {
    "unless": "Click the piece that this button takes away. Esc skips it.",
    "when": "Click the piece that this button makes appear. Esc stops.",
    "to": "Click the piece that this teleporter leads to. Esc stops.",
    "parent": "Click the piece that is to carry it. Esc stops.",
}
SEEN = "editor_hints_seen"


class Hints:
    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._left = [] if saves.picker.get(SEEN) is True else list(HINTS)

    def done(self, deed: str) -> None:
        if deed in self._left:
            self._left.remove(deed)
            if not self._left:
                self._hide()

    def card(self, width: float, keys: str, lift: str) -> Widget | None:
        if not self._left:
            return None
        words = column(Text(HINTS[self._left[0]].format(keys=keys, lift=lift), 15, INK), width=width - 116)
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
        self._left = []
        self._saves.remember(SEEN, True)


def job(bench: Bench) -> str:
    if bench.brush and bench.brush.leads_to:
        return "Click twice to place a pair. Esc stops."
    if bench.brush:
        return f"Click to place · R turns · Page Up, Down: height {bench.level:g} · Esc stops"
    return LINKING[bench.bond] if bench.bond else ""
