"""The "card" HUD, as on Spinner Island: a white card, stage pills, a hint and a win panel."""

from engine.color import rgba
from engine.ui.widgets import Anchor, Button, Text
from game.hud.news import opacity_after
from game.hud.outcome import BUTTON_WIDTH, Outcome
from game.hud.readout import Hud, HudData
from game.hud.theme import (
    CHOSEN,
    INK,
    PAPER,
    PLAIN,
    PRIMARY,
    SLATE,
    YELLOW,
    button,
    column,
    heading,
    pill,
    row,
)
from game.hud.touch import joystick
from game.pieces.finish import Finish

ABOUT = "Reach the finish. {move} to move, {jump} to jump, drag to look."
ABOUT_TICKS, TITLE_TICKS = 600, 420  # from setting off, for a card that names keys and one that does not
IDLE_TITLE_TICKS = 600  # the second kind also goes if the player stands still


def _pins(now: HudData) -> list[Anchor]:
    state = now.state
    progress = now.state.progress
    (label, hint) = now.stage_words()
    label = "Finished!" if state.finished else label
    pills = [pill(label)] if label else []
    if len(now.course.checkpoints) > 1:
        pills.append(pill(f"Checkpoint {progress.checkpoint}/{len(now.course.checkpoints)}"))
    if now.course.coins:
        pills.append(pill(f"Coins {len(progress.coins)}/{now.course.coins}", YELLOW))
    anchors = _title_card(now)
    if pills:
        anchors.append(Anchor(column(*pills, gap=8, align="end", width=330), 1, 0))

    reset = _reset_button(now)
    words = Text(now.with_keys(hint), 15.5, INK)
    shown = 0.0 if state.finished or not hint else now.opacity(hint)
    if shown and now.fixed:
        bar = row(column(words, width=min(320, 9 * len(hint))), reset, gap=14, pad=(16, 9), skin=PAPER)
        return [*anchors, Anchor(bar, 0.5, 1)]
    if shown:  # under the title, since a bounce shows its landing at the bottom of the picture
        anchors.append(Anchor(column(words, pad=(18, 9), skin=PAPER, width=340, opacity=shown), 0, 0))
    return [*anchors, Anchor(reset, 1, 1)]


def _reset_button(now: HudData) -> Button:
    """Like the respawn key, it may need a hold."""
    reset = button("Reset", now.actions.reset, CHOSEN)
    return reset._replace(drag=now.actions.hold_reset) if now.actions.reset_needs_hold else reset


def _title_opacity(now: HudData, about: str) -> float:
    state = now.state
    if now.fixed:
        return 1.0
    if state.finished:
        return 0.0
    if about != now.with_keys(about):
        return opacity_after(state.race_ticks, ABOUT_TICKS)
    return min(opacity_after(state.race_ticks, TITLE_TICKS), opacity_after(state.tick, IDLE_TITLE_TICKS))


def _title_card(now: HudData) -> list[Anchor]:
    plan = now.course.plan
    about = plan.about or ABOUT
    shown = _title_opacity(now, about)
    if not shown:
        return []
    title = heading(plan.title or plan.name, 27, INK)
    under = Text(now.with_keys(about), 14.5, INK)
    byline = [Text(f"by {plan.author}", 14.5, SLATE, most_lines=1)] if plan.author else []
    card = column(title, *byline, under, gap=4, pad=(18, 14), skin=PAPER, width=340, opacity=shown)
    return [Anchor(card, 0, 0)]


def _finish(now: HudData, outcome: Outcome) -> Anchor:
    flagged = any(isinstance(piece, Finish) and piece.marker == "flag" for piece in now.course.plan.pieces)
    panel = column(
        heading("You made it", 44, INK),
        Text("The flag is yours." if flagged else "The course is yours.", 19, INK),
        outcome.result(now.course, now.state),
        outcome.buttons(
            button("Play again", now.actions.restart, PLAIN if outcome.leads_on else PRIMARY, BUTTON_WIDTH)
        ),
        gap=12,
        pad=(22, 20),
        skin=PAPER._replace(fill=rgba("#ffffff", 0.76)),
        align="centre",
    )
    return Anchor(panel, 0.5, 0.5)


CARD = Hud(_pins, joystick, _finish, again="Play again")
