"""What to call the devices of several players at one machine."""

from game.input.local_players import RIGHT_HALF, LocalPlayers, PlayerInput
from game.screens.session import Session

RIGHT_JUMP = "Right shift"


def how_to_join(session: Session, party: LocalPlayers) -> str:
    ways = {"left keys": _left(session, party, "jump"), "right keys": f"{RIGHT_JUMP} (for the arrows)"}
    free = [way for source, way in ways.items() if all(hands.source != source for hands in party.players)]
    return f"To join, press {', '.join(free)}{' or ' * bool(free)}a button on a pad."


def source_name(session: Session, party: LocalPlayers, hands: PlayerInput) -> str:
    if hands.are_empty:
        return "Pad unplugged" if hands.unplugged else "Press to join"
    if isinstance(hands.source, int):
        return f"Pad {hands.source + 1}"
    return "Arrow keys" if hands.source == "right keys" else f"{_moves(session, party)} keys"


def instructions(session: Session, party: LocalPlayers, hands: PlayerInput) -> str:
    if hands.unplugged:
        return "Plug the pad back in, or press a button on another."
    if hands.source is None:
        return how_to_join(session, party)
    if hands.source == "right keys":
        return f"Arrows move, {RIGHT_JUMP} or Enter jumps, comma and full stop look round."
    if hands.source == "left keys":
        looks = " and ".join(_left(session, party, f"look_{side}") for side in ("left", "right"))
        return f"{_moves(session, party)} moves, {_left(session, party, 'jump')} jumps, {looks} look round."
    jump = "".join(session.devices.label("pad", name) for name in session.settings.bindings.pad["jump"])
    return f"The left stick moves, {jump or 'no button'} jumps, the right stick looks round."


def _left(session: Session, party: LocalPlayers, action: str) -> str:
    keys = [key for key in party.left_half.keys[action] if not RIGHT_HALF.action("keys", key)]
    return session.devices.label("keys", keys[0]) if keys else "the mouse"


def _moves(session: Session, party: LocalPlayers) -> str:
    return "".join(_left(session, party, action) for action in ("forward", "left", "back", "right"))
