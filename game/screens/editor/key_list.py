"""The list of the editor's keys."""

from engine.events import InputEvent, Key
from engine.ui.widgets import Anchor, Text
from game.hud.theme import PRIMARY, YELLOW, button, column, dialog, heading, row
from game.screens.editor.hints import flying_keys
from game.screens.menu import Menu
from game.screens.screen import Frame

KEYS = {
    "Looking": {
        "{keys}": "Fly; Shift hurries",
        "{lift}": "Down, up",
        "Right-drag": "Look round",
        "Middle-drag": "Pan",
        "Wheel": "Zoom",
        "F": "Frame the selection",
        "Space": "Run or stop time",
        "F5": "Play from the start",
        "Shift+F5": "Play from here",
        "Ctrl+S": "Save",
        "Ctrl+W": "Leave",
        "F1": "These keys",
        "H, Shift+H": "Hide, show all",
    },
    "Selecting": {
        "Click, and again": "Select, reach behind",
        "Shift-click": "Add or drop one",
        "Drag the sky": "Select in a box",
        "Shift-drag": "Add a box, anywhere",
        "Ctrl+A": "Select all",
        "Ctrl+Shift+A": "Select similar",
        "Esc": "Stop, or select none",
        "Ctrl+C, X, V": "Copy, cut, paste",
        "Ctrl+D": "Duplicate",
        "Ctrl+R": "Repeat",
        "Ctrl+G, U": "Group, ungroup",
        "Delete": "Delete",
        "Ctrl+Z, Y": "Undo, redo",
        "L, Shift+L": "Lock, unlock all",
    },
    "Shaping": {
        "Drag a piece": "Move it on the level",
        "1": "Select tool",
        "2": "Move arrows",
        "3": "Resize knobs",
        "4": "Rotate rings",
        "Arrows": "Nudge",
        "Page Up, Down": "Raise, lower",
        "Shift+Up, Down": "The same",
        "R": "A quarter turn",
        "Hold Alt": "No snapping",
        "Ctrl+P": "Make a prefab",
        "Enter": "Open a prefab",
    },
}


class KeyList(Menu):
    """The dialog that F1 opens and closes."""

    first_focus = "Close"

    def anchors(self, frame: Frame) -> list[Anchor]:
        labels = flying_keys(self.session.devices)
        length = 0 if frame.narrow else max(map(len, KEYS.values()))  # side by side, their tops are level
        groups = []
        for title, lines in KEYS.items():
            rows = (
                row(
                    column(Text(keys.format(**labels), 15, YELLOW), width=128),
                    column(Text(meaning, 15), width=160),
                )
                for keys, meaning in (*lines.items(), *[(" ", " ")] * (length - len(lines)))
            )
            groups.append(column(heading(title, 19), *rows, gap=4))
        lists = column(*groups, gap=10) if frame.narrow else row(*groups, gap=16)
        return [dialog(lists, button("Close", self.back, PRIMARY), gap=12, pad=(22, 16))]

    def intercept(self, event: InputEvent) -> bool:
        if event == Key("f1", True):
            self.back()
        return event == Key("f1", True)
