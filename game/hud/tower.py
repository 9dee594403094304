"""The "tower" HUD: the card, and a bar of zones that shows the player's height and their best."""

from functools import lru_cache

from engine.color import Rgba
from engine.ui.widgets import Anchor, Box, Button, Skin, Text
from game.courses.course import Course
from game.hud.card import CARD
from game.hud.readout import HudData
from game.hud.theme import MIST, PILL, WHITE, YELLOW, column, row, triangle
from game.palette import rgb
from game.pieces.finish import Finish
from game.pieces.zone import Zone

BAR_HEIGHT = 270
MOST_BANDS = 12


@lru_cache(maxsize=1)
def zone_bar(course: Course) -> tuple[Box, float]:
    """And the metres from the spawn up to the finish."""
    pieces = course.plan.pieces
    ground = course.spawn[1]
    top = max([ground + 1, *(piece.bounds[1] for piece in pieces if isinstance(piece, Finish))])
    zones = [piece for piece in pieces if isinstance(piece, Zone) and piece.bounds[1] < top]
    zones = sorted(zones, key=lambda zone: -zone.bounds[1])[:MOST_BANDS]
    bands = []
    above = top
    for zone in zones:
        foot = ground if zone is zones[-1] else max(zone.bounds[1], ground)
        height = BAR_HEIGHT * (above - foot) / (top - ground)
        bands.append(Box(skin=Skin((*rgb(zone.color), 1.0), 3), width=16, height=height))
        above = foot
    return column(*(bands or [Box(skin=Skin(MIST, 3), width=16, height=BAR_HEIGHT)])), top - ground


def _mark(name: str, metres: int, whole_metres: float, color: Rgba, side: int) -> Box:
    words = column(Text(name, 12, color), Text(f"{metres} m", 15, color, "heading"), align="centre")
    mark = row(*(words, triangle((side, 0), 9))[::side], gap=1, pad=(4, 2), skin=PILL._replace(radius=8))
    rise = BAR_HEIGHT * (min(metres / whole_metres, 1.0) - 0.5)
    return column(mark, width=66, height=BAR_HEIGHT, shift=(0, -rise), align="end" if side > 0 else "start")


def _pins(now: HudData) -> list[Anchor]:
    bar, whole = zone_bar(now.course)
    metres = max(round(now.state.body.position[1] - now.course.spawn[1]), 0)
    bar = column(bar, pad=(3, 3), skin=PILL._replace(radius=6))
    marks = _mark("You", metres, whole, WHITE, 1), bar, _mark("Best", now.best_metres, whole, YELLOW, -1)
    # With no checkpoints, a stray click on Reset would throw the whole climb away.
    card = [
        anchor
        for anchor in CARD.anchors(now)
        if len(now.course.checkpoints) > 1 or not isinstance(anchor.widget, Button)
    ]
    return [*card, Anchor(row(*marks, gap=2, pad=(0, 20)), 1, 0.4)]


TOWER = CARD._replace(anchors=_pins)
