"""A line of text while it is being typed: its caret, its selection and its look."""

import re

from engine.host.fonts import measure
from engine.ui.layout import plate
from engine.ui.sprites import Quads, Rect, TextLine, sprite_quad
from engine.ui.widgets import Skin, TextInput

FIELD_SKIN = Skin((1.0, 1.0, 1.0, 1.0), 6, (1.0, 0.85, 0.2, 1.0), 2)
TEXT_COLOR = (0.09, 0.13, 0.25, 1.0)
SELECTION_COLOR = (0.62, 0.8, 1.0, 1.0)
MARGIN = 5


class TextEdit:
    """A text field that is being edited. It begins with everything selected, so typing replaces it."""

    def __init__(self, key: str, entry: TextInput) -> None:
        self.key = key
        self.entry = entry
        self.text = entry.text
        self.caret = len(self.text)
        self.anchor = 0  # the selection lies between this and the caret
        self.composing = ""  # what an input method has not yet settled
        self._first = 0  # the first letter in sight

    @property
    def selected(self) -> str:
        start, end = sorted((self.caret, self.anchor))
        return self.text[start:end]

    @property
    def shown(self) -> str:
        """The text as it appears on screen, which for a password is dots."""
        return self.entry.shown(self.text)

    def insert(self, text: str) -> None:
        """Replace the selection with as much of `text` as fits."""
        start, end = sorted((self.caret, self.anchor))
        room = max(self.entry.most_letters - len(self.text) + end - start, 0)
        text = re.sub(r"[\x00-\x1f\x7f\ud800-\udfff]+", " ", text)[:room]
        self.text = self.text[:start] + text + self.text[end:]
        self.composing = ""
        self.caret = self.anchor = start + len(text)

    def select_all(self) -> None:
        self.anchor = 0
        self.caret = len(self.text)

    def press(self, name: str, shift: bool, by_word: bool) -> None:
        """Act on a key that moves the caret or deletes. Other keys do nothing."""
        back = name in ("left", "backspace")
        if name in ("backspace", "delete"):
            self.caret = self.caret if self.selected else self._next_stop(back, by_word)
            self.insert("")
            return
        if name in ("home", "end"):
            self.caret = 0 if name == "home" else len(self.text)
        elif name not in ("left", "right"):
            return
        elif self.selected and not shift:
            self.caret = (min if back else max)(self.caret, self.anchor)
        else:
            self.caret = self._next_stop(back, by_word)
        self.anchor = self.anchor if shift else self.caret

    def point_at(self, x: float, rect: Rect, scale: float, selecting: bool) -> None:
        """Move the caret to the pixel column `x`, in a field that is drawn in `rect`."""
        x -= rect.x + MARGIN * scale
        places = range(self._first, len(self.text) + 1)
        self.caret = min(places, key=lambda n: abs(self._width(self.shown[self._first : n], scale) - x))
        self.anchor = self.anchor if selecting else self.caret

    def quads(self, rect: Rect, scale: float) -> Quads:
        """The field, its selection, text and caret. Long text slides along to keep the caret in sight."""
        text = self.entry.shown(self.text[: self.caret] + self.composing + self.text[self.caret :])
        caret = self.caret + len(self.composing)
        inner = rect.grown(-round(MARGIN * scale))
        first = min(self._first, caret)
        while first < caret and self._width(text[first:caret], scale) > inner.width:
            first += 1
        last = caret
        self._first = first
        while last < len(text) and self._width(text[first : last + 1], scale) <= inner.width:
            last += 1
        caret_x, anchor_x = (
            inner.x + self._width(text[first : max(first, min(n, last))], scale) for n in (caret, self.anchor)
        )
        selection = inner._replace(x=min(caret_x, anchor_x), width=abs(caret_x - anchor_x))
        quads = plate(FIELD_SKIN, rect, scale) + plate(Skin(SELECTION_COLOR, 0), selection, scale)
        if shown := text[first:last]:
            line = TextLine(shown, "body", self._pixels(scale))
            width, height = measure(shown, line.face, line.pixels)
            top = rect.y + (rect.height - height) // 2
            quads += (sprite_quad(Rect(inner.x, top, width, height), line, TEXT_COLOR),)
        caret_bar = inner._replace(x=caret_x, width=max(1, round(1.5 * scale)))
        return quads + plate(Skin(TEXT_COLOR, 0), caret_bar, scale)

    def _next_stop(self, back: bool, by_word: bool) -> int:
        """Where the caret would be after moving by one letter or word."""
        rest = self.shown[: self.caret][::-1] if back else self.shown[self.caret :]
        found = re.match(r"\s*\S*" if by_word else ".?", rest)
        return self.caret + (-1 if back else 1) * (found.end() if found else 0)

    def _pixels(self, scale: float) -> int:
        return max(round(self.entry.size * scale), 6)

    def _width(self, text: str, scale: float) -> int:
        return measure(text, "body", self._pixels(scale))[0] if text else 0
