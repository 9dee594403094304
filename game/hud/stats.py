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
    heading,
    navy_panel,
    one_line,
    paragraph,
    row,
)
from game.hud.touch import direction_pad
from game.i18n import N_, tr, tr_n

# Translators: {move} and {jump} are the names of keys.
HINT = N_("Reach the finish. {move} to move, {jump} to jump.")


def _stat(label: str, value: int | str, color: Rgba = WHITE, width: float = 68) -> Box:
    return centred(one_line(label, 13, MIST), heading(str(value), 30, color), width=width)


def _anchors(data: HudData) -> Iterator[Anchor]:
    progress = data.state.progress
    laps = data.course.laps
    stats = (
        # Translators: Over the number of coins. Eight letters at most.
        _stat(tr("COINS"), len(progress.coins), YELLOW),
        # Translators: Over the number of the stage. Eight letters at most.
        _stat(tr("STAGE"), progress.checkpoint),
        # Translators: Over the furthest stage ever reached. Eight letters at most.
        _stat(tr("BEST"), data.best_stage),
        # Translators: Over the number of the lap, such as "2/3". Eight letters at most.
        _stat(tr("LAP"), f"{progress.lap}/{laps}", width=68 if laps < 10 else 104) if laps > 1 else None,
    )
    yield Anchor(row(*stats, pad=(12, 10), skin=NAVY))
    label, hint = data.label_and_hint()
    hint = hint or data.with_dive(tr(HINT))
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
    return _modal(data, data.with_keys(data.words(data.course.plan.about)), buttons)


def _finish(data: HudData, outcome: Outcome) -> Anchor:
    # Translators: An obby is an obstacle course. "Play" is the button under this.
    message = tr_n(
        "You finished the obby with {count} coin. Hit play to run it again.",
        "You finished the obby with {count} coins. Hit play to run it again.",
        len(data.state.progress.coins),
    )
    return _modal(
        data, message, outcome.result, outcome.buttons(*_play_and_respawn(data, data.actions.restart))
    )


def _play_and_respawn(data: HudData, play: Action) -> list[Button]:
    return [
        button(N_("Play"), play, PRIMARY, BUTTON_WIDTH),
        button(N_("Respawn"), data.actions.respawn, width=BUTTON_WIDTH),
    ]


def _modal(data: HudData, message: str, *rest: Widget) -> Anchor:
    title = heading(data.title(), 46, centred=True)
    byline = one_line(data.byline(), 17, YELLOW) if data.byline() else None
    words = paragraph(message, 17, MIST, 390)
    skin = NAVY._replace(radius=22)
    return Anchor(centred(title, byline, words, *rest, gap=14, pad=(24, 24), skin=skin, width=480), 0.5, 0.5)


STATS = Hud(_anchors, direction_pad, _finish, _title, again="Play")
