"""The settings as rows of a table. The menu and the settings file are both made from it."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from engine.geometry import clamp


class OptionValues(NamedTuple):
    """The value of every option. It has a field for each row of OPTIONS, with its default."""

    music_volume: float = 0.5
    effects_volume: float = 0.8
    sensitivity: float = 1.0
    invert_x: bool = False
    invert_y: bool = False
    fov: float = 60.0  # degrees
    hud_scale: float = 1.0
    quality: str = "auto"
    fullscreen: bool = False
    reduced_motion: bool = False
    auto_turn: bool = True


@dataclass(frozen=True)
class OptionRow:
    """One option, and the page of the menu that it is on.

    Each kind can `parse` what a file holds, `show` a value, and `nudge` it up (1) or down (-1).
    A ValueError from `parse` says what the value should have been.
    """

    key: str
    label: str
    page: str

    @property
    def default(self) -> Any:
        return OptionValues._field_defaults[self.key]


@dataclass(frozen=True)
class NumberOption(OptionRow):
    """An option with a slider."""

    low: float
    high: float
    step: float
    pattern: str = "{:.0%}"

    def parse(self, written: object) -> float:
        with suppress(ValueError):
            number = float(str(written))
            if self.low <= number <= self.high:
                return number
        raise ValueError(f"a number from {self.low:g} to {self.high:g}")

    def show(self, value: float) -> str:
        return self.pattern.format(value)

    def nudge(self, value: float, direction: int) -> float:
        return clamp(round((round(value / self.step) + direction) * self.step, 6), self.low, self.high)

    def fraction(self, value: float) -> float:
        """How full the slider is at a value, from 0 to 1."""
        return (value - self.low) / (self.high - self.low)

    def at(self, fraction: float) -> float:
        """The value, rounded to a step, at a fraction of the way along the slider."""
        return self.nudge(self.low + fraction * (self.high - self.low), 0)


@dataclass(frozen=True)
class ChoiceOption(OptionRow):
    """An option that is one of a few words."""

    choices: tuple[str, ...]

    def parse(self, written: object) -> str:
        word = str(written).strip().lower()
        if word in self.choices:
            return word
        raise ValueError(f"{', '.join(self.choices[:-1])} or {self.choices[-1]}")

    def show(self, value: str) -> str:
        return value.capitalize()

    def nudge(self, value: str, direction: int) -> str:
        return self.choices[(self.choices.index(value) + direction) % len(self.choices)]


class SwitchOption(OptionRow):
    """An option that is on or off."""

    def parse(self, written: object) -> bool:
        word = str(written).strip().lower()
        if word in ("true", "on", "yes", "1"):
            return True
        if word in ("false", "off", "no", "0"):
            return False
        raise ValueError("true or false")

    def show(self, value: bool) -> str:
        return "On" if value else "Off"

    def nudge(self, value: bool, direction: int) -> bool:
        return not value


Option = NumberOption | ChoiceOption | SwitchOption

OPTIONS: tuple[Option, ...] = (
    NumberOption("music_volume", "Music", "Sound & view", 0.0, 1.0, 0.1),
    NumberOption("effects_volume", "Effects", "Sound & view", 0.0, 1.0, 0.1),
    ChoiceOption("quality", "Quality", "Sound & view", ("auto", "low", "medium", "high")),
    NumberOption("hud_scale", "HUD scale", "Sound & view", 0.7, 1.5, 0.1),
    SwitchOption("fullscreen", "Fullscreen", "Sound & view"),
    NumberOption("sensitivity", "Look sensitivity", "Camera", 0.2, 3.0, 0.1, "{:.1f}x"),
    SwitchOption("invert_x", "Invert X", "Camera"),
    SwitchOption("invert_y", "Invert Y", "Camera"),
    NumberOption("fov", "Field of view", "Camera", 45.0, 100.0, 5.0, "{:.0f}°"),
    SwitchOption("reduced_motion", "Reduced motion", "Camera"),
    SwitchOption("auto_turn", "Turns by itself", "Camera"),
)
