"""Medals, coins and padlocks, as the finish panel and the menus show them."""

from functools import cache
from math import cos, sin, tau

from engine.color import Rgba, rgba
from engine.geometry import Vec2
from engine.ui.sprites import Polygon
from engine.ui.widgets import Box, Icon, Text, Widget
from game.hud.theme import MIST, WHITE, YELLOW, caption, clock, column, muted, rectangle, row
from game.i18n import N_, NC_, tr, tr_in
from game.play.campaign import Level, Medal

METALS = {  # the rim and the face
    Medal.BRONZE: ("#9c5522", "#e08c4a"),
    Medal.SILVER: ("#7f8ca6", "#dde5f2"),
    Medal.GOLD: ("#d98a00", "#ffd230"),
    Medal.AUTHOR: ("#0b8f86", "#3ff0d0"),
}
NAMES = {
    Medal.BRONZE: NC_("medal", "Bronze"),
    Medal.SILVER: NC_("medal", "Silver"),
    Medal.GOLD: NC_("medal", "Gold"),
    Medal.AUTHOR: NC_("medal", "Author"),
}
NEWS = {
    Medal.BRONZE: N_("Bronze medal!"),
    Medal.SILVER: N_("Silver medal!"),
    Medal.GOLD: N_("Gold medal!"),
    Medal.AUTHOR: N_("Author's medal!"),
}
UNWON = rgba("#8792b0", 0.45)


def _disc(radius: float, color: Rgba, y: float = 0.5) -> tuple[Polygon, Rgba]:
    return tuple((0.5 + radius * cos(tau * n / 24), y + radius * sin(tau * n / 24)) for n in range(24)), color


def _star(radius: float, color: Rgba, y: float) -> tuple[tuple[Polygon, Rgba], ...]:
    def at(step: float, share: float = 0.46) -> Vec2:
        return 0.5 + share * radius * sin(tau * step / 5), y - share * radius * cos(tau * step / 5)

    return tuple(((at(n, 1), at(n + 1.5), at(n + 3.5)), color) for n in range(5))


@cache
def medal_icon(medal: Medal, side: float) -> Icon:
    """A medal on its ribbon. A finish with no medal is a tick, and no finish is an empty disc."""
    if medal is Medal.NONE:
        return Icon((_disc(0.36, UNWON),), side)
    if medal is Medal.FINISHED:
        short = (0.34, 0.46), (0.52, 0.62), (0.45, 0.7), (0.27, 0.54)
        long = (0.66, 0.33), (0.74, 0.4), (0.45, 0.7), (0.38, 0.62)
        return Icon((_disc(0.4, rgba("#16a34a")), (short, WHITE), (long, WHITE)), side)
    rim, face = map(rgba, METALS[medal])
    blue = ((0.16, 0.0), (0.42, 0.0), (0.62, 0.4), (0.36, 0.4)), rgba("#2f78f0")
    red = ((0.58, 0.0), (0.84, 0.0), (0.64, 0.4), (0.38, 0.4)), rgba("#f5413d")
    if medal is Medal.AUTHOR:  # each has its own emblem, so that none is known by its colour alone
        rim, face = face, rgba("#07524d")
    emblem = {
        Medal.BRONZE: ((((0.5, 0.4), (0.69, 0.73), (0.31, 0.73)), rgba("#5e2f10")),),
        Medal.SILVER: ((((0.5, 0.39), (0.7, 0.62), (0.5, 0.85), (0.3, 0.62)), rgba("#5b6884")),),
        Medal.GOLD: _star(0.26, rgba("#a85f00"), 0.63),
        Medal.AUTHOR: _star(0.26, rim, 0.63),
    }[medal]
    return Icon((blue, red, _disc(0.37, rim, 0.62), _disc(0.3, face, 0.62), *emblem), side)


@cache
def coin_icon(side: float, secret: bool = False) -> Icon:
    rim, face = map(rgba, ("#7a34c9", "#c08bff") if secret else METALS[Medal.GOLD])
    shine = (0.5, 0.22), (0.68, 0.5), (0.5, 0.78), (0.32, 0.5)
    stamp = _star(0.34, WHITE, 0.52) if secret else ((shine, WHITE),)
    return Icon((_disc(0.47, rim), _disc(0.37, face), *stamp), side)


@cache
def star_icon(side: float, lit: bool) -> Icon:
    return Icon(_star(0.5, rgba("#ffd230" if lit else "#8792b0"), 0.54), side)


@cache
def padlock(side: float, color: Rgba = MIST) -> Icon:
    bars = (
        (0.14, 0.44, 0.86, 0.96),
        (0.26, 0.14, 0.38, 0.5),
        (0.62, 0.14, 0.74, 0.5),
        (0.31, 0.06, 0.69, 0.19),
    )
    return Icon(tuple((rectangle(*bar), color) for bar in bars), side)


def medal_times(level: Level, won: Medal, gap: float = 16) -> Box:
    """Each medal and its time. Those that have been won are lit."""
    cells = []
    for medal, ticks in level.times.items():
        icon = column(medal_icon(medal, 30), opacity=1.0 if medal <= won else 0.35)
        time = Text(clock(ticks).removesuffix(".00"), 15, WHITE if medal <= won else MIST, "heading")
        cells.append(row(icon, column(muted(tr_in("medal", NAMES[medal]), 12), time), gap=4))
    return row(*cells, gap=gap)


def awards(level: Level, won: Medal, before: Medal) -> list[Widget | None]:
    """A finish panel's lines on medals: the one just won, if it is better than `before`, and every time."""
    is_better = won > max(before, Medal.FINISHED)
    news = counter(medal_icon(won, 46), tr(NEWS[won]), YELLOW, 26) if is_better else None
    return [news, column(medal_times(level, max(won, before), 10), pad=(0, 4))]


def counter(icon: Icon, text: str, color: Rgba = WHITE, size: float = 16) -> Box:
    """An icon with a number or a few words beside it."""
    return row(icon, caption(text, size, color), gap=5)
