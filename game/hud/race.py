"""What is drawn over a race: the countdown, the clock, places, and everyone's height in a tower."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from engine.color import Rgba, rgba
from engine.ui.widgets import Anchor, Box, Skin, Text
from game.courses.course import Course
from game.hud.theme import (
    GREEN,
    INK,
    MIST,
    NAVY,
    RED,
    WHITE,
    YELLOW,
    caption,
    centred,
    clock,
    column,
    heading,
    ink_on,
    muted,
    navy_panel,
    one_line,
    row,
    tile,
)
from game.hud.tower import BAR_HEIGHT, at_height, zone_bar
from game.i18n import language, tr, tr_in, tr_n
from game.sim.physics import TICKS_PER_SECOND
from game.view.characters import RACER_COLORS

DOT_SIDE = 22  # of a racer on a tower's bar
SEAT_COLORS = [(*color, 1.0) for color in RACER_COLORS.values()]
SHADOW = rgba("#17213f", 0.85)
GO_TICKS = 45
MOST_LINES = 6


class HeightMark(NamedTuple):
    """One racer on a tower's bar."""

    metres: int  # above the spawn
    place: int  # by which the standings name them
    color: Rgba


class StandingsLine(NamedTuple):
    """One racer's line in the standings."""

    place: int
    name: str
    color: Rgba
    note: str  # a time, a lap or an emote
    is_own: bool


def seat_color(number: int) -> Rgba:
    return SEAT_COLORS[number]


def ordinal(place: int) -> str:
    """A place in a race, of the sixteen that there are."""
    match place:
        case 1:
            return tr_in("place", "1st")
        case 2:
            return tr_in("place", "2nd")
        case 3:
            return tr_in("place", "3rd")
    # Translators: a place in a race, from 4 to 16. As short as can be.
    return tr_in("place", "{place}th", place=place)


def dot(color: Rgba, side: float = 12) -> Box:
    return Box(skin=Skin((*color[:3], 1.0), side / 2, WHITE, 1.5), width=side, height=side)


def racer_name(name: str, size: float, is_own: bool) -> Text:
    """A racer's name. The player's own is bold and not coloured, since each colour is some racer's."""
    return caption(name, size) if is_own else one_line(name, size, MIST)


def banner(text: str, size: float, color: Rgba = WHITE) -> Text:
    """Large text with a shadow, to go straight over the scene."""
    return heading(text, size, color, centred=True)._replace(shadow=SHADOW)


def countdown(tick: int) -> Text:
    """The seconds until the start, and then "Go!"."""
    if tick < 0:
        return banner(str(ceil(-tick / TICKS_PER_SECOND)), 130, YELLOW)
    # Translators: the end of a race's countdown, in huge letters.
    return banner(tr("Go!"), 110, GREEN)


def race_clock(seconds: int, left: int | None) -> Box:
    """The round's clock. `left` is the seconds until the round closes, once that is shown."""
    return _race_clock(seconds, left, language())


@lru_cache(maxsize=2)
def _race_clock(seconds: int, left: int | None, _language: str) -> Box:
    time = heading(f"{seconds // 60}:{seconds % 60:02}", 28)
    closing = None
    if left is not None:
        # Translators: seconds until a race closes. Short.
        words = tr_n("{count} s left", "{count} s left", left) if left else tr("Time is up")
        closing = heading(words, 19, RED if left <= 10 else YELLOW, centred=True)
    return centred(time, closing, pad=(10, 6), skin=NAVY._replace(fill=INK), width=132)


def place_card(name: str, color: Rgba, place: int, count: int, stage: str, lap: str) -> Box:
    """A player's name, their place out of `count` unless it is 0, and how far they have got."""
    return _place_card(name, color, place, count, stage, lap, language())


@lru_cache(maxsize=8)
def _place_card(name: str, color: Rgba, place: int, count: int, stage: str, lap: str, _language: str) -> Box:
    # Translators: how many racers there are, in small letters after a place such as "2nd".
    field = tr_in("place", "of {count}", count=count)
    rank = row(heading(ordinal(place), 40, YELLOW if place == 1 else WHITE), muted(field, 17), gap=8)
    who = row(dot(color), caption(name, 17), gap=6)
    progress = caption(lap, 19) if lap else None, muted(stage) if stage else None
    return navy_panel(who, rank if place else None, *progress, pad=(14, 9))


@lru_cache(maxsize=2)
def standings(lines: tuple[StandingsLine, ...], size: float = 15, most: int = MOST_LINES) -> Box:
    """A table of the leaders, and of the player's own line wherever that is."""
    own = [line for line in lines[most:] if line.is_own]
    rows = (
        row(
            column(muted(str(place), size), width=size * 1.4, align="end"),
            dot(color),
            racer_name(name, size, is_own),
            muted(note, size) if note else None,
            gap=6,
        )
        for place, name, color, note, is_own in (*lines[: most - len(own)], *own)
    )
    return column(*rows, gap=2, pad=(10, 8), skin=NAVY._replace(shadow=0))


def finish_card(place: int, ticks: int, splits: Box | None) -> Box:
    firsts = {1: tr("You won!"), 2: tr("You came 2nd"), 3: tr("You came 3rd")}
    # Translators: a place in a race, from 4 to 16.
    title = firsts.get(place) or tr("You came {place}th", place=place)
    time = tr("Time {time}", time=clock(ticks))
    return centred(
        heading(title, 40, YELLOW, centred=True), heading(time, 24), splits, pad=(26, 16), skin=NAVY
    )


def height_bar(course: Course, own: HeightMark, others: frozenset[HeightMark]) -> Anchor:
    """A tower's bar, with the other racers' places to its left and the player's own height to its right."""
    return _height_bar(course, own, others, language())


@lru_cache(maxsize=4)
def _height_bar(course: Course, own: HeightMark, others: frozenset[HeightMark], _language: str) -> Anchor:
    bar, top = zone_bar(course)
    last_first = sorted(others, key=lambda mark: (-mark.place, mark))  # so that leaders are drawn on top
    dots = []
    for number, (metres, place, color) in enumerate(last_first, 1):
        is_covered = any(
            abs(over - metres) / top * BAR_HEIGHT < DOT_SIDE for over, _, _ in last_first[number:]
        )
        dots.append(at_height(_place_dot(None if is_covered else place, color), metres / top, DOT_SIDE))
    metres, _, color = own
    height = tr("{metres} m", metres=metres)
    label = column(heading(height, 15, ink_on(color)), pad=(6, 3), skin=Skin(color, 8, WHITE, 1.5))
    return Anchor(
        row(row(*dots, gap=-DOT_SIDE), bar, at_height(label, metres / top, 58), gap=2, pad=(0, 14)), 1, 0.5
    )


@lru_cache(maxsize=256)
def _place_dot(place: int | None, color: Rgba) -> Box:
    """A racer on the bar. One that lies under another has no number, since it could not be read."""
    if place is None:
        return dot(color, DOT_SIDE)
    number = heading(str(place), 13, ink_on(color), centred=True)
    return tile(number, Skin(color, DOT_SIDE / 2, WHITE, 1.5), DOT_SIDE, DOT_SIDE)
