"""The "stats" HUD, as on Lava Climb: three numbers, instructions, and a modal before and after play."""

from collections.abc import Callable

from engine.color import Rgba
from engine.ui.widgets import Anchor, Box, Button, Text, Widget
from game.hud.outcome import BUTTON_WIDTH, Outcome
from game.hud.readout import Hud, HudData, carry_on_button
from game.hud.theme import MIST, NAVY, PRIMARY, WHITE, YELLOW, button, column, counted, heading, row
from game.hud.touch import direction_pad

HINT = "Reach the finish. {move} to move, {jump} to jump."


def _stat(label: str, value: int, color: Rgba = WHITE) -> Box:
    return column(Text(label, 13, MIST), heading(str(value), 30, color), width=68, align="centre")


def _pins(now: HudData) -> list[Anchor]:
    state = now.state
    stats = (
        _stat("COINS", len(state.progress.coins), YELLOW),
        _stat("STAGE", state.progress.checkpoint),
        _stat("BEST", now.best_stage),
    )
    label, hint = now.stage_words()
    words = [*([heading(label, 17)] if label else []), Text(now.with_keys(hint or HINT), 14.5)]
    anchors = [Anchor(row(*stats, pad=(12, 10), skin=NAVY), 0, 0)]
    if shown := now.opacity(label + (hint or HINT)):
        # Under the numbers, since the route climbs to the top right of the picture.
        anchors.append(Anchor(column(*words, pad=(16, 10), skin=NAVY, width=300, opacity=shown), 0, 0))
    return anchors


def _title(now: HudData) -> Anchor:
    stage = now.actions.stage_on_offer
    offer = [carry_on_button(stage, now.actions.carry_on, 2 * BUTTON_WIDTH + 8)] if stage else []
    buttons = column(row(*_play_and_respawn(now, now.actions.begin), gap=8), *offer, gap=8)
    return _modal(now, now.with_keys(now.course.plan.about), buttons)


def _finish(now: HudData, outcome: Outcome) -> Anchor:
    coins = counted(len(now.state.progress.coins), "coin")
    message = f"You finished the obby with {coins}. Hit play to run it again."
    buttons = outcome.buttons(*_play_and_respawn(now, now.actions.restart))
    return _modal(now, message, outcome.result(now.course, now.state), buttons)


def _play_and_respawn(now: HudData, play: Callable[[], None]) -> tuple[Button, Button]:
    return button("Play", play, PRIMARY, BUTTON_WIDTH), button(
        "Respawn", now.actions.respawn, width=BUTTON_WIDTH
    )


def _modal(now: HudData, message: str, *rest: Widget) -> Anchor:
    plan = now.course.plan
    skin = NAVY._replace(radius=22)
    words: tuple[Widget, ...] = (
        heading(plan.title or plan.name, 46, centred=True),
        *([Text(f"by {plan.author}", 17, YELLOW, centred=True, most_lines=1)] if plan.author else []),
        column(Text(message, 17, MIST, centred=True), width=390, align="centre"),
    )
    return Anchor(column(*words, *rest, gap=14, pad=(24, 24), skin=skin, width=480, align="centre"), 0.5, 0.5)


STATS = Hud(_pins, direction_pad, _finish, _title, again="Play")
