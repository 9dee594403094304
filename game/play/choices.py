"""What the player has chosen for every game: a character and its outfit, a difficulty, and the clock."""

from game.avatars import DEFAULT_AVATAR
from game.courses.generator import DIFFICULTIES
from game.courses.plan import Plan
from game.play.games import fresh_seed
from game.play.wardrobe import ITEMS, Slot
from game.storage.saves import Saves
from game.view.outfits import Outfit


class Choices:
    def __init__(self, saves: Saves, avatar: str | None, time_trial: bool) -> None:
        """An `avatar` that is given wins over the saved one, and over a course's own character."""
        self.avatar = avatar or saves.avatar or DEFAULT_AVATAR
        self.time_trial = time_trial
        self.everywhere = avatar is not None or saves.avatar_everywhere
        self._saves = saves
        self._from_picker = False
        self._named = avatar is not None

    def reach_picker(self) -> None:
        """A game that is named on the command line neither takes the picker's time trial nor changes it."""
        if not self._from_picker:
            self._from_picker = True
            self.time_trial = self.time_trial or self._saves.picker.get("time_trial") is True

    def random_course(self, seed: int | None, difficulty: str | None) -> tuple[int, str]:
        """What the picker offers, where these are not given: the course left part-way, or else a new one."""
        kept = self._saves.picker
        difficulty = difficulty or (
            kept["difficulty"] if kept.get("difficulty") in DIFFICULTIES else "normal"
        )
        match kept.get("unfinished"):
            case [int(left), str(level)] if seed is None and level == difficulty and abs(left) <= 2**65:
                seed = left
        return fresh_seed() if seed is None else seed, difficulty

    def character(self, plan: Plan) -> str:
        if (worn := self.worn("character")) and not self._named:
            return worn
        return self.avatar if self.everywhere or plan.character == "chosen" else plan.character

    @property
    def outfit(self) -> Outfit:
        return Outfit(self.worn("hat"), self.worn("trail"))

    def worn(self, slot: Slot) -> str:
        """From the wardrobe. It may be nothing."""
        name = self._saves.picker.get(slot)
        return next((item.name for item in ITEMS if (item.slot, item.name) == (slot, name)), "")

    def wear(self, slot: Slot, name: str) -> None:
        self._named = self._named and slot != "character"
        self._saves.remember(slot, name or None)

    def choose_avatar(self, name: str) -> None:
        """For the games that already use it."""
        self.avatar = name
        self.wear("character", "")
        self._saves.choose_avatar(name, self._saves.avatar_everywhere)

    def choose_for_every_game(self, name: str | None) -> None:
        """None gives each game its own character again."""
        self.avatar = name or DEFAULT_AVATAR
        self.everywhere = name is not None
        self.wear("character", "")
        self._saves.choose_avatar(name, self.everywhere)

    def switch_trial(self) -> None:
        self.time_trial = not self.time_trial
        if self._from_picker:
            self._saves.remember("time_trial", self.time_trial)
