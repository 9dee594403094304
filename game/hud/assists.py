"""What the assists show beside any HUD: the offer of help, and the game's speed while it is slowed."""

from collections.abc import Mapping

from engine.ui.widgets import Action, Anchor, Button, Skin, Text
from game.hud.theme import PILL, PLAIN, YELLOW, centred, column, navy_panel, row
from game.i18n import tr

OFFER_WIDTH = 340
PAD = 10
GAP = 6
QUIET = PLAIN._replace(fill=(1.0, 1.0, 1.0, 0.06))


def wrapping_button(
    id_: str, action: Action, skin: Skin, width: float, size: float, text: str = ""
) -> Button:
    """A button whose words may take two lines."""
    words = Text(text or tr(id_), size, face="heading", centred=True, most_lines=2)
    return Button(id_, centred(words, pad=(4, 0), skin=skin, width=width, height=round(size * 2.6)), action)


def offer_panel(helps: Mapping[str, Action], refusals: Mapping[str, Action], pause_key: str) -> Anchor:
    """The offer, at the left edge under whatever is there. It names any key that opens it as a menu.

    Its buttons never have the focus, so that no key or pad button of play can press one.
    """

    def buttons(choices: Mapping[str, Action], skin: Skin, size: float) -> list[Button]:
        width = (OFFER_WIDTH - 2 * PAD + GAP) / len(choices) - GAP
        made = (wrapping_button(*choice, skin._replace(radius=9), width, size) for choice in choices.items())
        return [button._replace(focusable=False) for button in made]

    panel = navy_panel(
        Text(tr("Tricky bit! Want a hand?"), 18, face="heading"),
        Text(tr("Press {key} to choose.", key=pause_key), 16, YELLOW, "heading") if pause_key else None,
        row(*buttons(helps, PLAIN, 14), gap=GAP),
        row(*buttons(refusals, QUIET, 13), gap=GAP),
        gap=GAP,
        pad=(PAD, PAD),
        width=OFFER_WIDTH,
    )
    return Anchor(panel)


def speed_label(percent: int) -> Anchor:
    """Why the game is slow, and has no clock."""
    # Translators: shown during play while the game is slowed down. "Assists" is a button of the pause menu.
    words = tr("Assists: speed {percent}% · untimed", percent=percent)
    return Anchor(column(Text(words, 14), pad=(12, 6), skin=PILL), 1, 0)
