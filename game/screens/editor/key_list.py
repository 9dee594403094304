"""The list of the editor's keys."""

from engine.events import InputEvent, Key
from engine.ui.widgets import Anchor
from game.hud.theme import PRIMARY, WHITE, YELLOW, button, column, dialog, heading, one_line, row
from game.i18n import N_, NC_, tr_in
from game.screens.editor.hints import flying_keys
from game.screens.editor.widgets import text_width
from game.screens.menu import Menu
from game.screens.screen import Frame

KEYS = {
    # Translators: the list of the editor's keys: its headings, the keys, and what each does. Keep all short.
    NC_("keys", "Looking"): {
        "{keys}": NC_("keys", "Fly; Shift hurries"),
        "{lift}": NC_("keys", "Down, up"),
        NC_("keys", "Right-drag"): NC_("keys", "Look round"),
        NC_("keys", "Middle-drag"): NC_("keys", "Pan"),
        NC_("keys", "Wheel"): NC_("keys", "Zoom"),
        "F": NC_("keys", "Frame the selection"),
        NC_("keys", "Space"): NC_("keys", "Run or stop time"),
        "F5": NC_("keys", "Play from the start"),
        NC_("keys", "Shift+F5"): NC_("keys", "Play from here"),
        NC_("keys", "Ctrl+S"): NC_("keys", "Save"),
        NC_("keys", "Ctrl+W"): NC_("keys", "Leave"),
        "F1": NC_("keys", "These keys"),
        NC_("keys", "H, Shift+H"): NC_("keys", "Hide, show all"),
    },
    NC_("keys", "Selecting"): {
        NC_("keys", "Click, and again"): NC_("keys", "Select, reach behind"),
        NC_("keys", "Shift-click"): NC_("keys", "Add or drop one"),
        NC_("keys", "Drag the sky"): NC_("keys", "Select in a box"),
        NC_("keys", "Shift-drag"): NC_("keys", "Add a box, anywhere"),
        NC_("keys", "Ctrl+A"): NC_("keys", "Select all"),
        NC_("keys", "Ctrl+Shift+A"): NC_("keys", "Select similar"),
        NC_("keys", "Esc"): NC_("keys", "Stop, or select none"),
        NC_("keys", "Ctrl+C, X, V"): NC_("keys", "Copy, cut, paste"),
        NC_("keys", "Ctrl+D"): NC_("keys", "Duplicate"),
        NC_("keys", "Ctrl+R"): NC_("keys", "Repeat"),
        NC_("keys", "Ctrl+G, U"): NC_("keys", "Group, ungroup"),
        NC_("keys", "Delete"): NC_("keys", "Remove"),
        NC_("keys", "Ctrl+Z, Y"): NC_("keys", "Undo, redo"),
        NC_("keys", "L, Shift+L"): NC_("keys", "Lock, unlock all"),
    },
    NC_("keys", "Shaping"): {
        NC_("keys", "Drag a piece"): NC_("keys", "Move it on the level"),
        "1": NC_("keys", "Select tool"),
        "2": NC_("keys", "Move arrows"),
        "3": NC_("keys", "Resize knobs"),
        "4": NC_("keys", "Rotate rings"),
        NC_("keys", "Arrows"): NC_("keys", "Nudge"),
        NC_("keys", "Page Up, Down"): NC_("keys", "Raise, lower"),
        NC_("keys", "Shift+Up, Down"): NC_("keys", "The same"),
        "R": NC_("keys", "A quarter turn"),
        NC_("keys", "Hold Alt"): NC_("keys", "No snapping"),
        NC_("keys", "Ctrl+P"): NC_("keys", "Make a prefab"),
        NC_("keys", "Enter"): NC_("keys", "Open a prefab"),
    },
}
LEAST_WIDTHS = 128, 160  # of the keys' column and of the meanings'


class KeyList(Menu):
    """The dialog that F1 opens and closes."""

    first_focus = "Close"

    def anchors(self, frame: Frame) -> list[Anchor]:
        labels = flying_keys(self.session.devices)
        length = 0 if frame.narrow else max(map(len, KEYS.values()))  # side by side, their tops are level
        groups = []
        for title, english in KEYS.items():
            lines = [(tr_in("keys", keys, **labels), tr_in("keys", use)) for keys, use in english.items()]
            left, right = (
                max(least, *(text_width(text, 15) + 12 for text in texts))
                for least, texts in zip(LEAST_WIDTHS, zip(*lines, strict=True), strict=True)
            )
            rows = (
                row(
                    column(one_line(keys, 15, YELLOW), width=left),
                    column(one_line(use, 15, WHITE), width=right),
                )
                for keys, use in (*lines, *[(" ", " ")] * (length - len(lines)))
            )
            groups.append(column(heading(tr_in("keys", title), 19), *rows, gap=4))
        lists = column(*groups, gap=10) if frame.narrow else row(*groups, gap=16)
        return [dialog(lists, button(N_("Close"), self.back, PRIMARY), gap=12, pad=(22, 16))]

    def intercept(self, event: InputEvent) -> bool:
        if event == Key("f1", True):
            self.back()
        return event == Key("f1", True)
