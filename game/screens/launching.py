"""Starting a course, a race against its author, or a replay, from a card."""

from game.play.bests import Bests
from game.play.campaign import Level
from game.play.games import Game, find_game
from game.screens.play import Play, watch
from game.screens.session import Session


def race_author(session: Session, game: Game) -> None:
    """Play a course against its author's ghost."""
    assert game.level
    session.open(Play, game, game.level.author_run())


def watch_best(session: Session, game: Game) -> None:
    """Watch the player's best run of a game, if it was recorded."""
    session.folder.flush()  # it may have been set a moment ago
    if replay := Bests(session.saves, game).fastest:
        session.open(watch, replay, game)
    else:
        session.toasts.say("That best has no recording. Your next one will.")


def play_level(session: Session, level: Level) -> None:
    """Read one of the campaign's courses, and play it."""
    session.open(Play, find_game(level.id))
