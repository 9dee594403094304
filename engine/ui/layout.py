"""Laying one widget out into quads."""

from functools import lru_cache
from typing import NamedTuple

from engine.host.fonts import measure
from engine.ui.sprites import Figure, Photo, Plate, Quad, Quads, Rect, TextLine, cropped, nine_slice, whole
from engine.ui.widgets import Box, Button, Icon, Picture, Scroll, Skin, Text, Widget
from engine.ui.wrap import wrap

SMALLEST_TEXT_PIXELS = 6
ALIGN = {"start": 0.0, "centre": 0.5, "end": 1.0}
BAR_WIDTH = 12
SHORTEST_THUMB = 24
THUMB = Skin((1.0, 1.0, 1.0, 0.45), 4)


class Scrolled(NamedTuple):
    """A `Scroll` that has more than it can show."""

    id: str
    rect: Rect
    thumb: Rect
    furthest: float  # the offset at which its end is in sight


class Sheet(NamedTuple):
    """A widget in its place, in pixels."""

    rect: Rect
    quads: Quads
    texts: tuple[tuple[str, Rect], ...]
    buttons: tuple[tuple[Button, Rect], ...]
    scrolls: tuple[Scrolled, ...]


class Measured(NamedTuple):
    widget: Widget
    width: int
    height: int
    children: tuple["Measured", ...] = ()
    lines: tuple[TextLine, ...] = ()


def measured(widget: Widget, room: int, scale: float) -> Measured:
    """A widget's size, when it may be `room` pixels wide."""
    match widget:
        case Text(text, size, _, face, _, most_lines):
            pixels = max(round(size * scale), SMALLEST_TEXT_PIXELS)
            lines = tuple(TextLine(line, face, pixels) for line in wrap(text, face, pixels, room, most_lines))
            widths, heights = zip(*(measure(line.text, face, pixels) for line in lines), strict=True)
            return Measured(widget, max(widths), sum(heights), lines=lines)
        case Icon(_, side):
            return Measured(widget, max(1, round(side * scale)), max(1, round(side * scale)))
        case Picture(_, width, height):
            return Measured(widget, max(1, round(width * scale)), max(1, round(height * scale)))
        case Button(_, content):
            inner = measured(content, room, scale)
            return Measured(widget, inner.width, inner.height, (inner,))
        case Scroll(_, content, height):
            inner = measured(content, room, scale)
            bar = round(BAR_WIDTH * scale)
            return Measured(widget, inner.width + bar, min(inner.height, round(height * scale)), (inner,))
    return _measured_box(widget, room, scale)


def _measured_box(box: Box, room: int, scale: float) -> Measured:
    gap, pad_x, pad_y, width, height = (round(n * scale) for n in (box.gap, *box.pad, box.width, box.height))
    room = (width or room) - 2 * pad_x
    children = []
    left = room
    for child in box.children:
        # A button is never squeezed. The row overflows instead, and the page shrinks to fit it.
        children.append(measured(child, max(room if isinstance(child, Button) else left, 1), scale))
        left -= children[-1].width + gap if box.row else 0
    wide, high = _extent(box, children, gap)
    return Measured(box, max(width, wide + 2 * pad_x), max(height, high + 2 * pad_y), tuple(children))


def _extent(box: Box, children: list[Measured] | tuple[Measured, ...], gap: int) -> tuple[int, int]:
    widths = [child.width for child in children]
    heights = [child.height for child in children]
    gaps = gap * max(len(children) - 1, 0)
    if box.row:
        return sum(widths) + gaps, max(heights, default=0)
    return max(widths, default=0), sum(heights) + gaps


@lru_cache(maxsize=512)
def plate(skin: Skin, rect: Rect, scale: float) -> Quads:
    radius = min(round(skin.radius * scale), rect.width // 2, rect.height // 2)
    border = max(1, round(skin.border_width * scale)) if skin.border_width else 0
    return tuple(nine_slice(rect, Plate(skin.fill, radius, skin.border, border, round(skin.shadow * scale))))


def sheet(root: Measured, left: int, top: int, scale: float) -> Sheet:
    """A measured widget, put with its top left corner at a point."""
    quads: list[Quad] = []
    texts: list[tuple[str, Rect]] = []
    buttons: list[tuple[Button, Rect]] = []
    scrolls: list[Scrolled] = []
    windows: list[tuple[int, int]] = []  # the rows in sight, within a scroll

    def put_scrolled(scroll: Scroll, inner: Measured, rect: Rect) -> None:
        quad = len(quads)
        text = len(texts)
        button = len(buttons)
        hidden = inner.height - rect.height
        offset = min(round(scroll.offset * scale), hidden)
        rows = (rect.y, rect.y + rect.height)
        windows.append(rows)
        put(inner, rect.x, rect.y - offset)
        windows.pop()
        if hidden:
            quads[quad:] = cropped(quads[quad:], *rows)
            texts[text:] = [(words, at) for words, at in texts[text:] if rect.contains(at)]
            buttons[button:] = [(each, at.between(*rows)) for each, at in buttons[button:] if at.meets(rect)]
            long = max(rect.height**2 // inner.height, min(round(SHORTEST_THUMB * scale), rect.height - 1))
            wide = round(BAR_WIDTH * scale * 0.6)
            down = (rect.height - long) * offset // hidden
            thumb = Rect(rect.x + rect.width - wide, rect.y + down, wide, long)
            quads.extend(plate(THUMB, thumb, scale))
            scrolls.append(Scrolled(scroll.id, rect, thumb, hidden / scale))

    def put(item: Measured, x: int, y: int) -> None:
        rect = Rect(x, y, item.width, item.height)
        if not all(y < bottom and y + item.height > top for top, bottom in windows):
            return
        match widget := item.widget:
            case Text():
                texts.append((widget.text, rect))
                quads.extend(_lettering(widget, item.lines, rect))
            case Icon():
                quads.append(whole(rect, Figure(widget.polygons, item.width)))
            case Picture():
                quads.append(
                    whole(rect, Photo(widget.scene, item.width, item.height, round(widget.radius * scale)))
                )
            case Button():
                buttons.append((widget, rect))
                put(item.children[0], x, y)
            case Scroll():
                put_scrolled(widget, item.children[0], rect)
            case Box():
                first = len(quads)
                quads.extend(plate(widget.skin, rect, scale) if widget.skin else ())
                for child, (child_x, child_y) in zip(
                    item.children, _places(widget, item, scale), strict=True
                ):
                    put(child, x + child_x, y + child_y)
                if widget.opacity < 1:
                    quads[first:] = [_faded(quad, widget.opacity) for quad in quads[first:]]

    put(root, left, top)
    whole_rect = Rect(left, top, root.width, root.height)
    return Sheet(whole_rect, tuple(quads), tuple(texts), tuple(buttons), tuple(scrolls))


def moved(made: Sheet, x: int, y: int) -> Sheet:
    """Far quicker than making it again. It must have no buttons or scrolls."""
    quads = tuple([Quad(rect.moved(x, y), sprite, part, color) for rect, sprite, part, color in made.quads])
    return Sheet(
        made.rect.moved(x, y), quads, tuple((text, at.moved(x, y)) for text, at in made.texts), (), ()
    )


def _faded(quad: Quad, opacity: float) -> Quad:
    red, green, blue, alpha = quad.color
    return quad._replace(color=(red, green, blue, alpha * opacity))


def _places(box: Box, item: Measured, scale: float) -> list[tuple[int, int]]:
    """Where each child of a box goes, from the box's corner."""
    gap, pad, shift_x, shift_y = (round(n * scale) for n in (box.gap, box.pad[0], *box.shift))
    wide, high = _extent(box, item.children, gap)
    places = []
    along = 0
    for child in item.children:
        x = pad + round((item.width - 2 * pad - (wide if box.row else child.width)) * ALIGN[box.align])
        y = (item.height - (child.height if box.row else high)) // 2
        places.append((x + shift_x + along * box.row, y + shift_y + along * (not box.row)))
        along += (child.width if box.row else child.height) + gap
    return places


def _lettering(text: Text, lines: tuple[TextLine, ...], rect: Rect) -> list[Quad]:
    quads = []
    y = rect.y
    for line in lines:
        width, height = measure(line.text, line.face, line.pixels)
        place = Rect(rect.x + (rect.width - width) // 2 * text.centred, y, width, height)
        if text.shadow[3]:
            quads.append(whole(place._replace(y=y + max(1, line.pixels // 14)), line, text.shadow))
        quads.append(whole(place, line, text.color))
        y += height
    return quads
