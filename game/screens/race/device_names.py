"""The words that name the devices of several players at one machine, and say how to use them."""

from game.input.local_players import RIGHT_HALF, LocalPlayers, PlayerInput
from game.screens.session import Session

RIGHT_JUMP = "Right shift"


class DescribedPlayers(LocalPlayers):
    """The players at this machine, with words for their devices."""

    def __init__(self, session: Session, count: int) -> None:
        super().__init__(session.settings, count)
        self._label = session.devices.label

    def how_to_join(self) -> str:
        """What one more player can press to join."""
        ways = {"left keys": self._left_key("jump"), "right keys": f"{RIGHT_JUMP} (for the arrows)"}
        free = [
            way for source, way in ways.items() if all(player.source != source for player in self.players)
        ]
        keys = f"{', '.join(free)} or " if free else ""
        return f"To join, press {keys}a button on a pad."

    def source_name(self, player: PlayerInput) -> str:
        """A short name for a player's device, such as "Pad 2"."""
        if player.needs_device:
            return "Pad unplugged" if player.unplugged else "Press to join"
        if isinstance(player.source, int):
            return f"Pad {player.source + 1}"
        return "Arrow keys" if player.source == "right keys" else f"{self._move_keys()} keys"

    def instructions(self, player: PlayerInput) -> str:
        """A sentence on how a player moves, jumps and looks round, or on how to get a device."""
        if player.unplugged:
            return "Plug the pad back in, or press a button on another."
        match player.source:
            case None:
                return self.how_to_join()
            case "right keys":
                return f"Arrows move, {RIGHT_JUMP} or Enter jumps, comma and full stop look round."
            case "left keys":
                looks = " and ".join(map(self._left_key, ("look_left", "look_right")))
                return f"{self._move_keys()} moves, {self._left_key('jump')} jumps, {looks} look round."
        jump = "".join(self._label("pad", name) for name in self._settings.bindings.pad["jump"])
        return f"The left stick moves, {jump or 'no button'} jumps, the right stick looks round."

    def _left_key(self, action: str) -> str:
        """The name of the key for an action on the keyboard's left half."""
        keys = [key for key in self.left_half.keys[action] if not RIGHT_HALF.action("keys", key)]
        return self._label("keys", keys[0]) if keys else "the mouse"

    def _move_keys(self) -> str:
        return "".join(map(self._left_key, ("forward", "left", "back", "right")))
