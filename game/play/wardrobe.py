"""What can be worn, and what earns it. Nothing is spent, so nothing can be lost."""

from typing import Literal, NamedTuple

from game.play.trophies import Tally

Slot = Literal["character", "hat", "trail"]


class Item(NamedTuple):
    """Something to wear. It is earned when the tally's field `needs` reaches `least`."""

    slot: Slot
    name: str  # as saves and game/view know it
    label: str
    needs: str  # a field of Tally
    least: int
    course: str = ""  # finishing this one earns it too

    def have(self, tally: Tally) -> int:
        """How many the player has of what it needs."""
        return int(getattr(tally, self.needs))

    def is_earned(self, tally: Tally) -> bool:
        return self.have(tally) >= self.least or self.course in tally.courses


ITEMS = (
    Item("character", "scout", "Scout", "finished", 1),
    Item("character", "classic", "Classic", "coins", 15),
    Item("character", "frog", "Frog", "bronze", 5),
    Item("character", "parrot", "Parrot", "bronze", 10),
    Item("character", "penguin", "Penguin", "silver", 8),
    Item("character", "dragon", "Dragon", "finished", 20),
    Item("hat", "party", "Party hat", "coins", 3),
    Item("hat", "straw", "Straw hat", "coins", 10),
    Item("hat", "propeller", "Propeller", "coins", 25),
    Item("hat", "pirate", "Pirate hat", "coins", 45),
    Item("hat", "top", "Top hat", "coins", 70),
    Item("hat", "horns", "Horns", "coins", 100),
    Item("hat", "wizard", "Wizard", "secrets", 8),
    Item("hat", "crown", "Crown", "gold", 15, course="4-5"),
    Item("trail", "bubbles", "Bubbles", "bronze", 3),
    Item("trail", "petals", "Petals", "secrets", 2),
    Item("trail", "snow", "Snow", "silver", 4),
    Item("trail", "flames", "Flames", "gold", 5),
    Item("trail", "gold", "Gold dust", "coins", 120),
    Item("trail", "rainbow", "Rainbow", "author", 1),
)


def earned(tally: Tally) -> list[Item]:
    return [item for item in ITEMS if item.is_earned(tally)]
