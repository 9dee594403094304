"""The words that name the devices of several players at one machine, and say how to use them."""

from game.hud.data import either
from game.hud.lessons import MoveKeys
from game.i18n import tr
from game.input.local_players import RIGHT_HALF, LocalPlayers, PlayerInput
from game.screens.session import Session

RIGHT_JUMP = "right shift"


class DescribedPlayers(LocalPlayers):
    """The players at this machine, with words for their devices."""

    def __init__(self, session: Session, count: int) -> None:
        super().__init__(session.settings, count)
        self._label = session.devices.label

    def how_to_join(self) -> str:
        """What one more player can press to join."""
        taken = {player.source for player in self.players}
        keys = {"left": self._left_key("jump"), "right": self._label("keys", RIGHT_JUMP)}
        match "left keys" in taken, "right keys" in taken:
            case False, False:
                # Translators: {left} and {right} are the names of keys, on the two halves of one keyboard.
                return tr("To join, press {left}, {right} (for the arrows) or a button on a pad.", **keys)
            case False, True:
                return tr("To join, press {left} or a button on a pad.", **keys)
            case True, False:
                return tr("To join, press {right} (for the arrows) or a button on a pad.", **keys)
        return tr("The keyboard is full. To join, press a button on a pad.")

    def source_name(self, player: PlayerInput) -> str:
        """A short name for a player's device, such as "Pad 2"."""
        if player.needs_device:
            # Translators: These stand under a player's name in the lobby, so they must be very short.
            return tr("Pad unplugged") if player.unplugged else tr("Press to join")
        if isinstance(player.source, int):
            return tr("Pad {number}", number=player.source + 1)
        if player.source == "right keys":
            return tr("Arrow keys")
        # Translators: As in "WASD keys".
        return tr("{letters} keys", letters=self._move_keys())

    def move_keys(self, player: PlayerInput) -> MoveKeys:
        """What a player's own controls are called."""
        if isinstance(player.source, int):
            pad = self._settings.bindings.pad
            jump, dive = (
                either([self._label("pad", name) for name in pad[each]]) for each in ("jump", "dive")
            )
            return MoveKeys(tr("Left stick"), jump or tr("No button"), dive, on_pad=True)
        dive = either([self._label("keys", key) for key in self.keys_of(player, "dive")[:1]])
        if player.source == "right keys":
            return MoveKeys(tr("arrows"), self._label("keys", RIGHT_JUMP), dive)
        return MoveKeys(self._move_keys(), self._left_key("jump"), dive)

    def instructions(self, player: PlayerInput) -> str:
        """A sentence on how a player moves, jumps and looks round, or on how to get a device."""
        if player.unplugged:
            return tr("Plug the pad back in, or press a button on another.")
        match player.source:
            case None:
                return self.how_to_join()
            case "right keys":
                return tr(
                    "Arrows move, {jump} or Enter jumps, and the keys {left} and {right} look round.",
                    jump=self._label("keys", RIGHT_JUMP),
                    left=self._label("keys", RIGHT_HALF.keys["look_left"][0]),
                    right=self._label("keys", RIGHT_HALF.keys["look_right"][0]),
                )
            case "left keys":
                # Translators: The placeholders are the names of keys.
                return tr(
                    "{move} moves, {jump} jumps, {left} and {right} look round.",
                    move=self._move_keys(),
                    jump=self._left_key("jump"),
                    left=self._left_key("look_left"),
                    right=self._left_key("look_right"),
                )
        if not (names := self._settings.bindings.pad["jump"]):
            return tr("The left stick moves, no button jumps, the right stick looks round.")
        jump = self._label("pad", names[0])
        return tr("The left stick moves, {jump} jumps, the right stick looks round.", jump=jump)

    def _left_key(self, action: str) -> str:
        """The name of the key for an action on the keyboard's left half."""
        keys = [key for key in self.left_half.keys[action] if not RIGHT_HALF.action("keys", key)]
        return self._label("keys", keys[0]) if keys else tr("the mouse")

    def _move_keys(self) -> str:
        return "".join(map(self._left_key, ("forward", "left", "back", "right")))
