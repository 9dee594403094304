"""The settings as rows of a table. The menu and the settings file are both made from it."""

from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from engine.geometry import clamp
from game.i18n import N_, NC_, language, languages, named_language, own_name, tr, tr_in

SYSTEM = "system"  # as the language
SOUND_AND_VIEW = N_("Sound & view")
CAMERA = N_("Camera")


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
    language: str = SYSTEM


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
    """An option that is one of a few words. Each has a label, whose context is the option's key."""

    labels: dict[str, str] = field(hash=False)

    @property
    def choices(self) -> tuple[str, ...]:
        return tuple(self.labels)

    def parse(self, written: object) -> str:
        word = str(written).strip().lower()
        if word in self.choices:
            return word
        raise ValueError(f"{', '.join(self.choices[:-1])} or {self.choices[-1]}")

    def show(self, value: str) -> str:
        return tr_in(self.key, self.labels[value])

    def nudge(self, value: str, direction: int) -> str:
        return self.choices[(self.choices.index(value) + direction) % len(self.choices)]


class LanguageOption(OptionRow):
    """The system's language, or any that has a catalogue."""

    def parse(self, written: object) -> str:
        word = str(written).strip().lower()
        if code := SYSTEM if word == SYSTEM else named_language(word):
            return code
        raise ValueError(f"{', '.join(languages())} or {SYSTEM}")

    def show(self, value: str) -> str:
        if value == SYSTEM:
            # Translators: the language that was taken from the computer's settings. Keep its name first.
            return tr("{language} (system)", language=own_name(language()))
        return own_name(value)

    def nudge(self, value: str, direction: int) -> str:
        choices = SYSTEM, *languages()
        return choices[(choices.index(value) + direction) % len(choices)]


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
        return tr_in("setting", "On") if value else tr_in("setting", "Off")

    def nudge(self, value: bool, direction: int) -> bool:
        return not value


Option = NumberOption | ChoiceOption | LanguageOption | SwitchOption

QUALITY_LABELS = {
    "auto": NC_("quality", "Auto"),
    "low": NC_("quality", "Low"),
    "medium": NC_("quality", "Medium"),
    "high": NC_("quality", "High"),
}
OPTIONS: tuple[Option, ...] = (
    LanguageOption("language", N_("Language"), SOUND_AND_VIEW),
    NumberOption("music_volume", N_("Music"), SOUND_AND_VIEW, 0.0, 1.0, 0.1),
    # Translators: the volume of sound effects.
    NumberOption("effects_volume", N_("Effects"), SOUND_AND_VIEW, 0.0, 1.0, 0.1),
    ChoiceOption("quality", N_("Quality"), SOUND_AND_VIEW, QUALITY_LABELS),
    # Translators: the size of the menus, and of what is drawn over the game.
    NumberOption("hud_scale", N_("HUD scale"), SOUND_AND_VIEW, 0.7, 1.5, 0.1),
    SwitchOption("fullscreen", N_("Fullscreen"), SOUND_AND_VIEW),
    NumberOption("sensitivity", N_("Look sensitivity"), CAMERA, 0.2, 3.0, 0.1, "{:.1f}x"),
    SwitchOption("invert_x", N_("Invert X"), CAMERA),
    SwitchOption("invert_y", N_("Invert Y"), CAMERA),
    NumberOption("fov", N_("Field of view"), CAMERA, 45.0, 100.0, 5.0, "{:.0f}°"),
    SwitchOption("reduced_motion", N_("Reduced motion"), CAMERA),
    # Translators: whether the camera follows the way that the player runs.
    SwitchOption("auto_turn", N_("Turns by itself"), CAMERA),
)
