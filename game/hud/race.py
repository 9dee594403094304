"""What is drawn over a race: the countdown, the clock, places, and everyone's height in a tower."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from engine.color import Rgba, rgba
from engine.ui.widgets import Anchor, Box, Skin, Text, Widget
from game.courses.course import Course
from game.hud.theme import INK, MIST, NAVY, PILL, RED, WHITE, YELLOW, clock, column, heading, ink_on, row
from game.hud.tower import BAR_HEIGHT, zone_bar
from game.sim.physics import TICKS_PER_SECOND
from game.view.characters import RACER_COLORS

SEAT_COLORS: list[Rgba] = [(*color, 1.0) for color in RACER_COLORS.values()]
SHADOW = rgba("#17213f", 0.85)
GO_TICKS = 45
MOST_LINES = 6


class Standing(NamedTuple):
    """A racer in the standings."""

    place: int
    name: str
    color: Rgba
    note: str  # a time, or an emote
    is_own: bool


def seat_color(number: int) -> Rgba:
    return SEAT_COLORS[number]


def ordinal(place: int) -> str:
    return f"{place}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(place, 'th') }"


def dot(color: Rgba, side: float = 12) -> Box:
    return Box(skin=Skin((*color[:3], 1.0), side / 2, WHITE, 1.5), width=side, height=side)


def racer_name(name: str, size: float, is_own: bool) -> Text:
    """One's own is bold. It is not coloured, since each colour is some racer's."""
    if is_own:
        return Text(name, size, WHITE, "heading", most_lines=1)
    return Text(name, size, MIST, most_lines=1)


def banner(text: str, size: float, color: Rgba = WHITE) -> Text:
    return Text(text, size, color, "heading", centred=True, most_lines=2, shadow=SHADOW)


def countdown(tick: int) -> list[Widget]:
    if tick < 0:
        return [banner(str(ceil(-tick / TICKS_PER_SECOND)), 130, YELLOW)]
    return [banner("Go!", 110, rgba("#7df5a0"))] if tick < GO_TICKS else []


@lru_cache(maxsize=2)
def race_clock(seconds: int, left: int | None) -> Box:
    """`left` is the seconds on the closing clock, once that runs."""
    time = heading(f"{seconds // 60}:{seconds % 60:02}", 28)
    closing = (
        []
        if left is None
        else [heading(f"{left} s left" if left else "Time is up", 19, RED if left <= 10 else YELLOW)]
    )
    return column(time, *closing, pad=(10, 6), skin=NAVY._replace(fill=INK), width=132, align="centre")


@lru_cache(maxsize=8)
def place_card(name: str, color: Rgba, place: str, count: int, stage: str) -> Box:
    top = row(heading(place, 40, YELLOW if place == "1st" else WHITE), Text(f"of {count}", 17, MIST), gap=8)
    who = row(dot(color), Text(name, 17, face="heading", most_lines=1), gap=6)
    return column(who, *[top] * bool(place), *[Text(stage, 15, MIST)] * bool(stage), pad=(14, 9), skin=NAVY)


@lru_cache(maxsize=2)
def standings(lines: tuple[Standing, ...], size: float = 15, most: int = MOST_LINES) -> Box:
    """The leaders, and one's own line wherever it is."""
    own = [line for line in lines[most:] if line.is_own]
    rows = (
        row(
            column(Text(str(place), size, MIST), width=size * 1.4, align="end"),
            dot(color),
            racer_name(name, size, is_own),
            *[Text(note, size, MIST)] * bool(note),
            gap=6,
        )
        for place, name, color, note, is_own in (*lines[: most - len(own)], *own)
    )
    return column(*rows, gap=2, pad=(10, 8), skin=NAVY._replace(shadow=0))


def finish_card(place: int, ticks: int) -> Box:
    words = "You won!" if place == 1 else f"You came {ordinal(place)}"
    return column(
        heading(words, 40, YELLOW),
        heading(f"Time {clock(ticks)}", 24),
        pad=(26, 16),
        skin=NAVY,
        align="centre",
    )


def height_bar(course: Course, own: tuple[Rgba, float], others: list[tuple[Rgba, float]]) -> Anchor:
    """Each racer's colour and height. The others are to the left of the bar, and one's own is on it."""
    whole = zone_bar(course)[1]

    def mark(color: Rgba, y: float) -> tuple[Rgba, int]:
        return color, min(max(round(y - course.spawn[1]), 0), round(whole))

    return Anchor(_height_bar(course, mark(*own), tuple(sorted({mark(*other) for other in others}))), 1, 0.5)


@lru_cache(maxsize=4)
def _height_bar(course: Course, own: tuple[Rgba, int], others: tuple[tuple[Rgba, int], ...]) -> Box:
    bar, whole = zone_bar(course)

    def at(metres: int, widget: Widget, width: float) -> Box:
        shift = 0, -BAR_HEIGHT * (metres / whole - 0.5)
        return column(widget, width=width, height=BAR_HEIGHT, shift=shift, align="centre")

    dots = row(*(at(metres, dot(color, 18), 20) for color, metres in others), gap=-20)
    words = Text(f"{own[1]} m", 15, ink_on(own[0]), "heading")
    label = column(words, pad=(6, 3), skin=Skin(own[0], 8, WHITE, 1.5))
    bar = column(bar, pad=(3, 3), skin=PILL._replace(radius=6))
    return row(dots, bar, at(own[1], label, 58), gap=2, pad=(0, 14))
