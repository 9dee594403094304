"""Fitting a screen's widgets into the window, with nothing clipped and nothing overlapping."""

from collections.abc import Sequence
from functools import lru_cache

from engine.ui.layout import Measured, Sheet, measured, moved, sheet
from engine.ui.sprites import Rect
from engine.ui.widgets import Anchor, Widget

DESIGN_PIXELS = 720
SMALLEST_USUAL_SCALE = 0.625  # keeps text legible in a small window, so long as it all fits
MARGIN = 16
SHRINK = 0.93
LEAST_SCALE = 0.1


def usual_scale(size: tuple[int, int]) -> float:
    # In steps, so that dragging the window's edge does not paint every sprite anew each frame.
    return max(round(min(size) / DESIGN_PIXELS * 16) / 16, SMALLEST_USUAL_SCALE)


class Page:
    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self.size = (0, 0)
        self.scale = 1.0
        self._request: object = None
        self._fixed: list[Sheet] = []
        self._tags: list[Anchor] = []
        self._sizes: dict[tuple[Widget, int, float], Measured] = {}
        self._placed: dict[tuple[Widget, Rect, float], Sheet] = {}

    def arrange(self, anchors: Sequence[Anchor], size: tuple[int, int], scale: float) -> None:
        """Lay the pins out at this scale, or the largest below it at which they all fit."""
        tags = [anchor for anchor in anchors if anchor.tag]
        anchors = [anchor for anchor in anchors if not anchor.tag]
        if (anchors, size, scale) != self._request:
            self._request = (anchors, size, scale)
            self.size = size
            self._fit(anchors, size, scale)
        elif tags == self._tags:
            return
        self._tags, self.sheets = tags, [*self._fixed]
        for tag in tags:  # these move every frame, so they leave the rest alone
            made = _tag(tag.widget, size[0], self.scale)
            (left, top, width, height) = tag.area.pixels(size)
            x, y = (
                round(left + tag.x * width - made.rect.width / 2),
                round(top + tag.y * height - made.rect.height),
            )
            rect = made.rect.moved(x, y)
            room = _room(tag, size, round(MARGIN * self.scale))
            if room.contains(rect) and not any(rect.meets(other.rect) for other in self.sheets):
                self.sheets.append(moved(made, x, y))

    def _fit(self, anchors: list[Anchor], size: tuple[int, int], scale: float) -> None:
        known = self._sizes
        self._sizes = {}

        def measure(anchor: Anchor) -> Measured:
            key = anchor.widget, anchor.area.pixels(size)[2] - 2 * round(MARGIN * scale), scale
            return self._sizes.setdefault(key, known.get(key) or measured(*key))

        while True:
            items = [measure(anchor) for anchor in anchors]
            rects = _pinned(anchors, items, size, margin := round(MARGIN * scale))
            fits = (
                _room(anchor, size, margin).contains(rect)
                for anchor, rect in zip(anchors, rects, strict=True)
            )
            if scale < LEAST_SCALE or all(fits):
                break
            scale *= SHRINK
        placed = self._placed
        self._placed = {}
        for item, rect in zip(items, rects, strict=True):
            place = item.widget, rect, scale
            self._placed[place] = placed.get(place) or sheet(item, rect.x, rect.y, scale)
        self._fixed = list(self._placed.values())
        self.scale = scale


@lru_cache(maxsize=64)
def _tag(widget: Widget, room: int, scale: float) -> Sheet:
    return sheet(measured(widget, room, scale), 0, 0, scale)


def _room(anchor: Anchor, size: tuple[int, int], margin: int) -> Rect:
    return Rect(*anchor.area.pixels(size)).grown(-margin)


def _pinned(
    anchors: Sequence[Anchor], items: list[Measured], size: tuple[int, int], margin: int
) -> list[Rect]:
    rects: list[Rect] = []
    gap = margin // 2
    for anchor, (_, width, height, _, _) in zip(anchors, items, strict=True):
        room = _room(anchor, size, margin)
        x, y = round((room.width - width) * anchor.x), round((room.height - height) * anchor.y)
        rect = Rect(room.x + x, room.y + y, width, height)
        while other := next((other for other in rects if rect.grown(gap).meets(other)), None):
            rect = rect._replace(
                y=other.y + other.height + gap if anchor.y <= 0.5 else other.y - height - gap
            )
        rects.append(rect)
    return rects
