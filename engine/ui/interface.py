"""Working a page's buttons: by mouse, by several fingers, and by a focus that keys or a pad move."""

from engine.events import MOUSE, Pointer
from engine.geometry import clamp
from engine.ui.layout import Scrolled, plate
from engine.ui.page import Page
from engine.ui.sprites import CLEAR, Quads, Rect
from engine.ui.text_edit import TextEdit
from engine.ui.widgets import Box, Button, Scroll, Skin, Widget

Placed = tuple[Button, Rect]

HOVER = Skin((1.0, 1.0, 1.0, 0.14))
PRESSED = Skin((0.0, 0.03, 0.15, 0.22))
# Gold within navy, so that it shows on the sky and on a dark panel alike.
FOCUS = Skin(CLEAR, border=(1.0, 0.85, 0.2, 1.0), border_width=4)
FOCUS_EDGE = Skin(CLEAR, border=(0.05, 0.09, 0.22, 0.9), border_width=3)
UNITS_A_NOTCH = 60.0


class Interface:
    def __init__(self) -> None:
        self.page = Page()
        self.focus: str | None = None  # a button's key
        self.typing: TextEdit | None = None
        self.offsets: dict[str, float] = {}  # how far each `Scroll` has been moved
        self._thumb: tuple[Scrolled, float] | None = None  # the bar that is held, and how far down its thumb
        self._held: dict[int, Placed] = {}  # by pointer
        self._mouse = -1.0, -1.0

    @property
    def texts(self) -> list[str]:
        texts = [text for sheet in self.page.sheets for text, _ in sheet.texts]
        return list(filter(None, [*texts, self.typing.shown if self.typing else ""]))

    @property
    def buttons(self) -> list[Placed]:
        return [placed for sheet in self.page.sheets for placed in sheet.buttons]

    @property
    def mouse_is_on_a_button(self) -> bool:
        """Whether it is holding one down."""
        return MOUSE in self._held

    @property
    def hovered(self) -> Button | None:
        placed = self.button_at(*self._mouse)
        return placed and placed[0]

    def find(self, key: str | None) -> Placed | None:
        return next((placed for placed in self.buttons if placed[0].key == key), None)

    def covers(self, x: float, y: float) -> bool:
        """Whether a point is on a panel of buttons, if only between them."""
        return any(sheet.buttons and sheet.rect.holds(x, y) for sheet in self.page.sheets)

    def scroll(self, id_: str, content: Widget, height: float) -> Scroll:
        return Scroll(id_, content, height, self.offsets.get(id_, 0.0))

    def turn_wheel(self, notches: float) -> bool:
        """Returns whether the mouse is over something that scrolls."""
        if scrolled := self._scrolled_at(*self._mouse):
            self.stop_typing()
            offset = min(self.offsets.get(scrolled.id, 0.0), scrolled.furthest) - notches * UNITS_A_NOTCH
            self.offsets[scrolled.id] = clamp(offset, 0.0, scrolled.furthest)
        return scrolled is not None

    def start_typing(self, button: Button) -> None:
        self.stop_typing()
        self.typing = TextEdit(button.key, button.entry) if button.entry else None

    def stop_typing(self) -> None:
        """Hand over what was typed."""
        typing = self.typing
        self.typing = None
        if typing and (typing.text != typing.entry.text or typing.entry.live):
            typing.entry.use(typing.text)

    def point(self, event: Pointer) -> tuple[bool, Button | None]:
        """Whether a button took the event, and the button to press, if it completed a click."""
        if event.id == MOUSE:
            self._mouse = event.x, event.y
        placed = self.button_at(event.x, event.y) if event.phase == "down" else None
        if self.typing and event.phase == "down" and not (placed and placed[0].key == self.typing.key):
            self.stop_typing()
        if self._drag_bar(event):
            return True, None
        if placed and event.primary:
            self._held[event.id] = placed
            self.focus = placed[0].key if placed[0].adjust and placed[0].focusable else self.focus
        if event.id not in self._held or (event.phase != "move" and not event.primary):
            return False, None
        button, rect = self._held.pop(event.id) if event.phase == "up" else self._held[event.id]
        if button.drag:
            x, y = rect.middle
            button.drag(
                None
                if event.phase == "up"
                else ((event.x - x) * 2 / rect.width, (event.y - y) * 2 / rect.height)
            )
        elif self.typing and self.typing.key == button.key:
            self.typing.point_at(event.x, rect, self.page.scale, selecting=event.phase != "down")
        elif event.phase == "up" and (now := self.find(button.key)):
            # It counts where the button was, too: the layout may have shifted under the pointer.
            return True, now[0] if rect.holds(event.x, event.y) or now[1].holds(event.x, event.y) else None
        return True, None

    def let_go(self) -> None:
        for button, _ in self._held.values():
            if button.drag:
                button.drag(None)
        self._held.clear()
        self._thumb = None

    def move_focus(self, dx: int, dy: int) -> None:
        """To the nearest button that way, if there is one."""
        placed = self.find(self.focus)
        if placed is None:
            self.next_focus()
        elif dx and placed[0].adjust:
            placed[0].adjust(dx)
        else:
            here = placed[1]
            costs = {button.key: _cost(here, rect, dx, dy) for button, rect in self._focusable()}
            ahead = {key: cost for key, cost in costs.items() if cost is not None}
            self.focus = min(ahead, key=ahead.__getitem__, default=self.focus)

    def next_focus(self, then_none: bool = False) -> None:
        keys: list[str | None] = [button.key for button, _ in self._focusable()]
        keys += [None] if then_none or not keys else []
        self.focus = keys[(keys.index(self.focus) + 1) % len(keys) if self.focus in keys else 0]

    def overlay(self) -> list[Quads]:
        groups = [sheet.quads for sheet in self.page.sheets]
        hovered = self.button_at(*self._mouse)
        if hovered and (hovered[0].action or hovered[0].entry):
            groups.append(_highlight(HOVER, hovered[1], _radius(hovered[0]), 0, self.page.scale))
        for button, _ in self._held.values():
            if button.action and (placed := self.find(button.key)):
                groups.append(_highlight(PRESSED, placed[1], _radius(button), 0, self.page.scale))
        if focused := self.find(self.focus):
            for skin, grow in ((FOCUS_EDGE, 6), (FOCUS, 4)):
                groups.append(_highlight(skin, focused[1], _radius(focused[0]), grow, self.page.scale))
        if self.typing and (field := self.find(self.typing.key)):
            groups.append(self.typing.quads(field[1], self.page.scale))
        return groups

    def button_at(self, x: float, y: float) -> Placed | None:
        """The innermost button at a point, of those that do anything."""
        working = (each for each in reversed(self.buttons) if each[0].action or each[0].drag or each[0].entry)
        return next((placed for placed in working if placed[1].holds(x, y)), None)

    def _scrolled_at(self, x: float, y: float) -> Scrolled | None:
        return next((s for sheet in self.page.sheets for s in sheet.scrolls if s.rect.holds(x, y)), None)

    def _drag_bar(self, event: Pointer) -> bool:
        """A press beside the thumb brings its middle there."""
        if event.phase == "down" and (scrolled := self._scrolled_at(event.x, event.y)):
            thumb = scrolled.thumb
            if event.x >= thumb.x - thumb.width / 2:
                on_it = thumb.y <= event.y < thumb.y + thumb.height
                self._thumb = scrolled, event.y - thumb.y if on_it else thumb.height / 2
        if not self._thumb:
            return False
        (id_, rect, thumb, furthest), grip = self._thumb
        share = (event.y - grip - rect.y) / max(rect.height - thumb.height, 1)
        self.offsets[id_] = clamp(share, 0.0, 1.0) * furthest
        self._thumb = None if event.phase == "up" else self._thumb
        return True

    def _focusable(self) -> list[Placed]:
        return [
            (button, rect)
            for button, rect in self.buttons
            if button.focusable and (button.action or button.adjust or button.entry)
        ]


def _cost(here: Rect, there: Rect, dx: int, dy: int) -> float | None:
    """How far off a button is in a direction, with straying to the side counting for more."""
    apart_x = max(there.x - here.x - here.width, here.x - there.x - there.width)
    apart_y = max(there.y - here.y - here.height, here.y - there.y - there.height)
    ahead, aside = (apart_x, apart_y) if dx else (apart_y, apart_x)
    off_x, off_y = there.middle[0] - here.middle[0], there.middle[1] - here.middle[1]
    if ahead < 0 or off_x * dx + off_y * dy <= 0:
        return None
    return ahead + max(aside, 0) * (6 if dx else 0.3) + 0.02 * (abs(off_x) + abs(off_y))


def _radius(button: Button) -> float:
    content = button.content
    return content.skin.radius if isinstance(content, Box) and content.skin else 8.0


def _highlight(skin: Skin, rect: Rect, radius: float, grow: int, scale: float) -> Quads:
    return plate(skin._replace(radius=radius + grow), rect.grown(round(grow * scale)), scale)
