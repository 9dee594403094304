"""What a game's runs add to the player's record beside their bests: coins, medals, days and seeds."""

from collections.abc import Callable

from game.play.campaign import Medal
from game.play.days import record_day, today
from game.play.games import Game
from game.play.seeds import Seed, note_played
from game.play.trophies import SECRET, Trophies, coin_ids
from game.play.wardrobe import Item, earned
from game.sim.state import Event, EventKind, State
from game.storage.saves import Saves


class Rewards:
    def __init__(self, saves: Saves, game: Game, say: Callable[[str], None]) -> None:
        self._saves = saves
        self._game = game
        self._trophies = Trophies(saves)
        self._coins = coin_ids(game.course) if game.level and game.mode.saves_results else {}
        self._began = today()  # the day on which the run set off
        self._say = say
        self.medal_before = Medal.NONE  # as it stood before the last finish

    @property
    def old_coins(self) -> list[int]:
        """The pieces of those that have paid already. Lava Climb's look is its own."""
        kept = self._saves.collected(self._game.name) if self._game.in_campaign else frozenset()
        return [index for index, id_ in self._coins.items() if id_ in kept]

    def follow(self, state: State, events: list[Event]) -> None:
        game = self._game
        if game.seed is not None and state.race_ticks == 1:
            note_played(self._saves, Seed(game.seed, game.difficulty))
        if game.day and state.race_ticks <= 1:
            self._began = today()
        for event in events:
            if event.kind is EventKind.COIN and event.piece in self._coins:
                self._keep_coin(self._coins[event.piece])

    def finish(self, ticks: int | None) -> None:
        """A run that is practice has no `ticks`. It finishes a course, but wins no medal."""
        saves = self._saves
        game = self._game
        if game.day:
            record_day(saves, game.day, ticks, on_time=self._began == game.day)
        if game.level:
            had = earned(self._trophies.tally)
            self.medal_before = self._trophies.medal(game.level)
            medal = Medal.FINISHED if ticks is None else game.level.medal_for(ticks)
            saves.record_medal(game.name, int(max(medal, self.medal_before)))
            self._tell_of_unlocks(had)

    def _keep_coin(self, id_: str) -> None:
        had = earned(self._trophies.tally)
        if id_ == SECRET and id_ not in self._saves.collected(self._game.name):
            self._say("You found the secret!")
        self._saves.collect(self._game.name, id_)
        self._tell_of_unlocks(had)

    def _tell_of_unlocks(self, had: list[Item]) -> None:
        if new := [item.label for item in earned(self._trophies.tally) if item not in had]:
            self._say(f"New in the wardrobe: {', '.join(new)}.")
