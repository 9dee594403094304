"""Working a page's buttons: by mouse, by several fingers, and by a focus that keys or a pad move."""

from functools import lru_cache

from engine.events import MOUSE, Pointer
from engine.ui.layout import plate
from engine.ui.page import Page
from engine.ui.sprites import CLEAR, Quads, Rect
from engine.ui.widgets import Box, Button, Skin

Placed = tuple[Button, Rect]

HOVER = Skin((1.0, 1.0, 1.0, 0.14))
PRESSED = Skin((0.0, 0.03, 0.15, 0.22))
# Gold within navy, so that it shows on the sky and on a dark panel alike.
FOCUS = Skin(CLEAR, border=(1.0, 0.85, 0.2, 1.0), border_width=4)
FOCUS_EDGE = Skin(CLEAR, border=(0.05, 0.09, 0.22, 0.9), border_width=3)


class Interface:
    def __init__(self) -> None:
        self.page = Page()
        self.focus: str | None = None  # a button's label
        self._held: dict[int, Placed] = {}  # by pointer
        self._mouse = -1.0, -1.0

    @property
    def texts(self) -> list[str]:
        return [text for sheet in self.page.sheets for text, _ in sheet.texts if text]

    @property
    def buttons(self) -> list[Placed]:
        return [placed for sheet in self.page.sheets for placed in sheet.buttons]

    @property
    def mouse_is_on_a_button(self) -> bool:
        """Whether it is holding one down."""
        return MOUSE in self._held

    def find(self, label: str | None) -> Placed | None:
        return next((placed for placed in self.buttons if placed[0].label == label), None)

    def point(self, event: Pointer) -> tuple[bool, Button | None]:
        """Whether a button took the event, and the button to press, if it completed a click."""
        if event.id == MOUSE:
            self._mouse = event.x, event.y
        if event.phase == "down" and event.primary and (placed := self.button_at(event.x, event.y)):
            self._held[event.id] = placed
            self.focus = placed[0].label if placed[0].adjust else self.focus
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
        elif event.phase == "up" and (now := self.find(button.label)):
            # It counts where the button was, too: the layout may have shifted under the pointer.
            return True, now[0] if rect.holds(event.x, event.y) or now[1].holds(event.x, event.y) else None
        return True, None

    def let_go(self) -> None:
        for button, _ in self._held.values():
            if button.drag:
                button.drag(None)
        self._held.clear()

    def move_focus(self, dx: int, dy: int) -> None:
        """To the nearest button that way, if there is one."""
        placed = self.find(self.focus)
        if placed is None:
            self.next_focus()
        elif dx and placed[0].adjust:
            placed[0].adjust(dx)
        else:
            here = placed[1]
            costs = {button.label: _cost(here, rect, dx, dy) for button, rect in self._focusable()}
            ahead = {label: cost for label, cost in costs.items() if cost is not None}
            self.focus = min(ahead, key=ahead.__getitem__, default=self.focus)

    def next_focus(self, then_none: bool = False) -> None:
        labels: list[str | None] = [button.label for button, _ in self._focusable()]
        labels += [None] if then_none or not labels else []
        self.focus = labels[(labels.index(self.focus) + 1) % len(labels) if self.focus in labels else 0]

    def overlay(self) -> list[Quads]:
        groups = [sheet.quads for sheet in self.page.sheets]
        hovered = self.button_at(*self._mouse)
        if hovered and hovered[0].action:
            groups.append(_highlight(HOVER, hovered[1], _radius(hovered[0]), 0, self.page.scale))
        for button, _ in self._held.values():
            if button.action and (placed := self.find(button.label)):
                groups.append(_highlight(PRESSED, placed[1], _radius(button), 0, self.page.scale))
        if focused := self.find(self.focus):
            for skin, grow in ((FOCUS_EDGE, 6), (FOCUS, 4)):
                groups.append(_highlight(skin, focused[1], _radius(focused[0]), grow, self.page.scale))
        return groups

    def button_at(self, x: float, y: float) -> Placed | None:
        """The outermost button at a point."""
        return next((placed for placed in self.buttons if placed[1].holds(x, y)), None)

    def _focusable(self) -> list[Placed]:
        return [
            (button, rect)
            for button, rect in self.buttons
            if button.focusable and (button.action or button.adjust)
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


@lru_cache(maxsize=16)
def _highlight(skin: Skin, rect: Rect, radius: float, grow: int, scale: float) -> Quads:
    return tuple(plate(skin._replace(radius=radius + grow), rect.grown(round(grow * scale)), scale))
