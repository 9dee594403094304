"""The settings screen: a page for each group of options, and one each for keys and pad."""

from functools import cache
from math import cos, sin, tau

from engine.color import rgba
from engine.events import MOUSE, InputEvent, Key, PadButton, Pointer, WindowEvent
from engine.geometry import Vec2
from engine.ui.sprites import Arc
from engine.ui.widgets import Anchor, Button, Call, Icon, Text, Widget
from game.hud.theme import (
    CHOSEN,
    PLAIN,
    PRIMARY,
    WHITE,
    YELLOW,
    arrows,
    bar,
    button,
    caption,
    column,
    dialog,
    heading,
    paragraph,
    rectangle,
    row,
    tile,
)
from game.i18n import N_, tr
from game.screens.menu import Menu
from game.screens.navigation import tab_step
from game.storage.bindings import ACTIONS, SLOTS, Device, action_label
from game.storage.options import OPTIONS, LanguageOption, NumberOption, Option

DEVICES: dict[str, Device] = {N_("Keys"): "keys", N_("Gamepad"): "pad"}
PAGES = (*dict.fromkeys(option.page for option in OPTIONS), *DEVICES)
WIDTH = 580
DIAL_WIDTH = 204
BAR_WIDTH = 172
DOUBLE_CLICK_TICKS = 30  # a second click within this long is a habit, and binds nothing

OCEAN = rgba("#2f78f0")

BindingSlot = tuple[Device, str, int]


@cache
def globe(side: float) -> Icon:
    """The sign for choosing a language, which needs no reading."""

    def oval(half_width: float, half_height: float) -> tuple[Vec2, ...]:
        angles = (step * tau / 24 for step in range(24))
        return tuple((0.5 + half_width * cos(angle), 0.5 + half_height * sin(angle)) for angle in angles)

    shapes = (
        (oval(0.46, 0.46), OCEAN),
        (oval(0.24, 0.47), WHITE),
        (oval(0.17, 0.41), OCEAN),
        (rectangle(0.08, 0.32, 0.92, 0.385), WHITE),
        (rectangle(0.08, 0.615, 0.92, 0.68), WHITE),
        (Arc((0.41, 0.48), (0, 1)), WHITE),
    )
    return Icon(shapes, side)


class SettingsMenu(Menu):
    """The settings. Each change takes effect at once."""

    first_focus = PAGES[0]

    _page = PAGES[0]
    _listening: BindingSlot | None = None  # the binding that the next press will fill
    _listened_ticks = 0
    _message = ""

    def tick(self) -> None:
        self._listened_ticks += 1

    def content(self) -> Anchor:
        tabs = [
            button(page, Call(self._turn_to, page), CHOSEN if page == self._page else PLAIN) for page in PAGES
        ]
        if self._page in DEVICES:
            rows = [self._binding_row(DEVICES[self._page], action) for action in ACTIONS]
        else:
            rows = [self._option_row(option) for option in OPTIONS if option.page == self._page]
        return dialog(
            heading(tr("Settings"), 30),
            row(*tabs, gap=8),
            column(*rows, gap=4 if self._page in DEVICES else 10, height=444),
            paragraph(self._message, 15, YELLOW, WIDTH, height=20),
            row(
                button(N_("Reset to defaults"), self._reset),
                button(N_("Back"), self.back, PRIMARY, 120),
                gap=12,
            ),
            gap=10,
            pad=(24, 16),
        )

    def intercept(self, event: InputEvent) -> bool:
        """While a binding is waiting for its key or button, take the next press for it, or cancel.

        Otherwise, a pad's shoulder buttons turn the page.
        """
        if self._listening is None:
            step = tab_step(event)
            if step:
                self._turn_to(PAGES[(PAGES.index(self._page) + step) % len(PAGES)])
                self.ui.focus = self._page
            return bool(step)
        device, action, slot = self._listening
        match event:
            case Key("mouse left", True) if self._listened_ticks < DOUBLE_CLICK_TICKS:
                return True
            case Key(name, True) | PadButton(name, True):
                self._message = ""
                pressed, cancel = ("keys", "escape") if isinstance(event, Key) else ("pad", "start")
                if pressed == device and name != cancel:
                    label = Call(self.session.devices.label, device)
                    self._message = self.session.settings.rebind(device, action, slot, name, label)
            case Pointer(pointer, "down", x, y, primary) if (
                pointer == MOUSE and device == "keys" and (not primary or self._is_on_slot(x, y))
            ):
                return True  # the same press follows as a key
            case Pointer(_, "down") | WindowEvent():
                self._listening = None
                self._message = ""
                return False
            case _:
                return False
        self._listening = None
        return True

    def _is_on_slot(self, x: float, y: float) -> bool:
        placed = self.ui.button_at(x, y)
        return placed is not None and placed.button.action == Call(self._listen, self._listening)

    def _option_row(self, option: Option) -> Widget:
        label = option.label
        value = getattr(self.session.settings.values, option.key)
        nudge = Call(self._nudge, option)
        reading = heading(option.show(value), 17)
        dial = Button(label, tile(reading, width=DIAL_WIDTH), Call(nudge, 1), nudge)
        beside: Widget | None = globe(34) if isinstance(option, LanguageOption) else None
        if isinstance(option, NumberOption):
            slider = tile(bar(option.fraction(value), BAR_WIDTH), width=DIAL_WIDTH)
            dial = dial._replace(content=slider, drag=Call(self._slide, option))
            beside = reading
        return row(
            column(Text(tr(label), 18), width=WIDTH - 366),
            column(beside, width=54, align="end"),
            *arrows((f"{label} down", f"{label} up"), nudge, dial, focusable=False),
            gap=6,
        )

    def _binding_row(self, device: Device, action: str) -> Widget:
        names = self.session.settings.bindings.table(device)[action]
        buttons = []
        for number in range(SLOTS[device]):
            slot = device, action, number
            listening = self._listening == slot
            text = self.session.devices.label(device, names[number]) if number < len(names) else "–"
            words = caption(tr("Press…") if listening else text, 15)
            face = tile(words, CHOSEN if listening else PLAIN, 306 / SLOTS[device] - 6, 28)
            buttons.append(Button(f"{ACTIONS[action]} {number + 1}", face, Call(self._listen, slot)))
        return row(column(Text(action_label(action), 17), width=WIDTH - 306), *buttons, gap=6)

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._message = ""

    def _nudge(self, option: Option, direction: int) -> None:
        settings = self.session.settings
        settings.set(option.key, option.nudge(getattr(settings.values, option.key), direction))
        self._message = ""

    def _slide(self, option: NumberOption, at: Vec2 | None) -> None:
        if at:
            value = option.at((at[0] * DIAL_WIDTH / BAR_WIDTH + 1) / 2)
            self.session.settings.set(option.key, value, dragging=True)

    def _listen(self, slot: BindingSlot) -> None:
        self._listening = slot
        self._listened_ticks = 0
        device, action, _ = slot
        name = action_label(action)
        if device == "keys":
            self._message = tr("Press a key or mouse button for {action}, or Esc to leave it.", action=name)
        else:
            self._message = tr("Press a button for {action}, or Start to leave it.", action=name)

    def _reset(self) -> None:
        if self._page in DEVICES:
            self.session.settings.reset_bindings(DEVICES[self._page])
        else:
            self.session.settings.reset(self._page)
        self._message = tr("This page is back to its defaults.")
