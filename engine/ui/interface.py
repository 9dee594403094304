"""Working a page's buttons: by mouse, by several fingers, and by a focus that keys or a pad move."""

from engine.events import MOUSE, Pointer
from engine.geometry import clamp
from engine.ui.layout import PlacedButton, Scrolled, plate
from engine.ui.page import Page
from engine.ui.sprites import CLEAR, Quads, Rect
from engine.ui.text_edit import TextEdit
from engine.ui.widgets import Box, Button, Scroll, Skin, Widget

HOVER = Skin((1.0, 1.0, 1.0, 0.14))
PRESSED = Skin((0.0, 0.03, 0.15, 0.22))
# Gold within navy, so that it shows on the sky and on a dark panel alike.
FOCUS = Skin(CLEAR, border=(1.0, 0.85, 0.2, 1.0), border_width=4)
FOCUS_EDGE = Skin(CLEAR, border=(0.05, 0.09, 0.22, 0.9), border_width=3)
UNITS_A_NOTCH = 60.0
LEFT_BIAS = 2  # pixels: of two buttons evenly above or below, the left is nearer, however they were rounded


class Interface:
    """A page of widgets and the state of working it: the focus, typing, scrolling and held pointers."""

    def __init__(self) -> None:
        self.page = Page()
        self.focus: str | None = None  # a button's key
        self.focus_wraps = False  # whether a move off one edge comes back at the other
        self.typing: TextEdit | None = None
        self.offsets: dict[str, float] = {}  # how far each `Scroll` has been moved
        self._thumb: tuple[Scrolled, float] | None = None  # the bar that is held, and how far down its thumb
        self._held: dict[int, PlacedButton] = {}  # by pointer
        self._mouse = -1.0, -1.0

    @property
    def texts(self) -> list[str]:
        """Every text on the page, and what is being typed."""
        texts = [text for sheet in self.page.sheets for text, _ in sheet.texts if text]
        return [*texts, self.typing.shown] if self.typing and self.typing.shown else texts

    @property
    def buttons(self) -> list[PlacedButton]:
        return [placed for sheet in self.page.sheets for placed in sheet.buttons]

    @property
    def mouse_is_on_a_button(self) -> bool:
        """Whether the mouse is holding a button down."""
        return MOUSE in self._held

    @property
    def hovered(self) -> Button | None:
        placed = self.button_at(*self._mouse)
        return placed and placed.button

    @property
    def focused(self) -> PlacedButton | None:
        return self.find(self.focus)

    def find(self, key: str | None) -> PlacedButton | None:
        """The button with this key, if it is on the page."""
        return next((placed for placed in self.buttons if placed.button.key == key), None)

    def covers(self, x: float, y: float) -> bool:
        """Whether a point is on a panel of buttons, if only between them."""
        return any(sheet.buttons and sheet.rect.holds(x, y) for sheet in self.page.sheets)

    def scroll(self, id_: str, content: Widget, height: float) -> Scroll:
        """A `Scroll` at the offset that the player has moved it to."""
        return Scroll(id_, content, height, self.offsets.get(id_, 0.0))

    def turn_wheel(self, notches: float) -> bool:
        """Scroll whatever is under the mouse. Returns whether anything there scrolls."""
        if scrolled := self._scrolled_at(*self._mouse):
            self.stop_typing()
            offset = min(self.offsets.get(scrolled.id, 0.0), scrolled.furthest) - notches * UNITS_A_NOTCH
            self.offsets[scrolled.id] = clamp(offset, 0.0, scrolled.furthest)
        return scrolled is not None

    def start_typing(self, button: Button) -> None:
        self.stop_typing()
        self.typing = TextEdit(button.key, button.entry) if button.entry else None

    def stop_typing(self) -> None:
        """End the typing, and give the field its new text."""
        typing = self.typing
        self.typing = None
        if typing and (typing.text != typing.entry.text or typing.entry.live):
            typing.entry.use(typing.text)

    def point(self, event: Pointer) -> tuple[bool, Button | None]:
        """Follow a pointer. Returns whether the page took the event, and any button that it clicked."""
        pointer, phase, x, y, primary = event
        if pointer == MOUSE:
            self._mouse = x, y
        pressed = self.button_at(x, y) if phase == "down" else None
        if self.typing and phase == "down" and not (pressed and pressed.button.key == self.typing.key):
            self.stop_typing()
        if self._drag_bar(event):
            return True, None
        if pressed and primary:
            self._held[pointer] = pressed
            if pressed.button.adjust and pressed.button.focusable:
                self.focus = pressed.button.key
        if pointer not in self._held or (phase != "move" and not primary):
            return False, None
        button, rect = self._held.pop(pointer) if phase == "up" else self._held[pointer]
        if button.drag:
            middle_x, middle_y = rect.middle
            at = (x - middle_x) * 2 / rect.width, (y - middle_y) * 2 / rect.height
            button.drag(None if phase == "up" else at)
        elif self.typing and self.typing.key == button.key:
            self.typing.point_at(x, rect, self.page.scale, selecting=phase != "down")
        elif phase == "up":
            now = self.find(button.key)
            # It counts where the button was, too: the layout may have shifted under the pointer.
            if now and (rect.holds(x, y) or now.rect.holds(x, y)):
                return True, now.button
        return True, None

    def release_all(self) -> None:
        """Release every pointer, without clicking anything."""
        for button, _ in self._held.values():
            if button.drag:
                button.drag(None)
        self._held.clear()
        self._thumb = None

    def move_focus(self, dx: int, dy: int) -> None:
        """Move the focus to the nearest button in a direction, or adjust the focused dial."""
        placed = self.focused
        if not placed:
            self.next_focus()
        elif dx and placed.button.adjust:
            placed.button.adjust(dx)
        else:
            nearest = self._nearest(placed.rect, dx, dy)
            if nearest is None and self.focus_wraps:
                width, height = self.page.size
                nearest = self._nearest(placed.rect.moved(-dx * width, -dy * height), dx, dy)
            if nearest:
                self.focus = nearest
                self._scroll_to_focus()

    def next_focus(self, then_none: bool = False) -> None:
        """Focus the next button. After the last comes the first, or with `then_none`, no button."""
        keys: list[str | None] = [button.key for button, _ in self._focusable()]
        if then_none or not keys:
            keys.append(None)
        self.focus = keys[(keys.index(self.focus) + 1) % len(keys) if self.focus in keys else 0]

    def overlay(self) -> list[Quads]:
        """The quads to draw: the page, and over it the hover, presses, focus ring and caret."""
        groups = [sheet.quads for sheet in self.page.sheets]

        def highlight(placed: PlacedButton | None, skin: Skin, grow: int = 0) -> None:
            if placed:
                content = placed.button.content
                radius = content.skin.radius if isinstance(content, Box) and content.skin else 8.0
                rect = placed.rect.grown(round(grow * self.page.scale))
                groups.append(plate(skin._replace(radius=radius + grow), rect, self.page.scale))

        hovered = self.button_at(*self._mouse)
        if hovered and (hovered.button.action or hovered.button.entry):
            highlight(hovered, HOVER)
        for button, _ in self._held.values():
            if button.action:
                highlight(self.find(button.key), PRESSED)
        focused = self.focused
        highlight(focused, FOCUS_EDGE, 6)
        highlight(focused, FOCUS, 4)
        field = self.find(self.typing.key) if self.typing else None
        if self.typing and field:
            groups.append(self.typing.quads(field.rect, self.page.scale))
        return groups

    def button_at(self, x: float, y: float) -> PlacedButton | None:
        """The innermost button at a point, of those that do anything."""
        for placed in reversed(self.buttons):
            button, rect = placed
            if (button.action or button.drag or button.entry) and rect.holds(x, y):
                return placed
        return None

    def _scrolled_at(self, x: float, y: float) -> Scrolled | None:
        return next((s for sheet in self.page.sheets for s in sheet.scrolls if s.rect.holds(x, y)), None)

    def _drag_bar(self, event: Pointer) -> bool:
        """Work a scroll bar, and return whether the event did. A press beside the thumb centres it there."""
        scrolled = self._scrolled_at(event.x, event.y) if event.phase == "down" else None
        if scrolled:
            thumb = scrolled.thumb
            if event.x >= thumb.x - thumb.width / 2:
                on_it = thumb.y <= event.y < thumb.y + thumb.height
                self._thumb = scrolled, event.y - thumb.y if on_it else thumb.height / 2
        if not self._thumb:
            return False
        (id_, rect, thumb, furthest), grip = self._thumb
        share = (event.y - grip - rect.y) / max(rect.height - thumb.height, 1)
        self.offsets[id_] = clamp(share, 0.0, 1.0) * furthest
        if event.phase == "up":
            self._thumb = None
        return True

    def _scroll_to_focus(self) -> None:
        """Bring a focused row to the middle of its `Scroll`, so that the next is there to move to."""
        focused = self.focused
        if focused and (scrolled := self._scrolled_at(*focused.rect.middle)):
            offset = min(self.offsets.get(scrolled.id, 0.0), scrolled.furthest)
            offset += (focused.rect.middle[1] - scrolled.rect.middle[1]) / self.page.scale
            self.offsets[scrolled.id] = clamp(offset, 0.0, scrolled.furthest)

    def _nearest(self, here: Rect, dx: int, dy: int) -> str | None:
        """The key of the nearest button in a direction, if there is any."""
        ahead = {
            button.key: cost
            for button, rect in self._focusable()
            if (cost := _cost(here, rect, dx, dy)) is not None
        }
        return min(ahead, key=ahead.__getitem__, default=None)

    def _focusable(self) -> list[tuple[Button, Rect]]:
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
    off_x = there.middle[0] - here.middle[0]
    off_y = there.middle[1] - here.middle[1]
    if ahead < 0 or off_x * dx + off_y * dy <= 0:
        return None
    if dx and aside > ahead + here.height:  # it is more above or below than beside
        return None
    return ahead + max(aside, 0) * (6 if dx else 0.3) + 0.02 * (abs(off_x + LEFT_BIAS) + abs(off_y))
