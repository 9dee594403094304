"""Telling the player what has just happened, in the status line or in a message."""

from collections.abc import Callable
from typing import Literal

from game.sim.command import Command
from game.sim.state import Event, EventKind, State

News = Literal["ready", "moving", "fell", "avatar"]

NEWS_TICKS = 150  # how long word of a fall or a new avatar outranks word of moving


class Reporter:
    def __init__(self, say: Callable[[str], None]) -> None:
        self.news: News = "ready"
        self._say, self._until = say, 0

    def announce(self, news: News, state: State) -> None:
        self.news, self._until = news, state.tick + NEWS_TICKS

    def follow(self, command: Command, state: State, events: list[Event]) -> None:
        for event in events:
            if event.kind is EventKind.FALL:
                self.announce("fell", state)
            elif event.kind is EventKind.OUT_OF_ORDER:
                self._say(
                    f"You missed the stage {state.progress.checkpoint + 1} checkpoint. Go back for it first."
                )
        if (command.x or command.z) and state.tick > self._until:
            self.news = "moving"
