"""The words that name the devices of several players at one machine, and say how to use them."""

from game.input.local_players import RIGHT_HALF, LocalPlayers, PlayerInput
from game.screens.session import Session

RIGHT_JUMP = "Right shift"


def how_to_join(session: Session, local: LocalPlayers) -> str:
    """What one more player can press to join."""
    ways = {"left keys": _left_key(session, local, "jump"), "right keys": f"{RIGHT_JUMP} (for the arrows)"}
    free = [way for source, way in ways.items() if all(player.source != source for player in local.players)]
    keys = f"{', '.join(free)} or " if free else ""
    return f"To join, press {keys}a button on a pad."


def source_name(session: Session, local: LocalPlayers, player: PlayerInput) -> str:
    """A short name for a player's device, such as "Pad 2"."""
    if player.needs_device:
        return "Pad unplugged" if player.unplugged else "Press to join"
    if isinstance(player.source, int):
        return f"Pad {player.source + 1}"
    return "Arrow keys" if player.source == "right keys" else f"{_move_keys(session, local)} keys"


def instructions(session: Session, local: LocalPlayers, player: PlayerInput) -> str:
    """A sentence on how a player moves, jumps and looks round, or on how to get a device."""
    if player.unplugged:
        return "Plug the pad back in, or press a button on another."
    if player.source is None:
        return how_to_join(session, local)
    if player.source == "right keys":
        return f"Arrows move, {RIGHT_JUMP} or Enter jumps, comma and full stop look round."
    if player.source == "left keys":
        looks = " and ".join(_left_key(session, local, f"look_{side}") for side in ("left", "right"))
        jump = _left_key(session, local, "jump")
        return f"{_move_keys(session, local)} moves, {jump} jumps, {looks} look round."
    jump = "".join(session.devices.label("pad", name) for name in session.settings.bindings.pad["jump"])
    return f"The left stick moves, {jump or 'no button'} jumps, the right stick looks round."


def _left_key(session: Session, local: LocalPlayers, action: str) -> str:
    """The name of the key for an action on the keyboard's left half."""
    keys = [key for key in local.left_half.keys[action] if not RIGHT_HALF.action("keys", key)]
    return session.devices.label("keys", keys[0]) if keys else "the mouse"


def _move_keys(session: Session, local: LocalPlayers) -> str:
    return "".join(_left_key(session, local, action) for action in ("forward", "left", "back", "right"))
