"""What the keys and a pad's buttons are called on the screen, in the player's language."""

from game.i18n import NC_, tr_in

# The rest are called by what is printed on them.
KEYS = {
    # Translators: Those in this context are keys and buttons. Use the short name that players know.
    "space": NC_("key", "Space"),
    "enter": NC_("key", "Enter"),
    "escape": NC_("key", "Escape"),
    "backspace": NC_("key", "Backspace"),
    "tab": NC_("key", "Tab"),
    "caps lock": NC_("key", "Caps lock"),
    "insert": NC_("key", "Insert"),
    "delete": NC_("key", "Delete"),
    "home": NC_("key", "Home"),
    "end": NC_("key", "End"),
    "page up": NC_("key", "Page up"),
    "page down": NC_("key", "Page down"),
    "up": NC_("key", "Up"),
    "down": NC_("key", "Down"),
    "left": NC_("key", "Left"),
    "right": NC_("key", "Right"),
    "left shift": NC_("key", "Left shift"),
    "right shift": NC_("key", "Right shift"),
    "left ctrl": NC_("key", "Left ctrl"),
    "right ctrl": NC_("key", "Right ctrl"),
    "left alt": NC_("key", "Left alt"),
    "right alt": NC_("key", "Right alt"),
    # Translators: The Windows key, or a Mac's Command.
    "left meta": NC_("key", "Left meta"),
    "right meta": NC_("key", "Right meta"),
    "keypad enter": NC_("key", "Keypad enter"),
    "mouse left": NC_("key", "Mouse left"),
    "mouse middle": NC_("key", "Mouse middle"),
    "mouse right": NC_("key", "Mouse right"),
    "mouse back": NC_("key", "Mouse back"),
    "mouse forward": NC_("key", "Mouse forward"),
}
PAD = {
    # Translators: A gamepad's button. Keep the word that is printed on it.
    "back": NC_("gamepad", "Back"),
    # Translators: A gamepad's button. Keep the word that is printed on it.
    "start": NC_("gamepad", "Start"),
    "d-pad up": NC_("gamepad", "D-pad up"),
    "d-pad down": NC_("gamepad", "D-pad down"),
    "d-pad left": NC_("gamepad", "D-pad left"),
    "d-pad right": NC_("gamepad", "D-pad right"),
}


def key_name(name: str) -> str:
    """The name of a key or a mouse button."""
    if name in KEYS:
        return tr_in("key", KEYS[name])
    if name.startswith("keypad "):
        # Translators: A digit or a sign on the keyboard's number pad.
        return tr_in("key", "Keypad {sign}", sign=name.removeprefix("keypad "))
    return name.capitalize()


def pad_name(name: str) -> str:
    """The name of a pad's button."""
    return tr_in("gamepad", PAD[name]) if name in PAD else name.upper()
