"""Fitting a screen's widgets into the window, with nothing clipped and nothing overlapping."""

from collections.abc import Sequence
from functools import lru_cache

from engine.geometry import PixelSize
from engine.ui.layout import Measured, Sheet, measured, moved, sheet
from engine.ui.sprites import Rect
from engine.ui.widgets import Anchor, Widget

DESIGN_PIXELS = 720
SMALLEST_USUAL_SCALE = 0.625  # keeps text legible in a small window, so long as it all fits
MARGIN = 16
SHRINK = 0.93
LEAST_SCALE = 0.1


def usual_scale(size: PixelSize) -> float:
    """The pixels in one unit of a widget's size, in a window of this size."""
    # In steps, so that dragging the window's edge does not paint every sprite anew each frame.
    return max(round(min(size) / DESIGN_PIXELS * 16) / 16, SMALLEST_USUAL_SCALE)


class Page:
    """The widgets of one screen, laid out. It keeps whatever has not changed since the last frame."""

    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self.items: list[Measured] = []  # each anchor's widget, but for tags
        self.size = (0, 0)
        self.scale = 1.0
        self._request: object = None
        self._tags: list[Anchor] = []
        self._sizes: dict[tuple[Widget, int, float], Measured] = {}
        self._placed: dict[tuple[Widget, Rect, float], Sheet] = {}

    def arrange(self, anchors: Sequence[Anchor], size: PixelSize, scale: float) -> None:
        """Lay the anchors out at this scale, or the largest below it at which they all fit."""
        tags = [anchor for anchor in anchors if anchor.tag]
        fixed = [anchor for anchor in anchors if not anchor.tag]
        request = fixed, size, scale
        if request != self._request:
            self._request = request
            self.size = size
            self.scale = scale
            self._fit(fixed)
        elif tags == self._tags:
            return
        self._tags = tags
        self.sheets = list(self._placed.values())
        for tag in tags:  # these move every frame, so they leave the rest alone
            made = _tag_sheet(tag.widget, size[0], self.scale)
            left, top, width, height = tag.area.pixels(size)
            x = round(left + tag.x * width - made.rect.width / 2)
            y = round(top + tag.y * height - made.rect.height)
            rect = made.rect.moved(x, y)
            if self._room(tag).contains(rect) and not any(rect.meets(other.rect) for other in self.sheets):
                self.sheets.append(moved(made, x, y))

    def _fit(self, anchors: list[Anchor]) -> None:
        """Shrink the scale until every anchor is within its area, and lay them out."""
        old_sizes = self._sizes
        self._sizes = {}
        while True:
            places: list[tuple[Measured, Rect]] = []
            fits = True
            for anchor in anchors:
                room = self._room(anchor)
                key = anchor.widget, room.width, self.scale
                item = self._sizes.setdefault(key, old_sizes.get(key) or measured(*key))
                x = room.x + round((room.width - item.width) * anchor.x)
                y = room.y + round((room.height - item.height) * anchor.y)
                rect = Rect(x, y, item.width, item.height)
                gap = round(MARGIN * self.scale) // 2
                while other := next((other for _, other in places if rect.grown(gap).meets(other)), None):
                    y = other.y + other.height + gap if anchor.y <= 0.5 else other.y - item.height - gap
                    rect = rect._replace(y=y)
                places.append((item, rect))
                fits &= room.contains(rect)
            if fits or self.scale < LEAST_SCALE:
                break
            self.scale *= SHRINK
        self.items = [item for item, _ in places]
        old_sheets = self._placed
        self._placed = {}
        for item, rect in places:
            place = item.widget, rect, self.scale
            self._placed[place] = old_sheets.get(place) or sheet(item, rect.x, rect.y, self.scale)

    def _room(self, anchor: Anchor) -> Rect:
        """The anchor's area, less the margin."""
        return Rect(*anchor.area.pixels(self.size)).grown(-round(MARGIN * self.scale))


@lru_cache(maxsize=64)
def _tag_sheet(widget: Widget, room: int, scale: float) -> Sheet:
    return sheet(measured(widget, room, scale), 0, 0, scale)
