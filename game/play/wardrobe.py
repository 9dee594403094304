"""What can be worn, and what earns it. Nothing is spent, so nothing can be lost."""

from typing import Literal, NamedTuple

from game.i18n import N_, tr, tr_n
from game.play.trophies import Tally

Slot = Literal["character", "hat", "trail"]


class Item(NamedTuple):
    """Something to wear. It is earned when the tally's field `needs` reaches `least`."""

    slot: Slot
    name: str  # as saves and game/view know it
    label: str  # the id of its tile, which is translated where it is shown
    needs: str  # a field of Tally
    least: int
    course: str = ""  # finishing this one earns it too

    def have(self, tally: Tally) -> int:
        """How many the player has of what it needs."""
        return int(getattr(tally, self.needs))

    def is_earned(self, tally: Tally) -> bool:
        return self.have(tally) >= self.least or self.course in tally.courses


ITEMS = (
    Item("character", "scout", N_("Scout"), "finished", 1),
    Item("character", "classic", N_("Classic"), "coins", 15),
    Item("character", "frog", N_("Frog"), "bronze", 5),
    Item("character", "parrot", N_("Parrot"), "bronze", 10),
    Item("character", "penguin", N_("Penguin"), "silver", 8),
    Item("character", "dragon", N_("Dragon"), "finished", 20),
    Item("hat", "party", N_("Party hat"), "coins", 3),
    Item("hat", "straw", N_("Straw hat"), "coins", 10),
    Item("hat", "propeller", N_("Propeller"), "coins", 25),
    Item("hat", "pirate", N_("Pirate hat"), "coins", 45),
    Item("hat", "top", N_("Top hat"), "coins", 70),
    Item("hat", "horns", N_("Horns"), "coins", 100),
    Item("hat", "wizard", N_("Wizard"), "secrets", 8),
    Item("hat", "crown", N_("Crown"), "gold", 15, course="4-5"),
    Item("trail", "bubbles", N_("Bubbles"), "bronze", 3),
    Item("trail", "petals", N_("Petals"), "secrets", 2),
    Item("trail", "snow", N_("Snow"), "silver", 4),
    Item("trail", "flames", N_("Flames"), "gold", 5),
    Item("trail", "gold", N_("Gold dust"), "coins", 120),
    Item("trail", "rainbow", N_("Rainbow"), "author", 1),
)


def earned(tally: Tally) -> list[Item]:
    return [item for item in ITEMS if item.is_earned(tally)]


def need_in_brief(item: Item) -> str:
    """What earns an item, in the few letters that its tile has room for."""
    count = item.least
    if item.course:
        # Translators: this and the next seven say what earns something to wear, in 14 letters at most.
        return tr("Finish {course}", course=item.course)
    return {
        "finished": tr_n("{count} won", "{count} won", count),
        "coins": tr_n("{count} coin", "{count} coins", count),
        "secrets": tr_n("{count} secret", "{count} secrets", count),
        "bronze": tr_n("{count} bronze", "{count} bronze", count),
        "silver": tr_n("{count} silver", "{count} silver", count),
        "gold": tr_n("{count} gold", "{count} gold", count),
        "author": tr_n("{count} author's", "{count} author's", count),
    }[item.needs]


def need_in_full(item: Item, tally: Tally) -> str:
    """What the player is told while they try on an item that they have not earned."""
    count = item.least
    need = {
        "finished": tr_n("Finish {count} campaign course.", "Finish {count} campaign courses.", count),
        "coins": tr_n(
            "Collect {count} coin in the campaign and Lava Climb.",
            "Collect {count} coins in the campaign and Lava Climb.",
            count,
        ),
        "secrets": tr_n("Find {count} secret.", "Find {count} secrets.", count),
        "bronze": tr_n("Win {count} bronze medal or better.", "Win {count} bronze medals or better.", count),
        "silver": tr_n("Win {count} silver medal or better.", "Win {count} silver medals or better.", count),
        "gold": tr_n("Win {count} gold medal or better.", "Win {count} gold medals or better.", count),
        "author": tr_n("Beat {count} author's time.", "Beat {count} author's times.", count),
    }[item.needs]
    sentences = [tr("Just trying it on."), need, tr("You have {number}.", number=item.have(tally))]
    if item.course:
        sentences.append(tr("Finishing {course} earns it too.", course=item.course))
    return " ".join(sentences)
