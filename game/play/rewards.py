"""What a game's runs add to the player's record beside their bests: coins, medals, days and seeds."""

from dataclasses import dataclass

from game.errors import Say
from game.i18n import tr
from game.play.campaign import Medal
from game.play.days import record_day, today
from game.play.games import Game
from game.play.seeds import Seed, record_played
from game.play.trophies import SECRET, Trophies, coin_ids
from game.play.wardrobe import earned
from game.sim.state import Event, EventKind, State
from game.storage.saves import Saves


@dataclass
class Rewards:
    """The records that outlast a change to the course."""

    saves: Saves
    game: Game
    say: Say  # tells the player any news
    medal_before = Medal.NONE  # as it stood before the last finish

    def __post_init__(self) -> None:
        self._coins = coin_ids(self.game.course) if self.game.level and self.game.mode.saves_results else {}
        self._start_day = today()  # on which the run set off
        self._unlocked = earned(Trophies(self.saves).tally)

    @property
    def collected_coins(self) -> list[int]:
        """The pieces of the coins that earlier runs took. Only the campaign marks them."""
        kept = self.saves.collected(self.game.name) if self.game.in_campaign else ()
        return [index for index, id_ in self._coins.items() if id_ in kept]

    def follow(self, state: State, events: list[Event]) -> None:
        """Note the seed or the day as a run sets off, and record its coins."""
        game = self.game
        if game.seed is not None and state.race_ticks == 1:
            record_played(self.saves, Seed(game.seed, game.difficulty))
        if game.day and state.race_ticks <= 1:
            self._start_day = today()
        for event in events:
            if event.kind is EventKind.COIN and event.piece in self._coins:
                self._record_coin(self._coins[event.piece])

    def finish(self, ticks: int | None) -> None:
        """Record a finish. One that is practice or assisted has no `ticks`, and wins no medal."""
        game = self.game
        if game.day:
            record_day(self.saves, game.day, ticks, on_time=self._start_day == game.day)
        if game.level:
            self.medal_before = Trophies(self.saves).medal(game.level)
            medal = Medal.FINISHED if ticks is None else game.level.medal_for(ticks)
            self.saves.record_medal(game.name, int(max(medal, self.medal_before)))
            self._announce_unlocks()

    def _record_coin(self, id_: str) -> None:
        if id_ == SECRET and id_ not in self.saves.collected(self.game.name):
            self.say(tr("You found the secret!"))
        self.saves.collect(self.game.name, id_)
        self._announce_unlocks()

    def _announce_unlocks(self) -> None:
        unlocked = earned(Trophies(self.saves).tally)
        if new := [tr(item.label) for item in unlocked if item not in self._unlocked]:
            self.say(tr("New in the wardrobe: {items}.", items=", ".join(new)))
        self._unlocked = unlocked
