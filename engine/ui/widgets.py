"""The widgets: plain values, made anew each frame and laid out again only when they differ.

Sizes are in units of one pixel of a 720-pixel-high window.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from engine.color import Rgba
from engine.geometry import FULL_WINDOW, Area, Vec2
from engine.host.fonts import Face
from engine.scene import Scene
from engine.ui.sprites import CLEAR, Arc, Polygon

Action = Callable[[], object]


@dataclass(unsafe_hash=True, slots=True, init=False)
class Call:
    """A function with its first arguments. Unlike lambdas, two that are made alike are equal."""

    function: Callable[..., Any]
    arguments: tuple[object, ...]

    def __init__(self, function: Callable[..., Any], *arguments: object) -> None:
        self.function = function
        self.arguments = arguments

    def __call__(self, *more: object) -> Any:
        return self.function(*self.arguments, *more)


class Skin(NamedTuple):
    """The look of a rounded plate behind a widget."""

    fill: Rgba
    radius: float = 12.0
    border: Rgba = CLEAR
    border_width: float = 0.0
    shadow: float = 0.0


class Text(NamedTuple):
    """Text that wraps to the width available. Past `most_lines` it shrinks a little, or ends in "…"."""

    text: str
    size: float = 16.0
    color: Rgba = (1.0, 1.0, 1.0, 1.0)
    face: Face = "body"
    centred: bool = False
    most_lines: int = 8
    shadow: Rgba = CLEAR


class Icon(NamedTuple):
    """A square picture made of coloured shapes."""

    polygons: tuple[tuple[Polygon | Arc, Rgba], ...]
    side: float


class Picture(NamedTuple):
    """A still of a 3D scene, with rounded corners."""

    scene: Callable[[], Scene]
    width: float
    height: float
    radius: float


class Box(NamedTuple):
    """A column of widgets, or a row. With no width or height it is as large as they need."""

    children: tuple["Widget", ...] = ()
    row: bool = False
    gap: float = 0.0
    pad: Vec2 = (0.0, 0.0)
    skin: Skin | None = None
    width: float = 0.0
    height: float = 0.0  # the least; it grows to hold its children
    align: Literal["start", "centre", "end"] = "start"  # sideways; children are always centred in height
    shift: Vec2 = (0.0, 0.0)  # moves the children from their places
    opacity: float = 1.0  # of it and all that it holds


class TextInput(NamedTuple):
    """What makes a button a field that can be typed in."""

    text: str
    use: Callable[[str], object]  # is given the new text when typing ends
    size: float = 15.0
    most_letters: int = 400
    live: bool = False  # whether `use` follows every letter
    masked: bool = False  # whether its letters are hidden, as a password's are
    title: str = ""  # what an on-screen keyboard is headed with
    takes: Literal["text", "digits", "code", "address"] = "text"  # which chooses that keyboard's keys

    def shown(self, text: str) -> str:
        """The text as it is displayed: dots, if the field is masked."""
        return "•" * len(text) if self.masked else text


class Button(NamedTuple):
    """Something to click, focus, hold or type in. Its words are in its `content`.

    Scripts and the focus know it by its `id`, which never changes with those words. A mere area has none.
    """

    id: str
    content: "Widget"
    action: Action | None = None
    adjust: Callable[[int], object] | None = None  # takes left (-1) and right (1) while it has the focus
    # Follows a held pointer, from (-1, -1) at the top left to (1, 1), and gets None when it is released.
    drag: Callable[[Vec2 | None], object] | None = None
    focusable: bool = True
    focus_key: str = ""  # for one whose id is not unique
    entry: TextInput | None = None
    tip: str = ""  # for its screen to show while the mouse is over it

    @property
    def key(self) -> str:
        """The name by which the focus knows the button. It is unique on its screen."""
        return self.focus_key or self.id


class Scroll(NamedTuple):
    """A window onto something taller, with a bar at its side. `Interface.scroll` makes one."""

    id: str
    content: "Widget"
    height: float  # the most; it shrinks to something shorter
    offset: float = 0.0


Widget = Text | Icon | Picture | Box | Button | Scroll


class Anchor(NamedTuple):
    """A widget's place in the window or an `area` of it, from (0, 0) at the top left to (1, 1).

    Where it would cover an earlier anchor, it moves down, or up if it is anchored in the lower half.
    A `tag` stands on that very point instead, and is left out where it would be clipped or cover another.
    """

    widget: Widget
    x: float = 0.0
    y: float = 0.0
    tag: bool = False
    area: Area = FULL_WINDOW
