"""The HUD of Blockbound Endless: one navy panel."""

from engine.ui.widgets import Anchor, Text
from game.hud.readout import Hud, HudData
from game.hud.theme import GREEN, MIST, NAVY, YELLOW, avatar_row, column, heading
from game.hud.touch import joystick
from game.view.characters import CHARACTERS


def _pins(now: HudData) -> list[Anchor]:
    status = {
        "ready": "Start running forward to generate the course.",
        "moving": "New platforms are appearing ahead.",
        "fell": "You fell! Reset to the nearest platform.",
        "avatar": f"Avatar selected: {CHARACTERS[now.character].label}.",
    }[now.reporter.news]
    move = " / ".join("Arrow keys" if keys == "arrows" else keys for keys in now.move_keys)
    panel = column(
        heading(now.course.plan.name),
        Text("Jump across the floating blocks forever.", 15, MIST),
        Text(f"{move}: move · {now.jump_keys}: jump", 15, YELLOW),
        heading(f"Distance: {int(now.state.distance)} m", 23),
        avatar_row(now.character, now.actions.choose_avatar),
        Text(status, 15, GREEN),
        gap=7,
        pad=(18, 15),
        skin=NAVY,
        width=384,
    )
    return [Anchor(panel, 0, 0)]


ENDLESS = Hud(_pins, joystick)
