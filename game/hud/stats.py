"""The "stats" HUD, as on Lava Climb: three numbers, instructions, and a modal before and after play."""

from engine.color import Rgba
from engine.ui.widgets import Box, Pin, Text
from game.hud.readout import Hud, Readout
from game.hud.theme import MIST, NAVY, PRIMARY, WHITE, YELLOW, button, column, counted, heading, row
from game.hud.touch import direction_pad

HINT = "Reach the finish. {move} to move, {jump} to jump."


def _stat(label: str, value: int, color: Rgba = WHITE) -> Box:
    return column(Text(label, 13, MIST), heading(str(value), 30, color), width=68, align="centre")


def _pins(now: Readout) -> list[Pin]:
    plan, state = now.course.plan, now.state
    stats = (
        _stat("COINS", len(state.progress.coins), YELLOW),
        _stat("STAGE", state.progress.checkpoint),
        _stat("BEST", now.best_stage),
    )
    label, hint = now.stage_words()
    words = [*([heading(label, 17)] if label else []), Text(now.with_keys(hint or HINT), 14.5)]
    pins = [
        Pin(row(*stats, pad=(12, 10), skin=NAVY), 0, 0),
        # Under the numbers, since the route climbs to the top right of the picture.
        Pin(column(*words, pad=(16, 10), skin=NAVY, width=300), 0, 0),
    ]
    if now.on_title or state.finished:
        message = now.with_keys(plan.about)
        if state.finished:
            coins = counted(len(state.progress.coins), "coin")
            message = f"You finished the obby with {coins}. Hit play to run it again."
        play = button("Play", now.actions.restart if state.finished else now.actions.begin, PRIMARY, 140)
        modal = column(
            heading(plan.title or plan.name, 46, centred=True),
            Text(message, 17, MIST, centred=True),
            *now.result,
            row(play, button("Respawn", now.actions.respawn, width=140), gap=12),
            gap=16,
            pad=(32, 28),
            skin=NAVY._replace(radius=22),
            width=560 if state.finished else 480,
            align="centre",
        )
        pins.append(Pin(modal, 0.5, 0.5))
    return pins


STATS = Hud(_pins, direction_pad, again="Play", has_title=True)
