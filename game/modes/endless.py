"""Blockbound Endless: one navy panel, and a best distance."""

from engine.ui.widgets import Pin, Text
from game.modes.mode import Mode, Readout
from game.modes.touch import joystick
from game.sim.state import State
from game.storage.saves import Saves
from game.view.characters import CHARACTERS
from game.view.theme import GREEN, MIST, NAVY, YELLOW, avatar_row, column, heading


def _hud(now: Readout) -> list[Pin]:
    status = {
        "ready": "Start running forward to generate the course.",
        "moving": "New platforms are appearing ahead.",
        "fell": "You fell! Reset to the nearest platform.",
        "avatar": f"Avatar selected: {CHARACTERS[now.character].label}.",
    }[now.news]
    move = " / ".join("Arrow keys" if keys == "arrows" else keys for keys in now.keys.move)
    panel = column(
        heading(now.course.plan.name),
        Text("Jump across the floating blocks forever.", 15, MIST),
        Text(f"{move}: move · {now.keys.jump}: jump", 15, YELLOW),
        heading(f"Distance: {int(now.state.distance)} m", 23),
        avatar_row(now.character, now.actions.choose_avatar),
        Text(status, 15, GREEN),
        gap=7,
        pad=(18, 15),
        skin=NAVY,
        width=384,
    )
    return [Pin(panel, 0, 0)]


def _keep_distance(saves: Saves, key: str, state: State) -> None:
    saves.record_distance(state.distance)


def _best_distance(saves: Saves, key: str) -> str:
    return f"Best: {saves.best_distance} m" if saves.best_distance else ""


ENDLESS = Mode(_hud, joystick, keep_best=_keep_distance, describe_best=_best_distance)
