"""The settings screen: a page for each group of options, and one each for keys and pad."""

from collections.abc import Callable

from engine.events import MOUSE, InputEvent, Key, PadButton, Pointer, WindowEvent
from engine.geometry import Vec2
from engine.ui.widgets import Anchor, Box, Button, Call, Text, Widget
from game.hud.theme import (
    CHOSEN,
    PLAIN,
    PRIMARY,
    YELLOW,
    arrow_button,
    bar,
    button,
    column,
    dialog,
    heading,
    row,
)
from game.screens.menu import Menu
from game.screens.screen import Frame, Screen
from game.screens.session import Session
from game.storage.bindings import ACTIONS, SLOTS, Device
from game.storage.options import OPTIONS, NumberOption, Option

DEVICES: dict[str, Device] = {"Keys": "keys", "Gamepad": "pad"}
PAGES = (*dict.fromkeys(option.page for option in OPTIONS), *DEVICES)
WIDTH = 520
DIAL_WIDTH = 204
BAR_WIDTH = 172
DOUBLE_CLICK_TICKS = 30  # a second click within this long is a habit, and binds nothing

Slot = tuple[Device, str, int]


class SettingsMenu(Menu):
    first_focus = PAGES[0]

    def __init__(self, session: Session, under: Screen) -> None:
        super().__init__(session, under)
        self._page = PAGES[0]
        self._listening: Slot | None = None  # the binding that the next press will fill
        self._message = ""
        self._listened_ticks = 0

    def tick(self) -> None:
        self._listened_ticks += 1

    def anchors(self, frame: Frame) -> list[Anchor]:
        tabs = [
            button(page, Call(self._turn_to, page), CHOSEN if page == self._page else PLAIN) for page in PAGES
        ]
        if self._page in DEVICES:
            rows = [self._binding_row(DEVICES[self._page], action) for action in ACTIONS]
        else:
            rows = [self._option_row(option) for option in OPTIONS if option.page == self._page]
        panel = dialog(
            heading("Settings", 30),
            row(*tabs, gap=8),
            column(*rows, gap=4 if self._page in DEVICES else 10, height=412),
            column(Text(self._message, 15, YELLOW, centred=True), width=WIDTH, height=20, align="centre"),
            row(button("Reset to defaults", self._reset), button("Back", self.back, PRIMARY, 120), gap=12),
            gap=10,
            pad=(24, 16),
        )
        return [panel]

    def intercept(self, event: InputEvent) -> bool:
        if self._listening is None:
            return False
        device, action, slot = self._listening
        match event:
            case Key("mouse left", True) if self._listened_ticks < DOUBLE_CLICK_TICKS:
                return True
            case Key("escape", True) | PadButton("start", True):
                self._message = ""
            case Key(name, True) | PadButton(name, True) if isinstance(event, Key) == (device == "keys"):
                self._message = self.session.settings.rebind(device, action, slot, name, self._label(device))
            case Key(_, True) | PadButton(_, True):
                self._message = ""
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
        return placed is not None and placed[0].action == Call(self._listen, self._listening)

    def _option_row(self, option: Option) -> Widget:
        value = getattr(self.session.settings.values, option.key)
        nudge = Call(self._nudge, option)
        reading = heading(option.show(value), 17)
        slides = isinstance(option, NumberOption)
        face = bar(option.fraction(value), BAR_WIDTH) if isinstance(option, NumberOption) else reading
        dial = Box((face,), skin=PLAIN, width=DIAL_WIDTH, height=42, align="centre")
        return row(
            column(Text(option.label, 18), width=WIDTH - 366),
            column(*([reading] if slides else []), width=54, align="end"),
            arrow_button(f"{option.label} down", -1, Call(nudge, -1), focusable=False),
            Button(option.label, dial, Call(nudge, 1), nudge, Call(self._slide, option) if slides else None),
            arrow_button(f"{option.label} up", 1, Call(nudge, 1), focusable=False),
            gap=6,
        )

    def _binding_row(self, device: Device, action: str) -> Widget:
        names = self.session.settings.bindings.table(device)[action]
        slots = []
        for slot in range(SLOTS[device]):
            listening = self._listening == (device, action, slot)
            text = self._label(device)(names[slot]) if slot < len(names) else "–"
            caption = Text("Press…" if listening else text, 15, face="heading", most_lines=1)
            width = 306 / SLOTS[device] - 6
            content = Box(
                (caption,), skin=CHOSEN if listening else PLAIN, width=width, height=28, align="centre"
            )
            slots.append(
                Button(f"{ACTIONS[action]} {slot + 1}", content, Call(self._listen, (device, action, slot)))
            )
        return row(column(Text(ACTIONS[action], 17), width=WIDTH - 306), *slots, gap=6)

    def _label(self, device: Device) -> Callable[[str], str]:
        return Call(self.session.devices.label, device)

    def _turn_to(self, page: str) -> None:
        self._page = page
        self._message = ""

    def _nudge(self, option: Option, direction: int) -> None:
        settings = self.session.settings
        settings.set(option.key, option.nudge(getattr(settings.values, option.key), direction))

    def _slide(self, option: NumberOption, at: Vec2 | None) -> None:
        if at:
            value = option.at((at[0] * DIAL_WIDTH / BAR_WIDTH + 1) / 2)
            self.session.settings.set(option.key, value, dragging=True)

    def _listen(self, slot: Slot) -> None:
        self._listening = slot
        self._listened_ticks = 0
        what, cancel = ("key or mouse button", "Esc") if slot[0] == "keys" else ("button", "Start")
        self._message = f"Press a {what} for {ACTIONS[slot[1]]}, or {cancel} to leave it."

    def _reset(self) -> None:
        if self._page in DEVICES:
            self.session.settings.reset_bindings()
            self._message = "Keys and buttons are back to their defaults."
        else:
            self.session.settings.reset()
            self._message = "Settings are back to their defaults."
