"""The "stats" HUD, as on Lava Climb: three numbers, instructions, and a modal before and after play."""

from collections.abc import Iterator

from engine.color import Rgba
from engine.ui.widgets import Action, Anchor, Box, Button, Text, Widget
from game.hud.data import Hud, HudData, continue_button
from game.hud.results import BUTTON_WIDTH, Outcome
from game.hud.theme import (
    MIST,
    NAVY,
    PRIMARY,
    WHITE,
    YELLOW,
    button,
    centred,
    column,
    counted,
    heading,
    muted,
    navy_panel,
    one_line,
    paragraph,
    row,
)
from game.hud.touch import direction_pad

HINT = "Reach the finish. {move} to move, {jump} to jump."


def _stat(label: str, value: int, color: Rgba = WHITE) -> Box:
    return centred(muted(label, 13), heading(str(value), 30, color), width=68)


def _anchors(data: HudData) -> Iterator[Anchor]:
    progress = data.state.progress
    stats = (
        _stat("COINS", len(progress.coins), YELLOW),
        _stat("STAGE", progress.checkpoint),
        _stat("BEST", data.best_stage),
    )
    yield Anchor(row(*stats, pad=(12, 10), skin=NAVY))
    label, hint = data.label_and_hint()
    hint = hint or HINT
    if opacity := data.opacity(label + hint):
        # Under the numbers, since the route climbs to the top right of the picture.
        title = heading(label, 17) if label else None
        yield Anchor(
            navy_panel(title, Text(data.with_keys(hint), 14.5), pad=(16, 10), width=300, opacity=opacity)
        )


def _title(data: HudData) -> Anchor:
    stage = data.resumable_stage
    offer = continue_button(stage, data.actions.continue_run, 2 * BUTTON_WIDTH + 8) if stage else None
    buttons = column(row(*_play_and_respawn(data, data.actions.begin), gap=8), offer, gap=8)
    return _modal(data, data.with_keys(data.course.plan.about), buttons)


def _finish(data: HudData, outcome: Outcome) -> Anchor:
    coins = counted(len(data.state.progress.coins), "coin")
    message = f"You finished the obby with {coins}. Hit play to run it again."
    return _modal(
        data, message, outcome.result, outcome.buttons(*_play_and_respawn(data, data.actions.restart))
    )


def _play_and_respawn(data: HudData, play: Action) -> list[Button]:
    return [
        button("Play", play, PRIMARY, BUTTON_WIDTH),
        button("Respawn", data.actions.respawn, width=BUTTON_WIDTH),
    ]


def _modal(data: HudData, message: str, *rest: Widget) -> Anchor:
    plan = data.course.plan
    title = heading(plan.title or plan.name, 46, centred=True)
    byline = one_line(f"by {plan.author}", 17, YELLOW) if plan.author else None
    words = paragraph(message, 17, MIST, 390)
    skin = NAVY._replace(radius=22)
    return Anchor(centred(title, byline, words, *rest, gap=14, pad=(24, 24), skin=skin, width=480), 0.5, 0.5)


STATS = Hud(_anchors, direction_pad, _finish, _title, again="Play")
