"""The assists that a profile has chosen: the game's speed, and whether help is offered."""

from dataclasses import dataclass

from game.storage.saves import Saves

FULL_SPEED = 100
SPEEDS = 50, 60, 70, 80, 90, FULL_SPEED  # in percent


@dataclass(frozen=True)
class Assists:
    """The assists in a save. A value that it should not hold counts as the default."""

    saves: Saves

    @property
    def speed(self) -> int:
        """The game's speed, in percent."""
        saved = self.saves.picker.get("game_speed")
        return next((speed for speed in SPEEDS if speed == saved), FULL_SPEED)

    @property
    def offers_help(self) -> bool:
        """Whether several falls in one stage bring an offer of help."""
        return self.saves.picker.get("offer_help") is not False

    def choose_speed(self, percent: int) -> None:
        self.saves.remember("game_speed", percent)

    def slow_down(self) -> None:
        """Take a step that can be felt: to 70%, and from there to the slowest."""
        self.choose_speed(70 if self.speed > 70 else SPEEDS[0])

    def switch_offers(self) -> None:
        self.saves.remember("offer_help", not self.offers_help)
