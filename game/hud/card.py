"""The "card" HUD, as on Spinner Island: a white card, stage pills, a hint and a win panel."""

from collections.abc import Iterator

from engine.color import rgba
from engine.ui.widgets import Anchor, Box, Text
from game.hud.data import Hud, HudData
from game.hud.laps import checkpoint_count, lap_count
from game.hud.news import opacity_after
from game.hud.results import BUTTON_WIDTH, Outcome
from game.hud.theme import (
    INK,
    PAPER,
    PILL,
    PLAIN,
    PRIMARY,
    SLATE,
    YELLOW,
    button,
    centred,
    column,
    heading,
    one_line,
    pill,
    row,
)
from game.hud.touch import joystick
from game.i18n import N_, tr
from game.pieces.finish import Finish

# Translators: {move} and {jump} are the names of keys.
ABOUT = N_("Reach the finish. {move} to move, {jump} to jump, drag to look.")
# Translators: {move} is a gamepad's stick, and {jump} one of its buttons.
ABOUT_ON_PAD = N_("Reach the finish. {move} to move, {jump} to jump, right stick to look.")
ABOUT_TICKS = 600  # from setting off, for a title card that names keys
TITLE_TICKS = 420  # and for one that does not
IDLE_TITLE_TICKS = 600  # the second kind also goes if the player stands still


def card_anchors(data: HudData, with_reset: bool = True) -> Iterator[Anchor]:
    """The title card, the pills and the hint. A built-in game's hint has a Reset button in any case."""
    course = data.course
    state = data.state
    label, hint = data.label_and_hint()
    label = tr("Finished!") if state.finished else label
    pills = [_stage_pill(label)] if label else []
    pills += [pill(count) for count in (lap_count(course, state), checkpoint_count(course, state)) if count]
    if course.coins:
        coins = tr("Coins {number}/{total}", number=len(state.progress.coins), total=course.coins)
        pills.append(pill(coins, YELLOW))
    if title_opacity := _title_opacity(data):
        plan = course.plan
        title = heading(data.title(), 27, INK)
        byline = one_line(data.byline(), 14.5, SLATE) if plan.author else None
        usual = data.with_dive(tr(ABOUT_ON_PAD if data.on_pad else ABOUT))
        about = Text(data.with_keys(data.words(plan.about) or usual), 14.5, INK)
        yield Anchor(
            column(title, byline, about, gap=4, pad=(18, 14), skin=PAPER, width=340, opacity=title_opacity)
        )
    if pills:
        yield Anchor(column(*pills, gap=8, align="end", width=330), 1, 0)

    if data.on_pad and not data.fixed and not state.finished:
        # Translators: Start is the gamepad's button. It stays on the screen during play, so keep it short.
        way_out = Text(tr("Start: menu and help"), 16)
        yield Anchor(column(way_out, pad=(14, 7), skin=PILL), 0, 1)

    reset = data.actions.reset_button()
    words = Text(data.with_keys(hint), 15.5, INK)
    opacity = 0.0 if state.finished or not hint else data.opacity(hint)
    if opacity and data.fixed:
        bar = row(column(words, width=min(320, 9 * len(hint))), reset, gap=14, pad=(16, 9), skin=PAPER)
        yield Anchor(bar, 0.5, 1)
        return
    if opacity:  # under the title, since a bounce shows its landing at the bottom of the picture
        yield Anchor(column(words, pad=(18, 9), skin=PAPER, width=340, opacity=opacity))
    if with_reset:
        yield Anchor(reset, 1, 1)


def _stage_pill(label: str) -> Box:
    """Like a `pill`, with room for a long name on a second line."""
    return column(heading(label, 18), pad=(16, 8), skin=PILL)


def _title_opacity(data: HudData) -> float:
    state = data.state
    about = data.course.plan.about or ABOUT
    if data.fixed:
        return 1.0
    if state.finished:
        return 0.0
    if about != data.with_keys(about):
        return opacity_after(state.race_ticks, ABOUT_TICKS)
    return min(opacity_after(state.race_ticks, TITLE_TICKS), opacity_after(state.tick, IDLE_TITLE_TICKS))


def _finish(data: HudData, outcome: Outcome) -> Anchor:
    flagged = any(isinstance(piece, Finish) and piece.marker == "flag" for piece in data.course.plan.pieces)
    again = button(
        N_("Play again"), data.actions.restart, PLAIN if outcome.has_next else PRIMARY, BUTTON_WIDTH
    )
    panel = centred(
        heading(tr("You made it"), 44, INK),
        Text(tr("The flag is yours.") if flagged else tr("The course is yours."), 19, INK),
        outcome.result,
        outcome.buttons(again),
        gap=12,
        pad=(22, 20),
        skin=PAPER._replace(fill=rgba("#ffffff", 0.76)),
    )
    return Anchor(panel, 0.5, 0.5)


CARD = Hud(card_anchors, joystick, _finish, again="Play again")
