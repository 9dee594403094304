"""The HUD of Blockbound Endless: one navy panel."""

from engine.ui.widgets import Anchor, Text
from game.hud.data import Hud, HudData
from game.hud.theme import GREEN, YELLOW, avatar_buttons, heading, muted, navy_panel, row
from game.hud.touch import joystick
from game.view.characters import CHARACTERS


def _anchors(data: HudData) -> list[Anchor]:
    status = {
        "ready": "Start running forward to generate the course.",
        "moving": "New platforms are appearing ahead.",
        "fell": "You fell! Reset to the nearest platform.",
        "avatar": f"Avatar selected: {CHARACTERS[data.character].label}.",
    }[data.news.status]
    move = " / ".join("Arrow keys" if keys == "arrows" else keys for keys in data.move_keys)
    panel = navy_panel(
        heading(data.course.plan.name),
        muted("Jump across the floating blocks forever."),
        Text(f"{move}: move · {data.jump_keys}: jump", 15, YELLOW),
        heading(f"Distance: {int(data.state.distance)} m", 23),
        row(Text("Avatar:", 16), *avatar_buttons(data.character, data.actions.choose_avatar), gap=9),
        Text(status, 15, GREEN),
        gap=7,
        pad=(18, 15),
        width=384,
    )
    return [Anchor(panel)]


ENDLESS = Hud(_anchors, joystick)
