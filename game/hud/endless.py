"""The HUD of Blockbound Endless: one navy panel."""

from engine.ui.widgets import Anchor, Text
from game.hud.data import Hud, HudData
from game.hud.theme import GREEN, YELLOW, avatar_buttons, heading, muted, navy_panel, row
from game.hud.touch import joystick
from game.i18n import tr
from game.view.characters import CHARACTERS


def _anchors(data: HudData) -> list[Anchor]:
    status = {
        "ready": tr("Start running forward to generate the course."),
        "moving": tr("New platforms are appearing ahead."),
        # Translators: The game has already put the player back on that platform.
        "fell": tr("You fell! Reset to the nearest platform."),
        "avatar": tr("Avatar selected: {name}.", name=tr(CHARACTERS[data.character].label)),
    }[data.news.status]
    move = " / ".join(tr("Arrow keys") if keys == tr("arrows") else keys for keys in data.move_keys)
    panel = navy_panel(
        heading(data.title()),
        muted(tr("Jump across the floating blocks forever.")),
        # Translators: {move} and {jump} are the names of keys.
        Text(tr("{move}: move · {jump}: jump", move=move, jump=data.jump_keys), 15, YELLOW),
        heading(tr("Distance: {metres} m", metres=int(data.state.distance)), 23),
        row(Text(tr("Avatar:"), 16), *avatar_buttons(data.character, data.actions.choose_avatar), gap=9),
        Text(status, 15, GREEN),
        gap=7,
        pad=(18, 15),
        width=384,
    )
    return [Anchor(panel)]


ENDLESS = Hud(_anchors, joystick)
