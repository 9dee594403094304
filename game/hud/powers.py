"""What the player can do just now: the abilities that the course grants, and the powers that are lent."""

from functools import cache
from math import ceil

from engine.color import rgba
from engine.ui.widgets import Box, Skin
from game.courses.course import Course
from game.hud.prompts import outline_icon, seconds_left
from game.hud.theme import PILL, RED, WHITE, YELLOW, bar, caption, centred, column, row, tile
from game.i18n import NC_, tr_in
from game.pieces.power_symbols import POWER_SYMBOLS
from game.sim.abilities import Loan, loans
from game.sim.physics import TICKS_PER_SECOND
from game.sim.state import State

NAMES = {
    # Translators: Those in this context are things that the player can do, on the HUD. Keep them short.
    "double_jump": NC_("power", "Double jump"),
    "wall_jump": NC_("power", "Wall jump"),
    "dive": NC_("power", "Dive"),
    "low_gravity": NC_("power", "Low gravity"),
}
BADGE_SIDE = 36
BADGE = Skin(rgba("#b81ea0"), 9, rgba("#ffffff", 0.55), 1)  # the pickup's magenta, dark enough for white
CHIP = PILL._replace(radius=13)
ENDING_CHIP = Skin(rgba("#8f1426", 0.92), 13, WHITE, 2)
BAR_WIDTH = 104
DIGIT_WIDTH = 13
NAMED_TICKS = 300  # from setting off, after which a granted ability is only its badge
ENDING_TICKS = 3 * TICKS_PER_SECOND  # which is before its first warning beep
BLINK_TICKS = 15  # on, and then off: twice a second


@cache
def power_badge(power: str) -> Box:
    """A power's symbol on a plate, as its pickup shows it."""
    return tile(outline_icon(POWER_SYMBOLS[power], BADGE_SIDE - 6), BADGE, BADGE_SIDE, BADGE_SIDE)


def powers_panel(course: Course, state: State, is_compact: bool, may_blink: bool) -> Box | None:
    """The loans, over the granted abilities, or None if there are none. A compact one has no names."""
    if not course.powers or state.finished:
        return None
    # In a fixed order, so that a new loan does not shuffle the others.
    lent = sorted(loans(course, state), key=lambda loan: list(NAMES).index(loan.power))
    chips = [_loan_chip(loan, is_compact, may_blink) for loan in lent]
    if not is_compact and state.race_ticks < NAMED_TICKS:
        chips += [_chip(power_badge(power), _name(power)) for power in course.abilities]
    elif course.abilities:
        chips.append(row(*map(power_badge, course.abilities), gap=4, pad=(4, 4), skin=CHIP))
    return column(*chips, gap=4) if chips else None


def _name(power: str) -> Box:
    return column(caption(tr_in("power", NAMES[power]), 15))


def _chip(*parts: Box, skin: Skin = CHIP) -> Box:
    return row(*parts, Box(), gap=7, pad=(4, 4), skin=skin)


def _loan_chip(loan: Loan, is_compact: bool, may_blink: bool) -> Box:
    """Near its end it turns red, blinks, and counts in tenths."""
    ticks = max(loan.ticks, 0)  # a racer who is watched is shown a little late
    is_ending = ticks <= ENDING_TICKS
    is_lit = is_ending and not (may_blink and ticks // BLINK_TICKS % 2)
    share = round(min(ticks / loan.total_ticks, 1.0), 2)
    color = RED if is_ending else YELLOW
    seconds = seconds_left(ticks) if is_ending else str(ceil(ticks / TICKS_PER_SECOND))
    width = DIGIT_WIDTH * max(len(str(loan.total_ticks // TICKS_PER_SECOND)), 3)
    skin = ENDING_CHIP if is_lit else CHIP
    if is_compact:
        time_left = centred(caption(seconds, 19), bar(share, width, color), width=width)
        return _chip(power_badge(loan.power), time_left, skin=skin)
    name = column(_name(loan.power), bar(share, BAR_WIDTH, color), gap=1)
    return _chip(power_badge(loan.power), name, centred(caption(seconds, 22), width=width), skin=skin)
