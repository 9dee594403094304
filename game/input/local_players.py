"""Several players at one machine: whose pad is whose, and two people on one keyboard."""

from types import MappingProxyType
from typing import Literal

from engine.events import MOUSE_KEYS, SCRIPT_PAD, InputEvent, Key, PadButton, PadStick, WindowEvent
from game.input.controls import Controls
from game.input.look import LookControls
from game.storage.bindings import RESERVED, Bindings
from game.storage.settings import Settings

Source = Literal["left keys", "right keys"] | int  # or a pad's number

MOST_PLAYERS = 4
RIGHT_KEYS = {
    "forward": ("up",),
    "back": ("down",),
    "left": ("left",),
    "right": ("right",),
    "jump": ("right shift", "right ctrl", "enter", "keypad 0"),
    "dive": ("m", "keypad ."),
    "respawn": ("/",),
    "look_left": (",",),
    "look_right": (".",),
}
RIGHT_HALF = Bindings(keys=MappingProxyType(RIGHT_KEYS))
ESSENTIAL_ACTIONS = "forward", "back", "left", "right", "jump"


class PlayerInput:
    """One local player's device, and the controls that it drives."""

    def __init__(self, settings: Settings) -> None:
        self.source: Source | None = None
        self.unplugged = False
        self.controls = Controls()
        self.look = LookControls(settings)

    @property
    def needs_device(self) -> bool:
        """Whether the player has no working device."""
        return self.source is None or self.unplugged


class LocalPlayers:
    """The players at this machine, and the routing of each event to one of them."""

    def __init__(self, settings: Settings, count: int) -> None:
        self._settings = settings
        self.players = [PlayerInput(settings) for _ in range(count)]

    @property
    def left_half(self) -> Bindings:
        """The left player's keys: those in the settings, or the defaults if those need the right half."""
        own = self._settings.bindings
        fits = all(
            any(not RIGHT_HALF.action("keys", key) for key in own.keys[action])
            for action in ESSENTIAL_ACTIONS
        )
        return own if fits else Bindings()

    def keys_of(self, player: PlayerInput, action: str) -> list[str]:
        """The keys for an action on a player's half of the keyboard."""
        half = RIGHT_HALF if player.source == "right keys" else self.left_half
        return [key for key in half.keys[action] if self._source(Key(key, True)) == player.source]

    def player_for(self, event: InputEvent) -> PlayerInput | None:
        """The player whose device an event came from, if any."""
        source = self._source(event)
        return next(
            (player for player in self.players if source is not None and player.source == source), None
        )

    def action(self, event: InputEvent) -> str | None:
        """The action that a press is bound to on its own device, if any."""
        match event:
            case Key(name, True) | PadButton(name, True):
                return self._bindings(event).action("keys" if isinstance(event, Key) else "pad", name)
        return None

    def join(self, event: InputEvent, in_lobby: bool = False, may_add: bool = False) -> bool:
        """Give a device that nobody holds to someone who has none, or else to a new player.

        The arrows and Enter work the lobby's buttons, so there the keyboard joins with its other jump keys.
        """
        source = self._source(event)
        action = self.action(event)
        if isinstance(event, Key) and in_lobby:
            wants_to_join = action == "jump" and event.name not in RESERVED
        elif isinstance(event, Key):
            wants_to_join = action in RIGHT_KEYS
        elif isinstance(event, PadStick):
            wants_to_join = max(abs(event.x), abs(event.y)) > (0.0 if event.pad == SCRIPT_PAD else 0.6)
        else:
            wants_to_join = isinstance(event, PadButton) and event.down
        if not wants_to_join or self.player_for(event):
            return False
        waiting = [player for player in self.players if player.needs_device]
        if not waiting and may_add and len(self.players) < MOST_PLAYERS and not isinstance(event, PadStick):
            waiting = [PlayerInput(self._settings)]
            self.players += waiting
        if waiting:
            player = waiting[-1 if source == "right keys" and not in_lobby else 0]
            player.source = source
            player.unplugged = False
        return bool(waiting)

    def route(self, event: InputEvent, in_play: bool) -> None:
        """Pass an event to the player whose device it came from.

        In a menu this still tracks what is held, but a button that chooses or goes back is no jump or dive.
        """
        player = self.player_for(event)
        if player and isinstance(event, WindowEvent):
            player.unplugged = event.what == "pad removed"
        for each in self.players:
            if each is not player and event != WindowEvent("focus lost"):
                continue
            if in_play or self.action(event) not in ("jump", "dive"):
                each.controls.handle(event, self._bindings(event))
                each.look.handle(event, 1.0)
            if not in_play:
                each.controls.clear_taps()

    def _source(self, event: InputEvent) -> Source | None:
        match event:
            case Key(name) if name not in MOUSE_KEYS or self._settings.bindings.action("keys", name):
                return "right keys" if RIGHT_HALF.action("keys", name) else "left keys"
            case PadStick(pad=pad) if pad == SCRIPT_PAD:
                return "left keys"
            case PadButton(pad=pad) | PadStick(pad=pad) | WindowEvent("pad added" | "pad removed", pad):
                return pad
        return None

    def _bindings(self, event: InputEvent) -> Bindings:
        if not isinstance(event, Key):
            return self._settings.bindings
        return RIGHT_HALF if self._source(event) == "right keys" else self.left_half
