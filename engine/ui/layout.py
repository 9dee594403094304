"""Layout: measuring a widget, and turning it into quads and the rectangles of its texts and buttons."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from engine.host.fonts import measure
from engine.ui.sprites import (
    Figure,
    Photo,
    Plate,
    Quad,
    Quads,
    Rect,
    TextLine,
    cropped,
    nine_slice,
    sprite_quad,
)
from engine.ui.widgets import Box, Button, Icon, Picture, Scroll, Skin, Text, Widget
from engine.ui.wrap import fitted_size, wrap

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


class PlacedButton(NamedTuple):
    """A button, and the pixels that it covers."""

    button: Button
    rect: Rect


class Sheet(NamedTuple):
    """A widget that has been laid out at a place in the window."""

    rect: Rect
    quads: Quads
    texts: tuple[tuple[str, Rect], ...]
    buttons: tuple[PlacedButton, ...] = ()
    scrolls: tuple[Scrolled, ...] = ()


class Measured(NamedTuple):
    """A widget with its size in pixels."""

    widget: Widget
    width: int
    height: int
    children: tuple["Measured", ...] = ()
    length: int = 0  # of a box's children and their gaps, end to end
    lines: tuple[TextLine, ...] = ()


def measured(widget: Widget, room: int, scale: float) -> Measured:
    """A widget's size, when it may be `room` pixels wide."""
    match widget:
        case Text(text, size, _, face, _, most_lines):
            pixels = max(round(size * scale), SMALLEST_TEXT_PIXELS)
            pixels = fitted_size(text, face, pixels, room, most_lines)
            lines = tuple(TextLine(line, face, pixels) for line in wrap(text, face, pixels, room, most_lines))
            widths, heights = zip(*(measure(line.text, face, pixels) for line in lines), strict=True)
            return Measured(widget, max(widths), sum(heights), lines=lines)
        case Icon(_, side):
            pixels = max(1, round(side * scale))
            return Measured(widget, pixels, pixels)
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
    along = 0
    across = 0
    for child in box.children:
        # A button is never squeezed. The row overflows instead, and the page shrinks to fit it.
        left = room - along if box.row and not isinstance(child, Button) else room
        item = measured(child, max(left, 1), scale)
        children.append(item)
        along += (item.width if box.row else item.height) + gap
        across = max(across, item.height if box.row else item.width)
    length = along - gap if children else 0
    wide, high = (length, across) if box.row else (across, length)
    return Measured(box, max(width, wide + 2 * pad_x), max(height, high + 2 * pad_y), tuple(children), length)


@lru_cache(maxsize=512)
def plate(skin: Skin, rect: Rect, scale: float) -> Quads:
    """The quads that fill a rectangle with a skin."""
    radius = min(round(skin.radius * scale), rect.width // 2, rect.height // 2)
    border = max(1, round(skin.border_width * scale)) if skin.border_width else 0
    return tuple(nine_slice(rect, Plate(skin.fill, radius, skin.border, border, round(skin.shadow * scale))))


def sheet(root: Measured, left: int, top: int, scale: float) -> Sheet:
    """Lay a measured widget out with its top left corner at a point."""
    quads: list[Quad] = []
    texts: list[tuple[str, Rect]] = []
    buttons: list[PlacedButton] = []
    scrolls: list[Scrolled] = []
    windows: list[tuple[int, int]] = []  # the rows in sight, within a scroll

    def put_scrolled(scroll: Scroll, inner: Measured, rect: Rect) -> None:
        first_quad = len(quads)
        first_text = len(texts)
        first_button = len(buttons)
        hidden = inner.height - rect.height
        offset = min(round(scroll.offset * scale), hidden)
        rows = rect.y, rect.y + rect.height
        windows.append(rows)
        put(inner, rect.x, rect.y - offset)
        windows.pop()
        if hidden:
            quads[first_quad:] = cropped(quads[first_quad:], *rows)
            texts[first_text:] = [(text, at) for text, at in texts[first_text:] if rect.contains(at)]
            buttons[first_button:] = [
                PlacedButton(button, at.between(*rows))
                for button, at in buttons[first_button:]
                if at.meets(rect)
            ]
            long = max(rect.height**2 // inner.height, min(round(SHORTEST_THUMB * scale), rect.height - 1))
            wide = round(BAR_WIDTH * scale * 0.6)
            down = (rect.height - long) * offset // hidden
            thumb = Rect(rect.x + rect.width - wide, rect.y + down, wide, long)
            quads.extend(plate(THUMB, thumb, scale))
            scrolls.append(Scrolled(scroll.id, rect, thumb, hidden / scale))

    def put_box(box: Box, item: Measured, rect: Rect) -> None:
        first_quad = len(quads)
        if box.skin:
            quads.extend(plate(box.skin, rect, scale))
        gap, pad, shift_x, shift_y = (round(n * scale) for n in (box.gap, box.pad[0], *box.shift))
        x = rect.x + shift_x + pad
        y = rect.y + shift_y
        for child in item.children:
            wide, high = (item.length, child.height) if box.row else (child.width, item.length)
            indent = round((item.width - 2 * pad - wide) * ALIGN[box.align])
            put(child, x + indent, y + (item.height - high) // 2)
            if box.row:
                x += child.width + gap
            else:
                y += child.height + gap
        if box.opacity < 1:
            quads[first_quad:] = [
                quad._replace(color=(*quad.color[:3], quad.color[3] * box.opacity))
                for quad in quads[first_quad:]
            ]

    def put(item: Measured, x: int, y: int) -> None:
        widget, width, height = item[:3]
        if not all(y < bottom and y + height > top for top, bottom in windows):
            return
        rect = Rect(x, y, width, height)
        match widget:
            case Text():
                texts.append((widget.text, rect))
                quads.extend(_lettering(widget, item.lines, rect))
            case Icon():
                quads.append(sprite_quad(rect, Figure(widget.polygons, width)))
            case Picture():
                quads.append(
                    sprite_quad(rect, Photo(widget.scene, width, height, round(widget.radius * scale)))
                )
            case Button():
                buttons.append(PlacedButton(widget, rect))
                put(item.children[0], x, y)
            case Scroll():
                put_scrolled(widget, item.children[0], rect)
            case Box():
                put_box(widget, item, rect)

    put(root, left, top)
    return Sheet(
        Rect(left, top, root.width, root.height), tuple(quads), tuple(texts), tuple(buttons), tuple(scrolls)
    )


def moved(made: Sheet, x: int, y: int) -> Sheet:
    """A sheet with no buttons or scrolls, shifted. That is far quicker than laying it out again."""
    quads = tuple([Quad(rect.moved(x, y), sprite, part, color) for rect, sprite, part, color in made.quads])
    return Sheet(made.rect.moved(x, y), quads, tuple((text, at.moved(x, y)) for text, at in made.texts))


def _lettering(text: Text, lines: tuple[TextLine, ...], rect: Rect) -> Iterator[Quad]:
    y = rect.y
    for line in lines:
        width, height = measure(line.text, line.face, line.pixels)
        place = Rect(rect.x + (rect.width - width) // 2 * text.centred, y, width, height)
        if text.shadow[3]:
            yield sprite_quad(place.moved(0, max(1, line.pixels // 14)), line, text.shadow)
        yield sprite_quad(place, line, text.color)
        y += height
