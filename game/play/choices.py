"""What the player has chosen for every game: a character, and whether to race the clock."""

from game.avatars import DEFAULT_AVATAR
from game.courses.plan import Plan
from game.storage.saves import Saves


class Choices:
    def __init__(self, saves: Saves, avatar: str | None, time_trial: bool) -> None:
        """An `avatar` that is given wins over the saved one, and over a course's own character."""
        self.avatar, self.time_trial = avatar or saves.avatar or DEFAULT_AVATAR, time_trial
        self._saves, self._insists = saves, avatar is not None

    def character(self, plan: Plan) -> str:
        return self.avatar if self._insists or plan.character == "chosen" else plan.character

    def choose_avatar(self, name: str) -> None:
        self.avatar = name
        self._saves.choose_avatar(name)

    def switch_trial(self) -> None:
        self.time_trial = not self.time_trial
