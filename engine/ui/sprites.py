"""The small pictures that the HUD is made of. Each is plain data that can paint itself, once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from math import tau
from typing import NamedTuple

import numpy as np

from engine.arrays import Floats, Pixels
from engine.color import Rgba
from engine.geometry import Vec2
from engine.host import fonts
from engine.scene import Scene

Field = Floats
Polygon = tuple[Vec2, ...]  # convex and clockwise, in a unit square whose y runs down
CLEAR: Rgba = (0.0, 0.0, 0.0, 0.0)
NO_TINT: Rgba = (1.0, 1.0, 1.0, 1.0)


class Rect(NamedTuple):
    """A rectangle in pixels, from the top left."""

    x: int
    y: int
    width: int
    height: int

    @property
    def middle(self) -> Vec2:
        return self.x + self.width / 2, self.y + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        """Whether a point is in the rectangle."""
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def meets(self, other: "Rect") -> bool:
        """Whether two rectangles overlap."""
        across = self.x < other.x + other.width and other.x < self.x + self.width
        return across and self.y < other.y + other.height and other.y < self.y + self.height

    def contains(self, other: "Rect") -> bool:
        """Whether all of another rectangle is in this one."""
        x, y, width, height = other
        return self.holds(x, y) and self.holds(x + width - 1, y + height - 1)

    def between(self, top: int, bottom: int) -> "Rect":
        """The part of it that lies between two rows. It may have no height."""
        y = max(self.y, top)
        return Rect(self.x, y, self.width, max(min(self.y + self.height, bottom) - y, 0))

    def moved(self, x: int, y: int) -> "Rect":
        return Rect(self.x + x, self.y + y, self.width, self.height)

    def grown(self, by: int) -> "Rect":
        return Rect(self.x - by, self.y - by, self.width + 2 * by, self.height + 2 * by)


def _rounded_rect(width: int, height: int, radius: float, inset: float = 0.0, drop: float = 0.0) -> Field:
    """Each pixel's distance outside a rounded rectangle that lies `inset` within the picture."""
    x = np.abs(np.arange(width) + 0.5 - width / 2)[None, :] - (width / 2 - inset - radius)
    y = np.abs(np.arange(height) + 0.5 - height / 2 - drop)[:, None] - (height / 2 - inset - radius)
    distance: Field = np.hypot(np.maximum(x, 0), np.maximum(y, 0)) + np.minimum(np.maximum(x, y), 0) - radius
    return distance


def _fill(color: Rgba, cover: Field) -> Field:
    """A premultiplied picture of one colour, which covers this share of each pixel."""
    filled: Field = cover.clip(0, 1)[..., None] * (*color[:3], 1.0) * color[3]
    return filled


def _over(top: Field, under: Field) -> Field:
    """One premultiplied picture laid over another."""
    return top + under * (1 - top[..., 3:])


def _bytes(picture: Field) -> Pixels:
    return np.array(picture.clip(0, 1) * 255 + 0.5, np.uint8)


@dataclass(frozen=True)
class TextLine:
    """A line of white text."""

    text: str
    face: fonts.Face
    pixels: int

    def paint(self) -> Pixels:
        return np.repeat(fonts.coverage(self.text, self.face, self.pixels)[..., None], 4, axis=2)


@dataclass(frozen=True)
class Plate:
    """A rounded panel with its border and shadow, painted small: its middle row and column stretch."""

    fill: Rgba
    radius: int
    border: Rgba = CLEAR
    border_pixels: int = 0
    shadow_pixels: int = 0

    @property
    def corner(self) -> int:
        """The side in pixels of each corner, which does not stretch."""
        return max(self.radius, self.border_pixels, self.shadow_pixels // 2) + self.shadow_pixels

    def paint(self) -> Pixels:
        side = self.corner * 2 + 1
        blur = self.shadow_pixels
        outside = _rounded_rect(side, side, self.radius, blur)
        picture = _fill(self.fill, 0.5 - outside)
        if self.border_pixels:
            rim = _fill(self.border, np.minimum(0.5 - outside, outside + self.border_pixels + 0.5))
            picture = _over(rim, picture)
        if blur:
            outside_shadow = _rounded_rect(side, side, self.radius, blur, blur / 4)
            shade = (0.6 - outside_shadow / blur * 0.8).clip(0, 1) ** 2
            picture += _fill((0.02, 0.06, 0.2, 0.4), shade * (outside + 0.5).clip(0, 1))
        return _bytes(picture)


class Arc(NamedTuple):
    """Part of a ring about the middle of a unit square, with round ends."""

    radii: Vec2  # the inner and the outer
    turns: Vec2  # where it begins and ends, clockwise from the top


def _depth_in_arc(arc: Arc, x: Field, y: Field, side: int) -> Field:
    """Each pixel's distance inside an arc, in a picture `side` pixels wide."""
    inner, outer = np.multiply(arc.radii, side)
    first, last = np.multiply(arc.turns, tau)
    radius = (inner + outer) / 2
    x, y = x - side / 2, y - side / 2
    to_ends = [np.hypot(x - radius * np.sin(end), y + radius * np.cos(end)) for end in (first, last)]
    is_beside = (np.arctan2(x, -y) - first) % tau <= last - first
    to_middle = np.where(is_beside, np.abs(np.hypot(x, y) - radius), np.minimum(*to_ends))
    depth: Field = (outer - inner) / 2 - to_middle
    return depth


def _depth_in_polygon(polygon: Polygon, x: Field, y: Field, side: int) -> Field:
    """Each pixel's distance inside a polygon, in a picture `side` pixels wide."""
    corners = np.multiply([*polygon, polygon[0]], side)
    within = [
        ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / np.hypot(bx - ax, by - ay)
        for (ax, ay), (bx, by) in pairwise(corners)
    ]
    depth: Field = np.min(within, axis=0)
    return depth


@dataclass(frozen=True)
class Figure:
    """Coloured polygons and arcs: arrows, rings and other marks that the fonts lack."""

    shapes: tuple[tuple[Polygon | Arc, Rgba], ...]
    side: int

    def paint(self) -> Pixels:
        x, y = np.meshgrid(*[np.arange(self.side) + 0.5] * 2)
        picture = np.zeros((self.side, self.side, 4))
        for shape, color in self.shapes:
            if isinstance(shape, Arc):
                depth = _depth_in_arc(shape, x, y, self.side)
            else:
                depth = _depth_in_polygon(shape, x, y, self.side)
            picture = _over(_fill(color, depth + 0.5), picture)
        return _bytes(picture)


@dataclass(frozen=True)
class Photo:
    """A picture of a scene with rounded corners. The renderer takes it, at twice the size."""

    scene: Callable[[], Scene]
    width: int
    height: int
    radius: int

    def from_render(self, rgb: Pixels) -> Pixels:
        """The sprite, made from a render at twice its size."""
        picture = np.ones((self.height, self.width, 4))
        picture[..., :3] = sum(rgb[row::2, column::2] / 1020 for row in (0, 1) for column in (0, 1))
        return _bytes(
            picture * (0.5 - _rounded_rect(self.width, self.height, self.radius)).clip(0, 1)[..., None]
        )


Sprite = TextLine | Plate | Figure | Photo


class Quad(NamedTuple):
    """A part of a sprite, tinted and drawn in a rectangle of the screen."""

    rect: Rect  # on the screen
    sprite: Sprite
    source: Rect  # in the sprite
    color: Rgba = NO_TINT


Quads = tuple[Quad, ...]


def sprite_quad(rect: Rect, sprite: Sprite, color: Rgba = NO_TINT) -> Quad:
    """A quad that shows all of a sprite, at the size of `rect`."""
    return Quad(rect, sprite, Rect(0, 0, rect.width, rect.height), color)


def cropped(quads: list[Quad], top: int, bottom: int) -> Iterator[Quad]:
    """The parts of the quads that lie between two rows."""
    for quad in quads:
        if top <= quad.rect.y <= bottom - quad.rect.height:
            yield quad
            continue
        rect = quad.rect.between(top, bottom)
        if rect.height:
            source = quad.source
            if source.height == quad.rect.height:  # or else it is one row, stretched
                source = source._replace(y=source.y + rect.y - quad.rect.y, height=rect.height)
            yield Quad(rect, quad.sprite, source, quad.color)


def nine_slice(rect: Rect, plate: Plate) -> list[Quad]:
    """A plate as nine quads: the corners keep their size, and the rest fills the rectangle."""
    rect = rect.grown(plate.shadow_pixels)
    side = plate.corner * 2 + 1

    def thirds(start: int, length: int) -> list[tuple[int, int, int, int]]:
        end = min(plate.corner, length // 2)
        middle = start + end, length - 2 * end, plate.corner, 1
        return [(start, end, 0, end), middle, (start + length - end, end, side - end, end)]

    return [
        Quad(Rect(x, y, width, height), plate, Rect(u, v, wide, high))
        for x, width, u, wide in thirds(rect.x, rect.width)
        for y, height, v, high in thirds(rect.y, rect.height)
        if width and height
    ]
