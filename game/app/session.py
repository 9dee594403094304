"""What every screen shares: the stack of screens, storage, sound, controls and messages."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from engine.host.audio import Audio
from game.app.controls import Controls, key_names, pad_label
from game.app.library import Library
from game.avatars import DEFAULT_AVATAR
from game.courses.plan import Plan
from game.modes.mode import KeyNames
from game.replay.replay import Replay
from game.storage.bindings import Device
from game.storage.folder import DataFolder
from game.storage.saves import Saves
from game.storage.settings import Settings

if TYPE_CHECKING:
    from game.app.screens.screen import Screen

TOAST_TICKS = 150
TOAST_TICKS_A_LETTER = 3


@dataclass(frozen=True, kw_only=True)
class Launch:
    """What the command line asked for."""

    avatar: str | None = None
    seed: int | None = None
    difficulty: str = "normal"
    size: tuple[int, int] | None = None
    fullscreen: bool = False
    quality: str | None = None
    touch: bool = False
    mute: bool = False
    time_trial: bool = False
    data_dir: Path | None = None
    record: Path | None = None
    ghost: Replay | None = None


class Session:
    def __init__(self, launch: Launch) -> None:
        self.launch = launch
        self.folder = DataFolder(launch.data_dir)
        self.saves = Saves(self.folder)
        self.settings = Settings(
            self.folder, {"quality": launch.quality, "fullscreen": launch.fullscreen or None}
        )
        self.audio = Audio(enabled=not launch.mute)
        self.controls = Controls()
        self.library = Library(self.folder.courses)
        self.screens: list[Screen] = []  # the last is on top; none at all ends the program

        self.touch = launch.touch
        self.time_trial = launch.time_trial or launch.ghost is not None
        self.mouse_lock = False
        self.recorded = ""  # "finished" or "unfinished", once `--record` has written a run
        self.device: Device = "keys"  # the one last used, whose buttons the hints name
        self.layout: Callable[[str], str] = str  # what is printed on each physical key
        self.toasts: dict[str, int] = {}  # the ticks that each message has left on the screen
        self._avatar = launch.avatar

    @property
    def avatar(self) -> str:
        return self._avatar or self.saves.avatar or DEFAULT_AVATAR

    def character(self, plan: Plan) -> str:
        """A course's own character stands unless `--avatar` was given."""
        return self.avatar if self.launch.avatar or plan.character == "chosen" else plan.character

    def choose_avatar(self, name: str) -> None:
        self._avatar = name
        self.saves.choose_avatar(name)

    def key_label(self, name: str) -> str:
        return self.layout(name).capitalize()

    @property
    def key_names(self) -> KeyNames:
        if self.device == "pad":
            return KeyNames(("Left stick",), self.bound_to("jump") or "No button")
        return key_names(self.settings.bindings, self.key_label)

    def bound_to(self, action: str) -> str:
        """The label of an action's first key or button on the device in use, if it has one."""
        label = pad_label if self.device == "pad" else self.key_label
        return next(map(label, self.settings.bindings.table(self.device)[action]), "")

    def say(self, message: str) -> None:
        recent = [(text, ticks) for text, ticks in self.toasts.items() if text != message][-1:]
        self.toasts = dict([*recent, (message, TOAST_TICKS + TOAST_TICKS_A_LETTER * len(message))])

    def open(self, screen: Screen) -> None:
        self.screens.append(screen)

    def close_screens(self, keep: int) -> None:
        while len(self.screens) > keep:
            self.screens.pop().close()

    def go_back(self) -> None:
        self.close_screens(keep=len(self.screens) - 1)

    def go_home(self) -> None:
        """To the picker, which is always at the bottom."""
        self.close_screens(keep=1)

    def quit(self) -> None:
        self.close_screens(keep=0)
