"""The "tower" HUD: the card, and a bar of zones that shows the player's height and their best."""

from functools import lru_cache

from engine.color import Rgba
from engine.ui.widgets import Anchor, Box, Skin, Widget
from game.courses.course import Course
from game.hud.card import CARD, card_anchors
from game.hud.data import HudData
from game.hud.theme import MIST, PILL, WHITE, YELLOW, centred, column, heading, one_line, row, triangle
from game.i18n import tr, tr_in
from game.palette import rgb
from game.pieces.finish import Finish
from game.pieces.zone import Zone

BAR_HEIGHT = 270
MOST_BANDS = 12


@lru_cache(maxsize=1)
def zone_bar(course: Course) -> tuple[Box, float]:
    """The bar, with a band for each zone, and the metres that it spans from the spawn up to the finish."""
    pieces = course.plan.pieces
    ground = course.spawn[1]
    top = max([ground + 1, *(piece.bounds[1] for piece in pieces if isinstance(piece, Finish))])
    zones = [piece for piece in pieces if isinstance(piece, Zone) and piece.bounds[1] < top]
    zones = sorted(zones, key=lambda zone: -zone.bounds[1])[:MOST_BANDS]
    bands = [] if zones else [Box(skin=Skin(MIST, 3), width=16, height=BAR_HEIGHT)]
    above = top
    for zone in zones:
        foot = ground if zone is zones[-1] else max(zone.bounds[1], ground)
        height = BAR_HEIGHT * (above - foot) / (top - ground)
        bands.append(Box(skin=Skin((*rgb(zone.color), 1.0), 3), width=16, height=height))
        above = foot
    return column(*bands, pad=(3, 3), skin=PILL._replace(radius=6)), top - ground


def at_height(widget: Widget, share: float, width: float, align: str = "centre") -> Box:
    """A column to stand beside the bar, with the widget this share of the way up it."""
    return column(widget, width=width, height=BAR_HEIGHT, shift=(0, -BAR_HEIGHT * (share - 0.5)), align=align)


def _anchors(data: HudData) -> list[Anchor]:
    course = data.course
    bar, top = zone_bar(course)

    def mark(name: str, metres: int, color: Rgba, side: int) -> Box:
        words = centred(one_line(name, 12, color), heading(tr("{metres} m", metres=metres), 15, color))
        tag = row(*(words, triangle((side, 0), 9))[::side], gap=1, pad=(4, 2), skin=PILL._replace(radius=8))
        return at_height(tag, min(metres / top, 1.0), 66, "end" if side > 0 else "start")

    metres = max(round(data.state.body.position[1] - course.spawn[1]), 0)
    # Translators: Marks the player's height on the Tower's bar. Six letters at most.
    you = mark(tr_in("height", "You"), metres, WHITE, 1)
    # Translators: Marks their greatest height on that bar. Six letters at most.
    best = mark(tr_in("height", "Best"), data.best_metres, YELLOW, -1)
    marks = row(you, bar, best, gap=2, pad=(0, 20))
    # With no checkpoints, a stray click on Reset would throw the whole climb away.
    return [*card_anchors(data, with_reset=len(course.checkpoints) > 1), Anchor(marks, 1, 0.4)]


TOWER = CARD._replace(anchors=_anchors)
