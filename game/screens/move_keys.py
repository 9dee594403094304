"""What the controls of someone who plays alone are called, on the device that they last used."""

from game.hud.data import either
from game.hud.lessons import MoveKeys
from game.i18n import tr
from game.input.devices import Devices


def move_keys(devices: Devices) -> MoveKeys:
    """The names of their keys, their pad's buttons, or the controls on the screen."""
    if devices.by_finger:
        return touch_keys()
    return MoveKeys(
        either(devices.move_labels()),
        either(devices.labels("jump")) or tr("No button"),
        either(devices.labels("dive")),
        on_pad=devices.in_use == "pad",
    )


def touch_keys() -> MoveKeys:
    """The names of the controls on the screen."""
    return MoveKeys(
        # Translators: on a touch screen, this fills the {move} of a hint such as "{move} to move".
        tr("the stick"),
        # Translators: on a touch screen, this fills the {jump} of a hint such as "{jump} to jump".
        tr("the big button"),
        # Translators: on a touch screen, this fills the {dive} of a hint such as "Press {dive} to dive".
        tr("the small button"),
    )
