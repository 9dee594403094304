"""What the player has chosen for every game: a character and its outfit, a difficulty, and the clock."""

from game.avatars import DEFAULT_AVATAR
from game.courses.generator import DIFFICULTIES
from game.courses.plan import Plan
from game.play.games import fresh_seed
from game.play.wardrobe import ITEMS, Slot
from game.storage.saves import Saves
from game.view.outfits import Outfit


class Choices:
    """The choices in force, from the command line and the save."""

    def __init__(self, saves: Saves, avatar: str | None, time_trial: bool) -> None:
        """An `avatar` that is given wins over the saved one, and over a course's own character."""
        self.avatar = avatar or saves.avatar or DEFAULT_AVATAR
        self.time_trial = time_trial
        self.everywhere = avatar is not None or saves.avatar_everywhere
        self._saves = saves
        self._from_picker = False
        self._avatar_is_given = avatar is not None

    def load_picker_choices(self) -> None:
        """Take up the saved Time trial choice. A game named on the command line neither uses nor sets it."""
        if not self._from_picker:
            self._from_picker = True
            self.time_trial = self.time_trial or self._saves.picker.get("time_trial") is True

    def random_course(self, seed: int | None, difficulty: str | None) -> tuple[int, str]:
        """The seed and difficulty to offer: those given, or of the course left part-way, or a new seed."""
        kept = self._saves.picker
        difficulty = difficulty or (
            kept["difficulty"] if kept.get("difficulty") in DIFFICULTIES else "normal"
        )
        match kept.get("unfinished"):
            case [int(saved), level] if seed is None and level == difficulty and abs(saved) <= 2**65:
                seed = saved
        return fresh_seed() if seed is None else seed, difficulty

    def character(self, plan: Plan) -> str:
        """The character to play a course as."""
        worn = self.worn("character")
        if worn and not self._avatar_is_given:
            return worn
        return self.avatar if self.everywhere or plan.character == "chosen" else plan.character

    @property
    def outfit(self) -> Outfit:
        return Outfit(self.worn("hat"), self.worn("trail"))

    def worn(self, slot: Slot) -> str:
        """The name of the wardrobe's item in a slot, or an empty string."""
        name = self._saves.picker.get(slot)
        return next((item.name for item in ITEMS if item.slot == slot and item.name == name), "")

    def wear(self, slot: Slot, name: str) -> None:
        """Put on an item, or with an empty name clear the slot."""
        self._avatar_is_given &= slot != "character"
        self._saves.remember(slot, name or None)

    def choose_avatar(self, name: str) -> None:
        """Change the avatar, in the games that already use it."""
        self.avatar = name
        self.wear("character", "")
        self._saves.choose_avatar(name, self._saves.avatar_everywhere)

    def choose_for_every_game(self, name: str | None) -> None:
        """Use an avatar in every game. None gives each game its own character again."""
        self.avatar = name or DEFAULT_AVATAR
        self.everywhere = name is not None
        self.wear("character", "")
        self._saves.choose_avatar(name, self.everywhere)

    def switch_trial(self) -> None:
        self.time_trial = not self.time_trial
        if self._from_picker:
            self._saves.remember("time_trial", self.time_trial)
